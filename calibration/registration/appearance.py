"""Whether an image as a whole looks like the scan from its pose. Rooms repeat themselves, so matches prove little."""

import cv2
import numpy as np

from calibration.scan.render import Rendering
from ingest.arrays import Bools, Bytes, Floats

WINDOW_PX = 9
"""Of the small rendering: about 7% of the image's width."""
CLEAR_CONTRAST = 0.05
"""Of the local brightness. Shading and vignetting stay below it."""
LEAST_CORRELATION = 0.6


def likeness(image: Bytes, guide: Rendering, hidden: Bools | None = None) -> float:
    """Of the places where either picture shows something, the share where both show the same.

    Unlike the patches it sees outlines, and it objects to things in the image where the scan has a blank wall.
    """
    known = np.isfinite(guide.range_m) if hidden is None else np.isfinite(guide.range_m) & ~hidden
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
    shown = known & (filled > 0.6) & (np.maximum(aa, bb) > CLEAR_CONTRAST**2)
    same = shown & (ab > LEAST_CORRELATION * np.sqrt(np.abs(aa * bb)))
    return float(same.sum() / max(shown.sum(), 1))
