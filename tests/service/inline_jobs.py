"""A worker's part, played in the tests' own process. A job's exception reaches the test."""

import os
import shutil
import time
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from unittest import mock

from sqlalchemy import select, update

from capture_server.result.report import Report
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Job
from capture_server.service.jobs import KINDS
from capture_server.service.jobs.assets import QUIET
from capture_server.service.jobs.attempt import Attempt, SupersededError
from ingest.findings import InputError


def run_queued(service, kinds, result):
    """Jobs that wait only for an upload to fall quiet count as due."""
    ended = []
    substitute = mock.patch("capture_server.service.jobs.processing.process", partial(_copy_result, result))
    with substitute if result else nullcontext():
        while job := _claim_next(service, kinds or KINDS):
            if any((earlier.kind, earlier.session_id) == (job.kind, job.session_id) for earlier in ended):
                time.sleep(max((job.due_at - now()).total_seconds(), 0))  # It put itself off, and would again.
            ended.append(_run(Attempt(service, job)))
    return ended


def _copy_result(stored, _capture, result, *_arguments, stages, **_options):
    """The stages come too, so that a retake in this session costs what it would after a real run."""
    link_stages(stored, stages)
    shutil.copytree(stored, result, ignore=shutil.ignore_patterns(".stages"), copy_function=_link_if_large)
    return Report.model_validate_json((result / "report.json").read_bytes())


def link_stages(result, stages):
    if (result / ".stages").exists():
        shutil.copytree(result / ".stages", stages, copy_function=_link_once, dirs_exist_ok=True)


def _link_if_large(source, target):
    """A test may edit a table or a report in place. The scan's surface is most of the bytes."""
    (_link_once if Path(source).stat().st_size > 2**20 else shutil.copyfile)(source, target)


def _link_once(source, target):
    try:
        os.link(source, target)
    except FileExistsError:
        pass
    except OSError:  # They are on two disks.
        shutil.copyfile(source, target)


def _claim_next(service, kinds):
    due = select(Job).where(Job.state == "queued", Job.kind.in_(kinds), Job.due_at <= now() + QUIET)
    with service.catalog.write() as db:
        job = db.scalars(due.order_by(Job.due_at, Job.created_at)).first()
        if job:
            job.state, job.attempt, job.started_at = "running", job.attempt + 1, now()
        return job


def _run(attempt):
    ending = {"state": "done"}
    attempt.scratch.mkdir(parents=True)
    try:
        with suppress(SupersededError):
            resolve_name(KINDS[attempt.job.kind].function)(attempt)
    except InputError as error:
        ending = {"state": "failed", "error": str(error)}
    finally:
        shutil.rmtree(attempt.scratch.parent, ignore_errors=True)
    with attempt.service.catalog.write() as db:
        db.execute(update(Job).where(attempt.is_current()).values(**ending, finished_at=now()))
    with attempt.service.catalog.read() as db:
        return db.get(Job, attempt.job.id) or attempt.job
