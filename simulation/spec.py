"""Everything that decides what is simulated."""

from dataclasses import dataclass
from typing import Literal

from simulation.flaws import FLAWS, Flaw, draw_flaw

LensKind = Literal["fisheye", "wide", "ordinary"]
StationPoses = Literal["true", "first-only", "one-off"]

HARD = {
    "relit": "after the scan a lamp is off, another is on, and the sun throws patches",
    "colour-offset": "the scanner's colour lies three samples off its geometry",
    "intensity-only": "the scan has infrared intensity and no colour",
    "no-colour": "the scan has points alone",
    "windows": "a burnt-out view, with far and lost returns",
    "mirror": "a phantom room in the scan and in the phone's depth",
    "moved-furniture": "most of the furniture moved after the scan",
    "nudged-furniture": "the sofa, the bookcase and the sideboard slid by 4 to 12 cm after the scan",
    "twins": "two rooms that look alike in one scan, with photos and video in both",
    "twins-one": "the same, with photos and video in the second alone",
    "corridor": "a corridor of repeating doors",
    "leaves-scan": "the recording goes out into an unscanned corridor and returns",
    "tracking-losses": "five tracking jumps: two are small, and one hides in dropped frames",
    "drift": "the odometry creeps and turns steadily",
    "motion-blur": "the phone's shutter stays open for 1/60 s",
    "wrong-recording": "the recording is of a look-alike room that was not scanned",
    "wrong-photos": "all photos are of a look-alike room that was not scanned",
}
EXCLUSIVE = (("colour-offset", "intensity-only", "no-colour"), ("twins", "twins-one"), ("twins-one", "leaves-scan"))
LEAST_SECONDS = {"tracking-losses": 4, "twins": 30, "leaves-scan": 30}  # the last two are walks at a fixed pace
MOST_FLAWS = 4  # beyond this scale, a picture's corners turn black and its tone curve folds over

# Counts may be 0, which leaves that instrument out.
SMALLEST = {
    "seed": 0,
    "rooms": 1,
    "stations": 0,
    "scan_columns": 64,
    "photos": 0,
    "photo_width": 96,
    "seconds": 0,
    "video_width": 96,
    "fps": 2,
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
    fps: int = 60
    rooms: int = 1
    """More than one make a flat along a corridor. They share the stations, photos and seconds."""
    station_poses: StationPoses = "true"
    """What the file says: `first-only` leaves the others at the origin, and `one-off` moves the last by 3 cm."""
    hard: tuple[str, ...] = ()
    """Names from HARD."""
    flaws: float = 0
    """The scale of real instruments' flaws: 0 is none, 1 ordinary and 2 double."""
    only_flaws: tuple[str, ...] = ()
    """Names from FLAWS. None named means all."""

    def flaw(self, name: str) -> Flaw:
        chosen = name in (self.only_flaws or FLAWS)
        return draw_flaw(name, self.seed, self.flaws if chosen else 0)

    def has(self, *cases: str) -> bool:
        """Whether any of these hard cases is on."""
        return any(case in self.hard for case in cases)

    @property
    def room_count(self) -> int:
        """A corridor stands alone, unless another option needs a room."""
        if self.has("twins", "twins-one"):
            return max(self.rooms, 2)
        needed = self.rooms > 1 or self.has("windows", "mirror", "moved-furniture", "nudged-furniture", "leaves-scan")
        return self.rooms if needed or not self.has("corridor") else 0

    def __post_init__(self) -> None:
        for name, smallest in SMALLEST.items():
            if getattr(self, name) < smallest:
                raise ValueError(f"{name} must be at least {smallest}.")
        if self.video_width % 8:
            raise ValueError("video_width must be a multiple of 8, so that a 4:3 frame has an even height.")
        if self.faults and (0 < self.photos < 6 or 0 < self.seconds < 3):
            raise ValueError("The faults need at least 6 photos and 3 seconds of video.")
        if 0 < self.stations < self.room_count:
            raise ValueError(f"{self.room_count} rooms need at least as many stations.")
        if self.station_poses != "true" and (self.merged_ply or self.stations < 2):
            raise ValueError(f"Station poses {self.station_poses} need at least 2 stations, and no merged cloud.")
        self._check_hard_cases()
        self._check_flaws()

    def _check_flaws(self) -> None:
        if not 0 <= self.flaws <= MOST_FLAWS:
            raise ValueError(f"The scale of the flaws must be from 0 to {MOST_FLAWS}.")
        if self.only_flaws and not self.flaws:
            raise ValueError("The flaws that are named need a scale above 0.")
        for name in self.only_flaws:
            if name not in FLAWS:
                raise ValueError(f"{name} is not one of the flaws: {', '.join(FLAWS)}.")

    def _check_hard_cases(self) -> None:
        for case in self.hard:
            if case not in HARD:
                raise ValueError(f"{case} is not one of the hard cases: {', '.join(HARD)}.")
            if 0 < self.seconds < LEAST_SECONDS.get(case, 0):
                raise ValueError(f"{case} needs at least {LEAST_SECONDS[case]} seconds of video.")
        for cases in EXCLUSIVE:
            if sum(map(self.has, cases)) > 1:
                raise ValueError(f"Choose only one of {', '.join(cases)}.")


SIZES = {
    "tiny": RoomSpec(stations=2, scan_columns=1536, photos=14, photo_width=876, seconds=4, video_width=640),
    "demo": RoomSpec(),
    "small": RoomSpec(stations=3, scan_columns=2556, photos=40, photo_width=1752, seconds=15, video_width=1920),
    "full": RoomSpec(stations=4, scan_columns=10272, photos=200, photo_width=7008, seconds=120, video_width=1920),
}
