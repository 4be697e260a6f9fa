"""The simulated rooms of the scorecard: each case, crossed with walls, kinds of scan and scales of the flaws."""

import hashlib
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from simulation import SIZES, RoomSpec, write_room
from simulation.spec import HARD

CASES = ("plain", *HARD)
WALLS = ("furnished", "bare")
SCANS = ("stations", "merged")
PLAIN_SCALES, HARD_SCALES = (0, 0.5, 1, 1.5, 2), (0, 1)
# Tiny rooms get enough photos for a verdict of `pass`, and a take long enough to go round the room.
BASES = SIZES | {"tiny": replace(SIZES["tiny"], stations=3, photos=24, seconds=24, fps=15)}
LONG_WALKS = ("twins", "twins-one", "corridor", "leaves-scan")
LONG_WALK_STATIONS, LONG_WALK_S = 5, 30


@dataclass(frozen=True)
class Room:
    series: str
    """Shared by the rooms that differ only in the scale of their flaws."""
    spec: RoomSpec

    @property
    def name(self) -> str:
        return f"{self.series}-x{self.spec.flaws:g}"

    def written(self, folder: Path) -> Path:
        """The room's own folder in `folder`. One that an earlier run left there is used as it is."""
        digest = hashlib.sha256(repr(self.spec).encode()).hexdigest()
        home = folder / f"{self.name}-{digest[:6]}"
        if not home.exists():
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".", dir=folder) as unfinished:
                write_room(self.spec, Path(unfinished, "room"))
                Path(unfinished, "room").rename(home)
        return home


def crossed(
    base: RoomSpec, cases: Sequence[str], walls: Sequence[str], scans: Sequence[str], scales: Sequence[float] | None
) -> Iterator[Room]:
    """Each case has a room of its own, whose seed counts on from that of `base`."""
    for case, wall, scan in product(cases, walls, scans):
        spec = replace(_of_case(base, case), bare=wall == "bare", merged_ply=scan == "merged")
        if spec.room_count == 0 and wall != walls[0]:
            continue  # A corridor has no furniture to leave out.
        for scale in scales or (PLAIN_SCALES if case == "plain" else HARD_SCALES):
            only_flaws = spec.only_flaws if scale else ()
            yield Room(f"{case}-{spec.seed}-{wall}-{scan}", replace(spec, flaws=float(scale), only_flaws=only_flaws))


def _of_case(base: RoomSpec, case: str) -> RoomSpec:
    spec = replace(base, seed=base.seed + CASES.index(case))
    if case == "plain":
        return replace(spec, faults=True)
    if case in LONG_WALKS:
        spec = replace(spec, stations=max(spec.stations, LONG_WALK_STATIONS), seconds=max(spec.seconds, LONG_WALK_S))
    if case == "drift":
        spec = replace(spec, seconds=600, fps=5, video_width=480)
    return replace(spec, hard=(case,))
