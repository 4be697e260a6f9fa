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
from capture_server.service.catalog.exports import Export
from capture_server.service.catalog.models import JobState, Session
from capture_server.service.jobs import retention
from capture_server.service.operations import dataset
from capture_server.service.operations.exports import Standing, name_now, request_export, standings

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
    current: bool = Field(description="False once the result, the review, a mask or a withdrawal has outdated it.")
    in_dataset: bool = Field(description="Whether it is of the accepted result. One that is neither is not served.")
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
        if not (name := name_now(db, session)):
            abort(409, "The session has no result yet. Submit it, and export it once it is processed.")
        return _out(_standing(db, request_export(db, session, name, body, caller().name).id))


@route(api, "GET", "/sessions/<id>/exports", "qa")
def list_exports(path: ById, query: Paging) -> Page[ExportOut]:
    """Newest first."""
    with service().catalog.read() as db:
        return sliced(exports_of(db, found(db, Session, path.id)), query)


@route(api, "GET", "/exports/<id>", "qa")
def get_export(path: ById) -> ExportOut:
    """How far an export is, and what it holds."""
    with service().catalog.read() as db:
        return _out(_standing(db, path.id))


@route(api, "DELETE", "/exports/<id>", "qa", 204)
def delete_export(path: ById) -> None:
    """Stop an export and delete its files. It can be made again."""
    with service().catalog.write() as db:
        retention.delete_export(db, _standing(db, path.id).export)


@route(api, "GET", "/exports/<id>/download", "qa")
def download_export(path: ById) -> Response:
    """The whole export as a zip."""
    name, folder = _finished(path.id)
    disposition = {"Content-Disposition": f"attachment; filename={name}.zip"}
    return Response(_zipped(folder), mimetype="application/zip", headers=disposition)


@route(api, "GET", "/exports/<id>/files/<path:file>", "qa")
def download_export_file(path: ExportFile) -> Response:
    """One file, with ranges. manifest.json lists the others with their checksums."""
    return send_from_directory(_finished(path.id)[1].absolute(), path.file, as_attachment=True)


@route(api, "POST", "/dataset", "qa", 202)
def update_dataset() -> DatasetOut:
    """Export the accepted sessions that are new or changed, and give new scenes their splits."""
    with service().catalog.write() as db:
        dataset.update_dataset(db, caller().name)
    return get_dataset()


@route(api, "GET", "/dataset", "qa")
def get_dataset() -> DatasetOut:
    """Every accepted session, with its split and its export in ScanNet++'s layout."""
    with service().catalog.read() as db:
        splits = dict(db.execute(select(SceneSplit.scene_id, SceneSplit.split)).all())
        scenes = [
            DatasetScene(
                id=session.dataset_id,
                type=session.scene.type,
                split=splits.get(session.scene_id),
                export=next((export for export in exports_of(db, session) if export.in_dataset), None),
            )
            for session in dataset.dataset_sessions(db)
        ]
    return DatasetOut(scenes=sorted(scenes, key=lambda scene: scene.id))


def exports_of(db: Db, session: Session) -> list[ExportOut]:
    return list(map(_out, standings(db, session)))


def _standing(db: Db, id: str) -> Standing:
    session = db.scalar(select(Session).join(Export).where(Export.id == id))
    wanted = [standing for standing in standings(db, session) if standing.export.id == id] if session else []
    return wanted[0] if wanted else abort(404, "There is no such export. It may have been replaced or erased.")


def _out(standing: Standing) -> ExportOut:
    export, job = standing.export, standing.export.job
    return ExportOut(
        id=export.id,
        session_id=export.session_id,
        run_id=export.run_id,
        options=ExportOptions(**export.options),
        state=job.state,
        stage=job.stage,
        error=job.error,
        current=standing.current,
        in_dataset=standing.in_dataset,
        created_by=export.created_by,
        created_at=export.created_at,
        bytes=export.size,
        download=f"{ROOT}/exports/{export.id}/download" if export.key and standing.is_served else None,
        **export.summary or {},
    )


def _finished(id: str) -> tuple[str, Path]:
    """A name for the download, and the folder."""
    with service().catalog.read() as db:
        standing = _standing(db, id)
        export, session = standing.export, db.get_one(Session, standing.export.session_id)
    if not standing.is_served:
        abort(409, "The session's result, review or files have changed since this export was made. Export it again.")
    if not export.key:
        abort(409, f"The export is {export.job.state}. It can be downloaded once it is done.")
    return f"{session.dataset_id}-{export.options['format']}", service().storage.fetch(export.key)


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
