from dataclasses import replace

import numpy as np
import pytest

from capture_server.pipeline.recording_checks import repaired
from ingest.phone.recording import DepthMap
from tests.sync.takes import INTRINSICS, check, log, places, take

CODE = "intrinsics_implausible"


def test_focus_breathing_is_normal_and_kept():
    recording = log()
    recording.intrinsics_px[:, :2] += 7 * np.clip(np.arange(360) - 100, 0, 8)[:, None]
    result = check(recording)
    assert places(result) == []
    assert np.array_equal(repaired(recording, result).intrinsics_px, recording.intrinsics_px)


@pytest.mark.parametrize(
    ("given", "said", "within_px"),
    [
        (INTRINSICS / 7.5, "256x192", 1e-6),
        (INTRINSICS / 2, "960x720", 1e-6),
        (INTRINSICS * 2, "3840x2880", 1e-6),
        (INTRINSICS[[1, 0, 3, 2]], "transposed", 1e-6),
        (INTRINSICS[[1, 0, 3, 2]] / 2, "transposed", 1e-6),
        ([1440, 1440, 0.5, 0.5], "transposed", 10),
    ],
)
def test_an_unambiguous_mistake_is_repaired(given, said, within_px):
    recording = replace(log(), intrinsics_px=np.tile(given, (360, 1)))
    result = check(recording)
    assert (places(result), result.doubtful) == ([(CODE, (0, 359))], [])
    assert said in result.findings[-1].message
    assert np.abs(repaired(recording, result).intrinsics_px - INTRINSICS).max() < within_px


@pytest.mark.parametrize("factors", [(2, 2, 1, 1), (0.5, 0.5, 1, 1), (1, 1.2, 1, 1), (1, 1, 1.3, 1), -1, np.nan])
def test_intrinsics_beyond_repair_leave_no_pose_trusted(factors):
    recording = log()
    recording.intrinsics_px[:] *= factors
    result = check(recording)
    assert places(result) == [(CODE, (0, 359))]
    assert [doubt[:2] for doubt in result.doubtful] == [(0, 359)]
    assert (repaired(recording, result).intrinsics_px > 0).all()


@pytest.mark.parametrize("factor", [0, np.nan, np.inf, 1.05])
def test_a_few_odd_rows_take_their_neighbours_values(factor):
    recording = log()
    recording.intrinsics_px[50:53, :2] *= factor
    result = check(recording)
    assert places(result) == [(CODE, (50, 52))]
    assert np.allclose(repaired(recording, result).intrinsics_px, INTRINSICS)


def test_a_lasting_change_is_reported_and_not_smoothed_over():
    recording = log()
    recording.intrinsics_px[250:, :2] *= 1.2
    result = check(recording)
    assert places(result) == [(CODE, (249, 250))]
    assert [doubt[:2] for doubt in result.doubtful] == [(250, 359)]
    assert np.array_equal(repaired(recording, result).intrinsics_px, recording.intrinsics_px)


@pytest.mark.parametrize(
    ("factors", "kept"), [((1.1, 1.1, 1.1), True), ((1, 1.1, 1), False), ((1, 1, -1), False), (0, False)]
)
def test_poses_that_are_not_rigid(factors, kept):
    recording = log()
    recording.odometry_from_cam[20:30, :3, :3] *= factors
    result, expected = check(recording), log().odometry_from_cam
    if not kept:
        expected[20:30] = np.nan
    assert places(result) == [(CODE, (20, 29))]
    assert np.allclose(repaired(recording, result).odometry_from_cam, expected, equal_nan=True)


def test_rounded_poses_become_rigid_without_a_finding():
    recording = replace(log(), odometry_from_cam=log().odometry_from_cam.round(3))
    result = check(recording)
    rotations = repaired(recording, result).odometry_from_cam[:, :3, :3]
    assert places(result) == []
    assert np.abs(rotations @ rotations.transpose(0, 2, 1) - np.eye(3)).max() < 1e-12


@pytest.mark.parametrize(("factor", "left"), [(1000, 1), (0.001, 1), (0.1, 1), (10, 1), (5, 5)])
def test_depth_in_another_unit(factor, left):
    recording = take(np.r_[:180], depth_factor=factor)
    result = check(recording)
    ((_, depth),) = repaired(recording, result).depths.read([7])
    assert places(result) == [(CODE, (0, 179))]
    assert np.allclose(depth.z_m, left * take().depths.make(7).z_m)


def test_millimetres_are_repaired_without_any_motion():
    assert check(take([0, 1], depth_factor=1000)).depth_unit_m == 0.001


@pytest.mark.parametrize(
    ("spoil", "said"),
    [(lambda z: z.round() / 1000, "not be repaired"), (lambda z: z * np.nan, "empty"), (lambda z: z.T, "48x64")],
)
def test_depth_beyond_repair(spoil, said):
    recording = take([0, 1])
    recording.depths.make = lambda frame: DepthMap(spoil(take().depths.make(frame).z_m), None)
    result = check(recording)
    assert (places(result), result.depth_unit_m) == ([(CODE, (0, 1))], 1)
    assert said in result.findings[0].message


def test_an_image_size_that_no_phone_has():
    recording = replace(log(), image_size=(64, 48), intrinsics_px=log().intrinsics_px / 30)
    assert places(check(recording)) == [(CODE, (0, 359))]
