"""Resumable uploads. Each request's bytes are stored as a part, and acknowledged once the catalog has the part."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import delete, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Blob, Job, Session, Upload, UploadPart
from capture_server.service.catalog.tombstones import release, schedule_delete
from capture_server.service.context import Service
from capture_server.service.jobs.assets import add_assets
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.blobs import receive, stored
from ingest.findings import InputError

PIECE_BYTES = 2**20
LOST = "The store lacks a part of this upload, as after a restore from a backup. Send the file again."


def part_keys(service: Service, upload: Upload) -> list[str]:
    with service.catalog.read() as db:
        return list(db.scalars(select(UploadPart.key).where(UploadPart.upload_id == upload.id).order_by("offset")))


def pieces(files: Iterable[Path]) -> Iterator[bytes]:
    for file in files:
        with file.open("rb") as stream:
            while piece := stream.read(PIECE_BYTES):
                yield piece


def complete(db: Db, upload: Upload, blob: Blob) -> None:
    """Make the upload an asset, or mark it failed."""
    try:
        if blob.size != upload.size or upload.sha256 not in (None, blob.sha256):
            raise InputError(f"{upload.path} arrived with another SHA-256 than was stated. Send it again.")
        upload.state, upload.error = "done", None
        with db.begin_nested():
            add_assets(db, db.get_one(Session, upload.session_id), {upload.path: blob}, upload.created_by)
        upload.offset = upload.size
    except InputError as error:
        upload.state, upload.error = "failed", str(error)
        release(db, [blob.key])
    db.execute(delete(UploadPart).where(UploadPart.upload_id == upload.id))
    schedule_delete(db, [upload.prefix])


def join(attempt: Attempt) -> None:
    """The job that finishes an upload too large to join while its client waits."""
    service = attempt.service
    with service.catalog.read() as db:
        upload = db.get(Upload, attempt.job.arguments["upload_id"])
    if upload and upload.state != "done":  # One that failed with this job still has its parts, for a retry.
        service.storage.require_room(upload.size, for_job=True)
        parts = map(service.storage.fetch, part_keys(service, upload))
        try:
            whole = receive(attempt.scratch / "joined", pieces(parts))
        except FileNotFoundError:
            with attempt.finishing() as db:
                lose(db.get_one(Upload, upload.id))
            return
        with stored(service, [whole], upload.session_id) as [blob], attempt.finishing() as db:
            complete(db, db.get_one(Upload, upload.id), blob)


def lose(upload: Upload) -> None:
    upload.state, upload.error = "failed", LOST


def expires_at(service: Service, upload: Upload) -> datetime:
    return upload.updated_at + timedelta(seconds=service.config.upload_expiry_s)


def discard(db: Db, upload: Upload) -> None:
    schedule_delete(db, [upload.prefix])
    db.delete(upload)


def expire_uploads(service: Service) -> None:
    idle = Upload.updated_at < now() - timedelta(seconds=service.config.upload_expiry_s)
    with service.catalog.write() as db:
        for upload in db.scalars(select(Upload).where(idle, Upload.state != "joining").limit(1000)).all():
            discard(db, upload)
        _fail_unjoined(db)


def _fail_unjoined(db: Db) -> None:
    """Clients wait for as long as an upload is `joining`, and its session cannot be submitted."""
    its_job = (Job.session_id == Upload.session_id) & (Job.arguments["upload_id"].as_string() == Upload.id)
    stopped = Upload.state == "joining", Job.kind == "join", Job.state.in_(("failed", "cancelled"))
    for upload, job in db.execute(select(Upload, Job).join(Job, its_job).where(*stopped)).all():
        upload.state, upload.updated_at = "failed", now()
        upload.error = f"The server could not join the parts of {upload.path}. Send it again, or retry job {job.id}."
