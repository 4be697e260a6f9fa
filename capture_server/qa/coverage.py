"""The surfaces that the photos or the phone missed."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from calibration.geometry.lens import Lens
from calibration.scan.unseen import CUBE_M, Cubes, patches, seen_cubes
from capture_server.qa.stations import whereabouts
from capture_server.result.coverage import Cell, FloorPlan, Hole, HoleKind, SensorCoverage
from capture_server.result.surface import ScanSurface
from ingest.arrays import Floats, Ints
from ingest.findings import Finding

LEAST_HOLE_M2, MOST_HOLES = 0.3, 50
NAMED_HOLE_M2, NAMED_HOLES = 1.0, 3
"""Smaller ones are the backs and undersides of furniture, which every visit misses."""
FLOOR_M, OVERHEAD_M = 0.15, 2.0
_KINDS = get_args(HoleKind)


def sensor_coverage(scan: ScanSurface, plan: FloorPlan, views: Sequence[tuple[Lens, Floats]]) -> SensorCoverage:
    """Each view is a lens and its `world_from_cam`, in the surface's frame."""
    cubes = Cubes.of(scan.surface)
    seen = seen_cubes(scan.surface, cubes, views)
    xyz_m, normal, area_m2 = (column[~seen] for column in cubes)
    on_plan = plan.on_plan(scan.world_points(xyz_m))
    cells = np.floor(on_plan[:, :2] / plan.cell_m).astype(int)
    drawn = ((cells >= 0) & (cells < (len(plan.rows[0]), len(plan.rows)))).all(1)
    kinds = _kinds(plan, cells * drawn[:, None], on_plan[:, 2], normal)
    labels = patches(xyz_m, kinds)
    areas = np.bincount(labels, area_m2 * drawn)
    holes = []
    for label in np.argsort(-areas, kind="stable")[: min(MOST_HOLES, (areas >= LEAST_HOLE_M2).sum())]:
        ours = np.flatnonzero((labels == label) & drawn)
        middle = xyz_m[ours[np.linalg.norm(xyz_m[ours] - xyz_m[ours].mean(0), axis=1).argmin()]]
        holes.append(
            Hole(
                kind=_KINDS[kinds[ours[0]]],
                xyz_m=scan.world_points(middle).round(2).tolist(),
                area_m2=round(areas[label], 2),
                cells=_cells_under(plan, on_plan[ours, :2]),
            )
        )
    return SensorCoverage(seen_share=round(float(np.average(seen, weights=cubes.area_m2)), 3), holes=holes)


def coverage_findings(sensor: str, coverage: SensorCoverage, plan: FloorPlan) -> list[Finding]:
    named = [hole for hole in coverage.holes if hole.area_m2 >= NAMED_HOLE_M2][:NAMED_HOLES]
    if not named:
        return []
    places = "; ".join(f"{h.area_m2:.0f} m² of {h.kind}, {whereabouts(plan, np.array(h.xyz_m))}" for h in named)
    who, remedy = ("photos", "Photograph") if sensor == "photos" else ("phone frames", "Film")
    message = f"The good {who} show {coverage.seen_share:.0%} of the scan. The largest gaps: {places}. {remedy} these."
    return [Finding(code=f"{sensor}_coverage", severity="info", message=message)]


def _kinds(plan: FloorPlan, cells: Ints, height_m: Floats, normal: Floats) -> Ints:
    level = np.abs(normal @ np.array(plan.world_from_plan)[:3, 2]) > 0.7
    at_wall = plan.cells()[cells[:, 1], cells[:, 0]] == Cell.WALL
    tests = {
        "floor": level & (height_m < FLOOR_M),
        "ceiling": level & (height_m > OVERHEAD_M),
        "wall": ~level & (at_wall | (height_m > OVERHEAD_M)),
    }
    return np.select(list(tests.values()), list(map(_KINDS.index, tests)), _KINDS.index("furniture"))


def _cells_under(plan: FloorPlan, xy_m: Floats) -> list[tuple[int, int]]:
    """Cubes are wider than cells, so their middles alone would leave stripes."""
    corners = xy_m[:, None] + CUBE_M / 3 * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    columns = len(plan.rows[0])
    i, j = np.floor(corners.reshape(-1, 2) / plan.cell_m).astype(int).clip(0, (columns - 1, len(plan.rows) - 1)).T
    return [(cell % columns, cell // columns) for cell in np.unique(j * columns + i).tolist()]
