"""From the stations to one cloud with normals and one exposure, through tiles on disk."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from calibration.geometry.poses import transform
from calibration.mesh.cloud import POINT, Cloud, Tiles, chosen, concatenated, pooled, write_tiles
from calibration.mesh.grid import grid_normals
from calibration.mesh.unordered import NEIGHBOURS, Guides, face_scanner, fit_planes
from calibration.scan.stations import COMPARED_LEVEL, NO_COLOUR, exposure_gains
from calibration.scan.surface import Surface
from calibration.scan.voxels import Voxels, coarsen, voxelise
from ingest.arrays import Floats, Ints
from ingest.parallel import parallel_map
from ingest.scan.station import Points, Station

BATCH_POINTS = 250_000
"""Dozens of columns, so that few points lack a neighbour on one side."""
EXPOSURE_SAMPLES = 500_000
GREY_WEIGHT = 0.001
"""So that a station without colour shows only where no other one reaches."""
MARGIN_VOXELS = 12
"""Around a tile, for the neighbours of the points at its edge."""


@dataclass(frozen=True)
class TiledStation:
    tiles: Tiles
    scanner_m: Floats | None
    """None for a merged cloud."""


def tile_station(
    station: Station, scan_from_station: Floats, voxel_m: float, out: Path, advance: Callable[[int], None]
) -> None:
    def placed(runs: Sequence[Points]) -> Cloud:
        xyz_m = np.concatenate([points.xyz_m for points in runs])
        cloud = np.zeros(len(xyz_m), POINT)
        cloud["xyz_m"], cloud["weight"], cloud["rgb"] = transform(scan_from_station, xyz_m), 1, NO_COLOUR
        if colours := [points.rgb for points in runs if points.rgb is not None]:
            cloud["rgb"] = np.concatenate(colours)
        places = [points.row_column for points in runs if points.row_column is not None]
        if places and (found := grid_normals(xyz_m, np.concatenate(places))):
            normal, cloud["reach_m"] = found
            cloud["normal"] = np.round(normal @ (127 * scan_from_station[:3, :3].T).astype(np.float32))
            cloud = chosen(cloud, cloud["reach_m"] > 0)
        advance(len(xyz_m))
        return pooled(cloud, voxel_m)

    read = station.read_grid if station.read_grid and station.scanner_at_origin else station.read
    write_tiles(out, parallel_map(placed, _batches(read())), voxel_m)


def _batches(runs: Iterable[Points]) -> Iterator[list[Points]]:
    """The last few points join the batch before them: alone, they might not fill two columns."""
    full: list[Points] = []
    filling: list[Points] = []
    for points in runs:
        filling.append(points)
        if sum(len(each.xyz_m) for each in filling) >= BATCH_POINTS:
            if full:
                yield full
            full, filling = filling, []
    if full or filling:
        yield full + filling


def occupied_tiles(stations: Sequence[TiledStation]) -> Ints:
    return np.unique(np.concatenate([np.empty((0, 3), int), *(each.tiles.occupied for each in stations)]), axis=0)


def merge_tiles(
    stations: Sequence[TiledStation],
    surface: Surface,
    cameras_m: Floats,
    voxel_m: float,
    out: Path,
    advance: Callable[[int], None],
) -> None:
    """Advances by one for each of the `occupied_tiles`."""
    gains, weights = _balance([_colour_cubes(station.tiles) for station in stations])
    guides = Guides(surface, cameras_m, out / "guides") if any(each.scanner_m is None for each in stations) else None

    def merged(tile: Ints) -> Cloud:
        clouds = [_oriented(station, tile, voxel_m, guides) for station in stations]
        for cloud, gain, weight in zip(clouds, gains, weights, strict=True):
            cloud["rgb"] = np.minimum(cloud["rgb"] * gain.astype(np.float32) + 0.5, 255)
            cloud["weight"] *= weight
        advance(1)
        return pooled(concatenated(clouds), voxel_m)

    write_tiles(out, parallel_map(merged, occupied_tiles(stations)), voxel_m)


def _colour_cubes(tiles: Tiles) -> Voxels:
    stride = 1 + len(tiles) // EXPOSURE_SAMPLES
    sample = concatenated(cloud[::stride].copy() for cloud in tiles)
    return coarsen(voxelise(*(sample[field].copy() for field in ("xyz_m", "rgb", "weight"))), COMPARED_LEVEL)[0]


def _balance(cubes: Sequence[Voxels]) -> tuple[Floats, Floats]:
    """(stations, 3) gains and (stations,) weights. Colour ranks above grey, and grey above no shading at all."""
    ranks = [2 if np.ptp(each.rgb, axis=1).any() else int((each.rgb != NO_COLOUR).any()) for each in cubes]
    return exposure_gains(cubes, ranks), GREY_WEIGHT ** (2.0 - np.array(ranks))


def _oriented(station: TiledStation, tile: Ints, voxel_m: float, guides: Guides | None) -> Cloud:
    """A station's points in a tile. Those that have no normal yet get one, or are left out."""
    own = station.tiles.tile(tile)
    known = own["reach_m"] > 0
    if known.all():
        return own
    low_m, high_m = tile * station.tiles.width_m, (tile + 1) * station.tiles.width_m
    margin_m = MARGIN_VOXELS * voxel_m
    around = pooled(station.tiles.within(low_m - margin_m, high_m + margin_m), voxel_m)
    if len(around) < NEIGHBOURS:
        return chosen(own, known)
    keep = (around["reach_m"] == 0) & ((around["xyz_m"] >= low_m) & (around["xyz_m"] < high_m)).all(axis=1)
    solid, neighbours = fit_planes(around)
    if station.scanner_m is not None:
        solid &= face_scanner(around, station.scanner_m)
    elif guides is not None:
        guides.orient(around, neighbours)
    return concatenated([chosen(own, known), chosen(around, keep & solid)])
