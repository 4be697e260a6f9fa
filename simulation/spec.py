"""Everything that decides what is simulated."""

from dataclasses import dataclass
from typing import Literal

LensKind = Literal["fisheye", "wide", "ordinary"]

# Counts may be 0, which leaves that instrument out.
SMALLEST = {
    "seed": 0,
    "stations": 0,
    "scan_columns": 64,
    "photos": 0,
    "photo_width": 96,
    "seconds": 0,
    "video_width": 96,
}


@dataclass(frozen=True)
class RoomSpec:
    """The defaults are the demo. Equal specs give equal files."""

    seed: int = 1
    bare: bool = False
    """Blank walls and little furniture."""
    lens: LensKind = "fisheye"
    """The corners of `wide` see past 180 degrees."""
    faults: bool = False
    """A passer-by, a tracking jump, dropped frames, a moved chair, two shaken photos and two from another room."""
    merged_ply: bool = False
    """Write the scan as one coloured cloud, with no stations."""
    stations: int = 3
    scan_columns: int = 1776
    """Samples in a full turn. A station has 5/12 as many rows."""
    photos: int = 28
    photo_width: int = 1168
    seconds: int = 6
    video_width: int = 800

    def __post_init__(self) -> None:
        for name, smallest in SMALLEST.items():
            if getattr(self, name) < smallest:
                raise ValueError(f"{name} must be at least {smallest}.")
        if self.video_width % 8:
            raise ValueError("video_width must be a multiple of 8, so that a 4:3 frame has an even height.")
        if self.faults and (0 < self.photos < 6 or 0 < self.seconds < 3):
            raise ValueError("The faults need at least 6 photos and 3 seconds of video.")


SIZES = {
    "tiny": RoomSpec(stations=2, scan_columns=1536, photos=14, photo_width=876, seconds=4, video_width=640),
    "demo": RoomSpec(),
    "small": RoomSpec(stations=3, scan_columns=2556, photos=40, photo_width=1752, seconds=15, video_width=1920),
    "full": RoomSpec(stations=4, scan_columns=10272, photos=200, photo_width=7008, seconds=120, video_width=1920),
}
