"""Scaramuzza's lens model, as py-OCamCalib saves it, fitted by OpenCV's fisheye model."""

import numpy as np
from pydantic import BaseModel, FiniteFloat, ValidationError

from ingest.arrays import Floats

KEY = "taylor_coefficient"
MAX_MISFIT_PX = 0.5


class _Calibration(BaseModel):
    taylor_coefficient: list[FiniteFloat]
    """A pixel at radius r from the centre looks along (r, this polynomial of r)."""
    distortion_center: tuple[FiniteFloat, FiniteFloat]
    stretch_matrix: tuple[tuple[FiniteFloat, FiniteFloat], tuple[FiniteFloat, FiniteFloat]]


def fisheye_parameters(text: str, size: tuple[int, int]) -> Floats:
    """fx, fy, cx, cy and k1 to k4, fitted over what lies in front of the lens. Raises `ValueError`."""
    try:
        lens = _Calibration.model_validate_json(text)
    except ValidationError:
        raise ValueError(f"it needs numbers for {KEY}, distortion_center and stretch_matrix") from None
    radius_px = np.linspace(0, np.hypot(*size) / 2, 400)
    with np.errstate(all="ignore"):
        angle = np.arctan2(radius_px, np.polyval(lens.taylor_coefficient[::-1], radius_px))
    ahead = np.logical_and.accumulate(angle < np.pi / 2)
    powers = angle[ahead, None] ** np.arange(1, 10, 2)
    terms = np.linalg.lstsq(powers, radius_px[ahead])[0]
    (x_scale, xy), (yx, y_scale) = lens.stretch_matrix
    shear_px = abs(xy + yx) / 2 * radius_px[-1]
    if not terms[0] > 0 or np.abs(powers @ terms - radius_px[ahead]).max() + shear_px > MAX_MISFIT_PX:
        raise ValueError(f"OpenCV's fisheye model cannot follow it to {MAX_MISFIT_PX} px")
    return np.r_[terms[0] * x_scale, terms[0] * y_scale, np.add(lens.distortion_center, 0.5), terms[1:] / terms[0]]
