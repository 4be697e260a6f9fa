"""What the API answers with."""

from typing import Any, Literal

from pydantic import AwareDatetime, Field

from capture_server.result.report import Verdict
from capture_server.service.api.routing import Out
from capture_server.service.catalog.models import JobState
from ingest.findings import Finding


class SceneOut(Out):
    id: str
    name: str
    type: str | None
    created_at: AwareDatetime


class Task(Out):
    title: str
    share: float = Field(description="How much of it is done, from 0 to 1.")


class JobOut(Out):
    id: str
    kind: str
    state: JobState
    stage: str | None
    tasks: list[Task]
    error: str | None = Field(description="Why it failed, or what it waits for.")
    attempt: int
    output: dict[str, Any] | None
    created_at: AwareDatetime
    started_at: AwareDatetime | None
    finished_at: AwareDatetime | None


class RunOut(Out):
    id: str
    session_id: str
    verdict: Verdict | None
    job: JobOut
    trimmed: bool = Field(description="Whether it was superseded, and keeps only its report and tables.")
    created_by: str
    created_at: AwareDatetime


class SessionOut(Out):
    id: str
    scene: SceneOut
    state: JobState | Literal["open"] = Field(description="`open` while it has assets that were not submitted.")
    run: RunOut | None = Field(description="The newest.")
    created_by: str
    created_at: AwareDatetime


class AssetOut(Out):
    id: str
    session_id: str
    path: str
    sha256: str
    size: int
    findings: list[Finding] | None = Field(description="Null until it is checked.")
    created_by: str
    created_at: AwareDatetime
    retired_at: AwareDatetime | None = Field(description="When it was replaced or withdrawn.")
    retired_by: str | None = Field(description="Who did that, if it was recorded.")
    withdrawn: bool
