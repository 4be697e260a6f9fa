"""From the frames' statuses to findings, and so to the verdict."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from capture_server.qa.settings import VerdictSettings
from capture_server.result.report import Contents, Placement
from capture_server.result.tables import FrameRow, PhotoRow
from ingest.findings import Finding, Severity
from ingest.folder import listing
from sync.timeline import Stretch, Timeline, runs

JOINED_WITHIN_S = 0.5
"""Stretches with one fault and less than this between them are one place to film again."""


def missing_sensors(contents: Contents) -> list[Finding]:
    lacking = {
        "missing_scan": (contents.stations, "laser scan, so nothing can be placed. Add the scanner's E57 export"),
        "missing_photos": (contents.photos, "photos. Add the camera's card"),
        "missing_recording": (contents.frames, "phone recording. Add the app's whole export"),
    }
    return [
        Finding(code=code, severity="error", message=f"The capture has no readable {text}.")
        for code, (count, text) in lacking.items()
        if not count
    ]


def photo_findings(rows: Sequence[PhotoRow], explained: set[str], settings: VerdictSettings) -> list[Finding]:
    """`explained` names the photos whose loss an earlier finding accounts for."""
    placed = sum(row.status == "ok" for row in rows)
    findings = []
    severity: Severity = "error" if placed < settings.photos_to_review else "warning"
    severity_of_share = _severity(placed / len(rows), settings)
    # Where enough were taken and the share says what is wrong, taking more is the wrong advice.
    share_explains = len(rows) >= settings.photos_to_pass and severity_of_share in (severity, "error")
    if placed < settings.photos_to_pass and not share_explains:
        message = f"Too few photos: {placed} placed, and a room needs at least {settings.photos_to_pass}. Take more."
        findings.append(Finding(code="too_few_photos", severity=severity, message=message))
    if severity_of_share:
        message = (
            f"Only {placed} of the {len(rows)} photos are placed. Check that they and the scan are of the same room, "
            "unchanged, and shoot the others again."
        )
        findings.append(Finding(code="low_placed_share", severity=severity_of_share, message=message))
    if lost := tuple(row.name for row in rows if row.status != "ok" and row.name not in explained):
        message = (
            f"Not placed in the scan: {listing(lost)}. If they are of this room, shoot them again with more of the "
            "room in view."
        )
        findings.append(Finding(code="photo_not_placed", severity="info", message=message, photos=lost))
    return findings


def frame_findings(
    timeline: Timeline, rows: Sequence[FrameRow], max_depth_diff_m: float, settings: VerdictSettings
) -> list[Finding]:
    """Of one recording."""
    diffs = np.array([row.depth_diff_m for row in rows], float)
    lost = np.array([row.status != "ok" for row in rows])
    blocked = diffs > max_depth_diff_m

    def severity(first: int, last: int) -> Severity:
        return (
            "warning" if timeline.seconds[last] - timeline.seconds[first] >= settings.lost_seconds_to_warn else "info"
        )

    mismatches, unplaced = [], []
    for first, last in _stretches(timeline, blocked):
        text = (
            f"the phone's depth differs from the scan's by up to {np.nanmax(diffs[first : last + 1]):.1f} m. Someone "
            "was in the way, or something moved after the scan. Film that part again."
        )
        mismatches.append(timeline.finding("depth_mismatch", severity(first, last), (first, last), text))
    for first, last in _stretches(timeline, lost & ~blocked):
        text = f"not placed, as {rows[first].reason}. Film that part again, with more of the room in view."
        unplaced.append(timeline.finding("frames_not_placed", severity(first, last), (first, last), text))
    findings = timeline.shortened(_worst_first(mismatches)) + timeline.shortened(_worst_first(unplaced))
    if severity_of_share := _severity(1 - lost.mean(), settings):
        message = (
            f"Only {(~lost).sum()} of the {len(rows)} frames of {timeline.name} are placed. Check that it and the "
            "scan are of the same room, unchanged, and film it again."
        )
        findings.append(
            Finding(code="low_placed_share", severity=severity_of_share, message=message, file=timeline.name)
        )
    return findings


def placement(rows: Sequence[PhotoRow] | Sequence[FrameRow], max_depth_diff_m: float | None = None) -> Placement:
    statuses = [row.status for row in rows]

    def middle(column: str) -> float | None:
        values = [value for row in rows if row.status == "ok" and (value := getattr(row, column, None)) is not None]
        return round(median(values), 4) if values else None

    return Placement(
        given=len(rows),
        ok=statuses.count("ok"),
        unreliable=statuses.count("unreliable"),
        unregistered=statuses.count("unregistered"),
        median_sigma_mm=middle("sigma_mm"),
        median_residual_px=middle("residual_px"),
        median_depth_diff_m=middle("depth_diff_m"),
        over_depth_rule=max_depth_diff_m and sum((getattr(r, "depth_diff_m", 0) or 0) > max_depth_diff_m for r in rows),
    )


def _severity(placed_share: float, settings: VerdictSettings) -> Severity | None:
    if placed_share >= settings.share_to_pass:
        return None
    return "warning" if placed_share >= settings.share_to_review else "error"


def _stretches(timeline: Timeline, marked: np.ndarray) -> list[Stretch]:
    joined: list[Stretch] = []
    for first, last in runs(marked):
        if joined and timeline.seconds[first] - timeline.seconds[joined[-1][1]] < JOINED_WITHIN_S:
            first = joined.pop()[0]
        joined.append((first, last))
    return joined


def _worst_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.severity != "warning")
