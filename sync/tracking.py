"""Motion that no hand makes (tracking jumps), and motion too fast for sharp frames."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pydantic import Field

from ingest.arrays import Bools, Floats
from ingest.findings import Finding
from ingest.settings import SettingsGroup
from sync.timeline import Stretch, Timeline, runs

HAND_M_S2, HAND_DEG_S2 = 10.0, 1000.0
"""A brisk hand's acceleration: the longer a step lasts, the further it may depart from its neighbours."""
HAND_M_S, HAND_DEG_S = 1.0, 400.0
"""No hand keeps that up. In a long step it can stop, and then go the other way at this speed."""
NEIGHBOURS = 5
"""Steps whose median velocity predicts the middle one. Two of them may be jumps."""
NOISE_STEPS, NOISE_FACTOR = 20, 5.0
"""A jump stands out by this factor from the unsteadiness of this many steps on either side."""
SWING_FACTOR = 3.0
"""How far a swing's peak may rise, over the change of velocity on its gentler flank."""
BLIND_S = 1.0
"""In a gap this long the phone can have been carried anywhere nearby."""
GLITCH_FRAMES = 5
"""A pose that leaps back within this many frames was a stray one, and the track goes on."""
MIN_FAST_S = 0.1
"""Less fast motion than this, in all, is not worth a word."""
RUNNING_M_S = 10.0
"""Nobody films a room at this speed."""
REMEDY = "Keep the camera uncovered and some furniture in view, and film this part again."


class TrackingSettings(SettingsGroup):
    min_jump_m: float = Field(0.02, gt=0)
    min_jump_deg: float = Field(1.5, gt=0)
    """About three times what ARKit's poses wobble from frame to frame in a fast pan."""
    max_turn_deg_s: float = Field(90.0, gt=0)
    """Smears a 1920 px frame by over 20 px at an indoor exposure of 1/100 s."""
    max_speed_m_s: float = Field(1.5, gt=0)
    """Smears things 1 m away as much."""
    max_fast_s: float = Field(1.5, gt=0)
    max_fast_share: float = Field(0.5, gt=0)
    """A quick turn leaves sharp frames on both sides. Longer than this, or over this share of a take, does not."""


@dataclass(frozen=True)
class Tracking:
    findings: list[Finding]
    jumps: list[int]
    """Frames whose pose does not continue from the last pose before it."""
    strays: list[Stretch]
    """Frames whose poses leave the track for a moment, or stand still until it jumps."""


def moves(start: Floats, end: Floats) -> Floats:
    """(n, 2, 3) translations in metres and rotation vectors in degrees, between two sets of (n, 4, 4) poses."""
    turn = end[:, :3, :3] @ start[:, :3, :3].transpose(0, 2, 1)
    axes = (turn - turn.transpose(0, 2, 1))[:, (2, 0, 1), (1, 2, 0)] / 2
    sines = np.linalg.norm(axes, axis=1, keepdims=True)
    angles = np.arctan2(sines, (np.trace(turn, axis1=1, axis2=2)[:, None] - 1) / 2)
    # An exact half turn leaves no axis here, and any will do.
    turns = np.degrees(angles) * np.where(sines > 1e-12, axes / np.maximum(sines, 1e-12), (1, 0, 0))
    return np.stack([end[:, :3, 3] - start[:, :3, 3], turns], axis=1)


