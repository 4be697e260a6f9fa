"""Finishing what is unprocessed, before a report is made."""

import threading
import time
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import CURRENT
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import UNFINISHED, Asset, Job, Session, Upload, Worker
from capture_server.service.config import Config
from capture_server.service.context import Service
from capture_server.service.jobs.supervisor import supervise_job
from capture_server.service.operations.runs import submit

SUBMITTER = "nightly report"
_JOINS = ("join", "join_stream")
_POLL_S = 0.25


def submit_forgotten(db: Db, config: Config, changed_before: datetime) -> None:
    """Sessions with files that nobody submitted. One with an unfinished upload would fail for what it lacks."""
    has_files = select(Asset.id).where(Asset.session_id == Session.id, CURRENT).exists()
    uploading = select(Upload.id).where(Upload.session_id == Session.id, Upload.state != "done").exists()
    forgotten = select(Session).where(~Session.submitted, Session.changed_at <= changed_before, has_files, ~uploading)
    for session in db.scalars(forgotten.order_by(Session.created_at)).all():
        submit(db, config, session, SUBMITTER)


def waited_for(db: Db, asked_by: datetime, kinds: Sequence[str] = (*_JOINS, "run")) -> Sequence[Job]:
    """Oldest first. Later work is not waited for, or a busy service would never report."""
    unfinished = select(Job).where(Job.kind.in_(kinds), Job.state.in_(UNFINISHED), Job.created_at <= asked_by)
    return db.scalars(unfinished.order_by(Job.created_at)).all()


def finish_backlog(service: Service, say: Callable[[str], None]) -> None:
    """The service's workers do the work. While there are none, this process does."""
    deadline_s = time.monotonic() + service.config.nightly_wait_s
    _finish(service, "uploads", _JOINS, deadline_s, say)
    with service.catalog.write() as db:
        submit_forgotten(db, service.config, now())
    _finish(service, "sessions", ["run"], deadline_s, say)


def _finish(service: Service, what: str, kinds: Sequence[str], deadline_s: float, say: Callable[[str], None]) -> None:
    started, said = now(), ""
    own: threading.Thread | None = None
    while time.monotonic() < deadline_s:
        # Two beats missed. If the worker lives after all, only the newer attempt at a job may write.
        alive = Worker.seen_at > now() - timedelta(seconds=service.config.worker_timeout_s / 3)
        with service.catalog.read() as db:
            jobs, worker = waited_for(db, started, kinds), db.scalar(select(Worker.id).where(alive))
        if not jobs:
            return
        if not worker and not (own and own.is_alive()):
            own = threading.Thread(target=supervise_job, args=(service, jobs[0].id, jobs[0].ticket), daemon=True)
            own.start()
        doing = jobs[0].error or jobs[0].stage or "Starting"
        if said != (said := f"Unprocessed {what}: {len(jobs)}. {doing}"):
            say(said)
        time.sleep(_POLL_S)
