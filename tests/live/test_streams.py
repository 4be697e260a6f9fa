import io
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import av
import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from sqlalchemy import func, select, update

from capture_server.client.stream import only_recording
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Upload
from capture_server.service.catalog.streams import Segment, Stream
from capture_server.service.jobs.streams import reopen_streams
from capture_server.service.jobs.sweeping import sweep
from capture_server.service.jobs.uploads import expire_uploads
from tests.ingest.phone.writers import ARKIT_AXES, number_in, numbered_image
from tests.live.phone import SIZE, Phone, Take, mp4, png, zipped
from tests.service.harness import Deployment, InProcess, eventually


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """In place of the real server, which only the test that kills one needs."""
    with InProcess(tmp_path_factory.mktemp("streams") / "service") as deployment:
        yield deployment


def joined(take, folder):
    eventually(lambda: take.state()["job"]["state"] not in ("queued", "running"))
    assert take.state()["state"] == "done", take.state()
    [asset] = take.api.get(f"{take.session}/assets").json()["items"]
    (file := folder / asset["path"]).write_bytes(take.api.get(f"assets/{asset['id']}/content").content)
    recording, findings = only_recording(file, folder / "unpacked")
    assert findings == []
    return recording


def packets(video):
    with av.open(io.BytesIO(video), options={"ignore_editlist": "1"}) as container:
        return [bytes(packet) for packet in container.demux(video=0) if packet.size]


def stored(deployment, take):
    return [path for path in (deployment.service.storage.root / take.session).rglob("*") if path.is_file()]


def places(findings):
    return [(each["code"], each["severity"], *each["frames"]) for each in findings]


FRAGMENTED = {"container_options": {"movflags": "frag_keyframe+empty_moov"}, "codec": "libx265"}


@pytest.mark.parametrize("encoding", [{}, FRAGMENTED], ids=["h264", "fragmented hevc"])
def test_segments_in_any_order_and_twice_become_the_recording(live, tmp_path, encoding):
    take = Take(live.api, phone := Phone(**encoding))
    phone.poses[50] = np.nan
    files = [phone.files(number) for number in range(4)]
    del files[2]["depth/3.png"]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda number: take.put(number, zipped(files[number])), [3, 3, 1, 0, 1, 2, 2, 0])
        assert {answer.status_code for answer in answers} == {200}
    assert len(stored(live, take)) == 4
    assert take.finish(4).status_code == take.finish(4).status_code == 202

    live.run_jobs("join_stream")
    recording = joined(take, tmp_path)
    np.testing.assert_array_equal(recording.timestamps_s, phone.times_s)
    np.testing.assert_allclose(recording.odometry_from_cam, phone.poses @ ARKIT_AXES, atol=1e-12)
    assert (recording.intrinsics_px == (96, 96, 64.5, 48.5)).all()
    assert [number_in(image) for _, image in recording.images.read(range(120))] == list(range(120))
    assert [number_in(image) for _, image in recording.images.read([100])] == [100]
    depths = [(row, round(1000 * d.z_m[0, 0]), d.confidence[0, 0]) for row, d in recording.depths.read(range(120))]
    assert depths == [(row, 1000 + row, row % 3) for row in range(120) if row != 63]
    times_s, readings = recording.read_imu()
    assert (times_s == phone.times_s).all() and (readings["rotate_rate"] == (0, 0.3, 0)).all()
    sent = [packet for each in files for packet in packets(each["video.mp4"])]
    assert packets(recording.footage.store.source.path.read_bytes()) == sent
    assert take.put(1, zipped(files[1], zipfile.ZIP_DEFLATED)).status_code == 200
    sweep(live.service)
    assert not list((live.service.storage.root / take.session).glob("uploads/*/*"))


def gap(phone, frame):
    phone.times_s[frame:] += 0.5
    phone.poses[frame:] = Phone(segments=5).poses[frame + 30 :]


def jump(phone, frame):
    phone.poses[frame:, 1, 3] += 0.3


