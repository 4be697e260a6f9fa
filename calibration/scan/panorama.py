"""A station as a coarse range image, and how well two of them fit. NumPy alone, so that `capture check` stays quick."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from ingest.arrays import Bools, Bytes, Floats, Ints

MOST_ROWS = 180
POINTS_PER_CELL = 4
PROBES = 4000
"""Points that stand for a station in a comparison. They give a pose to a tenth of the scanner's noise."""
FLAT_M, FLAT_PER_M = 0.002, 0.0005
"""How far a cell's neighbours may lie off its plane. Edges and mixed pixels fail this."""
FAR_M = 6.0
"""Surfaces count by their area up to this range, and then less: the view through a window is not the room."""
SMEARED_M, SQUARE_ON = 13.0, 0.5
"""Range over the cosine of incidence past which points are biased by millimetres, unless the cosine is this high."""
SAME_FACING = 0.85
SHARED_M = 0.02
CLEAR_M, CLEAR_PER_M = 0.03, 0.01
"""A point this far in front of all that another station saw around it stands in that station's empty space."""
SAME_SHADE = 0.1
"""In the logarithm of brightness, once the exposures are evened out."""
LEAST_POINTS = 20
SLIVER = 0.05
"""Contradictions are counted against at least this share of the probes, as a few prove nothing."""


class Panorama(NamedTuple):
    """Cells of equal azimuth and elevation, row by row from the zenith. Its frame has the viewpoint as origin."""

    rows: int
    xyz_m: Floats
    """(2 * rows², 3) the mean of each cell's nearest surface; NaN where it has none."""
    normal: Floats
    """Facing the viewpoint."""
    flat: Bools
    exact: Bools
    """Flat, and not so far and aslant that the beam smears over it."""
    clear_m: Floats
    """How far space is known to be empty in and around each cell."""
    shade: Floats | None
    """(cells, 3) logarithms of brightness: the cell's, and the least and the most around it."""
    probes: Ints
    """Exact cells in random order, spread by area."""


class Pairs(NamedTuple):
    """Probes of one panorama, in the frame of another and beside its planes."""

    probes: Ints
    cells: Ints
    xyz_m: Floats
    distance_m: Floats
    """Signed. Infinite where the other has no plane that faces the same way."""


class Fit(NamedTuple):
    overlap: float
    """The share of the probes, of both, that lie on the other's surface."""
    conflict: float
    """Of the probes that the other can judge, the share where it saw empty space."""
    discord: float
    """Of those on shared surface, the share of another brightness."""
    misfit_m: float
    """The median distance on the side of the room where it is largest. A shift shows on some walls only."""
    firmness: float
    """The share of the shared surface that faces its least-faced direction: 0 if they could slide, at most 1/3."""

    @property
    def contradiction(self) -> float:
        return self.conflict + self.discord


def pooled(fits: Sequence[Fit]) -> Fit:
    """One station against several. Each counts by how much of it that one can judge."""
    weights = [max(fit.overlap, SLIVER) / (1 - fit.conflict) for fit in fits]
    _, conflict, discord, misfit_m, firmness = np.average(fits, 0, weights).tolist()
    return Fit(max(fit.overlap for fit in fits), conflict, discord, misfit_m, firmness)


def lengths(xyz: Floats) -> Floats:
    return np.sqrt(dots(xyz, xyz))


def dots(a: Floats, b: Floats) -> Floats:
    return np.einsum("...i,...i->...", a, b)


def carried(b_from_a: Floats, xyz_m: Floats) -> Floats:
    return xyz_m @ b_from_a[:3, :3].T + b_from_a[:3, 3]


def cells_of(xyz_m: Floats, rows: int) -> Ints:
    x, y, z = np.ascontiguousarray(xyz_m.T, np.float32)
    row = (np.arctan2(np.sqrt(x * x + y * y), z) * (rows / np.pi)).astype(np.int32)
    column = (np.arctan2(y, x) * (rows / np.pi) + rows).astype(np.int32)
    return np.minimum(row, rows - 1) * (2 * rows) + np.minimum(column, 2 * rows - 1)


def rows_for(points: int) -> int:
    return int(np.clip(np.sqrt(points / (2 * POINTS_PER_CELL)), 8, MOST_ROWS))


