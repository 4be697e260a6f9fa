"""When a night's report is due. The catalog alone says which nights are done, so none is made twice or forgotten."""

from datetime import UTC, date, datetime, timedelta

from sqlalchemy import func, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import UNFINISHED, Job, Session, Token
from capture_server.service.catalog.nightly import Nightly
from capture_server.service.config import Config
from capture_server.service.context import Service
from capture_server.service.jobs import enqueue
from capture_server.service.nightly.backlog import submit_forgotten, waited_for

MOST_MISSED_NIGHTS = 31
"""After a longer outage, the oldest of these reports covers the rest."""
LEFT_ALONE_FOR = timedelta(minutes=30)
"""A session whose last file is younger may have a crew at work on it."""
AFTER_FAILURE = timedelta(hours=1)


def due_at(config: Config, night: date) -> datetime:
    """A time that summer time skips falls an hour later on the clock. Of one that it repeats, the first counts."""
    return datetime.combine(night, config.nightly_at, config.time_zone).astimezone(UTC)


def nights_due(db: Db, config: Config, at: datetime) -> list[date]:
    """Oldest first. The service's life starts with its first token or session."""
    born = min(db.scalar(select(func.min(table.created_at))) or at for table in (Token, Session))
    done = db.scalar(select(func.max(Nightly.night))) or date.min
    today = at.astimezone(config.time_zone).date()
    nights = (today - timedelta(days=back) for back in range(MOST_MISSED_NIGHTS, -1, -1))
    return [night for night in nights if night > done and born < due_at(config, night) <= at][-MOST_MISSED_NIGHTS:]


def schedule(service: Service) -> None:
    """Called each minute. The report's job is held back until the backlog is done, or has had its time."""
    config, ours = service.config, select(Job).where(Job.kind == "nightly")
    with service.catalog.read() as db:
        if not nights_due(db, config, now()):
            return
    with service.catalog.write() as db:
        job = db.scalar(ours.where(Job.state.in_(UNFINISHED)))
        if not job:
            stopped = ours.where(Job.state != "done", Job.finished_at > now() - AFTER_FAILURE)
            if db.scalar(stopped) or not nights_due(db, config, now()):
                return
            submit_forgotten(db, config, now() - LEFT_ALONE_FOR)
            job = enqueue(db, "nightly")
            job.due_at = now() + timedelta(seconds=config.nightly_wait_s)
        if not waited_for(db, job.created_at):
            job.due_at = min(job.due_at, now())
