"""The requests are those of the app's HttpRequestHandler.swift."""

import hashlib
import json
from datetime import timedelta

import httpx
import pytest
from sqlalchemy import select, update

from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Tombstone
from capture_server.service.catalog.streams import MultiScanFile
from capture_server.service.operations.multiscan import forget_files
from tests.ingest.phone import writers
from tests.service.harness import eventually

ID = writers.MULTISCAN_ID


def send(deployment, secret, name, content, checksum=None):
    base = f"{deployment.url}/api/v1/multiscan/{secret}"
    headers = {"Content-Type": "application/ipad_scanner_data", "FILE_NAME": name}
    if (answer := httpx.put(f"{base}/upload", content=content, headers=headers, timeout=600)).is_error:
        return answer
    query = f"checksum={checksum or hashlib.md5(content).hexdigest()}&filename={name.replace('+', '%252B')}"
    return httpx.get(f"{base}/verify?{query}", timeout=600)


def metadata(scene, **more):
    return json.dumps({"scene": {"description": scene, "type": "Office"}, "number_of_files": 5, **more}).encode()


def sessions(deployment, scene):
    return [each for each in deployment.api.get("sessions").json()["items"] if each["scene"]["name"] == scene]


def hashes(deployment, session):
    return {a["path"]: a["sha256"] for a in deployment.api.get(f"sessions/{session['id']}/assets").json()["items"]}


def test_the_apps_upload_is_registered_to_its_scenes_scan(served, room, tmp_path):
    writers.multiscan(writers.from_stray(room / "capture/iphone"), tmp_path)
    (described := tmp_path / f"{ID}.json").write_bytes(
        metadata("MultiScan's room", **json.loads(described.read_text()))
    )
    lender = served.api.post("sessions", json={"scene": "MultiScan's room"}).json()
    scan = {"path": "room.e57", "sha256": hashlib.sha256((room / "capture/scans/room.e57").read_bytes()).hexdigest()}
    assert served.api.post(f"sessions/{lender['id']}/offers", json={"files": [scan]}).json()["paths"] == []
    files = sorted(tmp_path.iterdir(), key=lambda file: file.stat().st_size)
    for file in [*files[:3], *files, *files]:  # Broken off, tried again, and sent once more.
        assert send(served, served.tokens["upload"], file.name, file.read_bytes()).json() == {"message": "ok"}

    session, _ = sessions(served, "MultiScan's room")
    assert session["scene"]["type"] == "Office"
    assert hashes(served, session) == {f"{ID}/{f.name}": hashlib.sha256(f.read_bytes()).hexdigest() for f in files}
    assert served.api.get(f"sessions/{session['id']}/runs").json()["total"] == 1
    run = served.finished(session["run"]["id"])
    assert served.api.get(f"runs/{run.id}/frames", params={"status": "ok"}).json()["total"] > 100
    assert served.tokens["upload"] not in served.log.read_text()


def test_files_wait_for_their_metadata_and_the_run_for_all_files(served):
    secret = served.token("upload")
    for name, content in {"rot": b"", "acce": b"", "json": metadata(" Hall\n")}.items():
        assert not sessions(served, "Hall")
        send(served, secret, f"{ID}.{name}", content).raise_for_status()
    [session] = sessions(served, "Hall")
    assert len(hashes(served, session)) == 3 and session["run"] is None
    send(served, served.token("upload"), f"{ID}.json", metadata("Hall", user="other")).raise_for_status()
    assert [len(hashes(served, each)) for each in sessions(served, "Hall")] == [1, 3]


@pytest.mark.parametrize(
    ("name", "content", "checksum", "status"),
    [
        ("a.json", metadata("Refused"), "0" * 32, 400),
        ("a.e57", b"scan", None, 415),
        ("../a.json", metadata("Refused"), None, 415),
        ("a.json", b"{", None, 422),
    ],
)
def test_a_wrong_file_is_refused(served, name, content, checksum, status):
    assert send(served, served.token("upload"), name, content, checksum).status_code == status
    assert not sessions(served, "Refused")


def test_only_an_upload_token_opens_it_and_none_is_logged(served):
    for secret, status in {
        "cap_unknown": 401,
        served.token("upload", days=0): 401,
        served.tokens["admin"]: 403,
    }.items():
        assert send(served, secret, f"{ID}.json", metadata("Closed")).status_code == status
        assert secret not in served.log.read_text()
    assert not sessions(served, "Closed")


def test_a_file_that_is_never_named_is_deleted(served):
    send(served, served.tokens["upload"], "a.mp4", b"never named", "0" * 32)
    with served.service.catalog.write() as db:
        file = db.scalar(select(MultiScanFile).filter_by(md5=hashlib.md5(b"never named").hexdigest()))
        file.created_at -= timedelta(days=1)
        assert served.service.storage.fetch(file.key).read_bytes() == b"never named"
        db.execute(update(Tombstone).filter_by(key=file.key).values(due_at=now()))
    forget_files(served.service)
    eventually(lambda: not (served.service.storage.root / file.key).exists())
    with served.service.catalog.read() as db:
        assert db.get(MultiScanFile, file.id) is None
