"""What is hidden of one picture, and of the depth that goes with it."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from calibration.geometry.lens import CX, CY, FISHEYE, K1, WIDTH, Lens, resized, size_of
from calibration.lens.undistort import USABLE, Undistorter, resized_mask
from ingest.arrays import Bytes, Floats
from ingest.findings import InputError

MAGENTA = (255, 0, 255)
"""What ScanNet++ paints anonymised pixels with."""
MAX_SHAPE_MISMATCH = 0.02

Size = tuple[int, int]
"""Width and height."""


@dataclass(frozen=True)
class Cover:
    """False if it hides nothing."""

    mask_files: tuple[Path, ...] = ()
    """A pixel is hidden if any of them hides it."""
    whole: bool = False

    def __bool__(self) -> bool:
        return self.whole or bool(self.mask_files)

    def mask(self, size: Size) -> Bytes:
        """For a picture of this size: 0 where it is hidden, and 255 elsewhere."""
        mask = np.full(size[::-1], 0 if self.whole else USABLE, np.uint8)
        for path in self.mask_files:
            mask &= _read_mask(path, size)
        return mask


@dataclass(frozen=True, kw_only=True)
class Viewpoint:
    """How and from where a picture was taken, and what is hidden of it."""

    lens: Lens
    world_from_cam: Floats
    cover: Cover
    turn_rad: Floats | None = None
    """The camera's rotation vector over a rolling shutter's readout."""

    def mask_in(self, target: Lens) -> Bytes:
        """The cover as `target` sees it: a pinhole, or the lens that the picture shares with others."""
        mask = self.cover.mask(size_of(self.lens))
        if not target[FISHEYE] and not target[K1:WIDTH].any():
            undistort = Undistorter(self.lens, target, self.turn_rad)
            return undistort.mask(mask) & undistort.valid
        small = resized_mask(mask, size_of(target))
        return small & shifted_mask(small, shift_between(self.lens, target))


def shift_between(own: Lens, shared: Lens) -> Floats:
    """How far a picture has to move, in the shared lens's pixels, for its principal point to become that lens's."""
    shift_px = shared[[CX, CY]] - resized(own, size_of(shared))[[CX, CY]]
    return shift_px.round(3)


def shifted(image: Bytes, shift_px: Floats, interpolation: int = cv2.INTER_CUBIC) -> Bytes:
    """The strip that comes into view repeats the picture's edge."""
    if not shift_px.any():
        return image
    moving = np.c_[np.eye(2), shift_px]
    return cv2.warpAffine(image, moving, image.shape[1::-1], flags=interpolation, borderMode=cv2.BORDER_REPLICATE)


def shifted_mask(mask: Bytes, shift_px: Floats) -> Bytes:
    """Hides every pixel of a `shifted` picture that a hidden pixel has any part in."""
    if not shift_px.any():
        return mask
    # The cubic kernel reaches two pixels to each side.
    return shifted(cv2.erode(mask, np.ones((5, 5), np.uint8)), shift_px, cv2.INTER_NEAREST)


def painted(image: Bytes, mask: Bytes) -> Bytes:
    """With magenta where the mask hides."""
    if mask.all():
        return image
    image = image.copy()
    image[mask == 0] = MAGENTA
    return image


def _read_mask(path: Path, size: Size) -> Bytes:
    data = np.fromfile(path, np.uint8)
    mask = cv2.imdecode(data, cv2.IMREAD_GRAYSCALE | cv2.IMREAD_IGNORE_ORIENTATION) if data.size else None
    if mask is None:
        raise InputError(f"The mask {path.name} cannot be read. Save it again as a PNG: white to keep, black to hide.")
    height, width = mask.shape
    if abs(width / height * size[1] / size[0] - 1) > MAX_SHAPE_MISMATCH:
        raise InputError(
            f"The mask {path.name} is {width}x{height}, which is not the shape of its image ({size[0]}x{size[1]}). "
            "Draw it on the whole picture as the sensor stored it, not turned upright."
        )
    return resized_mask(mask, size)
