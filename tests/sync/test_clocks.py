from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from ingest.capture import Capture
from ingest.findings import Finding
from sync.clocks import ClockSettings, check_clocks
from tests.ingest.photo.writers import described

START = datetime(2026, 11, 3, 10, 15)


def check(photos, scanned_at=None, findings=()):
    capture = Capture((SimpleNamespace(started_at=scanned_at),), tuple(photos), (), findings)
    return check_clocks(capture, ClockSettings())


def numbered(*numbers):
    return [described(f"DSC{number:05d}.JPG") for number in numbers]


def outline(findings):
    return [(finding.code, finding.severity) for finding in findings]


def test_missing_numbers_are_placed():
    (finding,) = check(numbered(101, 102, 103, 107, 108))
    assert (finding.code, finding.severity) == ("photo_sequence_gap", "info")
    assert "3 after DSC00103" in finding.message


@pytest.mark.parametrize("numbers", [(1, 2, 3), (9998, 9999, 1, 2), (10, 24, 38, 52), (5,), ()])
def test_a_full_run_a_wrapped_counter_and_a_selection_have_no_gap(numbers):
    assert check(numbered(*numbers)) == []


def test_an_unreadable_photo_is_not_also_missing():
    lost = Finding(code="unreadable_file", severity="warning", message="", photos=("DSC00003.JPG",))
    assert check(numbered(1, 2, 4, 5), findings=(lost,)) == []


@pytest.mark.parametrize(("minutes", "severities"), [(5, []), (30, ["info"]), (1440, ["warning"])])
def test_pauses(minutes, severities):
    photos = [described("a", taken_at=START), described("b", taken_at=START + timedelta(minutes=minutes))]
    assert outline(check(photos)) == [("photo_time_gap", severity) for severity in severities]


def test_two_bodies_keep_their_own_clocks():
    assert check([described("a", body="A", taken_at=START), described("b", taken_at=datetime(2021, 1, 1))]) == []


@pytest.mark.parametrize(
    ("shot_at", "scanned_at", "expected"),
    [
        ("2026-11-03 10:15+08:00", "2026-11-03 01:30+00:00", []),
        ("2026-11-03 10:15", "2026-11-03 01:30+00:00", []),
        ("2026-11-03 10:15+01:00", "2026-11-03 09:30", []),
        ("2026-11-03 10:15+01:00", "2026-11-03 15:30+00:00", [("sensors_apart", "warning")]),
        ("2026-11-03 10:15+01:00", "2026-11-03 16:30", [("sensors_apart", "warning")]),
        ("2026-11-03 10:15", "2026-11-05 10:15+00:00", [("sensors_apart", "warning")]),
        ("2021-03-09 01:41+08:00", "2026-11-03 10:15+00:00", [("clock_unset", "info")]),
        ("2026-01-01 00:12+01:00", "2026-02-03 10:15+00:00", [("clock_unset", "info")]),
    ],
)
def test_sensors_apart(shot_at, scanned_at, expected):
    photos = [described("a", taken_at=datetime.fromisoformat(shot_at))]
    assert outline(check(photos, datetime.fromisoformat(scanned_at))) == expected
