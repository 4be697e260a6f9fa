"""What the directions of a station's points tell: where its scanner stood, and what it swept."""

from typing import Literal, NamedTuple

import numpy as np

from calibration.scan.panorama import cells_of, lengths, most_around, nearest_in, rows_for
from ingest.arrays import Bools, Floats, Ints

PATCH_ROWS = 18
"""A scanner puts the same number of points into each patch of 10 by 10 degrees, and nothing else does."""
EVEN_WITHIN, EVEN_SHARE, LEAST_PATCHES = 0.12, 0.65, 30
POLES = ([0, 1, 2], [2, 0, 1], [1, 2, 0])
"""Orders of the axes that put last the one that a scanner turns about: z on a tripod, y or x if it nods or rolls."""
HIDDEN_SHARE = 0.01
"""A scanner sees behind things only through gaps. From elsewhere, even a table hides more than this."""
BELOW_HORIZON = (0.4, 0.375, 0.35, 0.33, 0.425, 0.45, 0.5)
"""Shares of a sweep that scanners spend looking down. Faro's is the first."""


class Sweep(NamedTuple):
    spacing_rad: float
    lost_share: float | None
    """Of the directions that were swept."""
    turn_share: float
    """How much of a full turn was swept. A crew may limit the scan to an area."""


def find_scanner(xyz_m: Floats, said_to_be_at_origin: bool) -> Floats | None:
    """Headers can be wrong both ways, so the points decide."""
    if any(_evenness(xyz_m[:, pole]) > EVEN_SHARE for pole in POLES):
        return np.zeros(3)
    # With the pose written into the points, a level scanner still has half of them on either side.
    few = xyz_m[::3]
    x, y = np.median(few[:, :2], axis=0)
    places = [np.array([x, y, z]) for z in np.quantile(few[:, 2], BELOW_HORIZON)]
    place = min(places, key=lambda place: _scatter(few - place))
    if _evenness(xyz_m - place) > EVEN_SHARE:
        return place
    return np.zeros(3) if said_to_be_at_origin and all_in_sight(xyz_m.astype(np.float32)) else None


def all_in_sight(xyz_m: Floats) -> bool:
    """For a station that was thinned or cropped: whether its points surround the origin and none hides another."""
    rows = rows_for(len(xyz_m))
    cells, range_m = cells_of(xyz_m, rows), lengths(xyz_m)
    nearest = nearest_in(cells, range_m, rows)
    filled = np.isfinite(nearest)
    hidden = range_m > 1.1 * most_around(np.where(filled, nearest, 0), rows)[cells]
    return bool(filled.mean() > 0.25 and hidden.mean() < HIDDEN_SHARE)


def measure_sweep(around_m: Floats, returns: int, rays: int) -> Sweep:
    """From a sample of the `returns`, around the scanner. `rays` also counts those that the file marks as lost."""
    pole = next((pole for pole in POLES if _evenness(around_m[:, pole]) > EVEN_SHARE), POLES[0])
    counts, usual = _patch_counts(around_m[:, pole])
    spacing_rad = float(np.pi / PATCH_ROWS / np.sqrt(usual * returns / len(around_m)))
    patches = counts.reshape(PATCH_ROWS, -1)
    # Glass or a black wall leaves the floor and the ceiling. A strip with no return from pole to pole was not swept.
    rows, columns = patches.sum(1) > 0, patches.sum(0) > 0
    turn_share = float(columns.mean())
    if returns < rays:
        # Some files keep a full turn of rays however few were shot, and then too few return for the share swept.
        shot = rays * turn_share if returns <= rays * turn_share else rays
        return Sweep(spacing_rad, 1 - returns / shot, turn_share)
    swept = patches[np.ix_(_inner(rows, "edge"), _inner(columns, "wrap"))]
    if not swept.any() or np.median(np.abs(swept[swept > 0] - usual)) > EVEN_WITHIN * usual:
        return Sweep(spacing_rad, None, turn_share)
    return Sweep(spacing_rad, max(0.0, 1 - float(swept.mean()) / usual), turn_share)


def _inner(swept: Bools, ends: Literal["edge", "wrap"]) -> Bools:
    """Without the strips at the sweep's limits, which it covers only in part."""
    padded = np.pad(swept, 1, ends)
    return swept & padded[:-2] & padded[2:]


def _patch_counts(xyz_m: Floats) -> tuple[Ints, float]:
    """And the usual count of a patch that the scanner swept."""
    counts = np.bincount(cells_of(xyz_m, PATCH_ROWS), minlength=2 * PATCH_ROWS**2)
    return counts, float(np.median(counts[counts > 0]))


def _scatter(xyz_m: Floats) -> float:
    counts, usual = _patch_counts(xyz_m)
    return float(np.median(np.abs(counts[counts > 0] / usual - 1)))


def _evenness(xyz_m: Floats) -> float:
    counts, usual = _patch_counts(xyz_m)
    even = np.abs(counts - usual) <= EVEN_WITHIN * usual
    return float(counts[even].sum() / len(xyz_m)) if even.sum() >= LEAST_PATCHES else 0.0
