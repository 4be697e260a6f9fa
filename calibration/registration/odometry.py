"""The phone's own track: what it is worth, which frames to look at closely, and how a correction reaches the rest."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from calibration.poses import inverse, moved, step_between
from calibration.registration.terms import OdometryTerm
from ingest.arrays import Floats, Ints
from ingest.phone.recording import Recording
from sync.timeline import Timeline

KEYFRAME_S = 0.25
"""Odometry drifts by about a millimetre in this time."""
# Each pair is (radians, metres) of drift along one axis.
DRIFT_PER_ROOT_S = np.array([0.0004, 0.002])
DRIFT_PER_ROOT_MOTION = np.array([0.0006, 0.003])
GAP_S = 0.4
"""Apps that keep only keyframes take shorter steps than this, and track all the while."""
DRIFT_PER_S_OF_GAP = np.array([0.005, 0.015])
DRIFT_AT_A_JUMP = np.array([0.2, 0.2])


@dataclass(frozen=True)
class Odometry:
    """The frames that have a pose, as rows, with each jump bridged by the motion just before it."""

    frames: Ints
    time_s: Floats
    """Ascending, whatever the timestamps do."""
    odometry_from_cam: Floats
    velocity: Floats
    """(rows, 6) per second, as a step for `moved`."""
    variance: Floats
    """(rows, 2) of the drift since the first row."""
    jumps_before: Ints

    @classmethod
    def of(cls, recording: Recording, jumps: list[int]) -> "Odometry":
        frames = np.flatnonzero(np.isfinite(recording.odometry_from_cam).all((1, 2)))
        timeline, poses = Timeline.of(recording.name, recording.timestamps_s), recording.odometry_from_cam[frames]
        if len(frames) < 2:
            nothing = np.zeros((len(frames), 6))
            return cls(frames, nothing[:, 0], poses, nothing, nothing[:, :2], np.zeros(len(frames), int))
        dt = np.maximum(np.diff(timeline.seconds[frames]), timeline.step_s / 4)
        jumps_before = np.searchsorted(sorted(jumps), frames, side="right")
        jumped = np.diff(jumps_before) > 0
        steps = step_between(poses[:-1], poses[1:])
        bridged = poses.copy()
        for step, end in pairwise([*np.flatnonzero(jumped), len(steps)]):
            steps[step] = steps[step - 1] * min(dt[step], KEYFRAME_S) / dt[step - 1] if step else 0
            shift = moved(bridged[step], steps[step]) @ inverse(poses[step + 1])
            bridged[step + 1 : end + 1] = shift @ poses[step + 1 : end + 1]

        motion = np.linalg.norm(steps.reshape(-1, 2, 3), axis=2)
        variance = dt[:, None] * DRIFT_PER_ROOT_S**2 + motion * DRIFT_PER_ROOT_MOTION**2
        variance += (np.maximum(dt - GAP_S, 0)[:, None] * DRIFT_PER_S_OF_GAP) ** 2 + jumped[
            :, None
        ] * DRIFT_AT_A_JUMP**2
        # The shorter step counts for more, so a gap beside a frame says almost nothing about its velocity.
        rates, weights = np.pad(steps / dt[:, None] ** 2, ((1, 1), (0, 0))), np.pad(1 / dt, 1)[:, None]
        velocity = (rates[:-1] + rates[1:]) / (weights[:-1] + weights[1:])
        variance = np.cumsum(np.pad(variance, ((1, 0), (0, 0))), axis=0)
        return cls(frames, np.cumsum(np.pad(dt, (1, 0))), bridged, velocity, variance, jumps_before)

    def keyframes(self, with_image: Ints) -> Ints:
        """The frame that turns least, and so is sharpest, in each `KEYFRAME_S`."""
        rows = np.flatnonzero(np.isin(self.frames, with_image))
        window = self.time_s[rows] // KEYFRAME_S
        order = np.lexsort((np.linalg.norm(self.velocity[rows, :3], axis=1), window))
        return self.frames[rows[order[np.unique(window[order], return_index=True)[1]]]]

    def links(self, keys: Ints, slack: Floats | float = 1.0) -> list[OdometryTerm]:
        """Between successive ones of these rows, with `slack` times the expected drift."""
        motions = inverse(self.odometry_from_cam[keys[:-1]]) @ self.odometry_from_cam[keys[1:]]
        sigmas = np.reshape(slack, (-1, 1)) * np.sqrt(np.diff(self.variance[keys], axis=0)).repeat(3, axis=1)
        return list(map(OdometryTerm, range(len(motions)), motions, sigmas))

    def carry(self, world_from_cam: Floats, rows: Ints, to_rows: Ints, scale: float = 1.0) -> Floats:
        """Where the odometry leads from poses at `rows`."""
        motion = inverse(self.odometry_from_cam[rows]) @ self.odometry_from_cam[to_rows]
        motion[..., :3, 3] *= scale
        return world_from_cam @ motion

    def between(self, keys: Ints) -> tuple[Ints, Ints, Floats]:
        """For every row, the keyframes around it, and how much of the drift from one to the other lies before it."""
        rows = np.arange(len(self.frames))
        before = np.maximum(np.searchsorted(keys, rows, side="right") - 1, 0)
        after = np.minimum(np.searchsorted(keys, rows), len(keys) - 1)
        first, last = self.variance[keys[before], 1], self.variance[keys[after], 1]
        return (
            before,
            after,
            np.divide(self.variance[:, 1] - first, last - first, np.zeros(len(rows)), where=last > first),
        )

    def spread(self, keys: Ints, world_from_cam: Floats, sigmas: Floats, scale: float) -> tuple[Floats, Floats]:
        """Every row's pose and (radians, metres) sigma, from the keyframes' on either side.

        A gap or a jump holds nearly all of the drift between two keyframes, so it takes nearly all of the correction.
        """
        rows = np.arange(len(self.frames))
        before, after, share = self.between(keys)
        forward, backward = (self.carry(world_from_cam[k], keys[k], rows, scale) for k in (before, after))
        disagreement, share = step_between(forward, backward), share[:, None]
        slip = np.linalg.norm(disagreement.reshape(-1, 2, 3), axis=2) ** 2
        drifts = [3 * np.abs(self.variance - self.variance[keys[k]]) for k in (before, after)]
        variance = (1 - share) * sigmas[before] ** 2 + share * sigmas[after] ** 2 + share * (1 - share) * slip
        return moved(forward, share * disagreement), np.sqrt(
            variance + (1 - share) ** 2 * drifts[0] + share**2 * drifts[1]
        )
