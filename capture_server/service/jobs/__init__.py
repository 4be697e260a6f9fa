"""Work that outlives a request. A job is a row of the catalog, added in the transaction that calls for it."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import update

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import new_id, now
from capture_server.service.catalog.models import UNFINISHED, Job

Queue = Literal["intake", "checks", "runs", "background"]


@dataclass(frozen=True)
class Kind:
    function: str
    """As `module:name`, so that only the child process that runs it imports it. It takes an `Attempt`."""
    queue: Queue
    """`background` has the lowest priority for the processor, so it never delays a verdict."""


KINDS = {
    "join": Kind("capture_server.service.jobs.uploads:join", "intake"),
    "join_stream": Kind("capture_server.service.jobs.streams:join", "intake"),
    "check": Kind("capture_server.service.jobs.checking:check_assets", "checks"),
    "run": Kind("capture_server.service.jobs.processing:process_run", "runs"),
    "mesh": Kind("capture_server.service.jobs.meshing:mesh_run", "background"),
    "export": Kind("capture_server.service.jobs.exporting:export_run", "background"),
    # These must not wait behind a night's meshes.
    "purge": Kind("capture_server.service.jobs.purging:purge", "checks"),
    "nightly": Kind("capture_server.service.nightly.making:make_due_reports", "checks"),
    "deliver": Kind("capture_server.service.nightly.delivery:deliver_job", "checks"),
}

EVERY_MINUTE = [
    "capture_server.service.nightly.schedule:schedule",
    "capture_server.service.jobs.uploads:expire_uploads",
    "capture_server.service.jobs.streams:reopen_streams",
    "capture_server.service.jobs.retention:tidy_idle_sessions",
    "capture_server.service.operations.multiscan:forget_files",
]
"""Functions of the `Service`, as `module:name`. One worker calls them each minute, to add the jobs that are due."""


def enqueue(db: Db, kind: str, session_id: str | None = None, run_id: str | None = None, **arguments: Any) -> Job:
    """Erasing the session or the run stops the job and removes it."""
    job = Job(kind=kind, session_id=session_id, run_id=run_id, arguments=arguments)
    db.add(job)
    db.flush()
    return job


def cancel(db: Db, *which: Any) -> None:
    """The worker kills a job that is under way within a second."""
    db.execute(update(Job).where(Job.state.in_(UNFINISHED), *which).values(state="cancelled", finished_at=now()))


def retry(job: Job) -> None:
    job.state, job.ticket, job.error, job.finished_at = "queued", new_id(), None, None
    job.crashes = job.takeovers = 0
