"""What every scan file becomes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ingest.arrays import Bytes, Floats, Ints


@dataclass(frozen=True)
class Points:
    """A run of a station's returns. Lost and invalid ones are already left out."""

    xyz_m: Floats
    """(n, 3) float64, in the station's frame."""
    rgb: Bytes | None
    """(n, 3). Grey from the intensity where the file has no colour; None where it has neither."""
    row_column: Ints | None = None
    """(n, 2) int32 places in the scanner's grid, as the file numbers them. Only from `Station.read_grid`."""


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
    read_grid: Callable[[], Iterator[Points]] | None = None
    """Like `read`, with each point's row and column, which take time to decode. None for an unordered scan.

    A grid may be sparse, need not start at 0, and may hold several returns in one place.
    """
