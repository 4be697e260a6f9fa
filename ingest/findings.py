"""The two ways to say that something is wrong: a finding in the report, or an error that stops the work."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Severity = Literal["info", "warning", "error"]


class Finding(BaseModel):
    """One thing for the crew to know. A `warning` asks for a review of the capture and an `error` fails it."""

    model_config = ConfigDict(frozen=True)

    code: str
    severity: Severity
    message: str
    """What is wrong, where, and what to do about it."""
    file: str | None = None
    """The file or recording concerned, as a path inside the capture."""
    frames: tuple[int, int] | None = None
    """First and last frame of the stretch concerned, counted from 0."""
    seconds: tuple[float, float] | None = None
    """The same stretch, from the start of the recording."""
    photos: tuple[str, ...] | None = None
    """The photos concerned, by their names in the result."""


class InputError(Exception):
    """The work cannot be done with what was given. The message names the cause and the remedy."""


class UnreadableFileError(InputError):
    """One file cannot be read; the rest of the capture still can."""

    def __init__(self, file: str, cause: str, remedy: str = "Copy it from the device again.") -> None:
        super().__init__(file, cause, remedy)
        self.file, self.cause, self.remedy = file, cause, remedy

    def __str__(self) -> str:
        return f"{self.file} cannot be read: {self.cause.rstrip('.')}. {self.remedy}"

    def finding(self) -> Finding:
        return Finding(code="unreadable_file", severity="warning", message=str(self), file=self.file)
