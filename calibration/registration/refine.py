"""Step 3, for one image: compare it with the scan at its pose."""

from typing import NamedTuple

import numpy as np

from calibration.lens.model import FX, Lens, fitted_size, resized, size_of
from calibration.poses import step_between
from calibration.registration.appearance import likeness
from calibration.registration.locate import fit_pose
from calibration.registration.patches import View, align_patches
from calibration.registration.terms import STILL, Sightings
from calibration.scan.render import Rendering, render
from calibration.scan.surface import Surface
from ingest.arrays import Bools, Bytes, Floats

GUIDE_PX = 128


class Scale(NamedTuple):
    patch_px: float
    patches: int


COARSE, MEDIUM, FINE = Scale(64, 200), Scale(32, 400), Scale(16, 1500)
"""A patch is found from about a quarter of its width away, so each scale ends well within reach of the next."""
COARSE_ROUNDS = 4


class Comparison(NamedTuple):
    sightings: Sightings
    tested: int
    agreed: int
    agreement: float
    """0 to 1: the geometric mean of the share of patches that agreed, and of the whole view's likeness."""


def guide_for(surface: Surface, lens: Lens, world_from_cam: Floats) -> Rendering:
    return render(surface, resized(lens, fitted_size(size_of(lens), GUIDE_PX)), world_from_cam)


def compare(
    surface: Surface, image: Bytes, view: View, guide: Rendering, scale: Scale, hidden: Bools | None = None
) -> Comparison:
    sightings, tested, agreed = align_patches(surface, image, view, guide, hidden, *scale)
    return Comparison(sightings, tested, agreed, (agreed / max(tested, 1) * likeness(image, guide, hidden)) ** 0.5)


def compare_still(surface: Surface, image: Bytes, lens: Lens, world_from_cam: Floats, scale: Scale) -> Comparison:
    return compare(surface, image, View(lens, world_from_cam, STILL), guide_for(surface, lens, world_from_cam), scale)


def settle(surface: Surface, image: Bytes, lens: Lens, world_from_cam: Floats) -> tuple[Floats, Comparison]:
    """Pull a rough pose onto the scan until it rests, and see how well it fits there."""
    for _ in range(COARSE_ROUNDS):
        sightings = compare_still(surface, image, lens, world_from_cam, COARSE).sightings
        before, world_from_cam = world_from_cam, fit_pose(sightings, lens, world_from_cam)
        if apart_m(before, world_from_cam) * lens[FX] / TYPICAL_RANGE_M < MEDIUM.patch_px / 4:
            break
    comparison = compare_still(surface, image, lens, world_from_cam, MEDIUM)
    return fit_pose(comparison.sightings, lens, world_from_cam), comparison


TYPICAL_RANGE_M = 2.0


def apart_m(a: Floats, b: Floats) -> Floats:
    """How far two poses put what they see from each other, roughly."""
    step = step_between(a, b)
    return TYPICAL_RANGE_M * np.linalg.norm(step[..., :3], axis=-1) + np.linalg.norm(step[..., 3:], axis=-1)
