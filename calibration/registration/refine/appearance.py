"""Whether an image as a whole looks like the scan from its pose. Rooms repeat themselves, so matches prove little."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.scan.render import Rendering
from ingest.arrays import Bools, Bytes, Floats

WINDOW_PX = 9
"""Of the small rendering: about 7% of the image's width."""
CLEAR_CONTRAST = 0.05
"""Of the local brightness. Shading and vignetting stay below it."""
SEAM_CONTRAST = 0.12
"""Where the image is blank, the scan may show this much: the steps between the pictures that its colour is made of."""
LEAST_CORRELATION = 0.6
CRACK_PX, CRACK_M, CRACK_SHARE = 5, 0.05, 0.02
"""A gap narrower than the first, and deeper than the other two together."""
PLAIN_CONTRAST, PLAINLY_SAME, PLAINLY_DIFFERENT = 0.1, 0.8, 0.4
"""Detail that a coarser scan would still show, and the correlations above and below which it does or does not."""


class Likeness(NamedTuple):
    share: float
    """Of the places where either picture shows something, where both show the same."""
    same: Bools
    """The rendering's pixels around which the image has plain detail, and the scan has the same."""
    different: Bools
    """Those around which one has plain detail that the other lacks."""


def likeness(image: Bytes, guide: Rendering, hidden: Bools | None = None) -> Likeness:
    """Unlike the patches it sees outlines, and it objects to things in the image where the scan has a blank wall."""
    known = _unbroken(guide.range_m) if hidden is None else _unbroken(guide.range_m) & ~hidden
    weight = known.astype(np.float32)
    filled = cv2.blur(weight, (WINDOW_PX, WINDOW_PX))

    def mean(values: Floats) -> Floats:
        return cv2.blur(values * weight, (WINDOW_PX, WINDOW_PX)) / (filled + 1e-6)

    # Averaging by a whole factor is several times quicker.
    is_large = image.shape[1] >= 6 * known.shape[1]
    small = cv2.resize(image, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA) if is_large else image
    small = cv2.resize(small, known.shape[::-1], interpolation=cv2.INTER_AREA)
    # The offset keeps the noise in dark places from counting as contrast.
    a, b = (np.log(grey + np.float32(30)) for grey in (small, cv2.cvtColor(guide.rgb, cv2.COLOR_RGB2GRAY)))
    mean_a, mean_b = mean(a), mean(b)
    aa, bb, ab = mean(a * a) - mean_a**2, mean(b * b) - mean_b**2, mean(a * b) - mean_a * mean_b
    contrast, correlation = np.sqrt(np.abs(np.maximum(aa, bb))), ab / np.sqrt(np.abs(aa * bb) + 1e-20)
    shown = known & (filled > 0.6) & ((aa > CLEAR_CONTRAST**2) | (bb > SEAM_CONTRAST**2))
    whole = filled > 0.9
    return Likeness(
        float((shown & (correlation > LEAST_CORRELATION)).sum() / max(shown.sum(), 1)),
        whole & (correlation > PLAINLY_SAME) & (aa > PLAIN_CONTRAST**2),
        whole & (correlation < PLAINLY_DIFFERENT) & (contrast > PLAIN_CONTRAST),
    )


def _unbroken(range_m: Floats) -> Bools:
    """Where the scan has something, and it is not seen through a crack: those lie where no station could look."""
    far_m = np.nan_to_num(range_m, nan=1e6)
    closed_m = cv2.morphologyEx(far_m, cv2.MORPH_OPEN, np.ones((CRACK_PX, CRACK_PX), np.uint8))
    return range_m < CRACK_M + (1 + CRACK_SHARE) * closed_m
