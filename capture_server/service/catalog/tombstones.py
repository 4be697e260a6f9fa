"""Stored files are deleted by way of the catalog, so that a crash or a machine that is away forgets none."""

from collections.abc import Iterable
from datetime import timedelta

from sqlalchemy import delete, insert

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import now
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Tombstone


def schedule_delete(db: Db, keys: Iterable[str], after: timedelta = timedelta()) -> None:
    """The keys must never be used again."""
    due_at = now() + after
    for batch in batches(set(keys)):
        cancel_delete(db, batch)
        db.execute(insert(Tombstone), [{"key": key, "buried_at": due_at, "due_at": due_at} for key in batch])


def cancel_delete(db: Db, keys: Iterable[str]) -> None:
    for batch in batches(keys):
        db.execute(delete(Tombstone).where(Tombstone.key.in_(batch)))
