"""Procedural pictures and lettering, as RGB bytes. Sizes are (width, height) in metres."""

from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from simulation.common import Array, Rng
from simulation.materials import DYES, Colour, Size, clouds, hue, palette, texel_shape, tinted

TEXELS_PER_M = 400


@cache
def _font(height: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(height)


def _words(rng: Rng, count: int) -> str:
    def syllable() -> str:
        return "bcdfghklmnprstvwz"[rng.integers(17)] + "aeiou"[rng.integers(5)]

    return " ".join("".join(syllable() for _ in range(rng.integers(1, 4))) for _ in range(count))


def _written(picture: Array, lines: list[tuple[int, int, int, str]], ink: Colour) -> Array:
    """The picture with each (left, top, height, text) on it."""
    image = Image.fromarray(picture)
    for left, top, height, text in lines:
        ImageDraw.Draw(image).text((left, top), text, ink, _font(height))
    return np.array(image)


def _abstract(rng: Rng, rows: int, columns: int) -> Array:
    colours = palette(rng) + palette(rng)[:3]
    picture = np.full((rows, columns, 3), colours[5], np.uint8)
    for radius in np.geomspace(min(rows, columns) / 2.5, 4, 30 + rows * columns // 1300):
        centre, colour = rng.random(2) * (columns, rows), colours[rng.integers(len(colours))]
        corners = (centre + rng.normal(0, radius, (3, 2))).astype(np.int32)
        if (kind := rng.random()) < 0.3:
            cv2.circle(picture, centre.astype(int).tolist(), int(radius * 0.7), colour, -1, cv2.LINE_AA)
        elif kind < 0.8:
            cv2.fillPoly(picture, [corners], colour, cv2.LINE_AA)
        else:
            cv2.polylines(picture, [corners], False, colours[0], 2, cv2.LINE_AA)
    return picture


def _townscape(rng: Rng, rows: int, columns: int) -> Array:
    """Houses in front of hills."""
    colours, height = palette(rng), np.linspace(0, 1, rows)[:, None]
    picture = tinted(hue(rng.uniform(0.5, 0.65), 0.3, 0.85), 1 + 0.08 * clouds(rng, (rows, columns), 50, 12))
    for level, saturation, value in ((0.25, 0.15, 0.68), (0.42, 0.3, 0.55), (0.6, 0.45, 0.42)):
        ridge = level + 0.07 * clouds(rng, (1, columns), 70) + 0.015 * clouds(rng, (1, columns), 9)
        picture[height > ridge] = hue(rng.uniform(0.12, 0.4), saturation, value)
    for ground in np.sort(rng.uniform(0.5, 1.05, 6 + rows * columns // 2200) * rows).astype(int):
        left, wide, high = rng.integers((-20, 16, 16), (columns, 44, 44)).tolist()
        roof = np.array([[left - 3, 0], [left + wide + 3, 0], [left + wide // 2, -rng.integers(6, 18)]])
        cv2.rectangle(picture, (left, ground - high), (left + wide, ground), colours[rng.integers(3, 6)], -1)
        cv2.fillPoly(picture, [(roof + np.array([0, ground - high])).astype(np.int32)], colours[rng.integers(2)])
        for x, y in rng.integers(2, (wide - 6, high - 7), (3, 2)):
            cv2.rectangle(picture, (left + x, ground - y), (left + x + 4, ground - y - 6), colours[0], -1)
    return picture


def painting(rng: Rng, size_m: Size) -> Array:
    shape = texel_shape(size_m, TEXELS_PER_M)
    picture = (_abstract if rng.random() < 0.5 else _townscape)(rng, *shape)
    return tinted(picture, 0.95 + 0.04 * clouds(rng, shape, 7, 3))


def poster(rng: Rng, size_m: Size) -> Array:
    """A headline, a picture and small print."""
    (rows, columns), colours = texel_shape(size_m, TEXELS_PER_M), palette(rng)
    paper, ink = (colours[5], colours[0]) if rng.random() < 0.65 else (colours[0], colours[5])
    picture, margin = np.full((rows, columns, 3), paper, np.uint8), columns // 14 + 1
    window = picture[rows // 5 : rows * 3 // 5, margin:-margin]
    window[:] = _abstract(rng, *window.shape[:2])
    small = max(8, rows // 17)
    lines = [(margin, top, small, _words(rng, 7)) for top in range(rows * 5 // 8, rows - 2 * small, small * 5 // 4)]
    picture = _written(picture, [(margin, rows // 30, rows // 8, _words(rng, 3).upper()), *lines], ink)
    picture[:, -margin:] = paper
    return picture


def book_spines(rng: Rng, size_m: Size) -> Array:
    """A run of books of one height."""
    rows, columns = texel_shape(size_m, TEXELS_PER_M)
    spines: list[Array] = []
    while sum(map(len, spines)) < columns:
        thickness, value = int(rng.integers(9, 21)), rng.uniform(0.2, 0.9)
        spine = np.full((thickness, rows, 3), hue(rng.choice(DYES), rng.uniform(0.1, 0.7), value), np.uint8)
        ink = (30, 28, 26) if value > 0.55 else (232, 222, 190)
        spine = _written(spine, [(int(rng.integers(12, 30)), 0, thickness * 3 // 4, _words(rng, 2).title())], ink)
        spine[:, (band := rng.integers(3, 9)) : band + rng.integers(4)] = ink
        spine[0] //= 3
        spines.append(spine)
    return np.ascontiguousarray(np.rot90(np.concatenate(spines)[:columns]))
