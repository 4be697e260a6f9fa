"""What optics and an image sensor do to a rendered picture."""

import cv2
import numpy as np

from simulation.common import Array, Rng


class Sensor:
    def __init__(self, rng: Rng, size: tuple[int, int], softness_px: float, noise_levels: float) -> None:
        """`size` is width and height. `softness_px` is counted in the pixels of the rendered picture."""
        self._size, self._softness_px = size, softness_px
        # Drawing fresh noise would cost as much as rendering: each picture takes its own stretch of one long run.
        self._count = size[0] * size[1] * 3
        run = np.round(noise_levels * rng.standard_normal(1_000_003, np.float32)).astype(np.int8)
        self._noise = np.resize(run, self._count + len(run))

    def expose(self, rgb: Array, rng: Rng) -> Array:
        soft = cv2.GaussianBlur(rgb, (0, 0), self._softness_px)
        sized = cv2.resize(soft, self._size, interpolation=cv2.INTER_LINEAR_EXACT)
        start = rng.integers(len(self._noise) - self._count)
        return cv2.add(sized, self._noise[start : start + self._count].reshape(sized.shape), dtype=cv2.CV_8U)
