"""Step 3, for one image: compare it with the scan at its pose."""

from typing import NamedTuple

from calibration.geometry.lens import FX, Lens, fitted_size, resized, size_of
from calibration.geometry.poses import TYPICAL_RANGE_M, apart_m
from calibration.registration.refine.appearance import likeness
from calibration.registration.refine.patches import Scale, Tests, View, align_patches
from calibration.registration.refine.terms import STILL, Observations, fit_pose
from calibration.scan.render import Rendering, render
from calibration.scan.surface import Surface
from ingest.arrays import Bools, Bytes, Floats

GUIDE_PX = 128
COARSE, MEDIUM, FINE = Scale(64, 200, 48, False), Scale(32, 400, 48, True), Scale(16, 1500, 110, True)
"""A patch is found from about a quarter of its width away, so each scale ends well within reach of the next."""
COARSE_ROUNDS = 4


class Comparison(NamedTuple):
    observations: Observations
    tests: Tests
    likeness: float
    """From 0 to 1: how much of the whole view looks like the scan."""

    @property
    def agreed(self) -> int:
        return int(self.tests.agrees.sum())

    @property
    def agreement(self) -> float:
        """From 0 to 1: the geometric mean of the share of patches that agreed, and of the likeness."""
        return float(self.agreed / max(len(self.tests.agrees), 1) * self.likeness) ** 0.5


class Placed(NamedTuple):
    world_from_cam: Floats
    comparison: Comparison


def guide_for(surface: Surface, lens: Lens, world_from_cam: Floats) -> Rendering:
    return render(surface, resized(lens, fitted_size(size_of(lens), GUIDE_PX)), world_from_cam)


def compare(
    surface: Surface, image: Bytes, view: View, guide: Rendering, scale: Scale, hidden: Bools | None = None
) -> Comparison:
    observations, tests = align_patches(surface, image, view, guide, hidden, scale)
    return Comparison(observations, tests, likeness(image, guide, hidden).share)


def compare_still(surface: Surface, image: Bytes, lens: Lens, world_from_cam: Floats, scale: Scale) -> Comparison:
    return compare(surface, image, View(lens, world_from_cam, STILL), guide_for(surface, lens, world_from_cam), scale)


def settle(surface: Surface, image: Bytes, lens: Lens, world_from_cam: Floats) -> Placed:
    """Pull a rough pose onto the scan until it rests, and see how well it fits there."""
    for _ in range(COARSE_ROUNDS):
        observations = compare_still(surface, image, lens, world_from_cam, COARSE).observations
        before, world_from_cam = world_from_cam, fit_pose(observations, lens, world_from_cam)
        if at_rest(before, world_from_cam, lens):
            break
    comparison = compare_still(surface, image, lens, world_from_cam, MEDIUM)
    return Placed(fit_pose(comparison.observations, lens, world_from_cam), comparison)


def at_rest(before: Floats, after: Floats, lens: Lens) -> Bools:
    """Whether a coarse step was small enough for the medium patches to take over."""
    return apart_m(before, after) * lens[FX] / TYPICAL_RANGE_M < MEDIUM.patch_px / 4
