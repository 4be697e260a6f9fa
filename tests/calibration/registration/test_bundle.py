"""The bundle adjustment, on exact observations of a box whose flaws are known."""

import numpy as np
import pytest

from calibration.geometry.lens import ideal_lens, pixels_of
from calibration.geometry.poses import inverse, moved, transform
from calibration.geometry.solver import Estimate, Problem
from calibration.registration.photos import STABILISER_SIGMA
from calibration.registration.refine.bundle import UNMODELLED, Device, adjust
from calibration.registration.refine.terms import FOCAL, SHARED, STILL, ImageTerm, Observations, corrected

LENS, HALF_M, PHOTOS, NOISE_PX = ideal_lens((1500, 1000), 650, fisheye=True), 2.0, 24, 0.15


def photographed(colour_offset_m=0.0, stabiliser=0.0, slide_m=0.0):
    """The device, its true poses and its sensor's true shifts. The colour is off in tiles, and slid as a whole."""
    rng = np.random.default_rng(0)
    normals = np.r_[np.eye(3), -np.eye(3)][rng.integers(6, size=900)]
    xyz_m = np.where(normals == 0, rng.uniform(-HALF_M, HALF_M, normals.shape), -HALF_M * normals)
    tile_of = np.unique(np.floor(xyz_m / 1.3 + 0.3), axis=0, return_inverse=True)[1]
    offsets_m = rng.normal(0, colour_offset_m, (tile_of.max() + 1, 3))[tile_of] + slide_m
    scanned_m = xyz_m + offsets_m * (normals == 0)

    truth = moved(np.eye(4), np.c_[rng.normal(0, 2, (PHOTOS, 3)), rng.uniform(-1, 1, (PHOTOS, 3))])
    own, terms = stabiliser * (STABILISER_SIGMA > 0) * rng.standard_normal((PHOTOS, SHARED)), []
    for i, pose in enumerate(truth):
        pixels = pixels_of(corrected(LENS, own[i]), transform(inverse(pose), xyz_m))
        pixels += rng.normal(0, NOISE_PX, pixels.shape)
        seen = Observations(scanned_m, pixels, np.tile(np.eye(2) / (2 * NOISE_PX), (len(pixels), 1, 1)), normals)
        terms.append(ImageTerm(i, LENS, STILL, seen.where(((pixels > 0) & (pixels < (1500, 1000))).all(1))))
    problem = Problem(terms, 0.01 * np.eye(SHARED)[FOCAL], STABILISER_SIGMA)
    return Device(problem, problem.solve(Estimate(truth, np.zeros(SHARED), 0 * own))), truth, own


def errors_m(estimate, truth):
    return np.linalg.norm(estimate.world_from_cam[:, :3, 3] - truth[:, :3, 3], axis=1)


@pytest.mark.parametrize("colour_offset_m", [0, 0.003, 0.008])
def test_sigma_follows_the_error_and_misplaced_colour_does_little_harm(colour_offset_m):
    device, truth, _ = photographed(colour_offset_m)
    [(estimate, sigmas)] = adjust([device])
    errors, sigmas = errors_m(estimate, truth), sigmas / UNMODELLED  # These flaws are all in the model.
    assert np.median(errors) < 0.0002 + colour_offset_m / 6
    assert (errors < 3 * sigmas[:, 1]).mean() >= 0.95
    assert np.median(sigmas[:, 1]) < 3 * np.median(errors)


def test_each_photo_has_its_own_principal_point_only_if_the_sensor_moves():
    device, _, own = photographed(stabiliser=0.004)
    assert np.abs(adjust([device])[0].estimate.own - own).max() < 0.0005
    assert not adjust([photographed()[0]])[0].estimate.own.any()


def test_paint_that_is_off_as_a_whole_does_not_hold_the_poses():
    device, truth, _ = photographed(slide_m=0.005)
    assert np.median(errors_m(device.estimate, truth)) > 0.004
    assert np.median(errors_m(adjust([device], painted=True)[0].estimate, truth)) < 0.0005
