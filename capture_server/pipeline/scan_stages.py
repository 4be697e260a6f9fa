"""From the stations to the surface and its index."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from pydantic import BaseModel

from calibration.registration.locate.index import build_index
from calibration.scan.alignment import align_stations
from calibration.scan.settings import StationSettings
from calibration.scan.stations import merge_stations, thin_station
from calibration.scan.surface import build_surface
from calibration.scan.viewpoints import FACES, choose_viewpoints
from capture_server.pipeline.arrays import save_landmarks
from capture_server.pipeline.progress import Advance
from capture_server.pipeline.store import StageStore
from capture_server.qa.stations import ScanReview, read_each, review_scan
from capture_server.result.surface import load_surface, save_surface
from capture_server.result.tables import StationRow, pose_cells
from ingest.scan.station import Station


class ScanOutcome(BaseModel):
    stations: list[StationRow]
    """Those that the surface is made of, at their final poses."""
    review: ScanReview


@dataclass(frozen=True)
class ScanMap:
    """Two stages' folders: all that registration needs of the scan."""

    surface: Path
    index: Path
    colours: set[str]
    """What its stations have: see `StationFigures.colour`."""
    up: list[float]


def map_scan(
    store: StageStore, stations: Sequence[Station], settings: StationSettings
) -> tuple[ScanOutcome, ScanMap | None]:
    stated = [(s.name, s.file, s.world_from_station.tolist()) for s in stations]
    inputs = store.hashes(station.path for station in stations), stated, settings
    points = sum(station.point_count for station in stations)
    built = store.run("scan", inputs, "Reading the scan", points, lambda *args: build_scan(stations, settings, *args))
    outcome = ScanOutcome.model_validate_json((built / "outcome.json").read_bytes())
    if not (coverage := outcome.review.coverage):
        return outcome, None
    kept = [figures for figures in outcome.review.figures if figures.pose != "left_out"]

    def index(out: Path, advance: Advance) -> None:
        surface, origin_m = load_surface(built / "surface")
        viewpoints = [spot.xyz_m - origin_m for spot in coverage.plan.stations]
        if len(viewpoints) < len(kept):
            viewpoints += list(choose_viewpoints(surface))
        save_landmarks(out, build_index(surface, np.array(viewpoints), advance))

    indexed = store.run("index", built.name, "Indexing the scan", len(FACES) * len(kept), index)
    up = [row[2] for row in coverage.plan.world_from_plan[:3]]
    return outcome, ScanMap(built / "surface", indexed, {figures.colour for figures in kept}, up)


def build_scan(stations: Sequence[Station], settings: StationSettings, out: Path, advance: Advance) -> None:
    with TemporaryDirectory(dir=out) as spill:
        thinned, unreadable = read_each(stations, lambda station: thin_station(station, Path(spill), advance))
        placed = align_stations([each.sample for each in thinned], settings)
        rows = []
        if kept := [i for i, each in enumerate(placed) if each.kept]:
            poses = np.array([placed[i].world_from_station for i in kept])
            for i, cells in zip(kept, pose_cells(poses, np.zeros(3)), strict=True):
                station = placed[i].sample.station
                rows.append(StationRow(name=station.name, file=station.file, **cells))
            origin_m, parts = merge_stations([thinned[i] for i in kept], poses, Path(spill))
            save_surface(out / "surface", build_surface(*parts), origin_m)
    outcome = ScanOutcome(stations=rows, review=review_scan(placed, unreadable, settings))
    (out / "outcome.json").write_text(outcome.model_dump_json(), encoding="utf-8")
