"""From the stations' points to one thinned cloud with one exposure. It passes through files, a piece at a time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

import numpy as np

from calibration.kernels import kernel
from calibration.scan.recolour import recoloured
from calibration.scan.sample import WIDEST_M, Sample, sample_station, too_wide
from calibration.scan.transients import transient_cubes
from calibration.scan.voxels import StoredVoxels, Voxels, coarsen, joined, merge, run_starts, voxelise
from ingest.arrays import Bytes, Floats, Ints
from ingest.parallel import parallel_map
from ingest.scan.station import Points, Station

COMPARED_LEVEL = 4
"""Stations are compared in cubes of 6 cm, which even a far station fills with several points."""
LEAST_DENSITY_SHARE = 0.5
"""Where one station is over twice as dense as another, the other's points would only blur its colours."""
NO_COLOUR = 128
PIECE_VOXELS = 1_000_000
"""What one thread works on at a time, in about 100 MB."""


class Thinned(NamedTuple):
    sample: Sample
    origin_m: Floats
    """(3,) whole metres in the world. The voxels are relative to it, so surveyed coordinates fit float32."""
    pieces: list[StoredVoxels]
    """At the station's given pose."""


class _Run(NamedTuple):
    """A piece of a station at its final pose."""

    voxels: StoredVoxels
    cubes: Voxels
    bounds: Ints
    """Cube i holds the voxels from bounds[i] up to bounds[i + 1]."""


def thin_station(station: Station, spill: Path, advance: Callable[[int], None]) -> Thinned:
    """The pieces go into a new folder inside `spill`. Colours that lie off the geometry are put in place."""
    thinned = _thinned(station, spill, advance)
    mended, offset = recoloured(thinned.sample)
    if offset:
        for piece in thinned.pieces:
            piece.path.unlink()
        thinned = _thinned(mended, spill, lambda _: None)
    return thinned._replace(sample=replace(thinned.sample, station=station, colour_offset=offset))


def _thinned(station: Station, spill: Path, advance: Callable[[int], None]) -> Thinned:
    folder = Path(mkdtemp(dir=spill))
    world_from_station, origin_m = station.world_from_station.copy(), np.zeros(3)
    pieces: list[StoredVoxels] = []

    def thin(points: Points) -> None:
        if not pieces:
            middle = np.median(points.xyz_m[::101], axis=0)
            origin_m[:] = np.round(world_from_station[:3, :3] @ middle + world_from_station[:3, 3])
            world_from_station[:3, 3] -= origin_m
        xyz = _placed(world_from_station, points.xyz_m)
        if not max(xyz.max(), -xyz.min()) < WIDEST_M:
            raise too_wide(station)
        rgb = np.full(xyz.shape, NO_COLOUR, np.uint8) if points.rgb is None else np.ascontiguousarray(points.rgb)
        pieces.append(StoredVoxels.of(voxelise(xyz, rgb, np.ones(len(xyz), np.float32)), folder / str(len(pieces))))
        advance(len(xyz))

    return Thinned(sample_station(station, thin), origin_m, pieces)


def merge_stations(
    stations: Sequence[Thinned], world_from_station: Floats, folder: Path
) -> tuple[Floats, list[StoredVoxels]]:
    """Even out the exposures, leave out what came and went, and keep in each place the stations that saw it best.

    Uses up the stations' pieces. Returns the cloud's origin in the world, and its parts in key order.
    """
    moves = [
        pose @ np.linalg.inv(each.sample.station.world_from_station)
        for each, pose in zip(stations, world_from_station, strict=True)
    ]
    origins_m = [move[:3, :3] @ each.origin_m + move[:3, 3] for each, move in zip(stations, moves, strict=True)]
    origin_m, runs = np.round(origins_m[0]), []
    for station, move, own_origin_m in zip(stations, moves, origins_m, strict=True):
        move[:3, 3] = own_origin_m - origin_m
        runs.append(_runs(station.pieces, move))
    # Grey beside colour would wash it out, so it only fills in where no station has colour.
    ranks = [("none", "grey", "colour").index(station.sample.colour) for station in stations]
    cubes = [merge([run.cubes for run in station]) for station in runs]
    gains = exposure_gains(cubes, ranks)
    curves = np.clip(np.arange(256)[:, None] * gains[:, None] + 0.5, 0, 255).astype(np.uint8)
    cloud_from_view = world_from_station @ np.array([station.sample.station_from_view for station in stations])
    cloud_from_view[:, :3, 3] -= origin_m
    gone = np.concatenate(transient_cubes(cubes, [station.sample.panorama for station in stations], cloud_from_view))

    def part(span: tuple[int, int]) -> StoredVoxels:
        return StoredVoxels.of(_best_of(runs, curves, ranks, gone, span), folder / f"merged-{span[0]}")

    every = [run for station in runs for run in station]
    parts = list(parallel_map(part, _spans(every)))
    for run in every:
        run.voxels.path.unlink()
    return origin_m, parts


