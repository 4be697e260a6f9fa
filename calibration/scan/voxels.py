"""Clouds thinned on a voxel grid, and kept in Morton order so that every cube of the octree is one slice."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from calibration.kernels import kernel
from ingest.arrays import Bools, Bytes, Floats, Ints

VOXEL_M = 0.004
"""Under two pixels of a photo at the working size, two metres away. Finer voxels cost memory and add no accuracy."""
LEVELS = 21
"""Of the octree: three coordinates of this many bits fill a 64-bit key."""
REACH_M = VOXEL_M * 2 ** (LEVELS - 1)
"""How far from the origin a point may lie: about 4 km."""


class Voxels(NamedTuple):
    keys: Ints
    """(n,) ascending Morton codes."""
    xyz_m: Floats
    """(n, 3) float32: the mean of the points inside, not the voxel's centre."""
    rgb: Bytes
    weight: Floats
    """(n,) float32: how many points each stands for."""

    def where(self, chosen: Bools) -> "Voxels":
        rows = np.flatnonzero(chosen)
        return Voxels._make(column.take(rows, 0) for column in self)

    def read(self) -> "Voxels":
        """So that what takes `StoredVoxels` takes these too."""
        return self


class StoredVoxels(NamedTuple):
    """Voxels that wait on disk, column after column. They are read and not mapped, so that they leave memory again."""

    path: Path
    size: int

    @classmethod
    def of(cls, voxels: Voxels, path: Path) -> "StoredVoxels":
        with path.open("wb") as file:
            file.writelines(np.ascontiguousarray(column).data for column in voxels)
        return cls(path, len(voxels.keys))

    def read(self, first: int = 0, end: int | None = None) -> Voxels:
        count, start, columns = (self.size if end is None else end) - first, 0, []
        for row in map(np.dtype, ("i8", "3f4", "3u1", "f4")):
            columns.append(np.fromfile(self.path, row, count, offset=start + first * row.itemsize))
            start += self.size * row.itemsize
        return Voxels(*columns)


def voxelise(xyz_m: Floats, rgb: Bytes, weight: Floats) -> Voxels:
    """Points within `REACH_M` of the origin, as float32."""
    return _pooled(Voxels(_morton_keys(xyz_m), xyz_m, rgb, weight), "quicksort")


def joined(parts: Iterable[Voxels]) -> Voxels:
    """One after the other, as they are."""
    return Voxels(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def merge(parts: Sequence[Voxels]) -> Voxels:
    # The stable sort merges runs that are in order already.
    return parts[0] if len(parts) == 1 else _pooled(joined(parts), "stable")


def coarsen(voxels: Voxels, levels: int = 1) -> tuple[Voxels, Ints]:
    """The cubes that are 2**levels times as wide, and the first of `voxels` inside each."""
    keys = voxels.keys >> 3 * levels
    starts = run_starts(keys)
    return Voxels(keys[starts], *_means(np.arange(len(keys)), starts, *voxels[1:])), starts


def _pooled(points: Voxels, sort: Literal["quicksort", "stable"]) -> Voxels:
    order = np.argsort(points.keys, kind=sort)
    keys = points.keys[order]
    starts = run_starts(keys)
    return Voxels(keys[starts], *_means(order, starts, *points[1:]))


def run_starts(keys: Ints) -> Ints:
    first = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=first[1:])
    return np.flatnonzero(first)


@kernel
def _morton_keys(xyz_m: Floats) -> Ints:
    keys = np.zeros(len(xyz_m), np.int64)
    for i in range(len(xyz_m)):
        for axis in range(3):
            bits = math.floor((xyz_m[i, axis] + REACH_M) / VOXEL_M) & (2**LEVELS - 1)
            bits = (bits | bits << 32) & 0x1F00000000FFFF
            bits = (bits | bits << 16) & 0x1F0000FF0000FF
            bits = (bits | bits << 8) & 0x100F00F00F00F00F
            bits = (bits | bits << 4) & 0x10C30C30C30C30C3
            keys[i] |= ((bits | bits << 2) & 0x1249249249249249) << axis
    return keys


@kernel
def _means(order: Ints, starts: Ints, xyz_m: Floats, rgb: Bytes, weight: Floats) -> tuple[Floats, Bytes, Floats]:
    """Colours are averaged as light (their squares), as a lens does: otherwise edges creep towards the bright side."""
    count = len(starts)
    mean_xyz, mean_rgb = np.empty((count, 3), np.float32), np.empty((count, 3), np.uint8)
    total = np.empty(count, np.float32)
    for run in range(count):
        w = x = y = z = r = g = b = 0.0
        for at in range(starts[run], starts[run + 1] if run + 1 < count else len(order)):
            i = order[at]
            share = np.float64(weight[i])
            w += share
            x, y, z = x + share * xyz_m[i, 0], y + share * xyz_m[i, 1], z + share * xyz_m[i, 2]
            r, g, b = r + share * rgb[i, 0] ** 2, g + share * rgb[i, 1] ** 2, b + share * rgb[i, 2] ** 2
        total[run] = w
        mean_xyz[run, 0], mean_xyz[run, 1], mean_xyz[run, 2] = x / w, y / w, z / w
        mean_rgb[run, 0] = int(math.sqrt(r / w) + 0.5)
        mean_rgb[run, 1] = int(math.sqrt(g / w) + 0.5)
        mean_rgb[run, 2] = int(math.sqrt(b / w) + 0.5)
    return mean_xyz, mean_rgb, total