def check_tracking(timeline: Timeline, odometry_from_cam: Floats, settings: TrackingSettings) -> Tracking:
    """The (frames, 4, 4) poses are rigid or NaN."""
    rows = np.flatnonzero(timeline.in_order & np.isfinite(odometry_from_cam).all(axis=(1, 2)))
    if len(rows) < 4:
        return Tracking([], [], [])
    poses, steps_s = odometry_from_cam[rows], np.maximum(np.diff(timeline.seconds[rows]), 1e-6)
    steps = moves(poses[:-1], poses[1:])
    surprises, limits = _surprises(steps, steps_s, settings)
    leaps = (np.linalg.norm(surprises, axis=2) > limits).any(axis=1) & (steps_s < BLIND_S)
    frozen_since = {last + 1: first for first, last in runs((poses[1:] == poses[:-1]).all(axis=(1, 2)))}

    findings, jumps, strays = [], [], []
    pending = np.flatnonzero(leaps)[::-1].tolist()
    while pending:
        step = pending.pop()
        before, after = int(rows[step]), int(rows[step + 1])
        metres, degrees = np.linalg.norm(surprises[step], axis=1)
        leap = f"by {100 * metres:.0f} cm and {degrees:.1f} degrees"
        back = pending[-1] if pending and pending[-1] - step <= GLITCH_FRAMES else None
        if back is not None and (np.linalg.norm(surprises[step] + surprises[back], axis=1) < limits[step]).all():
            strays.append((after, int(rows[back])))
            after = int(rows[pending.pop() + 1])
            text = f"the phone's tracking strays {leap} and comes back. The poses in between are left out."
        else:
            jumps.append(after)
            text = f"the phone's tracking jumps {leap}. The two sides are registered separately."
            if step in frozen_since:
                strays.append((int(rows[frozen_since[step] + 1]), before))
        findings.append(timeline.finding("tracking_jump", "warning", (before, after), f"{text} {REMEDY}"))

    speeds = np.linalg.norm(steps - surprises * leaps[:, None, None], axis=2) / steps_s[:, None]
    if (usual := np.median(speeds[:, 0])) > RUNNING_M_S:
        text = (
            f"the phone seems to move at {usual:.3g} m/s, so positions are not in metres or times not in seconds. "
            "Export the recording from the app again."
        )
        return Tracking([timeline.finding("intrinsics_implausible", "warning", timeline.whole, text)], jumps, strays)
    fast = np.zeros(len(timeline), bool)
    fast[rows[1:]] = (speeds > (settings.max_speed_m_s, settings.max_turn_deg_s)).any(axis=1) & (steps_s < BLIND_S)
    return Tracking(timeline.shortened(findings) + _fast_motion(timeline, fast, settings), jumps, strays)


def _surprises(steps: Floats, steps_s: Floats, settings: TrackingSettings) -> tuple[Floats, Floats]:
    """(steps, 2, 3) what each step has beyond its neighbours' velocity, and (steps, 2) how much it may have."""
    velocities = steps / steps_s[:, None, None]
    expected = _running_median(velocities)
    surprises = steps - expected * steps_s[:, None, None]
    # Timestamps can bunch, though the frames do not.
    spans_s = np.maximum(steps_s, _running_median(steps_s))
    leeway = np.minimum(
        np.outer(spans_s, (HAND_M_S2, HAND_DEG_S2)), np.linalg.norm(expected, axis=2) + np.array([HAND_M_S, HAND_DEG_S])
    )
    limits = leeway * spans_s[:, None] + np.array([settings.min_jump_m, settings.min_jump_deg])
    changes = np.linalg.norm(np.diff(velocities, axis=0), axis=2)
    # A swing of the hand builds up over the steps before and dies down over those after. A jump does neither.
    padded = np.pad(changes, ((2, 2), (0, 0)))
    limits += SWING_FACTOR * np.minimum(padded[:-3], padded[3:]) * spans_s[:, None]
    for step in np.flatnonzero((np.linalg.norm(surprises, axis=2) > limits).any(axis=1)):
        noise = np.quantile(changes[max(step - NOISE_STEPS, 0) : step + NOISE_STEPS], 0.7, axis=0, method="lower")
        limits[step] = np.maximum(limits[step], NOISE_FACTOR * noise * spans_s[step])
    return surprises, limits


def _running_median(values: Floats) -> Floats:
    width = min(NEIGHBOURS, len(values))
    medians = np.median(sliding_window_view(values, width, axis=0), axis=-1)
    return medians.take(np.arange(len(values)) - width // 2, axis=0, mode="clip")


def _fast_motion(timeline: Timeline, fast: Bools, settings: TrackingSettings) -> list[Finding]:
    if fast.sum() * timeline.step_s < MIN_FAST_S:
        return []
    stretches = runs(fast)
    too_fast = "the phone moves too fast for sharp frames"
    long = [(a, b) for a, b in stretches if timeline.seconds[b] - timeline.seconds[a] > settings.max_fast_s]
    if long and fast.mean() <= settings.max_fast_share:
        return timeline.findings("fast_motion", "warning", long, f"{too_fast}. Film this part again, more slowly.")
    whole, text = (stretches[0][0], stretches[-1][1]), f"{too_fast} in {fast.sum()} of {len(fast)} frames."
    if fast.mean() > settings.max_fast_share:
        return [timeline.finding("fast_motion", "warning", whole, f"{text} Film the take again, more slowly.")]
    return [timeline.finding("fast_motion", "info", whole, f"{text} Turn more slowly next time.")]