def nearest_in(cells: Ints, range_m: Floats, rows: int) -> Floats:
    nearest = np.full(2 * rows * rows, np.inf, np.float32)
    np.minimum.at(nearest, cells, range_m)
    return nearest


def most_around(values: Floats, rows: int) -> Floats:
    """The largest of each cell and its eight neighbours."""
    wrapped = np.pad(values.reshape(rows, -1), ((0, 0), (1, 1)), "wrap")
    return np.asarray(cv2.dilate(wrapped, np.ones((3, 3), np.uint8))[:, 1:-1].ravel(), np.float32)


def panorama_of(xyz_m: Floats, rgb: Bytes | None, from_scanner: bool) -> Panorama:
    """float32 points around the viewpoint. Only a scanner's own view proves that the space before them is empty."""
    rows = rows_for(len(xyz_m))
    cells, range_m, size = cells_of(xyz_m, rows), lengths(xyz_m), 2 * rows * rows
    nearest = nearest_in(cells, range_m, rows)
    cells = np.where(range_m <= (1 + 18 / rows) * nearest[cells], cells, size).astype(np.intp)
    counts = np.bincount(cells, minlength=size)[:size].astype(np.float32)
    counts[counts == 0] = np.nan

    def mean(values: np.ndarray) -> Floats:
        return np.bincount(cells, values, size)[:size].astype(np.float32) / counts

    means = np.stack([mean(axis) for axis in xyz_m.T])
    normal, flat = _planes(means.reshape(3, rows, -1))
    clear_m = np.where(np.isfinite(nearest) & from_scanner, -most_around(-nearest, rows), 0)
    shade = None
    if rgb is not None:
        own = np.log(np.nan_to_num(mean(rgb[:, 1])) + 20)
        shade = np.stack([own, -most_around(-own, rows), most_around(own, rows)], 1)
    centres = np.ascontiguousarray(means.T)
    reach_m = lengths(centres)
    exact = flat & (-dots(centres, normal) > reach_m * np.minimum(reach_m / SMEARED_M, SQUARE_ON))
    return Panorama(rows, centres, normal, flat, exact, clear_m, shade, _probes(centres, normal, exact))


def _planes(grid: Floats) -> tuple[Floats, Bools]:
    """From (3, rows, columns) points."""
    left, right, above, below = (np.roll(grid, by, axis) - grid for axis in (2, 1) for by in (1, -1))
    above[:, 0] = below[:, -1] = np.nan
    normal = np.cross(right - left, below - above, axis=0)
    normal /= np.copysign(np.sqrt((normal**2).sum(0)) + 1e-20, -(normal * grid).sum(0))
    bend_m = np.maximum(np.abs((normal * left).sum(0)), np.abs((normal * above).sum(0)))
    flat = bend_m < FLAT_M + FLAT_PER_M * np.sqrt((grid**2).sum(0))
    return np.ascontiguousarray(normal.reshape(3, -1).T), flat.ravel()


def _probes(xyz_m: Floats, normal: Floats, exact: Bools) -> Ints:
    cells = np.flatnonzero(exact)
    points = xyz_m[cells]
    range_m = lengths(points) + 1e-9
    facing = np.maximum(np.abs(dots(points, normal[cells])) / range_m, 0.3)
    area = np.minimum(range_m, FAR_M) ** 2 * lengths(points[:, :2]) / range_m / facing
    total = np.cumsum(area, dtype=float)
    chosen = np.searchsorted(total, (np.arange(PROBES) + 0.5) / PROBES * total[-1]) if len(cells) else cells
    return np.random.default_rng(0).permutation(cells[np.unique(chosen)])


def solid_points(panorama: Panorama) -> Floats:
    """The cells' points without the mixed pixels, which float at a range that their neighbours do not share."""
    range_m = lengths(panorama.xyz_m).reshape(panorama.rows, -1)
    steps = [np.abs(np.roll(range_m, by, axis) / range_m - 1) for axis in (0, 1) for by in (1, -1)]
    return panorama.xyz_m[(np.less(steps, 6 / panorama.rows).sum(0) >= 3).ravel()]


