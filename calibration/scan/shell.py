"""Walls, floors and ceilings: the planes that are too large for anyone to have moved."""

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree

from calibration.scan.surface import Surface
from ingest.arrays import Floats, Ints

LEVEL = 5
"""Cubes of 13 cm."""
AROUND_M, LEAST_AREA_M2 = 2.5, 4.0
"""More than a double bed or a wardrobe's front."""
CUBES_PER_PLANE = 32
"""A plane is tried through one cube in this many: two to a square metre."""
THICKNESS_M, SLOPE, PARALLEL = 0.03, 0.02, 0.95
"""The thickness takes in posters and skirting boards. The slope allows for the error of a normal."""
NEAREST, REACH_M = 12, 0.5
NONE = -1


class Shell:
    def __init__(self, surface: Surface) -> None:
        level = surface.level(LEVEL)
        xyz_m, normal, area_m2 = surface.xyz_m[level], surface.normal[level] / np.float32(127), surface.area_m2[level]
        cubes, plane, joined = KDTree(xyz_m), np.full(len(xyz_m), NONE), DisjointSet()
        for seed in range(0, len(xyz_m), CUBES_PER_PLANE):
            near = np.array(cubes.query_ball_point(xyz_m[seed], AROUND_M, return_sorted=False))
            near = near[np.abs(normal[near] @ normal[seed]) > PARALLEL]
            offsets_m = xyz_m[near] - xyz_m[seed]
            near = near[np.abs(offsets_m @ normal[seed]) < THICKNESS_M + SLOPE * np.linalg.norm(offsets_m, axis=1)]
            if area_m2[near].sum() >= LEAST_AREA_M2:
                joined.add(seed)
                for other in np.unique(plane[near]).tolist():
                    joined.merge(seed, seed if other == NONE else other)
                plane[near] = seed
        large = plane != NONE
        self._cubes, self._normal = KDTree(xyz_m[large]), normal[large]
        self._plane = np.array([joined[seed] for seed in plane[large].tolist()], int)

    def plane_of(self, xyz_m: Floats) -> Ints:
        """A number for the plane that each point lies on, or `NONE`. A corner goes by the cubes around it."""
        distances_m, nearest = self._cubes.query(xyz_m, NEAREST, distance_upper_bound=REACH_M)
        point, rank = np.nonzero(np.isfinite(distances_m))
        cube = nearest[point, rank]
        on = np.abs(np.vecdot(xyz_m[point] - self._cubes.data[cube], self._normal[cube])) < THICKNESS_M
        planes, (held, first) = np.full(len(xyz_m), NONE), np.unique(point[on], return_index=True)
        planes[held] = self._plane[cube[on][first]]
        return planes
