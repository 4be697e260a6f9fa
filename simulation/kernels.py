"""The ray tracer's inner loops. They share one file because Numba's cache does not notice changes in another.

Ray (row, column) is `origins[row] + reach * turns[row] @ bearings[row, column]`: a pose for each row is what a rolling
shutter needs. A solid is a (3, 5) array: local_from_room in four columns, then its half sizes. Its faces are numbered
-x, +x, -y, +y, -z, +z, and a cylinder's side is face 0.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from simulation.common import Array

Function = TypeVar("Function", bound=Callable[..., Any])
Vector = tuple[Any, Any, Any]

TILE = 24  # rays along the side of a square that is culled as one
MIP_LEVELS = 9
FULL_LIGHT = 170  # the light map value that shows a paint as it is
# Plain literals would widen the arithmetic to 64 bits.
ZERO, HALF, ONE, TWO, TINY, MISSED = np.array([0, 0.5, 1, 2, 1e-12, 1e6], np.float32)
LOBE = np.float32(1 - math.cos(0.2))  # a highlight falls to a quarter at this angle from the mirror direction


def kernel(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")(function))


@kernel
def _rotate(matrices: Array, n: int, v: Vector) -> Vector:
    return (
        matrices[n, 0, 0] * v[0] + matrices[n, 0, 1] * v[1] + matrices[n, 0, 2] * v[2],
        matrices[n, 1, 0] * v[0] + matrices[n, 1, 1] * v[1] + matrices[n, 1, 2] * v[2],
        matrices[n, 2, 0] * v[0] + matrices[n, 2, 1] * v[1] + matrices[n, 2, 2] * v[2],
    )


@kernel
def _localise(solids: Array, n: int, point: Vector) -> Vector:
    x, y, z = _rotate(solids, n, point)
    return x + solids[n, 0, 3], y + solids[n, 1, 3], z + solids[n, 2, 3]


@kernel
def _length(x: Any, y: Any, z: Any) -> Any:
    return math.sqrt(x * x + y * y + z * z)


@kernel
def _slab(origin: Any, direction: Any, half: Any) -> tuple[Any, Any]:
    inverse = ONE / (direction if abs(direction) > TINY else TINY)
    middle, width = -origin * inverse, half * abs(inverse)
    return middle - width, middle + width


@kernel
def _crossing(o: Vector, d: Vector, half: Vector, is_cylinder: Any) -> tuple[Any, Any]:
    """Where a ray enters and leaves a solid. It misses if it leaves first."""
    enter, leave = _slab(o[2], d[2], half[2])
    if is_cylinder:
        flat = d[0] * d[0] + d[1] * d[1] + TINY
        sideways = o[0] * d[1] - o[1] * d[0]
        inside = half[0] * half[0] * flat - sideways * sideways
        middle = -(o[0] * d[0] + o[1] * d[1]) / flat
        width = math.sqrt(abs(inside)) / flat if inside > ZERO else -ONE
        return max(enter, middle - width), min(leave, middle + width)
    x, y = _slab(o[0], d[0], half[0]), _slab(o[1], d[1], half[1])
    return max(enter, max(x[0], y[0])), min(leave, min(x[1], y[1]))


@kernel
def _cast_bundle(rays: Array, count: int, solids: Array, cylinders: Array, reach: Array, struck: Array) -> None:
    """Cast (6, count) origins and directions that lie close together."""
    origin = rays[0, count // 2], rays[1, count // 2], rays[2, count // 2]
    axis = (rays[3, 0] + rays[3, count - 1], rays[4, 0] + rays[4, count - 1], rays[5, 0] + rays[5, count - 1])
    scale = ONE / (_length(*axis) + TINY)
    axis = axis[0] * scale, axis[1] * scale, axis[2] * scale
    spread, shift = ZERO, ZERO
    for k in range(count):
        scale = ONE / _length(rays[3, k], rays[4, k], rays[5, k])
        stray = _length(rays[3, k] * scale - axis[0], rays[4, k] * scale - axis[1], rays[5, k] * scale - axis[2])
        spread = max(spread, stray)
        shift = max(shift, _length(rays[0, k] - origin[0], rays[1, k] - origin[1], rays[2, k] - origin[2]))
        reach[k], struck[k] = MISSED, -1
    for n in range(len(solids)):
        # No ray strays further than `margin` from the axis before it has passed this solid.
        half, o = (solids[n, 0, 4], solids[n, 1, 4], solids[n, 2, 4]), _localise(solids, n, origin)
        margin = shift + spread * (shift + _length(abs(o[0]) + half[0], abs(o[1]) + half[1], abs(o[2]) + half[2]))
        grown = half[0] + margin, half[1] + margin, half[2] + margin
        enter, leave = _crossing(o, _rotate(solids, n, axis), grown, np.False_)
        if leave < max(enter, ZERO):
            continue
        is_cylinder = cylinders[n]
        for k in range(count):
            o = _localise(solids, n, (rays[0, k], rays[1, k], rays[2, k]))
            enter, leave = _crossing(o, _rotate(solids, n, (rays[3, k], rays[4, k], rays[5, k])), half, is_cylinder)
            if (enter > ZERO) & (enter < min(leave, reach[k])):
                reach[k], struck[k] = enter, n


@kernel
def cast_rays(
    bearings: Array, turns: Array, origins: Array, solids: Array, cylinders: Array, reach: Array, struck: Array
) -> None:
    """Fill (rows, columns) `reach` and `struck` with the nearest solid of each ray, or MISSED and -1."""
    rows, columns = reach.shape
    rays = np.empty((8, TILE * TILE), np.float32)
    for top in range(0, rows, TILE):
        for left in range(0, columns, TILE):
            height, width = min(TILE, rows - top), min(TILE, columns - left)
            for i in range(height):
                for j in range(width):
                    row, column, k = top + i, numba.uint64(left + j), numba.uint64(i * width + j)
                    bearing = bearings[row, column, 0], bearings[row, column, 1], bearings[row, column, 2]
                    rays[0, k], rays[1, k], rays[2, k] = origins[row, 0], origins[row, 1], origins[row, 2]
                    rays[3, k], rays[4, k], rays[5, k] = _rotate(turns, row, bearing)
            _cast_bundle(rays, height * width, solids, cylinders, rays[6], rays[7])
            for i in range(height):
                for j in range(width):
                    row, column, k = top + i, numba.uint64(left + j), numba.uint64(i * width + j)
                    reach[row, column], struck[row, column] = rays[6, k], rays[7, k]


@kernel
def _place_on_face(p: Vector, d: Vector, half: Vector, is_cylinder: bool) -> tuple[int, Any, Any, Any]:
    """The face of a local point, its place there from -1 to 1 (rightwards, upwards), and `d` along the normal."""
    beyond_x, beyond_y, beyond_z = abs(p[0]) - half[0], abs(p[1]) - half[1], abs(p[2]) - half[2]
    if is_cylinder:
        beyond_x = beyond_y = _length(p[0], p[1], ZERO) - half[0]
    if beyond_z > max(beyond_x, beyond_y):
        return 4 + (p[2] > ZERO), p[0] / half[0], p[1] / half[1], d[2]
    if is_cylinder:
        return 0, math.atan2(p[1], p[0]) / np.float32(np.pi), p[2] / half[2], (p[0] * d[0] + p[1] * d[1]) / half[0]
    if beyond_y > beyond_x:
        return 2 + (p[1] > ZERO), p[0] / half[0], p[2] / half[2], d[1]
    return 0 + (p[0] > ZERO), p[1] / half[1], p[2] / half[2], d[0]


@kernel
def _mix(corners: tuple[Any, ...], weights: tuple[Any, ...], bit: int) -> Any:
    """The weighted sum of the colour channel that starts at `bit` in four packed texels."""
    total = ZERO
    for k in range(4):
        total += weights[k] * np.float32(corners[k] >> bit & 255)
    return total


@kernel
def _sample(texels: Array, maps: Array, n: int, right: Any, up: Any) -> Vector:
    """Bilinear colour from map `n`: (start, columns, rows) in the packed `texels`, stored with a one-texel border."""
    start, columns, rows = maps[n, 0], maps[n, 1], maps[n, 2]
    x, y = (ONE + right) * HALF * np.float32(columns) + HALF, (ONE - up) * HALF * np.float32(rows) + HALF
    above = numba.uint64(start + int(y) * (columns + 2) + int(x))
    below = above + numba.uint64(columns + 2)
    x, y = x - np.floor(x), y - np.floor(y)
    weights = (ONE - x) * (ONE - y), x * (ONE - y), (ONE - x) * y, x * y
    corners = texels[above], texels[above + numba.uint64(1)], texels[below], texels[below + numba.uint64(1)]
    return _mix(corners, weights, 0), _mix(corners, weights, 8), _mix(corners, weights, 16)


@kernel
def shade_rays(
    bearings: Array,
    turns: Array,
    origins: Array,
    solids: Array,
    cylinders: Array,
    reach: Array,
    struck: Array,
    face_maps: Array,
    texels_per_m: Array,
    maps: Array,
    texels: Array,
    pixel_rad: Any,
    gain: Array,
    rgb: Array,
) -> None:
    """Fill (rows, columns, 3) `rgb` with paint times light. `face_maps[solid, face]` names the map of each."""
    for row in range(reach.shape[0]):
        for column in range(reach.shape[1]):
            n, t = struck[row, column], reach[row, column]
            if n < 0:
                continue
            d = _rotate(turns, row, (bearings[row, column, 0], bearings[row, column, 1], bearings[row, column, 2]))
            p = _localise(
                solids, n, (origins[row, 0] + t * d[0], origins[row, 1] + t * d[1], origins[row, 2] + t * d[2])
            )
            half = solids[n, 0, 4], solids[n, 1, 4], solids[n, 2, 4]
            face, right, up, head_on = _place_on_face(p, _rotate(solids, n, d), half, cylinders[n])
            right, up, length = min(max(right, -ONE), ONE), min(max(up, -ONE), ONE), _length(*d)
            # A slanted pixel covers an ellipse: take the circle of the same area.
            covered = t * length * pixel_rad * texels_per_m[n, face] * math.sqrt(length / (abs(head_on) + TINY))
            level = 0
            while covered >= TWO and level < MIP_LEVELS - 2:
                covered, level = covered * HALF, level + 1
            blend = min(max(covered - ONE, ZERO), ONE)
            fine = _sample(texels, maps, face_maps[n, face, 0] + level, right, up)
            coarse = _sample(texels, maps, face_maps[n, face, 0] + level + 1, right, up) if blend > ZERO else fine
            light = _sample(texels, maps, face_maps[n, face, 1], right, up)
            for c in range(3):
                value = (fine[c] + blend * (coarse[c] - fine[c])) * light[c] * gain[c]
                rgb[row, column, c] = min(value + HALF, np.float32(255))


@kernel
def add_highlights(
    bearings: Array,
    turns: Array,
    origins: Array,
    solids: Array,
    reach: Array,
    struck: Array,
    lamp_spans: Array,
    lamps: Array,
    gain: Array,
    rgb: Array,
) -> None:
    """Add to `rgb` the blurred mirror images of lamps. Nothing shades them.

    `lamps` is (n, 4): a position, and the share of white that its highlight adds. Box `n` mirrors those from
    `lamp_spans[n, 0]` up to `lamp_spans[n, 1]`.
    """
    for row in range(reach.shape[0]):
        for column in range(reach.shape[1]):
            n, t = struck[row, column], reach[row, column]
            if n < 0 or lamp_spans[n, 0] == lamp_spans[n, 1]:
                continue
            d = _rotate(turns, row, (bearings[row, column, 0], bearings[row, column, 1], bearings[row, column, 2]))
            point = origins[row, 0] + t * d[0], origins[row, 1] + t * d[1], origins[row, 2] + t * d[2]
            half = solids[n, 0, 4], solids[n, 1, 4], solids[n, 2, 4]
            face, _, _, head_on = _place_on_face(_localise(solids, n, point), _rotate(solids, n, d), half, False)
            axis, scale = face // 2, ONE / _length(*d)
            x = scale * (d[0] - TWO * head_on * solids[n, axis, 0])
            y = scale * (d[1] - TWO * head_on * solids[n, axis, 1])
            z = scale * (d[2] - TWO * head_on * solids[n, axis, 2])
            added = ZERO
            for k in range(lamp_spans[n, 0], lamp_spans[n, 1]):
                to = lamps[k, 0] - point[0], lamps[k, 1] - point[1], lamps[k, 2] - point[2]
                cosine = (x * to[0] + y * to[1] + z * to[2]) / _length(*to)
                lobe = LOBE / (LOBE + ONE - cosine)
                added += lamps[k, 3] * lobe * lobe
            for c in range(3):
                # Light adds up linearly, and a byte is about its square root.
                level, white = np.float32(rgb[row, column, c]), np.float32(255 * FULL_LIGHT) * gain[c]
                rgb[row, column, c] = min(math.sqrt(level * level + added * white * white) + HALF, np.float32(255))
