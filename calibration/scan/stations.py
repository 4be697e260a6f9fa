"""From the stations' points to one thinned cloud with one exposure."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from calibration.kernels import kernel
from calibration.scan.voxels import REACH_M, Voxels, coarsen, merge, voxelise
from ingest.arrays import Floats
from ingest.findings import UnreadableFileError
from ingest.scan.station import Station

COMPARED_LEVEL = 4
"""Stations are compared in cubes of 6 cm, which even a far station fills with several points."""
LEAST_DENSITY_SHARE = 0.5
"""Where one station is over twice as dense as another, the other's points would only blur its colours."""
NO_COLOUR = 128


class StationCloud(NamedTuple):
    origin_m: Floats
    """(3,) whole metres in the world. The voxels are relative to it, so surveyed coordinates fit float32."""
    voxels: Voxels


def thin_station(station: Station, advance: Callable[[int], None]) -> StationCloud:
    world_from_station = station.world_from_station.copy()
    origin = np.zeros(3)
    parts: list[Voxels] = []
    for points in station.read():
        if not len(points.xyz_m):
            continue
        if not parts:
            middle = np.median(points.xyz_m[::101], axis=0)
            origin = np.round(world_from_station[:3, :3] @ middle + world_from_station[:3, 3])
            world_from_station[:3, 3] -= origin
        xyz = _placed(world_from_station, points.xyz_m)
        if not np.abs(xyz).max() < REACH_M / 2:
            raise UnreadableFileError(
                station.file,
                f"its points lie more than {REACH_M / 2000:.0f} km apart",
                "Export it in metres, cropped to the site.",
            )
        rgb = np.full(xyz.shape, NO_COLOUR, np.uint8) if points.rgb is None else np.ascontiguousarray(points.rgb)
        parts.append(voxelise(xyz, rgb, np.ones(len(xyz), np.float32)))
        advance(len(xyz))
    if not parts:
        raise UnreadableFileError(station.file, f"station {station.name} has no valid point", "Scan it again.")
    return StationCloud(origin, merge(parts))


def merge_stations(clouds: Sequence[StationCloud]) -> StationCloud:
    """Even out the exposures, then keep in each place the stations that saw it best."""
    origin = clouds[0].origin_m
    stations = [
        voxelise(cloud.voxels.xyz_m + (cloud.origin_m - origin).astype(np.float32), *cloud.voxels[2:])
        for cloud in clouds
    ]
    cubes, starts = zip(*(coarsen(station, COMPARED_LEVEL) for station in stations), strict=True)
    filled = [np.diff(first, append=len(station.keys)) for first, station in zip(starts, stations, strict=True)]
    _, cube_of = np.unique(np.concatenate([cube.keys for cube in cubes]), return_inverse=True)
    densest = np.zeros(cube_of.max() + 1, int)
    np.maximum.at(densest, cube_of, np.concatenate(filled))
    rivals = np.split(densest[cube_of], np.cumsum([len(count) for count in filled])[:-1])

    kept = []
    for station, count, rival, gain in zip(stations, filled, rivals, _exposure_gains(cubes), strict=True):
        dense = station.where(np.repeat(count >= LEAST_DENSITY_SHARE * rival, count))
        curves = np.clip(np.arange(256)[:, None] * gain + 0.5, 0, 255).astype(np.uint8)
        kept.append(dense._replace(rgb=np.take_along_axis(curves, dense.rgb, 0)))
    return StationCloud(origin, merge(kept))


def _exposure_gains(cubes: Sequence[Voxels]) -> Floats:
    """(stations, 3) factors under which the stations agree best on the colours of what they share."""
    laplacian, pulls = 1e-6 * np.eye(len(cubes)), np.zeros((len(cubes), 3))
    for a, b in combinations(range(len(cubes)), 2):
        _, in_a, in_b = np.intersect1d(cubes[a].keys, cubes[b].keys, assume_unique=True, return_indices=True)
        if len(in_a):
            log_ratio = np.median(np.log((cubes[b].rgb[in_b] + 1.0) / (cubes[a].rgb[in_a] + 1.0)), axis=0)
            laplacian[np.ix_([a, b], [a, b])] += len(in_a) * np.array([[1, -1], [-1, 1]])
            pulls[[a, b]] += len(in_a) * np.array([log_ratio, -log_ratio])
    return np.exp(np.linalg.solve(laplacian, pulls))


@kernel
def _placed(m: Floats, xyz_m: Floats) -> Floats:
    placed = np.empty((len(xyz_m), 3), np.float32)
    for i in range(len(xyz_m)):
        for k in range(3):
            placed[i, k] = m[k, 0] * xyz_m[i, 0] + m[k, 1] * xyz_m[i, 1] + m[k, 2] * xyz_m[i, 2] + m[k, 3]
    return placed
