"""Furniture that has moved since the scan. An image can fit it perfectly, from a pose that is off by as much."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from calibration.lens.model import Lens
from calibration.registration.locate import explained, fit_pose, locate
from calibration.registration.matching import Matches
from calibration.registration.refine import Comparison, Placed, apart_m, settle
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
LEAST_WITNESSES, DISPUTED_BELOW, MOST_DISPUTED = 3, 0.2, 0.5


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


def resting_on_moved(comparisons: Mapping[int, Comparison]) -> set[int]:
    """The images that agree with the scan mostly in places where the other images do not."""
    tallies = {
        key: (Counter(_cells(each.tested_m, CELL_M)), Counter(_cells(each.tested_m[each.agrees], CELL_M)))
        for key, each in comparisons.items()
    }
    all_tested, all_agreed = Counter[Cell](), Counter[Cell]()
    for tested, agreed in tallies.values():
        all_tested.update(tested)
        all_agreed.update(agreed)

    def disputed(tested: Counter[Cell], agreed: Counter[Cell]) -> bool:
        others = np.array([(all_tested[c] - tested[c], all_agreed[c] - agreed[c]) for c in agreed]).reshape(-1, 2).T
        against = (others[0] >= LEAST_WITNESSES) & (others[1] < DISPUTED_BELOW * others[0])
        return bool(against.sum() > MOST_DISPUTED * len(agreed))

    return {key for key, tally in tallies.items() if disputed(*tally)}


def _cells(xyz_m: Floats, width_m: float) -> list[Cell]:
    return list(map(tuple, np.floor(xyz_m / width_m).astype(int).tolist()))


def _extent(comparison: Comparison) -> set[Cell]:
    """Where most patches agree."""
    tested, agreed = (Counter(_cells(comparison.tested_m[k], WIDE_CELL_M)) for k in (np.s_[:], comparison.agrees))
    return {cell for cell, count in agreed.items() if 2 * count > tested[cell]}
