"""One recording's keyframes, its lens and its shutter: located, brought onto the scan together, and judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter

from calibration.geometry.poses import apart_m, spaced
from calibration.geometry.solver import Estimate, Problem, Term
from calibration.registration.judge.changes import NO_VOTES, ChangeMap, votes_of
from calibration.registration.judge.places import LEAST_NOISE_PX, TELLING_RATIO, telling_details
from calibration.registration.judge.score import score_depths, score_images
from calibration.registration.judge.sequence import DENIAL, confirmed
from calibration.registration.judge.track import SLIP_M, Contest, fits_elsewhere, overruled, slipped
from calibration.registration.locate.anchors import Anchor, anchors_by_image, follow_anchors
from calibration.registration.locate.features import Features, Landmarks, detect, lift
from calibration.registration.locate.matching import Matcher
from calibration.registration.locate.shapes import anchors_by_shape, settle_by_depth
from calibration.registration.refine.bundle import Device
from calibration.registration.refine.comparison import COARSE, COARSE_ROUNDS, FINE, MEDIUM, at_rest, guide_for, settle
from calibration.registration.refine.keyframes import Evidence, Keyframe, observe
from calibration.registration.refine.odometry import Odometry
from calibration.registration.refine.patches import Scale
from calibration.registration.refine.terms import FOCAL, READOUT_S, SHARED, corrected
from calibration.scan.shell import Shell
from calibration.scan.surface import Surface
from calibration.settings import ReliabilitySettings
from ingest.arrays import Bools, Floats, Ints
from ingest.parallel import parallel_map

WIDE_GATE_M, GATE_M = 0.15, 0.05
"""How far a depth may lie from the scan, while the poses are rough and afterwards."""
ROUGH_SLACK = 5
"""While the poses are rough, odometry that drifts more than it should must not hold them off the scan."""
ON_SCAN = 0.9
"""Where depth is the only witness, this share of it must fit for a keyframe to confirm anything."""
ROUNDS, FEW_DENIALS = 3, 0.08
"""It starts again from the confirmed keyframes while more than this share deny their poses."""
APPROACHES, MOST_PULL, DRAWN_ALONG = 3, 0.25, 3
"""A keyframe with this share of its agreeing patches on changed places is pulled by them, and so many on each side."""
PHONE_SIGMA = np.array([0.01, 0.0005, 0.002, 0.002, 0.1, 0.1, 0, 0, 0.01, 0.02, 0.01])
"""Of each shared unknown. ARKit's intrinsics are good to about a percent, but leave out the distortion."""
AS_REPORTED = np.array([0, 0.003, 0.003, 0.003, 0, 0, 0, 0, 0, 0, 0.006])
"""Images tell the aspect, the principal point and the depth's scale from a change of pose only to about this. The
factory measured them better, so a phone that comes out within it is taken at its word."""
PROVEN_FOCAL = 0.002
"""A flat view tells focal length from distance only by effects as small as a lens's own flaws. Where the views measure
it to this share, they and the phone's report count equally. The better they do, the less the report holds it."""
DEPTH_WEIGHT = 0.3
"""In the bundle adjustment. Depth is bent the same way for seconds on end, so successive maps add little."""
ANCHOR_SPACING_M = 1.2
"""By `apart_m`: about half of the view has changed."""
STEPS_PER_KEYFRAME = 4

UNCONFIRMED = "nothing in this stretch confirms its place in the scan"
OFF_TRACK = "this stretch fits the scan only off the phone's own track: furniture may have moved"
AMBIGUOUS = "this stretch fits two places in the scan that look alike"


