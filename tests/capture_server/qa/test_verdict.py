import numpy as np
import pytest

from capture_server.qa.settings import VerdictSettings
from capture_server.qa.verdict import frame_findings, missing_sensors, photo_findings
from capture_server.result.report import Contents, Report
from capture_server.result.tables import FrameRow, PhotoRow
from sync.timeline import Timeline

WHOLE = Contents(stations=1, photos=1, recordings=1, frames=1)


def judged(findings):
    report = Report.of(findings, WHOLE)
    return report.verdict, {finding.code for finding in report.findings if finding.severity != "info"}


@pytest.mark.parametrize(
    ("placed", "lost", "expected"),
    [
        (38, 2, ("pass", set())),
        (15, 0, ("review", {"too_few_photos"})),
        (5, 0, ("fail", {"too_few_photos"})),
        (19, 1, ("review", {"too_few_photos"})),
        (5, 5, ("fail", {"too_few_photos", "low_placed_share"})),
        (5, 195, ("fail", {"low_placed_share"})),
        (30, 10, ("review", {"low_placed_share"})),
        (30, 30, ("fail", {"low_placed_share"})),
    ],
)
def test_photos(placed, lost, expected):
    rows = [PhotoRow(name=str(n), status="ok" if n < placed else "unregistered") for n in range(placed + lost)]
    assert judged(photo_findings(rows, set(), VerdictSettings())) == expected


@pytest.mark.parametrize(
    ("count", "code"), [("stations", "missing_scan"), ("photos", "missing_photos"), ("frames", "missing_recording")]
)
def test_a_missing_sensor_fails_by_name(count, code):
    assert judged(missing_sensors(WHOLE.model_copy(update={count: 0}))) == ("fail", {code})


def test_a_flickering_obstacle_is_one_place_to_film_again_and_a_blink_is_none():
    blocked = {*range(100, 130), *range(135, 160), 900}
    rows = [
        FrameRow(
            recording="a",
            frame=n,
            timestamp=0,
            status="unreliable" if n in blocked else "ok",
            depth_diff_m=n in blocked,
        )
        for n in range(1200)
    ]
    findings = frame_findings(Timeline.of("a", np.arange(1200) / 60), rows, 0.3, VerdictSettings())
    assert [(each.severity, each.frames) for each in findings] == [("warning", (100, 159)), ("info", (900, 900))]