def zoom(phone, frame):
    phone.lenses[frame:, (0, 1), (0, 1)] *= 1.2


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 0, 1)])
@pytest.mark.parametrize("frame", [45, 59, 60])
@pytest.mark.parametrize(("fault", "code"), [(gap, "dropped_frames"), (jump, "tracking_jump")])
def test_a_fault_is_told_once_even_between_two_segments(live, fault, code, frame, order):
    fault(phone := Phone(), frame)
    take = Take(live.api, phone)
    answers = {number: take.findings(number) for number in order}
    telling = max((frame - 1) // 30, frame // 30, key=order.index)
    assert {n: places(each) for n, each in answers.items() if each} == {telling: [(code, "warning", frame - 1, frame)]}
    [finding] = answers[telling]
    assert finding["seconds"][0] == pytest.approx((frame - 1) / 60, abs=1e-3)
    assert finding["message"].startswith(f"take.zip, frames {frame - 1}-{frame} (")


def test_the_lens_the_poses_and_the_maps_are_checked(live):
    zoom(phone := Phone(length=40), 80)
    phone.poses[125:130] = np.nan
    take, files = Take(live.api, phone), phone.files(0)
    del files["depth/7.png"]
    assert places(take.put(0, zipped(files)).json()["findings"]) == [("frame_count_mismatch", "warning", 7, 7)]
    assert take.findings(1) == []
    assert places(take.findings(2)) == [("intrinsics_implausible", "warning", 79, 80)]
    assert places(take.findings(3)) == [("tracking_lost", "warning", 125, 129)]


def test_fast_motion_is_a_warning_only_once_it_lasts(live):
    phone = Phone()
    phone.poses[:, :3, :3] = Rotation.from_euler("y", 2.5 * np.arange(120)[:, None], degrees=True).as_matrix()
    take = Take(live.api, phone)
    told = [[place[:2] for place in places(take.findings(number))] for number in range(4)]
    assert told == [[("fast_motion", "info")]] * 3 + [[("fast_motion", "warning")]]


def test_finishing_names_what_is_missing_and_submitting_waits(live, tmp_path):
    take = Take(live.api, Phone())
    take.findings(0), take.findings(2)
    assert take.state()["missing"] == [1]
    refusal = take.finish(4)
    assert (refusal.status_code, refusal.json()["missing"]) == (409, [1, 3]) and "1, 3" in refusal.json()["detail"]
    assert take.finish(2).status_code == 409
    early = live.api.post(f"{take.session}/runs")
    assert early.status_code == 409 and "take.zip" in early.json()["detail"]

    take.findings(3)
    assert take.finish(4, allow_missing=True).json()["missing"] == [1]
    assert take.put(1).status_code == take.finish(5).status_code == 409
    live.run_jobs("join_stream", "check")
    images = joined(take, tmp_path).images.read(range(120))
    assert [number_in(image) for _, image in images] == [*range(30), *range(60, 120)]
    told = live.api.get(f"{take.session}/findings").json()["items"]
    assert ("dropped_frames", "warning", 29, 30) in places(each for each in told if each["frames"])


def test_a_join_that_fails_loses_nothing(live, tmp_path):
    take = Take(live.api, Phone())
    take.findings(0)
    [clash] = live.api.post(f"{take.session}/assets", files={"file": ("take.zip%2Fnote", b"x")}).json()["items"]
    take.finish(1)
    live.run_jobs("join_stream")
    assert "both a file and a folder" in take.state()["job"]["error"]
    live.api.post(f"assets/{clash['id']}/withdraw").raise_for_status()
    assert take.state()["job"]["state"] == "failed"
    assert take.finish(1).status_code == 202
    live.run_jobs("join_stream")
    assert len(joined(take, tmp_path)) == 30


def test_a_stream_whose_join_was_cancelled_is_finished_again_or_reopens(in_process):
    take = Take(in_process.api, Phone())
    take.findings(0)
    for _ in range(2):
        job = take.finish(1).json()["job"]
        reopen_streams(in_process.service)
        assert (job["state"], take.state()["state"]) == ("queued", "joining")
        in_process.api.post(f"jobs/{job['id']}/cancel").raise_for_status()
    reopen_streams(in_process.service)
    assert take.state()["expires_at"] and take.state()["received"] == 1


def test_a_key_finds_its_stream_and_a_name_is_not_taken_twice(live):
    take = Take(live.api, Phone())

    def create(**changes):
        return live.api.post(f"{take.session}/streams", json=take.description | changes)

    assert f"streams/{create().json()['id']}" == take.url
    assert live.api.get(f"{take.session}/streams").json() == {"items": [take.state()], "total": 1}
    assert create(key="other").status_code == create(width=256).status_code == 409
    assert create(name=".hidden").status_code == create(name="../up").status_code == 422


def pictures(count=30, size=SIZE):
    return [numbered_image(row, size) for row in range(count)]


BAD = {
    "no video": (422, "at the top", lambda files: files.pop("video.mp4")),
    "cut video": (422, "cut off", lambda files: files.update({"video.mp4": files["video.mp4"][:-200]})),
    "short video": (422, "29 pictures for 30", lambda files: files.update({"video.mp4": mp4(pictures(29))})),
    "other size": (422, "is 64x48", lambda files: files.update({"video.mp4": mp4(pictures(size=(64, 48)))})),
    "other codec": (422, "H.264 or HEVC", lambda files: files.update({"video.mp4": mp4(pictures(), "mpeg4")})),
    "other encoder": (409, "parameter sets", lambda files: files.update({"video.mp4": mp4(pictures(), "libx265")})),
    "cut map": (422, "depth/2.png", lambda files: files.update({"depth/2.png": files["depth/2.png"][:-20]})),
    "8-bit map": (422, "16-bit", lambda files: files.update({"depth/2.png": png(np.ones((24, 32), np.uint8))})),
    "stray file": (422, "depth/30.png", lambda files: files.update({"depth/30.png": files["depth/2.png"]})),
    "no JSON": (422, "segment.json", lambda files: files.update({"segment.json": b"{"})),
    "NaN": (422, "frames.3.timestamp_s", lambda files: files["segment.json"]["frames"][3].update(timestamp_s=np.nan)),
    "miscounted": (409, "first_frame", lambda files: files["segment.json"].update(first_frame=31)),
    "huge": (422, "shorter", lambda files: files.update({"segment.json": bytes(2**24)})),
}


@pytest.mark.parametrize(("status", "cause", "damage"), BAD.values(), ids=BAD)
def test_a_bad_segment_is_refused_with_its_cause_and_can_be_sent_again(live, status, cause, damage):
    take = Take(live.api, Phone())
    take.findings(0)
    damage(files := take.phone.files(1))
    answer = take.put(1, zipped(files, zipfile.ZIP_DEFLATED))
    assert answer.status_code == status and cause in answer.json()["detail"], answer.text
    assert len(stored(live, take)) == 1
    assert take.findings(1) == []


def test_damaged_bytes_are_never_acknowledged_and_never_replace_a_segment(live):
    take, rng = Take(live.api, Phone(length=2)), np.random.default_rng(0)
    whole = zipped(files := take.phone.files(0))
    take.put(0, whole).raise_for_status()
    for at in rng.integers(0, len(whole), 60):
        assert take.put(0, whole[:at]).status_code == 422
        assert take.put(0, whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]).status_code in (200, 409, 422)
    files["segment.json"]["frames"][0]["timestamp_s"] += 0.001
    assert take.put(0, zipped(files)).status_code == 409
    assert [path.read_bytes() for path in stored(live, take)] == [whole]


