"""Stored files are deleted by way of the catalog, so that a crash or a machine that is away forgets none."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, insert, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import now
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Tombstone

NO_SESSION = ""
"""Stands for the session of a file that is written before its session is known."""
_WRITING = timedelta(hours=12)
"""A file that nothing has taken by then was left by a crash."""


def schedule_delete(db: Db, keys: Iterable[str]) -> None:
    """The keys must never be used again."""
    _add(db, keys, timedelta(), None)


def reserve(db: Db, keys: Iterable[str], session_id: str) -> None:
    """For files about to be written: they are deleted again unless they are claimed, or at once by an erasure."""
    _add(db, keys, _WRITING, session_id)


def is_reserved() -> ColumnElement[bool]:
    return Tombstone.buried_at > now()


def still_reserved(db: Db, keys: Collection[str]) -> bool:
    reserved = select(Tombstone.key).where(is_reserved())
    return all(len(db.scalars(reserved.where(Tombstone.key.in_(some))).all()) == len(some) for some in batches(keys))


def release(db: Db, keys: Iterable[str]) -> None:
    """Have those that are still reserved deleted now."""
    for batch in batches(keys):
        for tombstone in db.scalars(select(Tombstone).where(Tombstone.key.in_(batch), is_reserved())):
            tombstone.buried_at = tombstone.due_at = now()
    db.flush()


def cancel_delete(db: Db, keys: Iterable[str]) -> None:
    for batch in batches(keys):
        db.execute(delete(Tombstone).where(Tombstone.key.in_(batch)))


def _add(db: Db, keys: Iterable[str], after: timedelta, session_id: str | None) -> None:
    due_at = now() + after
    for batch in batches(set(keys)):
        cancel_delete(db, batch)
        rows = [{"key": key, "buried_at": due_at, "due_at": due_at, "written_for": session_id} for key in batch]
        db.execute(insert(Tombstone), rows)
