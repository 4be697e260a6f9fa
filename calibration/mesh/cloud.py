"""Oriented points, pooled on a voxel grid and kept on disk in tiles, so that any box can be read alone."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calibration.kernels import kernel
from ingest.arrays import Bools, Floats, Ints

POINT = np.dtype([("xyz_m", "f4", 3), ("weight", "f4"), ("reach_m", "f4"), ("normal", "i1", 3), ("rgb", "u1", 3)])
"""`xyz_m` is relative to the scan's origin. The point vouches for the surface within `reach_m` of it. `normal` has a
length of 127 and faces the open air; it is zero until it is known."""
Cloud = NDArray[Any]
"""(n,) of `POINT`."""
TILE_BITS = 7
TILE_VOXELS = 2**TILE_BITS


def pooled(cloud: Cloud, voxel_m: float) -> Cloud:
    """One point for each voxel, tile after tile."""
    if not len(cloud):
        return cloud
    keys = _keys(cloud, voxel_m)
    order = np.argsort(keys)
    means = np.empty_like(cloud)
    return means[: _pool(cloud, keys, order, means)]


def chosen(cloud: Cloud, mask: Bools) -> Cloud:
    """`cloud[mask]`, which copies records field by field and takes ten times as long."""
    return cloud.compress(mask)


def concatenated(clouds: Iterable[Cloud]) -> Cloud:
    return np.concatenate([np.empty(0, np.uint8), *(cloud.view(np.uint8) for cloud in clouds)]).view(POINT)


def write_tiles(folder: Path, clouds: Iterable[Cloud], voxel_m: float) -> None:
    """Each of `clouds` is as `pooled` leaves it."""
    runs, written = [np.empty((0, 5), np.int64)], 0
    with (folder / "points.bin").open("wb") as file:
        for cloud in filter(len, clouds):
            tiles = np.floor(cloud["xyz_m"].astype(float) / voxel_m).astype(np.int64) >> TILE_BITS
            starts = np.flatnonzero(np.r_[True, (tiles[1:] != tiles[:-1]).any(axis=1)])
            runs.append(np.c_[tiles[starts], written + starts, np.diff(starts, append=len(cloud))])
            written += len(cloud)
            file.write(cloud.view(np.uint8).data)
    np.savez(folder / "tiles.npz", runs=np.concatenate(runs), voxel_m=voxel_m)


class Tiles:
    def __init__(self, folder: Path) -> None:
        self._points = folder / "points.bin"
        with np.load(folder / "tiles.npz") as saved:
            self._runs, self.width_m = saved["runs"], TILE_VOXELS * float(saved["voxel_m"])

    def __len__(self) -> int:
        return int(self._runs[:, 4].sum())

    def __iter__(self) -> Iterator[Cloud]:
        return (self._read(run[None]) for run in self._runs)

    @property
    def occupied(self) -> Ints:
        """(n, 3) tiles, with repeats."""
        return self._runs[:, :3]

    def tile(self, tile: Ints) -> Cloud:
        return self._read(self._runs[(self.occupied == tile).all(axis=1)])

    def within(self, low_m: Floats, high_m: Floats) -> Cloud:
        touched = ((self.occupied >= low_m // self.width_m) & (self.occupied <= high_m // self.width_m)).all(axis=1)
        runs = (self._read(run[None]) for run in self._runs[touched])
        return concatenated(chosen(run, _inside(run, low_m, high_m)) for run in runs)

    def _read(self, runs: Ints) -> Cloud:
        return concatenated(np.fromfile(self._points, POINT, n, offset=at * POINT.itemsize) for at, n in runs[:, 3:])


@kernel
def _inside(cloud: Cloud, low_m: Floats, high_m: Floats) -> Bools:
    inside = np.ones(len(cloud), np.bool_)
    for i in range(len(cloud)):
        for axis in range(3):
            inside[i] &= low_m[axis] < cloud[i]["xyz_m"][axis] < high_m[axis]
    return inside


@kernel
def _keys(cloud: Cloud, voxel_m: float) -> Ints:
    """The tile, then the voxel within it. Keys repeat every 2**21 voxels, which is kilometres."""
    keys = np.zeros(len(cloud), np.int64)
    for i in range(len(cloud)):
        for axis in range(3):
            voxel = np.int64(np.floor(np.float64(cloud[i]["xyz_m"][axis]) / voxel_m)) & (2**21 - 1)
            keys[i] |= (voxel >> TILE_BITS) << (3 * TILE_BITS + (21 - TILE_BITS) * axis)
            keys[i] |= (voxel & (TILE_VOXELS - 1)) << (TILE_BITS * axis)
    return keys


@kernel
def _pool(cloud: Cloud, keys: Ints, order: Ints, means: Cloud) -> int:
    count, sums, weight, reach_m = 0, np.zeros((3, 3)), 0.0, np.inf
    for at in range(len(order)):
        point = cloud[order[at]]
        share = np.float64(point["weight"])
        weight, reach_m = weight + share, min(reach_m, point["reach_m"])
        for k in range(3):
            sums[0, k] += share * point["xyz_m"][k]
            sums[1, k] += share * point["normal"][k]
            sums[2, k] += share * point["rgb"][k]
        if at + 1 == len(order) or keys[order[at + 1]] != keys[order[at]]:
            mean, length = means[count], np.sqrt(sums[1, 0] ** 2 + sums[1, 1] ** 2 + sums[1, 2] ** 2) + 1e-12
            mean["weight"], mean["reach_m"] = weight, reach_m
            for k in range(3):
                mean["xyz_m"][k] = sums[0, k] / weight
                mean["normal"][k] = round(127 * sums[1, k] / length)
                mean["rgb"][k] = round(sums[2, k] / weight)
                sums[0, k] = sums[1, k] = sums[2, k] = 0
            count, weight, reach_m = count + 1, 0.0, np.inf
    return count
