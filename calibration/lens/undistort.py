"""Pictures as a pinhole would have taken them."""

import math

import cv2
import numpy as np

from calibration.geometry.lens import (
    CX,
    CY,
    FX,
    FY,
    HEIGHT,
    WIDTH,
    Lens,
    fitted_size,
    half_angle,
    ideal_lens,
    project,
    rays_of,
    resized,
    size_of,
)
from calibration.kernels import kernel
from ingest.arrays import Bytes, Floats

WIDEST_DEG = 120
"""Across the longer side. A wider pinhole spends most of its pixels on the stretched edges."""
BLUR_PX = 0.5
"""The Gaussian that a picture needs, in its own pixels, for stripes that are too fine for it to fade."""
TWICE_AS_FINE = 1.75
"""A picture this much finer than the result at its centre has the detail for four samples a pixel."""
USABLE = 255
"""In a mask. Anything less is not to be used."""
_NOWHERE = -16.0


def pinhole_of(size: tuple[int, int], fov_deg: float) -> Lens:
    """Centred, with `fov_deg` across the longer side."""
    return ideal_lens(size, max(size) / 2 / math.tan(math.radians(fov_deg / 2)))


def widest_pinhole(lens: Lens, width_px: int, height_px: int | None = None, most_deg: float = WIDEST_DEG) -> Lens:
    """The centred pinhole that sees the most without seeing past the photo's edges; by default of the photo's shape."""
    width, height = size_of(lens)
    size = width_px, height_px or max(1, round(width_px * height / width))
    along = np.linspace(0, 1, 200)
    sides = [np.c_[along * width, np.full(200, v)] for v in (0, height)]
    sides += [np.c_[np.full(200, u), along * height] for u in (0, width)]
    rays = rays_of(lens, np.concatenate(sides))
    rays = rays[rays[:, 2] > 0]
    # The focal length at which each of the border's rays lands on the new picture's border.
    focals = (0.5 / np.max(np.abs(rays[:, :2]) / size, axis=1) * rays[:, 2]).tolist()
    return ideal_lens(size, max([pinhole_of(size, most_deg)[FX], *focals]))


def resized_mask(mask: Bytes, size: tuple[int, int]) -> Bytes:
    """A pixel is usable only if all that it covers is."""
    if mask.shape[::-1] != size:
        # In floats, so that one masked pixel among thousands is not rounded away.
        masked = cv2.resize((mask < USABLE).astype(np.float32), size, interpolation=cv2.INTER_AREA) > 0
        return np.where(masked, np.uint8(0), np.uint8(USABLE))
    return cv2.compare(mask, USABLE, cv2.CMP_EQ)


class Undistorter:
    """Resamples pictures taken through `lens`, given at any resolution, to `pinhole`.

    `turn_rad` is the camera's rotation vector over a rolling shutter's readout, which is undone too.
    """

    def __init__(self, lens: Lens, pinhole: Lens, turn_rad: Floats | None = None) -> None:
        shrinking, self._size = lens[FX] / pinhole[FX], size_of(pinhole)
        # A lens shrinks its centre most and stretches its edges. Averaging four samples a pixel suits both.
        samples = 2 if shrinking >= TWICE_AS_FINE else 1
        self._interpolation = cv2.INTER_LINEAR if samples == 2 else cv2.INTER_CUBIC
        # Shrinking by a power of two is what a JPEG decoder does for free. A blur takes care of the rest.
        self.source_px = max(1, max(size_of(lens)) >> max(0, math.floor(math.log2(shrinking / TWICE_AS_FINE))))
        """The longer side at which to read a picture: more would only be averaged away."""
        self._source_size = fitted_size(size_of(lens), self.source_px)
        source = resized(lens, self._source_size)
        sampled = resized(pinhole, (samples * self._size[0], samples * self._size[1]))
        self._sigma_px = BLUR_PX * math.sqrt(max(0, (source[FX] / sampled[FX]) ** 2 - 1))
        self._map = _source_pixels(source, sampled, np.zeros(3) if turn_rad is None else turn_rad)
        self.valid = resized_mask(cv2.compare(cv2.extractChannel(self._map, 0), _NOWHERE, cv2.CMP_GT), self._size)
        """The mask of the pixels that the lens saw. The others come out black."""

    def __call__(self, image: Bytes) -> Bytes:
        image = _averaged(image, self._source_size)
        if self._sigma_px:
            image = cv2.GaussianBlur(image, (3, 3), self._sigma_px)
        result = _averaged(self._remap(image, self._interpolation), self._size)
        return result if self.valid.all() else cv2.bitwise_and(result, result, mask=self.valid)

    def mask(self, supplied: Bytes) -> Bytes:
        """Masks every pixel of the result that a masked pixel of the picture has any part in."""
        # The blur and the cubic kernel each reach a pixel further than the linear kernel that moves the mask.
        wider = cv2.erode(resized_mask(supplied, self._source_size), np.ones((5, 5), np.uint8))
        return resized_mask(self._remap(wider, cv2.INTER_LINEAR), self._size)

    def _remap(self, image: Bytes, interpolation: int) -> Bytes:
        return cv2.remap(image, self._map, None, interpolation, borderMode=cv2.BORDER_REPLICATE)


def _averaged(image: Bytes, size: tuple[int, int]) -> Bytes:
    return image if image.shape[1::-1] == size else cv2.resize(image, size, interpolation=cv2.INTER_AREA)


@kernel
def _source_pixels(lens: Lens, pinhole: Lens, turn_rad: Floats) -> Floats:
    """(height, width, 2) for `cv2.remap`, which puts the first pixel's centre at 0."""
    pixels = np.full((int(pinhole[HEIGHT]), int(pinhole[WIDTH]), 2), _NOWHERE, np.float32)
    # Past this angle a distortion polynomial may fold back into the picture.
    reach = math.tan(min(half_angle(lens), 1.57)) ** 2
    for row in range(pixels.shape[0]):
        y = (row + 0.5 - pinhole[CY]) / pinhole[FY]
        a, b, c = turn_rad * (y * lens[FY] + lens[CY] - lens[HEIGHT] / 2) / lens[HEIGHT]
        for column in range(pixels.shape[1]):
            x = (column + 0.5 - pinhole[CX]) / pinhole[FX]
            u, v = project(lens, x + c * y - b, y + a - c * x, 1 + b * x - a * y)
            if x * x + y * y <= reach and 0 <= u <= lens[WIDTH] and 0 <= v <= lens[HEIGHT]:
                pixels[row, column, 0], pixels[row, column, 1] = u - 0.5, v - 0.5
    return pixels
