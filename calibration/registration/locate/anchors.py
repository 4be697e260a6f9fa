"""Step 2 for the phone: a first pose for every keyframe, from the few that can be located and the odometry."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from calibration.geometry.poses import SAME_POSE_M, apart_m
from calibration.registration.locate.matching import Candidates, pooled
from calibration.registration.locate.pnp import locate
from calibration.registration.locate.rivals import rivals_of
from calibration.registration.refine.comparison import settle
from calibration.registration.refine.keyframes import Keyframe, rough_fit
from calibration.registration.refine.odometry import Odometry
from calibration.registration.refine.terms import fit_pose
from calibration.scan.surface import Surface
from ingest.arrays import Floats, Ints
from ingest.parallel import parallel_map

SIMILAR_PICTURES = 3
LEAST_AGREEMENT = 0.3
NEAREST_ANCHORS = 12
"""On each side of a keyframe."""
ANCHOR_WEIGHT, SWITCH_COST = 2.0, 5.0
"""In keyframes whose depth fits perfectly: an anchor's agreement, and saying that the odometry broke unseen."""
BREAK_COST, BREAK_M, BREAK_M_PER_S = 40.0, 0.08, 0.02
"""The same where the checks would have seen a jump, for a break beyond the anchors' errors and the drift between them.
A room that looks alike, or furniture that has moved, is far more likely."""
ALIKE_M = 0.07


class Anchor(NamedTuple):
    """A pose that one keyframe may have. It may be wrong, and the keyframe may have others."""

    keyframe: int
    world_from_cam: Floats
    agreement: float


def anchors_by_image(surface: Surface, k: int, keyframe: Keyframe, candidates: Candidates) -> list[Anchor]:
    lens, image = keyframe.lens, keyframe.image()
    location = locate(pooled(candidates.by_picture(SIMILAR_PICTURES)), lens)
    if location is None:
        return []
    first = settle(surface, image, lens, fit_pose(location.observations, lens, location.world_from_cam))
    placed = [first, *rivals_of(surface, image, lens, candidates, [first.world_from_cam])]
    return [Anchor(k, pose, each.agreement) for pose, each in placed if each.agreement >= LEAST_AGREEMENT]


def follow_anchors(
    surface: Surface, odometry: Odometry, rows: Ints, keyframes: Sequence[Keyframe], anchors: Sequence[Anchor]
) -> Floats:
    """Each keyframe takes its pose from the nearby anchor under which the evidence fits best, over the whole take.

    A wrong anchor fits its own frame at best, and is outvoted by the frames around it (Viterbi).
    """
    keys, poses, agreements = map(np.array, zip(*sorted(anchors, key=lambda each: each.keyframe), strict=True))
    places = np.unique(keys)

    def candidates(k: int) -> tuple[Ints, Floats, Floats]:
        middle = int(np.searchsorted(places, k))
        near = np.flatnonzero(np.isin(keys, places[max(0, middle - NEAREST_ANCHORS) : middle + NEAREST_ANCHORS]))
        drift_m = np.sqrt(np.abs(odometry.variance[rows[keys[near]], 1] - odometry.variance[rows[k], 1]))
        near = near[np.argsort(drift_m, kind="stable")]
        carried = odometry.carry(poses[near], rows[keys[near]], rows[k])
        # Anchors that lead to the same pose are one candidate, for which the nearest speaks.
        first = ~np.tril(_gaps(carried, carried) < ALIKE_M, -1).any(1)
        near, carried, own = near[first], carried[first], keys == k
        if len(near) == 1:
            return near, carried, np.zeros(1)
        seen = ((1 - _gaps(carried, poses[own]) / SAME_POSE_M) * agreements[own]).max(1, initial=0)
        return near, carried, -ANCHOR_WEIGHT * seen - [rough_fit(surface, keyframes[k], guess) for guess in carried]

    choices = list(parallel_map(candidates, range(len(rows))))
    totals, trail = choices[0][2], []
    for k in range(1, len(rows)):
        earlier, (near, carried, costs) = choices[k - 1][0], choices[k]
        gaps = _gaps(carried, odometry.carry(poses[earlier], rows[keys[earlier]], rows[k]))
        unbroken = odometry.variance[rows[k], 1] - odometry.variance[rows[k - 1], 1] < (SAME_POSE_M / 2) ** 2
        paths = totals + unbroken * SWITCH_COST * np.minimum(gaps / (2 * SAME_POSE_M), 1) ** 2
        if odometry.watched(rows[k - 1 : k + 1])[0]:
            apart_s = np.abs(odometry.time_s[rows[keys[near]], None] - odometry.time_s[rows[keys[earlier]]])
            paths += BREAK_COST * (gaps > BREAK_M + BREAK_M_PER_S * apart_s)
        totals = paths.min(1) + costs
        trail.append(paths.argmin(1))
    picks = [int(totals.argmin())]
    for best in reversed(trail):
        picks.append(int(best[picks[-1]]))
    return np.array([carried[pick] for (_, carried, _), pick in zip(choices, reversed(picks), strict=True)])


def _gaps(these: Floats, those: Floats) -> Floats:
    """(these, those) by `apart_m`."""
    return apart_m(these[:, None], those)
