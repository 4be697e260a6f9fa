"""Resumable uploads by tus 1.0."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from flask import Response, abort, request, url_for
from pydantic import AwareDatetime
from sqlalchemy import select
from werkzeug.http import http_date

from capture_server.parts import checked_path
from capture_server.service.api.access import allow, caller, service
from capture_server.service.api.bodies import Body
from capture_server.service.api.problems import problem
from capture_server.service.api.routing import ById, Out, Page, Paging, blueprint, found, paged, route
from capture_server.service.catalog import Db
from capture_server.service.catalog.base import new_id, now
from capture_server.service.catalog.models import Session, Upload, UploadPart
from capture_server.service.jobs import enqueue
from capture_server.service.jobs.assets import refuse_clashes
from capture_server.service.jobs.blobs import Received, receive, stored
from capture_server.service.jobs.refusals import RefusedFileError, refusals, require_admitted
from capture_server.service.jobs.uploads import LOST, complete, discard, expires_at, lose, part_keys, pieces

VERSION = "1.0.0"
_MEDIA_TYPE = "application/offset+octet-stream"
_ALGORITHMS = ("sha1", "sha256", "md5")
_JOINED_AT_ONCE_BYTES = 2**26
"""Larger uploads are joined by a job, since TUSKit waits only 30 s for an answer."""
_FROM_ANY_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET, HEAD, POST, PATCH, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Tus-Resumable, Upload-Checksum, Upload-Length, "
    "Upload-Metadata, Upload-Offset, X-HTTP-Method-Override, X-Request-ID, X-Requested-With",
    "Access-Control-Expose-Headers": "*",
    "Access-Control-Max-Age": "7200",
}
"""Browsers honour `*` only for a request without cookies, so another site's page needs a bearer token of its own."""

api = blueprint("uploads")


class UploadOut(Out):
    id: str
    path: str
    size: int
    offset: int
    sha256: str | None
    state: Literal["receiving", "joining", "done", "failed"]
    error: str | None
    updated_at: AwareDatetime


@api.before_request
def _require_version() -> None:
    exempt = request.endpoint in ("uploads.list_uploads", "uploads.describe_tus")
    if not exempt and request.headers.get("Tus-Resumable") != VERSION:
        abort(412, f"Send the header Tus-Resumable: {VERSION}.")


@api.after_request
def _state_version(response: Response) -> Response:
    response.headers.update({"Tus-Resumable": VERSION, "Tus-Version": VERSION})
    response.headers.update(_FROM_ANY_ORIGIN)
    return response


@route(api, "GET", "/sessions/<id>/uploads", "crew")
def list_uploads(path: ById, query: Paging) -> Page[UploadOut]:
    """The uploads that have not become assets."""
    with service().catalog.read() as db:
        rows = select(Upload).where(Upload.session_id == found(db, Session, path.id).id, Upload.state != "done")
        return paged(db, rows.order_by(Upload.created_at, Upload.id), query, UploadOut)


@api.route("/sessions/<id>/uploads", methods=["OPTIONS"])
@api.route("/uploads/<id>", methods=["OPTIONS"])
@allow("anyone")
def describe_tus(id: str) -> Response:
    """Also a browser's CORS preflight, which carries no token. The answer is the same for any id."""
    headers = {
        "Tus-Extension": "creation,creation-with-upload,checksum,termination,expiration",
        "Tus-Checksum-Algorithm": ",".join(_ALGORITHMS),
        "Tus-Max-Size": str(_max_bytes()),
    }
    return Response(status=204, headers=headers)


