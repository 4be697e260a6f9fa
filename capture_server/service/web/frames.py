"""One photo or phone frame against the scan, and the scan in 3D. The renderer loads when it is first needed."""

from functools import partial
from typing import TYPE_CHECKING

from flask import Blueprint, Response, abort, request

from capture_server.qa.chart import Shot
from capture_server.service.api.access import allow, service
from capture_server.service.api.reviews import review_out
from capture_server.service.api.routing import found
from capture_server.service.catalog.models import Run, Session
from capture_server.service.web.sessions import shot_url
from capture_server.service.web.site import render

if TYPE_CHECKING:
    from capture_server.service.web.viewer import Viewer

pages = Blueprint("frames", __name__)


def _viewer(id: str) -> tuple[Session, "Viewer"]:
    from capture_server.service.web.viewer import viewer_of

    with service().catalog.read() as db:
        session = found(db, Session, id)
        run = db.get(Run, session.result_id or "") or abort(404, "The session has no result yet.")
    return session, viewer_of(service(), run)


@pages.get("/sessions/<id>/frame")
@allow("crew")
def shot(id: str) -> Response:
    session, viewer = _viewer(id)
    shot = Shot(request.args.get("photo", ""))
    if "recording" in request.args:
        shot = Shot(request.args["recording"], request.args.get("frame", 0, int))
    rows, at = viewer.place_of(shot) or abort(404, "The session's newest result has no such photo or frame.")
    review = review_out(session)
    return render(
        "frame.html",
        session=session,
        run=viewer.run,
        shot=shot,
        row=rows[at],
        position=(at, len(rows)),
        steps=viewer.steps(shot),
        findings=[each for each in viewer.report.findings if shot.is_in(each)],
        comparison=viewer.compare(shot),
        timeline=None if shot.frame is None else viewer.timeline(shot),
        marks=review.marks,
        seen=review.seen,
        link=partial(shot_url, id),
    )


@pages.get("/sessions/<id>/ready")
@allow("crew")
def get_ready(id: str) -> Response:
    """The session page asks for this, so that the first frame opens as quickly as the rest."""
    _viewer(id)[1].warm_up()
    return Response(status=204)


@pages.get("/sessions/<id>/3d")
@allow("crew")
def room(id: str) -> Response:
    from capture_server.service.web.model import layout_of

    session, viewer = _viewer(id)
    if not viewer.scene or not viewer.report.coverage:
        abort(404, "The session has no scan.")
    layout = layout_of(viewer, viewer.scene, viewer.report.coverage.plan, partial(shot_url, id))
    return render("room.html", session=session, layout=layout)


@pages.get("/sessions/<id>/3d/model")
@allow("crew")
def model(id: str) -> Response:
    from capture_server.service.web.model import model_ply

    viewer = _viewer(id)[1]
    scene = viewer.scene or abort(404, "The session has no scan.")
    return Response(model_ply(viewer.result, scene), mimetype="application/octet-stream")
