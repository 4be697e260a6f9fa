"""Whether an image as a whole looks like the scan from its pose. Rooms repeat themselves, so matches prove little."""

from typing import NamedTuple

import cv2
import numpy as np
from scipy.ndimage import maximum_filter

from calibration.scan.render import Rendering
from ingest.arrays import Bools, Bytes, Floats

WINDOW_PX = 9
"""Of the small rendering: about 7% of the image's width."""
CLEAR_CONTRAST = 0.05
"""Of the local brightness. Shading and vignetting stay below it."""
LEAST_CORRELATION = 0.6
CRACK_PX, CRACK_M, CRACK_SHARE = 5, 0.05, 0.02
"""A gap narrower than the first, and deeper than the other two together."""
TELLING_PX, TELLING_RATIO = 20, 3
"""About as much as a door's sign, and this many times all that speaks against the better place."""


class Likeness(NamedTuple):
    share: float
    """Of the places where either picture shows something, where both show the same."""
    same: Bools
    """The small rendering's pixels around which the two are plainly the same, be it blank."""
    different: Bools
    """Plainly, so that a coarser scan cannot account for it."""

    def tells_from(self, rival: "Likeness", rival_outlines: Bools) -> bool:
        """Whether some part of the image is as the scan has it here, and is not there.

        What differs beside an outline may be a hole in the scan, through which the next room shows.
        """
        telling = self.same & rival.different & ~maximum_filter(rival_outlines, WINDOW_PX)
        return bool(telling.sum() >= max(TELLING_PX, TELLING_RATIO * self.different.sum()))


def likeness(image: Bytes, guide: Rendering, hidden: Bools | None = None) -> Likeness:
    """Unlike the patches it sees outlines, and it objects to things in the image where the scan has a blank wall."""
    known = _unbroken(guide.range_m) if hidden is None else _unbroken(guide.range_m) & ~hidden
    weight = known.astype(np.float32)
    filled = cv2.blur(weight, (WINDOW_PX, WINDOW_PX))

    def mean(values: Floats) -> Floats:
        return cv2.blur(values * weight, (WINDOW_PX, WINDOW_PX)) / (filled + 1e-6)

    # Averaging by a whole factor is several times quicker.
    small = cv2.resize(image, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA) if min(image.shape) > 640 else image
    small = cv2.resize(small, known.shape[::-1], interpolation=cv2.INTER_AREA)
    # The offset keeps the noise in dark places from counting as contrast.
    a, b = (np.log(grey + np.float32(30)) for grey in (small, cv2.cvtColor(guide.rgb, cv2.COLOR_RGB2GRAY)))
    mean_a, mean_b = mean(a), mean(b)
    aa, bb, ab = mean(a * a) - mean_a**2, mean(b * b) - mean_b**2, mean(a * b) - mean_a * mean_b
    contrast, correlation = np.sqrt(np.abs(np.maximum(aa, bb))), ab / np.sqrt(np.abs(aa * bb) + 1e-20)
    shown, whole = known & (filled > 0.6) & (contrast > CLEAR_CONTRAST), filled > 0.9
    return Likeness(
        float((shown & (correlation > LEAST_CORRELATION)).sum() / max(shown.sum(), 1)),
        whole & ((correlation > 0.8) | (contrast < 0.8 * CLEAR_CONTRAST)),
        whole & (correlation < 0.4) & (contrast > 2 * CLEAR_CONTRAST),
    )


def _unbroken(range_m: Floats) -> Bools:
    """Where the scan has something, and it is not seen through a crack: those lie where no station could look."""
    far_m = np.nan_to_num(range_m, nan=1e6)
    closed_m = cv2.morphologyEx(far_m, cv2.MORPH_OPEN, np.ones((CRACK_PX, CRACK_PX), np.uint8))
    return range_m < CRACK_M + (1 + CRACK_SHARE) * closed_m
