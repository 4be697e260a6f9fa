"""Procedural building materials, as RGB bytes. Sizes are (width, height) in metres."""

import colorsys

import cv2
import numpy as np
from numpy.typing import ArrayLike

from simulation.common import Array, Rng

Size = tuple[float, float]
Colour = tuple[int, ...]

TEXELS_PER_M = 300
DYES = (0.0, 0.04, 0.08, 0.12, 0.47, 0.56, 0.61)  # hues of brick, ochre, teal and indigo


def hue(turn: float, saturation: float, value: float) -> Colour:
    return tuple(round(255 * channel) for channel in colorsys.hsv_to_rgb(turn % 1, saturation, value))


def palette(rng: Rng) -> list[Colour]:
    """Six colours that go together, from dark to light."""
    shades = ((0.5, 0.2), (0.55, 0.42), (0.6, 0.6), (0.45, 0.72), (0.3, 0.84), (0.07, 0.93))
    return [hue(rng.normal(rng.choice(DYES), 0.015), saturation, value) for saturation, value in shades]


def texel_shape(size_m: Size, texels_per_m: float = TEXELS_PER_M) -> tuple[int, int]:
    return max(2, round(size_m[1] * texels_per_m)), max(2, round(size_m[0] * texels_per_m))


def clouds(rng: Rng, shape: tuple[int, ...], cell_wide: float, cell_high: float | None = None) -> Array:
    """Smooth float32 noise with a spread near 1 and blobs of the given number of texels."""
    coarse = rng.standard_normal(
        (int(shape[0] / (cell_high or cell_wide)) + 2, int(shape[1] / cell_wide) + 2), np.float32
    )
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def tinted(colour: ArrayLike, brightness: Array) -> Array:
    """A colour, or a picture, times a (rows, columns) float32 brightness."""
    return cv2.convertScaleAbs(cv2.merge([brightness] * 3) * np.asarray(colour, np.float32))


def plain(*colour: int) -> Array:
    return np.full((1, 1, 3), colour, np.uint8)


def plaster(rng: Rng, size_m: Size, colour: Colour) -> Array:
    """Too even to give features."""
    shape = texel_shape(size_m, 50)
    return tinted(colour, 1 + 0.005 * clouds(rng, shape, 20) + 0.004 * clouds(rng, shape, 2))


def fabric(rng: Rng, size_m: Size, colour: Colour) -> Array:
    shape = texel_shape(size_m)
    weave = clouds(rng, shape, 8, 1.5) + clouds(rng, shape, 1.5, 8)
    return tinted(colour, 1 + 0.035 * weave + 0.025 * clouds(rng, shape, 40))


def _grain(rng: Rng, shape: tuple[int, int]) -> Array:
    """Brightness of sawn wood whose fibres run along the rows."""
    rings = np.sin(7 * clouds(rng, shape, 260, 34))
    grain = 1 + 0.05 * rings + 0.045 * clouds(rng, shape, 45, 2) + 0.03 * clouds(rng, shape, 30, 12)
    knots = np.zeros(shape, np.float32)
    for _ in range(rng.poisson(shape[0] * shape[1] / 9000)):
        centre = rng.integers(shape[::-1]).tolist()
        cv2.ellipse(knots, centre, rng.integers((3, 2), (11, 5)).tolist(), 0, 0, 360, rng.uniform(0.15, 0.5), -1)
    return grain * (1 - cv2.blur(knots, (5, 3)))


def wood(rng: Rng, size_m: Size, colour: Colour) -> Array:
    return tinted(colour, _grain(rng, texel_shape(size_m)))


def floor_boards(rng: Rng, size_m: Size, colour: Colour) -> Array:
    rows, columns = texel_shape(size_m)
    width = int(rng.uniform(0.11, 0.17) * TEXELS_PER_M)
    brightness = np.empty((rows, columns), np.float32)
    for top in range(0, rows, width):
        strip = brightness[top : top + width]
        strip[:] = _grain(rng, (len(strip), columns))
        joints = np.cumsum(rng.uniform(0.4, 1.5, 16) * TEXELS_PER_M).astype(int)
        for board in np.split(strip, joints[joints < columns], axis=1):
            board *= rng.uniform(0.82, 1.12)
            board[0] *= 0.55
            board[:, 0] *= 0.55
    return tinted(colour, brightness)


def ceiling_panels(rng: Rng, size_m: Size) -> Array:
    shape, panel = texel_shape(size_m, 150), 90
    tones = rng.normal(1, 0.012, (shape[0] // panel + 1, shape[1] // panel + 1)).astype(np.float32)
    brightness = tones.repeat(panel, 0).repeat(panel, 1)[: shape[0], : shape[1]]
    brightness -= 0.09 * np.maximum(clouds(rng, shape, 2.5) - 0.9, 0)
    brightness[np.arange(shape[0]) % panel < 3] = brightness[:, np.arange(shape[1]) % panel < 3] = 0.8
    return tinted((238, 236, 230), brightness)


def panelled(paint: Array, across: int, down: int) -> Array:
    """The paint with the sunken panels of a door or a cupboard."""
    rows, columns = paint.shape[:2]
    brightness, inset = np.ones((rows, columns), np.float32), min(rows // down, columns // across) // 6
    for i, j in np.ndindex(down, across):
        first = columns * j // across + inset, rows * i // down + inset
        last = columns * (j + 1) // across - inset, rows * (i + 1) // down - inset
        cv2.rectangle(brightness, first, last, 0.94, -1)
        cv2.rectangle(brightness, first, last, 0.66, 3)
    return tinted(paint, cv2.blur(brightness, (3, 3)))


def rug(rng: Rng, size_m: Size) -> Array:
    """Bordered, with scattered motifs that never repeat exactly."""
    colours, (rows, columns) = palette(rng), texel_shape(size_m)
    picture = np.full((rows, columns, 3), colours[1], np.uint8)
    for y, x in np.ndindex(rows // 56 + 1, columns // 56 + 1):
        centre, tips = 56 * np.array([x + y % 2 / 2, y]) + rng.normal(0, 4, 2), 2 * rng.integers(2, 7)
        angles = np.arange(tips) * 2 * np.pi / tips + rng.choice([0, np.pi / 4])
        star = np.c_[np.cos(angles), np.sin(angles)] * np.resize([1, rng.uniform(0.4, 1)], tips)[:, None]
        for radius in (rng.uniform(18, 29), rng.uniform(6, 15)):
            cv2.fillPoly(picture, [(centre + radius * star).astype(np.int32)], colours[rng.integers(6)], cv2.LINE_AA)
    for thickness, colour in ((84, 5), (72, 0), (36, 3), (22, 1)):
        cv2.rectangle(picture, (0, 0), (columns, rows), colours[colour], thickness)
    return tinted(picture, 0.9 + 0.05 * clouds(rng, (rows, columns), 2) + 0.04 * clouds(rng, (rows, columns), 35))


def blind(rng: Rng, size_m: Size) -> Array:
    """Slats with daylight and the shadow of a tree behind them."""
    shape = texel_shape(size_m)
    slats = (np.arange(shape[0], dtype=np.float32) % 15 / 15)[:, None]
    leaves = np.clip(0.3 + 0.3 * clouds(rng, shape, 110) + 0.2 * clouds(rng, shape, 14), 0, 1)
    brightness = 1 - 0.28 * slats**3 - 0.2 * leaves
    brightness[:, [shape[1] // 6, shape[1] // 2, -shape[1] // 6]] = 0.6
    return tinted((238, 243, 246), brightness)
