"""Other places that an image may have been taken from: the next door of a corridor, or a room furnished alike."""

from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np

from calibration.geometry.lens import Lens, rays_of
from calibration.geometry.poses import SAME_POSE_M, apart_m, inverse, transform
from calibration.registration.locate.matching import Candidates, Matches, pooled
from calibration.registration.locate.pnp import explained, locate
from calibration.registration.refine.appearance import likeness
from calibration.registration.refine.comparison import Placed, guide_for, settle
from calibration.registration.refine.terms import fit_pose
from calibration.scan.surface import Surface
from ingest.arrays import Bools, Bytes, Floats

MOST_RIVALS = 3
EXPLAINED_RAD = 0.03
AS_SIMILAR = 2.5
"""Of the squared distance to the best descriptor."""
LEAST_SHARE = 0.15
"""Of the features that support the pose. A place that fewer of them support cannot look the same as a whole."""
ALIKE = 0.55
"""Of agreement, or of likeness: two places that both reach it for one image show that the scan repeats itself."""
WORSE_SCANNED = 0.25
"""Where the best place is itself little alike, a repeat is tried although its likeness trails by this much."""
MOST_REPEATS, COMMON_REPEATS, MOST_GUESSES = 32, 8, 80
"""The first are tried from an image's best place, and the second from all its others, up to the third in all."""
NOTHING_MOVED = 0.88
"""An agreement that leaves too little of the view for another pose."""
LEAST_MOVE_M, FURTHEST_MOVE_M = 0.05, 1.0
"""By `apart_m`. After a further move the rest of the view is so unlike the scan that the score shows it."""


def rivals_of(
    surface: Surface, image: Bytes, lens: Lens, candidates: Candidates, known: Sequence[Floats]
) -> list[Placed]:
    """Other poses that the features of the `known` ones would support, had they been matched to other candidates."""
    pixels, rays = candidates.features.pixels, rays_of(lens, candidates.features.pixels)

    def supporting(pose: Floats) -> Bools:
        seen = transform(inverse(pose), candidates.xyz_m)
        return (seen * rays[:, None]).sum(2) > np.cos(EXPLAINED_RAD) * np.linalg.norm(seen, axis=2)

    own = np.any([supporting(pose) for pose in known], axis=0)
    unexplained = own.any(1, keepdims=True) & ~own & (candidates.squares < AS_SIMILAR * candidates.squares[:, :1])
    found = []
    for _ in range(MOST_RIVALS):
        matches = pooled([Matches(pixels[np.nonzero(unexplained)[0]], candidates.xyz_m[unexplained])])
        location = locate(matches, lens, trials=1000)
        if location is None or len(location.observations.pixels) < LEAST_SHARE * own.any(1).sum():
            break
        unexplained &= ~supporting(location.world_from_cam)
        rival = settle(surface, image, lens, fit_pose(location.observations, lens, location.world_from_cam))
        if (apart_m(np.array(known), rival.world_from_cam) > SAME_POSE_M).all():
            found.append(rival)
    return found


def other_bodies(surface: Surface, image: Bytes, lens: Lens, matches: Matches, own: Placed) -> list[Placed]:
    """Poses nearby that the unexplained matches support. Where furniture has moved, each piece suggests its own."""
    if own.comparison.agreement > NOTHING_MOVED:
        return []
    found, left = [own], ~explained(matches, lens, own.world_from_cam)
    for _ in range(MOST_RIVALS):
        location = locate(Matches(matches.pixels[left], matches.xyz_m[left]), lens)
        if location is None:
            break
        left &= ~explained(matches, lens, location.world_from_cam)
        guess = fit_pose(location.observations, lens, location.world_from_cam)
        if apart_m(guess, own.world_from_cam) < FURTHEST_MOVE_M:
            other = settle(surface, image, lens, guess)
            if all(apart_m(other.world_from_cam, placed.world_from_cam) > LEAST_MOVE_M for placed in found):
                found.append(other)
    return found[1:]


def repeats_among(places: Iterable[Sequence[Placed]]) -> list[Floats]:
    """Motions that carry the scan onto itself, from each image's places. Those that most images show come first."""
    found, counts = np.empty((0, 4, 4)), list[int]()
    for each in places:
        for a, b in permutations([pose for pose, comparison in each if comparison.agreement >= ALIKE], 2):
            if len(same := np.flatnonzero(apart_m(found @ a, b) < SAME_POSE_M)):
                counts[same[0]] += 1
            elif apart_m(a, b) > SAME_POSE_M:
                found, counts = np.r_[found, [b @ inverse(a)]], [*counts, 1]
    return list(found[np.argsort(np.negative(counts), kind="stable")[:MOST_REPEATS]])


def repeated(
    surface: Surface, image: Bytes, lens: Lens, places: Sequence[Placed], repeats: Sequence[Floats]
) -> list[Placed]:
    """An image's places and the further ones that the scan's repeats lead to, best first.

    Features find only a few of a corridor's many doors. What any image has found out serves them all.
    """
    found = sorted(places, key=lambda placed: -placed.comparison.agreement)
    least_likeness = min(ALIKE, found[0].comparison.likeness - WORSE_SCANNED)
    tried = [placed.world_from_cam for placed in found]
    for rank, (pose, comparison) in enumerate(found):  # It grows, so that a row of doors is followed to its end.
        for repeat in repeats if rank == 0 else repeats[:COMMON_REPEATS] if comparison.agreement >= ALIKE else ():
            guess = repeat @ pose
            if len(tried) < MOST_GUESSES and (apart_m(np.array(tried), guess) > SAME_POSE_M).all():
                tried.append(guess)
                if likeness(image, guide_for(surface, lens, guess)).share >= least_likeness:
                    found.append(settle(surface, image, lens, guess))
    return sorted(found, key=lambda placed: -placed.comparison.agreement)
