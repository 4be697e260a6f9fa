"""Photos as a pinhole would have taken them."""

import cv2
import numpy as np

from calibration.lens.model import FX, Lens, ideal_lens, pixels_of, ray_grid, rays_of, size_of
from ingest.arrays import Bytes

WIDEST_DEG = 120
"""Across the longer side. A wider pinhole spends most of its pixels on the stretched edges."""


def widest_pinhole(lens: Lens, width_px: int) -> Lens:
    """The centred pinhole of the photo's shape that sees the most without seeing past the photo's edges."""
    width, height = size_of(lens)
    size = width_px, max(1, round(width_px * height / width))
    along = np.linspace(0, 1, 200)
    sides = [np.c_[along * width, np.full(200, v)] for v in (0, height)]
    sides += [np.c_[np.full(200, u), along * height] for u in (0, width)]
    rays = rays_of(lens, np.concatenate(sides))
    rays = rays[rays[:, 2] > 0]
    # The focal length at which each of the border's rays lands on the new picture's border.
    focals = (0.5 / np.max(np.abs(rays[:, :2]) / size, axis=1) * rays[:, 2]).tolist()
    return ideal_lens(size, max([max(size) / 2 / np.tan(np.radians(WIDEST_DEG / 2)), *focals]))


def source_size(lens: Lens, pinhole: Lens) -> int:
    """The longer side at which a photo's centre is as fine as the pinhole's. A larger one would alias."""
    return round(max(size_of(lens)) * pinhole[FX] / lens[FX])


class Undistorter:
    """`lens` is at the size of the images that will be given."""

    def __init__(self, lens: Lens, pinhole: Lens) -> None:
        rays = ray_grid(pinhole)
        # OpenCV puts the first pixel's centre at 0.
        self._map = (pixels_of(lens, rays.reshape(-1, 3)) - 0.5).astype(np.float32).reshape(*rays.shape[:2], 2)

    def __call__(self, image: Bytes) -> Bytes:
        return np.asarray(
            cv2.remap(image, self._map, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.uint8
        )
