from dataclasses import replace

import numpy as np
import pytest

from capture_server.pipeline.recording_checks import repaired
from tests.sync.takes import Samples, check, places, take


@pytest.mark.parametrize("step", [1, 12], ids=["video", "keyframes"])
def test_a_take_whose_pose_never_moves_has_no_tracking(step):
    recording = take(np.arange(0, 120, step))
    recording.odometry_from_cam[:] = np.eye(4)
    result = check(recording)
    assert places(result) == [("tracking_lost", (0, len(recording) - 1))]
    assert "LiDAR camera" in result.findings[0].message
    assert np.isnan(repaired(recording, result).odometry_from_cam).all()


@pytest.mark.parametrize(("first", "last", "held"), [(0, 39, 39), (80, 119, 80)], ids=["starts late", "dies"])
def test_tracking_that_stands_still_with_no_jump_is_lost(first, last, held):
    recording = take(np.arange(120))
    recording.odometry_from_cam[first : last + 1] = recording.odometry_from_cam[held]
    result = check(recording)
    assert places(result) == [("tracking_lost", (first, last))]
    assert [doubt[:2] for doubt in result.doubtful] == [(first, last)]


def test_a_phone_on_a_tripod_is_not_accused_when_someone_walks_past():
    recording, rng = take(np.arange(120)), np.random.default_rng(0)
    recording.odometry_from_cam[:] = recording.odometry_from_cam[0]

    def image(frame):
        picture = np.uint8(np.clip(recording.images.make(0) + rng.normal(0, 2, (120, 160)), 0, 255))
        picture[:, frame : frame + 30] = recording.images.make(100)[:, :30]
        return picture

    assert places(check(replace(recording, images=Samples(np.arange(120), image)))) == []
