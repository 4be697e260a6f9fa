"""Exports of a session, and the dataset of all accepted sessions."""

import io
import zipfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from flask import Response, abort, send_from_directory
from pydantic import BaseModel, Field
from sqlalchemy import select

from capture_server.dataset.export.options import ExportOptions, SplitEntry
from capture_server.service.api.access import caller, service
from capture_server.service.api.routing import ROOT, ById, Page, Paging, blueprint, found, route, sliced
from capture_server.service.catalog import Db
from capture_server.service.catalog.dataset import SceneSplit, Split
from capture_server.service.catalog.models import Job, JobState, Scene, Session
from capture_server.service.operations import exports as jobs

api = blueprint("exports")
PIECE_BYTES = 2**20


class ExportOut(BaseModel):
    id: str = Field(description="Also its job's, for progress, cancelling and retrying.")
    session_id: str
    run_id: str
    options: ExportOptions
    state: JobState
    stage: str | None
    error: str | None
    current: bool = Field(description="False once the result or the review has changed. It is then no longer served.")
    created_by: str
    created_at: datetime
    bytes: int | None = None
    splits: list[SplitEntry] = []
    notes: list[str] = []
    download: str | None


class ExportFile(ById):
    file: str = Field(pattern=r"^[^\x00]+$")


class DatasetScene(BaseModel):
    id: str = Field(description="Its folder under data/. Each accepted session has one, which never changes.")
    type: str | None
    split: Split | None = Field(description="Shared by all sessions of one place. None until the dataset is updated.")
    export: ExportOut | None


class DatasetOut(BaseModel):
    scenes: list[DatasetScene]


@route(api, "POST", "/sessions/<id>/exports", "qa", 202)
def create_export(path: ById, body: ExportOptions) -> ExportOut:
    """Export the session's newest result as its review now stands. Asking again gives the same export."""
    with service().catalog.write() as db:
        session = found(db, Session, path.id)
        if not session.result_id:
            abort(409, "The session has no result yet. Submit it, and export it once it is processed.")
        return _out(jobs.request_export(db, session, body, caller().name), True)


@route(api, "GET", "/sessions/<id>/exports", "qa")
def list_exports(path: ById, query: Paging) -> Page[ExportOut]:
    """Newest first."""
    with service().catalog.read() as db:
        return sliced(exports_of(db, found(db, Session, path.id)), query)


@route(api, "GET", "/exports/<id>", "qa")
def get_export(path: ById) -> ExportOut:
    """How far an export is, and what it holds."""
    with service().catalog.read() as db:
        return _out(*_export(db, path.id))


@route(api, "DELETE", "/exports/<id>", "qa", 204)
def delete_export(path: ById) -> None:
    """Stop an export and delete its files. It can be made again."""
    with service().catalog.write() as db:
        jobs.delete_export(db, _export(db, path.id)[0])


@route(api, "GET", "/exports/<id>/download", "qa")
def download_export(path: ById) -> Response:
    """The whole export as a zip."""
    job, folder = _finished(path.id)
    name = f"{jobs.opaque_id(job.session_id or '')}-{job.arguments['options']['format']}.zip"
    disposition = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(_zipped(folder), mimetype="application/zip", headers=disposition)


@route(api, "GET", "/exports/<id>/files/<path:file>", "qa")
def download_export_file(path: ExportFile) -> Response:
    """One file, with ranges. manifest.json lists the others with their checksums."""
    return send_from_directory(_finished(path.id)[1].absolute(), path.file, as_attachment=True)


@route(api, "POST", "/dataset", "qa", 202)
def update_dataset() -> DatasetOut:
    """Export the accepted sessions that are new or changed, and give new scenes their splits."""
    with service().catalog.write() as db:
        jobs.update_dataset(db, caller().name)
    return get_dataset()


@route(api, "GET", "/dataset", "qa")
def get_dataset() -> DatasetOut:
    """Every accepted session, with its split and its export in ScanNet++'s layout."""
    sessions = select(Session.id, Scene.type, SceneSplit.split).select_from(Session).join(Scene).outerjoin(SceneSplit)
    with service().catalog.read() as db:
        rows, known = db.execute(sessions.where(jobs.accepted())).all(), jobs.dataset_exports(db)
    scenes = [
        DatasetScene(
            id=jobs.opaque_id(id), type=kind, split=split, export=_out(known[id], True) if id in known else None
        )
        for id, kind, split in rows
    ]
    return DatasetOut(scenes=sorted(scenes, key=lambda scene: scene.id))


def exports_of(db: Db, session: Session) -> list[ExportOut]:
    return [_out(job, current) for job, current in db.execute(jobs.exports(Job.session_id == session.id))]


def _export(db: Db, id: str) -> tuple[Job, bool]:
    job, current = db.execute(jobs.exports(Job.id == id)).first() or abort(
        404, "There is no such export. It may have been replaced or erased."
    )
    return job, bool(current)


def _out(job: Job, current: bool) -> ExportOut:
    copied = {name: getattr(job, name) for name in ("id", "session_id", "run_id", "state", "stage", "error")}
    return ExportOut(
        **copied | (job.output or {}),
        options=job.arguments["options"],
        current=bool(current),
        created_by=job.arguments["by"],
        created_at=job.created_at,
        download=f"{ROOT}/exports/{job.id}/download" if job.output and current else None,
    )


def _finished(id: str) -> tuple[Job, Path]:
    with service().catalog.read() as db:
        job, current = _export(db, id)
    if not current:
        abort(409, "The session's result or review has changed since this export was made. Export it again.")
    if not job.output:
        abort(409, f"The export is {job.state}. It can be downloaded once it is done.")
    return job, service().storage.fetch(job.output["key"])


class _Outlet(io.RawIOBase):
    """Cannot seek, so `zipfile` never goes back over what it wrote."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: bytes) -> int:  # type: ignore[override]
        self.pieces.append(piece)
        return len(piece)

    def drain(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def _zipped(folder: Path) -> Iterator[bytes]:
    """Made as it is sent, and not compressed: images and video are so already."""
    outlet = _Outlet()
    files = sorted((p for p in folder.rglob("[!.]*") if p.is_file()), key=lambda p: (p.name == "manifest.json", p))
    with zipfile.ZipFile(outlet, "w") as archive:
        for path in files:
            entry = zipfile.ZipInfo.from_file(path, path.relative_to(folder))
            with path.open("rb") as source, archive.open(entry, "w") as target:
                while piece := source.read(PIECE_BYTES):
                    target.write(piece)
                    yield outlet.drain()
    yield outlet.drain()
