from dataclasses import replace

import numpy as np
import pytest

from ingest.phone.streams import joined
from tests.sync.takes import check, places, take

ROWS = np.arange(90)


@pytest.mark.parametrize("stream", ["images", "depths"])
@pytest.mark.parametrize(
    ("frames", "stretch"),
    [(np.r_[:89], (89, 89)), (np.r_[:40, 43:90], (40, 42)), (np.r_[:95], (90, 94)), (np.r_[:0], (0, 89))],
)
def test_a_stream_that_does_not_pair_with_the_poses(stream, frames, stretch):
    samples = replace(getattr(take(), stream), frames=frames)
    assert places(check(replace(take(ROWS), **{stream: samples}))) == [("frame_count_mismatch", stretch)]


def test_an_image_for_every_third_pose_is_normal_until_they_stop():
    recording = take(ROWS)
    recording.images.frames = np.r_[:90:3]
    assert places(check(recording)) == []
    recording.images.frames = np.r_[:60:3]
    assert places(check(recording)) == [("frame_count_mismatch", (58, 89))]


def test_a_damaged_sample_is_named_by_its_file():
    recording = take(ROWS)

    class Files:
        numbers = ROWS

        def load(self, numbers):
            return (None if number == 36 else recording.depths.make(number) for number in numbers)

        def file(self, number):
            return f"iphone/depth/{number:06d}.png"

    (finding,) = check(replace(recording, depths=joined(Files(), ROWS))).findings
    assert (finding.code, finding.frames, finding.file) == ("unreadable_file", (36, 36), "iphone/depth/000036.png")
    assert finding.file in finding.message


def test_the_imu_must_cover_the_take_in_order():
    recording, imu = take(ROWS), 5000.05 + np.arange(140) / 100
    assert places(check(replace(recording, imu_timestamps_s=imu))) == []
    assert places(check(replace(recording, imu_timestamps_s=imu[:52]))) == [("frame_count_mismatch", (49, 89))]
    imu[[50, 51]] = imu[[51, 50]]
    assert places(check(replace(recording, imu_timestamps_s=imu))) == [("timestamp_order", (34, 34))]


def test_a_mode_that_saves_no_depth_is_not_told_to_copy_again():
    recording = replace(take(ROWS), why_no_depth="Film in the other mode.")
    assert places(check(recording)) == []
    recording.depths.frames = np.r_[:0]
    (finding,) = check(recording).findings
    assert (finding.code, finding.severity) == ("no_depth", "warning")
    assert finding.message.endswith("no depth maps. Film in the other mode.")
