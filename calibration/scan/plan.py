"""The scan from above: walls, furniture, the floor that the scanner saw, its shadows, and where to scan next."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from calibration.scan.alignment import Placed
from calibration.scan.panorama import carried, cells_of, dots, lengths, levelling, turn_about_z, vertical_of
from ingest.arrays import Bools, Floats

CELL_M, MOST_CELLS = 0.1, 600
"""Past this many along a side, cells grow."""
REACH_M = 12
"""Beyond it a scanner's points are too far apart to draw, and mostly lie outside a window."""
FLOOR_M, HEAD_M, LINTEL_M = 0.15, 1.4, 1.95
"""Heights that part floor, furniture and wall. Nothing above a door's lintel is drawn."""
SIGHT_HEIGHTS_M = (FLOOR_M, 1.0, 1.8)
"""A cell is indoors if a station looks through it at any of these, and seen if at the first."""
BEYOND_CELLS = 6
"""How far a shadow is drawn around a corner, where the room's end is unknown."""
FURNITURE_DEPTH_M = 0.8
"""Floor further than this from where one can walk is not the room's."""
TRIPOD_M, TRIPOD_CLEAR_M = 1.4, 0.4
USEFUL_M = (0.9, 4.0)
"""A scanner is blind around its feet, and sees far floor too flatly."""
WORTH_A_SCAN_M2 = 1.0
Z_IS_UP = 0.6
"""A merged cloud that is square to z is upright, unless far more of it faces along another axis."""


class Plan(NamedTuple):
    """The maps are (rows, columns), with x along the columns."""

    world_from_plan: Floats
    up_known: bool
    cell_m: float
    wall: Bools
    furniture: Bools
    seen: Bools
    shadow: Bools | None
    next_station_m: Floats | None
    """(3,) in the plan's frame."""


def draw_plan(stations: Sequence[Placed]) -> Plan:
    plan_from_world, up_known = _upright(stations)
    points = np.concatenate([carried(plan_from_world @ each.world_from_view, _outline(each)) for each in stations])
    low, high = np.quantile(points[::5, :2], [0.0005, 0.9995], axis=0) + np.array([[-0.3], [0.3]])
    cell_m = max(CELL_M, float(np.ceil((high - low).max() / MOST_CELLS * 20) / 20))
    corner = np.r_[low, _floor_height(points)]
    plan_from_world[:3, 3] -= corner
    columns, rows = np.ceil((high - low) / cell_m).astype(int)
    x, y, z = (points - corner).T
    i, j = np.floor(x / cell_m).astype(int), np.floor(y / cell_m).astype(int)
    drawn = (i >= 0) & (i < columns) & (j >= 0) & (j < rows) & (z > -FLOOR_M) & (z < LINTEL_M)
    top_m = np.full((rows, columns), -np.inf)
    np.maximum.at(top_m.reshape(-1), (j * columns + i)[drawn], z[drawn])
    seen, shadow, next_station_m = np.isfinite(top_m) & (top_m <= FLOOR_M), None, None
    if all(each.sample.scanner_known for each in stations):
        through, struck = _sight(stations, plan_from_world, cell_m, (rows, columns))
        for height_m, cells in zip(SIGHT_HEIGHTS_M, struck, strict=True):
            top_m[cells] = np.maximum(top_m[cells], height_m + CELL_M)
        seen = (seen | through[0]) & (top_m <= FLOOR_M)
        shadow = _shadow(seen, np.logical_or.reduce(through), top_m > FLOOR_M)
        # What nobody can walk to lies in a mirror or outside a window.
        feet = carried(plan_from_world, np.array([each.world_from_view[:3, 3] for each in stations]))[:, :2] / cell_m
        walkable = _joined_to(seen | shadow, feet)
        shadow &= _grown(walkable, 2 * round(FURNITURE_DEPTH_M / cell_m) + 1) & _joined_to(top_m <= HEAD_M, feet)
        next_station_m = _next_station(seen & walkable, shadow, top_m, cell_m)
    wall, furniture = top_m > HEAD_M, (top_m > FLOOR_M) & (top_m <= HEAD_M)
    return Plan(np.linalg.inv(plan_from_world), up_known, cell_m, wall, furniture, seen, shadow, next_station_m)


def _outline(station: Placed) -> Floats:
    points = station.sample.outline_m
    near = lengths(points) < REACH_M
    return points[near] if station.sample.scanner_known and near.any() else points


