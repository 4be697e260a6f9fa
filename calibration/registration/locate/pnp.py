"""Step 2: a pose from matches."""

from typing import NamedTuple

import numpy as np
import pycolmap

from calibration.geometry.lens import FX, Lens, rays_of, size_of
from calibration.geometry.poses import inverse, pose, transform
from calibration.registration.locate.matching import Matches
from calibration.registration.refine.terms import Observations
from ingest.arrays import Bools, Floats

LEAST_INLIERS = 8
"""Few, because a located pose is only a guess: the whole view has to confirm it."""
MATCH_SIGMA = 0.0008
"""Of the image's diagonal, like the two tolerances."""
TIGHT, LOOSE = 0.004, 0.012
PNP_LEAST_COSINE = 0.25
"""The pose solver works on a pinhole's image plane, so rays past 75 degrees only join once it has an answer."""

_UNIT_CAMERA = pycolmap.Camera(model="SIMPLE_PINHOLE", width=1, height=1, params=[1, 0, 0])


class Location(NamedTuple):
    world_from_cam: Floats
    observations: Observations
    """The matches that agree with it."""
    support: float
    """Their number, with each counted the less the further off it lies."""


def locate(matches: Matches, lens: Lens, tolerance: float = TIGHT, trials: int = 5000) -> Location | None:
    diagonal_px = float(np.hypot(*size_of(lens)))
    tolerance_rad = tolerance * diagonal_px / lens[FX]
    rays = rays_of(lens, matches.pixels)
    ahead = rays[:, 2] > PNP_LEAST_COSINE
    if ahead.sum() < LEAST_INLIERS:
        return None
    options = pycolmap.AbsolutePoseEstimationOptions()
    options.ransac.mergedict(
        {
            "max_error": tolerance_rad,
            "confidence": 0.999,
            "min_num_trials": 30,
            "max_num_trials": trials,
            "random_seed": 0,
        }
    )
    answer = pycolmap.estimate_absolute_pose(
        rays[ahead, :2] / rays[ahead, 2:], matches.xyz_m[ahead], _UNIT_CAMERA, options
    )
    if answer is None:
        return None
    cam_from_world = pose(answer["cam_from_world"].rotation.matrix(), answer["cam_from_world"].translation)
    errors = _errors_rad(transform(cam_from_world, matches.xyz_m), rays) / tolerance_rad
    inlier = errors < 1
    if inlier.sum() < LEAST_INLIERS:
        return None
    whitening = np.tile(np.eye(2) / (MATCH_SIGMA * diagonal_px), (inlier.sum(), 1, 1))
    observations = Observations(matches.xyz_m[inlier], matches.pixels[inlier], whitening, np.zeros((inlier.sum(), 3)))
    return Location(inverse(cam_from_world), observations, float((1 - errors[inlier] ** 2).sum()))


def explained(matches: Matches, lens: Lens, world_from_cam: Floats) -> Bools:
    errors_rad = _errors_rad(transform(inverse(world_from_cam), matches.xyz_m), rays_of(lens, matches.pixels))
    return errors_rad < TIGHT * np.hypot(*size_of(lens)) / lens[FX]


def _errors_rad(seen: Floats, rays: Floats) -> Floats:
    return np.linalg.norm(seen / np.linalg.norm(seen, axis=1, keepdims=True) - rays, axis=1)
