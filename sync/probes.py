"""Short stretches spread over a take, in which what a stream shows is compared with how the poses move.

A probe is three frames. Whatever grows steadily with time (drift, a scale error, an unreported distortion) cancels
between its two halves, and what remains is the hand's unsteadiness, which fits the poses at one lag only.
"""

from dataclasses import dataclass

import numpy as np

from ingest.arrays import Floats, Ints
from sync.timeline import Stretch, Timeline
from sync.tracking import moves

REACH_S = 0.15
"""From a probe's middle frame to the other two: about the time in which a hand's shake reverses."""
MIN_TURN_DEG, MIN_MOVE_M = 0.2, 0.005
"""A phone that moves less than this within a probe tells nothing."""
MAX_TURN_DEG, MAX_MOVE_M = 30.0, 0.8
"""Past this a probe's frames share too little of the view."""


@dataclass(frozen=True)
class Motion:
    """How the camera moves within one probe if the poses are taken at each of several lags."""

    cam_from_middle: Floats
    """(lags, 2, 4, 4) for the first and the last frame; NaN where the poses cannot say."""
    weights: Floats
    """(lags, 2) under which a misfit that grows steadily with time sums to nothing."""


class Track:
    """The poses that can be compared with each other: rigid, in order, and with no jump between them."""

    def __init__(self, timeline: Timeline, odometry_from_cam: Floats, jumps: list[int]) -> None:
        self.timeline = timeline
        self._poses = odometry_from_cam
        usable = timeline.in_order & np.isfinite(odometry_from_cam).all(axis=(1, 2))
        self._pieces = np.where(usable, np.searchsorted(jumps, np.arange(len(timeline)), side="right"), np.nan)

    def probes(self, stored: Ints, count: int) -> Ints:
        """Up to (count, 3) frames among `stored`, spread evenly over the time in which the phone moves."""
        stored = stored[stored < len(self.timeline)]
        if len(stored) < 3:
            return np.zeros((0, 3), int)
        reach = max(1, round(REACH_S / (self.timeline.step_s * np.median(np.diff(stored)))))
        # Probes much closer than this would repeat each other's evidence.
        middles = np.arange(reach, len(stored) - reach, max(1, reach // 2, len(stored) // (100 * count)))
        probes = stored[middles[:, None] + np.array([-reach, 0, reach])]
        probes = probes[np.ptp(self._pieces[probes], axis=1) == 0]
        move, turn = np.linalg.norm(moves(self._poses[probes[:, 0]], self._poses[probes[:, 2]]), axis=2).T
        probes = probes[((turn > MIN_TURN_DEG) | (move > MIN_MOVE_M)) & (turn < MAX_TURN_DEG) & (move < MAX_MOVE_M)]
        return probes[np.linspace(0, len(probes) - 1, min(len(probes), count)).round().astype(int)]

    def motion(self, probe: Ints, lags: Ints) -> Motion:
        wanted = probe - lags[:, None]
        rows = wanted.clip(0, len(self.timeline) - 1)
        known = (rows == wanted).all(axis=1) & (np.ptp(self._pieces[rows], axis=1) == 0)
        poses = self._poses[rows[known]]
        cam_from_middle = np.full((len(lags), 2, 4, 4), np.nan, np.float32)
        cam_from_middle[known] = np.linalg.inv(poses[:, ::2]) @ poses[:, 1:2]
        halves_s = np.diff(self.timeline.seconds[rows], axis=1) + 1e-9
        return Motion(cam_from_middle, (halves_s[:, ::-1] / halves_s.sum(axis=1, keepdims=True)).astype(np.float32))

    def travel(self, stretch: Stretch, frames: int) -> Floats:
        """The metres and degrees that the camera covers in so many frames, in the brisker parts of a stretch."""
        rows = np.arange(stretch[0], stretch[1] + 1 - frames)
        rows = rows[self._pieces[rows] == self._pieces[rows + frames]]
        if not len(rows):
            return np.full(2, np.inf)
        return np.quantile(np.linalg.norm(moves(self._poses[rows], self._poses[rows + frames]), axis=2), 0.9, axis=0)
