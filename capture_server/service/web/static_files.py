"""The pages' scripts and style sheets.

Their addresses hold a hash of them all, so a browser keeps them for good and still never mixes two versions.
"""

import gzip
import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, abort, request, url_for

from capture_server.service.api.access import allow

pages = Blueprint("static_files", __name__)

_TYPES = {".js": "text/javascript", ".css": "text/css", ".txt": "text/plain"}
_FOLDERS = (
    ("capture_server.service.web", "static"),
    # Reports are single files, so they take these in as templates.
    ("capture_server.qa", "templates"),
    ("capture_server.service.nightly", "templates"),
)
_FOR_A_YEAR = "public, max-age=31536000, immutable"


def static_url(name: str) -> str:
    return url_for("static_files.static_file", version=_version(), name=name)


@pages.get("/static/<version>/<path:name>")
@allow("anyone")
def static_file(version: str, name: str) -> Response:
    content = _contents().get(name) or abort(404, "There is no such file.")
    response = Response(content, mimetype=_TYPES[PurePosixPath(name).suffix], headers={"Vary": "Accept-Encoding"})
    if request.accept_encodings["gzip"]:
        response.set_data(_compressed(name))
        response.content_encoding = "gzip"
    if version == _version():  # During an upgrade, a page may come from a machine that has another.
        response.headers["Cache-Control"] = _FOR_A_YEAR
    return response


@cache
def _contents() -> dict[str, bytes]:
    """By path inside its folder."""
    contents = {}
    for package, name in _FOLDERS:
        folder = Path(str(files(package)), name)
        suffixes = _TYPES if name == "static" else (".js", ".css")
        for path in sorted(folder.rglob("*")):
            if path.suffix in suffixes:
                contents[path.relative_to(folder).as_posix()] = path.read_bytes()
    return contents


@cache
def _version() -> str:
    return hashlib.sha256(b"".join(_contents().values())).hexdigest()[:12]


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_contents()[name])
