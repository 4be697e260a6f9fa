"""Runs, their results, and other jobs."""

import hashlib
import time
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

from flask import Response, abort
from pydantic import ConfigDict, Field
from sqlalchemy import select

from capture_server.result import Result
from capture_server.result.report import Report
from capture_server.service.api.access import ADMITTED, caller, service
from capture_server.service.api.assets import download
from capture_server.service.api.routing import ById, In, Name, Out, Page, Paging, blueprint, found, paged, route, sliced
from capture_server.service.api.shapes import JobOut, RunOut
from capture_server.service.catalog import Db
from capture_server.service.catalog.models import Job, Run, Session, Upload
from capture_server.service.jobs import cancel, retry
from capture_server.service.jobs.assets import queue_check
from capture_server.service.jobs.folders import result_folder, stored_result
from capture_server.service.operations.runs import submit
from ingest.findings import Finding
from ingest.folder import listing

_JOIN_WAIT_S = 25

api = blueprint("runs")


class Submission(In):
    partial: bool = Field(False, description="Go ahead although some uploads are unfinished.")
    again: bool = Field(False, description="Make a new run although nothing has changed, as after an upgrade.")


class RowQuery(Paging):
    status: Literal["ok", "unreliable", "unregistered"] | None = None


class FrameQuery(RowQuery):
    recording: Name | None = None


class RowOut(Out):
    """A row of the result's frames.csv, with all of its columns."""

    model_config = ConfigDict(extra="allow")
    status: Literal["ok", "unreliable", "unregistered"]
    reason: str


class FileOut(Out):
    path: str
    size: int


class ByFile(ById):
    file: str


@route(api, "POST", "/sessions/<id>/runs", "crew", 202)
def submit_session(path: ById, query: Submission) -> RunOut:
    """Process the session as it is now. If nothing has changed, this gives the same run."""
    unfinished = select(Upload.path).where(Upload.session_id == path.id, Upload.state != "done")
    deadline_s = time.monotonic() + _JOIN_WAIT_S
    while True:
        with service().catalog.write() as db:
            session = found(db, Session, path.id)
            if not (joining := db.scalars(unfinished.where(Upload.state == "joining")).all()):
                if not query.partial and (paths := db.scalars(unfinished).all()):
                    abort(409, f"Not yet uploaded: {listing(paths)}. Finish them, or submit with ?partial=true.")
                return RunOut.model_validate(submit(db, service().config, session, caller().name, query.again))
        if time.monotonic() > deadline_s:
            abort(409, f"Still being verified: {listing(joining)}. Submit again in a moment.")
        time.sleep(0.25)


@route(api, "GET", "/sessions/<id>/runs", "crew")
def list_runs(path: ById, query: Paging) -> Page[RunOut]:
    """Newest first."""
    with service().catalog.read() as db:
        rows = select(Run).where(Run.session_id == found(db, Session, path.id).id)
        return paged(db, rows.order_by(Run.created_at.desc(), Run.id), query, RunOut)


@route(api, "GET", "/runs/<id>", "crew")
def get_run(path: ById) -> RunOut:
    """Its state, stage, progress and verdict."""
    with service().catalog.read() as db:
        return RunOut.model_validate(found(db, Run, path.id))


@route(api, "POST", "/runs/<id>/cancel", "crew")
def cancel_run(path: ById) -> RunOut:
    """The stages that are finished are kept."""
    cancel_job(path)
    return get_run(path)


@route(api, "POST", "/runs/<id>/retry", "crew")
def retry_run(path: ById) -> RunOut:
    """Carry on with a run that failed or was cancelled, from its last finished stage."""
    retry_job(path)
    return get_run(path)


@route(api, "GET", "/jobs/<id>", "crew")
def get_job(path: ById) -> JobOut:
    with service().catalog.read() as db:
        return JobOut.model_validate(found(db, Job, path.id))


