"""Places and directions from which to look at a scan."""

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from calibration.geometry.lens import ideal_lens
from calibration.geometry.poses import pose
from calibration.scan.render import render
from calibration.scan.surface import Surface
from ingest.arrays import Floats, Ints
from ingest.parallel import parallel_map

FACES = Rotation.from_euler("yx", [(0, 0), (90, 0), (180, 0), (270, 0), (0, 90), (0, 270)], degrees=True).as_matrix()
"""The six faces of a cube, as a camera's rotations."""
ALL_AROUND = ideal_lens((48, 48), 48 / 2 / 2.8, fisheye=True)
SURVEY_LEVEL = 6
"""Viewpoints are compared by which cubes of 26 cm they see."""
CLEARANCE_M, GOOD_RANGE_M = 0.5, 2.5
CANDIDATES_PER_M2 = 4
LEAST_GAIN = 0.15
"""Viewpoints are added while one more sees this share of what the best one sees, anew."""


def choose_viewpoints(surface: Surface) -> Floats:
    """(n, 3) places in free space that between them see a cloud whose scanner positions are unknown.

    Such a cloud does not say which side of a surface is its front, so the two sides count separately. A place
    inside the room sees far more than one outside it, and is taken first.
    """
    cubes = surface.level(SURVEY_LEVEL)
    centres, normals, area = surface.xyz_m[cubes], surface.normal[cubes] / 127, surface.area_m2[cubes].astype(float)
    tree, rng = KDTree(centres), np.random.default_rng(0)
    origins = rng.choice(len(centres), max(200, int(CANDIDATES_PER_M2 * area.sum())), p=area / area.sum())
    candidates = centres[origins] + normals[origins] * rng.uniform(-2, 2, (len(origins), 1))
    clearance = tree.query(candidates)[0]
    candidates = candidates[clearance >= min(CLEARANCE_M, clearance.max())]

    def survey(centre: Floats) -> tuple[Ints, Floats]:
        """The sides of cubes that a place sees, and how well."""
        view = render(surface, ALL_AROUND, pose(np.eye(3), centre))
        hit = np.isfinite(view.range_m)
        rays, ranges = view.rays[hit], view.range_m[hit]
        cube = tree.query(centre + rays * ranges[:, None])[1]
        facing = (normals[cube] * rays).sum(1)
        sides, first = np.unique(2 * cube + (facing > 0), return_index=True)
        return sides, (area[cube] * np.abs(facing) * np.minimum(1, GOOD_RANGE_M / ranges) ** 2)[first]

    surveys = list(parallel_map(survey, candidates))
    covered, chosen = np.zeros(2 * len(centres)), []
    gains = np.array([quality.sum() for _, quality in surveys])
    enough = LEAST_GAIN * gains.max()
    while gains.max() > enough:
        # A place's gain only ever shrinks, so only the leader's has to be brought up to date.
        best = int(gains.argmax())
        sides, quality = surveys[best]
        gains[best] = np.maximum(quality - covered[sides], 0).sum()
        if gains.argmax() == best and gains[best] > enough:
            chosen.append(best)
            covered[sides], gains[best] = np.maximum(covered[sides], quality), 0
    return candidates[chosen]
