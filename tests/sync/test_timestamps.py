from dataclasses import replace

import numpy as np
import pytest

from tests.sync.takes import check, log, places


def test_a_gap_is_placed_between_its_two_rows():
    result = check(log(np.r_[:100, 130:360]))
    assert places(result) == [("dropped_frames", (99, 100))]
    assert result.findings[0].severity == "warning"
    assert result.findings[0].seconds == pytest.approx((99 / 60, 130 / 60), abs=0.002)
    assert "30 frames" in result.findings[0].message


def test_one_dropped_frame_does_not_change_the_verdict():
    result = check(log(np.r_[:10, 11:360]))
    assert places(result) == [("dropped_frames", (9, 10))]
    assert result.findings[0].severity == "info"


@pytest.mark.parametrize("every", [5, 3])
def test_hundreds_of_gaps_get_a_digest_that_hides_no_long_one(every):
    rows = np.array([row for row in range(1800) if row % every and not 900 <= row < 960])
    long, digest = (finding for finding in check(log(rows, count=1800)).findings if finding.code == "dropped_frames")
    assert rows[list(long.frames)].tolist() == [899, 961]
    assert digest.severity == "warning"
    assert "instead of 60" in digest.message


def test_jitter_and_rounding_are_not_gaps():
    recording = log()
    jitter = np.random.default_rng(1).uniform(-0.003, 0.003, 360)
    for times in (recording.timestamps_s + jitter, recording.timestamps_s.round(2)):
        assert places(check(replace(recording, timestamps_s=times, nominal_fps=60))) == []


@pytest.mark.parametrize("seed", range(5))
def test_irregular_keyframes_raise_nothing(seed):
    rows = np.cumsum(np.random.default_rng(seed).integers(4, 40, 40))
    assert places(check(log(rows, seed=seed, count=1800))) == []


def test_a_pause_is_a_gap_only_for_an_app_that_keeps_a_rate():
    recording = log(np.r_[:120:12, 240:360:12])
    assert places(check(recording)) == [("dropped_frames", (9, 10))]
    assert places(check(replace(recording, format="Polycam"))) == []


def test_half_the_nominal_rate():
    assert places(check(replace(log(np.r_[:360:2]), nominal_fps=60))) == [("frame_rate", (0, 179))]


@pytest.mark.parametrize(
    ("rows", "change", "stretch"),
    [
        ([100, 101], lambda times: times[[101, 100]], (100, 101)),
        ([101], lambda times: times[100], (100, 101)),
        ([100], lambda times: 0, (100, 100)),
        ([100], lambda times: 1e9, (100, 100)),
        ([0], lambda times: np.nan, (0, 0)),
        (slice(100, 110), lambda times: times[100:110] - 60, (100, 109)),
        (slice(200, None), lambda times: times[200:] - 1000, (199, 200)),
        (slice(None), lambda times: 7, (0, 359)),
    ],
    ids=["swapped", "repeated", "zero", "huge", "missing", "block", "clock set back", "all equal"],
)
def test_a_bad_timestamp_is_neither_a_gap_nor_a_jump(rows, change, stretch):
    recording = log()
    recording.timestamps_s[rows] = change(recording.timestamps_s)
    result = check(recording)
    assert places(result) == [("timestamp_order", stretch)]
    assert [doubt[:2] for doubt in result.doubtful] == [stretch]


def test_whole_rows_out_of_order():
    assert places(check(log(np.r_[:100, 104:99:-1, 105:360]))) == [("timestamp_order", (100, 104))]
