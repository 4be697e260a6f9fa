"""Step 4: one recording's keyframes, its lens and its shutter, solved together against the scan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter

from calibration.geometry.poses import apart_m, spaced
from calibration.geometry.solver import Estimate, Problem, Term
from calibration.registration.judge.displaced import Displaced
from calibration.registration.judge.support import (
    SLIP_M,
    Votes,
    borne_out,
    discounted,
    fits_elsewhere,
    overruled,
    slipped,
    weigh,
)
from calibration.registration.locate.anchors import Anchor, anchors_by_image, follow_anchors
from calibration.registration.locate.features import Features, Landmarks, detect, lift
from calibration.registration.locate.matching import Matcher
from calibration.registration.locate.shapes import anchors_by_shape, settle_by_depth
from calibration.registration.refine.comparison import COARSE, COARSE_ROUNDS, FINE, MEDIUM, at_rest, guide_for, settle
from calibration.registration.refine.keyframes import Evidence, Keyframe, observe
from calibration.registration.refine.odometry import Odometry
from calibration.registration.refine.patches import Scale
from calibration.registration.refine.terms import ODOMETRY_SCALE, READOUT_S, SHARED, corrected
from calibration.scan.shell import Shell
from calibration.scan.surface import Surface
from calibration.settings import ReliabilitySettings
from ingest.arrays import Bools, Floats, Ints
from ingest.parallel import parallel_map

WIDE_GATE_M, GATE_M = 0.15, 0.05
"""How far a depth may lie from the scan, while the poses are rough and afterwards."""
ROUGH_SLACK = 5
"""Until the keyframes have voted, odometry that drifts more than it should must not hold them off the scan."""
ROUNDS, FEW_DENIALS = 3, 0.08
"""It starts again from the confirmed keyframes while more than this share deny their poses."""
APPROACHES, DRAWN_ALONG = 3, 3
"""The second is how many keyframes on either side the odometry draws after one that furniture pulls."""
PHONE_SIGMA = np.array([0.02, 0.0005, 0.002, 0.002, 0.1, 0.1, 0, 0, 0.01, 0.02, 0.01])
"""Of each shared unknown. ARKit's intrinsics are good to about a percent, but leave out the distortion."""
AS_REPORTED = np.array([0, 0.0015, 0.0015, 0.0015, 0, 0, 0, 0, 0, 0, 0.003])
"""Images tell the aspect, the principal point and the depth's scale from a change of pose only to about this. The
factory measured them better, so a phone that comes out within it is taken at its word."""
SIGMA_FACTOR = 1.8
"""Successive keyframes share errors that the solver takes as independent. Measured against simulated truth."""
ANCHOR_SPACING_M = 1.2
"""By `apart_m`: about half of the view has changed."""
STEPS_PER_KEYFRAME = 4

UNCONFIRMED = "nothing in this stretch confirms its place in the scan"
OFF_TRACK = "this stretch fits the scan only off the phone's own track: furniture may have moved"
AMBIGUOUS = "this stretch fits two places in the scan that look alike"


class Trajectory(NamedTuple):
    world_from_cam: Floats
    """For each row of the odometry."""
    sigmas: Floats
    """(rows, 2) radians and metres."""
    doubts: list[str]
    """For each row, why its stretch is not to be trusted; empty if it is."""
    shared: Floats
    landmarks: list[Landmarks]
    """The confirmed keyframes that have features, for photos to be matched to."""
    moved_m: Floats
    """(n, 3) places where it saw that furniture has moved."""


class _Solution(NamedTuple):
    estimate: Estimate
    sigmas: Floats
    confirmed: Bools
    doubts: list[str]
    denied_share: float
    moved_m: Floats

    @property
    def shaky(self) -> bool:
        """A start from few anchors can leave whole stretches just out of the patches' reach."""
        return self.denied_share > FEW_DENIALS and bool(self.confirmed.any())

    def holds(self, k: int) -> bool:
        return self.doubts[k] != UNCONFIRMED and (self.confirmed[k] or not self.shaky)


