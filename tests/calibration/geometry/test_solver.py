import numpy as np
import pytest

from calibration.geometry.lens import ideal_lens, pixels_of, rays_of, to_camera
from calibration.geometry.poses import inverse, moved, step_between, transform
from calibration.geometry.solver import Estimate, Problem
from calibration.registration.locate.matching import Matches
from calibration.registration.locate.self_calibration import choose_lens
from calibration.registration.refine.terms import (
    FOCAL,
    SHARED,
    STILL,
    DepthTerm,
    ImageTerm,
    Observations,
    OdometryTerm,
    corrected,
)

FISHEYE, ORDINARY = ideal_lens((900, 600), 310, fisheye=True), ideal_lens((900, 600), 700)


def observations(rng, lens, world_from_cam, noise_px=0.0, count=150):
    pixels = rng.uniform((0, 0), (900, 600), (count, 2))
    xyz_m = transform(world_from_cam, rays_of(lens, pixels) * rng.uniform(1, 4, (count, 1)))
    whitening, normals = np.tile(np.eye(2), (count, 1, 1)), np.zeros((count, 3))
    return Observations(xyz_m, pixels + rng.normal(0, noise_px, (count, 2)), whitening, normals)


@pytest.mark.parametrize("kind", ["fisheye", "ordinary", "depth", "odometry"])
def test_derivatives_match_differences(kind):
    rng = np.random.default_rng(0)
    poses, shared = moved(np.eye(4), rng.normal(0, 0.3, (3, 6))), rng.normal(0, 2e-4, SHARED)
    if kind == "depth":
        term = DepthTerm(0, rng.normal(size=(20, 3)), rng.normal(size=(20, 4)), 1.0, 0.0)
    elif kind == "odometry":
        term = OdometryTerm(
            0, moved(inverse(poses[:2]) @ poses[1:], rng.normal(0, 1e-5, 6)), rng.normal(size=(2, 6, 6))
        )
    else:
        lens = FISHEYE if kind == "fisheye" else ORDINARY
        term = ImageTerm(0, lens, rng.normal(0, 0.5, 6), observations(rng, lens, poses[0]))
    concerned, residuals, jacobians, _ = term.linearise(poses, shared)
    for column, step in enumerate(1e-7 * np.eye(jacobians.shape[2])):
        nudged = poses.copy()
        nudged[list(concerned)] = moved(poses[list(concerned)], step[:-SHARED].reshape(-1, 6))
        slope = (term.linearise(nudged, shared + step[-SHARED:]).residuals - residuals) / 1e-7
        np.testing.assert_allclose(jacobians[..., column], slope, atol=2e-3 * np.abs(slope).max() + 1e-6)


def test_outliers_do_not_pull():
    rng = np.random.default_rng(1)
    truth = moved(np.eye(4), rng.normal(0, 0.5, (60, 6)))
    seen = [observations(rng, ORDINARY, pose, noise_px=1.0) for pose in truth]
    for each in seen:
        each.pixels[:30] += rng.uniform(20, 200, (30, 2))
    problem = Problem([ImageTerm(i, ORDINARY, STILL, each) for i, each in enumerate(seen)], np.zeros(SHARED))
    estimate = problem.solve(Estimate(moved(truth, rng.normal(0, 0.01, (60, 6))), np.zeros(SHARED)), 20)
    errors = np.linalg.norm(step_between(truth, estimate.world_from_cam).reshape(-1, 2, 3), axis=2)
    assert errors[:, 1].max() < 0.005


def test_a_flat_view_cannot_tell_focal_length_from_distance():
    def focal_error(flat):
        seen = observations(np.random.default_rng(1), ORDINARY, np.eye(4))
        seen = seen._replace(xyz_m=seen.xyz_m / seen.xyz_m[:, 2:]) if flat else seen
        problem = Problem([ImageTerm(0, ORDINARY, STILL, seen)], 0.01 * np.eye(SHARED)[FOCAL])
        return problem.shared_error(Estimate(np.eye(4)[None], np.zeros(SHARED)), FOCAL)

    assert focal_error(flat=True) == pytest.approx(0.01, rel=0.01)
    assert focal_error(flat=False) < 0.002


def matches_through(lens, rng):
    seen = [observations(rng, lens, pose, noise_px=0.3) for pose in moved(np.eye(4), rng.normal(0, 0.5, (8, 6)))]
    return [Matches(each.pixels, np.r_[each.xyz_m[:100], rng.permutation(each.xyz_m[100:])]) for each in seen]


@pytest.mark.parametrize(("focal_px", "fisheye"), [(290, True), (410, True), (480, False), (1100, False)])
def test_the_evidence_chooses_the_model_and_the_lens(focal_px, fisheye):
    rng = np.random.default_rng(2)
    true = ideal_lens((900, 600), focal_px, fisheye)
    true[2:5] += 4, -3, -0.01
    lens, shared, known = choose_lens(matches_through(true, rng), (900, 600), [])
    assert ("FISHEYE" in to_camera(lens).model.name, known) == (fisheye, False)
    pixels = rng.uniform((0, 0), (900, 600), (200, 2))
    assert np.median(np.abs(pixels_of(corrected(lens, shared), rays_of(true, pixels)) - pixels)) < 2


def test_a_supplied_lens_is_used_only_if_it_fits():
    matches = matches_through(FISHEYE, np.random.default_rng(3))
    assert choose_lens(matches, (900, 600), [ORDINARY, FISHEYE]).known
    assert not choose_lens(matches, (900, 600), [ORDINARY]).known
    assert choose_lens([Matches(each.pixels[:3], each.xyz_m[:3]) for each in matches], (900, 600), []) is None
