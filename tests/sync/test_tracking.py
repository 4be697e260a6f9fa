from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from capture_server.pipeline.recording_checks import repaired
from tests.sync.takes import check, log, places


def displaced(recording, rows, metres=0.0, degrees=0.0):
    poses = recording.odometry_from_cam
    turn, pivot = Rotation.from_euler("y", degrees, degrees=True).as_matrix(), poses[rows][0, :3, 3].copy()
    poses[rows, :3, :3] = turn @ poses[rows, :3, :3]
    poses[rows, :3, 3] = (poses[rows, :3, 3] - pivot) @ turn.T + pivot + metres * np.array([0.6, 0, -0.8])
    return recording


def panning(degrees):
    recording = log()
    turns = Rotation.from_euler("y", degrees[:, None], degrees=True).as_matrix()
    recording.odometry_from_cam[:, :3, :3] = turns @ recording.odometry_from_cam[:, :3, :3]
    return recording


@pytest.mark.parametrize("at", [1, 150, 359])
@pytest.mark.parametrize(("metres", "degrees"), [(0.03, 0), (0, 2.5), (0.4, 7), (5, 180)])
def test_a_jump(at, metres, degrees):
    result = check(displaced(log(), slice(at, None), metres, degrees))
    assert places(result) == [("tracking_jump", (at - 1, at))]
    assert (result.jumps, result.doubtful) == ([at], [])


def test_a_large_jump_at_five_frames_a_second():
    assert check(displaced(log(np.r_[:360:12]), slice(15, None), 0.4)).jumps == [15]


@pytest.mark.parametrize("length", [1, 3])
def test_a_glitch_is_left_out_and_does_not_cut_the_track(length):
    recording = displaced(log(), slice(100, 100 + length), 0.2, 5)
    result = check(recording)
    assert places(result) == [("tracking_jump", (99, 100 + length))]
    assert result.jumps == []
    assert [doubt[:2] for doubt in result.doubtful] == [(100, 99 + length)]
    missing = np.isnan(repaired(recording, result).odometry_from_cam[:, 0, 0])
    assert np.flatnonzero(missing).tolist() == list(range(100, 100 + length))


def test_poses_that_stand_still_until_they_jump_are_doubtful():
    recording = log()
    recording.odometry_from_cam[100:140] = recording.odometry_from_cam[99]
    result = check(recording)
    assert (result.jumps, [doubt[:2] for doubt in result.doubtful]) == ([140], [(100, 139)])


def test_missing_poses_hide_no_jump_and_make_none():
    recording = log()
    recording.odometry_from_cam[100:105] = np.nan
    assert places(check(recording)) == [("tracking_lost", (100, 104))]
    assert check(displaced(recording, slice(105, None), 0.4)).jumps == [105]


def test_a_gap_of_seconds_is_no_jump():
    assert check(displaced(log(np.r_[:100, 300:360]), slice(100, None), 3, 120)).jumps == []


@pytest.mark.parametrize("stride", [1, 2, 4, 12])
def test_a_whip_pan_is_no_jump_and_no_warning(stride):
    recording = panning(45 * np.tanh((np.arange(360) - 180) / 8))
    poses = recording.odometry_from_cam[::stride]
    result = check(replace(log(np.r_[:360:stride]), odometry_from_cam=poses))
    assert [code for code, _ in places(result)] == ["fast_motion"]
    assert {finding.severity for finding in result.findings} == {"info"}


def test_a_take_that_is_fast_throughout_is_a_warning():
    finding = check(panning(np.arange(360) * 2.5)).findings[-1]
    assert (finding.code, finding.severity) == ("fast_motion", "warning")


def test_positions_in_centimetres():
    recording = log()
    recording.odometry_from_cam[:, :3, 3] *= 100
    assert places(check(recording)) == [("intrinsics_implausible", (0, 359))]


def test_many_jumps_are_all_kept_but_not_all_listed():
    recording = log()
    for at in range(10, 360, 15):
        displaced(recording, slice(at, None), 0.1)
    result = check(recording)
    assert result.jumps == list(range(10, 360, 15))
    assert len(places(result)) == 11
