"""For load balancers and monitors: the only routes that need no token."""

from datetime import timedelta

from flask import Blueprint, Response, current_app, jsonify
from sqlalchemy import func, select

from capture_server.service.api.access import allow, service
from capture_server.service.api.routing import ROOT
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Worker

api = Blueprint("health", __name__)


@api.get("/health")
@allow("anyone")
def health() -> Response:
    return jsonify(status="ok")


@api.get("/health/ready")
@allow("anyone")
def ready() -> Response:
    """503 if the database or the store is away, and 507 if the disk is nearly full."""
    service().storage.check()
    service().storage.require_room()
    since = now() - timedelta(seconds=service().config.worker_timeout_s)
    with service().catalog.read() as db:
        return jsonify(status="ok", workers=db.scalar(select(func.count()).where(Worker.seen_at > since)))


@api.get(f"{ROOT}/openapi.json")
@allow("crew")
def openapi() -> Response:
    return jsonify(current_app.api_doc)  # type: ignore[attr-defined]
