"""Nightly reports. A report holds nothing of a session itself, so erasing the session takes it out of every one."""

from datetime import date, datetime

from sqlalchemy.orm import Mapped, mapped_column

from capture_server.service.catalog.base import Base, Json, Now
from capture_server.service.catalog.models import owner


class Nightly(Base):
    __tablename__ = "nightlies"
    id: Mapped[int] = mapped_column(primary_key=True)
    """Rises, and so gives their order."""
    night: Mapped[date | None] = mapped_column(unique=True)
    """The team's date on which it was due. None if it was made on demand."""
    since: Mapped[datetime | None]
    until: Mapped[datetime]
    late: Mapped[bool]
    """Whether the next night was due as well by the time that it was made."""
    headline: Mapped[str]
    """Counts alone."""
    deliveries: Mapped[Json] = mapped_column(default=dict)
    """By channel, what went wrong at the last try, or None once it is sent."""
    created_at: Mapped[Now]


class NightlyEntry(Base):
    """How a session stood in a run of reports. One that does not change is stored once, however many nights pass."""

    __tablename__ = "nightly_entries"
    session_id: Mapped[str] = mapped_column(owner("sessions.id"), primary_key=True)
    first_in: Mapped[int] = mapped_column(owner("nightlies.id"), primary_key=True)
    replaced_in: Mapped[int | None]
    json: Mapped[str]
