"""How far a scanner's colours lie off its geometry. NumPy alone, so that `capture check` stays quick.

Where two planes meet in the panorama, at an outline or in a crease, each point lies on one and has the colour of one.
Those that have the other's colour fill a strip along the edge, and their number gives its width. So a sparse sample
measures a fraction of the scanner's own spacing.
"""

from typing import NamedTuple

import numpy as np

from calibration.scan.panorama import Panorama, cells_of, dots, lengths
from ingest.arrays import Bools, Bytes, Floats, Ints

ACROSS, ALONG = 6, 4
"""A window on an edge, in cells of the panorama."""
MOST_WINDOWS = 400
"""For each of the two directions. More would cost time and add little."""
STRIP_CELLS = 1.25
"""How far from an edge its colours are looked for. Beyond lie the two surfaces' own colours."""
ON_PLANE_M, ON_PLANE_PER_M = 0.003, 0.002
PURE = 0.9
"""The share of a window's points that must be on its two planes and, outside the strip, have their plane's colour."""
HUE_NOISE = 0.01
"""As a share of the light. Smaller differences in hue are not trusted."""
MOTTLE = 0.08
"""At this mottle a window is off by about one point, and past it by far more: the shade in corners shifts edges."""
STEEPEST = 1.25
"""The slope past which an edge is left to the windows of the other direction."""
LEAST_SIDE_POINTS = 8
LEAST_WINDOWS = 25
POLE = 0.1
"""The share of the rows at either pole, where edges curve within a window."""
OUTLIER_SIGMAS = 4.0
CLEAR_SIGMAS = 6.0
"""Far past chance, as the windows along one edge share its shadows and its paint."""
LEAST_SPACINGS = 0.75
"""Blur and mixed pixels move edges by a few tenths of the spacing, and resampling blurs by as much."""


class ColourOffset(NamedTuple):
    """A point's colour is found on the point in this other direction, in the station's frame."""

    move_rad: Floats
    """(4,) a rotation vector, whose z is a shift in azimuth, and then a shift away from the zenith."""
    size_rad: float
    """How far that moves the colours where they were measured, as a root mean square."""
    sigmas: float
    """How many standard deviations it is from none."""

    def is_clear(self, spacing_rad: float) -> bool:
        return self.sigmas > CLEAR_SIGMAS and self.size_rad > LEAST_SPACINGS * spacing_rad


NO_OFFSET = ColourOffset(np.zeros(4), 0.0, 0.0)


class _Windows(NamedTuple):
    """Points around edges, as (windows, points) arrays."""

    points: Ints
    used: Bools
    beyond: Bools
    """On the second of the two planes."""
    place: Floats
    """(windows, points, 3): cells across the edge and along it from the window's middle, and 1."""


class _Strips(NamedTuple):
    """The windows in which the colour steps too."""

    strays: Floats
    mottle: Floats
    gain: Floats
    """(windows, 4) the strays that a radian of each parameter makes."""
    moves: Floats
    """(windows, 2, 4) how far it moves the colours, down and sideways."""


def measure_colour_offset(
    panorama: Panorama, xyz_m: Floats, rgb: Bytes, undone: ColourOffset = NO_OFFSET
) -> ColourOffset:
    """From a random sample of the points that `panorama` shows. The result includes what is already `undone` in `rgb`.

    Thin faces between the planes hide strays, so a large offset comes out somewhat short until it is nearly undone.
    """
    slots = _slots(cells_of(xyz_m, panorama.rows), len(panorama.flat))
    strips = [_strips(_windows(panorama, slots, xyz_m, axis), panorama.rows, xyz_m, rgb, axis) for axis in (0, 1)]
    strays, mottle, gain, moves = map(np.concatenate, zip(*strips, strict=True))
    if len(strays) < LEAST_WINDOWS:
        return undone
    rest_rad, information = _fitted(gain, strays, mottle)
    move_rad = undone.move_rad + rest_rad
    size_rad = np.sqrt(((moves @ move_rad) ** 2).sum(1).mean())
    return ColourOffset(move_rad, float(size_rad), float(np.sqrt(move_rad @ information @ move_rad)))


