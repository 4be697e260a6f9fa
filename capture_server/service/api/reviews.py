"""Review: accept a session or send it back, exclude images, and mark the test photos."""

from datetime import datetime
from typing import Annotated, Self

from flask import abort
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator
from sqlalchemy import select

from capture_server.result.review import FrameRange, Review
from capture_server.service.api.access import caller, service
from capture_server.service.api.routing import ById, Identifier, In, Out, blueprint, found, route
from capture_server.service.catalog.models import Run, Session
from capture_server.service.catalog.reviews import RULINGS, Action, Decision, ReviewState, decisions_of, review_state
from capture_server.service.jobs.marks import images_of, review_of
from capture_server.service.operations.reviews import record_decision, require_up_to_date, version_of
from ingest.findings import InputError

api = blueprint("review")

Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000, pattern=r"^[^\x00]*$")]


class DecisionIn(In):
    action: Action
    note: Note = Field("", description="Needed to send a session back, to retract it, and to accept a `fail`.")
    photos: list[str] = Field([], max_length=10_000, description="By their names in the result.")
    frames: FrameRange | None = Field(None, description="To exclude or include.")
    seen: str | None = Field(
        None,
        pattern=r"^[0-9a-f]{16}\.[0-9]{1,9}$",
        description="The review's, when it was looked at. 409 if a file, a result or another's decision came since.",
    )
    run_id: Identifier | None = Field(None, description="The run that was looked at. 409 if there is a newer result.")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.action == "send_back" and not self.note:
            raise ValueError("say in the note what the crew should do")
        if self.action == "retract" and not self.note:
            raise ValueError("say in the note why the session leaves the dataset")
        if (self.action in RULINGS) == bool(self.photos or self.frames):
            raise ValueError("accept, send_back and retract take no photos or frames, and the other actions need some")
        if self.frames and self.action not in ("exclude", "include"):
            raise ValueError("only photos can be test views")
        return self


class PhotoOut(BaseModel):
    name: str
    file: str


class FramesOut(FrameRange):
    model_config = ConfigDict(extra="ignore")


class DecisionOut(Out):
    action: Action
    note: str
    photos: list[PhotoOut]
    frames: FramesOut | None
    run_id: str | None = Field(description="The result that it was made on.")
    created_by: str
    created_at: datetime


class ReviewOut(BaseModel):
    state: ReviewState
    seen: str = Field(description="Send it back with a decision.")
    accepted_run_id: str | None = Field(description="The run that is in the dataset, which need not be the newest.")
    marks: Review = Field(description="What exports obey. Saved as a file, `capture export --review` takes it.")
    decisions: list[DecisionOut] = Field(description="Oldest first.")


@route(api, "GET", "/sessions/<id>/review", "crew")
def get_review(path: ById) -> ReviewOut:
    """The state of a session's review, and every decision that led to it."""
    with service().catalog.read() as db:
        session = found(db, Session, path.id)
    return review_out(session)


@route(api, "POST", "/sessions/<id>/review", "qa", 201)
def decide(path: ById, body: DecisionIn) -> ReviewOut:
    """Record a decision. A later one undoes an earlier one."""
    with service().catalog.read() as db:
        session = found(db, Session, path.id)
        if body.seen:
            require_up_to_date(db, session, body.seen, caller())
        run = db.get(Run, session.result_id or "")
    looked_at = body.run_id or session.result_id
    decision = _drafted(body, run)  # Outside the writers' lock, since it reads the result.
    with service().catalog.write() as db:
        session = found(db, Session, path.id)
        if looked_at != session.result_id or (run and run.id != session.result_id):
            abort(409, "The session has a newer result. Reload, and look at that one.")
        if body.seen:
            require_up_to_date(db, session, body.seen, caller())
        record_decision(db, session, decision, caller())
    return review_out(session)


def review_out(session: Session) -> ReviewOut:
    """`seen` is of the session as it is given, so that a page sends back what it has shown."""
    with service().catalog.read() as db:
        seen = version_of(db, session)
        run = db.get(Run, session.result_id or "")
        state = db.scalar(select(review_state()).select_from(Session).where(Session.id == session.id)) or "pending"
        decisions = [DecisionOut.model_validate(decision) for decision in decisions_of(db, session.id)]
    marks = review_of(service(), run) if run else Review()
    return ReviewOut(state=state, seen=seen, accepted_run_id=session.accepted_id, marks=marks, decisions=decisions)


def _drafted(body: DecisionIn, run: Run | None) -> Decision:
    decision = Decision(action=body.action, note=body.note, photos=[])
    if body.action not in RULINGS:
        if run is None:
            raise InputError("The session has no result yet, and so no photos or frames to mark.")
        images = images_of(service(), run)
        decision.photos = [images.photo_mark(name) for name in dict.fromkeys(body.photos)]
        decision.frames = images.frames_mark(body.frames) if body.frames else None
    return decision
