"""Supervises one job: starts its child process, watches it, and decides what each ending means."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any

import structlog
from sqlalchemy import select, update
from sqlalchemy.exc import SQLAlchemyError
from tenacity import retry, wait_fixed

from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import UNFINISHED, Job
from capture_server.service.context import Service, outage
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.child import MUST_WAIT

MAX_CRASHES = 3
MAX_TAKEOVERS = 25
"""Restarts of a worker are ordinary. This many point at a job that brings its machine down."""
_WATCH_S, _OUTAGE_S = 0.5, 3

log = structlog.get_logger(__name__)
_patiently = retry(wait=wait_fixed(1), before_sleep=lambda state: log.warning("the catalog cannot be written"))


def supervise_job(service: Service, job_id: str, ticket: str) -> None:
    attempt = _claim(service, job_id, ticket, None)
    while attempt:
        job = attempt.job
        log.info("job started", job=job.id, kind=job.kind, attempt=job.attempt)
        status, cause = _run(attempt)
        # An exception's words can name a file. They go to the job's row, which erasure reaches.
        logged_cause = cause if status < 0 or status == MUST_WAIT else None
        log.info("job ended", job=job.id, kind=job.kind, exit_status=status, cause=logged_cause)
        if status == 0:
            return
        _record(attempt, status, cause)
        if status == MUST_WAIT:
            time.sleep(_OUTAGE_S)
        attempt = _claim(service, job_id, ticket, job.attempt)


@_patiently
def _claim(service: Service, job_id: str, ticket: str, after_attempt: int | None) -> Attempt | None:
    with service.catalog.write() as db:
        job = db.get(Job, job_id)
        if not job or job.ticket != ticket or job.state not in UNFINISHED or after_attempt not in (None, job.attempt):
            return None
        job.takeovers += after_attempt is None and job.state == "running"
        if job.takeovers > MAX_TAKEOVERS:
            job.state, job.finished_at = "failed", now()
            job.error = f"Its worker died {job.takeovers} times. Check the machine's memory, then retry."
            return None
        job.state, job.attempt, job.started_at = "running", job.attempt + 1, job.started_at or now()
        return Attempt(service, job)


def _run(attempt: Attempt) -> tuple[int, str]:
    """The child's exit status, and its cause."""
    try:
        shutil.rmtree(attempt.scratch.parent, ignore_errors=True)
        attempt.scratch.mkdir(parents=True)
        return _run_child(attempt)
    except OSError as error:
        return (MUST_WAIT, away) if (away := outage(error)) else (1, str(error))
    finally:
        shutil.rmtree(attempt.scratch, ignore_errors=True)
        with suppress(OSError):
            attempt.scratch.parent.rmdir()


def _run_child(attempt: Attempt) -> tuple[int, str]:
    limit_s, job = attempt.service.config.job_timeout_s, attempt.job
    reading, writing = os.pipe()
    os.set_blocking(reading, False)
    command = [sys.executable, "-P", "-m", "capture_server.service.jobs.child", job.id, str(job.attempt), str(writing)]
    environment = os.environ | {"TMPDIR": str(attempt.scratch)}
    with (
        os.fdopen(reading, "rb") as said,
        os.fdopen(writing, "wb"),
        subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, pass_fds=[writing], process_group=0) as child,
    ):
        deadline_s = time.monotonic() + limit_s
        while child.poll() is None and time.monotonic() < deadline_s and _is_wanted(attempt):
            with suppress(subprocess.TimeoutExpired):
                child.wait(_WATCH_S)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)  # A process that has crashed may ignore anything gentler.
        status = child.wait()
        if status < 0 and not _is_wanted(attempt):
            return 0, "it is no longer wanted"
        if status < 0 and time.monotonic() >= deadline_s:
            return status, f"it ran past the limit of {limit_s:g} s"
        if status < 0:
            hint = ", as when memory runs out" if status == -signal.SIGKILL else ""
            return status, f"it was ended by {signal.Signals(-status).name}{hint}"
        return status, (said.read() or b"").decode(errors="replace") or f"it ended with status {status}"


def _is_wanted(attempt: Attempt) -> bool:
    try:
        with attempt.service.catalog.read() as db:
            return db.scalar(select(Job.id).where(attempt.is_current())) is not None
    except SQLAlchemyError:
        return True


@_patiently
def _record(attempt: Attempt, status: int, cause: str) -> None:
    with attempt.service.catalog.write() as db:
        job = db.scalar(select(Job).where(attempt.is_current()))
        if not job:
            return
        change: dict[str, Any] = {"error": f"Waiting. {cause}"}
        if status != MUST_WAIT:
            where = f' in the stage "{job.stage}"' if job.stage else ""
            change = {"crashes": job.crashes + 1, "error": f"The work stopped{where}: {cause.rstrip('.')}."}
            if change["crashes"] >= MAX_CRASHES:
                change["error"] += f" It was tried {MAX_CRASHES} times. The uploads are safe; the log has details."
                change |= {"state": "failed", "finished_at": now()}
        db.execute(update(Job).where(Job.id == job.id).values(change))
