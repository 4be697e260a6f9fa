"""Whether a recording's depth is in metres, judged by the size of a room and by the parallax that the poses imply."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from calibration.lens.phone_checks import CODE, EXPORT_AGAIN
from ingest.arrays import Floats, Ints
from ingest.findings import Finding
from ingest.phone.recording import DepthMap, Stream
from sync.lag import winner
from sync.probes import Motion
from sync.timeline import Timeline

UNITS_M = np.outer(10.0 ** np.arange(-4, 4), (1, 2, 5)).ravel()
"""What one stored unit may be. Powers of ten are real units; the others only show that something is off."""
METRE = int(np.abs(UNITS_M - 1).argmin())
POSSIBLE_M, USUAL_M = (0.1, 15.0), (0.3, 8.0)
"""A take's median depth: outside the first range it is wrong, and a repair must bring it into the second."""
MAX_ROUNDING_M = 0.05
"""Depth that was rounded more coarsely than this, as to whole metres, is lost."""
MIN_GAIN = 1.5
"""A wrong unit spoils the fit many times over, unless the phone only turns."""


@dataclass(frozen=True)
class Rescaled:
    stream: Stream[DepthMap]
    unit_m: float

    @property
    def frames(self) -> Ints:
        return self.stream.frames

    def read(self, frames: Sequence[int]) -> Iterator[tuple[int, DepthMap]]:
        for frame, depth in self.stream.read(frames):
            yield frame, replace(depth, z_m=depth.z_m * self.unit_m)


def in_each_unit(motion: Motion) -> Motion:
    """A probe's one motion, measured in each of `UNITS_M`, and weighted so that a steady misfit counts."""
    cam_from_middle = motion.cam_from_middle.repeat(len(UNITS_M), axis=0)
    cam_from_middle[..., :3, 3] /= UNITS_M[:, None, None]
    return Motion(cam_from_middle, np.tile(np.array([0.5, -0.5], np.float32), (len(UNITS_M), 1)))


def check_depth_unit(timeline: Timeline, depths: Floats, misfits: Floats) -> tuple[float, list[Finding]]:
    """The metres in one stored unit, from a sample of the stored depths and the (probes, units) misfits."""

    def report(text: str) -> list[Finding]:
        return [timeline.finding(CODE, "warning", timeline.whole, text)]

    depths = depths[depths > 0]
    if not len(depths):
        return 1.0, report("the depth maps are empty. Check that nothing covers the LiDAR, and film again.")
    median, best = float(np.median(depths)), winner(misfits, METRE, MIN_GAIN)
    if best == METRE and POSSIBLE_M[0] <= median <= POSSIBLE_M[1]:
        return 1.0, []
    # Where the motion cannot tell, only the mix-up of metres and millimetres is plain enough.
    unit_m = float(UNITS_M[best]) if best != METRE else 1000.0 if median < 1 else 0.001
    text = f"the depth is in the wrong unit: it reads {median:.4g} m on average"
    if best != METRE:
        text += f", where the poses imply about {median * unit_m:.2g} m"
    levels = np.unique(depths)
    coarse = len(levels) > 1 and np.diff(levels).min() * unit_m > MAX_ROUNDING_M
    if (
        coarse
        or not np.isclose(np.log10(unit_m), round(np.log10(unit_m)))
        or not USUAL_M[0] <= median * unit_m <= USUAL_M[1]
    ):
        return 1.0, report(f"{text}. It could not be repaired. {EXPORT_AGAIN}")
    return unit_m, report(f"{text}. It was repaired by a factor of {unit_m:g}. {EXPORT_AGAIN}")