def _runs(pieces: Sequence[StoredVoxels], move: Floats) -> list[_Run]:
    def run(batch: Sequence[StoredVoxels]) -> _Run:
        _, xyz_m, rgb, weight = joined(piece.read() for piece in batch)
        for piece in batch:
            piece.path.unlink()
        voxels = voxelise(_placed(move, xyz_m), rgb, weight)
        cubes, starts = coarsen(voxels, COMPARED_LEVEL)
        return _Run(StoredVoxels.of(voxels, batch[0].path), cubes, np.r_[starts, len(voxels.keys)])

    starts = run_starts(np.cumsum([piece.size for piece in pieces]) // PIECE_VOXELS)
    return list(parallel_map(run, (pieces[first:end] for first, end in pairwise([*starts, len(pieces)]))))


def _spans(runs: Sequence[_Run]) -> list[tuple[int, int]]:
    """Ranges of cube keys that each hold about `PIECE_VOXELS`."""
    keys = np.concatenate([run.cubes.keys for run in runs])
    order = np.argsort(keys)
    totals = np.cumsum(np.concatenate([np.diff(run.bounds) for run in runs])[order])
    return list(pairwise([*np.unique(keys[order[run_starts(totals // PIECE_VOXELS)]]).tolist(), int(keys.max()) + 1]))


def _best_of(
    runs: Sequence[Sequence[_Run]], curves: Bytes, ranks: Sequence[int], gone: Ints, span: tuple[int, int]
) -> Voxels:
    """`gone` are the keys of the cubes to leave out."""
    present = {}
    for i, station in enumerate(runs):
        within = [(run.voxels, run.bounds[np.searchsorted(run.cubes.keys, span)]) for run in station]
        if pieces := [stored.read(first, end) for stored, (first, end) in within if end > first]:
            present[i] = merge(pieces)
    cubes, filled = [], []
    for voxels in present.values():
        starts = run_starts(voxels.keys >> 3 * COMPARED_LEVEL)
        cubes.append(voxels.keys[starts] >> 3 * COMPARED_LEVEL)
        filled.append(np.diff(starts, append=len(voxels.keys)))
    sizes = [len(keys) for keys in cubes]
    # A rank counts for more than the most voxels that a cube holds.
    worth = np.concatenate(filled) * (8.0 ** (COMPARED_LEVEL + 1)) ** np.repeat([ranks[i] for i in present], sizes)
    keys, cube_of = np.unique(np.concatenate(cubes), return_inverse=True)
    best = np.zeros(cube_of.max() + 1)
    np.maximum.at(best, cube_of, worth)
    best[np.isin(keys, gone)] = np.inf
    good = np.split(worth >= LEAST_DENSITY_SHARE * best[cube_of], np.cumsum(sizes)[:-1])
    kept = [voxels.where(np.repeat(*chosen)) for voxels, *chosen in zip(present.values(), good, filled, strict=True)]
    return merge([each._replace(rgb=_graded(curves[i], each.rgb)) for i, each in zip(present, kept, strict=True)])


def exposure_gains(cubes: Sequence[Voxels], ranks: Sequence[int]) -> Floats:
    """(stations, 3) factors under which the stations agree best on the colours of what they share."""
    laplacian, pulls = 1e-6 * np.eye(len(cubes)), np.zeros((len(cubes), 3))
    boxes = [(each.xyz_m.min(0), each.xyz_m.max(0)) for each in cubes]
    for a, b in combinations(range(len(cubes)), 2):
        if ranks[a] != ranks[b] or (boxes[a][0] > boxes[b][1]).any() or (boxes[b][0] > boxes[a][1]).any():
            continue
        in_b = np.searchsorted(cubes[b].keys, cubes[a].keys).clip(max=len(cubes[b].keys) - 1)
        in_a = np.flatnonzero(cubes[b].keys[in_b] == cubes[a].keys)
        if len(in_a):
            log_ratio = np.median(np.log((cubes[b].rgb[in_b[in_a]] + 1.0) / (cubes[a].rgb[in_a] + 1.0)), axis=0)
            laplacian[np.ix_([a, b], [a, b])] += len(in_a) * np.array([[1, -1], [-1, 1]])
            pulls[[a, b]] += len(in_a) * np.array([log_ratio, -log_ratio])
    return np.exp(np.linalg.solve(laplacian, pulls))


@kernel
def _graded(curves: Bytes, rgb: Bytes) -> Bytes:
    graded = np.empty_like(rgb)
    for i in range(len(rgb)):
        for k in range(3):
            graded[i, k] = curves[rgb[i, k], k]
    return graded


@kernel
def _placed(m: Floats, xyz_m: Floats) -> Floats:
    placed = np.empty((len(xyz_m), 3), np.float32)
    for i in range(len(xyz_m)):
        for k in range(3):
            placed[i, k] = m[k, 0] * xyz_m[i, 0] + m[k, 1] * xyz_m[i, 1] + m[k, 2] * xyz_m[i, 2] + m[k, 3]
    return placed
