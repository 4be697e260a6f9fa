"""One score for a pose: the log-likelihood ratio of what the image shows, here against some other place built alike.

A view is made of parts: the edges and the textures of each wall, floor and ceiling, and of the furniture. Each part
either is what was scanned or is not, and its patches tell which. One floor that is not the scan's outweighs many edges
that fit, because edges would fit in the next room too.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import logsumexp, softmax

from calibration.registration.judge.changes import ChangeMap
from calibration.registration.refine.comparison import Comparison
from calibration.registration.refine.patches import Tests
from calibration.scan.shell import NONE, Shell
from ingest.arrays import Floats

AGREEING = np.array([0.52, 0.72, 0.92])
"""The share of a part's patches that agree if it is what was scanned: for a poor, a fair and a good scan or image."""
AGREEING_BY_CHANCE = np.array([0.48, 0.28])
"""The same if it is not: for edges, and for textures."""
SAME_ELSEWHERE = np.array([0.75, 0.55])
"""The probability that a part would be the same in another place built alike: for edges, and for textures."""
OVERLAP, INDEPENDENT_PATCHES = 2, 40
"""The patches of a part err together: so many count as one, and any number of them as no more than the second."""
STRAY_PATCHES = 2
"""Of a part, that may fail through a glint or a hole in the scan. They count neither for it nor against it."""
SURE = 0.98
"""That a part of the shell is as scanned. No other part is surer to be, or not to be."""
LEAST_LIKENESS = 0.5
"""Patches miss what the image shows where the scan is blank. A right view is at least this alike as a whole."""
PLANE_PATCHES, LEAST_PLANE_RATIO = 100, 0.6
"""A plane that has this many patches over all images agrees at least this share as well as the best such."""
SAME_LOOKING = 0.8
"""Or else most views are this alike: stations that lie a little off spoil a plane's patches, and not its look."""
SHORTFALL_WEIGHT = 10
"""The score falls by this much for each unit that either of those falls short."""
SEEN_THROUGH = 0.01
"""The share of a keyframe's depth, past the sensor's own stray points, that must lie behind the scan to count."""
SEEING_THROUGH_HERE, SEEING_THROUGH_ELSEWHERE = 0.15, 0.5
"""The share of keyframes that do so: where one chair has moved, and in another room of the same plan."""


def score_images(changes: ChangeMap, comparisons: Sequence[Comparison]) -> Floats:
    """The images of one device. How likely each quality is, is learnt from them all."""
    here, elsewhere = np.array([_log_likelihoods(changes, seen.tests) for seen in comparisons]).swapaxes(0, 1)
    qualities = np.log(softmax(elsewhere, axis=1).sum(0) + 1 / len(AGREEING))
    likeness = np.array([seen.likeness if len(seen.tests.agrees) else 1 for seen in comparisons])
    plane_ratio = _worst_plane_ratio(changes.shell, [seen.tests for seen in comparisons])
    usual_likeness = float(np.median([seen.likeness for seen in comparisons]))
    of_all = max(min(LEAST_PLANE_RATIO - plane_ratio, SAME_LOOKING - usual_likeness), 0)
    shortfall = np.maximum(LEAST_LIKENESS - likeness, 0) + of_all
    log_ratios = logsumexp(here + qualities, axis=1) - logsumexp(elsewhere + qualities, axis=1)
    return log_ratios - SHORTFALL_WEIGHT * shortfall


def _worst_plane_ratio(shell: Shell, images: Sequence[Tests]) -> float:
    """No one image can tell another room's floor from a poorly scanned one. All together can, by the walls that fit."""
    planes = shell.plane_of(np.concatenate([tests.xyz_m for tests in images]))
    agrees = np.concatenate([tests.agrees for tests in images])
    numbers, counts = np.unique(planes[planes != NONE], return_counts=True)
    shares = [agrees[planes == number].mean() for number in numbers[counts >= PLANE_PATCHES]]
    return float(min(shares) / max(shares)) if any(shares) else 1.0


def _log_likelihoods(changes: ChangeMap, tests: Tests) -> Floats:
    """(2, qualities) of an image's patches: if its pose is right, and if it shows another place built alike."""
    planes = changes.shell.plane_of(tests.xyz_m)
    unchanged = np.where(planes == NONE, changes.unchanged(tests.xyz_m), SURE).clip(1 - SURE, SURE)
    parts, part_of = np.unique(np.c_[planes, unchanged < 0.5, tests.kinds], axis=0, return_inverse=True)
    _, is_changed, kind = parts.T
    tested, agreed, priors = (np.bincount(part_of, values, len(parts)) for values in (None, tests.agrees, unchanged))

    if_same, if_not = AGREEING[:, None], AGREEING_BY_CHANCE[kind]
    gain, loss, failed = np.log(if_same / if_not), np.log((1 - if_not) / (1 - if_same)), tested - agreed
    log_ratios = agreed * gain - failed * loss
    without_strays = log_ratios + np.minimum(failed, STRAY_PATCHES) * loss
    log_ratios = np.maximum(log_ratios, np.minimum(without_strays, 0))
    ratios = np.exp(log_ratios / (OVERLAP + tested / INDEPENDENT_PATCHES))

    same_here = priors / np.maximum(tested, 1)
    # A changed part that does not fit is no sign of being here rather than elsewhere.
    same_elsewhere = np.where(is_changed & (ratios[-1] < 1), same_here, SAME_ELSEWHERE[kind])
    return np.array([np.log(same * ratios + 1 - same).sum(1) for same in (same_here, same_elsewhere)])


def score_depths(beyond_scan: Floats) -> Floats:
    """A recording's keyframes in a scan without colour, from the share of each one's depth that lies behind it.

    Most shapes fit another room of the same plan too, so none scores more than the recording does on average.
    """
    beyond = np.nan_to_num(beyond_scan)
    sees_through = beyond > np.quantile(beyond, 0.1) + SEEN_THROUGH
    here, elsewhere = (np.where(sees_through, p, 1 - p) for p in (SEEING_THROUGH_HERE, SEEING_THROUGH_ELSEWHERE))
    scores = np.log(here / elsewhere)
    return np.minimum(scores, scores.mean())
