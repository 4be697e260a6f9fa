"""What is kept of earlier runs, and of a scan's mesh."""

import shutil
from datetime import timedelta

import pytest

from capture_server.pipeline import mesh as meshing
from capture_server.result.layout import CLOUD, LIGHT_MESH, MESHES
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Session
from capture_server.service.jobs.sweeping import sweep
from tests.service.harness import InProcess
from tests.service.owned import add, asset_id, decide, finish_erasing, reprocess
from tests.service.processes import stored
from tests.service.sending import new_session


def whole_runs(deployment):
    """By the files that the store holds."""
    sweep(deployment.service)
    return {path.split("/")[4] for path in stored(deployment.data, "store/sessions/*/runs/*/*/scans/surface")}


def test_superseded_results_keep_only_their_tables(processed, result):
    accepted, session = processed.first_run.id, processed.first_run.session_id
    decide(processed.api, session, "accept").raise_for_status()
    old, previous, newest = (reprocess(processed, session, result) for _ in range(3))
    assert whole_runs(processed) == {accepted, previous, newest}
    assert processed.api.get(f"runs/{old}").json()["trimmed"]
    for kept in ("report", "photos", "frames", "files/scans/stations.csv"):
        assert processed.api.get(f"runs/{old}/{kept}").content == processed.api.get(f"runs/{newest}/{kept}").content
    assert "superseded" in processed.api.get(f"runs/{old}/files/report.html").json()["detail"]
    decide(processed.api, session, "accept").raise_for_status()
    assert whole_runs(processed) == {previous, newest}


def test_an_idle_session_gives_up_its_stages_and_its_previous_result(processed, result):
    from capture_server.service.jobs.retention import tidy_idle_sessions

    session = processed.first_run.session_id
    newest = reprocess(processed, session, result)
    left_by_a_kill = processed.service.storage.path(f"sessions/{session}/runs/{newest}/result-0/scans/surface")
    left_by_a_kill.touch()
    tidy_idle_sessions(processed.service)
    assert len(whole_runs(processed)) == 2
    assert stored(processed.data, "store/sessions/*/stages-*/*")
    with processed.service.catalog.write() as db:
        assert db.get(Session, session).tidy_at > now() + timedelta(days=6)
        db.get(Session, session).tidy_at = now()
    tidy_idle_sessions(processed.service)
    assert whole_runs(processed) == {newest}
    assert not stored(processed.data, "store/sessions/*/stages-*/*")
    assert not left_by_a_kill.exists()
    assert processed.api.get(f"runs/{newest}/files/report.html").is_success


def test_a_run_drops_the_stages_that_it_did_not_use(in_process, room):
    photos = sorted((room / "capture/dslr").iterdir())
    session, counts = new_session(in_process.api), []
    for photo in photos[:2]:
        add(in_process.api, session, "DSC00001.JPG", photo.read_bytes()).raise_for_status()
        assert in_process.finished(in_process.api.post(f"sessions/{session}/runs").json()["id"]).verdict
        counts.append(len(stored(in_process.data, "store/sessions/*/stages-*/*")))
    assert counts[0] == counts[1] > 0


@pytest.fixture
def meshes_made(monkeypatch):
    """Counts the meshes, each of which is a few bytes."""
    made = []

    def write(result, **_):
        made.append(result)
        for file in (CLOUD, LIGHT_MESH, *MESHES.values()):
            (result / file).write_bytes(b"ply %d" % len(made))

    monkeypatch.setattr(meshing, "mesh", write)
    return made


def test_a_mesh_belongs_to_its_scan(tmp_path, room, result, meshes_made):
    def mesh_of(run):
        deployment.run_jobs("mesh")
        return deployment.api.get(f"runs/{run}/files/{MESHES[0.05]}").content

    shutil.copytree(result, tmp_path / "plain", ignore=shutil.ignore_patterns(".stages", "*.ply"))
    with InProcess(tmp_path / "service", mesh=True) as deployment:
        run = deployment.load_processed(room / "capture", tmp_path / "plain")
        api, session = deployment.api, run.session_id
        assert mesh_of(run.id) == b"ply 1"
        api.delete(f"assets/{asset_id(api, session, 'dslr/DSC00001.JPG')}").raise_for_status()
        finish_erasing(deployment)
        assert mesh_of(reprocess(deployment, session, tmp_path / "plain")) == b"ply 1"

        add(api, session, "scans/room.e57", b"another scan").raise_for_status()
        for _ in range(2):
            assert mesh_of(reprocess(deployment, session, tmp_path / "plain")) == b"ply 2"
        sweep(deployment.service)
        assert len(stored(deployment.data, "store/sessions/*/meshes/*")) == 1
        api.delete(f"assets/{asset_id(api, session, 'scans/room.e57')}").raise_for_status()
        sweep(deployment.service)
        assert not stored(deployment.data, "store/**/*.ply")
