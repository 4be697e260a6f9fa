"""What every scan file becomes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ingest.arrays import Bytes, Floats


@dataclass(frozen=True)
class Points:
    """A run of a station's returns. Lost and invalid ones are already left out."""

    xyz_m: Floats
    """(n, 3) float64, in the station's frame."""
    rgb: Bytes | None
    """(n, 3). Grey from the intensity where the file has no colour; None where it has neither."""


@dataclass(frozen=True)
class Station:
    """One set-up of the scanner, or a merged cloud that no longer tells its set-ups apart."""

    name: str
    """Unique within the capture."""
    file: str
    """As a path inside the capture."""
    path: Path
    world_from_station: Floats
    """(4, 4); the identity where the file gives no pose."""
    scanner_at_origin: bool
    """Whether the points were measured from the origin of the station's frame. False for a merged cloud."""
    point_count: int
    """As the file states it, lost returns included."""
    read: Callable[[], Iterator[Points]]
    """Yields at most about a million points at a time. Raises `UnreadableFileError` on reaching damage.

    No run is empty. Each call is independent of the others, so threads may read at once.
    """
    started_at: datetime | None = None