def _upright(stations: Sequence[Placed]) -> tuple[Floats, bool]:
    """`plan_from_world` with its origin at a viewpoint, and whether its z is known to be up."""
    first = max(stations, key=lambda each: each.sample.scanner_known)
    panorama, view_from_world = first.sample.panorama, np.linalg.inv(first.world_from_view)
    normal = panorama.normal[panorama.probes if first.sample.scanner_known else slice(None, None, 5)]
    normal = normal[np.isfinite(normal[:, 0])]

    def square_to_walls(up: Floats) -> Floats:
        x, y, z = carried(levelling(up), normal).T
        heading = np.angle(np.exp(4j * np.arctan2(y, x))[np.abs(z) < 0.2].sum()) / 4
        return turn_about_z(-heading) @ levelling(up)

    if first.sample.scanner_known:
        return square_to_walls(first.sample.up) @ view_from_world, True
    z = view_from_world[:3, 2]
    axes = square_to_walls(vertical_of(panorama, z))[:3, :3]
    facing = (np.abs(normal @ axes.T) > 0.95).sum(0)
    if axes[2] @ z > np.cos(np.radians(5)) and facing[2] >= Z_IS_UP * facing.max():
        return square_to_walls(axes[2]) @ view_from_world, True
    up = axes[facing.argmax()]
    low, *middle, high = np.quantile(first.sample.outline_m @ up, np.linspace(0.01, 0.99, 50))
    between = [height for height in middle if low + FLOOR_M < height < high - FLOOR_M] or middle
    furniture_below = np.mean(between) < (low + high) / 2
    return square_to_walls(up if furniture_below else -up) @ view_from_world, False


def _floor_height(points: Floats) -> float:
    """The lowest large level. Reflections in a polished floor lie lower, but are few."""
    cubes = np.floor(points[:: 1 + len(points) // 50_000] / CELL_M) @ (1, 2**16, 2**32) + (2**15 + 2**31)
    levels, sizes = np.unique(np.unique(cubes) // 2**32, return_counts=True)
    lowest_m = levels[np.argmax(sizes >= 0.4 * sizes.max())] * CELL_M
    return float(np.median(points[np.abs(points[:, 2] - lowest_m - CELL_M / 2) <= CELL_M, 2]))


def _sight(stations: Sequence[Placed], plan_from_world: Floats, cell_m: float, shape: tuple[int, int]) -> Bools:
    """(2, heights, rows, columns) whether a station looked through each place, and whether it saw a wall there.

    Walls are drawn from their planes as well, since along a corridor their points lie many cells apart.
    """
    places = np.stack(np.meshgrid(SIGHT_HEIGHTS_M, *((np.arange(n) + 0.5) * cell_m for n in shape), indexing="ij"), -1)
    places = places.reshape(-1, 3)[:, ::-1]
    through, struck = sight = np.zeros((2, len(places)), bool)
    for station in stations:
        view_from_plan, panorama = np.linalg.inv(plan_from_world @ station.world_from_view), station.sample.panorama
        around = carried(view_from_plan, places)
        near = np.flatnonzero(lengths(around) < REACH_M)
        around = around[near]
        cells = cells_of(around, panorama.rows)
        xyz_m, normal = panorama.xyz_m.take(cells, 0), panorama.normal.take(cells, 0)
        through[near] |= lengths(around) < lengths(xyz_m)
        upright = panorama.flat[cells] & (np.abs(normal @ view_from_plan[:3, 2]) < 0.2)
        struck[near] |= upright & (np.abs(dots(around - xyz_m, normal)) < cell_m / 2)
    return sight.reshape(2, -1, *shape)


def _joined_to(open_cells: Bools, places: Floats) -> Bools:
    """The open cells that connect to any of the (n, 2) places, which are x and y in cells."""
    i, j = places.astype(int).clip(0, np.subtract(open_cells.shape[::-1], 1)).T
    starts = np.zeros_like(open_cells)
    starts[j, i] = True
    labels = cv2.connectedComponents(open_cells.astype(np.uint8), connectivity=4)[1]
    return open_cells & np.isin(labels, labels[_grown(starts, 7)])


def _grown(cells: Bools, width: int = 3) -> Bools:
    return cv2.dilate(cells.astype(np.uint8), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))) > 0


def _shadow(seen: Bools, indoors: Bools, taken: Bools) -> Bools:
    """Floor that lies below or beside what the stations looked through."""
    open_floor = ~_grown(taken)
    reached = (indoors | seen) & open_floor
    for _ in range(BEYOND_CELLS):
        reached = _grown(reached) & open_floor
    return (indoors | reached) & ~seen & ~taken


def _next_station(seen: Bools, shadow: Bools, top_m: Floats, cell_m: float) -> Floats | None:
    """Of the places with room for a tripod, the one with a line of sight to most shadow."""
    room = seen & ~_grown(top_m > FLOOR_M, 2 * round(TRIPOD_CLEAR_M / cell_m) + 1)
    places, targets = np.argwhere(room[::3, ::3]) * 3, np.argwhere(shadow[::2, ::2]) * 2
    along = np.linspace(0.05, 0.97, 32, dtype=np.float32)
    line_m, best, most = TRIPOD_M + (FLOOR_M - TRIPOD_M) * along, None, WORTH_A_SCAN_M2 / (2 * cell_m) ** 2
    for place in places:
        offsets = targets - place
        distance_m = np.hypot(*offsets.T) * cell_m
        offsets = offsets[(distance_m > USEFUL_M[0]) & (distance_m < USEFUL_M[1])]
        if len(offsets) > most:
            j, i = (np.rint(place[k] + offsets[:, k, None] * along).astype(int) for k in range(2))
            if (visible := (top_m[j, i] < line_m).all(1).sum()) > most:
                best, most = place, visible
    return None if best is None else np.r_[(best[::-1] + 0.5) * cell_m, TRIPOD_M]
