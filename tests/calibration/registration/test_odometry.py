from types import SimpleNamespace

import numpy as np

from calibration.geometry.poses import moved, transform
from calibration.geometry.solver import Estimate, Problem
from calibration.registration.judge.track import slipped
from calibration.registration.refine.odometry import Odometry
from calibration.registration.refine.terms import SHARED, DepthTerm

TRUTH = moved(np.eye(4), np.linspace(0, 1, 120)[:, None] * [0, 0.8, 0, 1, 0, 0])
ELSEWHERE = moved(np.eye(4), np.array([0, 0.12, 0, 0.3, 0, -0.2]))


def odometry(poses, jumps=(), pause_s=0):
    times_s = np.arange(len(poses)) / 60 + pause_s * (np.arange(len(poses)) >= 60)
    recording = SimpleNamespace(name="take", timestamps_s=times_s, odometry_from_cam=poses)
    return Odometry.of(recording, list(jumps))


def sliding(metres, first, last):
    """The true track, pushed aside evenly between two frames."""
    poses = TRUTH.copy()
    poses[:, 1, 3] += np.interp(np.arange(len(poses)), (first, last), (0, metres))
    return poses


def test_every_frame_is_right_on_both_sides_of_a_jump():
    track, keys = odometry(np.r_[TRUTH[:50], ELSEWHERE @ TRUTH[50:]], [50]), np.arange(7, 120, 15)
    poses, sigmas = track.spread(keys, TRUTH[keys], np.full((len(keys), 2), 1e-3), 1.0)
    np.testing.assert_allclose(poses, TRUTH, atol=1e-4)
    assert sigmas[:, 1].max() < 0.005


def test_frames_around_a_slip_that_nobody_saw_are_uncertain():
    track, keys = odometry(sliding(0.4, 38, 44)), np.arange(7, 120, 15)
    poses, sigmas = track.spread(keys, TRUTH[keys], np.full((len(keys), 2), 1e-3), 1.0)
    errors = np.linalg.norm(poses[:, :3, 3] - TRUTH[:, :3, 3], axis=1)
    assert errors.max() > 0.05
    assert (errors < 3 * sigmas[:, 1]).all()


def solved(track, keys, poses_so_far=None):
    """Each keyframe is held to its true pose by a few weak measurements."""
    rng = np.random.default_rng(0)
    terms = track.links(keys, poses_so_far)
    for k, pose in enumerate(TRUTH[keys]):
        points, normals = rng.uniform(-1, 1, (2, 30, 3))
        planes = np.c_[normals, -(normals * transform(pose, points)).sum(1)] / 0.01
        terms.append(DepthTerm(k, points, planes, 1.0, 0.0))
    poses = Problem(terms, np.zeros(SHARED)).solve(Estimate(TRUTH[keys], np.zeros(SHARED))).world_from_cam
    return np.linalg.norm(poses[:, :3, 3] - TRUTH[keys, :3, 3], axis=1)


def test_a_steady_drift_does_not_bend_the_ends_of_a_stretch():
    drifting = TRUTH.copy()
    drifting[:, 1, 3] += 0.008 * np.arange(120) / 60
    assert solved(odometry(drifting), np.arange(7, 120, 15)).max() < 0.001


def test_a_small_slip_is_believed_only_where_a_jump_could_hide():
    poses, keys = sliding(0.05, 53, 66), np.arange(7, 120, 15)
    assert solved(odometry(poses), keys, TRUTH[keys]).max() > 0.005
    assert solved(odometry(poses, pause_s=0.2), keys, TRUTH[keys]).max() < 0.001


def test_a_jump_too_small_for_the_checks_stays_between_its_two_frames():
    track, keys = odometry(sliding(0.03, 59, 60)), np.arange(7, 120, 15)
    assert solved(track, keys).max() < 0.001
    poses, _ = track.spread(keys, TRUTH[keys], np.full((len(keys), 2), 1e-3), 1.0)
    np.testing.assert_allclose(poses, TRUTH, atol=1e-3)


def test_poses_that_leave_the_odometry_bit_by_bit_have_slipped():
    keys = np.arange(2, 120, 5)
    assert np.flatnonzero(slipped(odometry(TRUTH), keys, sliding(0.07, 42, 57)[keys])).tolist() == [8, 9, 10]
    assert not slipped(odometry(TRUTH), keys, sliding(0.04, 42, 72)[keys]).any()
    assert not slipped(odometry(TRUTH), keys, sliding(0.2, 0, 120)[keys]).any()


def test_keyframes_are_those_that_compression_spared():
    frames = np.arange(120)
    assert odometry(TRUTH).keyframes(frames, (frames % 20 == 4).astype(int)).tolist() == list(range(4, 120, 20))


def test_keyframes_have_a_pose_and_an_image():
    poses = TRUTH.copy()
    poses[:20] = np.nan
    keyframes = odometry(poses).keyframes(np.arange(0, 120, 4), np.zeros(30, int))
    assert len(keyframes) == 5
    assert keyframes.min() >= 20
    assert not (keyframes % 4).any()
