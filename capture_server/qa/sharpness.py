"""Blur and clipping of one photo, from its pixels alone.

How much detail a photo has says more about the room than about the camera, so blur is read from how wide its edges
are. Smoothing flattens a sharp edge's slope a lot and a blurred edge's little, whatever the contrast. Shake widens
edges along one direction only, so the worst direction counts.

A room has soft edges of its own, such as those of sunlight, and they can outweigh the rest. But blur spares no edge,
so a direction in which some steps are sharp is sharp.
"""

from typing import NamedTuple

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict

from ingest.arrays import Bools, Bytes, Floats

MEASURED_PX = 1752
"""The longer side at which photos are meant to be measured: ScanNet++'s released size."""

_HALVED_ABOVE_PX = 1000
"""Halving saves time and averages noise away. A smaller picture has no pixels to spare."""
_FINE_SIGMA_PX, _COARSE_SIGMA_PX, _WIDE_SIGMA_PX = 0.5, 3.0, 6.0
_DERIVATIVE_VARIANCE = 1 / 3
"""The central difference is itself a box, two pixels wide."""
_FAINT_SLOPE = 0.6
"""In grey levels a pixel, after coarse smoothing: a step of about 5 levels. Below it lies noise."""
_CLEAR_SLOPE = 0.025
"""As a share of the brightness: a step of a fifth, more than the soft shadows on a blank wall have."""
_MIN_CLEAR_EDGES = 20
"""A direction that fewer cross is not judged."""
_SHARP_PX, _MIN_SHARP_STEPS = 0.5, 10
"""A direction is sharp if this many steps with less blur face it."""
_FACING = np.cos(np.radians(45))
"""Shake widens a step that is turned from it by this much, by 0.7 of its length."""
_STEP_SLOPE = 0.015
"""As a share of the brightness: a step of an eighth. Noise on a soft edge mimics fainter ones."""
_LONE_STEP = (0.47, 0.55)
"""Twice the smoothing halves a lone step's slope. Shake draws a thin line out into a band with two hard edges, whose
slopes cancel instead."""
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


class _Edges(NamedTuple):
    """The locally steepest pixels: (2, n) gradients after three degrees of smoothing, and (n,) brightness."""

    fine: Floats
    coarse: Floats
    wide: Floats
    brightness: Floats


def measure_photo(bgr: Bytes) -> PhotoQuality:
    """Of a (rows, columns, 3) picture, as from `photo.read(MEASURED_PX)`."""
    grey = cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY)
    scale = 2 if max(grey.shape) > _HALVED_ABOVE_PX and min(grey.shape) > 1 else 1
    grey = cv2.resize(grey, None, fx=1 / scale, fy=1 / scale, interpolation=cv2.INTER_AREA)
    blur_px = _blur_px(_edges(np.asarray(grey, np.uint8)))
    return PhotoQuality(
        blur_px=None if blur_px is None else scale * blur_px,
        longest_px=max(bgr.shape[:2]),
        white_share=np.count_nonzero(grey >= _WHITE) / grey.size,
        dark_share=np.count_nonzero(grey < _DARK) / grey.size,
    )


def _edges(grey: Bytes) -> _Edges:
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
    wide = cv2.GaussianBlur(coarse, (31, 31), np.sqrt(_WIDE_SIGMA_PX**2 - _COARSE_SIGMA_PX**2))

    def gradient(smooth: np.ndarray) -> Floats:
        return np.array([smooth[y, x + 1] - smooth[y, x - 1], smooth[y + 1, x] - smooth[y - 1, x]]) / 2

    brightness = np.maximum(np.asarray(coarse[y, x], np.float32), 2 * _DARK)
    return _Edges(np.array([fine_x[y, x], fine_y[y, x]]), gradient(coarse), gradient(wide), brightness)


def _blur_px(edges: _Edges) -> float | None:
    fine, coarse = np.abs(_DIRECTIONS @ edges.fine), np.abs(_DIRECTIONS @ edges.coarse)
    judged = np.sum(coarse > _CLEAR_SLOPE * edges.brightness, axis=1) >= _MIN_CLEAR_EDGES
    if not judged.any():
        return None
    crossed = coarse > _FAINT_SLOPE
    kept = np.sum(coarse**2 * crossed, axis=1) / np.maximum(np.sum(fine**2 * crossed, axis=1), 1e-9)
    widths_px = _sigma_px(kept)
    widths_px = np.where(_sharp_directions(edges), np.minimum(widths_px, _SHARP_PX), widths_px)
    return float(widths_px[judged].max())


def _sharp_directions(edges: _Edges) -> Bools:
    fine = np.linalg.norm(edges.fine, axis=0)
    normal = edges.fine / fine
    coarse, wide = (np.sum(gradient * normal, axis=0) for gradient in (edges.coarse, edges.wide))
    strong = coarse > np.maximum(_FAINT_SLOPE, _STEP_SLOPE * edges.brightness)
    lone = (wide > _LONE_STEP[0] * coarse) & (wide < _LONE_STEP[1] * coarse)
    sharp = strong & lone & (_sigma_px((coarse / fine) ** 2) < _SHARP_PX)
    return np.sum(np.abs(_DIRECTIONS @ normal[:, sharp]) > _FACING, axis=1) >= _MIN_SHARP_STEPS


def _sigma_px(kept: Floats) -> Floats:
    """The blur under which coarse smoothing keeps this share of the squared slope that fine smoothing does."""
    # A step under Gaussians of total variance v has a squared slope in proportion to 1 / v. Solve for the blur's part.
    ratio = np.minimum(kept, 0.95)
    variance = (ratio * _COARSE_SIGMA_PX**2 - _FINE_SIGMA_PX**2) / (1 - ratio) - _DERIVATIVE_VARIANCE
    return np.sqrt(np.maximum(variance, 0))
