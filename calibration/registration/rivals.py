"""Other places that an image may have been taken from: the next door of a corridor, or a room furnished alike."""

import numpy as np

from calibration.lens.model import Lens, rays_of
from calibration.poses import inverse, transform
from calibration.registration.locate import fit_pose, locate
from calibration.registration.matching import Candidates, Matches, pooled
from calibration.registration.refine import SAME_POSE_M, Placed, apart_m, settle
from calibration.scan.surface import Surface
from ingest.arrays import Bools, Bytes, Floats

MOST_RIVALS = 3
EXPLAINED_RAD = 0.03
AS_SIMILAR = 2.5
"""Of the squared distance to the best descriptor."""
LEAST_SHARE = 0.25
"""Of the features that support the pose. A place that fewer of them support cannot look the same as a whole."""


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
        location = locate(matches, lens, trials=600)
        if location is None or len(location.sightings.pixels) < LEAST_SHARE * own.any(1).sum():
            break
        unexplained &= ~explained(location.world_from_cam)
        rival = settle(surface, image, lens, fit_pose(location.sightings, lens, location.world_from_cam))
        if apart_m(rival.world_from_cam, world_from_cam) > SAME_POSE_M:
            found.append(rival)
    return found
