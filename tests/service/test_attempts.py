"""Jobs' functions, run in the tests' own process."""

from datetime import timedelta

import pytest

from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Asset, Job, Upload, UploadPart
from capture_server.service.jobs import enqueue
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.uploads import expire_uploads, join
from capture_server.service.operations.sessions import open_session
from tests.service.sending import sha256
from tests.service.servers import on_each_database  # noqa: F401


def test_a_task_with_no_title_is_not_stored(deployment):
    with deployment.service.catalog.write() as db:
        (job := enqueue(db, "check")).state = "running"
    attempt = Attempt(deployment.service, job)
    with attempt.progress("Reading", 1), attempt.progress("", 0) as advance:
        advance(1)
    with deployment.service.catalog.read() as db:
        assert db.get(Job, job.id).tasks == [{"title": "Reading", "share": 1}]


@pytest.mark.parametrize("then", ["retried", "left"])
def test_an_upload_whose_join_fails_keeps_its_bytes_until_it_expires(on_each_database, then):  # noqa: F811
    service = on_each_database.service
    with service.catalog.write() as db:
        session = open_session(db, "Room", "crew")
        described = {"path": "a.e57", "size": 4, "offset": 4, "tus_metadata": "", "created_by": "crew"}
        db.add(upload := Upload(session_id=session.id, state="joining", **described))
        job = enqueue(db, "join", session.id, upload_id="")
        job.arguments, job.state = {"upload_id": upload.id}, "failed"
        db.add(UploadPart(upload_id=upload.id, offset=0, key=f"{upload.prefix}part"))
    service.storage.path(f"{upload.prefix}part").write_bytes(b"scan")
    expire_uploads(service)
    with service.catalog.write() as db:
        upload = db.get(Upload, upload.id)
        assert (upload.state, job.id in upload.error) == ("failed", True)
        if then == "retried":
            db.get(Job, job.id).state = "running"
        else:
            upload.updated_at = now() - timedelta(days=15)
    if then == "retried":
        (attempt := Attempt(service, job)).scratch.mkdir(parents=True)
        join(attempt)
    expire_uploads(service)
    with service.catalog.read() as db:
        left = [each.sha256 for each in db.query(Asset)], [(each.state, each.error) for each in db.query(Upload)]
    assert left == (([sha256(b"scan")], [("done", None)]) if then == "retried" else ([], []))
