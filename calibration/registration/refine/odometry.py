"""The phone's own track: what it is worth, which frames to look at closely, and how a correction reaches the rest."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.ndimage import median_filter

from calibration.geometry.poses import SAME_POSE_M, apart_m, inverse, moved, step_between
from calibration.registration.refine.terms import OdometryTerm
from ingest.arrays import Bools, Floats, Ints
from ingest.phone.recording import Recording
from sync.timeline import Timeline

KEYFRAME_S = 1 / 3
"""Closer keyframes see the same patches with the same errors, and add nothing."""
DRIFT_PER_S = np.array([0.0008, 0.002, 0.0008, 0.006, 0.006, 0.006])
"""Radians about, and metres along, the odometry's axes. Gravity holds the tilt, and nothing holds the heading."""
STEADY_S = 2.0
"""The drift keeps its direction for about this long. Taken for noise, it would bend the ends of every stretch."""
STEADY_LINKS = 4
"""Earlier links than these say nothing more about it."""
SLIP_SIGMAS, SLIP_LINKS = 5, 7
"""A slip stands out from the links around it. Where they all disagree with the poses, it is the poses that are bent."""
# On top of that, at random. Each pair is (radians, metres) along one axis.
DRIFT_PER_ROOT_S = np.array([0.00015, 0.0007])
DRIFT_PER_ROOT_MOTION = np.array([0.0002, 0.001])
BLIND_S = 0.12
GAP_S = 0.4
"""Apps that keep only keyframes take shorter steps than this, and track all the while."""
DRIFT_PER_S_OF_GAP = np.array([0.005, 0.015])
DRIFT_AT_A_JUMP = np.array([0.2, 0.2])
LEAST_KINK, KINK_FACTOR, KINK_STEPS = np.array([0.005, 0.01]), 5, 31
"""A kink departs from the steps beside it by this much, and this many times what the steps around it do."""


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
    """(rows, 2) of the random part of the drift since the first row."""
    jumps_before: Ints
    blind_before: Ints
    """Steps so long or so abrupt that a jump could hide in them."""

    @classmethod
    def of(cls, recording: Recording, jumps: list[int]) -> "Odometry":
        frames = np.flatnonzero(np.isfinite(recording.odometry_from_cam).all((1, 2)))
        timeline, poses = Timeline.of(recording.name, recording.timestamps_s), recording.odometry_from_cam[frames]
        if len(frames) < 2:
            nothing = np.zeros((len(frames), 6))
            return cls(frames, nothing[:, 0], poses, nothing, nothing[:, :2], *np.zeros((2, len(frames)), int))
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
        variance += (np.maximum(dt - GAP_S, 0)[:, None] * DRIFT_PER_S_OF_GAP) ** 2
        kinks = _kinks(steps, dt)
        variance += jumped[:, None] * DRIFT_AT_A_JUMP**2 + kinks**2
        # The shorter step counts for more, so a gap beside a frame says almost nothing about its velocity.
        rates, weights = np.pad(steps / dt[:, None] ** 2, ((1, 1), (0, 0))), np.pad(1 / dt, 1)[:, None]
        velocity = (rates[:-1] + rates[1:]) / (weights[:-1] + weights[1:])
        variance = np.cumsum(np.pad(variance, ((1, 0), (0, 0))), axis=0)
        time_s, blind_before = np.cumsum(np.r_[0, dt]), np.cumsum(np.r_[0, (dt > BLIND_S) | kinks.any(1)])
        return cls(frames, time_s, bridged, velocity, variance, jumps_before, blind_before)

    def keyframes(self, with_image: Ints, fidelity: Ints) -> Ints:
        """In each `KEYFRAME_S`, of the images of highest fidelity, the one that turns least and so is sharpest."""
        _, rows, images = np.intersect1d(self.frames, with_image, return_indices=True)
        window, turn = self.time_s[rows] // KEYFRAME_S, np.linalg.norm(self.velocity[rows, :3], axis=1)
        order = np.lexsort((turn, -fidelity[images], window))
        return self.frames[rows[order[np.unique(window[order], return_index=True)[1]]]]

    def links(self, keys: Ints, world_from_cam: Floats | None = None, slack: float = 1.0) -> list[OdometryTerm]:
        """Between successive ones of these rows, with `slack` times the expected drift.

        Where the rows' poses so far leave the odometry by far more, it slipped unseen, and must not drag them along.
        But where the checks would have seen a jump, a small slip is rather the pull of furniture that has moved.
        """
        track, span_s = self.odometry_from_cam[keys], np.diff(self.time_s[keys])
        motions, random = inverse(track[:-1]) @ track[1:], slack**2 * np.diff(self.variance[keys], axis=0)
        if world_from_cam is not None:
            carried = world_from_cam[:-1] @ motions
            slips = (step_between(carried, world_from_cam[1:]).reshape(-1, 2, 3) ** 2).sum(2)
            expected = random + (slack * span_s[:, None] * DRIFT_PER_S[[1, 3]]) ** 2
            stands_out = slips > SLIP_SIGMAS**2 * (expected + median_filter(slips, (SLIP_LINKS, 1), mode="mirror"))
            far = apart_m(carried, world_from_cam[1:]) > SAME_POSE_M
            random += slips * ((stands_out & ~self.watched(keys)[:, None]) | far[:, None])
        middle_s, axes = self.time_s[keys[1:]] - span_s / 2, np.kron(np.eye(2), track[:-1, :3, :3])

        def term(last: int) -> OdometryTerm:
            first = max(last + 1 - STEADY_LINKS, 0)
            ours = slice(first, last + 1)
            apart = np.sqrt(3) * np.abs(middle_s[ours, None] - middle_s[ours]) / STEADY_S
            steady = (1 + apart) * np.exp(-apart) * np.outer(span_s[ours], span_s[ours])  # Matérn's kernel.
            covariance = (slack * DRIFT_PER_S[:, None, None]) ** 2 * steady
            covariance += random[ours].T.repeat(3, axis=0)[..., None] * np.eye(len(steady))
            shares = np.linalg.inv(np.linalg.cholesky(covariance))[:, -1]
            return OdometryTerm(first, motions[ours], np.ascontiguousarray(shares.T[..., None] * axes[ours]))

        return list(map(term, range(len(motions))))

    def watched(self, keys: Ints) -> Bools:
        """Between successive ones of these rows: whether the checks would have seen a jump, and saw none."""
        return np.diff(self.jumps_before[keys] + self.blind_before[keys]) == 0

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
        steady, span_s = (DRIFT_PER_S.reshape(2, 3) ** 2).sum(1), self.time_s[keys[after]] - self.time_s[keys[before]]
        slip = np.maximum((disagreement.reshape(-1, 2, 3) ** 2).sum(2) - 4 * steady * span_s[:, None] ** 2, 0)
        drifts = [3 * np.abs(self.variance - self.variance[keys[k]]) for k in (before, after)]
        since_s, until_s = (np.abs(self.time_s - self.time_s[keys[k]]) for k in (before, after))
        # Between two keyframes a steady drift cancels, and only its change is left.
        adrift_s = np.where(before == after, since_s, since_s * until_s / (since_s + until_s + STEADY_S))
        variance = (1 - share) * sigmas[before] ** 2 + share * sigmas[after] ** 2 + share * (1 - share) * slip
        variance += (1 - share) ** 2 * drifts[0] + share**2 * drifts[1] + adrift_s[:, None] ** 2 * steady
        return moved(forward, share * disagreement), np.sqrt(variance)


def _kinks(steps: Floats, dt: Floats) -> Floats:
    """(steps, 2) radians and metres: either a jolt of the hand or a jump too small for the checks. Mostly zero."""
    rates = steps / dt[:, None]
    surprises, changes = (
        np.linalg.norm((rates - expected).reshape(-1, 2, 3), axis=2) * dt[:, None]
        for expected in (median_filter(rates, (5, 1), mode="nearest"), np.r_[rates[:1], rates[:-1]])
    )
    limits = LEAST_KINK + KINK_FACTOR * median_filter(changes, (KINK_STEPS, 1), mode="mirror")
    return surprises * (surprises > limits).any(1, keepdims=True)
