import csv
import io
import shutil
import signal

import numpy as np
import pye57
import pytest

from capture_server.pipeline.sources import reopened
from capture_server.result import Result
from capture_server.service.catalog.models import Job
from capture_server.service.jobs.folders import capture_folder, result_folder
from tests.service.harness import Deployment, eventually
from tests.service.processes import assert_same_result, child_of, has_ended, reached, stored
from tests.service.sending import address, assets, create, hashes, new_session, patch, send, sha256, upload


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("jobs") / "service") as deployment:
        deployment.parent = deployment.start()
        yield deployment


def stages(deployment, session):
    """Each finished stage's folder, with what changes if it is made again."""
    folders = deployment.data.glob(f"store/sessions/{session}/stages-*/[!.]*")
    return {path.name: path.stat().st_ino for path in folders if not path.name.startswith("unfinished-")}


def submitted(deployment, session):
    return deployment.finished(deployment.api.post(f"sessions/{session}/runs").raise_for_status().json()["id"])


def test_killing_the_worker_in_each_stage_gives_the_same_result(deployment, room, result):
    deployment.start("web")
    run, killed_in, kept = deployment.load(room / "capture"), set(), {}

    def new_stage():
        job = deployment.run(run.id).job
        return "ended" if job.finished_at else job.stage not in killed_in and job.stage

    while True:
        worker = deployment.start("worker")
        if (stage := eventually(new_stage)) == "ended":
            break
        child = child_of(worker, run.id)
        deployment.kill(worker)
        eventually(lambda child=child: not child or has_ended(child))
        killed_in |= {stage, deployment.run(run.id).job.stage}
        assert kept.items() <= stages(deployment, run.session_id).items()
        kept = stages(deployment, run.session_id)
    assert len(killed_in) >= 5
    assert_same_result(deployment.api, run.id, result)
    assert not list(deployment.data.glob("store/sessions/*/stages-*/unfinished-*"))


def test_a_segfault_is_tried_three_times_and_the_failed_run_says_why(running, room):
    run = running.load(room / "capture/scans", "Segfault")
    for attempt in (1, 2, 3):
        eventually(lambda attempt=attempt: running.run(run.id).job.attempt == attempt)
        child = eventually(lambda: child_of(running.parent, run.id))
        if attempt == 1:
            reached(running, run.id, "Gathering")
        child.send_signal(signal.SIGSEGV)
    job = running.finished(run.id).job
    assert (job.state, job.attempt) == ("failed", 3)
    assert "SIGSEGV" in job.error
    assert "in the stage" in job.error
    running.api.post(f"runs/{run.id}/retry").raise_for_status()
    child = eventually(lambda: child_of(running.parent, run.id))
    assert running.api.post(f"runs/{run.id}/cancel").json()["job"]["state"] == "cancelled"
    eventually(lambda: has_ended(child))
    assert running.run(run.id).result_key is None


def test_a_capture_of_nothing_fails_at_once_with_the_cause(running, tmp_path):
    (tmp_path / "notes.txt").write_text("Second door on the left.")
    run = upload(running, tmp_path / "notes.txt", "--scene", "Nothing", "--wait")
    assert run.returncode == 2
    assert "The upload holds no scan" in run.stderr
    assert str(running.data) not in run.stderr


def test_findings_come_back_before_submitting(running, room):
    run = upload(running, room / "capture", "--scene", "Checked", "--no-submit")
    session = running.api.get("sessions").json()["items"][0]
    assert (session["state"], session["run"]) == ("open", None)
    codes = {path: {f["code"] for f in a["findings"]} for path, a in assets(running.api, session["id"]).items()}
    assert {"dropped_frames", "tracking_jump"} <= set().union(*(codes[p] for p in codes if p.startswith("iphone/")))
    assert len([path for path in codes if "blurred_photo" in codes[path]]) == 2
    assert "tracking jumps" in run.stdout


def test_a_large_upload_is_joined_by_a_job_before_the_run(running):
    session, half = new_session(running.api), bytes(40_000_000)
    for name, stated in (("good.bin", half * 2), ("bad.bin", b"")):
        where = address(create(running.api, session, 2 * len(half), path=name, sha256=sha256(stated)))
        assert [patch(running.api, where, offset, half).status_code for offset in (0, len(half))] == [204, 204]
    eventually(lambda: "Not yet uploaded: bad.bin." in running.api.post(f"sessions/{session}/runs").text)
    assert hashes(running.api, session) == {"good.bin": sha256(half * 2)}


