"""What one pass over a station tells about it: where its scanner stood, how well it scanned, and a panorama."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from calibration.scan.colour_offset import ColourOffset, measure_colour_offset
from calibration.scan.panorama import (
    Panorama,
    cells_of,
    lengths,
    most_around,
    nearest_in,
    panorama_of,
    rows_for,
    solid_points,
    vertical_of,
)
from ingest.arrays import Bytes, Floats
from ingest.findings import UnreadableFileError
from ingest.scan.station import Points, Station

SAMPLED, OUTLINED = 300_000, 100_000
WIDEST_M = 2000
"""From a station's middle to its furthest point. Twice this still fits the voxel grid."""
PATCH_ROWS = 18
"""A scanner puts the same number of points into each patch of 10 by 10 degrees, and nothing else does."""
EVEN_WITHIN, EVEN_SHARE, LEAST_PATCHES = 0.12, 0.65, 30
HIDDEN_SHARE = 0.01
"""A scanner sees behind things only through gaps. From elsewhere, even a table hides more than this."""
BELOW_HORIZON = (0.4, 0.375, 0.35, 0.33, 0.425, 0.45, 0.5)
"""Shares of a sweep that scanners spend looking down. Faro's is the first."""
BLACK, WHITE = 0, 250
UP = np.array([0.0, 0.0, 1.0])

Colour = Literal["colour", "grey", "none"]


@dataclass(frozen=True)
class Sample:
    station: Station
    viewpoint_m: Floats
    """(3,) in the station's frame: the scanner if it is known, and otherwise the middle of the cloud."""
    scanner_known: bool
    panorama: Panorama
    outline_m: Floats
    """(n, 3) around the viewpoint: enough of its points for a floor plan."""
    points: int
    spacing_rad: float | None
    lost_share: float | None
    colour: Colour
    black_share: float | None
    white_share: float | None
    up: Floats
    """(3,) the room's vertical, looked for near the station's z."""
    colour_offset: ColourOffset | None
    """None unless its colours clearly lie off its geometry."""

    @property
    def station_from_view(self) -> Floats:
        shift = np.eye(4)
        shift[:3, 3] = self.viewpoint_m
        return shift

    @property
    def given_world_from_view(self) -> Floats:
        return self.station.world_from_station @ self.station_from_view

    @property
    def posed(self) -> bool:
        """A scanner that has not been registered knows at most its tilt, heading and altitude."""
        return bool(self.given_world_from_view[:2, 3].any())


