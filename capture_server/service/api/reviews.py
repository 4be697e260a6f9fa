"""Review: accept a session or send it back, exclude images, and mark the test photos."""

from datetime import datetime
from typing import Annotated, Self

from flask import abort
from pydantic import BaseModel, Field, StringConstraints, model_validator
from sqlalchemy import select

from capture_server.result import PHOTOS
from capture_server.result.review import FrameRange, Review
from capture_server.result.tables import PhotoRow, read_rows
from capture_server.service.api.access import caller, service
from capture_server.service.api.routing import ById, Identifier, In, Out, blueprint, found, route
from capture_server.service.catalog.base import Json
from capture_server.service.catalog.models import Run, Session
from capture_server.service.catalog.reviews import Action, Decision, ReviewState, review_state
from capture_server.service.jobs.folders import result_folder
from capture_server.service.jobs.reviews import decisions_of, review_of
from ingest.findings import InputError

api = blueprint("review")

Note = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000, pattern=r"^[^\x00]*$")]


class DecisionIn(In):
    action: Action
    note: Note = Field("", description="Needed to send a session back.")
    photos: list[str] = Field([], max_length=10_000, description="By their names in the result.")
    frames: FrameRange | None = Field(None, description="To exclude or include.")
    run_id: Identifier | None = Field(None, description="The run that was looked at. 409 if there is a newer result.")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.action == "send_back" and not self.note:
            raise ValueError("say in the note what the crew should do")
        if (self.action in ("accept", "send_back")) == bool(self.photos or self.frames):
            raise ValueError("accept and send_back take no photos or frames, and the other actions need some")
        if self.frames and self.action not in ("exclude", "include"):
            raise ValueError("only photos can be test views")
        return self


class PhotoOut(BaseModel):
    name: str
    file: str


class DecisionOut(Out):
    action: Action
    note: str
    photos: list[PhotoOut]
    frames: FrameRange | None
    created_by: str
    created_at: datetime


class ReviewOut(BaseModel):
    state: ReviewState
    marks: Review = Field(description="What exports obey. Saved as a file, `capture export --review` takes it.")
    decisions: list[DecisionOut] = Field(description="Oldest first.")


@route(api, "GET", "/sessions/<id>/review", "crew")
def get_review(path: ById) -> ReviewOut:
    """The state of a session's review, and every decision that led to it."""
    return review_out(path.id)


@route(api, "POST", "/sessions/<id>/review", "qa", 201)
def decide(path: ById, body: DecisionIn) -> ReviewOut:
    """Record a decision. A later one undoes an earlier one."""
    with service().catalog.read() as db:
        run = db.get(Run, found(db, Session, path.id).result_id or "")
    if body.frames:
        _check_frames(run, body.frames)
    photos = _named_photos(run, body.photos) if body.photos else []
    with service().catalog.write() as db:
        session = found(db, Session, path.id)
        if body.run_id and body.run_id != session.result_id:
            abort(409, "The session has a newer result. Reload, and look at that one.")
        if body.action == "accept" and session.state != "done":
            abort(409, "Not all of the session's files are processed. Submit it, and accept it once it has a result.")
        db.add(
            Decision(
                **body.model_dump(include={"action", "note", "frames"}),
                session_id=session.id,
                photos=photos,
                created_by=caller().name,
                changed_at=session.changed_at,
            )
        )
    return review_out(path.id)


def review_out(session_id: str) -> ReviewOut:
    with service().catalog.read() as db:
        run = db.get(Run, found(db, Session, session_id).result_id or "")
        state = db.scalars(select(review_state()).select_from(Session).where(Session.id == session_id)).one()
        decisions = [DecisionOut.model_validate(each) for each in decisions_of(db, session_id)]
    return ReviewOut(state=state, marks=review_of(service(), run) if run else Review(), decisions=decisions)


def _named_photos(run: Run | None, names: list[str]) -> list[Json]:
    rows = read_rows(result_folder(service(), run) / PHOTOS, PhotoRow) if run else []
    files = {row.name: row.file for row in rows}
    if unknown := [name for name in names if name not in files]:
        raise InputError(f"The session's result has no photo {unknown[0][:200]!r}. Use the names in {PHOTOS}.")
    return [{"name": name, "file": files[name]} for name in dict.fromkeys(names)]


def _check_frames(run: Run | None, frames: FrameRange) -> None:
    with service().catalog.read() as db:
        report = run and db.scalar(select(Run.report).where(Run.id == run.id))
    counts = {each["name"]: each["frames"] for each in (report["recordings"] if report else [])}
    if frames.last >= counts.get(frames.recording, 0):
        held = ", ".join(f"{name} (frames 0-{count - 1})" for name, count in counts.items()) or "no recording"
        raise InputError(f"The session's result has no such frames. It has {held}.")
