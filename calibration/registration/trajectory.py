"""Step 4: one recording's keyframes, its lens and its shutter, solved together against the scan."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from calibration.registration.anchors import anchor, follow_anchors
from calibration.registration.features import Features, Landmarks, Matcher, detect, lift
from calibration.registration.keyframes import Evidence, Keyframe, observe
from calibration.registration.odometry import Odometry
from calibration.registration.refine import COARSE, MEDIUM, Scale, apart_m, guide_for
from calibration.registration.solver import Estimate, Problem, Term
from calibration.registration.terms import ODOMETRY_SCALE, SHARED, corrected
from calibration.reliability import SIGMA_FACTOR, agreement_bar
from calibration.scan.surface import Surface
from calibration.settings import ReliabilitySettings
from ingest.arrays import Bools, Floats, Ints
from ingest.parallel import parallel_map

PASSES = ((COARSE, 0.2), (COARSE, 0.1), (MEDIUM, 0.05), (Scale(16, 800), 0.05))
"""Patch scale, and how far a depth may lie from the scan. The last but one decides which keyframes agree."""
PHONE_SIGMA = np.array([0.02, 0.001, 0.005, 0.005, 0.1, 0.1, 0, 0, 0.01, 0.02, 0.02])
"""Of each shared unknown. ARKit's intrinsics are good to about a percent, but leave out the distortion."""
ANCHOR_SPACING_M = 1.2
"""By `apart_m`: about half of the view has changed."""
SLIP_M = 0.1
"""Where the solution leaves the odometry by this much, one side says nothing about the other."""
VOTE_S = 3.0
STEPS_PER_KEYFRAME = len(PASSES) + 1


class Trajectory(NamedTuple):
    world_from_cam: Floats
    """For each row of the odometry."""
    sigmas: Floats
    """(rows, 2) radians and metres."""
    supported: Bools
    """Whether the images of that stretch bear the pose out."""
    shared: Floats
    landmarks: list[Landmarks]
    """The confirmed keyframes that have features, for photos to be matched to."""


class _Solution(NamedTuple):
    estimate: Estimate
    sigmas: Floats
    confirmed: Bools
    supported: Bools


def solve_trajectory(
    surface: Surface,
    index: Sequence[Landmarks],
    odometry: Odometry,
    rows: Ints,
    keyframes: Sequence[Keyframe],
    settings: ReliabilitySettings,
    advance: Callable[[int], None],
) -> Trajectory | None:
    """`keyframes` are those `rows` of the odometry. None if no keyframe can be located."""
    matcher, features, anchors = Matcher(index), dict[int, Features](), dict[int, Floats]()

    def try_to_anchor(k: int) -> Floats | None:
        features[k] = detect(keyframes[k].image())
        return anchor(surface, matcher, keyframes[k], features[k])

    solution, untried = None, _spaced(odometry, rows)
    while untried:
        found = {
            k: pose for k, pose in zip(untried, parallel_map(try_to_anchor, untried), strict=True) if pose is not None
        }
        if found:
            anchors |= found
            advance(len(rows))
            start = follow_anchors(surface, odometry, rows, keyframes, anchors)
            solution = _refine(surface, odometry, rows, keyframes, start, settings, advance)
        untried = [k for k in range(len(rows)) if k not in features and not (solution and solution.supported[k])]
    if solution is None:
        return None

    (poses, shared), sigmas, confirmed, supported = solution

    def landmarks(k: int) -> Landmarks:
        lens = corrected(keyframes[k].lens, shared)
        return lift(features[k], lens, poses[k], guide_for(surface, lens, poses[k]))

    before, after, share = odometry.between(rows)
    return Trajectory(
        *odometry.spread(rows, poses, sigmas, 1 + shared[ODOMETRY_SCALE]),
        supported[np.where(share < 0.5, before, after)],
        shared,
        list(parallel_map(landmarks, [k for k in sorted(features) if confirmed[k] and supported[k]])),
    )


