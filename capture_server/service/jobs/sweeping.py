"""Deleting what the catalog has buried, from the store and from this machine's cache."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import structlog
from sqlalchemy import select, update

from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Tombstone
from capture_server.service.context import Service, outage

_AGAIN_AFTER = [timedelta(seconds=3), timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)]
"""A job or a request that was under way may still write into a folder, so a folder is deleted several times."""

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
    while True:
        started = now()
        with service.catalog.read() as db:
            due = db.scalars(select(Tombstone).where(Tombstone.due_at <= started).limit(500)).all()
        if not due:
            return
        for each in due:
            service.storage.delete(each.key)
        with service.catalog.write() as db:
            for each in due:
                later = (each.buried_at + wait for wait in _AGAIN_AFTER if each.key.endswith("/"))
                due_at = next((at for at in later if at > started), None)
                db.execute(update(Tombstone).where(Tombstone.key == each.key).values(due_at=due_at))


def keep_cache_clean(service: Service) -> None:
    """A machine that was switched off catches up when it starts."""
    since, trimmed = datetime.fromtimestamp(0, UTC), now() - timedelta(days=1)

    def clean() -> None:
        nonlocal since, trimmed
        started = now()
        if hourly := started > trimmed + timedelta(hours=1):
            since = min(since, started - timedelta(days=1))
        with service.catalog.read() as db:
            keys = db.scalars(select(Tombstone.key).where(Tombstone.buried_at.between(since, started))).all()
        for key in keys:
            service.storage.delete_local(key)
        since = started - timedelta(minutes=1)
        if hourly:
            service.storage.trim()
            trimmed = started

    if service.config.s3_url:
        repeat(clean, 2)
