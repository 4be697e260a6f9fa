"""The one form that every scan takes: an octree of coloured discs, which can be read at any level of detail."""

import math
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from calibration.geometry.poses import into_camera
from calibration.kernels import kernel
from calibration.scan.voxels import LEVELS, VOXEL_M, StoredVoxels, Voxels, coarsen, joined, run_starts
from ingest.arrays import Bools, Bytes, Floats, Ints
from ingest.parallel import CORES, parallel_map

PLANE_LEVEL = 3
"""Normals and point spacing are measured on cubes of 3 cm, and handed down to the finer levels."""
COARSEST_LEVEL = 7
"""Half a metre: no larger cube is drawn as one disc."""
NEIGHBOURS = 10
USUAL_ROUNDNESS, LEAST_FILL = 0.9, 0.35
STRAY_SPACING = 5.0
"""Points this many times sparser than is usual in the scan are mixed pixels or dust, and no surface."""


class Surface(NamedTuple):
    """Nodes from the root down, level by level. Level 0 is the voxels; each level above doubles their width."""

    xyz_m: Floats
    """(nodes, 3) float32, relative to the scan's origin."""
    rgb: Bytes
    normal: Ints
    """(nodes, 3) int8, of length 127. Its sign means nothing."""
    area_m2: Floats
    """(nodes,) float32: how much surface the node stands for."""
    first_child: Ints
    """(inner nodes + 1,) int32. The children of node i are first_child[i] up to first_child[i + 1]."""

    def level(self, level: int) -> slice:
        first, end = 0, 1
        for _ in range(LEVELS - level):
            first, end = int(self.first_child[first]), int(self.first_child[end])
        return slice(first, end)


def build_surface(*parts: Voxels | StoredVoxels) -> Surface:
    """`parts` follow each other in key order and split no cube of `PLANE_LEVEL`. Only a few are in memory at once."""
    surveys, counts = zip(*parallel_map(_survey, parts), strict=True)
    bounds = np.cumsum([0, *(len(cubes.keys) for cubes in surveys)])
    cubes, nodes = joined(surveys), np.concatenate(counts)
    normal, area_m2, solid = _planes_and_areas(cubes.xyz_m, nodes[:, 0])
    before = np.cumsum(np.r_[np.zeros_like(nodes[:1]), nodes * solid[:, None]], axis=0)[bounds]
    upper = [len(run_starts(cubes.keys[solid] >> 3 * level)) for level in range(1, LEVELS - PLANE_LEVEL + 1)]
    sizes = np.r_[before[-1], upper]
    total = int(sizes.sum())
    level_starts = total - np.cumsum(sizes)
    surface = Surface(
        np.empty((total, 3), np.float32),
        np.empty((total, 3), np.uint8),
        np.empty((total, 3), np.int8),
        np.empty(total, np.float32),
        np.full(level_starts[0] + 1, total, np.int32),
    )

    def fill(part: int) -> tuple[Voxels, Ints]:
        ours = slice(bounds[part], bounds[part + 1])
        filled, kept = nodes[ours, 0], solid[ours]
        # From here up a node weighs as its area, so that the crowd of points beside a scanner does not pull it aside.
        voxels = parts[part].read()._replace(weight=np.repeat(area_m2[ours], filled)).where(np.repeat(kept, filled))
        normals = np.repeat(normal[ours][kept], filled[kept], axis=0)
        return _write_levels(surface, voxels, normals, 0, level_starts[: PLANE_LEVEL + 1] + before[part])

    tops, normals = zip(*parallel_map(fill, range(len(parts))), strict=True)
    _write_levels(surface, joined(tops), np.concatenate(normals), PLANE_LEVEL, level_starts[PLANE_LEVEL:])
    return surface


def _survey(part: Voxels | StoredVoxels) -> tuple[Voxels, Ints]:
    """The cubes of `PLANE_LEVEL`, and (cubes, levels) how many nodes each holds at every level up to its own."""
    voxels = part.read()
    cubes, starts = coarsen(voxels, PLANE_LEVEL)
    levels = (run_starts(voxels.keys >> 3 * level) for level in range(PLANE_LEVEL + 1))
    return cubes, np.column_stack([np.diff(np.searchsorted(nodes, starts), append=len(nodes)) for nodes in levels])


def _planes_and_areas(xyz_m: Floats, filled: Ints) -> tuple[Ints, Floats, Bools]:
    """Each cube's normal, the area that one of its voxels stands for, and whether it is part of a surface."""
    normal, reach_m, neighbours = _planes(xyz_m)
    # The furthest neighbour lies on the rim of the disc that they fill, so half of its points are inside.
    area_m2 = np.pi * reach_m**2 / (filled[neighbours].sum(1) - filled[neighbours[:, -1]] / 2)
    solid = area_m2 <= STRAY_SPACING**2 * np.median(area_m2)
    # On a chair's leg they fill only a strip of it.
    area_m2 *= np.clip(_roundness(xyz_m, neighbours) / USUAL_ROUNDNESS, LEAST_FILL, 1) ** 2
    return normal, np.maximum(area_m2, 1e-9).astype(np.float32), solid