@route(api, "POST", "/jobs/<id>/cancel", "crew")
def cancel_job(path: ById) -> JobOut:
    with service().catalog.write() as db:
        job = _steered(db, path.id)
        if job.state in ("done", "failed") or job.kind == "join":
            abort(409, "It has ended, or is a step of an upload, and cannot be cancelled.")
        cancel(db, Job.id == job.id)
        if job.kind == "run" and job.session_id:
            queue_check(db, job.session_id)  # The run stood in for the checks.
    return get_job(path)


@route(api, "POST", "/jobs/<id>/retry", "crew")
def retry_job(path: ById) -> JobOut:
    with service().catalog.write() as db:
        job = _steered(db, path.id)
        if job.state == "done" or (job.kind == "run" and db.get_one(Session, job.session_id).run_id != job.id):
            abort(409, "It is done, or a newer run has taken its place. Submit the session to process it again.")
        if job.state in ("failed", "cancelled"):
            retry(job)
    return get_job(path)


@route(api, "GET", "/runs/<id>/report", "crew")
def get_report(path: ById) -> Report:
    """The result's report.json."""
    with service().catalog.read() as db:
        return Report.model_validate(_finished(db, path.id).report)


@route(api, "GET", "/runs/<id>/findings", "crew")
def list_findings(path: ById, query: Paging) -> Page[Finding]:
    """Worst first."""
    return sliced(get_report(path).findings, query)


@route(api, "GET", "/runs/<id>/frames", "crew")
def list_frames(path: ById, query: FrameQuery) -> Page[RowOut]:
    """The phone's frames."""
    rows = _rows(_tables(path.id), "frames")
    return _page([row for row in rows if query.recording in (None, row["recording"])], query)


@route(api, "GET", "/runs/<id>/photos", "crew")
def list_photos(path: ById, query: RowQuery) -> Page[RowOut]:
    return _page(_rows(_tables(path.id), "photos"), query)


@route(api, "GET", "/runs/<id>/files", "crew")
def list_files(path: ById, query: Paging) -> Page[FileOut]:
    """The result's files. The cloud and the meshes join them when their background job is done."""
    _, files = _files(path.id)
    return sliced([FileOut(path=name, size=size) for name, size in files.items()], query)


@route(api, "GET", "/runs/<id>/files/<path:file>", "crew")
def download_file(path: ByFile) -> Response:
    """One of the result's files, with ranges."""
    folder, files = _files(path.id)
    if path.file not in files:
        abort(
            404,
            "The result has no such file. The meshes appear some minutes after the verdict, and a run that is "
            "superseded keeps only its report and tables.",
        )
    file = folder / path.file
    return download(file, file.name, hashlib.sha256(f"{path.id}/{path.file}/{files[path.file]}".encode()).hexdigest())


def _steered(db: Db, id: str) -> Job:
    job = found(db, Job, id)
    if job.kind not in ("run", "check", "join", "mesh") and caller().role not in ADMITTED["qa"]:
        abort(403, "This job needs a token with the role qa.")
    return job


def _finished(db: Db, id: str) -> Run:
    run = found(db, Run, id)
    return run if run.result_key else abort(409, f"The run has no result: it is {run.job.state}. {run.job.error or ''}")


def _tables(id: str) -> Path:
    with service().catalog.read() as db:
        run = _finished(db, id)
    return stored_result(service(), run)


def _files(id: str) -> tuple[Path, dict[str, int]]:
    """The run's folder, and the size of each file in it."""
    with service().catalog.read() as db:
        run = _finished(db, id)
    folder = result_folder(service(), run)
    return folder, {file.as_posix(): (folder / file).stat().st_size for file in Result(folder).files()}


@lru_cache(4)
def _rows(folder: Path, table: Literal["photos", "frames"]) -> list[dict[str, Any]]:
    return [row.model_dump() for row in getattr(Result(folder), table)]


def _page(rows: list[dict[str, Any]], query: RowQuery) -> Page[RowOut]:
    rows = [row for row in rows if query.status in (None, row["status"])]
    return Page(items=[RowOut(**row) for row in rows[query.offset :][: query.limit]], total=len(rows))
