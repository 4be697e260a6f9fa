"""The job that makes a run's result."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import select

from capture_server.pipeline.process import process
from capture_server.pipeline.progress import Advance, Progress
from capture_server.result import Result
from capture_server.result.report import Report
from capture_server.service.catalog.models import Asset, Job, Run, RunFile, Session
from capture_server.service.jobs import cancel, enqueue
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.borrowing import borrow_scan
from capture_server.service.jobs.checking import attach, pipeline_settings, without_folder
from capture_server.service.jobs.folders import capture_folder, publish_result
from capture_server.service.jobs.meshing import assign_mesh
from capture_server.service.jobs.retention import keep_for_retakes, trim_superseded
from capture_server.service.jobs.world_frame import earlier_poses


def process_run(attempt: Attempt) -> None:
    service = attempt.service
    with service.catalog.read() as db:
        run = db.get_one(Run, attempt.job.run_id)
        session = db.get_one(Session, run.session_id)
    with attempt.progress("Gathering the files", 1):
        known = borrow_scan(attempt, session, run)
        capture, poses = capture_folder(service, run), earlier_poses(service, run)
    result = attempt.scratch / "result"
    stages, progress = shared_stages(attempt, session)
    with without_folder(capture):
        report = process(capture, result, pipeline_settings(service), progress, stages=stages, known=known, poses=poses)
    _unpublish_dropped_stages(attempt, session)
    _finish(attempt, run, report, publish_result(attempt, run, result))


def shared_stages(attempt: Attempt, session: Session) -> tuple[Path, Progress]:
    """The session's stage store, and a `Progress` that publishes each stage as it ends, for any worker to resume."""
    storage, lock = attempt.service.storage, threading.Lock()
    folder = storage.path(session.stages_key)
    for unfinished in folder.glob("unfinished-*"):
        shutil.rmtree(unfinished, ignore_errors=True)
    published = set(storage.folders(session.stages_key))
    for key in published:
        storage.fetch(key)

    @contextmanager
    def progress(title: str, steps: int) -> Iterator[Advance]:
        with attempt.progress(title, steps) as advance:
            yield advance
            with lock:
                _, names, _ = next(os.walk(folder), ("", [], []))  # Once for each photo, so `glob` is too slow.
                whole = (name for name in names if not name.startswith(("unfinished-", ".")))
                new = {f"{session.stages_key}{name}/" for name in whole} - published
                storage.publish(new)
                published.update(new)

    return folder, progress


def _unpublish_dropped_stages(attempt: Attempt, session: Session) -> None:
    """Those that the run did not use. Not by tombstone, since a later run may make the same stage again."""
    storage = attempt.service.storage
    for key in storage.children(session.stages_key):
        if not (storage.root / key).exists():
            storage.delete(key)


def _finish(attempt: Attempt, run: Run, report: Report, result_key: str) -> None:
    result = Result(attempt.service.storage.fetch(result_key))
    with attempt.finishing() as db:
        run = db.get_one(Run, run.id)
        run.report, run.verdict, run.result_key = report.model_dump(mode="json"), report.verdict, result_key
        session = db.get_one(Session, run.session_id)
        session.result_id = run.id
        ours = select(Asset).join(RunFile).where(RunFile.run_id == run.id, Asset.session_id == run.session_id)
        attach(db, db.scalars(ours).all(), [each for each in report.findings if each.file or each.photos])
        if report.contents.stations and not assign_mesh(db, run, result).key and attempt.service.config.mesh:
            cancel(db, Job.session_id == run.session_id, Job.kind == "mesh")
            enqueue(db, "mesh", run.session_id, run.id)
        keep_for_retakes(attempt.service.config, session)
        trim_superseded(db, session)
