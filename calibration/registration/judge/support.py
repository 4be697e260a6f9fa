"""Which stretches of a solved recording the scan bears out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from calibration.geometry.poses import SAME_POSE_M, apart_m, inverse
from calibration.registration.judge.changes import shows_another_room
from calibration.registration.judge.reliability import agreement_bar
from calibration.registration.locate.anchors import Anchor
from calibration.registration.refine.keyframes import Evidence
from calibration.registration.refine.odometry import Odometry
from calibration.scan.shell import Shell
from calibration.settings import ReliabilitySettings
from ingest.arrays import Bools, Floats, Ints

VOTE_S = 3.0
DENIAL = 0.25
"""How far below the bar an agreement speaks against a pose. In a poor scan, then, little does."""
LEAST_ON_SCAN, MOST_BEYOND_SCAN = 0.4, 0.4
"""Shares of a keyframe's depth. A passer-by takes from the first, and a wardrobe that was moved adds to the second."""
ON_SCAN_WITHOUT_COLOUR = 0.9
"""Where depth is the only witness, it must all fit: the walls of any room of that size would."""
SEEN_THROUGH, MOST_SEEING_THROUGH = 0.01, 0.3
"""Shares of a keyframe's depth, past the sensor's own stray points, and of the keyframes. One chair stays below."""
OVERRULING_KEYFRAMES = 45
"""A quarter of a minute: longer than one piece of furniture fills the view."""
SLIP_M, WATCHED_SLIP_M = 0.1, 0.06
"""Where the solution leaves the odometry by this much, one side says nothing about the other: where a jump could hide,
and where none could."""
STRAIN_LINKS, STRAIN_M, STRAIN_FACTOR = 5, 0.045, 3
"""The same over this many links, if that is also this many times as much as is usual in the recording."""
MOST_RIVALS, KEYFRAMES_PER_RIVAL = 3, 16


class Votes(NamedTuple):
    """For each keyframe. A blank wall neither confirms nor contradicts."""

    agrees: Bools
    """Its patches are worth using, be they only the faint ones of a blank wall."""
    confirmed: Bools
    contradicted: Bools


def weigh(shell: Shell, evidence: Sequence[Evidence], settings: ReliabilitySettings, coloured: bool) -> Votes:
    comparisons = [each.comparison for each in evidence]
    tested, agreed, agreement = np.array([(len(each.agrees), each.agreed, each.agreement) for each in comparisons]).T
    on_scan, beyond_scan = np.array([(each.on_scan, each.beyond_scan) for each in evidence]).T
    if not coloured:
        return _by_depth(on_scan, beyond_scan)
    telling = tested >= settings.min_patches
    foreign = np.array([shows_another_room(shell, each) for each in comparisons])
    bar = agreement_bar(agreement[telling], foreign[telling], settings)
    contradicted = (telling & (agreement < bar - DENIAL)) | (beyond_scan > MOST_BEYOND_SCAN)
    agrees = ((agreement >= bar - DENIAL / 2) | (~telling & (2 * agreed >= tested))) & ~contradicted
    confirmed = agrees & (agreement >= bar) & (agreed >= settings.min_patches) & ~(on_scan < LEAST_ON_SCAN)
    return Votes(agrees, confirmed, contradicted)


def _by_depth(on_scan: Floats, beyond_scan: Floats) -> Votes:
    """Where the phone sees through furniture time and again, it may as well be in another room of the same plan."""
    beyond, nothing = np.nan_to_num(beyond_scan), np.zeros(len(on_scan), bool)
    same_room = (beyond > np.quantile(beyond, 0.1) + SEEN_THROUGH).mean() <= MOST_SEEING_THROUGH
    return Votes(nothing, same_room & (on_scan >= ON_SCAN_WITHOUT_COLOUR), beyond > 0.05)


def discounted(votes: Votes, pulled: Bools, watched: Bools) -> Votes:
    """Keyframes that fit moved furniture confirm nothing, and object unless unbroken odometry ties them to others."""
    confirmed, piece = votes.confirmed & ~pulled, np.cumsum(np.r_[0, ~watched])
    adrift = pulled & (np.bincount(piece, confirmed) <= np.bincount(piece, pulled) / 2)[piece]
    return Votes(votes.agrees & ~adrift, confirmed, votes.contradicted | adrift)


def borne_out(time_s: Floats, stretch: Ints, votes: Votes) -> Bools:
    """A keyframe stands if its unbroken stretch is confirmed on the whole, and the seconds around it do not object."""
    start, end = np.searchsorted(stretch, stretch), np.searchsorted(stretch, stretch, side="right")
    near_start = np.maximum(start, np.searchsorted(time_s, time_s - VOTE_S))
    near_end = np.minimum(end, np.searchsorted(time_s, time_s + VOTE_S, side="right"))
    lead = np.cumsum(np.pad(votes.confirmed.astype(int) - votes.contradicted, (1, 0)))
    overall, nearby = lead[end] - lead[start], lead[near_end] - lead[near_start]
    # A well-confirmed stretch can bear two denials on a plain wall, where the scan shows little but its own seams.
    outvoted = (nearby < 3) & ((overall <= 0) | (nearby < -np.minimum(overall // 3, 2)))
    # But past its last confirmation, nothing shows that the track has not slipped where the first denial says.
    keys = np.arange(len(time_s))
    confirmed, denied = (np.cumsum(np.pad(each, (1, 0))) for each in (votes.confirmed, votes.contradicted))
    last = np.maximum.accumulate(np.where(votes.confirmed, keys, 0))
    following = np.minimum.accumulate(np.where(votes.confirmed, keys, keys[-1])[::-1])[::-1]
    trailing = (confirmed[end] == confirmed[keys]) & (denied[keys + 1] > denied[last])
    leading = (confirmed[start] == confirmed[keys + 1]) & (denied[following + 1] > denied[keys])
    return ~(outvoted | trailing | leading)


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


def overruled(stretch: Ints, piece: Ints, votes: Votes) -> Bools:
    """The keyframes of short stretches that leave the odometry's best stretch, within a piece that has no jump."""
    confirmed = np.bincount(stretch, votes.confirmed)[stretch]
    best = np.zeros(piece[-1] + 1)
    np.maximum.at(best, piece, confirmed)
    return confirmed < np.minimum(best[piece], OVERRULING_KEYFRAMES)


def fits_elsewhere(
    keys: Ints, world_from_cam: Floats, anchors: Sequence[Anchor], fit: Callable[[int, Floats], float], lead: float
) -> bool:
    """Whether the keyframes of one stretch, moved together to where a rival anchor puts them, fit about as well."""
    inside, tried = set(keys.tolist()), list[Floats]()
    probes = np.random.default_rng(0).permutation(keys[:: len(keys) // KEYFRAMES_PER_RIVAL + 1]).tolist()
    for k, pose, _ in sorted((each for each in anchors if each.keyframe in inside), key=lambda each: -each.agreement):
        if len(tried) == MOST_RIVALS:
            break
        if all(apart_m(shift @ world_from_cam[k], pose) > SAME_POSE_M for shift in (np.eye(4), *tried)):
            tried.append(shift := pose @ inverse(world_from_cam[k]))
            worse = (i for i in probes if fit(i, shift @ world_from_cam[i]) < fit(i, world_from_cam[i]) - 1.5 * lead)
            if next(worse, None) is None or next(worse, None) is None:  # One frame alone may have been unlucky.
                return True
    return False