class Track(NamedTuple):
    """A recording's keyframes, judged, and within reach of the finest patches."""

    world_from_cam: Floats
    shared: Floats
    scores: Floats
    doubts: np.ndarray
    """Why each one's stretch is not to be trusted; empty if it is."""
    votes: Floats
    """For the change map."""
    by_depth_alone: bool

    @property
    def trusted(self) -> Bools:
        return self.doubts == ""

    @property
    def shaky(self) -> bool:
        """A start from few anchors can leave whole stretches just out of the patches' reach."""
        return bool((self.scores < DENIAL).mean() > FEW_DENIALS and (self.scores > 0).any())

    def holds(self, k: int) -> bool:
        return self.doubts[k] != UNCONFIRMED and (self.scores[k] > 0 or not self.shaky)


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

    def place_by_images(self, shell: Shell, index: Sequence[Landmarks]) -> Track | None:
        """None if no keyframe can be located. Every keyframe is tried only where a few were not enough."""
        matcher, anchors = Matcher(index), list[Anchor]()

        def anchors_of(k: int) -> list[Anchor]:
            self._features[k] = detect(self.keyframes[k].image())
            return anchors_by_image(self.surface, k, self.keyframes[k], matcher.search(self._features[k]))

        track: Track | None = None
        untried = spaced(self.odometry.odometry_from_cam[self.rows], ANCHOR_SPACING_M)
        for _ in range(ROUNDS):
            found = [anchor for of_keyframe in parallel_map(anchors_of, untried) for anchor in of_keyframe]
            anchors += found
            if track is None:
                track = self._solve(shell, anchors, coloured=True) if anchors else None
            elif track.shaky or any(apart_m(track.world_from_cam[k], pose) > SLIP_M / 2 for k, pose, _ in found):
                known = [Anchor(k, track.world_from_cam[k], 0.0) for k in np.flatnonzero(track.scores > 0).tolist()]
                track = self._solve(shell, anchors + known, coloured=True)
            untried = [k for k in range(len(self.rows)) if k not in self._features and not (track and track.holds(k))]
        return track

    def place_by_depth(self, shell: Shell, up: Floats) -> Track | None:
        """For a scan without colour, in which `up` is against gravity."""
        anchors = anchors_by_shape(self.surface, up, self.odometry, self.rows, self.keyframes)
        return self._solve(shell, anchors, coloured=False) if anchors else None

    def landmarks(self, track: Track) -> list[Landmarks]:
        """Of the confirmed keyframes that have features, for photos to be matched to."""

        def lifted(k: int) -> Landmarks:
            lens, pose = corrected(self.keyframes[k].lens, track.shared), track.world_from_cam[k]
            return lift(self._features[k], lens, pose, guide_for(self.surface, lens, pose))

        sure = track.trusted & (track.scores > 0)
        return list(parallel_map(lifted, [k for k in sorted(self._features) if sure[k]]))

    def device(self, track: Track, changes: ChangeMap) -> Device:
        """The keyframes with their finest patches, their depth and the odometry, for the bundle adjustment."""
        estimate = Estimate(track.world_from_cam, track.shared)
        evidence = self._observe(estimate, FINE, GATE_M, changes)
        evidence = [
            seen._replace(depth=replace(seen.depth, weight=DEPTH_WEIGHT * seen.depth.weight)) for seen in evidence
        ]
        undenied = track.scores > DENIAL
        sigma = PHONE_SIGMA * ((track.shared != 0) | (AS_REPORTED == 0))
        problem = self._problem(estimate, evidence, undenied & track.trusted, undenied, sigma)
        held = sigma.copy()
        held[FOCAL] = min(sigma[FOCAL], PROVEN_FOCAL**2 / problem.shared_error(estimate, FOCAL))
        return Device(replace(problem, shared_sigma=held), estimate, sigma)

    def _solve(self, shell: Shell, anchors: list[Anchor], coloured: bool) -> Track:
        """Keyframes that changed places have drawn aside go back to the odometry, and approach again without them."""
        start = follow_anchors(self.surface, self.odometry, self.rows, self.keyframes, anchors)
        self.advance(len(start))
        # Depth alone cannot tell the lens from its own slow errors.
        sigma = PHONE_SIGMA * (coloured or np.arange(SHARED) > READOUT_S)
        changes, freed = ChangeMap(shell), np.zeros(len(start), bool)
        for _ in range(APPROACHES):
            estimate, evidence = self._approach(start, sigma, coloured, changes)
            changes = ChangeMap(shell, votes_of(shell, [seen.comparison.tests for seen in evidence]))
            pulled = np.array([changes.pull_on(seen.comparison.tests) > MOST_PULL for seen in evidence])
            if not (pulled & ~freed).any():
                break
            loose = maximum_filter(pulled, 2 * DRAWN_ALONG + 1)
            start = self._problem(estimate, evidence, ~loose, ~loose, sigma).solve(estimate).world_from_cam
            freed |= loose

        scores, detailed = self._scores(changes, evidence, coloured)
        doubts = self._doubts(estimate, scores, detailed, anchors, coloured)
        votes = changes.votes if "" in doubts else NO_VOTES
        return Track(estimate.world_from_cam, estimate.shared, scores, np.array(doubts), votes, not coloured)

    def _approach(
        self, start: Floats, sigma: Floats, coloured: bool, changes: ChangeMap
    ) -> tuple[Estimate, list[Evidence]]:
        """From rough poses to within reach of the finest patches."""
        estimate, everything = Estimate(start, np.zeros(SHARED)), np.ones(len(start), bool)
        for _ in range(COARSE_ROUNDS):
            evidence = self._observe(estimate, COARSE if coloured else None, WIDE_GATE_M, changes)
            problem = self._problem(estimate, evidence, everything, everything, sigma, ROUGH_SLACK if coloured else 1)
            before, estimate = estimate.world_from_cam, problem.solve(estimate, iterations=6)
            if at_rest(before, estimate.world_from_cam, self.keyframes[0].lens).mean() > 0.9:
                break
        evidence = self._observe(estimate, MEDIUM if coloured else None, GATE_M, changes)
        problem = self._problem(estimate, evidence, everything, everything, sigma)
        return _as_reported(problem, problem.solve(estimate, iterations=5)), evidence

    def _observe(self, estimate: Estimate, scale: Scale | None, gate_m: float, changes: ChangeMap) -> list[Evidence]:
        def look(k: int) -> Evidence:
            self.advance(1)
            pose = estimate.world_from_cam[k]
            evidence = observe(self.surface, k, self.keyframes[k], pose, estimate.shared, scale, gate_m)
            return changes.sound_evidence(evidence, pose)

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

    def _scores(self, changes: ChangeMap, evidence: list[Evidence], coloured: bool) -> tuple[Floats, Bools]:
        """And which keyframes show enough to confirm a pose."""
        if not coloured:
            on_scan, beyond_scan = np.array([(seen.on_scan, seen.beyond_scan) for seen in evidence]).T
            return score_depths(beyond_scan), on_scan >= ON_SCAN
        comparisons = [seen.comparison for seen in evidence]
        detailed = np.array([comparison.agreed >= self.settings.min_patches for comparison in comparisons])
        return score_images(changes, comparisons), detailed

    def _doubts(
        self, estimate: Estimate, scores: Floats, detailed: Bools, anchors: list[Anchor], coloured: bool
    ) -> list[str]:
        poses, odometry, rows = estimate.world_from_cam, self.odometry, self.rows

        def contest(k: int, rival: Floats) -> Contest:
            return self._contest(k, estimate, rival) if coloured else self._contest_by_depth(k, poses[k], rival)

        slips = slipped(odometry, rows, poses)
        stretch = odometry.jumps_before[rows] + np.cumsum(np.pad(slips, (1, 0)))
        piece = odometry.jumps_before[rows] + np.cumsum(np.pad(slips & ~odometry.watched(rows), (1, 0)))
        right = confirmed(scores, detailed, np.diff(stretch) == 0, self.settings.min_score)
        doubts = np.where(right, "", UNCONFIRMED).astype(object)
        doubts[(doubts == "") & overruled(stretch, piece, detailed & (scores > 0))] = OFF_TRACK
        for number in np.unique(stretch[doubts == ""]):
            keys = np.flatnonzero((stretch == number) & (doubts == ""))
            if fits_elsewhere(keys, poses, anchors, contest, self.settings.lead_over_rival):
                doubts[keys] = AMBIGUOUS
        return doubts.tolist()

    def _contest(self, k: int, estimate: Estimate, rival: Floats) -> Contest:
        image, lens = self.keyframes[k].image(), corrected(self.keyframes[k].lens, estimate.shared)
        own, other = (settle(self.surface, image, lens, pose) for pose in (estimate.world_from_cam[k], rival))
        details = telling_details(self.surface, image, lens, [own.world_from_cam, other.world_from_cam])
        return Contest(own.comparison.agreement, other.comparison.agreement, details[0, 1], details[1, 0])

    def _contest_by_depth(self, k: int, pose: Floats, rival: Floats) -> Contest:
        """Depth has no details, so a keyframe that clearly leads counts as half of the fewest that would tell."""
        own, other = (settle_by_depth(self.surface, [self.keyframes[k]], guess[None], [])[1] for guess in (pose, rival))
        lead, worth = 1.5 * self.settings.lead_over_rival, TELLING_RATIO * LEAST_NOISE_PX // 2 + 1
        return Contest(own, other, worth * (own > other + lead), worth * (other > own + lead))


def _as_reported(problem: Problem, estimate: Estimate) -> Estimate:
    """Solved again without the corrections that came out within their tolerances."""
    others = np.abs(estimate.shared) >= AS_REPORTED
    problem = Problem(problem.terms, problem.shared_sigma * others)
    return problem.solve(Estimate(estimate.world_from_cam, estimate.shared * others), iterations=3)