def _spaced(odometry: Odometry, rows: Ints) -> list[int]:
    poses, chosen = odometry.odometry_from_cam[rows], [0] if len(rows) else []
    for k in range(1, len(rows)):
        jumped = odometry.jumps_before[rows[k]] > odometry.jumps_before[rows[k - 1]]
        if jumped or apart_m(poses[chosen[-1]], poses[k]) > ANCHOR_SPACING_M:
            chosen.append(k)
    return chosen


def _refine(
    surface: Surface,
    odometry: Odometry,
    rows: Ints,
    keyframes: Sequence[Keyframe],
    start: Floats,
    settings: ReliabilitySettings,
    advance: Callable[[int], None],
) -> _Solution:
    estimate, links = Estimate(start, np.zeros(SHARED)), odometry.links(rows)

    def evidence_at(scale: Scale, gate_m: float) -> list[Evidence]:
        def look(k: int) -> Evidence:
            advance(1)
            return observe(surface, k, keyframes[k], estimate.world_from_cam[k], estimate.shared, scale, gate_m)

        return list(parallel_map(look, range(len(rows))))

    def problem(evidence: list[Evidence], by_image: Bools, by_depth: Bools) -> Problem:
        terms: list[Term] = [*links]
        terms += [evidence[k].image for k in np.flatnonzero(by_image)]
        terms += [evidence[k].depth for k in np.flatnonzero(by_depth)]
        return Problem(terms, PHONE_SIGMA)

    everything = np.ones(len(rows), bool)
    for scale, gate_m in PASSES[:-1]:
        evidence = evidence_at(scale, gate_m)
        estimate = problem(evidence, everything, everything).solve(estimate, iterations=6)
    agrees, confirmed, contradicted = _weigh(evidence, settings)
    final = problem(evidence_at(*PASSES[-1]), agrees, ~contradicted)
    estimate = final.solve(estimate, iterations=6)

    poses, time_s = estimate.world_from_cam, odometry.time_s[rows]
    slipped = apart_m(odometry.carry(poses[:-1], rows[:-1], rows[1:]), poses[1:]) > SLIP_M
    stretch = odometry.jumps_before[rows] + np.cumsum(np.pad(slipped, (1, 0)))
    supported = _vote(time_s, stretch, confirmed, contradicted)
    return _Solution(estimate, SIGMA_FACTOR * final.pose_sigmas(estimate), confirmed, supported)


def _weigh(evidence: list[Evidence], settings: ReliabilitySettings) -> tuple[Bools, Bools, Bools]:
    """Which keyframes agree with the scan, which prove their pose, and which deny it. A blank wall does none."""
    tested, agreed, agreement = np.array([each.comparison[1:] for each in evidence]).T
    on_scan, beyond_scan = np.array([(each.on_scan, each.beyond_scan) for each in evidence]).T
    telling = tested >= settings.min_patches
    bar = agreement_bar(agreement[telling], settings)
    contradicted = (telling & (agreement < 0.6 * bar)) | (beyond_scan > 0.4)
    agrees = (agreement >= 0.8 * bar) & ~contradicted
    return agrees, agrees & (agreement >= bar) & (agreed >= settings.min_patches) & ~(on_scan < 0.4), contradicted


def _vote(time_s: Floats, stretch: Ints, confirmed: Bools, contradicted: Bools) -> Bools:
    """A keyframe stands if its unbroken stretch is borne out on the whole, and the seconds around it do not object."""
    start, end = np.searchsorted(stretch, stretch), np.searchsorted(stretch, stretch, side="right")
    near_start = np.maximum(start, np.searchsorted(time_s, time_s - VOTE_S))
    near_end = np.minimum(end, np.searchsorted(time_s, time_s + VOTE_S, side="right"))
    lead = np.cumsum(np.pad(confirmed.astype(int) - contradicted, (1, 0)))
    overall, nearby = lead[end] - lead[start], lead[near_end] - lead[near_start]
    return (nearby >= 3) | ((overall > 0) & (nearby >= 0))