def pair_up(a: Panorama, b: Panorama, b_from_a: Floats, count: int = PROBES) -> Pairs:
    probes = a.probes[:count]
    xyz_m = carried(b_from_a, a.xyz_m.take(probes, 0))
    cells = cells_of(xyz_m, b.rows)
    normal, offset = b.normal.take(cells, 0), xyz_m - b.xyz_m.take(cells, 0)
    alike = b.exact[cells] & (dots(a.normal.take(probes, 0) @ b_from_a[:3, :3].T, normal) > SAME_FACING)
    return Pairs(probes, cells, xyz_m, np.where(alike, dots(offset, normal), np.inf))


def fit_of(a: Panorama, b: Panorama, b_from_a: Floats, slack_m: float = 0, count: int = PROBES) -> Fit:
    """`slack_m` allows for a pose that is only roughly known."""
    a_from_b = np.linalg.inv(b_from_a)
    normals, misfits, conflicts, discords, probes = [], [0.0], 0, 0, 0
    for source, target, target_from_source, turn in ((a, b, b_from_a, np.eye(3)), (b, a, a_from_b, b_from_a[:3, :3])):
        pairs = pair_up(source, target, target_from_source, count)
        shared = np.abs(pairs.distance_m) < SHARED_M + slack_m
        conflicts += int(
            (lengths(pairs.xyz_m) * (1 + CLEAR_PER_M) + CLEAR_M + slack_m < target.clear_m[pairs.cells]).sum()
        )
        probes += len(shared)
        normals.append(target.normal[pairs.cells[shared]] @ turn.T)
        misfits += _side_medians(pairs, target)
        if source.shade is not None and target.shade is not None and shared.any():
            ours, theirs = source.shade[pairs.probes[shared]], target.shade[pairs.cells[shared]]
            ours = ours + np.median(theirs[:, 0] - ours[:, 0])
            apart = np.maximum(ours[:, 1] - theirs[:, 2], theirs[:, 1] - ours[:, 2])
            discords += int((apart > SAME_SHADE).sum())
    facing = np.concatenate(normals)
    on_both = max(len(facing), SLIVER * probes, LEAST_POINTS)
    return Fit(
        overlap=len(facing) / max(probes, 1),
        conflict=conflicts / (conflicts + on_both),
        discord=discords / on_both,
        misfit_m=max(misfits),
        firmness=float(np.linalg.eigvalsh(facing.T @ facing)[0]) / on_both,
    )


def _side_medians(pairs: Pairs, target: Panorama) -> list[float]:
    """A side is the surface that faces one of six ways."""
    near = np.abs(pairs.distance_m) < 10 * SHARED_M
    normal, distance_m = target.normal[pairs.cells[near]], np.abs(pairs.distance_m[near])
    side = np.c_[normal, -normal].argmax(1)
    return [float(np.median(distance_m[side == k])) for k in np.flatnonzero(np.bincount(side) >= LEAST_POINTS)]


def vertical_of(panorama: Panorama, start: Floats) -> Floats:
    """The direction near `start` that floors and ceilings face and that walls run along."""
    normal = panorama.normal[panorama.probes if len(panorama.probes) > PROBES / 4 else slice(None, None, 7)]
    normal, up = normal[np.isfinite(normal[:, 0])].astype(float), start
    for within in np.radians([30, 15, 6, 2]):
        along = np.abs(normal @ up)
        level, upright = normal[along > np.cos(within)], normal[along < np.sin(within)]
        found = np.linalg.eigh(level.T @ level - upright.T @ upright + np.outer(up, up))[1][:, -1]
        up = found * np.copysign(1, found @ up)
    return up


def levelling(up: Floats) -> Floats:
    """(4, 4) `level_from_own`: a turn after which `up` is z."""
    x = np.eye(3)[0 if abs(up[0]) < 0.8 else 1]
    y = np.cross(up, x) / np.linalg.norm(np.cross(up, x))
    level_from_own = np.eye(4)
    level_from_own[:3, :3] = np.cross(y, up), y, up
    return level_from_own


def turn_about_z(angle_rad: float) -> Floats:
    turn = np.eye(4)
    turn[:2, :2] = [[np.cos(angle_rad), -np.sin(angle_rad)], [np.sin(angle_rad), np.cos(angle_rad)]]
    return turn
