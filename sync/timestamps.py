"""Order, gaps and rate of a recording's timestamps."""

import numpy as np
from pydantic import Field

from ingest.findings import Finding, Severity
from ingest.phone.recording import Recording
from ingest.settings import SettingsGroup
from sync.timeline import MAX_LISTED, Timeline, runs

KEYFRAME_APPS = ("Polycam", "3D Scanner App")
"""They save a frame when they see fit, so a pause is no fault, however regular the rest looks."""
VIDEO_STEP_S = 0.05
"""No app picks keyframes this often, so a take with shorter steps has a steady rate, however it jitters."""
JITTER_S = 0.006
"""Well under the 1/60 s by which the steps between keyframes differ."""
LONG_GAP_S = 0.15
"""Among many gaps, only those longer than this are worth a finding of their own."""
STEADY_SHARE = 0.9
"""The share of a slower take's steps that are whole periods, if it has a steady rate."""


class TimestampSettings(SettingsGroup):
    harmless_gap_frames: int = Field(2, ge=0)
    """A busy phone skips a frame or two, and nothing of the room is lost."""
    max_dropped_share: float = Field(0.1, ge=0)
    """Short gaps that add up to more than this mean an overheated or overloaded phone."""
    rate_tolerance: float = Field(0.1, gt=0)
    """Clocks differ by a fraction of a percent; a throttled phone halves its rate."""


def check_timestamps(timeline: Timeline, recording: Recording, settings: TimestampSettings) -> list[Finding]:
    text = (
        "timestamps are repeated, missing or out of order, so these frames are not trusted. "
        "Copy the recording from the phone again, without editing or sorting its files."
    )
    findings = timeline.findings("timestamp_order", "warning", runs(~timeline.in_order), text)
    period_s, nominal_fps = steady_period_s(timeline), recording.nominal_fps
    if period_s is None or recording.format.startswith(KEYFRAME_APPS):
        return findings
    if nominal_fps and abs(1 / (period_s * nominal_fps) - 1) > settings.rate_tolerance:
        text = (
            f"filmed at {1 / period_s:.3g} FPS, though the app says {nominal_fps:.3g}. "
            "Let the phone cool, turn off Low Power Mode, check the app's rate and film again."
        )
        findings.append(timeline.finding("frame_rate", "warning", timeline.whole, text))
    return findings + _gaps(timeline, period_s, settings)


def steady_period_s(timeline: Timeline) -> float | None:
    """The time between frames when none is dropped; None if the frames keep to no beat."""
    steps = np.diff(timeline.seconds)[timeline.in_order[1:] & timeline.in_order[:-1]]
    if len(steps) < 2:
        return None
    # The median is two periods once most steps hold a gap.
    short = float(np.quantile(steps, 0.25, method="lower"))
    period_s = float(steps[(steps > 0.45 * short) & (steps < short + max(0.5 * short, 2 * JITTER_S))].mean())
    periods = np.maximum(np.round(steps / period_s), 1)
    on_beat = np.abs(steps - periods * period_s) < JITTER_S
    return period_s if period_s < VIDEO_STEP_S or on_beat.mean() >= STEADY_SHARE else None


def _gaps(timeline: Timeline, period_s: float, settings: TimestampSettings) -> list[Finding]:
    rows = np.flatnonzero(timeline.in_order)
    steps = np.diff(timeline.seconds[rows])
    # Rounded down a little: one late timestamp is no lost frame.
    missing = np.floor(steps / period_s + 0.35) - np.diff(rows)
    gaps = np.flatnonzero(missing > 0)
    listed = gaps
    if len(gaps) > MAX_LISTED:
        longest = np.sort(gaps[np.argsort(-missing[gaps], kind="stable")[:MAX_LISTED]])
        listed = longest[(missing[longest] > settings.harmless_gap_frames) & (steps[longest] > LONG_GAP_S)]

    def finding(first: int, last: int, text: str, serious: bool) -> Finding:
        severity: Severity = "warning" if serious else "info"
        remedy = "Let the phone cool, close other apps and film this part again." if serious else "Nothing to do."
        return timeline.finding("dropped_frames", severity, (rows[first], rows[last + 1]), f"{text}. {remedy}")

    findings = []
    for gap in listed:
        lost = "1 frame is" if missing[gap] == 1 else f"{missing[gap]:.0f} frames are"
        text = f"{lost} missing, in a gap of {steps[gap]:.2f} s"
        findings.append(finding(int(gap), int(gap), text, missing[gap] > settings.harmless_gap_frames))
    if len(rest := np.setdiff1d(gaps, listed)):
        total = missing[rest].sum()
        text = (
            f"{total:.0f} frames are missing in {len(rest)} gaps of up to {steps[rest].max():.2f} s; "
            f"the take averages {(len(timeline) - 1) / timeline.seconds[-1]:.3g} FPS instead of {1 / period_s:.3g}"
        )
        many = total > settings.max_dropped_share * (len(timeline) + total)
        findings.append(finding(rest[0], rest[-1], text, many or missing[rest].max() > settings.harmless_gap_frames))
    return findings
