"""Past nightly reports."""

from datetime import timedelta

from flask import Blueprint, Response, request
from markupsafe import Markup
from sqlalchemy import select

from capture_server.service.api.access import allow, service
from capture_server.service.api.nightly import NEWEST_FIRST, found_nightly
from capture_server.service.catalog.base import now
from capture_server.service.catalog.nightly import Nightly
from capture_server.service.nightly.digest import Digest, read_digest
from capture_server.service.nightly.files import CSV, JSON, Links, rendered, sessions_csv
from capture_server.service.nightly.schedule import due_at
from capture_server.service.web.site import render

pages = Blueprint("nightly_pages", __name__, url_prefix="/nightly")

PAGE_ROWS = 31


@pages.get("/")
@allow("crew")
def listing() -> Response:
    config, page = service().config, min(max(request.args.get("page", 1, int), 1), 10**6)
    with service().catalog.read() as db:
        rows = db.scalars(NEWEST_FIRST.offset(PAGE_ROWS * (page - 1)).limit(PAGE_ROWS + 1)).all()
    today = now().astimezone(config.time_zone).date()
    next_at = next(at for days in range(3) if (at := due_at(config, today + timedelta(days))) > now())
    return render(
        "nightlies.html",
        rows=rows[:PAGE_ROWS],
        page=page,
        more=len(rows) > PAGE_ROWS,
        next_at=next_at,
        zone=config.time_zone,
    )


@pages.get("/<int:id>/")
@allow("crew")
def report(id: int) -> Response:
    with service().catalog.read() as db:
        nightly = found_nightly(db, id)
        older = db.scalar(NEWEST_FIRST.where(Nightly.until < nightly.until).limit(1))
        newer = db.scalar(select(Nightly).where(Nightly.until > nightly.until).order_by(Nightly.until).limit(1))
    digest = _digest(id)
    body = Markup(rendered("body.html", digest, service().config, Links(request.script_root)))
    return render("nightly.html", nightly=nightly, day=digest.day, body=body, older=older, newer=newer)


@pages.get(f"/<int:id>/{JSON}")
@allow("crew")
def as_json(id: int) -> Response:
    return Response(_digest(id).model_dump_json(), mimetype="application/json")


@pages.get(f"/<int:id>/{CSV}")
@allow("crew")
def as_csv(id: int) -> Response:
    digest = _digest(id)
    saved_as = {"Content-Disposition": f"attachment; filename=sessions-{digest.day}.csv"}
    return Response(sessions_csv(digest), headers=saved_as, mimetype="text/csv")


def _digest(id: int) -> Digest:
    with service().catalog.read() as db:
        return read_digest(db, service().config, found_nightly(db, id))
