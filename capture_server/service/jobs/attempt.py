"""What a job's function is given."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.exc import SQLAlchemyError

from capture_server.pipeline.progress import Advance
from capture_server.service.catalog import Db
from capture_server.service.catalog.base import Json, now
from capture_server.service.catalog.models import Job
from capture_server.service.context import Service

_REPORT_EVERY_S = 0.5


class SupersededError(Exception):
    """The job was cancelled, erased or given to another worker."""


class Attempt:
    """One start of a job. It may be killed at any moment, and then the job starts again."""

    def __init__(self, service: Service, job: Job) -> None:
        self.service, self.job = service, job
        self._tasks: list[Json] = []
        self._lock, self._reported_s = threading.Lock(), 0.0

    @property
    def scratch(self) -> Path:
        """Removed when the attempt ends. It is also the temporary folder, and on the same disk as the store."""
        return self.service.storage.root / self.job.scratch_prefix / str(self.job.attempt)

    def is_current(self) -> ColumnElement[bool]:
        return (Job.id == self.job.id) & (Job.attempt == self.job.attempt) & (Job.state == "running")

    @contextmanager
    def write(self) -> Iterator[Db]:
        """A transaction that happens only if the job is still this attempt's."""
        with self.service.catalog.write() as db:
            if not db.scalar(select(Job.id).where(self.is_current())):
                raise SupersededError
            yield db

    @contextmanager
    def finishing(self, **output: Any) -> Iterator[Db]:
        """The transaction that marks the job done, so that what it writes is written exactly once."""
        with self.write() as db:
            done = {"state": "done", "finished_at": now(), "stage": None, "error": None, "tasks": self._tasks}
            db.execute(update(Job).where(Job.id == self.job.id).values(**done, output=output))
            yield db

    @contextmanager
    def progress(self, title: str, steps: int) -> Iterator[Advance]:
        """The pipeline's `Progress`. A task with no title is a step of another, and there is one for each photo."""
        if not title:
            yield lambda _: None
            return
        task: Json = {"title": title, "share": 0.0}
        self._tasks.append(task)

        def advance(count: int) -> None:
            task["share"] = min(task["share"] + count / max(steps, 1), 0.97)  # The number of steps is an estimate.
            if time.monotonic() > self._reported_s + _REPORT_EVERY_S:
                self._report()

        self._report()
        yield advance
        task["share"] = 1.0
        self._report()

    def _report(self) -> None:
        self._reported_s = time.monotonic()
        # The work goes on while the database is away.
        with self._lock, suppress(SQLAlchemyError), self.service.catalog.write() as db:
            stage = next((task for task in self._tasks if task["share"] < 1), self._tasks[-1])["title"]
            db.execute(update(Job).where(self.is_current()).values(stage=stage, tasks=self._tasks, error=None))
