"""A stored segment is checked and joined whatever its numbers are, or it could never be answered or finished."""

import numpy as np
import pytest

from capture_server.pipeline.live.checks import check_segment
from capture_server.pipeline.live.format import Description
from capture_server.pipeline.live.joining import join_segments
from capture_server.pipeline.live.segment import read_segment
from capture_server.pipeline.recording_checks import RecordingCheckSettings
from tests.live.phone import START_S, Phone, zipped


@pytest.mark.parametrize("length", [1, 2, 7])
def test_no_number_upsets_the_checks_or_the_join(tmp_path, length):
    rng, paths = np.random.default_rng(length), [tmp_path / "0.zip", tmp_path / "1.zip"]
    files = [Phone(2, length).files(number) for number in range(2)]
    description = Description(width=128, height=96, fps=60, first_timestamp_s=START_S)
    for _ in range(60):
        phone = Phone(2, length)
        for values in (phone.times_s, phone.poses, phone.lenses):
            hit = rng.random(values.shape) < rng.choice([0, 0.1, 1])
            values[hit] = rng.choice(rng.choice([0, 1e-300, -1, 5e8, 1e19, 1e30, -1e30], 2), hit.sum())
        for number, path in enumerate(paths):
            path.write_bytes(zipped(files[number] | {"segment.json": phone.log(number)}))
        first, second = (read_segment(path, description) for path in paths)
        findings = check_segment("a", description, second, first.track.tobytes(), b"", RecordingCheckSettings())
        assert all(each.frames[1] >= length and np.isfinite(each.seconds).all() for each in findings)
        join_segments(paths, 60, tmp_path / "joined.zip")