@kernel
def _roundness(xyz_m: Floats, neighbours: Ints) -> Floats:
    """Of each point's neighbours: 1 for a disc, and 0 for a line."""
    roundness = np.empty(len(xyz_m))
    for i in range(len(xyz_m)):
        xx, xy, xz, yy, yz, zz = _scatter(xyz_m, i, neighbours)
        roundness[i] = 2 * math.sqrt(abs(xx * yy + xx * zz + yy * zz - xy * xy - xz * xz - yz * yz)) / (xx + yy + zz)
    return roundness


def _write_levels(surface: Surface, nodes: Voxels, normals: Ints, lowest: int, at: Ints) -> tuple[Voxels, Ints]:
    """Write the nodes of level `lowest` from at[0] on, their parents from at[1] on, and so on. Returns the last."""
    for above, first in enumerate(at):
        if above:
            nodes, starts = coarsen(nodes)
            surface.first_child[first : first + len(starts)] = at[above - 1] + starts
            normals = _planes(nodes.xyz_m)[0] if PLANE_LEVEL < lowest + above <= COARSEST_LEVEL else normals[starts]
        for column, values in zip(surface, (nodes.xyz_m, nodes.rgb, normals, nodes.weight), strict=False):
            column[first : first + len(values)] = values
    return nodes, normals


def _planes(xyz_m: Floats) -> tuple[Ints, Floats, Ints]:
    """Each point's normal, the distance to the furthest of the neighbours that gave it, and those neighbours."""
    ranks = range(1, min(NEIGHBOURS, len(xyz_m)) + 1)
    distances, neighbours = KDTree(xyz_m, balanced_tree=False).query(xyz_m, ranks, workers=CORES)
    return plane_normals(xyz_m, neighbours), distances[:, -1], neighbours


@kernel
def _scatter(xyz_m: Floats, i: int, neighbours: Ints) -> tuple[float, float, float, float, float, float]:
    x = y = z = xx = xy = xz = yy = yz = zz = 0.0
    for j in neighbours[i]:
        a, b, c = xyz_m[j, 0] - xyz_m[i, 0], xyz_m[j, 1] - xyz_m[i, 1], xyz_m[j, 2] - xyz_m[i, 2]
        x, y, z = x + a, y + b, z + c
        xx, xy, xz, yy, yz, zz = xx + a * a, xy + a * b, xz + a * c, yy + b * b, yz + b * c, zz + c * c
    n = neighbours.shape[1]
    xx, yy, zz = xx - x * x / n + 1e-9, yy - y * y / n + 1e-9, zz - z * z / n + 1e-9
    xy, xz, yz = xy - x * y / n, xz - x * z / n, yz - y * z / n
    return xx, xy, xz, yy, yz, zz


@kernel
def plane_normals(xyz_m: Floats, neighbours: Ints) -> Ints:
    """The least eigenvector of each scatter matrix, by powers of its adjugate: 20 times quicker than `eigh`."""
    normals = np.empty((len(xyz_m), 3), np.int8)
    for i in range(len(xyz_m)):
        xx, xy, xz, yy, yz, zz = _scatter(xyz_m, i, neighbours)
        a, b, c = yy * zz - yz * yz, xx * zz - xz * xz, xx * yy - xy * xy
        ab, ac, bc = xz * yz - xy * zz, xy * yz - xz * yy, xy * xz - xx * yz
        x, y, z = (a, ab, ac) if a >= max(b, c) else (ab, b, bc) if b >= c else (ac, bc, c)
        for _ in range(4):
            x, y, z = a * x + ab * y + ac * z, ab * x + b * y + bc * z, ac * x + bc * y + c * z
            length = math.sqrt(x * x + y * y + z * z) + 1e-300
            x, y, z = x / length, y / length, z / length
        normals[i, 0], normals[i, 1], normals[i, 2] = round(127 * x), round(127 * y), round(127 * z)
    return normals


@kernel
def cut(surface: Surface, world_from_cam: Floats, half_angle: float, node_angle: float, fewest: int) -> Ints:
    """(n, 2) node and level: the largest nodes in a camera's cone that look no wider than `node_angle`.

    A node is not split if it holds fewer than `fewest` voxels.
    """
    sine, cosine = math.sin(half_angle), math.cos(half_angle)
    found, count = np.empty((4096, 2), np.int32), 0
    stack, top = np.empty((8 * LEVELS + 1, 2), np.int32), 1
    stack[0, 0], stack[0, 1] = 0, LEVELS
    while top:
        top -= 1
        node, level = stack[top, 0], stack[top, 1]
        x, y, z = into_camera(world_from_cam, surface.xyz_m[node, 0], surface.xyz_m[node, 1], surface.xyz_m[node, 2])
        width = VOXEL_M * (1 << level)
        if math.sqrt(x * x + y * y) * cosine - z * sine > 1.8 * width:
            continue
        whole = level == 0 or (level <= COARSEST_LEVEL and width * width <= node_angle**2 * (x * x + y * y + z * z))
        if not whole and fewest:
            first, end = node, node + 1
            for _ in range(level):
                first, end = surface.first_child[first], surface.first_child[end]
            whole = end - first < fewest
        if whole:
            if count == len(found):
                found = np.concatenate((found, found))
            found[count, 0], found[count, 1] = node, level
            count += 1
        else:
            for child in range(surface.first_child[node], surface.first_child[node + 1]):
                stack[top, 0], stack[top, 1] = child, level - 1
                top += 1
    return found[:count]