@route(api, "POST", "/sessions/<id>/uploads", "crew", 201)
def create_upload(path: ById) -> Response:
    """Start a tus upload.

    Send `Tus-Resumable`, `Upload-Length` and `Upload-Metadata`. The metadata names the file by `path`,
    `relativePath` or `filename`, and may state its `sha256`. HEAD on the `Location` gives the offset.
    """
    size, metadata = _number("Upload-Length"), request.headers.get("Upload-Metadata", "")
    file, sha256 = _name_and_hash(metadata)
    if size > _max_bytes():
        abort(413, f"The limit for one file is {_max_bytes():,} bytes. Export the stations one by one.")
    service().storage.require_room()
    if size > (room := service().storage.room_bytes() / 2):  # Its parts, and then the whole.
        cause = f"The server's disk has no room for {file}: its limit for one file is now {room:,.0f} bytes."
        abort(413, f"{cause} Ask an admin to make room, then send it again.")
    with service().catalog.write() as db:
        refuse_clashes(db, session := found(db, Session, path.id), [file])
        require_admitted(db, session.id, {file: sha256} if sha256 else {})
        described = {"path": file, "size": size, "sha256": sha256, "tus_metadata": metadata}
        db.add(upload := Upload(session_id=session.id, created_by=caller().name, **described))
    if size == 0 or request.mimetype == _MEDIA_TYPE:
        upload = _append(upload)
    response = _progress(upload, 201)
    response.location = url_for("uploads.patch_upload", id=upload.id)
    return response


@api.route("/uploads/<id>", methods=["HEAD", "POST"], provide_automatic_options=False)
@allow("crew")
def head_upload(id: str) -> Response:
    method = request.headers.get("X-HTTP-Method-Override", request.method).upper()
    if method in ("PATCH", "DELETE"):
        return (patch_upload if method == "PATCH" else delete_upload)(ById.model_construct(id=id))
    if method != "HEAD":
        abort(405, ["HEAD", "PATCH", "DELETE", "OPTIONS"])
    with service().catalog.read() as db:
        upload = _open(db, id)
    response = _progress(upload, 200)
    response.headers.update({"Upload-Length": upload.size, "Upload-Metadata": upload.tus_metadata})
    return response


@route(api, "PATCH", "/uploads/<id>", "crew", 204)
def patch_upload(path: ById) -> Response:
    """Append to a tus upload at `Upload-Offset`, with an optional `Upload-Checksum`."""
    if request.mimetype != _MEDIA_TYPE:
        abort(415, f"Send the bytes as {_MEDIA_TYPE}.")
    with service().catalog.read() as db:
        upload = _open(db, path.id, _number("Upload-Offset"))
    if upload.state != "receiving":
        Body(0)
        return _progress(upload, 204)
    return _progress(_append(upload), 204)


@route(api, "DELETE", "/uploads/<id>", "crew", 204)
def delete_upload(path: ById) -> Response:
    """Give up a tus upload. An asset that it has become stays."""
    with service().catalog.write() as db:
        discard(db, found(db, Upload, path.id))
    return Response(status=204)


def _append(upload: Upload) -> Upload:
    key = f"{upload.prefix}{new_id()}"
    file, body = service().storage.path(key), Body(upload.size - upload.offset)
    try:
        if upload.offset == 0 and (request.content_length or 0) == upload.size:
            received: Received | None = receive(file, _verified(body))
        else:
            with file.open("wb") as stream:
                stream.writelines(_verified(body))
            received = None
        end = upload.offset + file.stat().st_size
        if end == upload.size and (received or upload.size <= _JOINED_AT_ONCE_BYTES):
            return _finish(upload, received or _joined(upload, file))
        if end > upload.offset:
            upload = _add_part(upload, key, end)
    except FileNotFoundError:
        with service().catalog.write() as db:
            lose(_open(db, upload.id, upload.offset))  # Unless it was finished or removed meanwhile.
        abort(410, LOST)
    finally:
        if key not in part_keys(service(), upload):
            file.unlink(missing_ok=True)
    if not body.whole:
        abort(400, "The body broke off. What arrived is kept: ask for the offset, and carry on.")
    return upload


