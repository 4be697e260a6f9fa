"""How badly a probe's images or depth maps fit the camera motion that the poses claim.

`lens` is fx, fy, cx, cy over the image's width and height, so that it holds at any resolution.
"""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ingest.arrays import Bytes, Floats
from sync.probes import Motion

IMAGE_SIDE_PX, DEPTH_SIDE_PX = 320, 64
"""One frame of lag moves things by about 0.1 degrees within a probe, which these sizes still show."""
DEPTH_BLUR_PX, MIN_VALID_SHARE = 2.0, 0.7
"""Blur lowers the noise and turns edges into slopes, which show sideways motion. It bridges small holes only."""
CORNERS, DEPTH_GRID_STEP = 60, 3
MIN_POINTS = 8
"""A median over fewer is too easily a passer-by's."""
MAX_ROUND_TRIP_PX = 0.5
"""A corner followed to another frame and back must end where it began."""
MIN_FLOW_PX = 0.2
"""Images that move less, while the poses do move, are frozen."""
NEAREST_M = 0.25


def shrink_image(image: Bytes) -> Bytes:
    return _shrink(image, IMAGE_SIDE_PX)


def shrink_depth(z_m: Floats) -> Floats:
    """Gives inverse depth, in which a plane stays a plane under averaging and interpolation."""
    valid = z_m > 0
    inverse = np.divide(1, z_m, out=np.zeros(z_m.shape, np.float32), where=valid)
    sums, shares = (
        cv2.GaussianBlur(_shrink(layer, DEPTH_SIDE_PX), (0, 0), DEPTH_BLUR_PX)
        for layer in (inverse, valid.astype(np.float32))
    )
    return np.divide(sums, shares, out=np.full(sums.shape, np.nan, np.float32), where=shares > MIN_VALID_SHARE)


def image_misfit(images: Sequence[Bytes], lens: Floats, motion: Motion) -> Floats | None:
    """(lags,) median angle between where corners are seen and where the motion puts them, at their best depths."""
    pixels = _follow_corners(images)
    if pixels is None:
        return None
    first, middle, last = _rays(pixels, lens, images[1].shape)
    middle_from_cam = motion.cam_from_middle[..., :3, :3].swapaxes(-1, -2)
    centres = -middle_from_cam @ motion.cam_from_middle[..., :3, 3:]
    turned = middle_from_cam @ np.stack([first, last])
    seen = turned[:, :, :2] / np.maximum(turned[:, :, 2:], 0.1)
    # With the turn taken out, a corner moves by its inverse depth times `parallax`.
    flow, parallax = seen - middle[:2], seen * centres[:, :, 2:] - centres[:, :, :2]
    inverse_depths = (flow * parallax).sum(axis=(1, 2)) / ((parallax**2).sum(axis=(1, 2)) + 1e-12)
    errors = flow - inverse_depths.clip(0, 1 / NEAREST_M)[:, None, None] * parallax
    return np.median(np.linalg.norm(np.einsum("lv,lvap->lap", motion.weights, errors), axis=1), axis=1)


def picture_shift_px(images: Sequence[Bytes]) -> float:
    """How far the corners move from the first of three images to the last. 0 if they cannot be followed."""
    pixels = _follow_corners(images)
    return 0.0 if pixels is None else float(np.median(np.linalg.norm(pixels[2] - pixels[0], axis=1)))


def depth_misfit(inverse_depths: Sequence[Floats], lens: Floats, motion: Motion) -> Floats | None:
    """(lags,) median share by which the middle frame's depth, carried to the other two, misses theirs."""
    first, middle, last = inverse_depths
    rows, columns = np.nonzero(middle[1::DEPTH_GRID_STEP, 1::DEPTH_GRID_STEP] > 0)
    if len(rows) < MIN_POINTS or np.array_equal(first, last, equal_nan=True):
        return None
    rows, columns = 1 + DEPTH_GRID_STEP * rows, 1 + DEPTH_GRID_STEP * columns
    points = _rays(np.stack([columns, rows], axis=-1), lens, middle.shape) / middle[rows, columns]
    moved = motion.cam_from_middle[..., :3, :3] @ points + motion.cam_from_middle[..., :3, 3:]
    z = np.where(moved[:, :, 2] > 0, moved[:, :, 2], np.nan)
    x = (moved[:, :, 0] / z * lens[0] + lens[2]) * middle.shape[1] - 0.5
    y = (moved[:, :, 1] / z * lens[1] + lens[3]) * middle.shape[0] - 0.5
    measured = np.stack([_sample(first, x[:, 0], y[:, 0]), _sample(last, x[:, 1], y[:, 1])], axis=1)
    errors = np.sort(np.abs(np.einsum("lv,lvp->lp", motion.weights, z * measured - 1)), axis=1)
    counts = np.isfinite(errors).sum(axis=1)
    # A motion that carries the points out of view, though the poses are known, does not fit at all.
    unseen = np.where(np.isfinite(motion.cam_from_middle[:, 0, 0, 0]), 1.0, np.nan)
    return np.where(counts >= MIN_POINTS, errors[np.arange(len(errors)), counts // 2], unseen)


def _shrink(picture: NDArray[Any], side_px: int) -> NDArray[Any]:
    # A whole factor is several times quicker.
    factor = max(1, max(picture.shape) // side_px)
    size = max(1, picture.shape[1] // factor), max(1, picture.shape[0] // factor)
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def _rays(pixels: NDArray[Any], lens: Floats, shape: tuple[int, ...]) -> Floats:
    """(..., 3, points) rays with z = 1 for (..., points, 2) pixels whose first centre is (0, 0)."""
    plane = ((pixels + 0.5) / shape[::-1] - lens[2:]) / lens[:2]
    return np.concatenate([plane, np.ones_like(plane[..., :1])], axis=-1).swapaxes(-1, -2).astype(np.float32)


def _sample(picture: Floats, x: Floats, y: Floats) -> Floats:
    """Bilinear, and NaN outside."""
    x, y = (np.nan_to_num(axis, nan=-2).clip(-2, max(picture.shape) + 1).astype(np.float32) for axis in (x, y))
    return np.asarray(cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderValue=(np.nan,)), np.float32)


def _follow_corners(images: Sequence[Bytes]) -> Floats | None:
    """(3, corners, 2) pixels of the middle image's corners in all three images."""
    first, middle, last = images
    corners = cv2.goodFeaturesToTrack(middle, CORNERS, qualityLevel=0.005, minDistance=12)
    if corners is None:
        return None
    found, kept = [], np.ones(len(corners), bool)
    for other in (first, last):
        there, arrived = _follow(middle, other, corners)
        back, returned = _follow(other, middle, there)
        kept &= arrived & returned & (np.linalg.norm(back - corners, axis=-1).ravel() < MAX_ROUND_TRIP_PX)
        found.append(there)
    pixels = np.stack([found[0], corners, found[1]]).reshape(3, -1, 2)[:, kept]
    if kept.sum() < MIN_POINTS or np.median(np.linalg.norm(pixels[2] - pixels[0], axis=1)) < MIN_FLOW_PX:
        return None
    return pixels


def _follow(start: Bytes, end: Bytes, corners: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    there, status, _ = cv2.calcOpticalFlowPyrLK(start, end, corners, corners.copy(), winSize=(15, 15), maxLevel=4)
    return there, status.ravel() == 1
