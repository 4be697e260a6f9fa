"""The floor plan: the room from above, with where each sensor was and what it missed."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from calibration.scan.voxels import VOXEL_M
from capture_server.qa.chart import Shot, polyline
from capture_server.qa.figures import Mark, Plan
from capture_server.qa.overlay import jpeg
from capture_server.qa.takes import Take
from capture_server.result.coverage import Cell, Coverage, FloorPlan, Spot
from capture_server.result.surface import ScanSurface
from capture_server.result.tables import PhotoRow, poses_of
from ingest.arrays import Bools, Bytes, Floats

CUT_M = 1.5
"""What is higher is left out, as in an architect's plan."""
LONGEST_PX = 640
FINEST_LEVEL = 2
"""Of the surface: cubes of 16 mm."""
TRACED = 4
"""Steps along a cell, in outlines."""
FADE = 0.35
"""Towards white, so that the marks stand out."""


def floor_plan(coverage: Coverage, scan: ScanSurface, photos: Sequence[PhotoRow], takes: Sequence[Take]) -> Plan:
    plan = coverage.plan
    cells = plan.cells()
    marks = [
        Mark(kind="shadow", title="Hidden from every scan station", path=_area(plan, cells == Cell.SHADOW)),
        Mark(kind="wall", title="A wall, or something tall", path=_area(plan, cells == Cell.WALL)),
        *_holes(coverage, cells.shape),
        *_photos(plan, [row for row in photos if row.tx is not None]),
        *(mark for take in takes for mark in _path(plan, take)),
        *(_spot(plan, spot, "station", str(number)) for number, spot in enumerate(plan.stations, 1)),
        *([_spot(plan, plan.next_station, "station next", "+")] if plan.next_station else []),
    ]
    height_cm, width_cm = np.multiply(cells.shape, 100 * plan.cell_m).round()
    from_above = jpeg(_from_above(plan, cells != Cell.OUTSIDE, scan))
    shown = [mark for mark in marks if mark.path or mark.kind.startswith(("photo", "station"))]
    shown.sort(key=lambda mark: mark.kind.endswith("unreliable"))  # Nothing may hide a fault.
    return Plan(width_cm=width_cm, height_cm=height_cm, from_above=from_above, marks=shown)


def _drawn(plan: FloorPlan, xyz_m: Floats) -> Floats:
    """(n, 2) centimetres from the top left corner."""
    return 100 * (plan.on_plan(xyz_m)[:, :2] * (1, -1) + (0, len(plan.rows) * plan.cell_m))


def _area(plan: FloorPlan, marked: Bools) -> str:
    """Outlines, traced on finer cells because OpenCV runs them through the centres of the outermost."""
    fine = marked[::-1].repeat(TRACED, 0).repeat(TRACED, 1).astype(np.uint8)
    outlines = cv2.findContours(fine, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    corners = (cv2.approxPolyDP(outline, 1, True)[:, 0] for outline in outlines)
    return "".join(f"{polyline(((each + 0.5) * 100 * plan.cell_m / TRACED).round())}z" for each in corners)


def _holes(coverage: Coverage, shape: tuple[int, ...]) -> Iterator[Mark]:
    for kind, missing, sensor in ("frames", "phone frame", coverage.frames), ("photos", "photo", coverage.photos):
        for hole in sensor.holes if sensor else ():
            marked = np.zeros(shape, bool)
            marked[[j for _, j in hole.cells], [i for i, _ in hole.cells]] = True
            title = f"{hole.area_m2:.1f} m² of {hole.kind} that no good {missing} shows"
            yield Mark(
                kind=f"hole {kind}" + " above" * (hole.kind == "ceiling"),
                title=title,
                path=_area(coverage.plan, marked),
            )


def _path(plan: FloorPlan, take: Take) -> Iterator[Mark]:
    places = _drawn(plan, np.array([(row.tx, row.ty, row.tz) for row in take.rows], float)).round(1)
    for piece in take.pieces():
        row, title, shot = take.describe(piece)
        # Starting one frame early joins the pieces up.
        points = places[np.unique(np.linspace(max(piece[0] - 1, 0), piece[-1], 8).round().astype(int))]
        if len(points := points[np.isfinite(points).all(1)]) and row.status != "unregistered":
            yield Mark(kind=f"track {row.status}", title=title, path=polyline(points), shot=shot)


def _photos(plan: FloorPlan, rows: Sequence[PhotoRow]) -> Iterator[Mark]:
    poses = poses_of(rows)
    places = _drawn(plan, poses[:, :3, 3])
    ahead = _drawn(plan, poses[:, :3, 3] + poses[:, :3, 2]) - places
    headings = np.degrees(np.arctan2(ahead[:, 1], ahead[:, 0])).round()
    for row, (x, y), heading in zip(rows, places.round(1), headings, strict=True):
        title = f"{row.name}: {row.reason or row.status}"
        yield Mark(kind=f"photo {row.status}", title=title, x_cm=x, y_cm=y, heading_deg=heading, shot=Shot(row.name))


def _spot(plan: FloorPlan, spot: Spot, kind: str, label: str) -> Mark:
    [(x, y)] = _drawn(plan, np.array([spot.xyz_m])).round(1)
    return Mark(kind=kind, title=spot.name, x_cm=x, y_cm=y, label=label)


def _from_above(plan: FloorPlan, inside: Bools, scan: ScanSurface) -> Bytes:
    extent_m = np.multiply(inside.shape[::-1], plan.cell_m)
    level = max(FINEST_LEVEL, int(np.ceil(np.log2(extent_m.max() / LONGEST_PX / VOXEL_M))))
    width, height = size = np.ceil(extent_m / (VOXEL_M * 2**level)).astype(int)
    surface = scan.surface
    nodes = surface.level(level)
    x, y, z = plan.on_plan(scan.world_points(surface.xyz_m[nodes])).T
    kept = np.flatnonzero((x >= 0) & (x < extent_m[0]) & (y >= 0) & (y < extent_m[1]) & (z > -CUT_M) & (z < CUT_M))
    pixel = (y[kept] * (height / extent_m[1])).astype(int) * width + (x[kept] * (width / extent_m[0])).astype(int)
    # The height goes above the node's number, so that one maximum finds the highest node in each pixel.
    highest = np.zeros(width * height, np.int64)
    np.maximum.at(highest, pixel, (1000 * (z[kept] + 2 * CUT_M)).astype(np.int64) << 32 | kept)
    # Nodes do not fall evenly on pixels. Widening them keeps the floor from showing through a table.
    highest = cv2.dilate(highest.reshape(height, width).astype(float), np.ones((2, 2))).astype(np.int64)
    shown = (highest > 0) & (cv2.resize(inside.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST) > 0)
    rgb = surface.rgb[nodes][highest & 0xFFFFFFFF]
    faded = cv2.convertScaleAbs(rgb, alpha=1 - FADE, beta=255 * FADE)
    faded[~shown] = 255
    return faded[::-1, :, ::-1]
