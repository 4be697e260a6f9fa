"""Other places that an image may have been taken from: the next door of a corridor, or a room furnished alike."""

from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np

from calibration.geometry.lens import Lens, rays_of
from calibration.geometry.poses import SAME_POSE_M, apart_m, inverse, transform
from calibration.registration.locate.matching import Candidates, Matches, pooled
from calibration.registration.locate.pnp import locate
from calibration.registration.refine.appearance import likeness
from calibration.registration.refine.comparison import Comparison, Placed, guide_for, settle
from calibration.registration.refine.patches import plain_planes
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
MOST_REPEATS = 48
CHANCE_PATCHES, FEWEST_PATCHES = 5, 16
"""A place can trail by this many patches merely for being worse scanned, which is much in an almost blank view.
A view with fewer than the second is allowed no more, or any blank wall would be a rival."""


def rivals_of(
    surface: Surface, image: Bytes, lens: Lens, candidates: Candidates, world_from_cam: Floats
) -> list[Placed]:
    """The poses that the same features would support, had they been matched to their other candidates."""
    pixels, rays = candidates.features.pixels, rays_of(lens, candidates.features.pixels)

    def explained(pose: Floats) -> Bools:
        seen = transform(inverse(pose), candidates.xyz_m)
        return (seen * rays[:, None]).sum(2) > np.cos(EXPLAINED_RAD) * np.linalg.norm(seen, axis=2)

    own = explained(world_from_cam)
    unexplained = own.any(1, keepdims=True) & ~own & (candidates.squares < AS_SIMILAR * candidates.squares[:, :1])
    found = []
    for _ in range(MOST_RIVALS):
        matches = pooled([Matches(pixels[np.nonzero(unexplained)[0]], candidates.xyz_m[unexplained])])
        location = locate(matches, lens, trials=1000)
        if location is None or len(location.sightings.pixels) < LEAST_SHARE * own.any(1).sum():
            break
        unexplained &= ~explained(location.world_from_cam)
        rival = settle(surface, image, lens, fit_pose(location.sightings, lens, location.world_from_cam))
        if apart_m(rival.world_from_cam, world_from_cam) > SAME_POSE_M:
            found.append(rival)
    return found


def clearly_best(surface: Surface, image: Bytes, lens: Lens, places: Sequence[Placed], lead: float) -> Placed | None:
    """Of an image's places, best first: the one that leads in agreement, or that some detail tells from the others."""

    def is_close(rival: Comparison) -> bool:
        chance = CHANCE_PATCHES / max(len(rival.agrees), FEWEST_PATCHES)
        return places[0].comparison.agreement - rival.agreement < max(lead, chance)

    close = [each for each in places if is_close(each.comparison)]
    poses = np.array([each.world_from_cam for each in close]).reshape(-1, 4, 4)
    if (apart_m(poses, places[0].world_from_cam) <= SAME_POSE_M).all():
        return places[0]
    guides = [guide_for(surface, lens, pose) for pose in poses]
    looks = [likeness(image, guide) for guide in guides]
    outlines = [np.isfinite(guide.range_m) & np.isnan(plain_planes(guide)[..., 0]) for guide in guides]
    for own, look in zip(close, looks, strict=True):
        others = np.flatnonzero(apart_m(poses, own.world_from_cam) > SAME_POSE_M)
        if all(look.tells_from(looks[k], outlines[k]) for k in others):
            return own
    return None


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
    for guess in (repeat @ found[0].world_from_cam for repeat in repeats):
        new = (apart_m(np.array([each.world_from_cam for each in found]), guess) > SAME_POSE_M).all()
        if new and likeness(image, guide_for(surface, lens, guess)).share >= ALIKE:
            found.append(settle(surface, image, lens, guess))
    return sorted(found, key=lambda placed: -placed.comparison.agreement)