def test_what_was_acknowledged_survives_a_kill_and_goes_on_through_another_process(deployment, tmp_path):
    first = deployment.start("web")
    jump(phone := Phone(), 60)
    take = Take(deployment.api, phone)
    take.findings(0), take.findings(1)
    content = zipped(phone.files(2))
    head = f"PUT /api/v1/{take.url}/segments/2 HTTP/1.1\r\nHost: x\r\nContent-Length: {len(content)}\r\n"
    with socket.create_connection(("127.0.0.1", deployment.settings["port"])) as connection:
        connection.sendall(f"{head}Authorization: Bearer {deployment.tokens['crew']}\r\n\r\n".encode() + content[:999])
        eventually(lambda: len(stored(deployment, take)) == 3)
        deployment.kill(first)
    with Deployment(deployment.data) as other:
        other.start()
        take.api = other.api
        assert take.state()["received"] == 2
        assert places(take.findings(2)) == [("tracking_jump", "warning", 59, 60)]
        take.finish(3).raise_for_status()
        assert len(joined(take, tmp_path)) == 90


@pytest.mark.parametrize("ending", ["erased", "expired", "given up", "its asset erased"])
def test_nothing_is_left_of_a_stream(live, tmp_path, ending):
    take = Take(live.api, Phone())
    take.findings(0)
    stream_id = take.state()["id"]
    expire_uploads(live.service)
    assert stored(live, take)
    if ending == "expired":
        with live.service.catalog.write() as db:
            its = Upload.id == db.get_one(Stream, stream_id).upload_id
            db.execute(update(Upload).where(its).values(updated_at=now() - timedelta(days=15)))
        expire_uploads(live.service)
    elif ending == "its asset erased":
        take.finish(1), live.run_jobs("join_stream"), joined(take, tmp_path)
        live.api.delete(f"assets/{live.api.get(f'{take.session}/assets').json()['items'][0]['id']}").raise_for_status()
    else:
        live.api.delete(take.session if ending == "erased" else take.url).raise_for_status()
    assert take.put(1).status_code == 404
    sweep(live.service)
    assert not stored(live, take)
    with live.service.catalog.read() as db:
        assert not db.scalar(select(func.count()).where(Segment.stream_id == stream_id))
