"""Step 2 for the phone: a first pose for every keyframe, from the few that can be located and the odometry."""

from collections.abc import Sequence

import numpy as np

from calibration.registration.features import Features, Matcher, pooled
from calibration.registration.keyframes import Keyframe, rough_fit
from calibration.registration.locate import fit_pose, locate
from calibration.registration.odometry import Odometry
from calibration.registration.refine import apart_m, settle
from calibration.scan.surface import Surface
from ingest.arrays import Floats, Ints
from ingest.parallel import parallel_map

SIMILAR_PICTURES = 3
LEAST_AGREEMENT = 0.3
NEAREST_ANCHORS = 3
"""On each side of a keyframe."""
SAME_TRACK_M = 0.3
SWITCH_COST = 2.0
"""In keyframes that fit the scan perfectly: the price of saying that the odometry broke where no jump was seen."""


def anchor(surface: Surface, matcher: Matcher, keyframe: Keyframe, features: Features) -> Floats | None:
    """A pose from the keyframe's image alone. It may be wrong."""
    location = locate(pooled(matcher.match_each(features, SIMILAR_PICTURES)), keyframe.lens)
    if location is None:
        return None
    guess = fit_pose(location.sightings, keyframe.lens, location.world_from_cam)
    world_from_cam, comparison = settle(surface, keyframe.image(), keyframe.lens, guess)
    return world_from_cam if comparison.agreement >= LEAST_AGREEMENT else None


def follow_anchors(
    surface: Surface, odometry: Odometry, rows: Ints, keyframes: Sequence[Keyframe], anchors: dict[int, Floats]
) -> Floats:
    """Each keyframe takes its pose from the nearby anchor under which the depths fit best, over the whole take.

    A wrong anchor fits its own frame at best, and is outvoted by the frames around it (Viterbi).
    """
    keys = np.array(sorted(anchors))
    poses = np.array([anchors[key] for key in keys])

    def candidates(k: int) -> tuple[Ints, Floats, Floats]:
        middle = int(np.searchsorted(keys, k))
        near = np.arange(max(0, middle - NEAREST_ANCHORS), min(len(keys), middle + NEAREST_ANCHORS))
        carried = odometry.carry(poses[near], rows[keys[near]], rows[k])
        drift_m = np.sqrt(np.abs(odometry.variance[rows[keys[near]], 1] - odometry.variance[rows[k], 1]))
        return near, carried, drift_m - [rough_fit(surface, keyframes[k], guess) for guess in carried]

    choices = list(parallel_map(candidates, range(len(rows))))
    totals, trail = choices[0][2], []
    for k in range(1, len(rows)):
        earlier, (_, carried, costs) = choices[k - 1][0], choices[k]
        continued = odometry.carry(poses[earlier], rows[keys[earlier]], rows[k])
        gaps = apart_m(*(side.reshape(-1, 4, 4) for side in np.broadcast_arrays(carried[:, None], continued)))
        free = odometry.jumps_before[rows[k]] > odometry.jumps_before[rows[k - 1]]
        paths = totals + (not free) * SWITCH_COST * np.minimum(gaps.reshape(len(carried), -1) / SAME_TRACK_M, 1) ** 2
        totals = paths.min(1) + costs
        trail.append(paths.argmin(1))
    picks = [int(totals.argmin())]
    for best in reversed(trail):
        picks.append(int(best[picks[-1]]))
    return np.array([carried[pick] for (_, carried, _), pick in zip(choices, reversed(picks), strict=True)])
