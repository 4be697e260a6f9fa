from dataclasses import replace

import numpy as np
import pytest

from capture_server.pipeline.recording_checks import repaired
from capture_server.qa.settings import VerdictSettings
from capture_server.qa.verdict import judge_frames, judge_photos, missing_sensors, spoilt_frames
from capture_server.result.report import Contents, Report
from capture_server.result.tables import FrameRow, PhotoRow
from ingest.findings import Finding
from sync.timeline import Timeline
from tests.sync.takes import check, take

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
    assert judged(judge_photos(rows, [], VerdictSettings())) == expected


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
    findings = judge_frames(
        Timeline.of("a", np.arange(1200) / 60), rows, [], np.zeros(1200, bool), 0.3, VerdictSettings()
    )
    assert [(each.severity, each.frames) for each in findings] == [("warning", (100, 159)), ("info", (900, 900))]


@pytest.mark.parametrize(
    ("blurred", "other", "expected"),
    [
        (8, 0, ("review", {"blurred_photo"})),
        (30, 1, ("fail", {"blurred_photo"})),
        (2, 10, ("review", {"blurred_photo", "low_placed_share"})),
    ],
)
def test_blurred_photos_cast_no_doubt_on_the_room(blurred, other, expected):
    rows = [PhotoRow(name=str(n), status="unreliable" if n < blurred + other else "ok") for n in range(60)]
    blur = Finding(code="blurred_photo", severity="warning", message="", photos=tuple(map(str, range(blurred))))
    assert judged(judge_photos(rows, [blur], VerdictSettings())) == expected


def told(recording, lost, blocked=()):
    """The verdict's findings for a take that is checked for real, and of which these frames were not placed."""
    result = check(recording)
    rows = [
        FrameRow(
            recording="iphone",
            frame=n,
            timestamp=0,
            status="unreliable" if n in lost else "ok",
            reason="nothing matches" if n in lost else "",
            depth_diff_m=n in blocked,
        )
        for n in range(len(recording))
    ]
    timeline, spoilt = Timeline.of("iphone", recording.timestamps_s), spoilt_frames(repaired(recording, result), result)
    return judge_frames(timeline, rows, result.findings, spoilt, 0.3, VerdictSettings())


def test_a_passer_by_is_one_finding():
    (finding,) = told(take(), lost=range(80, 200), blocked=range(120, 170))
    assert (finding.code, finding.severity, finding.frames) == ("depth_mismatch", "warning", (120, 169))
    assert finding.message.endswith("Only 240 of the 360 frames of iphone are placed.")


def test_a_passer_by_does_not_hide_a_loss_elsewhere():
    findings = told(take(), lost=[*range(40), *range(200, 300)], blocked=range(40))
    assert judged(findings) == ("review", {"depth_mismatch", "frames_not_placed", "low_placed_share"})


def test_a_take_without_depth_fails_for_that_alone():
    recording = replace(take(np.arange(60)), why_no_depth="Film in the other mode.")
    recording.depths.frames = np.r_[:0]
    assert [(finding.code, finding.severity) for finding in told(recording, range(60))] == [("no_depth", "error")]


def test_lost_tracking_is_one_finding():
    recording = take()
    recording.odometry_from_cam[100:160] = np.nan
    assert [(finding.code, finding.severity) for finding in told(recording, range(100, 160))] == [
        ("tracking_lost", "warning")
    ]


def test_another_room_is_one_finding_and_is_not_blamed_on_a_repaired_lag():
    lag, room = told(take(image_lag=2), lost=range(360))
    assert (lag.code, lag.severity) == ("stream_offset", "warning")
    assert (room.code, room.severity) == ("low_placed_share", "error")
    assert "as nothing matches. Check that it and the scan are of the same room" in room.message