def test_a_retake_reuses_stages_a_later_visit_borrows_the_scan_and_erasure_reaches_both(
    running, room, coarse, tmp_path
):
    api, photos = running.api, sorted((room / "capture/dslr").iterdir())
    shutil.make_archive(tmp_path / "first/scans", "zip", coarse)
    first = running.finished(running.load(tmp_path / "first", "Flat").id)
    before = stages(running, first.session_id)
    photo = send(api, first.session_id, "retake.JPG", photos[0].read_bytes() + b"only here")
    second = submitted(running, first.session_id)
    assert second.id != first.id
    after = stages(running, first.session_id)
    assert {name.partition("-")[0] for name, _ in before.items() - after.items()} == {"adjusted"}
    assert {name.partition("-")[0] for name, _ in before.items() & after.items()} == {"scan", "index"}
    assert len({api.get(f"runs/{run.id}/files/scans/stations.csv").text for run in (first, second)}) == 1

    later = new_session(api, "Flat")
    send(api, later, "new.JPG", photos[1].read_bytes())
    third = submitted(running, later)
    [finding] = [f for f in api.get(f"runs/{third.id}/findings").json()["items"] if f["code"] == "earlier_scan"]
    assert f"{first.created_at:%Y-%m-%d}" in finding["message"]
    running.service.storage.delete_local(f"{third.prefix}capture/")
    with reopened(Result(result_folder(running.service, third)), capture_folder(running.service, third)) as sources:
        assert len(sources.capture.stations) == 1

    assert api.delete(f"assets/{photo['id']}").json()["runs"] == 1
    assert api.get(f"sessions/{first.session_id}").json()["run"]["id"] == first.id
    eventually(lambda: not stored(running.data, f"store/sessions/{first.session_id}/stages-*"))
    eventually(lambda: not stored(running.data, f"**/{photo['sha256']}*"))
    eventually(lambda: not stored(running.data, "**/retake.JPG"))
    assert api.delete(f"sessions/{first.session_id}").json()["runs"] == 2
    assert api.get(f"sessions/{later}").json()["run"] is None
    eventually(lambda: not stored(running.data, f"store/sessions/{later}/stages-*"))
    eventually(lambda: not stored(running.data, f"store/sessions/{later}/runs/*"))
    assert list(hashes(api, later)) == ["new.JPG"]


def test_replacing_the_first_station_keeps_the_world_frame(in_process, room, tmp_path):
    def exported(index, posed):
        path = tmp_path / f"{index}{posed}.e57"
        with pye57.E57(str(room / "capture/scans/room.e57")) as source, pye57.E57(str(path), "w") as target:
            header = source.get_header(index)
            pose = {"rotation": header.rotation, "translation": header.translation} if posed else {}
            points = source.read_scan_raw(index, ignore_unsupported_fields=True)
            target.write_scan_raw(points, name=f"S{index}", **pose)
        return path.read_bytes()

    def positions_m():
        table = in_process.api.get(f"runs/{submitted(in_process, session).id}/files/scans/stations.csv").text
        return [[float(row[axis]) for axis in ("tx", "ty", "tz")] for row in csv.DictReader(io.StringIO(table))]

    session = new_session(in_process.api, "Frame")
    send(in_process.api, session, "a.e57", exported(0, posed=True))
    send(in_process.api, session, "b.e57", exported(1, posed=False))
    before = positions_m()
    send(in_process.api, session, "a.e57", exported(0, posed=False))
    np.testing.assert_allclose(positions_m(), before, atol=0.003)


def test_the_mesh_follows_in_the_background_and_erasing_mid_run_leaves_nothing(tmp_path, room, coarse):
    with Deployment(tmp_path / "service", mesh=True) as deployment:
        parent, api = deployment.start(), deployment.api
        run = deployment.finished(deployment.load(coarse, "12 Elm Street").id)
        with deployment.service.catalog.read() as db:
            mesh = db.query(Job).filter_by(kind="mesh").one()
        child = eventually(lambda: child_of(parent, mesh.id))
        eventually(lambda: child.nice() == 19)
        child.suspend()  # As long as a mesh can be.
        other = new_session(api, "12 Elm Street")
        send(api, other, "one.JPG", (room / "capture/dslr/DSC00001.JPG").read_bytes() + b"only here")
        assert submitted(deployment, other).verdict
        api.delete(f"sessions/{other}").raise_for_status()
        child.resume()
        eventually(lambda: api.get(f"jobs/{mesh.id}").json()["finished_at"])
        assert api.get(f"runs/{run.id}/files/scans/mesh_aligned_0.05.ply").content.startswith(b"ply")

        run = deployment.load(room / "capture", "12 Elm Street")
        reached(deployment, run.id, "Reading the scan")
        child = child_of(parent, run.id)
        api.delete(f"scenes/{api.get('scenes').json()['items'][0]['id']}").raise_for_status()
        eventually(lambda: has_ended(child))
        eventually(lambda: not stored(deployment.data, "store/*/*/*"))
        record = api.get("erasures").json()["items"][0]
        assert (record["kind"], record["erased_by"], record["runs"]) == ("scene", "admin person", 2)
        assert "Elm" not in deployment.log.read_text() + api.get("erasures").text
