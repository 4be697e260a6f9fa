"""The Flask application."""

import time
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import IO

import structlog
from flask import Blueprint, Flask, Response, g, request
from flask_openapi3.blueprint import APIBlueprint
from flask_openapi3.models.info import Info
from flask_openapi3.openapi import OpenAPI
from werkzeug.middleware.proxy_fix import ProxyFix

from capture_server.service import web
from capture_server.service.api import (
    admin,
    assets,
    exports,
    health,
    multiscan,
    nightly,
    reviews,
    runs,
    sessions,
    streams,
    tus,
)
from capture_server.service.api.access import admit, service
from capture_server.service.api.problems import answer_error, refuse_invalid
from capture_server.service.context import Service

BLUEPRINTS: list[Blueprint] = [
    health.api,
    sessions.api,
    assets.api,
    tus.api,
    streams.api,
    multiscan.api,
    runs.api,
    admin.api,
    reviews.api,
    exports.api,
    nightly.api,
    *web.BLUEPRINTS,
]

MAX_BODY_BYTES = 16 * 2**20
"""A view that streams its body sets `request.max_content_length` itself."""

log = structlog.get_logger(__name__)


def create_app(served: Service) -> Flask:
    app = OpenAPI(
        __name__,
        info=Info(title="Capture", version=version("capture-server")),
        security_schemes={"token": {"type": "http", "scheme": "bearer"}},
        validation_error_callback=refuse_invalid,
        doc_ui=False,
        static_folder=None,
    )
    app.extensions["service"] = served
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.before_request(_start)
    app.before_request(admit)
    app.after_request(_finish)
    app.register_error_handler(Exception, answer_error)
    for each in BLUEPRINTS:
        if isinstance(each, APIBlueprint):
            app.register_api(each)
        else:
            app.register_blueprint(each)
    if proxies := served.config.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, proxies, proxies, proxies)  # type: ignore[method-assign]
    return app


def _start() -> None:
    g.started_s = time.monotonic()
    if connection := request.environ.get("gunicorn.socket"):
        connection.settimeout(service().config.stall_timeout_s)


def _discard(body: IO[bytes]) -> None:
    """Gunicorn drops a connection whose body is unread, though its answer has promised to keep it alive."""
    with suppress(OSError):
        while body.read(2**16):
            pass


def _finish(response: Response) -> Response:
    if response.status_code > 400 and "token" in g and 0 < (request.content_length or 0) <= MAX_BODY_BYTES:
        response.call_on_close(partial(_discard, request.environ["wsgi.input"]))
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["Capture-Api"] = "1"  # By this, clients tell the service from a Wi-Fi's sign-in page.
    response.headers["X-Content-Type-Options"] = "nosniff"
    # The route's pattern and never the path, which can hold a secret or a name.
    log.info(
        "request",
        method=request.method,
        route=request.url_rule and request.url_rule.rule,
        id=(request.view_args or {}).get("id"),
        status=response.status_code,
        ms=round(1000 * (time.monotonic() - g.started_s)),
        token_id=g.token.id if "token" in g else None,
        client=request.remote_addr,
    )
    return response
