"""A recording's clock made safe to compute with, and findings placed on it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ingest.arrays import Bools, Floats, Ints
from ingest.findings import Finding, Severity

Stretch = tuple[int, int]
"""First and last frame."""
Doubt = tuple[int, int, str]
"""First and last frame whose pose must not be called ok, and why."""

MAX_LISTED = 10
"""Places named one by one for a fault. A crew reads no longer list."""
MAX_TIMESTAMP = 1e20
"""Past any clock in any unit, and small enough to compute with."""
RECOVERY_ROWS = 30
"""A clock that has not caught up this many rows after running backwards was set back for good."""


@dataclass(frozen=True)
class Timeline:
    name: str
    seconds: Floats
    """(frames,) from the start, never falling; interpolated where a timestamp is not in order."""
    in_order: Bools
    step_s: float
    """The median time from one frame to the next."""

    @classmethod
    def of(cls, name: str, timestamps_s: Floats) -> "Timeline":
        rows = np.flatnonzero(np.abs(timestamps_s) < MAX_TIMESTAMP)
        steps = np.diff(timestamps_s[rows])
        step_s = float(np.median(steps[steps > 0])) if (steps > 0).any() else 1.0
        times, at_reset = _undo_resets(timestamps_s[rows], step_s)
        trusted = _surely_ascending(times) & ~at_reset
        in_order = np.zeros(len(timestamps_s), bool)
        in_order[rows[trusted]] = True
        frames = np.arange(len(timestamps_s))
        seconds = frames * step_s
        if trusted.any():
            seconds = seconds + np.interp(frames, rows[trusted], (times - rows * step_s)[trusted])
        return cls(name, np.maximum.accumulate(seconds - seconds[:1]), in_order, step_s)

    def __len__(self) -> int:
        return len(self.seconds)

    @property
    def whole(self) -> Stretch:
        return 0, len(self) - 1

    def finding(self, code: str, severity: Severity, stretch: Stretch, text: str) -> Finding:
        first, last = int(stretch[0]), int(stretch[1])
        start, end = (round(float(time), 3) for time in self.seconds.take([first, last], mode="clip"))
        place = f"frame {first} ({start:.1f} s)"
        if last > first:
            place = f"frames {first}-{last} ({start:.1f}-{end:.1f} s)"
        message = f"{self.name}, {place}: {text}"
        return Finding(
            code=code, severity=severity, message=message, file=self.name, frames=(first, last), seconds=(start, end)
        )

    def findings(self, code: str, severity: Severity, stretches: Sequence[Stretch], text: str) -> list[Finding]:
        return self.shortened([self.finding(code, severity, stretch, text) for stretch in stretches])

    def shortened(self, findings: Sequence[Finding]) -> list[Finding]:
        """The first few findings of one kind, and one more that stands for the rest."""
        if len(findings) <= MAX_LISTED + 1:
            return list(findings)
        rest = findings[MAX_LISTED:]
        frames = [frame for finding in rest for frame in finding.frames or ()]
        text = f"the fault named just before occurs in {len(rest)} more places. Film the take again."
        digest = self.finding(rest[0].code, rest[0].severity, (min(frames), max(frames)), text)
        return [*findings[:MAX_LISTED], digest]


def runs(mask: Bools) -> list[Stretch]:
    """The stretches in which `mask` is true."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
    return [(first, end - 1) for first, end in edges.tolist()]


def _undo_resets(times: Floats, step_s: float) -> tuple[Floats, Bools]:
    """Carry the clock on where it was set back for good, and mark the rows on either side."""
    back = np.flatnonzero(np.diff(times) <= 0)
    lost_s = step_s - (times[back + 1] - times[back])
    first, last = np.maximum(back - RECOVERY_ROWS, 0), np.minimum(back + 1 + RECOVERY_ROWS, len(times) - 1)
    lasting = times[last] - times[first] < (last - first) * step_s - lost_s / 2
    shifts, at_reset = np.zeros(len(times)), np.zeros(len(times), bool)
    shifts[back[lasting] + 1] = lost_s[lasting]
    at_reset[back[lasting]] = at_reset[back[lasting] + 1] = True
    return times + np.cumsum(shifts), at_reset


def _surely_ascending(times: Floats) -> Bools:
    """The rows that every longest ascending selection keeps: of two swapped or equal rows, neither."""
    before, after = _ascent_lengths(times), _ascent_lengths(-times[::-1])[::-1]
    usable = before + after == before.max(initial=0)
    return usable & (np.bincount(before, usable)[before] == 1)


def _ascent_lengths(values: Floats) -> Ints:
    """For each value, the most earlier values that can lead up to it in ascending order."""
    ends: list[float] = []
    lengths = np.zeros(len(values), int)
    for row, value in enumerate(values.tolist()):
        lengths[row] = length = bisect_left(ends, value)
        ends[length : length + 1] = [value]
    return lengths