def _add_part(upload: Upload, key: str, end: int) -> Upload:
    service().storage.publish([key])
    with service().catalog.write() as db:
        upload = _open(db, upload.id, upload.offset)
        db.add(UploadPart(upload_id=upload.id, offset=upload.offset, key=key))
        upload.offset, upload.updated_at = end, now()
        if end == upload.size:
            upload.state = "joining"
            enqueue(db, "join", upload.session_id, upload_id=upload.id)
    return upload


def _joined(upload: Upload, last: Path) -> Received:
    earlier = map(service().storage.fetch, part_keys(service(), upload))
    return receive(last.with_suffix(".whole"), pieces([*earlier, last]))


def _finish(upload: Upload, whole: Received) -> Upload:
    with stored(service(), [whole], upload.session_id) as [blob], service().catalog.write() as db:
        upload = _open(db, upload.id, upload.offset)
        complete(db, upload, blob)
        # Unlike a damaged one, a refused upload is not to be sent again, so it must not hold up submitting.
        if refusal := upload.error and refusals(db, upload.session_id, {upload.path: blob.sha256}).get(upload.path):
            discard(db, upload)
    if refusal:
        raise RefusedFileError(refusal.detail)
    if upload.error:
        abort(problem(460, upload.error, "Checksum Mismatch") if upload.sha256 else problem(409, upload.error))
    return upload


def _verified(body: Body) -> Iterable[bytes]:
    if (stated := request.headers.get("Upload-Checksum")) is None:
        return body
    algorithm, _, expected = stated.partition(" ")
    if algorithm not in _ALGORITHMS:
        abort(400, f"Upload-Checksum must name one of {', '.join(_ALGORITHMS)}.")

    def checking() -> Iterator[bytes]:
        digest = hashlib.new(algorithm)
        for piece in body:
            digest.update(piece)
            yield piece
        if base64.b64encode(digest.digest()).decode() != expected:
            abort(problem(460, "The bytes do not match Upload-Checksum. Send them again.", "Checksum Mismatch"))

    return checking()


def _open(db: Db, id: str, offset: int | None = None) -> Upload:
    upload = found(db, Upload, id)
    if upload.error or (upload.state == "receiving" and expires_at(service(), upload) < now()):
        abort(410, upload.error or "The upload has expired. Start it again.")
    if offset not in (None, upload.offset):
        abort(409, f"The upload has {upload.offset} bytes. Ask for its offset, and carry on from there.")
    return upload


def _progress(upload: Upload, status: int) -> Response:
    """Never for an error: TUSKit takes any answer with an offset for success."""
    response = Response(status=status, headers={"Upload-Offset": str(upload.offset)})
    if upload.state == "receiving":
        response.headers["Upload-Expires"] = http_date(expires_at(service(), upload))
    return response


def _number(header: str) -> int:
    value = request.headers.get(header, "")
    return int(value) if re.fullmatch("[0-9]{1,30}", value) else abort(400, f"{header} must be a number of bytes.")


def _name_and_hash(metadata: str) -> tuple[str, str | None]:
    pairs = dict(pair.strip().partition(" ")[::2] for pair in metadata.split(","))
    try:
        *names, sha256 = (
            base64.b64decode(pairs.get(key, ""), validate=True).decode()
            for key in ("path", "relativePath", "filename", "sha256")
        )
    except ValueError:
        abort(400, "Upload-Metadata must hold UTF-8 in Base64.")
    # Uppy writes "null" for a file that was not picked as part of a folder.
    name = next((name for name in names if name not in ("", "null")), None)
    if not name or not re.fullmatch("([0-9a-fA-F]{64})?", sha256):
        abort(400, "Upload-Metadata must give `path` or `filename`, and any `sha256` as 64 hexadecimal digits.")
    return checked_path(name.removeprefix("/")), sha256.lower() or None


def _max_bytes() -> int:
    return round(service().config.max_upload_gb * 1e9)
