"""A scene is a place, a session is one visit to it, its assets are files, and a run is one processing of them."""

import hashlib
from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Index, String, UniqueConstraint, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from capture_server.service.catalog.base import Base, Bytes, Id, Json, Now, new_id, now

Role = Literal["upload", "crew", "qa", "admin"]
JobState = Literal["queued", "running", "done", "failed", "cancelled"]
UNFINISHED = ("queued", "running")


def owner(column: str) -> ForeignKey:
    """A row goes when its owner is erased."""
    return ForeignKey(column, ondelete="CASCADE")


class Scene(Base):
    __tablename__ = "scenes"
    id: Mapped[Id]
    name: Mapped[str] = mapped_column(unique=True)
    type: Mapped[str | None]
    """Such as "kitchen"."""
    created_at: Mapped[Now]


class Session(Base):
    __tablename__ = "sessions"
    __table_args__ = (UniqueConstraint("scene_id", "key"),)
    id: Mapped[Id]
    scene_id: Mapped[str] = mapped_column(owner("scenes.id"))
    key: Mapped[str] = mapped_column(default=new_id)
    """Chosen by the client, so that asking twice makes one session."""
    created_by: Mapped[str]
    created_at: Mapped[Now] = mapped_column(index=True)
    changed_at: Mapped[Now]
    """When an asset that a run would use last came or went."""
    submitted: Mapped[bool] = mapped_column(default=False)
    """Whether the newest run is of the assets as they are now."""
    run_id: Mapped[str | None]
    """The newest run."""
    result_id: Mapped[str | None]
    """The newest run that has a result."""
    accepted_id: Mapped[str | None]
    """The run that is in the dataset: the last that QA accepted, however the session has changed since."""
    tidy_at: Mapped[datetime | None] = mapped_column(index=True)
    """When its stages and its previous result are no longer worth keeping."""
    stages_id: Mapped[str] = mapped_column(default=new_id)
    """Names the stage store. Erasing an asset starts a new one."""

    scene: Mapped[Scene] = relationship(lazy="joined")
    run: Mapped["Run | None"] = relationship(
        primaryjoin="foreign(Session.run_id) == Run.id", viewonly=True, lazy="joined"
    )

    @property
    def prefix(self) -> str:
        """Whatever is stored under this is erased with the session."""
        return f"sessions/{self.id}/"

    @property
    def stages_key(self) -> str:
        return f"{self.prefix}stages-{self.stages_id}/"

    @property
    def state(self) -> JobState | Literal["open"]:
        """`open` while it has assets that were not submitted, and else its newest run's state."""
        return self.run.job.state if self.run and self.submitted else "open"

    @property
    def dataset_id(self) -> str:
        """Ten hex digits, as ScanNet++'s are. It tells nothing of the place, and opens nothing in the service."""
        return hashlib.sha256(self.id.encode()).hexdigest()[:10]

    def mark_changed(self) -> None:
        self.changed_at, self.submitted = now(), False


class Blob(Base):
    """Uploaded bytes, stored once however many assets have them."""

    __tablename__ = "blobs"
    sha256: Mapped[str] = mapped_column(primary_key=True)
    size: Mapped[Bytes]
    key: Mapped[str]
    """Never used twice, so that erasing bytes cannot race with their being sent again."""
    lost: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether the store lacked them when it was last asked. The next upload of them heals that."""


class Asset(Base):
    __tablename__ = "assets"
    __table_args__ = (Index(None, "session_id", "path"),)
    id: Mapped[Id]
    session_id: Mapped[str] = mapped_column(owner("sessions.id"))
    path: Mapped[str]
    """Inside the capture."""
    sha256: Mapped[str] = mapped_column(ForeignKey("blobs.sha256"), index=True)
    size: Mapped[Bytes]
    created_by: Mapped[str]
    created_at: Mapped[Now]
    retired_at: Mapped[datetime | None]
    """When it was replaced or withdrawn. It is kept, and no later run uses it."""
    retired_by: Mapped[str | None]
    withdrawn: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Unlike one that was replaced, it does not come back with a repeated upload."""
    findings: Mapped[list[Json] | None]
    """None until it is checked."""


class Upload(Base):
    __tablename__ = "uploads"
    id: Mapped[Id]
    session_id: Mapped[str] = mapped_column(owner("sessions.id"), index=True)
    path: Mapped[str]
    size: Mapped[Bytes]
    offset: Mapped[Bytes] = mapped_column(default=0)
    sha256: Mapped[str | None]
    """What the client says that it will be."""
    tus_metadata: Mapped[str]
    state: Mapped[Literal["receiving", "joining", "done", "failed"]] = mapped_column(String, default="receiving")
    error: Mapped[str | None]
    created_by: Mapped[str]
    created_at: Mapped[Now]
    updated_at: Mapped[Now]

    @property
    def prefix(self) -> str:
        return f"sessions/{self.session_id}/uploads/{self.id}/"


class UploadPart(Base):
    """The bytes of one request."""

    __tablename__ = "upload_parts"
    upload_id: Mapped[str] = mapped_column(owner("uploads.id"), primary_key=True)
    offset: Mapped[Bytes] = mapped_column(primary_key=True)
    key: Mapped[str]


