import csv
import io
import json
import shutil
from zipfile import ZipFile

import numpy as np
import pytest

from capture_server.client.segments import Cutter
from capture_server.client.stream import only_recording
from capture_server.pipeline.live.format import Description
from capture_server.pipeline.live.joining import join_segments
from capture_server.pipeline.live.segment import read_segment
from tests.ingest.phone import writers
from tests.service.network import Link

APPS = ["stray", "arkit_scanner", "scannetpp", "record3d", "multiscan", "polycam", "scanner_app"]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return writers.synthetic(tmp_path_factory.mktemp("source"), frames=80)


def test_a_streamed_room_registers_like_the_uploaded_one(served, room, result, capture_command, tmp_path):
    shutil.copytree(room / "capture", tmp_path / "rest", ignore=shutil.ignore_patterns("iphone"))
    sent = capture_command("upload", tmp_path / "rest", "--scene", "Live", "--no-submit", "--json", env=served.crew_env)
    session = json.loads(sent.stdout)["session"]
    served.lend_stages(session, result)
    with Link(served.settings["port"], cut_within=6_000_000) as link:
        env = served.crew_env | {"CAPTURE_URL": link.url}
        run = capture_command("stream", room / "capture/iphone", "--session", session, "--wait", "--json", env=env)
    assert link.cuts and run.returncode < 2, run.stderr

    def places(findings):
        return sorted((each["code"], each["severity"], each.get("frames") or []) for each in findings)

    uploaded = served.api.get(f"runs/{served.first_run.id}/report").json()
    assert places(json.loads(run.stdout)["findings"]) == places(uploaded["findings"])
    assert "tracking jumps" in run.stderr and "frames are missing" in run.stderr
    theirs, ours = (
        served.api.get(f"runs/{run_id}/frames", params={"limit": 5000}).json()["items"]
        for run_id in (served.first_run.id, served.api.get(f"sessions/{session}").json()["run"]["id"])
    )
    assert [row["status"] for row in ours] == [row["status"] for row in theirs]
    a, b = ([[row[k] for k in ("tx", "ty", "tz")] for row in rows if row["status"] == "ok"] for rows in (theirs, ours))
    assert len(a) > 100
    np.testing.assert_allclose(a, b, atol=1e-3)


@pytest.mark.parametrize("app", APPS)
def test_every_format_comes_through(source, tmp_path, app):
    (tmp_path / "take").mkdir()
    getattr(writers, app)(source, tmp_path / "take")
    given, _ = only_recording(tmp_path / "take", tmp_path / "given")
    files = []
    for segment in Cutter(given):
        files.append(file := tmp_path / f"{segment.number}.zip")
        file.write_bytes(segment.content)
        read_segment(file, Description(width=64, height=48, first_timestamp_s=0))
    join_segments(files, None, tmp_path / "joined.zip")
    came, findings = only_recording(tmp_path / "joined.zip", tmp_path / "came")

    assert findings == [] and len(came) == len(given)
    for values in ("timestamps_s", "odometry_from_cam", "intrinsics_px"):
        np.testing.assert_allclose(getattr(came, values), getattr(given, values), rtol=0, atol=1e-6)
    frames = range(len(given))
    a, b = ([writers.number_in(image) for _, image in each.images.read(frames)] for each in (came, given))
    assert a == b
    for (_, ours), (_, theirs) in zip(came.depths.read(frames), given.depths.read(frames), strict=True):
        np.testing.assert_allclose(ours.z_m, theirs.z_m, atol=5e-4)
        np.testing.assert_array_equal(ours.confidence, theirs.confidence)
    if app in ("stray", "arkit_scanner"):
        np.testing.assert_array_equal(came.imu_timestamps_s, given.imu_timestamps_s)


def test_a_phones_video_is_cut_at_its_keyframes_and_paced_by_its_clock(room, tmp_path):
    given, _ = only_recording(room / "capture/iphone", tmp_path)
    cutter = Cutter(given)
    segments = list(cutter)
    assert cutter.copies_video and [segment.frames for segment in segments[:2]] == [60, 60]
    assert segments[-1].ready_s == pytest.approx(np.ptp(given.timestamps_s))


def test_the_same_command_again_sends_nothing_twice(served, source, capture_command, tmp_path):
    (tmp_path / "take").mkdir()
    writers.stray(source, tmp_path / "take")
    command = ("stream", tmp_path / "take", "--scene", "Again", "--no-submit", "--fast", "--json")
    with Link(served.settings["port"]) as link:
        first = capture_command(*command, env=served.crew_env | {"CAPTURE_URL": link.url})
        link.sent = 0
        second = capture_command(*command, env=served.crew_env | {"CAPTURE_URL": link.url})
    assert json.loads(first.stdout) == json.loads(second.stdout) and link.sent < 5000
    [asset] = served.api.get(f"sessions/{json.loads(first.stdout)['session']}/assets").json()["items"]
    with ZipFile(io.BytesIO(served.api.get(f"assets/{asset['id']}/content").content)) as archive:
        assert len(list(csv.DictReader(archive.read("odometry.csv").decode().splitlines()))) == 80


def test_a_folder_with_no_recording_is_refused(served, capture_command, tmp_path):
    run = capture_command("stream", tmp_path, "--scene", "Empty", env=served.crew_env)
    assert run.returncode == 2 and "holds no phone recording" in run.stderr
