"""Gives each point the colour that a scanner's misaligned camera put on another."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from calibration.kernels import kernel
from calibration.scan.colour_offset import ColourOffset, measure_colour_offset
from calibration.scan.panorama import lengths
from calibration.scan.sample import Sample
from ingest.arrays import Bytes, Floats
from ingest.scan.station import Points, Station

CELL_SPACINGS = 0.95
"""Cells a little finer than the scanner's grid, so that no two points share one."""
MOST_ROWS = 5500
"""300 MB, which holds every point of a 44-million-point station. Finer scans are thinned to it."""
MEASURED, ROUNDS = 1_200_000, 4
"""The points on which the offset is undone and measured again, and how often: each round leaves about a third."""
DITHER_SPACINGS = 0.7
"""Without it, an offset of under half a spacing would move no sharp edge past a point, and stay unseen."""
STEPS = 254
"""Of a point's place in its cell, counted from 1. An empty cell has 0."""


def recoloured(sample: Sample) -> tuple[Station, ColourOffset | None]:
    """The sample's station with its colours in place, and how far off they were, measured more finely.

    If they were off, this reads the station once, and the new one holds a picture of it.
    """
    station, offset = sample.station, sample.colour_offset
    if offset is None or sample.spacing_rad is None:
        return station, None
    rows = min(math.ceil(np.pi / (CELL_SPACINGS * sample.spacing_rad)), MOST_ROWS)
    picture, rng, few = np.zeros((2 * rows, rows, 5), np.uint8), np.random.default_rng(0), []
    for points in station.read():
        around_m = points.xyz_m - sample.viewpoint_m
        _paint(picture, around_m, _colours(points))
        few.append(around_m[rng.random(len(around_m)) * sample.points < MEASURED])
    few_m = np.concatenate(few)
    dithered_m = few_m + rng.normal(0, DITHER_SPACINGS * sample.spacing_rad, few_m.shape) * lengths(few_m)[:, None]
    for _ in range(ROUNDS):
        rgb = _look_up(picture, dithered_m, offset.move_rad, np.zeros(few_m.shape, np.uint8))
        offset = measure_colour_offset(sample.panorama, few_m.astype(np.float32), rgb, offset)
    if not offset.is_clear(sample.spacing_rad):
        return station, None

    def mended(read: Callable[[], Iterator[Points]]) -> Iterator[Points]:
        for points in read():
            around_m = points.xyz_m - sample.viewpoint_m
            yield replace(points, rgb=_look_up(picture, around_m, offset.move_rad, _colours(points)))

    read_grid = partial(mended, station.read_grid) if station.read_grid else None
    return replace(station, read=partial(mended, station.read), read_grid=read_grid), offset


def _colours(points: Points) -> Bytes:
    """A copy that the kernels may write to."""
    return np.array(points.rgb, np.uint8, order="C")


@kernel
def _column_row(x: float, y: float, z: float, rows: int) -> tuple[float, float]:
    return (math.atan2(y, x) / math.pi + 1) * rows, math.atan2(math.sqrt(x * x + y * y), z) / math.pi * rows


@kernel
def _paint(picture: Bytes, xyz_m: Floats, rgb: Bytes) -> None:
    """A cell keeps a colour and where in the cell it was seen, so that the scanner's grid need not be known."""
    columns, rows, _ = picture.shape
    for i in range(len(xyz_m)):
        u, v = _column_row(xyz_m[i, 0], xyz_m[i, 1], xyz_m[i, 2], rows)
        column, row = int(u) % columns, min(int(v), rows - 1)
        for k in range(3):
            picture[column, row, k] = rgb[i, k]
        picture[column, row, 3], picture[column, row, 4] = int(1.5 + u % 1 * STEPS), int(1.5 + v % 1 * STEPS)


@kernel
def _look_up(picture: Bytes, xyz_m: Floats, move_rad: Floats, rgb: Bytes) -> Bytes:
    """Interpolates light, as voxels average it. A point keeps its colour if no return lies near the right one."""
    columns, rows, _ = picture.shape
    tx, ty, tz, down = move_rad
    for i in range(len(xyz_m)):
        x, y, z = xyz_m[i, 0], xyz_m[i, 1], xyz_m[i, 2]
        u, v = _column_row(x + ty * z - tz * y, y + tz * x - tx * z, z + tx * y - ty * x, rows)
        v = min(max(v + down / math.pi * rows, 0.0), rows - 0.5)
        total = r = g = b = 0.0
        for reach in (1, 3):
            for at in range(int(u) - reach, int(u) + reach + 1):
                column = at % columns
                for row in range(max(int(v) - reach, 0), min(int(v) + reach + 1, rows)):
                    if picture[column, row, 3]:
                        across = abs(at + (picture[column, row, 3] - 1.0) / STEPS - u)
                        along = abs(row + (picture[column, row, 4] - 1.0) / STEPS - v)
                        weight = max(reach - across, 0.01) * max(reach - along, 0.01)
                        total += weight
                        r += weight * float(picture[column, row, 0]) ** 2
                        g += weight * float(picture[column, row, 1]) ** 2
                        b += weight * float(picture[column, row, 2]) ** 2
            if total:
                for k, light in enumerate((r, g, b)):
                    rgb[i, k] = int(math.sqrt(light / total) + 0.5)
                break
    return rgb
