"""Which of the places that a photo fits is the one where it was taken."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from scipy.ndimage import maximum_filter

from calibration.geometry.lens import Lens, fitted_size, resized, size_of
from calibration.geometry.poses import SAME_POSE_M, apart_m
from calibration.registration.judge.changes import ChangeMap
from calibration.registration.judge.score import score_images
from calibration.registration.refine.appearance import WINDOW_PX, likeness
from calibration.registration.refine.comparison import Placed
from calibration.registration.refine.patches import plain_planes
from calibration.scan.render import render
from calibration.scan.surface import Surface
from ingest.arrays import Bools, Bytes, Floats, Ints

LEAD_IN_SCORE = 1.0
"""By which the pose that fits the room must beat one that fits a moved piece of furniture."""
FLAWED_LEADS = 3
"""A right place can trail by this many times `lead_over_rival`, merely for being worse scanned."""
DETAIL_PX = 320
"""The width at which places are compared: enough for a door's sign to show."""
TELLING_RATIO = 4
"""A place wins by this many times what speaks against it, and what could do so by chance."""
LEAST_NOISE_PX, NOISE_QUANTILE = 10, 0.75
IN_FRONT_M = 0.2
"""What a scan has this far in front of a detail may have been a person, and is no proof against the detail."""
NEIGHBOURS, NEARER_M = 3, 2.0
"""A crew walks. A place is doubted if a rival lies this much nearer to so many photos before and after."""


def best_fit_to_room(changes: ChangeMap, places: Sequence[Placed]) -> tuple[Placed, bool]:
    """Of poses that each fit other things in one view, the one with the best score, and whether it leads clearly."""
    scores = score_images(changes, [placed.comparison for placed in places])
    close = scores > max(scores.max() - LEAD_IN_SCORE, 0)
    return places[int(scores.argmax())], bool(close.sum() <= 1)


def contenders(places: Sequence[Placed], lead: float) -> list[Placed]:
    """Of an image's places, best first: the distinct ones that trail by less than the scan's own flaws could cost."""
    kept: list[Placed] = []
    for placed in places:
        is_close = placed.comparison.agreement > places[0].comparison.agreement - FLAWED_LEADS * lead
        if is_close and all(apart_m(placed.world_from_cam, other.world_from_cam) > SAME_POSE_M for other in kept):
            kept.append(placed)
    return kept or [places[0]]


def telling_details(surface: Surface, image: Bytes, lens: Lens, poses: Sequence[Floats]) -> Ints:
    """(poses, poses) the pixels of detail in the image that the row's place has, and the column's plainly lacks.

    What differs beside an outline may be a hole in the scan, through which the next room shows.
    """
    counts = np.zeros((len(poses), len(poses)), int)
    if len(poses) == 1:
        return counts
    small_lens, has, lacks, ranges_m = resized(lens, fitted_size(size_of(lens), DETAIL_PX)), [], [], []
    for pose in poses:
        rendering = render(surface, small_lens, pose)
        look = likeness(image, rendering)
        outlines = np.isfinite(rendering.range_m) & np.isnan(plain_planes(rendering)[..., 0])
        has.append(look.same)
        lacks.append(look.different & ~maximum_filter(outlines, WINDOW_PX))
        ranges_m.append(rendering.range_m)
    for own, other in permutations(range(len(poses)), 2):
        telling = has[own] & lacks[other]
        counts[own, other] = (ranges_m[other][telling] > ranges_m[own][telling] - IN_FRONT_M).sum()
    return counts


def clearly_best(details: Sequence[Ints]) -> list[int | None]:
    """For each image's `telling_details`, the place that beats all its others, if one does.

    What speaks against each image's likeliest place shows how much glints and the scan's flaws alone can do.
    """
    by_chance = [counts.max(0).min() for counts in details if len(counts) > 1]
    noise = max(LEAST_NOISE_PX, np.quantile(by_chance, NOISE_QUANTILE) if by_chance else 0)
    winners: list[int | None] = []
    for counts in details:
        beats = (counts > TELLING_RATIO * np.maximum(counts.T, noise)) | np.eye(len(counts), dtype=bool)
        winners.append(next(iter(np.flatnonzero(beats.all(1)).tolist()), None))
    return winners


def off_the_walk(positions_m: Sequence[Floats], winners: Sequence[int | None]) -> Bools:
    """The photos whose neighbours were taken beside one of their rivals. Each has (places, 3) positions.

    A rival need not look alike from there: a person may stand before it in the scan.
    """
    walk_m = {photo: positions_m[photo][winner] for photo, winner in enumerate(winners) if winner is not None}
    strayed = np.zeros(len(winners), bool)
    for photo in walk_m:
        steps = range(photo - NEIGHBOURS, photo + NEIGHBOURS + 1)
        if around_m := [walk_m[other] for other in steps if other != photo and other in walk_m]:
            distances_m = np.median(np.linalg.norm(positions_m[photo][:, None] - around_m, axis=2), axis=1)
            strayed[photo] = distances_m[winners[photo]] > distances_m.min() + NEARER_M
    return strayed
