"""Normals from neighbours in the scanner's grid, which also give mixed pixels away."""

import math

import numpy as np

from calibration.kernels import kernel
from ingest.arrays import Floats, Ints

BASELINE_M = 0.002
"""A neighbour any nearer says more about the range noise than about the slope, so one further along is taken."""
LONGEST_STRIDE = 8
NOISE_M = 0.002
"""What range noise may add to the difference between two returns."""
GENTLE_SLOPE, STEEPEST_SLOPE = 2.5, 20.0
"""Change of range over sideways distance: 68 and 87 degrees of incidence. In between, a step is a surface only if the
next step continues it."""
REACH_STEPS = 0.6
"""Of the diagonal between neighbours. Half would only just close the gaps."""
LEAST_FILLED, LEAST_KEPT = 1 / 32, 0.3
"""Below these the rows and columns are out of order, or do not describe the scanner's sweep."""

Vector = tuple[float, float, float]


def grid_normals(xyz_m: Floats, row_column: Ints) -> tuple[Floats, Floats] | None:
    """For a run of returns measured from the origin: (n, 3) unit normals that face it, and (n,) reaches in metres.

    Mixed pixels and other returns on no surface have a reach of zero. None if the grid is of no use.
    """
    row, column = (index.astype(np.int64) - index.min() for index in row_column.T)
    shape = int(column.max()) + 1, int(row.max()) + 1
    if len(xyz_m) < LEAST_FILLED * math.prod(shape):
        return None
    grid = np.zeros((*shape, 4), np.float32)
    normal, reach_m = _normals(xyz_m, column, row, grid)
    return (normal, reach_m) if np.count_nonzero(reach_m) >= LEAST_KEPT * len(xyz_m) else None


@kernel
def _normals(xyz_m: Floats, column: Ints, row: Ints, grid: Floats) -> tuple[Floats, Floats]:
    """`grid` is filled with each place's ray and range."""
    for i in range(len(xyz_m)):
        range_m = math.sqrt(xyz_m[i, 0] ** 2 + xyz_m[i, 1] ** 2 + xyz_m[i, 2] ** 2)
        for k in range(3):
            grid[column[i], row[i], k] = xyz_m[i, k] / range_m
        grid[column[i], row[i], 3] = range_m
    normal, reach_m = np.zeros((len(xyz_m), 3), np.float32), np.zeros(len(xyz_m), np.float32)
    for i in range(len(xyz_m)):
        u, v = column[i], row[i]
        if abs((xyz_m[i, 0] ** 2 + xyz_m[i, 1] ** 2 + xyz_m[i, 2] ** 2) ** 0.5 - grid[u, v, 3]) > NOISE_M:
            continue  # Another return of the same beam took the place.
        (ax, ay, az), (bx, by, bz) = _tangent(grid, u, v, 1, 0), _tangent(grid, u, v, 0, 1)
        x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
        length = math.sqrt(x * x + y * y + z * z)
        if length > 0:
            length = math.copysign(length, -(x * xyz_m[i, 0] + y * xyz_m[i, 1] + z * xyz_m[i, 2]))
            normal[i, 0], normal[i, 1], normal[i, 2] = x / length, y / length, z / length
            reach_m[i] = REACH_STEPS * math.sqrt(ax * ax + ay * ay + az * az + bx * bx + by * by + bz * bz)
    return normal, reach_m


@kernel
def _tangent(grid: Floats, u: int, v: int, du: int, dv: int) -> Vector:
    """The mean step to the neighbours on the same surface, along one axis. Zero if there are none."""
    (ax, ay, az), (bx, by, bz) = _step(grid, u, v, du, dv), _step(grid, u, v, -du, -dv)
    share = 0.5 if (ax or ay or az) and (bx or by or bz) else 1.0
    return share * (ax - bx), share * (ay - by), share * (az - bz)


@kernel
def _step(grid: Floats, u: int, v: int, du: int, dv: int) -> Vector:
    range_m = grid[u, v, 3]
    stride, tried, x, y, z = 0, 1, 0.0, 0.0, 0.0
    while tried <= LONGEST_STRIDE and x * x + y * y + z * z < BASELINE_M**2:
        if _range(grid, u + tried * du, v + tried * dv):
            stride, other_u, other_v = tried, u + tried * du, v + tried * dv
            x = range_m * (grid[other_u, other_v, 0] - grid[u, v, 0])
            y = range_m * (grid[other_u, other_v, 1] - grid[u, v, 1])
            z = range_m * (grid[other_u, other_v, 2] - grid[u, v, 2])
        elif tried >= 4:  # A wider gap is a hole, not a few lost returns.
            break
        tried *= 2
    sideways_m = math.sqrt(x * x + y * y + z * z)
    next_m = _range(grid, u + stride * du, v + stride * dv)
    rise_m = next_m - range_m
    if abs(rise_m) > GENTLE_SLOPE * sideways_m + NOISE_M:
        bend_m = _range(grid, u + 2 * stride * du, v + 2 * stride * dv) - next_m - rise_m
        if abs(rise_m) > STEEPEST_SLOPE * sideways_m or abs(bend_m) > 0.1 * abs(rise_m) + NOISE_M:
            return 0.0, 0.0, 0.0
    # Towards the zenith the columns meet, and what is left of the rise is noise.
    rise_m *= min(1.0, (sideways_m / BASELINE_M) ** 2)
    return x + rise_m * grid[u, v, 0], y + rise_m * grid[u, v, 1], z + rise_m * grid[u, v, 2]


@kernel
def _range(grid: Floats, u: int, v: int) -> float:
    """Zero where there is no return."""
    return grid[u, v, 3] if 0 <= u < grid.shape[0] and 0 <= v < grid.shape[1] else 0.0
