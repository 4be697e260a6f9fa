"""Stored files that the catalog does not know: those of a store that was copied after its catalog, for one.

A row is always written before its files. So the store is listed first and the catalog is read second, and work that
is under way is never taken for an orphan.
"""

from collections.abc import Iterator

from sqlalchemy import select

from capture_server.service.catalog import Db
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.exports import Export
from capture_server.service.catalog.models import UNFINISHED, Blob, Job, Mesh, Run, Session, Tombstone, Upload
from capture_server.service.catalog.tombstones import is_reserved
from capture_server.service.context import Service
from capture_server.service.storage import Storage


def find_orphans(service: Service, place: Storage) -> Iterator[str]:
    """Their keys. `place` is the store, or a cache of it."""
    for folder in (*place.children("blobs/"), "multiscan/"):
        yield from unowned_files(service, place.children(folder))
    for prefix in place.children("sessions/"):
        if prefix.endswith("/"):
            yield from session_orphans(service, place, prefix.split("/")[1])


def unowned_files(service: Service, keys: list[str]) -> Iterator[str]:
    for batch in batches(keys):
        hashes = [key.rpartition("/")[2].partition(".")[0] for key in batch]
        with service.catalog.read() as db:
            # In this order, since a file goes from the one to the other.
            owned = set(db.scalars(select(Tombstone.key).where(Tombstone.key.in_(batch), is_reserved())))
            owned.update(db.scalars(select(Blob.key).where(Blob.sha256.in_(hashes))))
        yield from (key for key in batch if key not in owned)


def session_orphans(service: Service, place: Storage, session_id: str) -> list[str]:
    prefix = f"sessions/{session_id}/"
    shelves = [f"{prefix}{name}/" for name in ("runs", "uploads", "meshes", "scratch")]
    found = place.children(prefix)
    found += [key for shelf in shelves if shelf in found for key in place.children(shelf)]
    for run in [key for key in found if key.startswith(f"{prefix}runs/") and key not in shelves]:
        found += [key for key in place.children(run) if key.startswith((f"{run}result-", f"{run}export-"))]
    with service.catalog.read() as db:
        session = db.get(Session, session_id)
        if session is None:
            return [prefix]
        owned = {*shelves, session.stages_key, *_owned_folders(db, session)}
        running = select(Run.id).join(Job, Job.id == Run.id).where(Job.session_id == session_id)
        storing = tuple(f"{prefix}runs/{id}/result-" for id in db.scalars(running.where(Job.state.in_(UNFINISHED))))
        owned.update(filter(None, db.scalars(select(Run.result_key).where(Run.session_id == session_id))))
    unknown = [key for key in found if key not in owned and not key.startswith(storing) and not key.endswith(".whole")]
    return list(unowned_files(service, unknown))


def _owned_folders(db: Db, session: Session) -> Iterator[str]:
    yield from (run.prefix for run in db.scalars(select(Run).where(Run.session_id == session.id)))
    yield from (mesh.prefix for mesh in db.scalars(select(Mesh).where(Mesh.session_id == session.id)))
    yield from (export.prefix for export in db.scalars(select(Export).where(Export.session_id == session.id)))
    yield from (upload.prefix for upload in db.scalars(select(Upload).where(Upload.session_id == session.id)))
    yield from (job.scratch_prefix for job in db.scalars(select(Job).where(Job.session_id == session.id)))
