"""From received bytes to a session's assets. Every way of uploading ends here."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from pathlib import PurePosixPath

from sqlalchemy import delete, func, select

from capture_server.parts import checked_path, part_of
from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import CURRENT, has_twin
from capture_server.service.catalog.base import now
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Asset, Blob, Job, Session, Upload
from capture_server.service.catalog.tombstones import schedule_delete
from capture_server.service.jobs import enqueue
from capture_server.service.jobs.blobs import register_blobs
from capture_server.service.jobs.refusals import require_admitted
from ingest.findings import InputError

QUIET = timedelta(seconds=2)
"""A recording is many files. It is checked once none has come for this long."""


def add_assets(db: Db, session: Session, files: Mapping[str, Blob], by: str) -> list[Asset]:
    """Make stored bytes a session's assets, by path, and queue their checks. Safe to repeat.

    Other bytes at a path that is taken replace the asset there, which is kept as retired. Bytes that were
    erased or withdrawn raise `RefusedFileError`.
    """
    files = {checked_path(path): blob for path, blob in files.items()}
    require_admitted(db, session.id, {path: blob.sha256 for path, blob in files.items()})
    register_blobs(db, files.values())
    assets, new = [], []
    for paths in batches(files, 200):
        refuse_clashes(db, session, paths)
        here = Asset.session_id == session.id
        earlier = {asset.path: asset for asset in db.scalars(select(Asset).where(here, CURRENT, Asset.path.in_(paths)))}
        for path in paths:
            asset, blob = earlier.get(path), files[path]
            if not asset or asset.sha256 != blob.sha256:
                if asset:
                    asset.retired_at, asset.retired_by = now(), by
                asset = Asset(session_id=session.id, path=path, sha256=blob.sha256, size=blob.size, created_by=by)
                db.add(asset)
                new.append(asset)
            assets.append(asset)
        _drop_overtaken_uploads(db, session, {path: files[path] for path in paths})
    for asset in new:
        if has_twin(db, session.id, asset.path):
            asset.findings = []
    if unchecked := [asset.path for asset in new if asset.findings is None]:
        session.mark_changed()
        queue_check(db, session.id, QUIET if all(part_of(path) == "recording" for path in unchecked) else timedelta())
    db.flush()
    return assets


def queue_check(db: Db, session_id: str, after: timedelta = timedelta()) -> None:
    """One job checks all that lands until it ends."""
    waiting = (Job.session_id == session_id) & (Job.kind == "check") & Job.state.in_(("queued", "running"))
    job = db.scalar(select(Job).where(waiting))
    if not job or job.due_at > now():  # One that is due stays so, or a recording's files would keep putting it off.
        (job or enqueue(db, "check", session_id)).due_at = now() + after


def refuse_clashes(db: Db, session: Session, paths: Sequence[str]) -> None:
    """No path may be both a file and a folder."""
    folders = {str(folder) for path in paths for folder in PurePosixPath(path).parents}
    ours = select(Asset.path).where(Asset.session_id == session.id, CURRENT)
    clash = next(iter(folders.intersection(paths)), None) or db.scalar(ours.where(Asset.path.in_(folders)))
    # Each look inside costs a pass over the session, and a batch's paths come in few lengths.
    for length in {len(path) for path in paths}:
        as_folders = [f"{path}/" for path in paths if len(path) == length]
        clash = clash or db.scalar(ours.where(func.substr(Asset.path, 1, length + 1).in_(as_folders)).limit(1))
    if clash:
        raise InputError(f"{clash} would make one name both a file and a folder. Rename the new file.")


def _drop_overtaken_uploads(db: Db, session: Session, files: Mapping[str, Blob]) -> None:
    """A client that lost an upload's address starts another, and the first would stay unfinished."""
    unfinished = (Upload.session_id == session.id) & Upload.state.in_(("receiving", "failed"))
    for upload in db.scalars(select(Upload).where(unfinished, Upload.path.in_(files))).all():
        blob = files[upload.path]
        if upload.state == "failed" or (upload.size == blob.size and upload.sha256 in (None, blob.sha256)):
            schedule_delete(db, [upload.prefix])
            db.execute(delete(Upload).where(Upload.id == upload.id))
