"""The lens, from photos matched to the scan. The scan is the calibration target."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from calibration.geometry.lens import FISHEYE, Lens, ideal_lens, resized
from calibration.geometry.solver import Estimate, Problem
from calibration.registration.locate.matching import Matches
from calibration.registration.locate.pnp import LOOSE, TIGHT, Location, locate
from calibration.registration.refine.terms import READOUT_S, SHARED, STILL, ImageTerm, corrected
from ingest.arrays import Floats
from ingest.parallel import parallel_map

CALIBRATION_PHOTOS = 12
ORDINARY_DIAGONALS_DEG = (30, 42, 54, 66, 78, 90, 102, 116)
FISHEYE_DIAGONALS_DEG = (100, 120, 140, 160, 180, 200, 225, 255, 290)
"""The last two are circular fisheyes, whose corners are black."""
FISHEYE_MARGIN = 1.05
"""A fisheye's polynomial can mimic any ordinary lens, so it is chosen only where it explains clearly more."""
KNOWN_MARGIN = 0.9
"""A supplied calibration is used unless it explains clearly less than the recovered lens: it may be another lens's."""


class LensChoice(NamedTuple):
    lens: Lens
    shared: Floats
    """Its correction."""
    known: bool


def lens_sigma(lens: Lens) -> Floats:
    """How far a real lens may lie from an ideal one of about the right focal length."""
    radial = (0.1, 0.02, 0.005, 0.001) if lens[FISHEYE] else (0.1, 0.1, 0, 0)
    return np.r_[0.3, 0.002, 0.02, 0.02, radial, np.zeros(SHARED - READOUT_S)]


def choose_lens(matches: Sequence[Matches], size: tuple[int, int], known: Sequence[Lens]) -> LensChoice | None:
    """The lens that explains most of the best photos' matches. None if no lens locates any photo."""
    best = sorted(matches, key=lambda each: -len(each.pixels))[:CALIBRATION_PHOTOS]
    radius_px = np.hypot(*size) / 2
    ordinary = [ideal_lens(size, radius_px / np.tan(np.radians(angle / 2))) for angle in ORDINARY_DIAGONALS_DEG]
    fisheye = [ideal_lens(size, radius_px / np.radians(angle / 2), True) for angle in FISHEYE_DIAGONALS_DEG]
    choices = list(parallel_map(lambda guesses: _fit(best, guesses), (ordinary, fisheye)))
    choices += [LensChoice(resized(lens, size), np.zeros(SHARED), True) for lens in known]
    margins = [1, FISHEYE_MARGIN] + [KNOWN_MARGIN] * len(known)
    supports = [_support(best, corrected(lens, shared), TIGHT) for lens, shared, _ in choices]
    return choices[int(np.argmax(np.divide(supports, margins)))] if any(supports) else None


def _fit(matches: Sequence[Matches], guesses: Sequence[Lens]) -> LensChoice:
    lens = max(guesses, key=lambda guess: _support(matches[: CALIBRATION_PHOTOS // 2], guess, LOOSE))
    shared: Floats = np.zeros(SHARED)
    for tolerance in (LOOSE, LOOSE, TIGHT):
        if locations := _located(matches, corrected(lens, shared), tolerance):
            terms = [ImageTerm(i, lens, STILL, location.observations) for i, location in enumerate(locations)]
            start = Estimate(np.array([location.world_from_cam for location in locations]), shared)
            shared = Problem(terms, lens_sigma(lens)).solve(start).shared
    return LensChoice(lens, shared, False)


def _located(matches: Sequence[Matches], lens: Lens, tolerance: float) -> list[Location]:
    return [location for each in matches if (location := locate(each, lens, tolerance, trials=500))]


def _support(matches: Sequence[Matches], lens: Lens, tolerance: float) -> float:
    return sum(location.support for location in _located(matches, lens, tolerance))
