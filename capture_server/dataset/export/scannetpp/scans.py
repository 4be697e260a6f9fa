"""scans/ and panocam/."""

import shutil
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from calibration.lens.undistort import resized_mask
from calibration.scan.stations import NO_COLOUR
from capture_server.dataset.export.files import Advance, Part, save, save_json
from capture_server.dataset.export.scan import as_uint16
from capture_server.dataset.export.scene import Scene
from capture_server.dataset.privacy.masks import painted, read_mask
from capture_server.result import CLOUD, MESHES
from ingest.arrays import Bytes, Floats, Ints
from ingest.findings import InputError
from ingest.scan.station import Station

MODELS = CLOUD, MESHES[0.05]
SHRINK = 4
MOST_CELLS_PER_POINT = 50
"""A grid emptier than this is no panorama, and could be of any size."""
MAX_SIDE_PX = 65500
"""JPEG's limit."""


def parts(scene: Scene) -> list[Part]:
    return [Part("Copying the cloud and the mesh", 1, partial(_write_scans, scene))] + [
        Part(f"Unrolling {station.name}", station.point_count, partial(_write_panorama, scene, number, station))
        for number, station in enumerate(scene.stations)
        if station.read_grid
    ]


def _write_scans(scene: Scene, out: Path, _: Advance) -> None:
    save_json(out / "scans/scanner_poses.json", [station.world_from_station.tolist() for station in scene.stations])
    for model in MODELS:
        shutil.copyfile(scene.result / model, out / model)
        save(out / model.with_name(f"{model.stem}_mask.txt"), b"")


def _write_panorama(scene: Scene, number: int, station: Station, out: Path, advance: Advance) -> None:
    bgr, polar = _unrolled(station, advance)
    height, width = bgr.shape[:2]
    mask = read_mask(scene.masks.stations.get(station.name), (width, height))
    for prefix, shrink in (("", 1), ("resized_", SHRINK)):
        size, folder = (max(1, width // shrink), max(1, height // shrink)), f"panocam/{prefix}{{}}/{number}"
        shown = resized_mask(mask, size)
        save(
            out / f"{folder.format('images')}.jpg", painted(cv2.resize(bgr, size, interpolation=cv2.INTER_AREA), shown)
        )
        save(out / f"{folder.format('anon_mask')}.png", shown)
        # Points are picked and not averaged: the mean of two lies on no surface.
        picked = cv2.resize(polar, size, interpolation=cv2.INTER_NEAREST_EXACT)
        for channel, name in enumerate(("depth", "azim", "elev")):
            save(out / f"{folder.format(name)}.png", picked[..., channel])


def _unrolled(station: Station, advance: Advance) -> tuple[Bytes, Ints]:
    """The scanner's own grid as BGR and as `_polar`, turned to look as the room does from inside."""
    assert station.read_grid
    runs = []
    for points in station.read_grid():
        assert points.row_column is not None
        runs.append((points.row_column, NO_COLOUR if points.rgb is None else points.rgb[:, ::-1], _polar(points.xyz_m)))
        advance(len(points.xyz_m))
    first = np.min([places.min(0) for places, _, _ in runs], axis=0).astype(np.int64)
    rows, columns = (np.max([places.max(0) for places, _, _ in runs], axis=0) - first + 1).tolist()
    if max(rows, columns) > MAX_SIDE_PX or rows * columns > MOST_CELLS_PER_POINT * station.point_count:
        raise InputError(
            f"Station {station.name} numbers {station.point_count:,} points in {rows:,} rows and {columns:,} columns, "
            "which is no panorama. Export the scan from the scanner's software again, or choose another format."
        )
    bgr, polar = np.zeros((rows * columns, 3), np.uint8), np.zeros((rows * columns, 3), np.uint16)
    while runs:
        places, colours, values = runs.pop()
        cells = (places - first) @ (columns, 1)
        bgr[cells], polar[cells] = colours, values
    return _upright(bgr.reshape(rows, columns, 3), polar.reshape(rows, columns, 3))


def _polar(xyz_m: Floats) -> Ints:
    """(n, 3) range, azimuth and elevation in thousandths."""
    x, y, z = np.ascontiguousarray(xyz_m.T, np.float32)
    level = np.sqrt(x * x + y * y)
    return as_uint16(np.stack([np.sqrt(level**2 + z * z), np.arctan2(y, x) % (2 * np.pi), np.arctan2(level, z)], 1))


def _upright(bgr: Bytes, polar: Ints) -> tuple[Bytes, Ints]:
    """Elevation from the zenith grows downwards, and azimuth to the left."""

    def trend(axis: int, channel: int) -> int:
        step = max(1, min(polar.shape[:2]) // 100)
        sample = polar[::step, ::step].astype(np.float32)
        sample[sample[..., 0] == 0] = np.nan
        return int(np.nansum(np.sign(np.diff(sample[..., channel], axis=axis))))

    if abs(trend(1, 2)) > abs(trend(0, 2)):
        bgr, polar = bgr.swapaxes(0, 1), polar.swapaxes(0, 1)
    down, right = (-1 if trend(0, 2) < 0 else 1), (-1 if trend(1, 1) > 0 else 1)
    return np.ascontiguousarray(bgr[::down, ::right]), np.ascontiguousarray(polar[::down, ::right])
