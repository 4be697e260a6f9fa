"""Where an image and the scan differ: furniture that has moved, or the floor of another room.

An image can fit a moved piece perfectly, from a pose that is off by as much.
"""

from collections import Counter
from collections.abc import Mapping

import numpy as np
from scipy.spatial import KDTree

from calibration.geometry.lens import Lens
from calibration.geometry.poses import apart_m
from calibration.registration.locate.matching import Matches
from calibration.registration.locate.pnp import explained, locate
from calibration.registration.refine.comparison import Comparison, Placed, settle
from calibration.registration.refine.terms import fit_pose
from calibration.scan.shell import NONE, Shell
from calibration.scan.surface import Surface
from ingest.arrays import Bytes, Floats

Cell = tuple[int, ...]

WIDE_CELL_M, CELL_M = 0.5, 0.25
"""The first measures how much of a room bears a pose out, and the second tells one piece of furniture from the next."""
OTHER_BODIES = 3
UNCHANGED = 0.85
"""An agreement that leaves too little of the view for another pose."""
LEAST_MOVE_M, FURTHEST_MOVE_M = 0.05, 1.0
"""By `apart_m`. After a further move the rest of the view is so unlike the scan that the agreement shows it."""
WIDER = 1.5
LEAST_ON_PLANE, FOREIGN_BELOW = 15, 0.3
"""Of a plane's patches. Its edges fit any room of that size, and one in six of the others fits by chance."""
LEAST_ON_SHELL, LEAST_OF_FURNITURE = 8, 0.6
"""Patches, and how well they agree as against those on furniture. New light leaves them at about 0.8."""
LEAST_WITNESSES, LEAST_WITNESSED, LEAST_OF_OWN = 2, 0.5, 0.5
"""Edges that run along a move still fit, so the others never dispute a moved piece entirely."""


def widest_fit(surface: Surface, image: Bytes, lens: Lens, matches: Matches, own: Placed) -> tuple[Placed, bool]:
    """Of the pose and those that the other matches suggest, the one that the room bears out, and whether that is clear.

    A bookcase has more detail than all the walls and the floor together, but it is smaller.
    """
    left, clear = ~explained(matches, lens, own.world_from_cam), True
    for _ in range(OTHER_BODIES if own.comparison.agreement < UNCHANGED else 0):
        location = locate(Matches(matches.pixels[left], matches.xyz_m[left]), lens)
        if location is None:
            break
        left &= ~explained(matches, lens, location.world_from_cam)
        guess = fit_pose(location.sightings, lens, location.world_from_cam)
        if apart_m(guess, own.world_from_cam) > FURTHEST_MOVE_M:
            continue
        other = settle(surface, image, lens, guess)
        ours, theirs = _extent(own.comparison), _extent(other.comparison)
        if apart_m(other.world_from_cam, own.world_from_cam) > LEAST_MOVE_M and len(theirs - ours) > len(ours) / 4:
            if len(theirs - ours) > WIDER * len(ours - theirs):
                own, clear = other, True
            elif WIDER * len(theirs - ours) > len(ours - theirs):
                clear = False
    return own, clear


def shows_another_room(shell: Shell, comparison: Comparison) -> bool:
    """Whether a floor, a wall or a ceiling is not the scan's, however well its edges and the rest fit."""
    planes = shell.plane_of(comparison.tested_m)
    patches = (comparison.agrees[planes == plane] for plane in np.unique(planes[planes != NONE]))
    return any(len(agrees) >= LEAST_ON_PLANE and agrees.mean() < FOREIGN_BELOW for agrees in patches)


def follows_furniture(shell: Shell, comparison: Comparison) -> bool:
    """Whether what can be moved fits the pose, and what cannot does not."""
    fixed = shell.plane_of(comparison.tested_m) != NONE
    if min(fixed.sum(), (~fixed).sum()) < LEAST_ON_SHELL:
        return False
    return bool(comparison.agrees[fixed].mean() < LEAST_OF_FURNITURE * comparison.agrees[~fixed].mean())


def resting_on_moved(shell: Shell, comparisons: Mapping[int, Comparison], moved_m: Floats) -> set[int]:
    """The images that follow furniture, or agree with the scan mostly at `moved_m` or where the other images do not."""
    known = KDTree(moved_m)

    def on_moved(xyz_m: Floats) -> bool:
        moved = (known.query(xyz_m)[0] < CELL_M) & (shell.plane_of(xyz_m) == NONE)
        return bool(moved.sum() > LEAST_WITNESSED * len(xyz_m))

    following = {
        k for k, each in comparisons.items() if follows_furniture(shell, each) or on_moved(each.tested_m[each.agrees])
    }
    tallies = {
        key: (Counter(_cells(each.tested_m, CELL_M)), Counter(_cells(each.tested_m[each.agrees], CELL_M)))
        for key, each in comparisons.items()
        if key not in following
    }
    all_tested, all_agreed = Counter[Cell](), Counter[Cell]()
    for tested, agreed in tallies.values():
        all_tested.update(tested)
        all_agreed.update(agreed)

    def disputed(tested: Counter[Cell], agreed: Counter[Cell]) -> bool:
        witnessed = [cell for cell in agreed.elements() if all_tested[cell] - tested[cell] >= LEAST_WITNESSES]
        if len(witnessed) <= LEAST_WITNESSED * agreed.total():
            return False
        others = np.mean([(all_agreed[c] - agreed[c]) / (all_tested[c] - tested[c]) for c in witnessed])
        return bool(others < LEAST_OF_OWN * agreed.total() / tested.total())

    return following | {key for key, tally in tallies.items() if disputed(*tally)}


def _cells(xyz_m: Floats, width_m: float) -> list[Cell]:
    return list(map(tuple, np.floor(xyz_m / width_m).astype(int).tolist()))


def _extent(comparison: Comparison) -> set[Cell]:
    """Where most patches agree."""
    tested, agreed = (Counter(_cells(comparison.tested_m[k], WIDE_CELL_M)) for k in (np.s_[:], comparison.agrees))
    return {cell for cell, count in agreed.items() if 2 * count > tested[cell]}
