"""The change map: how likely each place is to be as it was scanned.

An image can fit a moved bookcase perfectly, from a pose that is off by as much. What decides is the room's shell. A
place off the shell has changed if, over all images, it does not fit together with the shell.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree
from scipy.special import expit

from calibration.geometry.poses import transform
from calibration.registration.refine.keyframes import Evidence
from calibration.registration.refine.patches import Tests
from calibration.registration.refine.terms import Observations
from calibration.scan.shell import NONE, Shell
from ingest.arrays import Bools, Floats

CELL_M = 0.25
NEIGHBOURS = 8
"""Cells that are judged together, since an edge along the move fits either way."""
LEAST_ON_SHELL = 8
"""Patches that make an image a witness."""
MISFIT = 0.4
"""A changed place agrees this far below the shell's usual share. In a poor scan, then, little has changed."""
STRAINED = 0.1
"""A view that follows furniture misses this share of the shell's patches, on top of twice the usual share."""
SHELL_MAJORITY = 6
"""A view votes in full if the shell has this many times the furniture's agreeing patches. With fewer, the furniture
may have drawn the pose after it, and then vouches for itself."""
UNCHANGED_LOG_ODDS = 1.5
"""Of a place that nothing has witnessed. Each patch adds its vote."""
NO_VOTES = np.empty((0, 4))


def votes_of(shell: Shell, images: Iterable[Tests]) -> Floats:
    """(n, 4) a point off the shell, and what one patch there adds to the log-odds that it is unchanged."""
    witnesses = []
    for tests in images:
        fixed = shell.plane_of(tests.xyz_m) != NONE
        if fixed.sum() >= LEAST_ON_SHELL:
            witnesses.append((tests.agrees[fixed], tests.xyz_m[~fixed], tests.agrees[~fixed]))
    if not witnesses:
        return NO_VOTES
    usual = np.median([on_shell.mean() for on_shell, _, _ in witnesses])
    against = max(usual - MISFIT, 0)
    votes = []
    for on_shell, xyz_m, agrees in witnesses:
        if on_shell.mean() >= 2 * usual - 1 - STRAINED:
            weight = min(1, on_shell.sum() / (SHELL_MAJORITY * max(agrees.sum(), 1)))
            votes.append(np.c_[xyz_m, weight * (agrees - against)])
        else:  # What fits where the shell does not has moved. What fits neither says nothing.
            votes.append(np.c_[xyz_m, -against * agrees])
    return np.concatenate(votes)


class ChangeMap:
    def __init__(self, shell: Shell, votes: Floats = NO_VOTES) -> None:
        self.shell, self.votes = shell, votes
        cells, cell_of = np.unique(np.floor(votes[:, :3] / CELL_M), axis=0, return_inverse=True)
        self._cells = KDTree((cells + 0.5) * CELL_M)
        # A query that finds nothing gives the index past the last cell, which has no votes.
        near = self._cells.query(self._cells.data, NEIGHBOURS, distance_upper_bound=2 * CELL_M)[1]
        totals = np.bincount(cell_of, votes[:, 3], len(cells) + 1)[near].sum(1)
        self._unchanged = expit(UNCHANGED_LOG_ODDS + np.r_[totals, 0])

    def unchanged(self, xyz_m: Floats) -> Floats:
        """The probability for each point, taken to be off the shell."""
        return self._unchanged[self._cells.query(xyz_m, distance_upper_bound=2 * CELL_M)[1]]

    def changed(self, xyz_m: Floats) -> Bools:
        changed = self.unchanged(xyz_m) < 0.5
        changed[changed] = self.shell.plane_of(xyz_m[changed]) == NONE
        return changed

    def pull_on(self, tests: Tests) -> float:
        """The share of an image's agreeing patches that lie on changed places."""
        return float(self.changed(tests.xyz_m[tests.agrees]).sum() / max(tests.agrees.sum(), 1))

    def sound_observations(self, observations: Observations) -> Observations:
        return observations.where(~self.changed(observations.xyz_m))

    def sound_evidence(self, evidence: Evidence, world_from_cam: Floats) -> Evidence:
        """Without the patches and depths on changed places. The comparison stays whole, for the judge."""
        image, depth = evidence.image, evidence.depth
        sound = ~self.changed(transform(world_from_cam, depth.points_m))
        return evidence._replace(
            image=replace(image, observations=self.sound_observations(image.observations)),
            depth=replace(depth, points_m=depth.points_m[sound], planes=depth.planes[sound]),
        )
