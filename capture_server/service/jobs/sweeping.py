"""Deleting what the catalog has tombstones for, from the store and from this machine's cache."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import structlog
from sqlalchemy import func, select, update

from capture_server.service.catalog.base import now
from capture_server.service.catalog.erasures import Erasure
from capture_server.service.catalog.models import Tombstone
from capture_server.service.context import Service, outage
from capture_server.service.jobs.orphans import find_orphans
from capture_server.service.storage import Storage

_AGAIN_AFTER = [timedelta(seconds=3), timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)]
"""Work that was under way may still write a reserved file, or into a folder. So those are deleted several times."""

log = structlog.get_logger(__name__)


def repeat(action: Callable[[], None], every_s: float) -> None:
    """In a thread, until the process ends, whatever goes wrong."""

    def loop() -> None:
        while True:
            try:
                action()
            except Exception as error:
                away = outage(error)
                log.warning("housekeeping failed", cause=away, exc_info=None if away else error)
                time.sleep(1)
            time.sleep(every_s)

    threading.Thread(target=loop, daemon=True).start()


def sweep(service: Service) -> None:
    """Delete what is due."""
    while True:
        started = now()
        with service.catalog.read() as db:
            due = db.scalars(select(Tombstone).where(Tombstone.due_at <= started).limit(500)).all()
        if not due:
            return
        for tombstone in due:
            service.storage.delete(tombstone.key)
        for key in service.storage.half_published():
            if key.startswith(tuple(tombstone.key for tombstone in due)):
                service.storage.abandon(key)
        with service.catalog.write() as db:
            for tombstone in due:
                may_be_written = tombstone.key.endswith("/") or tombstone.written_for is not None
                later = (tombstone.buried_at + wait for wait in _AGAIN_AFTER if may_be_written)
                due_at = next((at for at in later if at > started), None)
                db.execute(update(Tombstone).where(Tombstone.key == tombstone.key).values(due_at=due_at))


def keep_cache_clean(service: Service) -> None:
    if service.config.s3_url:
        repeat(CacheCleaner(service).clean, 2)


class CacheCleaner:
    """A machine that was switched off catches up when it starts."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._since, self._trimmed = datetime.fromtimestamp(0, UTC), now() - timedelta(days=1)
        self._erasures = 0

    def clean(self) -> None:
        storage, started = self._service.storage, now()
        if hourly := started > self._trimmed + timedelta(hours=1):
            self._since = min(self._since, started - timedelta(days=1))
        with self._service.catalog.read() as db:
            keys = db.scalars(select(Tombstone.key).where(Tombstone.buried_at.between(self._since, started))).all()
            erasures = db.scalars(select(func.count(Erasure.id))).one()
        for key in keys:
            storage.delete_local(key)
        self._since = started - timedelta(minutes=1)
        if erasures != self._erasures:
            # A cache can be newer than a restored catalog, and hold what no tombstone will ever name.
            for key in find_orphans(self._service, Storage(storage.root, 0)):
                storage.delete_local(key)
            self._erasures = erasures
        if hourly:
            storage.trim()
            self._trimmed = started