def _slots(cells: Ints, size: int) -> Ints:
    """(size, n) the points in each cell, filled up with -1. A crowded cell gives an even share of its own."""
    order = np.argsort(cells.astype(np.min_scalar_type(size)), kind="stable").astype(np.int32)
    counts = np.bincount(cells, minlength=size).astype(np.int32)[:, None]
    slot = np.arange(np.percentile(counts[counts > 0], 95), dtype=np.int32)
    spread = counts.cumsum(dtype=np.int32)[:, None] - counts + slot * np.maximum(counts, len(slot)) // len(slot)
    return np.where(slot < counts, order.take(spread, mode="clip"), -1)


def _off_plane_m(panorama: Panorama, cells: Ints, xyz_m: Floats) -> Floats:
    """From the plane of each cell to its (cells, n, 3) points."""
    normal = panorama.normal[cells]
    return np.abs((xyz_m @ normal[..., None])[..., 0] - dots(panorama.xyz_m[cells], normal)[:, None])


def _windows(panorama: Panorama, slots: Ints, xyz_m: Floats, axis: int) -> _Windows:
    """On the edges that are crossed down the columns (`axis` 0) or along the rows (1)."""
    rows, flat = panorama.rows, panorama.flat.reshape(panorama.rows, -1)
    steps, pole = np.arange(ACROSS) - ACROSS // 2, max(int(POLE * rows), ACROSS)
    between = np.roll(flat, -steps[0], axis) & np.roll(flat, -steps[-1], axis) & ~(flat & np.roll(flat, 1, axis))
    between[:pole] = between[-pole:] = False
    corners = np.argwhere(between)
    corners = corners[corners[:, 1 - axis] % ALONG == 0]

    def cells(across: Ints, along: Ints) -> Ints:
        down, right = (along, across) if axis else (across, along)
        return (corners[:, :1] + down) * 2 * rows + (corners[:, 1:] + right) % (2 * rows)

    line = cells(steps, np.zeros_like(steps))
    first, second = (_off_plane_m(panorama, line[:, end], panorama.xyz_m[line]) for end in (0, -1))
    within_m = ON_PLANE_M + ON_PLANE_PER_M * lengths(panorama.xyz_m[line[:, [0, -1]]]).max(1)
    apart = np.minimum(first[:, -1], second[:, 0]) > 2 * within_m
    chosen = np.flatnonzero(apart & ((second < first).sum(1) == ACROSS // 2))
    chosen = np.random.default_rng(0).permutation(chosen)[:MOST_WINDOWS]
    corners, line = corners[chosen], line[chosen]

    inside = cells(steps.repeat(ALONG), np.tile(np.arange(ALONG) - ALONG // 2, ACROSS))
    points = slots[inside].reshape(len(corners), ACROSS * ALONG * slots.shape[1])
    found_m = xyz_m.take(points, 0)
    first, second = (_off_plane_m(panorama, line[:, end], found_m) for end in (0, -1))
    used = (points >= 0) & (np.minimum(first, second) < within_m[chosen, None])
    zenith, azimuth = _angles(found_m)
    down = zenith * (rows / np.pi) - corners[:, :1]
    right = (azimuth * (rows / np.pi) - corners[:, 1:]) % (2 * rows) - rows
    place = np.stack([*((right, down) if axis else (down, right)), np.ones_like(down)], -1, dtype=np.float32)
    two_planes = used.sum(1) > PURE * (points >= 0).sum(1)
    return _Windows._make(each[two_planes] for each in (points, used, second < first, place))


def _angles(xyz_m: Floats) -> tuple[Floats, Floats]:
    """From the zenith, and the azimuth."""
    x, y, z = np.moveaxis(xyz_m, -1, 0)
    return np.arctan2(np.sqrt(x * x + y * y), z), np.arctan2(y, x)


def _edges(windows: _Windows) -> tuple[Floats, Floats]:
    """Each window's unit normal to its edge, and its points' signed distances from it."""
    sign, weight = np.where(windows.beyond, 1, -1).astype(np.float32), windows.used.astype(np.float32)
    for _ in range(3):
        weighted = (windows.place * weight[..., None]).mT
        line = np.linalg.solve(weighted @ windows.place + np.eye(3, dtype="f4") / 100, weighted @ sign[..., None])
        line /= np.linalg.norm(line[:, :2], axis=1, keepdims=True) + 1e-9
        distance = (windows.place @ line)[..., 0]
        weight = windows.used / (1 + (2 * distance) ** 2) ** 2
    return line[:, :2, 0], distance


def _strays(windows: _Windows, distance: Floats, rgb: Bytes) -> tuple[Floats, Floats]:
    """The points beyond each edge that have the colour from before it, less the opposite; and the window's mottle.

    That is how far its points are from both colours, as a share of the step between them. Infinite if there is none.
    """
    light = rgb.take(windows.points, 0).astype(np.float32) ** 2
    sides = np.stack([distance < -STRIP_CELLS, distance > STRIP_CELLS], 1) & windows.used[:, None]
    counts = sides.sum(2)
    before, beyond = (sides.astype(np.float32) @ light / np.maximum(counts, 1, dtype="f4")[..., None]).swapaxes(0, 1)
    light, step = light - before[:, None], beyond - before
    # Fisher's discriminant goes by hue where shade or grain varies the brightness.
    rest = (light - windows.beyond[..., None] * step[:, None]) * windows.used[..., None]
    spread = (rest.mT @ rest).astype(float) / windows.used.sum(1)[:, None, None]
    spread += np.eye(3) * (1 + HUE_NOISE**2 * dots(before + beyond, before + beyond) / 4)[:, None, None]
    telling = np.linalg.solve(spread, step[..., None]).astype(np.float32)
    share = (light @ telling / (step[:, None] @ telling + 1e-9))[..., 0]
    stray = (windows.beyond.astype(np.int8) - (share > 0.5)) * windows.used
    steps = ((sides & (stray == 0)[:, None]).sum(2) > PURE * counts) & (counts >= LEAST_SIDE_POINTS)
    mottle = np.sqrt(np.average((share - (share > 0.5)) ** 2, 1, windows.used))
    return (stray * ~sides.any(1)).sum(1, dtype=float), np.where(steps.all(1), mottle, np.inf)


def _strips(windows: _Windows, rows: int, xyz_m: Floats, rgb: Bytes, axis: int) -> _Strips:
    normal, distance = _edges(windows)
    strays, mottle = _strays(windows, distance, rgb)
    good = np.isfinite(mottle) & (normal[:, 0] * STEEPEST > np.abs(normal[:, 1]))
    normal, middle = normal[good], np.where(windows.used, np.abs(windows.place[..., :2]).sum(2), np.inf).argmin(1)
    zenith, azimuth = _angles(xyz_m[windows.points[good, middle[good]]])
    sin, cos, zero, one = np.sin(azimuth), np.cos(azimuth), np.zeros_like(zenith), np.ones_like(zenith)
    down = np.stack([-sin, cos, zero, one], 1)
    right = np.stack([-cos / np.tan(zenith), -sin / np.tan(zenith), one, zero], 1)
    across, along = (right, down) if axis else (down, right)
    per_rad = windows.used[good].sum(1) / ACROSS * rows / np.pi
    gain = per_rad[:, None] * (across + along * normal[:, 1:] / normal[:, :1])
    return _Strips(strays[good], mottle[good], gain, np.stack([down, right * np.sin(zenith)[:, None]], 1))


def _fitted(gain: Floats, strays: Floats, mottle: Floats) -> tuple[Floats, Floats]:
    """The four parameters and the inverse of their covariance. A count varies by its root."""
    doubt = 0.5 + (mottle / MOTTLE) ** 4
    weight, prior = 1 / doubt, np.eye(4) / np.radians(1) ** 2
    for _ in range(10):
        information = (gain.T * weight) @ gain
        offset = np.linalg.solve(information + prior, (gain.T * weight) @ strays)
        variance = doubt + np.abs(gain @ offset)
        misfit = np.abs(strays - gain @ offset) / np.sqrt(variance)
        sigma = max(1.0, 1.48 * float(np.median(misfit)))
        weight = np.maximum(1 - (misfit / (OUTLIER_SIGMAS * sigma)) ** 2, 0) ** 2 / (variance * sigma**2)
    return offset, information
