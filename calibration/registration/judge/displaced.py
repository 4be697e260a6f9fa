"""The furniture that a set of images shows to have moved. A nudged bookcase would otherwise draw the poses after it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from calibration.geometry.poses import transform
from calibration.registration.judge.changes import CELL_M, LEAST_ON_SHELL
from calibration.registration.refine.comparison import Comparison
from calibration.registration.refine.keyframes import Evidence
from calibration.registration.refine.terms import Sightings
from calibration.scan.shell import NONE, Shell
from ingest.arrays import Bools, Floats

STRAINED = 0.1
"""A view that follows furniture misses this share of the shell's patches, on top of twice the usual share."""
MISFIT = 0.4
"""How far a moved place agrees below the shell's usual share. In a poor scan, then, little has moved."""
NEIGHBOURS, REACH_M = 8, 0.5
"""Cells that are judged together, since an edge along the move fits either way."""
LEAST_WITNESSES = 10
LEAST_PULL = 0.25
"""Of an image's agreeing patches."""


class Displaced:
    """Places off the shell that do not fit together with it, be it they or the shell that the poses follow."""

    def __init__(self, shell: Shell, comparisons: Sequence[Comparison]) -> None:
        witnesses = []
        for _, tested_m, agrees, _ in comparisons:
            fixed = shell.plane_of(tested_m) != NONE
            if fixed.sum() >= LEAST_ON_SHELL:
                witnesses.append((agrees[fixed].mean(), tested_m[~fixed], agrees[~fixed]))
        shares, places_m, agreeing = zip(*witnesses or [(0, np.empty((0, 3)), np.empty(0, bool))], strict=True)
        usual = float(np.median(shares))
        self._shell, self._sound, self._fitting = shell, 2 * usual - 1 - STRAINED, usual - MISFIT
        fits = np.concatenate(agreeing) & np.repeat(np.array(shares) >= self._sound, list(map(len, agreeing)))
        cells, cell_of = np.unique(np.floor(np.concatenate(places_m) / CELL_M), axis=0, return_inverse=True)
        self._cells = KDTree((cells + 0.5) * CELL_M)
        # A query that finds nothing gives the index past the last cell, which has no witnesses.
        near = self._cells.query(self._cells.data, NEIGHBOURS, distance_upper_bound=REACH_M)[1]
        tested, fitted = (np.bincount(cell_of, weights, len(cells) + 1)[near].sum(1) for weights in (None, fits))
        self._moved = np.r_[(tested >= LEAST_WITNESSES) & (fitted < self._fitting * tested), False]

    @property
    def centres_m(self) -> Floats:
        """(n, 3) of the cells."""
        return self._cells.data[self._moved[:-1]]

    def holds(self, xyz_m: Floats) -> Bools:
        moved = self._moved[self._cells.query(xyz_m, distance_upper_bound=REACH_M)[1]]
        moved[moved] = self._shell.plane_of(xyz_m[moved]) == NONE
        return moved

    def pulls(self, comparison: Comparison) -> bool:
        """Whether an image's pose rests on such places, and not on the rest of its view."""
        moved = self.holds(comparison.tested_m)
        theirs, others = comparison.agrees[moved], comparison.agrees[~moved]
        if theirs.sum() <= LEAST_PULL * comparison.agreed:
            return False
        if len(others) < LEAST_ON_SHELL:
            return bool(theirs.mean() > self._fitting)
        return bool(others.mean() < self._sound)

    def share_of(self, sightings: Sightings) -> float:
        return float(self.holds(sightings.xyz_m).sum() / max(len(sightings.xyz_m), 1))

    def elsewhere(self, sightings: Sightings) -> Sightings:
        kept = ~self.holds(sightings.xyz_m)
        return Sightings(*(column[kept] for column in sightings))

    def left_out(self, evidence: Evidence, world_from_cam: Floats) -> Evidence:
        """The comparison stays whole: other furniture is also a sign of another room."""
        image, depth = evidence.image, evidence.depth
        felt = ~self.holds(transform(world_from_cam, depth.points_m))
        return evidence._replace(
            image=replace(image, sightings=self.elsewhere(image.sightings)),
            depth=replace(depth, points_m=depth.points_m[felt], planes=depth.planes[felt]),
        )
