"""From the frames' statuses to findings, and so to the verdict."""

from collections.abc import Sequence
from statistics import median, mode

import numpy as np

from capture_server.qa.settings import VerdictSettings
from capture_server.result.checks import RecordingCheck
from capture_server.result.report import Contents, Placement
from capture_server.result.tables import FrameRow, PhotoRow
from ingest.arrays import Bools
from ingest.findings import Finding, Severity
from ingest.folder import listing
from ingest.phone.recording import Recording
from sync.timeline import Stretch, Timeline, runs

JOINED_WITHIN_S = 0.5
"""Stretches with one fault and less than this between them are one place to film again."""
ENTERING_S = 1.0
"""Someone who blocks the view spoils frames for this long before and after, with too little of it to break the rule."""

_SPOIL_PHOTOS = ("blurred_photo", "unreadable_file")
_LACK_DATA = ("no_depth", "poses_only", "frame_count_mismatch", "unreadable_file", "tracking_lost")
"""These cost every frame of their stretch. The next ones may have been repaired."""
_SPOIL_FRAMES = ("depth_mismatch", "timestamp_order", "tracking_jump", "stream_offset", "intrinsics_implausible")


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


def judge_photos(rows: Sequence[PhotoRow], known: Sequence[Finding], settings: VerdictSettings) -> list[Finding]:
    """The `known` findings, and what the photos' statuses add to them."""
    lost = {row.name for row in rows if row.status != "ok"}
    losses = {finding: lost.intersection(finding.photos or ()) for finding in known if finding.code in _SPOIL_PHOTOS}
    unexplained = lost.difference(*losses.values())
    placed, findings = len(rows) - len(lost), list(known)
    severity: Severity = "error" if placed < settings.photos_to_review else "warning"
    severity_of_share = _severity(placed / len(rows), settings)
    # Where enough were taken and the share says what is wrong, taking more is the wrong advice.
    share_explains = len(rows) >= settings.photos_to_pass and severity_of_share in (severity, "error")
    if placed < settings.photos_to_pass and not share_explains:
        message = f"Too few photos: {placed} placed, and a room needs at least {settings.photos_to_pass}. Take more."
        findings.append(Finding(code="too_few_photos", severity=severity, message=message))
    if severity_of_share:
        tally = f"Only {placed} of the {len(rows)} photos are placed."
        if _rest_would_pass(placed, len(unexplained), settings):
            cause = max(losses, key=lambda finding: len(losses[finding]))
            findings = _with_tally(findings, cause, tally, severity_of_share)
        else:
            message = (
                f"{tally} Check that they and the scan are of the same room, unchanged, and shoot the others again."
            )
            findings.append(Finding(code="low_placed_share", severity=severity_of_share, message=message))
    if names := tuple(row.name for row in rows if row.name in unexplained):
        message = (
            f"Not placed in the scan: {listing(names)}. If they are of this room, shoot them again with more of the "
            "room in view."
        )
        findings.append(Finding(code="photo_not_placed", severity="info", message=message, photos=names))
    return findings


def spoilt_frames(recording: Recording, check: RecordingCheck) -> Bools:
    """The frames that cannot be `ok` for a fault that the check has reported. `recording` is the repaired one."""
    spoilt = ~np.isin(np.arange(len(recording)), recording.depths.frames) | (len(recording.images.frames) == 0)
    undecoded = [finding.frames for finding in check.findings if finding.code == "unreadable_file" and finding.frames]
    return spoilt | _marked(len(recording), [*undecoded, *(doubt[:2] for doubt in check.doubtful)])


def judge_frames(
    timeline: Timeline,
    rows: Sequence[FrameRow],
    known: Sequence[Finding],
    spoilt: Bools,
    max_depth_diff_m: float,
    settings: VerdictSettings,
) -> list[Finding]:
    """The `known` findings of one recording, and what its frames' statuses add. They account for the `spoilt` ones."""
    diffs = np.array([row.depth_diff_m for row in rows], float)
    lost = np.array([row.status != "ok" for row in rows])
    placed = int((~lost).sum())
    blocked = (diffs > max_depth_diff_m) & ~spoilt

    def severity(first: int, last: int) -> Severity:
        return (
            "warning" if timeline.seconds[last] - timeline.seconds[first] >= settings.lost_seconds_to_warn else "info"
        )

    mismatches, unplaced, obstructed = [], [], blocked.copy()
    for first, last in _stretches(timeline, blocked):
        text = (
            f"the phone's depth differs from the scan's by up to {np.nanmax(diffs[first : last + 1]):.1f} m. Someone "
            "was in the way, or something moved after the scan. Film that part again."
        )
        mismatches.append(timeline.finding("depth_mismatch", severity(first, last), (first, last), text))
        if severity(first, last) == "warning":
            start_s, end_s = timeline.seconds[first] - ENTERING_S, timeline.seconds[last] + ENTERING_S
            obstructed |= (timeline.seconds >= start_s) & (timeline.seconds <= end_s)
    # An obstacle is no explanation unless other frames show that this is the room.
    explained = lost & (spoilt | obstructed if placed else spoilt)
    for first, last in _stretches(timeline, lost & ~spoilt & ~obstructed) if placed else ():
        text = f"not placed, as {rows[first].reason}. Film that part again, with more of the room in view."
        unplaced.append(timeline.finding("frames_not_placed", severity(first, last), (first, last), text))
    findings = [*known, *timeline.shortened(_worst_first(mismatches))]
    if severity_of_share := _severity(placed / len(rows), settings):
        tally = f"Only {placed} of the {len(rows)} frames of {timeline.name} are placed"
        unexplained = np.flatnonzero(lost & ~explained)
        cause = _main_cause(findings, explained)
        if cause and _rest_would_pass(placed, len(unexplained), settings):
            findings = _with_tally(findings, cause, f"{tally}.", severity_of_share)
        else:
            reason = "" if placed else f", as {mode(row.reason for row in rows)}"
            message = f"{tally}{reason}. Check that it and the scan are of the same room, unchanged, and film it again."
            findings.append(
                Finding(code="low_placed_share", severity=severity_of_share, message=message, file=timeline.name)
            )
    return findings + timeline.shortened(_worst_first(unplaced))


def _rest_would_pass(placed: int, unexplained: int, settings: VerdictSettings) -> bool:
    """Whether the share is good, leaving aside the losses that a finding accounts for."""
    return placed >= settings.share_to_pass * (placed + unexplained)


def _with_tally(findings: Sequence[Finding], cause: Finding, tally: str, severity: Severity) -> list[Finding]:
    """One cause, one finding: the cause itself says how little is placed, and weighs as much as that does."""
    told = cause.model_copy(update={"severity": severity, "message": f"{cause.message} {tally}"})
    return [told if finding is cause else finding for finding in findings]


def _main_cause(findings: Sequence[Finding], explained: Bools) -> Finding | None:
    """The finding whose stretch is most like the explained frames, by intersection over union."""

    def likeness(finding: Finding) -> tuple[float, bool]:
        own = _marked(len(explained), [finding.frames] if finding.frames else [])
        return (own & explained).sum() / max((own | explained).sum(), 1), finding.code in _LACK_DATA

    causes = [finding for finding in findings if finding.code in (*_LACK_DATA, *_SPOIL_FRAMES)]
    return max(causes, key=likeness, default=None)


def _marked(count: int, stretches: Sequence[Stretch]) -> Bools:
    marked = np.zeros(count, bool)
    for first, last in stretches:
        marked[first : last + 1] = True
    return marked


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
