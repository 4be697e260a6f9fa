"""Exports. One is named by all that shapes it, so a stale one cannot pass for current."""

from pydantic import BaseModel
from sqlalchemy.orm import Mapped, mapped_column, relationship

from capture_server.service.catalog.base import Base, Bytes, Id, Json, Now
from capture_server.service.catalog.models import Job, owner

LAYOUT_VERSION = 2
"""Raise it when the same inputs would give other files. Asking for an export then makes it anew."""


class Inputs(BaseModel):
    """What shapes an export besides its run and its options. The lists hold the ids of assets."""

    last_mark: int
    """The id of the last decision that marks images."""
    later: list[str] = []
    """What came after the run, if there may be a mask among it."""
    withdrawn: list[str] = []
    """What the run used, and is to be left out."""
    lent: list[str] = []
    """What may hold the masks of a borrowed scan."""


class Export(Base):
    __tablename__ = "exports"
    id: Mapped[Id]
    """Also its job's."""
    session_id: Mapped[str] = mapped_column(owner("sessions.id"), index=True)
    run_id: Mapped[str] = mapped_column(owner("runs.id"), index=True)
    options: Mapped[Json]
    inputs: Mapped[Json | None]
    """`Inputs`. None if they are not known, so that it is never served."""
    layout_version: Mapped[int] = mapped_column(default=LAYOUT_VERSION)
    created_by: Mapped[str]
    created_at: Mapped[Now]
    key: Mapped[str | None]
    """None, like the rest, until it is done."""
    size: Mapped[Bytes | None]
    summary: Mapped[Json | None]
    """Its manifest's `splits` and `notes`."""

    job: Mapped[Job] = relationship(primaryjoin="foreign(Export.id) == Job.id", viewonly=True, lazy="joined")

    @property
    def prefix(self) -> str:
        return f"sessions/{self.session_id}/runs/{self.run_id}/export-{self.id}/"
