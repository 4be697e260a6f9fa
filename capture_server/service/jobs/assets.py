"""From received bytes to a session's assets. Every way of uploading ends here."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path, PurePosixPath

from sqlalchemy import delete, func, select

from capture_server.parts import checked_path, part_of, shot_of
from capture_server.service.catalog import Db
from capture_server.service.catalog.base import new_id, now
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Asset, Blob, Job, Session, Tombstone, Upload
from capture_server.service.catalog.tombstones import cancel_delete, schedule_delete
from capture_server.service.context import Service
from capture_server.service.jobs import enqueue
from ingest.findings import InputError

CURRENT = Asset.retired_at.is_(None)
QUIET = timedelta(seconds=2)
"""A recording is many files. It is checked once none has come for this long."""
_UNCLAIMED = timedelta(hours=12)
"""Stored bytes that no asset has taken by then were left by a crash."""


@dataclass(frozen=True)
class Received:
    """A local file on the store's disk, which storing moves away."""

    file: Path
    sha256: str
    size: int


def receive(file: Path, chunks: Iterable[bytes]) -> Received:
    digest, size = hashlib.sha256(), 0
    with file.open("wb") as stream:
        for chunk in chunks:
            digest.update(chunk)
            size += stream.write(chunk)
    return Received(file, digest.hexdigest(), size)


def store(service: Service, files: Sequence[Received]) -> list[Blob]:
    """Make the bytes durable. They are deleted again unless `add_assets` or `register_blobs` takes them."""
    keys = {each.sha256: f"blobs/{each.sha256[:2]}/{each.sha256}.{new_id()}" for each in files}
    with service.catalog.write() as db:
        schedule_delete(db, keys.values(), _UNCLAIMED)
    try:
        for each in files:
            each.file.replace(service.storage.path(keys[each.sha256]))
        service.storage.publish(keys.values())
    except OSError:
        for key in keys.values():  # A client that keeps trying through an outage must not fill the disk.
            service.storage.delete_local(key)
        raise
    return [Blob(sha256=each.sha256, size=each.size, key=keys[each.sha256]) for each in files]


@contextmanager
def stored(service: Service, files: Sequence[Received]) -> Iterator[list[Blob]]:
    """Like `store`, and what the block has not taken goes at once, as when the session was erased meanwhile."""
    blobs = store(service, files)
    keys = [blob.key for blob in blobs]
    try:
        yield blobs
    except Exception:
        with service.catalog.write() as db:
            schedule_delete(db, db.scalars(select(Tombstone.key).where(Tombstone.key.in_(keys))).all())
        raise


def register_blobs(db: Db, blobs: Iterable[Blob]) -> None:
    """Enter stored bytes in the catalog, unless it has them already."""
    for batch in batches({blob.sha256: blob for blob in blobs}.values()):
        known = {b.sha256: b.key for b in db.scalars(select(Blob).where(Blob.sha256.in_([b.sha256 for b in batch])))}
        new = [blob for blob in batch if blob.sha256 not in known]
        db.add_all(new)
        cancel_delete(db, [blob.key for blob in new])
        schedule_delete(db, [blob.key for blob in batch if known.get(blob.sha256, blob.key) != blob.key])
    db.flush()


def add_assets(db: Db, session: Session, files: Mapping[str, Blob], by: str) -> list[Asset]:
    """Make stored bytes a session's assets, by path, and queue their checks. Safe to repeat.

    Other bytes at a path that is taken replace the asset there, which is kept as retired.
    """
    files = {checked_path(path): blob for path, blob in files.items()}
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
                    asset.retired_at = now()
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


def has_twin(db: Db, session_id: str, path: str) -> bool:
    """Whether this is the RAW file of a photo that the session has."""
    if part_of(path) != "raw":
        return False
    alike = Asset.path.startswith(path.rpartition(".")[0], autoescape=True)
    paths = db.scalars(select(Asset.path).where(Asset.session_id == session_id, CURRENT, alike))
    return any(part_of(other) == "photo" and shot_of(other) == shot_of(path) for other in paths)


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
