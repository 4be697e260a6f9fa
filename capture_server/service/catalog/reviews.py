"""What reviewers decided. Decisions are only ever added, and belong to the session, so they outlive its runs."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, String, case, func, select
from sqlalchemy.orm import Mapped, mapped_column
from sqlalchemy.orm import Session as Db

from capture_server.service.catalog.base import Base, Json, Now
from capture_server.service.catalog.models import Session, owner

Action = Literal["accept", "send_back", "retract", "exclude", "include", "mark_test", "unmark_test"]
ReviewState = Literal["pending", "accepted", "sent_back", "reopened"]
RULINGS = ("accept", "send_back", "retract")
"""The actions that concern a whole session. The others mark images."""


class Decision(Base):
    """It holds for what its maker saw: one result, and the session's files as they were then."""

    __tablename__ = "decisions"
    id: Mapped[int] = mapped_column(primary_key=True)
    """Rises, and so gives their order."""
    session_id: Mapped[str] = mapped_column(owner("sessions.id"), index=True)
    action: Mapped[Action] = mapped_column(String)
    note: Mapped[str]
    photos: Mapped[list[Json]]
    """Each one's `name` and `file` at the time, and the `signs` by which it is known in later results."""
    frames: Mapped[Json | None]
    """A `recording` with its `signs`, and the `first` and `last` frame."""
    created_by: Mapped[str]
    token_id: Mapped[str | None]
    created_at: Mapped[Now]
    run_id: Mapped[str | None]
    """The session's `result_id`, as it was then."""
    changed_at: Mapped[datetime]
    """The session's, as it was then."""


def decisions_of(db: Db, session_id: str) -> Sequence[Decision]:
    """Oldest first."""
    return db.scalars(select(Decision).where(Decision.session_id == session_id).order_by(Decision.id)).all()


def review_state() -> ColumnElement[ReviewState]:
    """For a query of sessions: `select(Session).where(review_state() == "accepted")`."""
    outdated = (Decision.changed_at != Session.changed_at) | Decision.run_id.is_distinct_from(Session.result_id)
    state = case((outdated, "reopened"), (Decision.action == "accept", "accepted"), else_="sent_back")
    last = select(state).where(Decision.session_id == Session.id, Decision.action.in_(RULINGS))
    return func.coalesce(last.order_by(Decision.id.desc()).limit(1).correlate(Session).scalar_subquery(), "pending")
