"""What reviewers decided. Decisions are only ever added, and belong to the session, so they outlive its runs."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, String, case, func, select
from sqlalchemy.orm import Mapped, mapped_column

from capture_server.service.catalog.base import Base, Json, Now
from capture_server.service.catalog.models import Session, owner

Action = Literal["accept", "send_back", "exclude", "include", "mark_test", "unmark_test"]
ReviewState = Literal["pending", "accepted", "sent_back", "reopened"]


class Decision(Base):
    __tablename__ = "decisions"
    id: Mapped[int] = mapped_column(primary_key=True)
    """Rises, and so gives their order."""
    session_id: Mapped[str] = mapped_column(owner("sessions.id"), index=True)
    action: Mapped[Action] = mapped_column(String)
    note: Mapped[str]
    photos: Mapped[list[Json]]
    """Each one's `name` and `file`. The file decides: a retake with the same name changes both photos' names."""
    frames: Mapped[Json | None]
    created_by: Mapped[str]
    created_at: Mapped[Now]
    changed_at: Mapped[datetime]
    """The session's, as it was then."""


def review_state() -> ColumnElement[ReviewState]:
    """For a query of sessions: `select(Session).where(review_state() == "accepted")`."""
    state = case(
        (Decision.changed_at != Session.changed_at, "reopened"),
        (Decision.action == "accept", "accepted"),
        else_="sent_back",
    )
    last = select(state).where(Decision.session_id == Session.id, Decision.action.in_(("accept", "send_back")))
    return func.coalesce(last.order_by(Decision.id.desc()).limit(1).correlate(Session).scalar_subquery(), "pending")
