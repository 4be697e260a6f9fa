"""manifest.json."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel

from capture_server.result.layout import FORMAT_VERSION


class Source(BaseModel):
    file: str
    """As a path inside the capture."""
    sha256: str


class Manifest(BaseModel):
    """Written last: a result without one is unfinished."""

    format_version: int = FORMAT_VERSION
    software_version: str
    capture: Path
    sources: list[Source]
    settings: dict[str, Any]
