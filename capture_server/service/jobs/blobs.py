"""Uploaded bytes on their way into the store. The catalog's word that it has them is never taken alone."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select, update

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import new_id
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Blob
from capture_server.service.catalog.tombstones import (
    NO_SESSION,
    cancel_delete,
    release,
    reserve,
    schedule_delete,
    still_reserved,
)
from capture_server.service.context import Service
from capture_server.service.storage import StoreUnavailableError


@dataclass(frozen=True)
class Received:
    content: Path | bytes
    """A file must lie on the store's disk. Storing moves it away."""
    sha256: str
    size: int

    @classmethod
    def of(cls, content: bytes) -> "Received":
        return cls(content, hashlib.sha256(content).hexdigest(), len(content))


def receive(file: Path, chunks: Iterable[bytes]) -> Received:
    digest, size = hashlib.sha256(), 0
    with file.open("wb") as stream:
        for chunk in chunks:
            digest.update(chunk)
            size += stream.write(chunk)
    return Received(file, digest.hexdigest(), size)


def ask_store(service: Service, hashes: Iterable[str]) -> set[str]:
    """Those of the hashes whose bytes are really held. The others that the catalog knows are marked as lost."""
    held: set[str] = set()
    for batch in batches(set(hashes)):
        with service.catalog.read() as db:
            blobs = db.scalars(select(Blob).where(Blob.sha256.in_(batch), ~Blob.lost)).all()
        sizes = service.storage.sizes(blob.key for blob in blobs)
        held |= {blob.sha256 for blob in blobs if sizes.get(blob.key) == blob.size}
        mark_lost(service, [blob for blob in blobs if blob.sha256 not in held])
    return held


def mark_lost(service: Service, blobs: Sequence[Blob], lost: bool = True) -> None:
    """By key, so that bytes that were sent again meanwhile are left alone."""
    for batch in batches(blobs):
        same = Blob.sha256.in_([blob.sha256 for blob in batch]) & Blob.key.in_([blob.key for blob in batch])
        with service.catalog.write() as db:
            db.execute(update(Blob).where(same).values(lost=lost))


def store(service: Service, files: Sequence[Received], session_id: str = NO_SESSION) -> list[Blob]:
    """Make the bytes durable. They are deleted again unless `register_blobs` takes them."""
    keys = {file.sha256: f"blobs/{file.sha256[:2]}/{file.sha256}.{new_id()}" for file in files}
    with service.catalog.write() as db:
        reserve(db, keys.values(), session_id)
    try:
        ask_store(service, keys)
        for file in files:
            path = service.storage.path(keys[file.sha256])
            if isinstance(file.content, bytes):
                path.write_bytes(file.content)
            else:
                file.content.replace(path)
        service.storage.publish(keys.values())
    except OSError:
        for key in keys.values():  # A client that keeps trying through an outage must not fill the disk.
            service.storage.delete_local(key)
        raise
    return [Blob(sha256=file.sha256, size=file.size, key=keys[file.sha256]) for file in files]


@contextmanager
def stored(service: Service, files: Sequence[Received], session_id: str) -> Iterator[list[Blob]]:
    """Like `store`, and if the block fails the bytes go at once, as when the session was erased meanwhile."""
    blobs = store(service, files, session_id)
    keys = [blob.key for blob in blobs]
    try:
        yield blobs
    except Exception:
        with service.catalog.write() as db:
            release(db, keys)
        raise


def register_blobs(db: Db, blobs: Iterable[Blob]) -> None:
    """Enter stored bytes in the catalog. They take the place of lost ones, and a second copy is deleted."""
    for batch in batches({blob.sha256: blob for blob in blobs}.values()):
        rows = db.scalars(select(Blob).where(Blob.sha256.in_([blob.sha256 for blob in batch])))
        known = {row.sha256: row for row in rows}
        taken, unneeded = [], []
        for blob in batch:
            row = known.get(blob.sha256)
            if row is None:
                db.add(blob)
                taken.append(blob.key)
            elif row.key != blob.key and row.lost:
                unneeded.append(row.key)
                row.key, row.lost = blob.key, False
                taken.append(blob.key)
            elif row.key != blob.key:
                unneeded.append(blob.key)
        if not still_reserved(db, taken):
            raise StoreUnavailableError("An erasure has cleared the files that were on their way")
        cancel_delete(db, taken)
        schedule_delete(db, unneeded)
    db.flush()
