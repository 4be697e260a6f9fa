"""A session's files."""

from pathlib import Path, PurePosixPath
from typing import Annotated
from urllib.parse import unquote

from flask import Response, abort, request, send_file
from pydantic import Field, StringConstraints
from sqlalchemy import select

from capture_server.parts import checked_path
from capture_server.service.api.access import caller, service
from capture_server.service.api.routing import ById, In, Out, Page, Paging, blueprint, found, paged, route
from capture_server.service.api.shapes import AssetOut
from capture_server.service.catalog.assets import CURRENT
from capture_server.service.catalog.models import Asset, Blob, Session
from capture_server.service.jobs.assets import add_assets
from capture_server.service.jobs.blobs import Received, ask_store, stored
from capture_server.service.jobs.refusals import Refusal, refusals
from capture_server.service.operations.withdrawal import forget_withdrawals, restore, withdraw

MAX_FILES_AT_ONCE = 500

api = blueprint("assets")


class AssetQuery(Paging):
    retired: bool = Field(False, description="List those that were replaced or withdrawn instead.")


class Offered(In):
    path: Annotated[str, StringConstraints(min_length=1, max_length=1000)]
    sha256: Annotated[str, StringConstraints(pattern="^[0-9a-f]{64}$")]


class Offer(In):
    files: list[Offered] = Field(max_length=MAX_FILES_AT_ONCE)
    restore: bool = Field(False, description="Take files in again although they were withdrawn.")


class Wanted(Out):
    paths: list[str] = Field(description="Those whose bytes the store lacks.")
    refused: list[Refusal] = Field(description="Those that were erased or withdrawn. Do not send them.")


class Added(Page[AssetOut]):
    refused: list[Refusal] = Field(description="Those that were left out, as erased or withdrawn.")


@route(api, "GET", "/sessions/<id>/assets", "crew")
def list_assets(path: ById, query: AssetQuery) -> Page[AssetOut]:
    """By path."""
    with service().catalog.read() as db:
        rows = select(Asset).where(Asset.session_id == found(db, Session, path.id).id)
        rows = rows.where(~CURRENT if query.retired else CURRENT)
        return paged(db, rows.order_by(Asset.path, Asset.id), query, AssetOut)


@route(api, "POST", "/sessions/<id>/offers", "crew")
def offer_assets(path: ById, body: Offer) -> Wanted:
    """Offer files by their hashes. Those that the store holds become assets without being sent."""
    hashes = {checked_path(file.path): file.sha256 for file in body.files}
    held = ask_store(service(), hashes.values())
    with service().catalog.write() as db:
        session = found(db, Session, path.id)
        if body.restore:
            forget_withdrawals(db, session, hashes)
        refused = refusals(db, session.id, hashes)
        blobs = {blob.sha256: blob for blob in db.scalars(select(Blob).where(Blob.sha256.in_(held)))}
        known = {file: blobs[sha256] for file, sha256 in hashes.items() if sha256 in blobs and file not in refused}
        add_assets(db, session, known, caller().name)
    settled = known.keys() | refused.keys()
    wanted = [file.path for file in body.files if checked_path(file.path) not in settled]
    return Wanted(paths=wanted, refused=list(refused.values()))


@route(api, "POST", "/sessions/<id>/assets", "crew", 201)
def create_assets(path: ById) -> Added:
    """Send small files together: multipart/form-data of up to 16 MiB and 500 parts.

    Each part's filename is its percent-encoded path. A part whose name is a SHA-256 must match it.
    """
    with service().catalog.read() as db:
        session = found(db, Session, path.id)
    service().storage.require_room()
    request.max_form_parts = MAX_FILES_AT_ONCE
    received = {}
    for name, part in request.files.items(multi=True):
        file = checked_path(unquote(part.filename or ""))
        received[file] = Received.of(part.read())
        if len(name) == len(received[file].sha256) and name != received[file].sha256:
            abort(400, f"{file} arrived with another SHA-256 than was stated. Send it again.")
    if not received:
        abort(400, "Send the files as multipart/form-data.")
    with service().catalog.read() as db:
        refused = refusals(db, session.id, {file: content.sha256 for file, content in received.items()})
    admitted = {file: content for file, content in received.items() if file not in refused}
    if not admitted:
        abort(409, next(iter(refused.values())).detail)
    with stored(service(), list(admitted.values()), session.id) as blobs, service().catalog.write() as db:
        assets = add_assets(db, found(db, Session, path.id), dict(zip(admitted, blobs, strict=True)), caller().name)
    return Added(items=list(map(AssetOut.model_validate, assets)), total=len(assets), refused=list(refused.values()))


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
    """Leave a file out of later runs and exports. Its bytes are kept, and an accepted result stays in the dataset."""
    with service().catalog.write() as db:
        withdraw(db, asset := found(db, Asset, path.id), caller().name)
        return AssetOut.model_validate(asset)


@route(api, "POST", "/assets/<id>/restore", "crew")
def restore_asset(path: ById) -> AssetOut:
    """Take a withdrawn or replaced file in again."""
    with service().catalog.write() as db:
        restore(db, asset := found(db, Asset, path.id))
        return AssetOut.model_validate(asset)


def download(file: Path, name: str, etag: str, mimetype: str | None = None) -> Response:
    """The tag is the same on every machine, so that a download resumes through any."""
    response = send_file(file, mimetype, as_attachment=True, download_name=name, etag=etag)
    response.headers["Cache-Control"] = "private, no-cache"
    return response
