"""The job that finishes an erasure, by clearing the copies that no row leads to."""

from sqlalchemy import select

from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Session, Tombstone
from capture_server.service.catalog.tombstones import schedule_delete
from capture_server.service.context import Service
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.orphans import find_orphans, unowned_files


def purge(attempt: Attempt) -> None:
    """Orphans go too, since nothing can show that they are not of what was erased."""
    with attempt.progress("Clearing the database's files", 1):
        attempt.service.catalog.compact()
    with attempt.progress("Searching the store", 1):
        orphans = delete_orphans(attempt.service)
    with attempt.finishing(orphans=orphans):
        pass


def delete_orphans(service: Service) -> int:
    """Returns how many files and folders there were. The workers delete them."""
    count = 0
    for keys in batches(find_orphans(service, service.storage)):
        with service.catalog.write() as db:
            doomed = db.scalars(select(Tombstone.key).where(Tombstone.key.in_(keys), Tombstone.due_at.is_not(None)))
            unknown = set(keys).difference(doomed)
            schedule_delete(db, unknown)
        count += len(unknown)
    for key in service.storage.half_published(thorough=True):
        if _belongs_to_nobody(service, key):
            service.storage.abandon(key)
    return count


def _belongs_to_nobody(service: Service, key: str) -> bool:
    if key.startswith("sessions/"):
        with service.catalog.read() as db:
            return db.get(Session, key.split("/")[1]) is None
    return key.startswith("blobs/") and any(unowned_files(service, [key]))
