"""Adds the merged cloud and the meshes to a result."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np
from filelock import FileLock
from pydantic_core import to_json

from calibration.mesh.cloud import Tiles
from calibration.mesh.merging import TiledStation, merge_tiles, occupied_tiles, tile_station
from calibration.mesh.presets import PAPER, Preset, following
from calibration.scan.recolour import recoloured
from calibration.scan.sample import sample_station
from calibration.scan.surface import Surface
from capture_server.pipeline.mesh_stages import mesh_cloud
from capture_server.pipeline.progress import Advance, Progress, silent
from capture_server.pipeline.sources import reopened
from capture_server.pipeline.store import StageStore
from capture_server.result import CLOUD, Result
from capture_server.result.folder import add_files, claimed
from capture_server.result.ply import write_cloud
from capture_server.result.tables import FrameRow, PhotoRow, poses_of
from ingest.arrays import Floats
from ingest.findings import InputError
from ingest.scan.station import Station

PresetName = Literal["default", "paper"]


@dataclass(frozen=True)
class PlacedScan:
    stations: Sequence[Station]
    scan_from_stations: Floats
    """(n, 4, 4) final poses, relative to `origin_m`."""
    surface: Surface
    origin_m: Floats
    cameras_m: Floats
    """(n, 3) of the `ok` photos and frames, if a merged cloud needs them to tell the front of a surface."""
    off_colour: Collection[str] = ()
    """The stations whose colours lie off their geometry."""


def mesh(
    result: Path,
    preset: PresetName = "default",
    progress: Progress = silent,
    capture: Path | None = None,
    stages: Path | None = None,
) -> None:
    """`capture` is where the capture lies if it has moved. `stages` is a store that runs share."""
    finished = Result(result)  # Before the claim, which would make a result of a mistyped name.
    with claimed(result), reopened(finished, capture) as sources:
        rows = finished.stations
        scan = placed_scan(finished, sources.capture.stations)
        sources.verify(station.path for station in scan.stations)
        settings = PAPER if preset == "paper" else following(scan.surface)
        files = {row.file for row in rows}
        inputs = (
            [source for source in finished.manifest.sources if source.file in files],
            rows,
            scan.origin_m.tolist(),
            scan.cameras_m.tolist(),
            sorted(scan.off_colour),
        )
        folder = (stages or result / ".stages") / f"mesh-{hashlib.sha256(to_json([inputs, settings])).hexdigest()[:24]}"
        store = StageStore(folder, silent)

        def build(out: Path, _: Advance) -> None:
            (out / CLOUD).parent.mkdir()
            cloud = merge_scan(folder, scan, settings, progress)
            mesh_cloud(folder, cloud, settings, scan.origin_m, out, progress)
            _write_cloud(out / CLOUD, Tiles(cloud), scan.origin_m, progress)

        with FileLock(folder.with_suffix(".lock")):
            add_files(result, store.run("files", None, "", 0, build))
            store.drop_unused()  # The stages on the way, which are several times the size of the files.


def placed_scan(result: Result, stations: Sequence[Station]) -> PlacedScan:
    by_name = {station.name: station for station in stations}
    rows, report, scan = result.stations, result.report, result.scan
    if scan is None or not rows:
        raise InputError(
            f"{result.folder} has no scan to mesh. Add the laser scan to the capture, and process it again."
        )
    if unknown := [row.name for row in rows if row.name not in by_name]:
        raise InputError(f"The capture no longer holds station {unknown[0]}. Put it back, or process it again.")
    poses = poses_of(rows)
    scanners = {spot.name: spot.xyz_m for spot in report.coverage.plan.stations} if report.coverage else {}
    # A file's header can claim a scanner at the origin wrongly. The scan stage has checked it against the points.
    placed = [
        replace(by_name[row.name], scanner_at_origin=bool(np.linalg.norm(scanners.get(row.name, np.inf) - at) < 0.05))
        for row, at in zip(rows, poses[:, :3, 3], strict=True)
    ]
    off_colour = {station.name for station in report.stations if station.colour_offset_deg}
    cameras_m = np.empty((0, 3)) if all(station.scanner_at_origin for station in placed) else _cameras_m(result)
    return PlacedScan(
        placed, scan.local_poses(poses), scan.surface, scan.origin_m, scan.local_points(cameras_m), off_colour
    )


def _cameras_m(result: Result) -> Floats:
    rows: list[PhotoRow | FrameRow] = [*result.photos, *result.frames]
    return np.array([(row.tx, row.ty, row.tz) for row in rows if row.status == "ok"]).reshape(-1, 3)


def merge_scan(folder: Path, scan: PlacedScan, preset: Preset, progress: Progress) -> Path:
    """The folder of the merged cloud's tiles."""
    store, tiled = StageStore(folder, progress), []

    def tile(station: Station, pose: Floats, out: Path, advance: Advance) -> None:
        if station.name in scan.off_colour:
            station, _ = recoloured(sample_station(station, lambda _: None))
        tile_station(station, pose, preset.voxel_m, out, advance)

    for station, pose in zip(scan.stations, scan.scan_from_stations, strict=True):
        work = partial(tile, station, pose)
        tiles = Tiles(store.run("station", station.name, f"Reading {station.name}", station.point_count, work))
        if len(tiles):
            tiled.append(TiledStation(tiles, pose[:3, 3] if station.scanner_at_origin else None))
    merge = partial(merge_tiles, tiled, scan.surface, scan.cameras_m, preset.voxel_m)
    return store.run("cloud", None, "Merging the stations", len(occupied_tiles(tiled)), merge)


def _write_cloud(path: Path, tiles: Tiles, origin_m: Floats, progress: Progress) -> None:
    def columns(cloud: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        advance(len(cloud))
        return cloud["xyz_m"] + origin_m, cloud["normal"] / np.float32(127), cloud["rgb"]

    with progress("Writing the cloud", len(tiles)) as advance:
        write_cloud(path, len(tiles), map(columns, tiles))
