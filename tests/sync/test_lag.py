from dataclasses import replace

import numpy as np
import pytest

from capture_server.pipeline.recording_checks import repaired
from ingest.phone.recording import DepthMap
from tests.sync.takes import Samples, check, places, take


@pytest.mark.parametrize(("image_lag", "depth_lag"), [(1, 0), (0, 1), (-1, -1), (7, -20)])
def test_a_lag_is_found_and_undone(image_lag, depth_lag):
    recording, true = take(image_lag=image_lag, depth_lag=depth_lag), take()
    result = check(recording)
    assert (result.image_lag, result.depth_lag) == (image_lag, depth_lag)
    assert places(result) == [("stream_offset", (0, 359))] * np.count_nonzero([image_lag, depth_lag])
    fixed = repaired(recording, result)
    ((frame, image),), ((_, depth),) = fixed.images.read([100]), fixed.depths.read([100])
    assert frame == 100
    assert np.array_equal(image, true.images.make(100))
    assert np.array_equal(depth.z_m, true.depths.make(100).z_m)
    assert fixed.images.frames.tolist() == list(range(max(0, -image_lag), 360 - image_lag))


def test_a_lag_among_gaps_at_a_low_rate():
    result = check(take(np.r_[:150:6, 200:360:6], image_lag=1, depth_lag=-1))
    assert (result.image_lag, result.depth_lag) == (1, -1)


def test_a_lag_between_whole_frames_is_said_to_be():
    recording, late = take(np.r_[:360:2]), take(image_lag=5)
    result = check(replace(recording, images=Samples(np.arange(180), lambda frame: late.images.make(2 * frame))))
    assert result.image_lag in (2, 3)
    assert "only whole frames" in result.findings[0].message


def test_images_lost_midway_leave_the_rest_doubtful():
    result = check(take(image_lag=np.where(np.arange(360) < 240, 0, -10)))
    ((code, (first, last)),) = places(result)
    assert code == "stream_offset"
    assert 200 < first <= 240 <= last < 280
    assert (result.image_lag, [doubt[:2] for doubt in result.doubtful]) == (0, [(first, 359)])


def test_streams_that_show_nothing_of_the_motion_have_no_lag():
    recording, other = take(), take(seed=1)
    blank = (lambda _: np.zeros((120, 160), np.uint8), lambda _: DepthMap(np.full((48, 64), 2, np.float32), None))
    frozen = (lambda _: recording.images.make(0), lambda _: recording.depths.make(0))
    for image, depth in (blank, frozen, (other.images.make, other.depths.make)):
        frames = np.arange(360)
        assert places(check(replace(recording, images=Samples(frames, image), depths=Samples(frames, depth)))) == []


def test_poses_that_are_still_or_noisy_give_no_lag():
    recording = take()
    noisy = recording.odometry_from_cam.copy()
    noisy[:, :3, 3] += np.random.default_rng(0).normal(0, 0.004, (360, 3))
    assert places(check(replace(recording, odometry_from_cam=noisy))) == []
    still = np.tile(np.eye(4), (360, 1, 1))
    assert places(check(replace(recording, odometry_from_cam=still))) == [("tracking_lost", (0, 359))]
