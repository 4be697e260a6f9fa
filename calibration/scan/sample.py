"""What one pass over a station tells about it: where its scanner stood, how well it scanned, and a panorama."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from calibration.scan.colour_offset import ColourOffset, measure_colour_offset
from calibration.scan.panorama import Panorama, panorama_of, solid_points, vertical_of
from calibration.scan.sweep import all_in_sight, find_scanner, measure_sweep
from ingest.arrays import Bytes, Floats
from ingest.findings import UnreadableFileError
from ingest.scan.station import Points, Station

SAMPLED, OUTLINED = 300_000, 100_000
WIDEST_M = 2000
"""From a station's middle to its furthest point. Twice this still fits the voxel grid."""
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
    turn_share: float | None
    colour: Colour
    black_share: float | None
    white_share: float | None
    up: Floats
    """(3,) the room's vertical, looked for near the station's z."""
    colour_offset: ColourOffset | None
    """None unless its colours clearly lie off its geometry."""
    from_origin: "Sample | None" = None
    """For a cloud that is all in sight from its origin: the same, taken for a station whose scanner stood there."""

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
    scanner_m = find_scanner(xyz_m, station.scanner_at_origin)
    known = scanner_m is not None
    viewpoint_m = np.median(xyz_m[::7], axis=0) if scanner_m is None else scanner_m
    around_m = (xyz_m - viewpoint_m).astype(np.float32)
    if np.abs(around_m).max() > WIDEST_M:
        raise too_wide(station)
    colour, black_share, white_share = _colour(rgb)
    panorama = panorama_of(around_m, rgb if colour == "colour" else None, known)
    rays = station.point_count if station.scanner_at_origin else count
    spacing_rad, lost_share, turn_share = measure_sweep(around_m, count, rays) if known else (None, None, None)
    offset = (
        measure_colour_offset(panorama, around_m, rgb) if known and rgb is not None and colour == "colour" else None
    )
    sample = Sample(
        station=station,
        viewpoint_m=viewpoint_m,
        scanner_known=known,
        panorama=panorama,
        outline_m=_outline(panorama, around_m, known),
        points=count,
        spacing_rad=spacing_rad,
        lost_share=lost_share,
        turn_share=turn_share,
        colour=colour,
        black_share=black_share,
        white_share=white_share,
        up=vertical_of(panorama, UP),
        colour_offset=offset if offset and spacing_rad and offset.is_clear(spacing_rad) else None,
    )
    if known or not all_in_sight(own_m := xyz_m.astype(np.float32)):
        return sample
    seen = panorama_of(own_m, rgb if colour == "colour" else None, True)
    as_station = replace(sample, viewpoint_m=np.zeros(3), scanner_known=True, panorama=seen)
    return replace(sample, from_origin=replace(as_station, outline_m=_outline(seen, own_m, True)))


def _outline(panorama: Panorama, around_m: Floats, from_scanner: bool) -> Floats:
    if from_scanner and len(solid_m := solid_points(panorama)) >= panorama.rows**2 / 10:
        return solid_m
    return around_m[:: 1 + len(around_m) // OUTLINED].copy()


def _colour(rgb: Bytes | None) -> tuple[Colour, float | None, float | None]:
    if rgb is None or (rgb[::7] == rgb[0]).all():
        return "none", None, None
    red, green, blue = rgb[::7].T
    brightest, darkest = np.maximum(np.maximum(red, green), blue), np.minimum(np.minimum(red, green), blue)
    colour: Colour = "grey" if (brightest == darkest).all() else "colour"
    return colour, float((brightest <= BLACK).mean()), float((darkest >= WHITE).mean())
