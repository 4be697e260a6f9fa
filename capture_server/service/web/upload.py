"""The upload page. Its script speaks tus and the JSON API."""

from flask import Blueprint, Response, request
from sqlalchemy import select

from capture_server.service.api.access import allow, service
from capture_server.service.api.routing import found
from capture_server.service.catalog.models import Scene, Session
from capture_server.service.web.arrivals import arrivals
from capture_server.service.web.site import render

pages = Blueprint("upload", __name__)

SUGGESTED_SCENES = 200


@pages.get("/upload")
@allow("crew")
def form() -> Response:
    """With `session`, it adds to that session."""
    with service().catalog.read() as db:
        if "session" in request.args:
            session = found(db, Session, request.args["session"])
            return render("upload.html", session=session, arrived=arrivals(db, session))
        scenes = db.scalars(select(Scene).order_by(Scene.created_at.desc()).limit(SUGGESTED_SCENES)).all()
    return render("upload.html", session=None, scenes=scenes)
