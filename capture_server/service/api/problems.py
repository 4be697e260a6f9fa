"""Every error as application/problem+json (RFC 9457)."""

from typing import NoReturn

import structlog
from flask import Response, abort, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.http import HTTP_STATUS_CODES

from capture_server.service.context import disk_is_full, outage
from capture_server.service.jobs.refusals import RefusedFileError
from capture_server.service.operations import ConflictError, GoneError
from capture_server.service.storage import StoreRefusedError
from ingest.findings import InputError

MEDIA_TYPE = "application/problem+json"
log = structlog.get_logger(__name__)


class Problem(BaseModel):
    status: int
    title: str
    detail: str
    """The cause and the remedy."""


def problem(status: int, detail: str, title: str | None = None) -> Response:
    body = Problem(status=status, title=title or HTTP_STATUS_CODES[status], detail=detail)
    response = Response(body.model_dump_json(), f"{status} {body.title}", mimetype=MEDIA_TYPE)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (503, 507):
        response.headers["Retry-After"] = "5"
    return response


def refuse_invalid(error: ValidationError) -> NoReturn:
    abort(422, "; ".join(f"{'.'.join(map(str, each['loc'])) or 'body'}: {each['msg']}" for each in error.errors()[:5]))


def answer_error(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        is_unexplained_413 = error.description == RequestEntityTooLarge.description
        response = problem(error.code or 500, _limits() if is_unexplained_413 else error.description or "")
        response.headers.update([header for header in error.get_headers() if header[0] != "Content-Type"])
        return response
    if isinstance(error, ConflictError | RefusedFileError):
        return problem(409, str(error))
    if isinstance(error, GoneError):
        return problem(410, str(error))
    if isinstance(error, StoreRefusedError):
        log.error("the store cannot be used", cause=str(error))
        return problem(502, f"{error}.")
    if isinstance(error, InputError):
        return problem(422, str(error))
    if isinstance(error, RecursionError) and request.is_json:
        return problem(400, "The JSON is nested too deeply.")
    if away := outage(error):
        log.warning("outage", cause=away)
        return problem(507 if disk_is_full(error) else 503, f"{away} What was acknowledged is safe. Try again later.")
    log.error("request failed", exc_info=error)
    return problem(500, "The server failed. Its log says why.")


def _limits() -> str:
    body = f"The limit for this request is {(request.max_content_length or 0) / 2**20:g} MiB"
    if not request.mimetype.startswith(("multipart/", "application/x-www-form")):
        return f"{body}. Send less at once."
    return (
        f"{body} in {request.max_form_parts:,} parts, and {request.max_form_memory_size:,} bytes for a field that is "
        "no file. Send fewer files at once, and large ones by tus."
    )