class Mesh(Base):
    """The cloud and the meshes of one scan. They never change, and every run on that scan shares them."""

    __tablename__ = "meshes"
    id: Mapped[Id]
    session_id: Mapped[str] = mapped_column(owner("sessions.id"), index=True)
    """The session that has the scan."""
    scan_sha256: Mapped[str]
    """Of the scan's assets and the stations' poses."""
    key: Mapped[str | None]
    """None until it is made."""
    created_at: Mapped[Now]

    @property
    def prefix(self) -> str:
        return f"sessions/{self.session_id}/meshes/{self.id}/"


class MeshSource(Base):
    """A mesh is erased with any asset that holds one of its stations."""

    __tablename__ = "mesh_sources"
    mesh_id: Mapped[str] = mapped_column(owner("meshes.id"), primary_key=True)
    asset_id: Mapped[str] = mapped_column(ForeignKey("assets.id"), primary_key=True, index=True)


class Run(Base):
    __tablename__ = "runs"
    id: Mapped[Id]
    session_id: Mapped[str] = mapped_column(owner("sessions.id"), index=True)
    inputs_sha256: Mapped[str]
    """Of what decides the result besides the session's own assets: the settings, and the scan that it may borrow."""
    created_by: Mapped[str]
    created_at: Mapped[Now]
    verdict: Mapped[Literal["pass", "review", "fail"] | None] = mapped_column(String)
    report: Mapped[Json | None] = mapped_column(deferred=True)
    result_key: Mapped[str | None]
    trimmed: Mapped[bool] = mapped_column(default=False, server_default=false())
    """Whether it was superseded, and keeps only its report and tables."""
    lender_id: Mapped[str | None]
    """The session whose scan it borrowed."""
    mesh_id: Mapped[str | None] = mapped_column(index=True)

    mesh: Mapped[Mesh | None] = relationship(
        primaryjoin="foreign(Run.mesh_id) == Mesh.id", viewonly=True, lazy="joined"
    )
    job: Mapped["Job"] = relationship(primaryjoin="foreign(Run.id) == Job.id", viewonly=True, lazy="joined")

    @property
    def prefix(self) -> str:
        """Whatever is stored under this is erased with the run, which goes with any asset that it used."""
        return f"sessions/{self.session_id}/runs/{self.id}/"


class RunFile(Base):
    """A file of a run's capture. A borrowed scan's asset belongs to another session."""

    __tablename__ = "run_files"
    run_id: Mapped[str] = mapped_column(owner("runs.id"), primary_key=True)
    path: Mapped[str] = mapped_column(primary_key=True)
    sha256: Mapped[str] = mapped_column(ForeignKey("blobs.sha256"), index=True)
    asset_id: Mapped[str] = mapped_column(ForeignKey("assets.id"), index=True)


class Job(Base):
    """Work that was asked for, and how far it is. A run's own job has the run's id."""

    __tablename__ = "jobs"
    id: Mapped[Id]
    kind: Mapped[str]
    session_id: Mapped[str | None] = mapped_column(owner("sessions.id"), index=True)
    run_id: Mapped[str | None] = mapped_column(owner("runs.id"), index=True)
    arguments: Mapped[Json] = mapped_column(default=dict)
    state: Mapped[JobState] = mapped_column(String, default="queued", index=True)
    ticket: Mapped[str] = mapped_column(default=new_id)
    """Its name in the workers' queue. Retrying draws a new one."""
    attempt: Mapped[int] = mapped_column(default=0)
    """Counts the starts. Only the newest may write, so a worker that was given up on does no harm."""
    crashes: Mapped[int] = mapped_column(default=0)
    takeovers: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[Now]
    stage: Mapped[str | None]
    tasks: Mapped[list[Json]] = mapped_column(default=list)
    """Each with its `title` and the `share` of it that is done."""
    error: Mapped[str | None]
    """Why it failed, or what it waits for."""
    output: Mapped[Json | None]
    created_at: Mapped[Now]
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]

    @property
    def scratch_prefix(self) -> str:
        session = f"sessions/{self.session_id}/" if self.session_id else ""
        run = f"runs/{self.run_id}/" if self.run_id else ""
        return f"{session}{run}scratch/{self.id}/"


class Worker(Base):
    __tablename__ = "workers"
    id: Mapped[Id]
    seen_at: Mapped[Now]


class Token(Base):
    __tablename__ = "tokens"
    id: Mapped[Id]
    name: Mapped[str]
    role: Mapped[Role] = mapped_column(String)
    sha256: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[Now]
    expires_at: Mapped[datetime]
    revoked_at: Mapped[datetime | None]


class Tombstone(Base):
    """A stored file, or with a final slash a folder, that must go from the store and from every machine's cache."""

    __tablename__ = "tombstones"
    key: Mapped[str] = mapped_column(primary_key=True)
    buried_at: Mapped[Now] = mapped_column(index=True)
    """In the future for a file that is being written: taking it into the catalog removes the tombstone."""
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    """When a worker deletes it next."""
    written_for: Mapped[str | None]
    """The session, if the file was reserved. Its writer may still be at work when it is first deleted."""


class StoreIdentity(Base):
    """One row. The store holds the same id, so that no process takes another store for this catalog's."""

    __tablename__ = "store_identity"
    id: Mapped[Id]
