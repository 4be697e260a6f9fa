"""Whether a stream lags or leads the poses, decided from how each probe fits at each lag."""

from dataclasses import dataclass, field

import numpy as np

from ingest.arrays import Floats, Ints
from ingest.findings import Finding
from sync.probes import Track
from sync.timeline import Doubt, Stretch

MAX_LAG_S, MIN_LAGS, MAX_LAGS = 1.0, 6, 60
"""Lags are tried up to this time either way, but within these numbers of frames."""
MIN_PROBES = 8
SURE, CLEAR = 3.0, 2.0
"""In standard deviations of chance: how far a winner must beat the default, and every other distinct rival."""
MIN_GAIN = 1.05
"""However steady, a smaller gain in fit can come from the shape of the room."""
WHOLE_FRAMES = 0.25
"""A rolling shutter and the exposure time shift a frame's moment by less than this part of a frame."""
HARMLESS_M, HARMLESS_DEG = 0.03, 1.5
"""An uncorrected lag in which the camera moves less than this leaves the pose right."""


@dataclass
class Lag:
    frames: int = 0
    """The sample stored as frame f shows the moment of pose f - frames."""
    findings: list[Finding] = field(default_factory=list)
    doubtful: list[Doubt] = field(default_factory=list)


def lags_to_try(step_s: float) -> Ints:
    reach = round(np.clip(MAX_LAG_S / step_s, MIN_LAGS, MAX_LAGS))
    return np.arange(-reach, reach + 1)


def winner(misfits: Floats, default: int, min_gain: float = MIN_GAIN) -> int:
    """The column of (probes, candidates) misfits that clearly fits best, or else `default`.

    Neighbouring columns are alike, so the winner need not beat them. NaN means that a probe cannot tell.
    """
    told = np.isfinite(misfits).sum(axis=0) >= MIN_PROBES
    if not told[default]:
        return default
    columns = np.flatnonzero(told)
    best = int(columns[np.nanmean(_excess(misfits)[:, told], axis=0).argmin()])
    if _lead(misfits, best, default) < SURE or _ratio(misfits, best, default) < min_gain:
        return default
    rivals = columns[np.abs(columns - best) > 1]
    return best if all(_lead(misfits, best, rival) >= CLEAR for rival in rivals) else default


def find_lag(track: Track, kind: str, probes: Ints, lags: Ints, misfits: Floats) -> Lag:
    """Judge the (probes, lags) misfits of a stream's (probes, 3) frames. `kind` names its samples."""
    timeline, none = track.timeline, len(lags) // 2
    if change := _change(misfits, none):
        return _changing_lag(track, kind, probes, change[0], int(lags[change[1]]), int(lags[change[2]]))
    best = winner(misfits, none)
    if best == none:
        return Lag()
    lag, part = int(lags[best]), _part_of_a_frame(misfits, best)
    done = "This was corrected."
    if abs(part) > WHOLE_FRAMES:
        done = f"That is to the nearest frame (about {abs(lag + part):.1f}), and only whole frames were corrected."
    text = (
        f"the {kind} {_in_words(lag)} ({1000 * abs(lag) * timeline.step_s:.0f} ms). {done} "
        "Other tools will pair them wrongly, so update the app or export the recording again."
    )
    return Lag(lag, [timeline.finding("stream_offset", "warning", timeline.whole, text)])


def _changing_lag(track: Track, kind: str, probes: Ints, split: int, before: int, after: int) -> Lag:
    """Correct the longer part. The other is taken two probes further, as the change is placed no better."""
    timeline = track.timeline
    around: Stretch = int(probes[max(split - 2, 0), 0]), int(probes[min(split + 1, len(probes) - 1), 2])
    lag, rest = (before, (around[0], len(timeline) - 1)) if 2 * split >= len(probes) else (after, (0, around[1]))
    text = (
        f"the {kind} slip against the poses about here: before, they {_in_words(before)}; after, they "
        f"{_in_words(after)}. Frames {rest[0]}-{rest[1]} stay wrongly paired. Film them again."
    )
    harmful = (track.travel(rest, abs(after - before)) > (HARMLESS_M, HARMLESS_DEG)).any()
    doubtful = [(*rest, f"the {kind} are out of step with the poses")] if harmful else []
    return Lag(lag, [timeline.finding("stream_offset", "warning", around, text)], doubtful)


def _in_words(lag: int) -> str:
    if not lag:
        return "are in step"
    return f"{'lag' if lag > 0 else 'lead'} the poses by {abs(lag)} frame{'s' if abs(lag) > 1 else ''}"


def _change(misfits: Floats, none: int) -> tuple[int, int, int] | None:
    """The probe from which another lag holds, as after samples were lost, with the columns before and after."""
    if len(misfits) < 2 * MIN_PROBES:
        return None
    totals = np.cumsum(np.nan_to_num(_excess(misfits), nan=0.5), axis=0)
    costs = totals.min(axis=1) + (totals[-1] - totals).min(axis=1)
    split = int(costs.argmin()) + 1
    early, late = misfits[:split], misfits[split:]
    before, after = winner(early, none), winner(late, none)
    distinct = min(_lead(early, before, after), _lead(late, after, before)) >= CLEAR
    return (split, before, after) if distinct else None


def _excess(misfits: Floats) -> Floats:
    """How much worse than its best each candidate fits a probe, capped so that no one probe decides."""
    logs = np.log(misfits + 1e-9)
    return np.minimum(logs - np.fmin.reduce(logs, axis=1, keepdims=True), 1)


def _gains(misfits: Floats, better: int, worse: int) -> Floats:
    gains = np.log((misfits[:, worse] + 1e-9) / (misfits[:, better] + 1e-9))
    return gains[np.isfinite(gains)]


def _ratio(misfits: Floats, better: int, worse: int) -> float:
    gains = _gains(misfits, better, worse)
    return float(np.exp(np.median(gains))) if len(gains) else 1.0


def _lead(misfits: Floats, better: int, worse: int) -> float:
    """Wilcoxon's signed-rank statistic, in standard deviations. (Importing SciPy's would take a second.)"""
    gains = _gains(misfits, better, worse)
    ranks = np.arange(1, len(gains) + 1)
    return float(np.sign(gains[np.abs(gains).argsort()]) @ ranks / np.sqrt(max(int(ranks @ ranks), 1)))


def _part_of_a_frame(misfits: Floats, best: int) -> float:
    """Where the squared misfit, a parabola near its minimum, is least."""
    if not 0 < best < misfits.shape[1] - 1:
        return 0.0
    earlier, later = (max(_ratio(misfits, best, best + side), 1) for side in (-1, 1))
    # So sharp a minimum lies on the frame itself, and its neighbours are too far off for a parabola.
    if min(earlier, later) > 1 / WHOLE_FRAMES - 1:
        return 0.0
    return (earlier**2 - later**2) / (2 * max(earlier**2 + later**2 - 2, 1e-9))
