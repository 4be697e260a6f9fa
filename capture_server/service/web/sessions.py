"""The list of sessions, and one session."""

from functools import partial
from typing import Literal, get_args

from flask import Blueprint, Response, request, url_for
from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import ColumnElement, case, func, or_, select

from capture_server.qa.chart import Shot
from capture_server.qa.figures import Figures
from capture_server.result import FIGURES, Result
from capture_server.result.report import Report, Verdict
from capture_server.service.api.access import allow, service
from capture_server.service.api.exports import exports_of
from capture_server.service.api.problems import refuse_invalid
from capture_server.service.api.reviews import review_out
from capture_server.service.api.routing import found
from capture_server.service.catalog.assets import withdrawn_assets
from capture_server.service.catalog.models import Job, JobState, Run, Scene, Session
from capture_server.service.catalog.reviews import ReviewState, review_state
from capture_server.service.jobs.folders import result_folder
from capture_server.service.web.arrivals import arrivals
from capture_server.service.web.site import render

pages = Blueprint("browse", __name__)

PAGE_ROWS = 50
STATES = {"open": "Not submitted", **{state: state.capitalize() for state in get_args(JobState)}, "done": "Processed"}
REVIEWS = {"pending": "Not reviewed", "accepted": "Accepted", "sent_back": "Sent back", "reopened": "Reopened"}


class Search(BaseModel):
    q: str = Field("", max_length=200, pattern=r"^[^\x00]*$")
    verdict: Verdict | Literal[""] = ""
    state: JobState | Literal["open", ""] = ""
    review: ReviewState | Literal[""] = ""
    page: int = Field(1, ge=1, le=10**6)


@pages.get("/")
@allow("crew")
def listing() -> Response:
    try:
        search = Search.model_validate(request.args.to_dict())
    except ValidationError as error:
        refuse_invalid(error)
    state = case((Session.submitted, Job.state), else_="open")
    chosen = (Run.verdict, search.verdict), (state, search.state), (review_state(), search.review)
    matching = (
        select(Session.id)
        .join(Scene)
        .outerjoin(Job, Job.id == Session.run_id)
        .outerjoin(Run, Run.id == Session.result_id)
        .where(*(column == value for column, value in chosen if value), *map(_mentions, search.q.split()))
    )
    skip = PAGE_ROWS * (search.page - 1)
    page = matching.order_by(Session.created_at.desc(), Session.id).limit(PAGE_ROWS)
    with service().catalog.read() as db:
        total = db.scalar(select(func.count()).select_from(matching.subquery())) or 0
        shown = page.with_only_columns(Session, Run.verdict, review_state())
        rows = db.execute(shown.offset(skip)).all()
    return render(
        "sessions.html", search=search, rows=rows, total=total, first=skip + 1, states=STATES, reviews=REVIEWS
    )


def _mentions(word: str) -> ColumnElement[bool]:
    text = Scene.name + " " + func.coalesce(Scene.type, "") + " " + Session.created_by
    # SQLite folds the case of ASCII alone, so "küche" is also tried as "Küche" and "KÜCHE".
    spellings = {word, word.lower(), word.capitalize(), word.upper()}
    return or_(Session.id == word, *(text.icontains(each, autoescape=True) for each in spellings))


@pages.get("/sessions/<id>")
@allow("crew")
def session(id: str) -> Response:
    with service().catalog.read() as db:
        session = found(db, Session, id)
        run = db.get(Run, session.result_id or "")
        report = run and Report.model_validate(run.report)
        arrived, exports = arrivals(db, session), exports_of(db, session)
        withdrawn = withdrawn_assets(db, id)
    result = Result(result_folder(service(), run)) if run else None
    return render(
        "session.html",
        session=session,
        run=run,
        arrived=arrived,
        exports=exports,
        withdrawn=withdrawn,
        report=report,
        figures=Figures.model_validate_json((result.folder / FIGURES).read_bytes()) if result else Figures(),
        photos=result.photos if result else [],
        review=review_out(session),
        link=partial(shot_url, id),
        states=STATES,
        reviews=REVIEWS,
    )


def shot_url(session_id: str, shot: Shot) -> str:
    if shot.frame is None:
        return url_for("frames.shot", id=session_id, photo=shot.name)
    return url_for("frames.shot", id=session_id, recording=shot.name, frame=shot.frame)
