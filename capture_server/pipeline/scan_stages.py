"""From the stations to the surface and its index."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from calibration.registration.index import FACES, build_index, choose_viewpoints
from calibration.scan.stations import StationCloud, merge_stations, thin_station
from calibration.scan.surface import build_surface
from capture_server.pipeline.arrays import save_landmarks
from capture_server.pipeline.progress import Advance
from capture_server.pipeline.store import StageStore
from capture_server.result.surface import load_surface, save_surface
from capture_server.result.tables import StationRow, pose_cells, poses_of
from ingest.findings import Finding, UnreadableFileError
from ingest.parallel import parallel_map
from ingest.scan.station import Station


class ScanOutcome(BaseModel):
    stations: list[StationRow]
    """Those that the surface is made of."""
    findings: list[Finding]


@dataclass(frozen=True)
class ScanMap:
    """Two stages' folders: all that registration needs of the scan."""

    surface: Path
    index: Path


def map_scan(store: StageStore, stations: Sequence[Station]) -> tuple[ScanOutcome, ScanMap | None]:
    inputs = store.hashes(station.path for station in stations), [(s.name, s.file) for s in stations]
    points = sum(station.point_count for station in stations)
    built = store.run("scan", inputs, "Reading the scan", points, lambda *args: _build(stations, *args))
    outcome = ScanOutcome.model_validate_json((built / "outcome.json").read_bytes())
    if not outcome.stations:
        return outcome, None
    surveyed = all(station.scanner_at_origin for station in stations)

    def index(out: Path, advance: Advance) -> None:
        surface, origin_m = load_surface(built / "surface")
        viewpoints = poses_of(outcome.stations)[:, :3, 3] - origin_m if surveyed else choose_viewpoints(surface)
        save_landmarks(out, build_index(surface, viewpoints, advance))

    indexed = store.run("index", built.name, "Indexing the scan", len(FACES) * len(outcome.stations), index)
    return outcome, ScanMap(built / "surface", indexed)


def _build(stations: Sequence[Station], out: Path, advance: Advance) -> None:
    def thin(station: Station) -> StationCloud | Finding:
        try:
            return thin_station(station, advance)
        except UnreadableFileError as error:
            return error.finding()

    outcome, clouds = ScanOutcome(stations=[], findings=[]), []
    for station, cloud in zip(stations, parallel_map(thin, stations), strict=True):
        if isinstance(cloud, Finding):
            outcome.findings.append(cloud)
        else:
            [cells] = pose_cells(station.world_from_station[None], np.zeros(3))
            outcome.stations.append(StationRow(name=station.name, file=station.file, **cells))
            clouds.append(cloud)
    if clouds:
        origin_m, voxels = merge_stations(clouds)
        save_surface(out / "surface", build_surface(voxels), origin_m)
    (out / "outcome.json").write_text(outcome.model_dump_json(), encoding="utf-8")
