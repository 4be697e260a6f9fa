"""The MultiScan iOS app's own protocol. Its only credential is an upload-only token in the path."""

import hashlib
from collections.abc import Iterator
from urllib.parse import unquote

from flask import abort
from pydantic import BaseModel, Field

from capture_server.service.api.access import caller, service
from capture_server.service.api.bodies import Body
from capture_server.service.api.raw import describe_body
from capture_server.service.api.routing import Out, blueprint, route
from capture_server.service.catalog.base import new_id
from capture_server.service.catalog.streams import MultiScanFile
from capture_server.service.catalog.tombstones import NO_SESSION, reserve, still_reserved
from capture_server.service.jobs.blobs import receive, store
from capture_server.service.operations.multiscan import FILE_NAME, name_file

api = blueprint("multiscan")

_CLEARED = "An erasure has cleared the files that were on their way. Upload the recording again."


class BySecret(BaseModel):
    secret: str = Field(description="A token with the role upload.")


class Verification(BaseModel):
    filename: str = Field(max_length=600)
    checksum: str = Field(pattern="^[0-9a-fA-F]{32}$", description="MD5")


class Message(Out):
    message: str = "ok"


@route(api, "PUT", "/multiscan/<secret>/upload", "upload")
def multiscan_upload(path: BySecret) -> Message:
    """Take a file, which the call to `verify` then names.

    The app also sends its name as FILE_NAME, but servers drop headers with an underscore, and for good reason.
    """
    body = Body(round(service().config.max_upload_gb * 1e9))
    key, md5 = f"multiscan/{new_id()}", hashlib.md5(usedforsecurity=False)

    def hashed() -> Iterator[bytes]:
        for piece in body:
            md5.update(piece)
            yield piece

    with service().catalog.write() as db:
        reserve(db, [key], NO_SESSION)
    try:
        received = receive(service().storage.path(key), hashed())
        if not body.whole:
            abort(400, "The body broke off. Upload the recording again.")
        [blob] = store(service(), [received])
    except FileNotFoundError:
        abort(400, _CLEARED)
    finally:
        service().storage.delete_local(key)
    with service().catalog.write() as db:
        if not still_reserved(db, [blob.key]):
            abort(400, _CLEARED)
        stored = {"sha256": blob.sha256, "size": blob.size, "key": blob.key}
        db.add(MultiScanFile(token_id=caller().id, md5=md5.hexdigest(), **stored))
    return Message()


describe_body(api, "multiscan_upload")


@route(api, "GET", "/multiscan/<secret>/verify", "upload")
def multiscan_verify(path: BySecret, query: Verification) -> Message:
    """Name the file that was uploaded with this checksum. A recording's last file starts its run."""
    name = unquote(query.filename)  # The app escapes the + of its time zone, and then its URL builder does so again.
    if not FILE_NAME.fullmatch(name):
        abort(415, "This is not the name of a file that MultiScan writes. Send other files with `capture upload`.")
    if not name_file(service(), caller(), name, query.checksum.lower()):
        abort(400, "No file with this checksum has arrived. Upload the recording again.")
    return Message()
