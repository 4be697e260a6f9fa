"""Which images of a sequence are in their right place. Each is most likely in the same room as the one before it."""

import numpy as np

from ingest.arrays import Bools, Floats

DECISIVE = 3.0
"""Twenty to one: the most that one image can count against its neighbours."""
DENIAL = -1.0
"""Below this score an image speaks against its own pose. Above it, it merely lacks proof, which neighbours can give."""
SWITCH_COST, TIED_SWITCH_COST = 3.0, 6.0
"""The log-odds against one image being right and the next wrong: for any two, and where odometry ties them."""


def confirmed(scores: Floats, detailed: Bools, tied: Bools, min_score: float) -> Bools:
    """The most likely state of each image, right or wrong. `tied` is about the links between them.

    Only odometry can carry an image that denies its pose or shows too little. So each tied stretch, be it one photo,
    must not deny its place as a whole, and needs an image with enough detail.
    """
    gains = np.maximum(scores, -DECISIVE) - min_score
    right = _viterbi(gains, np.where(tied, TIED_SWITCH_COST, SWITCH_COST))
    stretch = np.cumsum(np.r_[0, ~tied | (right[1:] != right[:-1])])
    supported = (np.bincount(stretch, gains) > DENIAL) & (np.bincount(stretch, detailed & (gains > DENIAL)) > 0)
    return right & supported[stretch]


def _viterbi(gains: Floats, switch_costs: Floats) -> Bools:
    """The states with the greatest total, where a right image earns its gain and a wrong one nothing."""
    totals, trail = np.array([0, gains[0]]), []
    for gain, switch_cost in zip(gains[1:], switch_costs, strict=True):
        paths = totals - switch_cost * (1 - np.eye(2))
        trail.append(paths.argmax(1))
        totals = paths.max(1) + np.array([0, gain])
    states = [int(totals.argmax())]
    for best in reversed(trail):
        states.append(int(best[states[-1]]))
    return np.array(states[::-1], bool)