@dataclass(frozen=True)
class Take:
    """One recording, ready to be placed."""

    surface: Surface
    odometry: Odometry
    rows: Ints
    """Of the odometry: those of the keyframes."""
    keyframes: Sequence[Keyframe]
    settings: ReliabilitySettings
    advance: Callable[[int], None]
    _features: dict[int, Features] = field(default_factory=dict)

    @cached_property
    def _shell(self) -> Shell:
        return Shell(self.surface)

    def place_by_images(self, index: Sequence[Landmarks]) -> Trajectory | None:
        """None if no keyframe can be located. Every keyframe is tried only where a few were not enough."""
        matcher, anchors = Matcher(index), list[Anchor]()

        def anchors_of(k: int) -> list[Anchor]:
            self._features[k] = detect(self.keyframes[k].image())
            return anchors_by_image(self.surface, k, self.keyframes[k], matcher.search(self._features[k]))

        solution: _Solution | None = None
        untried = spaced(self.odometry.odometry_from_cam[self.rows], ANCHOR_SPACING_M)
        for _ in range(ROUNDS):
            found = [anchor for each in parallel_map(anchors_of, untried) for anchor in each]
            anchors += found
            if solution is None:
                solution = self._solve(anchors, coloured=True) if anchors else None
            elif solution.shaky or any(apart_m(solution.estimate[0][k], pose) > SLIP_M / 2 for k, pose, _ in found):
                known = [Anchor(k, solution.estimate[0][k], 0.0) for k in np.flatnonzero(solution.confirmed).tolist()]
                solution = self._solve(anchors + known, coloured=True)
            untried = [
                k for k in range(len(self.rows)) if k not in self._features and not (solution and solution.holds(k))
            ]
        return solution and self._spread(solution)

    def place_by_depth(self, up: Floats) -> Trajectory | None:
        """For a scan without colour, in which `up` is against gravity."""
        anchors = anchors_by_shape(self.surface, up, self.odometry, self.rows, self.keyframes)
        return self._spread(self._solve(anchors, coloured=False)) if anchors else None

    def _solve(self, anchors: list[Anchor], coloured: bool) -> _Solution:
        start = follow_anchors(self.surface, self.odometry, self.rows, self.keyframes, anchors)
        self.advance(len(start))
        # Depth alone cannot tell the lens from its own slow errors.
        sigma = PHONE_SIGMA * (coloured or np.arange(SHARED) > READOUT_S)
        estimate, votes, displaced = self._approach_the_room(start, sigma, coloured)
        evidence = self._observe(estimate, FINE if coloured else None, GATE_M, displaced)
        problem = self._problem(estimate, evidence, votes.agrees, ~votes.contradicted, sigma)
        problem, estimate = _as_reported(problem, problem.solve(estimate, iterations=5), AS_REPORTED)
        doubts = self._doubts(estimate, votes, anchors, coloured)
        sigmas = SIGMA_FACTOR * problem.pose_sigmas(estimate)
        return _Solution(estimate, sigmas, votes.confirmed, doubts, votes.contradicted.mean(), displaced.centres_m)

    def _approach_the_room(self, start: Floats, sigma: Floats, coloured: bool) -> tuple[Estimate, Votes, Displaced]:
        """Keyframes that moved furniture has drawn aside go back to the odometry, and approach again without it."""
        displaced, freed = Displaced(self._shell, []), np.zeros(len(start), bool)
        for _ in range(APPROACHES):
            estimate, evidence = self._approach(start, sigma, coloured, displaced)
            displaced = Displaced(self._shell, [each.comparison for each in evidence])
            pulled = np.array([displaced.pulls(each.comparison) for each in evidence])
            if not (pulled & ~freed).any():
                break
            loose = maximum_filter(pulled, 2 * DRAWN_ALONG + 1)
            start, freed = self._problem(estimate, evidence, ~loose, ~loose, sigma).solve(estimate)[0], freed | loose
        votes = weigh(self._shell, evidence, self.settings, coloured)
        return estimate, discounted(votes, pulled, self.odometry.watched(self.rows)), displaced

    def _approach(
        self, start: Floats, sigma: Floats, coloured: bool, displaced: Displaced
    ) -> tuple[Estimate, list[Evidence]]:
        """From rough poses to within reach of the finest patches."""
        estimate, everything = Estimate(start, np.zeros(SHARED)), np.ones(len(start), bool)
        for _ in range(COARSE_ROUNDS):
            evidence = self._observe(estimate, COARSE if coloured else None, WIDE_GATE_M, displaced)
            problem = self._problem(estimate, evidence, everything, everything, sigma, ROUGH_SLACK if coloured else 1)
            before, estimate = estimate.world_from_cam, problem.solve(estimate, iterations=6)
            if at_rest(before, estimate.world_from_cam, self.keyframes[0].lens).mean() > 0.9:
                break
        evidence = self._observe(estimate, MEDIUM if coloured else None, GATE_M, displaced)
        problem = self._problem(estimate, evidence, everything, everything, sigma)
        _, estimate = _as_reported(problem, problem.solve(estimate, iterations=5), 2 * AS_REPORTED)
        return estimate, evidence

    def _observe(self, estimate: Estimate, scale: Scale | None, gate_m: float, displaced: Displaced) -> list[Evidence]:
        def look(k: int) -> Evidence:
            self.advance(1)
            evidence = observe(self.surface, k, self.keyframes[k], estimate[0][k], estimate.shared, scale, gate_m)
            return displaced.left_out(evidence, estimate[0][k])

        return list(parallel_map(look, range(len(self.rows))))

    def _problem(
        self,
        estimate: Estimate,
        evidence: list[Evidence],
        by_image: Bools,
        by_depth: Bools,
        sigma: Floats,
        slack: float = 1,
    ) -> Problem:
        terms: list[Term] = [*self.odometry.links(self.rows, estimate.world_from_cam, slack)]
        terms += [evidence[k].image for k in np.flatnonzero(by_image)]
        terms += [evidence[k].depth for k in np.flatnonzero(by_depth)]
        return Problem(terms, sigma)

    def _doubts(self, estimate: Estimate, votes: Votes, anchors: list[Anchor], coloured: bool) -> list[str]:
        (poses, shared), odometry, rows = estimate, self.odometry, self.rows

        def fit(k: int, pose: Floats) -> float:
            keyframe = self.keyframes[k]
            if coloured:
                return settle(
                    self.surface, keyframe.image(), corrected(keyframe.lens, shared), pose
                ).comparison.agreement
            return settle_by_depth(self.surface, [keyframe], pose[None], [])[1]

        slips = slipped(odometry, rows, poses)
        stretch = odometry.jumps_before[rows] + np.cumsum(np.pad(slips, (1, 0)))
        piece = odometry.jumps_before[rows] + np.cumsum(np.pad(slips & ~odometry.watched(rows), (1, 0)))
        doubts = np.where(borne_out(odometry.time_s[rows], stretch, votes), "", UNCONFIRMED).astype(object)
        doubts[(doubts == "") & overruled(stretch, piece, votes)] = OFF_TRACK
        for each in np.unique(stretch[doubts == ""]):
            keys = np.flatnonzero((stretch == each) & (doubts == ""))
            if fits_elsewhere(keys, poses, anchors, fit, self.settings.lead_over_rival):
                doubts[keys] = AMBIGUOUS
        return doubts.tolist()

    def _spread(self, solution: _Solution) -> Trajectory:
        (poses, shared), sigmas, confirmed, doubts, _, moved_m = solution

        def landmarks(k: int) -> Landmarks:
            lens = corrected(self.keyframes[k].lens, shared)
            return lift(self._features[k], lens, poses[k], guide_for(self.surface, lens, poses[k]))

        before, after, share = self.odometry.between(self.rows)
        return Trajectory(
            *self.odometry.spread(self.rows, poses, sigmas, 1 + shared[ODOMETRY_SCALE]),
            [doubts[k] for k in np.where(share < 0.5, before, after)],
            shared,
            list(parallel_map(landmarks, [k for k in sorted(self._features) if confirmed[k] and not doubts[k]])),
            moved_m if "" in doubts else moved_m[:0],
        )


def _as_reported(problem: Problem, estimate: Estimate, tolerances: Floats) -> tuple[Problem, Estimate]:
    """Solved again without the corrections that came out within their tolerances."""
    others = np.abs(estimate.shared) >= tolerances
    problem = Problem(problem.terms, problem.shared_sigma * others)
    return problem, problem.solve(Estimate(estimate.world_from_cam, estimate.shared * others), iterations=3)
