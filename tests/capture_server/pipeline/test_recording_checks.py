import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from capture_server.pipeline.recording_checks import repaired
from capture_server.result.checks import RecordingCheck
from tests.sync.takes import Samples, check, take


def test_a_sound_take_is_decoded_once_and_raises_nothing():
    recording, seen, steps = take(), [], []
    result = check(recording, keep={3, 200, 999}, on_image=lambda frame, _: seen.append(frame), advance=steps.append)
    assert result == RecordingCheck()
    assert (seen, sum(steps)) == ([3, 200], 360)
    assert len(recording.images.passes) == len(recording.depths.passes) == 1


def test_memory_does_not_grow_with_the_images():
    def peak(count):
        images = Samples(np.arange(count), lambda _: np.zeros((240, 320), np.uint8))
        recording = replace(take(count=count), images=images, depths=Samples(np.arange(0), None))
        tracemalloc.start()
        check(recording)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    assert peak(6000) < peak(1500) + 4500 * 1000


@pytest.mark.parametrize("seed", range(40))
def test_any_damage_gives_a_usable_recording(seed):
    rng = np.random.default_rng(seed)
    count, steps = int(rng.choice([1, 2, 3, 5, 60])), []
    recording = take(np.arange(count))
    for values in (recording.timestamps_s, recording.odometry_from_cam, recording.intrinsics_px):
        hit = rng.random(values.shape) < rng.choice([0, 0.01, 0.2, 1])
        values[hit] = rng.choice([0, -1, 1e30, 1e300, np.nan, np.inf], hit.sum())
    result = check(recording, advance=steps.append)
    fixed = repaired(recording, RecordingCheck.model_validate_json(result.model_dump_json()))
    assert sum(steps) == len(fixed) == count
    assert np.isfinite(fixed.intrinsics_px).all()
    posed = ~np.isnan(fixed.odometry_from_cam).all(axis=(1, 2))
    assert np.allclose(np.linalg.det(fixed.odometry_from_cam[posed, :3, :3]), 1)
    assert all(0 <= finding.frames[0] <= finding.frames[1] < count for finding in result.findings)
