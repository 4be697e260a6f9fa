"""One keyframe against the scan: its patches and its depth."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry.lens import Lens, fitted_size, ray_grid, resized
from calibration.geometry.poses import inverse
from calibration.registration.refine.comparison import Comparison, compare, guide_for
from calibration.registration.refine.patches import Scale, Tests, View
from calibration.registration.refine.terms import (
    DEPTH_SCALE,
    FOCAL,
    READOUT_S,
    DepthTerm,
    ImageTerm,
    Observations,
    corrected,
)
from calibration.scan.render import Rendering, render
from calibration.scan.surface import Surface
from ingest.arrays import Bools, Bytes, Floats
from ingest.phone.recording import DepthMap

DEPTH_PX = 64
"""Depth is compared at 64 x 48 places, which gives the mean over all pixels to about a centimetre."""
DEPTH_SIGMA_M, DEPTH_SIGMA_SHARE = 0.004, 0.004
INDEPENDENT_DEPTHS = 24
"""A phone's depth errs in broad swells, so a whole map is worth about this many separate measurements."""
ROUGH_TOLERANCE_M = 0.1
FLAT = 0.98
"""The length of the mean of neighbouring normals."""
_NOTHING = Observations(np.empty((0, 3)), np.empty((0, 2)), np.empty((0, 2, 2)), np.empty((0, 3)))
_NOT_COMPARED = Comparison(_NOTHING, Tests(_NOTHING.xyz_m, np.empty(0, bool), np.empty(0, int)), 0.0)


class Keyframe(NamedTuple):
    image: Callable[[], Bytes]
    lens: Lens
    """As the phone reports it, at the image's size."""
    velocity: Floats
    z_m: Floats | None
    """From `trusted_depth`."""


class Evidence(NamedTuple):
    image: ImageTerm
    depth: DepthTerm
    comparison: Comparison
    on_scan: float
    """The share of the compared depths that lie on the scan; NaN if there are none."""
    beyond_scan: float
    """The share that lie behind it. A person or a new chair can be in front of the scan; nothing can be behind it."""


def trusted_depth(depth: DepthMap) -> Floats:
    return small_depth(depth.z_m if depth.confident is None else np.where(depth.confident, depth.z_m, np.nan))


def rough_fit(surface: Surface, keyframe: Keyframe, world_from_cam: Floats) -> float:
    """The share of the depth that lies near the scan, less the share behind it: quick, to compare many guesses."""
    if keyframe.z_m is None:
        return 0.0
    z_m = cv2.resize(keyframe.z_m, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_NEAREST_EXACT)
    behind = z_m - render(surface, resized(keyframe.lens, z_m.shape[::-1]), world_from_cam).z_m
    tolerance = ROUGH_TOLERANCE_M * (1 + z_m / 2)
    return float((np.abs(behind) < tolerance).mean() - (behind > tolerance).mean())


def observe(
    surface: Surface,
    index: int,
    keyframe: Keyframe,
    world_from_cam: Floats,
    shared: Floats,
    scale: Scale | None,
    gate_m: float,
) -> Evidence:
    """Depths further than about `gate_m` from the scan are taken to be of something else. No `scale`, no patches."""
    lens = corrected(keyframe.lens, shared)
    guide = guide_for(surface, lens, world_from_cam)
    z_m = np.full(guide.range_m.shape, np.nan, np.float32) if keyframe.z_m is None else keyframe.z_m
    points = depth_points(lens, z_m)
    planes = cv2.resize(guide.planes, z_m.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT)
    in_front = (1 + shared[DEPTH_SCALE]) * (points * planes[..., :3]).sum(-1) + planes[..., 3]
    gate = gate_m * (1 + z_m / 3)
    near, compared = np.abs(in_front) < gate, np.isfinite(in_front).sum()

    used = near & _flat(planes[..., :3]) & (np.indices(near.shape) % 2 == 0).all(0)
    weighted = planes[used] @ inverse(world_from_cam) / (DEPTH_SIGMA_M + DEPTH_SIGMA_SHARE * z_m[used, None])
    depth = DepthTerm(index, points[used].astype(float), weighted, 4 * INDEPENDENT_DEPTHS / z_m.size, shared[FOCAL])
    view = View(lens, world_from_cam, keyframe.velocity * shared[READOUT_S])
    comparison = _NOT_COMPARED
    if scale:
        comparison = compare(surface, keyframe.image(), view, guide, scale, _hidden(in_front > gate, guide))
    image = ImageTerm(index, keyframe.lens, keyframe.velocity, comparison.observations)
    shares = (near.sum() / compared, (in_front < -gate).sum() / compared) if compared else (np.nan, np.nan)
    return Evidence(image, depth, comparison, *shares)


def depth_points(lens: Lens, z_m: Floats) -> Floats:
    """(rows, columns, 3) in the camera's frame."""
    rays = ray_grid(resized(lens, z_m.shape[::-1]))
    return rays * (z_m / rays[..., 2])[..., None]


def _flat(normals: Floats) -> Bools:
    """Both the phone's depth and the small rendering round off corners, each in its own way."""
    return (cv2.blur(np.ascontiguousarray(normals), (3, 3)) ** 2).sum(-1) > FLAT**2


def _hidden(blocked: Bools, guide: Rendering) -> Bools:
    """Thin slivers along outlines are no obstacle. A real one is grown, as its rim has no trusted depth."""
    solid = cv2.dilate(cv2.erode(blocked.astype(np.uint8), np.ones((3, 3))), np.ones((7, 7)))
    return cv2.resize(solid, guide.range_m.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT) > 0


def small_depth(z_m: Floats) -> Floats:
    return cv2.resize(z_m, fitted_size((z_m.shape[1], z_m.shape[0]), DEPTH_PX), interpolation=cv2.INTER_LINEAR)
