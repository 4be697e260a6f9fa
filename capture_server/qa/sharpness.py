"""Blur and clipping of one photo, from its pixels alone.

How much detail a photo has says more about the room than about the camera, so blur is read from how wide its edges
are. Smoothing flattens a sharp edge's slope a lot and a blurred edge's little, whatever the contrast. Shake widens
edges along one direction only, so the worst direction counts.
"""

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict

from ingest.arrays import Bytes, Floats

MEASURED_PX = 1752
"""The longer side at which photos are meant to be measured: ScanNet++'s released size."""

_HALVED_ABOVE_PX = 1000
"""Halving saves time and averages noise away. A smaller picture has no pixels to spare."""
_FINE_SIGMA_PX, _COARSE_SIGMA_PX = 0.5, 3.0
_DERIVATIVE_VARIANCE = 1 / 3
"""The central difference is itself a box, two pixels wide."""
_FAINT_SLOPE = 0.6
"""In grey levels a pixel, after coarse smoothing: a step of about 5 levels. Below it lies noise."""
_CLEAR_SLOPE = 0.025
"""As a share of the brightness: a step of a fifth, more than the soft shadows on a blank wall have."""
_MIN_CLEAR_EDGES = 20
"""A direction that fewer cross is not judged."""
_WHITE, _DARK = 250, 16
_MARGIN_PX = 8
_DIRECTIONS = np.array([[np.cos(angle), np.sin(angle)] for angle in np.arange(8) * np.pi / 8])


class PhotoQuality(BaseModel):
    model_config = ConfigDict(frozen=True)

    blur_px: float | None
    """The sigma of the Gaussian that widens edges as much, in the worst direction. None without enough edges."""
    longest_px: int
    """The longer side of the picture that was measured, in whose pixels `blur_px` is."""
    white_share: float
    dark_share: float


def measure_photo(bgr: Bytes) -> PhotoQuality:
    """Of a (rows, columns, 3) picture, as from `photo.read(MEASURED_PX)`."""
    grey = cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY)
    scale = 2 if max(grey.shape) > _HALVED_ABOVE_PX and min(grey.shape) > 1 else 1
    grey = cv2.resize(grey, None, fx=1 / scale, fy=1 / scale, interpolation=cv2.INTER_AREA)
    blur_px = _blur_px(*_edges(np.asarray(grey, np.uint8)))
    return PhotoQuality(
        blur_px=None if blur_px is None else scale * blur_px,
        longest_px=max(bgr.shape[:2]),
        white_share=np.count_nonzero(grey >= _WHITE) / grey.size,
        dark_share=np.count_nonzero(grey < _DARK) / grey.size,
    )


def _edges(grey: Bytes) -> tuple[Floats, Floats, Floats]:
    """At the locally steepest pixels: (2, n) gradients after fine and after coarse smoothing, and (n,) brightness."""
    image = grey.astype(np.float32)
    fine = cv2.GaussianBlur(image, (0, 0), _FINE_SIGMA_PX)
    fine_x, fine_y = (cv2.Sobel(fine, -1, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
    slope = cv2.magnitude(fine_x, fine_y)
    steepest = (slope == cv2.dilate(slope, np.ones((7, 7), np.uint8))) & (slope > _FAINT_SLOPE)
    # A lamp is so far past white that it keeps a hard outline when it is smeared.
    steepest &= cv2.dilate(grey, np.ones((13, 13), np.uint8)) < _WHITE
    inner = steepest[_MARGIN_PX:-_MARGIN_PX, _MARGIN_PX:-_MARGIN_PX]
    y, x = (index + _MARGIN_PX for index in np.unravel_index(np.flatnonzero(inner), inner.shape))
    coarse = cv2.GaussianBlur(image, (19, 19), _COARSE_SIGMA_PX)
    coarse_slopes = np.array([coarse[y, x + 1] - coarse[y, x - 1], coarse[y + 1, x] - coarse[y - 1, x]]) / 2
    return np.array([fine_x[y, x], fine_y[y, x]]), coarse_slopes, np.asarray(coarse[y, x], np.float32)


def _blur_px(fine: Floats, coarse: Floats, brightness: Floats) -> float | None:
    fine, coarse = np.abs(_DIRECTIONS @ fine), np.abs(_DIRECTIONS @ coarse)
    judged = np.sum(coarse > _CLEAR_SLOPE * np.maximum(brightness, 2 * _DARK), axis=1) >= _MIN_CLEAR_EDGES
    if not judged.any():
        return None
    crossed = coarse > _FAINT_SLOPE
    kept = np.sum(coarse**2 * crossed, axis=1) / np.maximum(np.sum(fine**2 * crossed, axis=1), 1e-9)
    # A step under Gaussians of total variance v has a squared slope in proportion to 1 / v. Solve for the blur's part.
    ratio = min(kept[judged].max(), 0.95)
    variance = (ratio * _COARSE_SIGMA_PX**2 - _FINE_SIGMA_PX**2) / (1 - ratio) - _DERIVATIVE_VARIANCE
    return float(np.sqrt(max(variance, 0)))
