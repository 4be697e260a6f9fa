"""A scanner's station on its way out, as a panorama."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.geometry.poses import transform
from calibration.lens.undistort import resized_mask
from calibration.scan.stations import NO_COLOUR
from capture_server.dataset.privacy.cover import Cover, Size, painted
from capture_server.dataset.privacy.units import as_uint16
from ingest.arrays import Bytes, Floats, Ints
from ingest.findings import InputError
from ingest.scan.station import Points, Station

MOST_CELLS_PER_POINT = 50
"""A grid emptier than this is no panorama, and could be of any size."""
MAX_SIDE_PX = 65500
"""JPEG's limit."""


@dataclass(frozen=True)
class Panorama:
    """The scanner's own grid, turned to look as the room does from inside."""

    bgr: Bytes
    polar: Ints
    """(rows, columns, 3) range, azimuth and elevation in thousandths. All are 0 where there is no point."""
    mask: Bytes

    def resized(self, size: Size) -> "Panorama":
        bgr = cv2.resize(self.bgr, size, interpolation=cv2.INTER_AREA)
        # Points are picked and not averaged: the mean of two lies on no surface.
        polar = cv2.resize(self.polar, size, interpolation=cv2.INTER_NEAREST_EXACT)
        return _covered(bgr, polar, resized_mask(self.mask, size))


@dataclass(frozen=True)
class _Grid:
    """Where the file's rows and columns lie in the panorama."""

    first: Ints
    shape: tuple[int, int]
    """Rows and columns, as the file has them."""
    swapped: bool = False
    down: int = 1
    right: int = 1

    def upright(self, values: np.ndarray) -> np.ndarray:
        """A view of values that lie as in the file."""
        return (values.swapaxes(0, 1) if self.swapped else values)[:: self.down, :: self.right]


class OutgoingStation:
    def __init__(self, station: Station, cover: Cover) -> None:
        """`station` has the pose that the result gives it."""
        self._station, self.cover = station, cover
        self.name, self.world_from_station = station.name, station.world_from_station
        self.point_count, self.has_panorama = station.point_count, station.read_grid is not None
        if cover and not self.has_panorama:
            raise InputError(
                f"The mask {cover.mask_files[0].name} would hide nothing: station {self.name} has no rows and "
                "columns, and so no panorama. Remove the mask, and delete those points in the scanner's software."
            )

    def panorama(self, advance: Callable[[int], None]) -> Panorama:
        grid, bgr, polar = self._unrolled(advance)
        bgr, polar = np.ascontiguousarray(grid.upright(bgr)), np.ascontiguousarray(grid.upright(polar))
        return _covered(bgr, polar, self.cover.mask(bgr.shape[1::-1]))

    def hidden_points(self) -> Iterator[Floats]:
        """Runs of the points under the cover, as (n, 3) in the world."""
        grid = self._unrolled(lambda _: None)[0]
        hidden = np.zeros(grid.shape, bool)
        as_shown = grid.upright(hidden)
        as_shown[:] = self.cover.mask(as_shown.shape[::-1]) == 0
        for places, points in self._runs():
            rows, columns = (places - grid.first).T
            yield transform(self.world_from_station, points.xyz_m[hidden[rows, columns]])

    def _runs(self) -> Iterator[tuple[Ints, Points]]:
        assert self._station.read_grid
        for points in self._station.read_grid():
            assert points.row_column is not None
            yield points.row_column, points

    def _unrolled(self, advance: Callable[[int], None]) -> tuple[_Grid, Bytes, Ints]:
        """The grid, and its colours and polar coordinates as they lie in the file."""
        runs = []
        for places, points in self._runs():
            runs.append((places, NO_COLOUR if points.rgb is None else points.rgb[:, ::-1], _polar(points.xyz_m)))
            advance(len(places))
        first = np.min([places.min(0) for places, _, _ in runs], axis=0).astype(np.int64)
        rows, columns = (np.max([places.max(0) for places, _, _ in runs], axis=0) - first + 1).tolist()
        if max(rows, columns) > MAX_SIDE_PX or rows * columns > MOST_CELLS_PER_POINT * self.point_count:
            raise InputError(
                f"Station {self.name} numbers {self.point_count:,} points in {rows:,} rows and {columns:,} columns, "
                "which is no panorama. Export the scan from the scanner's software again, or choose another format."
            )
        bgr, polar = np.zeros((rows, columns, 3), np.uint8), np.zeros((rows, columns, 3), np.uint16)
        while runs:
            places, colours, values = runs.pop()
            cells = (places - first) @ (columns, 1)
            bgr.reshape(-1, 3)[cells], polar.reshape(-1, 3)[cells] = colours, values
        return _oriented(first, polar), bgr, polar


def _covered(bgr: Bytes, polar: Ints, mask: Bytes) -> Panorama:
    polar[mask == 0] = 0
    return Panorama(painted(bgr, mask), polar, mask)


def _polar(xyz_m: Floats) -> Ints:
    """(n, 3) range, azimuth and elevation in thousandths."""
    x, y, z = np.ascontiguousarray(xyz_m.T, np.float32)
    level = np.sqrt(x * x + y * y)
    return as_uint16(np.stack([np.sqrt(level**2 + z * z), np.arctan2(y, x) % (2 * np.pi), np.arctan2(level, z)], 1))


def _oriented(first: Ints, polar: Ints) -> _Grid:
    """Elevation from the zenith grows downwards, and azimuth to the left."""
    step = max(1, min(polar.shape[:2]) // 100)
    sample = polar[::step, ::step].astype(np.float32)
    sample[sample[..., 0] == 0] = np.nan
    azimuth, elevation = sample[..., 1], sample[..., 2]

    def trend(angles: Floats, axis: int) -> int:
        return int(np.nansum(np.sign(np.diff(angles, axis=axis))))

    swapped = abs(trend(elevation, 1)) > abs(trend(elevation, 0))
    down = -1 if trend(elevation, int(swapped)) < 0 else 1
    right = -1 if trend(azimuth, int(not swapped)) > 0 else 1
    return _Grid(first, polar.shape[:2], swapped, down, right)
