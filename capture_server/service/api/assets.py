"""A session's files."""

from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Annotated
from urllib.parse import unquote

from flask import Response, abort, request, send_file
from pydantic import Field, StringConstraints
from sqlalchemy import select

from capture_server.parts import checked_path
from capture_server.service.api.access import caller, service
from capture_server.service.api.routing import ById, In, Out, Page, Paging, blueprint, found, paged, route
from capture_server.service.api.shapes import AssetOut
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Asset, Blob, Session
from capture_server.service.jobs.assets import CURRENT, add_assets, receive, stored

MAX_FILES_AT_ONCE = 500

api = blueprint("assets")


class AssetQuery(Paging):
    retired: bool = Field(False, description="List those that were replaced or withdrawn instead.")


class Offered(In):
    path: Annotated[str, StringConstraints(min_length=1, max_length=1000)]
    sha256: Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]


class Offer(In):
    files: list[Offered] = Field(max_length=MAX_FILES_AT_ONCE)


class Wanted(Out):
    paths: list[str] = Field(description="Those whose bytes the server lacks.")


@route(api, "GET", "/sessions/<id>/assets", "crew")
def list_assets(path: ById, query: AssetQuery) -> Page[AssetOut]:
    """By path."""
    with service().catalog.read() as db:
        rows = select(Asset).where(Asset.session_id == found(db, Session, path.id).id)
        rows = rows.where(~CURRENT if query.retired else CURRENT)
        return paged(db, rows.order_by(Asset.path, Asset.id), query, AssetOut)


@route(api, "POST", "/sessions/<id>/offers", "crew")
def offer_assets(path: ById, body: Offer) -> Wanted:
    """Offer files by their hashes. Those that the server has become assets without being sent."""
    with service().catalog.write() as db:
        session, hashes = found(db, Session, path.id), [file.sha256 for file in body.files]
        known = {blob.sha256: blob for blob in db.scalars(select(Blob).where(Blob.sha256.in_(hashes)))}
        add_assets(
            db, session, {file.path: known[file.sha256] for file in body.files if file.sha256 in known}, caller().name
        )
    return Wanted(paths=[file.path for file in body.files if file.sha256 not in known])


@route(api, "POST", "/sessions/<id>/assets", "crew", 201)
def create_assets(path: ById) -> Page[AssetOut]:
    """Send small files together: multipart/form-data of up to 16 MiB and 500 parts.

    Each part's filename is its percent-encoded path. A part whose name is a SHA-256 must match it.
    """
    with service().catalog.read() as db:
        session = found(db, Session, path.id)
    service().storage.require_room()
    request.max_form_parts = MAX_FILES_AT_ONCE
    parts = [(name, checked_path(unquote(part.filename or "")), part) for name, part in request.files.items(multi=True)]
    if not parts:
        abort(400, "Send the files as multipart/form-data.")
    with TemporaryDirectory(dir=service().storage.path(f"{session.prefix}any").parent) as aside:
        received = [receive(Path(aside, str(number)), [part.read()]) for number, (*_, part) in enumerate(parts)]
        for (name, file, _), each in zip(parts, received, strict=True):
            if len(name) == len(each.sha256) and name != each.sha256:
                abort(400, f"{file} arrived with another SHA-256 than was stated. Send it again.")
        with stored(service(), received) as blobs, service().catalog.write() as db:
            files = {file: blob for (_, file, _), blob in zip(parts, blobs, strict=True)}
            assets = add_assets(db, found(db, Session, path.id), files, caller().name)
    return Page(items=list(map(AssetOut.model_validate, assets)), total=len(assets))


@route(api, "GET", "/assets/<id>", "crew")
def get_asset(path: ById) -> AssetOut:
    with service().catalog.read() as db:
        return AssetOut.model_validate(found(db, Asset, path.id))


@route(api, "GET", "/assets/<id>/content", "qa")
def download_asset(path: ById) -> Response:
    """The bytes as they were uploaded, with ranges."""
    with service().catalog.read() as db:
        asset = found(db, Asset, path.id)
        key = db.get_one(Blob, asset.sha256).key
    name = PurePosixPath(asset.path).name
    return download(service().storage.fetch(key), name, asset.sha256, "application/octet-stream")


@route(api, "POST", "/assets/<id>/withdraw", "crew")
def withdraw_asset(path: ById) -> AssetOut:
    """Leave a file out of later runs. Its bytes are kept."""
    with service().catalog.write() as db:
        asset = found(db, Asset, path.id)
        if not asset.retired_at:
            asset.retired_at = now()
            db.get_one(Session, asset.session_id).mark_changed()
        return AssetOut.model_validate(asset)


def download(file: Path, name: str, etag: str, mimetype: str | None = None) -> Response:
    """The tag is the same on every machine, so that a download resumes through any."""
    response = send_file(file, mimetype, as_attachment=True, download_name=name, etag=etag)
    response.headers["Cache-Control"] = "private, no-cache"
    return response
