"""What speaks against a stretch of a recording as a whole: the phone's own track, and places that look alike."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from calibration.geometry.poses import SAME_POSE_M, apart_m, inverse
from calibration.registration.judge.places import FLAWED_LEADS, LEAST_NOISE_PX, TELLING_RATIO
from calibration.registration.locate.anchors import Anchor
from calibration.registration.refine.odometry import Odometry
from ingest.arrays import Bools, Floats, Ints

OVERRULING_KEYFRAMES = 45
"""A quarter of a minute: longer than one piece of furniture fills the view."""
SLIP_M, WATCHED_SLIP_M = 0.1, 0.06
"""Where the solution leaves the odometry by this much, one side says nothing about the other: where a jump could hide,
and where none could."""
STRAIN_LINKS, STRAIN_M, STRAIN_FACTOR = 5, 0.045, 3
"""The same over this many links, if that is also this many times as much as is usual in the recording."""
MOST_RIVALS, KEYFRAMES_PER_RIVAL = 3, 16
DECISIVE_KEYFRAMES = 4
"""Once the wide leads outnumber the other keyframes by this many, the rest need not be tried."""


def slipped(odometry: Odometry, rows: Ints, world_from_cam: Floats) -> Bools:
    """The links between these rows at which their poses leave the odometry, at once or over several in a row."""

    def slips_m(links: int) -> Floats:
        return apart_m(odometry.carry(world_from_cam[:-links], rows[:-links], rows[links:]), world_from_cam[links:])

    watched = odometry.watched(rows)
    found = slips_m(1) > np.where(watched, WATCHED_SLIP_M, SLIP_M)
    if len(watched) > STRAIN_LINKS:
        single_m, several_m = slips_m(1), slips_m(STRAIN_LINKS)
        strained = several_m > max(STRAIN_M, STRAIN_FACTOR * float(np.median(several_m)))
        for first in np.flatnonzero(strained & sliding_window_view(watched & ~found, STRAIN_LINKS).all(1)):
            links = slice(first, first + STRAIN_LINKS)
            found[links] |= single_m[links] >= several_m[first] / (2 * STRAIN_LINKS)
    return found


def overruled(stretch: Ints, piece: Ints, positive: Bools) -> Bools:
    """The keyframes of short stretches that leave the odometry's best stretch, within a piece that has no jump."""
    confirmed = np.bincount(stretch, positive)[stretch]
    best = np.zeros(piece[-1] + 1)
    np.maximum.at(best, piece, confirmed)
    return confirmed < np.minimum(best[piece], OVERRULING_KEYFRAMES)


class Contest(NamedTuple):
    """One keyframe, at its own pose against a rival's."""

    agreement: float
    rival_agreement: float
    details: int
    """In pixels, that speak for its own pose. The next speak for the rival's."""
    rival_details: int


def fits_elsewhere(
    keys: Ints,
    world_from_cam: Floats,
    anchors: Sequence[Anchor],
    contest: Callable[[int, Floats], Contest],
    lead: float,
) -> bool:
    """Whether the keyframes of one stretch, moved together to where a rival anchor puts them, fit about as well."""
    inside, tried = set(keys.tolist()), list[Floats]()
    probes = np.random.default_rng(0).permutation(keys[:: len(keys) // KEYFRAMES_PER_RIVAL + 1]).tolist()
    for k, pose, _ in sorted((a for a in anchors if a.keyframe in inside), key=lambda anchor: -anchor.agreement):
        if len(tried) == MOST_RIVALS:
            break
        if all(apart_m(shift @ world_from_cam[k], pose) > SAME_POSE_M for shift in (np.eye(4), *tried)):
            tried.append(shift := pose @ inverse(world_from_cam[k]))
            if not beats_rival((contest(i, shift @ world_from_cam[i]) for i in probes), lead):
                return True
    return False


def beats_rival(contests: Iterable[Contest], lead: float) -> bool:
    """As for a photo: by a wide lead in most views, or by details. A few views may trail for a person in the scan."""
    far_ahead = level = details = rival_details = 0
    for seen in contests:
        is_ahead = seen.agreement > seen.rival_agreement + FLAWED_LEADS * lead
        far_ahead += is_ahead
        level += not is_ahead and seen.rival_agreement > FLAWED_LEADS * lead
        if far_ahead - level >= DECISIVE_KEYFRAMES:
            return True
        details += seen.details
        rival_details += seen.rival_details
    return far_ahead > level or details > TELLING_RATIO * max(rival_details, LEAST_NOISE_PX)
