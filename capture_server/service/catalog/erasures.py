"""What is remembered of an erasure. None of it gives a name away, since a name can be an address."""

import hashlib
from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from capture_server.service.catalog.base import Base, Id, Now
from capture_server.service.catalog.models import owner


class Erasure(Base):
    __tablename__ = "erasures"
    id: Mapped[Id]
    kind: Mapped[str]
    target_id: Mapped[str]
    erased_by: Mapped[str]
    token_id: Mapped[str]
    created_at: Mapped[Now]
    assets: Mapped[int]
    runs: Mapped[int]
    job_id: Mapped[str | None]
    """That clears the database's own files, and what the store holds for nobody."""
    lifted_by: Mapped[str | None]
    """Who let its files be uploaded again."""
    lifted_at: Mapped[datetime | None]

    def refusal(self, subject: str) -> str:
        return (
            f"{subject} was erased on {self.created_at:%Y-%m-%d} by {self.erased_by}, and is not taken again. "
            f"If that was a mistake, an admin can lift erasure {self.id}."
        )


class Ban(Base):
    """Keeps what was erased from coming back when an upload is repeated."""

    __tablename__ = "bans"
    fingerprint: Mapped[str] = mapped_column(primary_key=True)
    erasure_id: Mapped[str] = mapped_column(owner("erasures.id"), primary_key=True, index=True)


def file_fingerprint(sha256: str, *scope: str) -> str:
    """Of a file's bytes: anywhere, in a session given by its id, or at a path of that session."""
    return _hashed("file", sha256, *scope)


def visit_fingerprint(scene_name: str, session_key: str) -> str:
    """Of what a client sends to find its session again. The key is random, so the name cannot be guessed from it."""
    return _hashed("visit", scene_name, session_key)


def _hashed(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode()).hexdigest()[:32]
