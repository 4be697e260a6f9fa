"""Which parts of the scanned surface a set of placed images shows."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from calibration.geometry.lens import HEIGHT, WIDTH, Lens, fitted_size, half_angle, project, resized, size_of
from calibration.geometry.poses import into_camera
from calibration.kernels import kernel
from calibration.scan.render import render
from calibration.scan.surface import Surface
from calibration.scan.voxels import VOXEL_M
from ingest.arrays import Bools, Floats, Ints
from ingest.parallel import parallel_map

LEVEL = 5
CUBE_M = VOXEL_M * 2**LEVEL
VIEW_PX = 32
"""Enough to tell what stands in front of a cube."""
FURTHEST_M, LEAST_FACING = 6.0, 0.15
"""A surface that is further, or seen more flatly, is too coarse in the image to count."""
SAME_PLACE_M, SAME_DIRECTION = 0.4, 0.25
"""Of views that differ by less, one stands for all."""


class Cubes(NamedTuple):
    xyz_m: Floats
    normal: Floats
    area_m2: Floats

    @classmethod
    def of(cls, surface: Surface) -> "Cubes":
        nodes = surface.level(LEVEL)
        return cls(surface.xyz_m[nodes], surface.normal[nodes] / 127, surface.area_m2[nodes])


def distinct_views(world_from_cam: Floats) -> Ints:
    cells = np.c_[world_from_cam[:, :3, 3] / SAME_PLACE_M, world_from_cam[:, :3, 2] / SAME_DIRECTION]
    return np.unique(np.round(cells), axis=0, return_index=True)[1]


def seen_cubes(surface: Surface, cubes: Cubes, views: Sequence[tuple[Lens, Floats]]) -> Bools:
    """Each view is a lens and its `world_from_cam`, relative to the scan's origin."""
    seen = np.zeros(len(cubes.xyz_m), bool)

    def look(view: tuple[Lens, Floats]) -> None:
        lens = resized(view[0], fitted_size(size_of(view[0]), VIEW_PX))
        range_m = np.nan_to_num(render(surface, lens, view[1]).range_m, nan=FURTHEST_M)
        _mark(cubes, lens, view[1], cv2.dilate(range_m, np.ones((3, 3), np.uint8)), seen)

    list(parallel_map(look, views))
    return seen


def patches(xyz_m: Floats, kinds: Ints) -> Ints:
    """A label for each cube, shared by those of one kind that touch."""
    a, b = KDTree(xyz_m).query_pairs(1.6 * CUBE_M, output_type="ndarray").T
    alike = kinds[a] == kinds[b]
    touching = sparse.coo_array((np.ones(alike.sum()), (a[alike], b[alike])), (len(xyz_m), len(xyz_m)))
    return connected_components(touching, directed=False)[1]


@kernel
def _mark(cubes: Cubes, lens: Lens, world_from_cam: Floats, range_m: Floats, seen: Bools) -> None:
    """Only ever sets `seen`, so the order in which threads get here does not matter."""
    least_cosine = np.cos(half_angle(lens))
    for i in range(len(seen)):
        if seen[i]:
            continue
        x, y, z = into_camera(world_from_cam, cubes.xyz_m[i, 0], cubes.xyz_m[i, 1], cubes.xyz_m[i, 2])
        distance, facing = np.sqrt(x * x + y * y + z * z), 0.0
        if distance > FURTHEST_M or z < least_cosine * distance:
            continue
        for k in range(3):
            facing += cubes.normal[i, k] * (cubes.xyz_m[i, k] - world_from_cam[k, 3])
        u, v = project(lens, x, y, z)
        inside = abs(facing) > LEAST_FACING * distance and 0 <= u < lens[WIDTH] and 0 <= v < lens[HEIGHT]
        if inside and distance < range_m[int(v), int(u)] + CUBE_M / 2:
            seen[i] = True
