"""What every phone app's files become."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Protocol, TypeVar

from ingest.arrays import Bools, Bytes, Floats, Ints
from ingest.phone.pictures import ImageFiles
from ingest.phone.video import Video

Imu = tuple[Floats, dict[str, Floats]]
"""(samples,) times, and (samples, 3) readings under the names that ScanNet++'s app gives them."""
Sample = TypeVar("Sample", covariant=True)


class Stream(Protocol[Sample]):
    """Images or depth maps, decoded only when asked for."""

    @property
    def frames(self) -> Ints:
        """The frame that each stored sample belongs to, ascending. It may lack frames, or run past the last pose."""

    def read(self, frames: Sequence[int]) -> Iterator[tuple[int, Sample]]:
        """Yield those of the ascending `frames` that exist and decode. A damaged sample is left out."""


@dataclass(frozen=True)
class DepthMap:
    """Covers the same field of view as the image, at its own resolution."""

    z_m: Floats
    """(rows, columns) float32 distance along the optical axis; NaN where there is none."""
    confident: Bools | None
    """Where the device gives its highest confidence, if the app saves that."""
    confidence: Bytes | None = None
    """The same on ARKit's scale: 0 low, 1 medium, 2 high."""


@dataclass(frozen=True)
class Footage:
    """The pictures as the app stored them, in colour, and with no lag undone."""

    store: Video | ImageFiles
    frames: Ints
    """The frame that each of `store.numbers` is stored as. Spare ones count on past the last frame."""


@dataclass(frozen=True)
class Recording:
    """One take. A frame is a row of the app's pose log, counted from 0."""

    name: str
    """Its folder or file, as a path inside the capture."""
    format: str
    files: tuple[Path, ...]
    timestamps_s: Floats
    """(frames,) on the device's own clock."""
    odometry_from_cam: Floats
    """(frames, 4, 4) in metres, with OpenCV's camera axes; NaN where the app gave no usable pose."""
    intrinsics_px: Floats
    """(frames, 4) fx, fy, cx, cy at `image_size`, with the first pixel's centre at (0.5, 0.5)."""
    image_size: tuple[int, int]
    """Width and height."""
    images: Stream[Bytes]
    """(height, width) brightness, as the sensor stored it."""
    depths: Stream[DepthMap]
    nominal_fps: float | None = None
    imu_timestamps_s: Floats | None = None
    started_at: datetime | None = None
    footage: Footage | None = None
    read_imu: Callable[[], Imu] | None = None
    why_no_depth: str | None = None
    """Set if the app saved no depth by design: the cause, and how to film with depth."""

    def __len__(self) -> int:
        return len(self.timestamps_s)
