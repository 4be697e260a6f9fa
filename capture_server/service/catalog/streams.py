"""Recordings on their way from a phone: live streams, and the MultiScan app's files."""

from sqlalchemy import LargeBinary
from sqlalchemy.orm import Mapped, mapped_column, relationship

from capture_server.service.catalog.base import Base, Bytes, Id, Json, Now
from capture_server.service.catalog.models import Upload, owner


class Stream(Base):
    """An upload of a length that is not yet known. As one, it holds back submitting, expires and is erased."""

    __tablename__ = "streams"
    id: Mapped[Id]
    upload_id: Mapped[str] = mapped_column(owner("uploads.id"), unique=True)
    key: Mapped[str]
    """Chosen by the client, so that asking twice makes one stream."""
    description: Mapped[Json]
    encoding: Mapped[str | None]
    """Of the video, as the first segment to arrive had it."""
    count: Mapped[int | None]
    """How many segments the app last said that there are."""
    job_id: Mapped[str | None]

    upload: Mapped[Upload] = relationship(lazy="joined")


class Segment(Base):
    __tablename__ = "segments"
    stream_id: Mapped[str] = mapped_column(owner("streams.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str]
    digest: Mapped[str]
    first_frame: Mapped[int]
    frames: Mapped[int]
    track: Mapped[bytes] = mapped_column(LargeBinary, deferred=True)
    """Times, poses and intrinsics, for its neighbours' checks. Emptied once the stream is joined."""


class MultiScanFile(Base):
    """The app names a file only after it has sent it."""

    __tablename__ = "multiscan_files"
    id: Mapped[Id]
    token_id: Mapped[str] = mapped_column(owner("tokens.id"), index=True)
    md5: Mapped[str]
    sha256: Mapped[str]
    size: Mapped[Bytes]
    key: Mapped[str | None]
    """None once the file is an asset."""
    name: Mapped[str | None]
    created_at: Mapped[Now]