def sample_station(station: Station, also: Callable[[Points], None]) -> Sample:
    """Reads the station once, and hands each run of points to `also`."""
    stride, rng = max(1, station.point_count // SAMPLED), np.random.default_rng(0)
    places, colours, count = [], [], 0
    for points in station.read():
        # One of every few, at random: a fixed step would beat against the scanner's grid.
        chosen = np.arange(0, len(points.xyz_m), stride)
        chosen = np.minimum(chosen + rng.integers(stride, size=len(chosen)), len(points.xyz_m) - 1)
        places.append(points.xyz_m.take(chosen, 0))
        if points.rgb is not None:
            colours.append(points.rgb.take(chosen, 0))
        count += len(points.xyz_m)
        also(points)
    if not count:
        raise UnreadableFileError(station.file, f"station {station.name} has no valid point", "Scan it again.")
    return _described(station, np.concatenate(places), np.concatenate(colours) if colours else None, count)


def too_wide(station: Station) -> UnreadableFileError:
    cause = f"its points lie more than {WIDEST_M / 1000:.0f} km apart"
    return UnreadableFileError(station.file, cause, "Export it in metres, cropped to the site.")


def _described(station: Station, xyz_m: Floats, rgb: Bytes | None, count: int) -> Sample:
    scanner_m = _find_scanner(xyz_m, station.scanner_at_origin)
    known = scanner_m is not None
    viewpoint_m = np.median(xyz_m[::7], axis=0) if scanner_m is None else scanner_m
    around_m = (xyz_m - viewpoint_m).astype(np.float32)
    if np.abs(around_m).max() > WIDEST_M:
        raise too_wide(station)
    colour, black_share, white_share = _colour(rgb)
    panorama = panorama_of(around_m, rgb if colour == "colour" else None, known)
    spacing_rad, lost_share = _sweep(around_m, count) if known else (None, None)
    if known and station.scanner_at_origin and count < station.point_count:
        lost_share = 1 - count / station.point_count
    if not known or len(outline_m := solid_points(panorama)) < panorama.rows**2 / 10:
        outline_m = around_m[:: 1 + len(xyz_m) // OUTLINED]
    offset = (
        measure_colour_offset(panorama, around_m, rgb) if known and rgb is not None and colour == "colour" else None
    )
    return Sample(
        station=station,
        viewpoint_m=viewpoint_m,
        scanner_known=known,
        panorama=panorama,
        outline_m=outline_m.copy(),
        points=count,
        spacing_rad=spacing_rad,
        lost_share=lost_share,
        colour=colour,
        black_share=black_share,
        white_share=white_share,
        up=vertical_of(panorama, UP),
        colour_offset=offset if offset and spacing_rad and offset.is_clear(spacing_rad) else None,
    )


def _colour(rgb: Bytes | None) -> tuple[Colour, float | None, float | None]:
    if rgb is None or (rgb[::7] == rgb[0]).all():
        return "none", None, None
    red, green, blue = rgb[::7].T
    brightest, darkest = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
    colour: Colour = "grey" if (brightest == darkest).all() else "colour"
    return colour, float((brightest <= BLACK).mean()), float((darkest >= WHITE).mean())


def _find_scanner(xyz_m: Floats, said_to_be_at_origin: bool) -> Floats | None:
    """Headers can be wrong both ways, so the points decide."""
    if _evenness(xyz_m) > EVEN_SHARE:
        return np.zeros(3)
    # With the pose written into the points, a level scanner still has half of them on either side.
    few = xyz_m[::3]
    x, y = np.median(few[:, :2], axis=0)
    places = [np.array([x, y, z]) for z in np.quantile(few[:, 2], BELOW_HORIZON)]
    place = min(places, key=lambda place: _scatter(few - place))
    if _evenness(xyz_m - place) > EVEN_SHARE:
        return place
    return np.zeros(3) if said_to_be_at_origin and _all_in_sight(xyz_m.astype(np.float32)) else None


def _patch_counts(xyz_m: Floats) -> tuple[np.ndarray, float]:
    """And the usual count of a patch that the scanner swept."""
    counts = np.bincount(cells_of(xyz_m, PATCH_ROWS), minlength=2 * PATCH_ROWS**2)
    return counts, float(np.median(counts[counts > 0]))


def _scatter(xyz_m: Floats) -> float:
    counts, usual = _patch_counts(xyz_m)
    return float(np.median(np.abs(counts[counts > 0] / usual - 1)))


def _evenness(xyz_m: Floats) -> float:
    counts, usual = _patch_counts(xyz_m)
    even = np.abs(counts - usual) <= EVEN_WITHIN * usual
    return float(counts[even].sum() / len(xyz_m)) if even.sum() >= LEAST_PATCHES else 0.0


def _all_in_sight(xyz_m: Floats) -> bool:
    """For a station that was thinned or cropped: whether its points surround the origin and none hides another."""
    rows = rows_for(len(xyz_m))
    cells, range_m = cells_of(xyz_m, rows), lengths(xyz_m)
    nearest = nearest_in(cells, range_m, rows)
    filled = np.isfinite(nearest)
    hidden = range_m > 1.1 * most_around(np.where(filled, nearest, 0), rows)[cells]
    return bool(filled.mean() > 0.25 and hidden.mean() < HIDDEN_SHARE)


def _sweep(xyz_m: Floats, count: int) -> tuple[float, float | None]:
    """The angle between points, and the share that the swept patches lack, as not all files keep lost returns."""
    counts, usual = _patch_counts(xyz_m)
    spacing_rad = float(np.pi / PATCH_ROWS / np.sqrt(usual * count / len(xyz_m)))
    patches = counts.reshape(PATCH_ROWS, -1)
    swept = patches[patches.any(1)][:-1]  # The lowest row is swept only in part.
    if not swept.size or np.median(np.abs(swept[swept > 0] - usual)) > EVEN_WITHIN * usual:
        return spacing_rad, None
    return spacing_rad, max(0.0, 1 - float(swept.mean()) / usual)
