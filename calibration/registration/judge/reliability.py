"""The two limits on every `ok` pose: its uncertainty, and ScanNet++'s rule on depth."""

from typing import NamedTuple

import numpy as np

from calibration.geometry.lens import Lens, resized
from calibration.registration.refine.keyframes import small_depth
from calibration.scan.render import render
from calibration.scan.surface import Surface
from calibration.settings import ReliabilitySettings
from ingest.arrays import Floats


class DepthCheck(NamedTuple):
    diff_m: float
    """NaN where the two have no pixel in common."""
    overlap: float


def too_uncertain(sigmas: Floats, settings: ReliabilitySettings) -> str:
    """The reason, if (radians, metres) are too much to be `ok`."""
    degrees, millimetres = np.degrees(sigmas[0]), 1000 * sigmas[1]
    if degrees <= settings.max_sigma_deg and millimetres <= settings.max_sigma_mm:
        return ""
    return f"too little of the scan is in view to fix the pose: it is uncertain by {millimetres:.0f} mm"


def check_depth(surface: Surface, lens: Lens, world_from_cam: Floats, z_m: Floats) -> DepthCheck:
    measured = small_depth(z_m)
    rendered = render(surface, resized(lens, (measured.shape[1], measured.shape[0])), world_from_cam).z_m
    differences = np.abs(measured - rendered)
    both = np.isfinite(differences)
    return DepthCheck(float(differences[both].mean()) if both.any() else np.nan, float(both.mean()))


def breaks_depth_rule(check: DepthCheck | None, settings: ReliabilitySettings) -> str:
    """The reason, if a frame fails the rule or cannot be put to it."""
    if check is None:
        return "it has no depth map to compare with the scan"
    if check.overlap < settings.min_depth_overlap:
        return "its depth cannot be compared: the scan has almost nothing there"
    if check.diff_m > settings.max_depth_diff_m:
        return f"its depth differs from the scan's by {check.diff_m:.2f} m"
    return ""
