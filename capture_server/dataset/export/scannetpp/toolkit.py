"""A fisheye undistorted as the ScanNet++ toolkit does it, whose images are the benchmark's truth."""

import cv2
import numpy as np

from calibration.geometry.lens import CX, CY, FISHEYE, FX, FY, K1, P1, Lens, ideal_lens, rays_of, size_of
from calibration.lens.undistort import USABLE
from capture_server.dataset.privacy.cover import painted
from capture_server.dataset.privacy.pictures import Redacted
from ingest.arrays import Floats

WIDEST_EDGE_DEG = 75
"""Off the axis, at the middle of the photo's nearer edge. Towards 90 the toolkit's focal length goes to zero."""


def toolkit_pinhole(lens: Lens) -> Lens | None:
    """OpenCV's estimate with no empty border, centred. None for a lens that the toolkit cannot undistort."""
    width, height = size = size_of(lens)
    edges = np.array([(width / 2, 0), (width, height / 2), (width / 2, height), (0, height / 2)])
    cosines = rays_of(lens, edges)[:, 2]
    if not lens[FISHEYE] or not (cosines.min() > 0 and cosines.max() > np.cos(np.radians(WIDEST_EDGE_DEG))):
        return None
    matrix = cv2.fisheye.estimateNewCameraMatrixForUndistortRectify(
        _matrix(lens), lens[K1:P1], size, np.eye(3), balance=0.0
    )
    pinhole = ideal_lens(size, 0)
    pinhole[[FX, FY]] = matrix[0, 0], matrix[1, 1]
    return pinhole


class ToolkitUndistorter:
    """From resized images, linearly, and mirrored where the pinhole looks past their edge."""

    def __init__(self, lens: Lens, pinhole: Lens) -> None:
        # OpenCV puts the first pixel's centre at 0. The toolkit leaves this out, and is off by a part of a pixel.
        source, target = _matrix(lens, shift_px=-0.5), _matrix(pinhole, shift_px=-0.5)
        self._maps = cv2.fisheye.initUndistortRectifyMap(
            source, lens[K1:P1], np.eye(3), target, size_of(pinhole), cv2.CV_32FC1
        )

    def __call__(self, resized: Redacted) -> Redacted:
        image, mask = (
            cv2.remap(part, *self._maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT_101) for part in resized
        )
        mask = cv2.compare(mask, USABLE, cv2.CMP_EQ)
        return Redacted(painted(image, mask), mask)


def _matrix(lens: Lens, shift_px: float = 0) -> Floats:
    return np.array([[lens[FX], 0, lens[CX] + shift_px], [0, lens[FY], lens[CY] + shift_px], [0, 0, 1]])
