"""The flaws of real instruments, and how strong each ordinarily is. The ranges are estimates, not measurements."""

from dataclasses import dataclass
from zlib import crc32

import numpy as np

from simulation.common import Rng

# The least and the most that a strength is drawn from at scale 1, and what it measures.
FLAWS = {
    "stitched-colour": (0.0007, 0.002, "radians by which each of the scanner's pictures is turned, about each axis"),
    "station-exposure": (0.3, 0.7, "stops between the darkest station's colour and the brightest's"),
    "range-noise": (0.00015, 0.0004, "added scanner noise on mid-grey, as a share of the range"),
    "station-error": (0.001, 0.002, "metres by which each station but the first is misplaced"),
    "bystander": (0.2, 0.5, "share of the stations that have a person or a tripod beside them"),
    "stabiliser": (0.001, 0.003, "picture widths by which each photo's sensor is shifted, along each axis"),
    "jpeg": (0.7, 1.3, "the camera's denoising, tone curves, sharpening and compression, against the usual"),
    "bent-depth": (0.004, 0.012, "lasting error of the phone's depth over the picture, as a share of the distance"),
    "gloss": (0.25, 0.6, "light that a highlight adds, as a share of white"),
}


@dataclass(frozen=True)
class Flaw:
    strength: float
    """In the unit that FLAWS names; 0 if the room does not have the flaw."""
    rng: Rng
    """For its details. They are the same at every scale, so that rooms that differ only in scale can be compared."""


def draw_flaw(name: str, seed: int, scale: float) -> Flaw:
    rng = np.random.default_rng([seed, crc32(name.encode())])
    least, most, _ = FLAWS[name]
    return Flaw(scale * rng.uniform(least, most), rng)
