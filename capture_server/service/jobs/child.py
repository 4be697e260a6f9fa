"""One attempt at a job, in a process of its own, so that a crash in native code takes nothing else down."""

import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Callable
from pkgutil import resolve_name

import structlog
from sqlalchemy import update

from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Job
from capture_server.service.config import Config
from capture_server.service.context import Service, outage
from capture_server.service.jobs import KINDS
from capture_server.service.jobs.attempt import Attempt, SupersededError
from capture_server.service.logs import log_as_json, take_standard_error
from capture_server.service.storage import StoreRefusedError
from ingest.findings import InputError

MUST_WAIT = os.EX_TEMPFAIL
_NICENESS = {"intake": 0, "checks": 2, "runs": 2, "background": 19}
"""Requests come first, then verdicts."""

log = structlog.get_logger("capture_server.service.jobs.child")


def when_parent_dies(action: Callable[[], object]) -> None:
    """The parent holds the other end of standard input, which closes however it ends."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        action()

    threading.Thread(target=watch, daemon=True).start()


def _work(attempt: Attempt) -> None:
    kind = KINDS[attempt.job.kind]
    os.nice(_NICENESS[kind.queue])
    attempt.service.storage.require_room(for_job=True)
    try:
        resolve_name(kind.function)(attempt)
    except InputError as error:
        ending = {"state": "failed", "error": str(error)}
    except StoreRefusedError as error:
        ending = {"state": "failed", "error": f"{error}, and then retry."}
    else:
        ending = {"state": "done"}
    with attempt.service.catalog.write() as db:
        db.execute(update(Job).where(attempt.is_current()).values(**ending, finished_at=now()))


def main(job_id: str, number: int, cause_pipe: int) -> int:
    when_parent_dies(lambda: os.killpg(0, signal.SIGKILL))
    log_file = take_standard_error()
    faulthandler.enable(log_file)
    log_as_json(log_file)
    try:
        service = Service(Config())
        with service.catalog.read() as db:
            job = db.get(Job, job_id)
        if job and job.attempt == number:
            _work(Attempt(service, job))
    except SupersededError:
        pass
    except Exception as error:
        away = outage(error)
        if not away:
            log.error("job raised", job=job_id, exc_info=error)
        os.write(cause_pipe, (away or f"{type(error).__name__}: {error}")[:500].encode(errors="replace"))
        return MUST_WAIT if away else 1
    return 0


if __name__ == "__main__":
    # At once: the pipeline's threads may still be at work.
    os._exit(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
