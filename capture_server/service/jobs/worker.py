"""The worker: hands the catalog's jobs to DBOS's durable queues, and runs those that DBOS gives it.

No other module imports DBOS. Its tables can be lost without harm: every unfinished job is handed over again.
"""

import fcntl
import itertools
import os
import signal
import threading
import time
from contextlib import suppress
from datetime import datetime, timedelta
from pkgutil import resolve_name
from typing import NoReturn

import structlog
from dbos import DBOS, SetWorkflowID
from sqlalchemy import delete, select
from sqlalchemy.exc import SQLAlchemyError

from capture_server.service.catalog.base import new_id, now
from capture_server.service.catalog.models import UNFINISHED, Job, Worker
from capture_server.service.context import Service
from capture_server.service.jobs import EVERY_MINUTE, KINDS, Queue
from capture_server.service.jobs.supervisor import supervise_job
from capture_server.service.jobs.sweeping import keep_cache_clean, repeat, sweep

_SLOTS: dict[Queue, int] = {"intake": 2, "checks": 2, "runs": 1, "background": 2}
"""Jobs at once on one worker. A run uses every core."""
_POLL_S = 0.25

log = structlog.get_logger(__name__)


def work(service: Service) -> NoReturn:
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    worker = _Worker(service)
    repeat(worker.beat, service.config.worker_timeout_s / 6)
    repeat(worker.hand_over, _POLL_S)
    repeat(lambda: sweep(service), 1)
    keep_cache_clean(service)
    log.info("worker started", worker=worker.id)
    stop.wait()
    with suppress(SQLAlchemyError):
        worker.seen(now() - timedelta(days=1))  # So that another takes over at once.
    os._exit(0)  # The children die with it, and their jobs resume elsewhere.


class _Worker:
    def __init__(self, service: Service) -> None:
        self.service, self.id = service, _identity(service)
        self._handed: dict[str, float] = {}
        self._beats_in_a_row = 0

        @DBOS.workflow(name="job", max_recovery_attempts=None)
        def job(job_id: str, ticket: str) -> None:
            supervise_job(service, job_id, ticket)

        @DBOS.workflow(name="every_minute")
        def every_minute(_due: datetime, _context: None) -> None:
            ended = DBOS.list_workflows(
                status=["SUCCESS", "ERROR"], end_time=(now() - timedelta(minutes=2)).isoformat()
            )
            DBOS.delete_workflows([each.workflow_id for each in ended])
            for function in EVERY_MINUTE:
                try:
                    resolve_name(function)(service)
                except Exception:
                    log.exception("scheduled work failed", function=function)

        self._job = job
        self.seen(now())
        url = service.catalog.engine.url
        if not service.config.database_url:
            url = url.set(database=str(service.config.data / "queue.sqlite"))
        DBOS(
            config={
                "name": "capture",
                "system_database_url": url.render_as_string(hide_password=False),
                "executor_id": self.id,
                # The default follows the code, and would strand waiting jobs at an upgrade.
                "application_version": "1",
                "sys_db_pool_size": 6,
                "log_level": "WARNING",
            }
        )
        DBOS.logger.handlers, DBOS.logger.propagate = [], True
        DBOS.launch()
        for queue, slots in _SLOTS.items():
            DBOS.register_queue(queue, worker_concurrency=slots, polling_interval_sec=1)  # Handing over wakes it.
        DBOS.apply_schedules([{"schedule_name": "every_minute", "workflow_fn": every_minute, "schedule": "* * * * *"}])

    def hand_over(self) -> None:
        """DBOS ignores a ticket that it knows, so every worker may offer every job, again and again."""
        with self.service.catalog.read() as db:
            due = select(Job.id, Job.kind, Job.ticket).where(Job.state.in_(UNFINISHED), Job.due_at <= now())
            jobs = db.execute(due.where(Job.kind.in_(KINDS)).order_by(Job.created_at)).all()
        self._handed = {ticket: at_s for ticket, at_s in self._handed.items() if at_s > time.monotonic() - 60}
        for job_id, kind, ticket in jobs:
            if ticket not in self._handed:
                with SetWorkflowID(ticket):
                    DBOS.enqueue_workflow(KINDS[kind].queue, self._job, job_id, ticket)
                DBOS.wake_queue(KINDS[kind].queue)
                self._handed[ticket] = time.monotonic()

    def seen(self, at: datetime) -> None:
        with self.service.catalog.write() as db:
            db.merge(Worker(id=self.id, seen_at=at))

    def beat(self) -> None:
        """Say that this worker lives, and put the jobs of those that do not back in their queues."""
        beats, self._beats_in_a_row = self._beats_in_a_row, 0
        self.seen(now())
        self._beats_in_a_row = beats + 1
        if beats < 2:  # After the database was away, every worker looks dead until its next beat.
            return
        silent = Worker.seen_at < now() - timedelta(seconds=self.service.config.worker_timeout_s)
        with self.service.catalog.read() as db:
            dead = db.scalars(select(Worker.id).where(silent)).all()
        for worker in dead:
            for each in DBOS.list_workflows(executor_id=worker, status="PENDING"):
                log.warning("taking over", worker=worker, ticket=each.workflow_id)
                DBOS.resume_workflow(each.workflow_id, queue_name=each.queue_name)
            with self.service.catalog.write() as db:
                db.execute(delete(Worker).where(Worker.id == worker, silent))


def _identity(service: Service) -> str:
    """A restarted worker gets its name back, and so its jobs without waiting. The lock lasts as long as the process."""
    for number in itertools.count():
        file = os.open(service.config.data / f"worker-{number}.lock", os.O_RDWR | os.O_CREAT, 0o600)
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            break
        os.close(file)
    if not os.pread(file, 64, 0):
        os.write(file, new_id().encode())
    return os.pread(file, 64, 0).decode()
