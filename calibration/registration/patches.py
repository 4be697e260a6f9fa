"""Photometric alignment: small cubes of the scan's coloured points, each slid over the image until it fits.

The points are projected as they are. Nothing of the scan is interpolated, and a cube need not be flat.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from calibration.kernels import kernel
from calibration.lens.model import FX, HEIGHT, WIDTH, Lens, half_angle, project
from calibration.poses import into_camera
from calibration.registration.terms import Sightings, drift
from calibration.scan.render import Rendering
from calibration.scan.surface import Surface, cut
from ingest.arrays import Bools, Bytes, Floats, Ints

SAMPLES = 48
"""A patch is read at the coarsest level that has this many points. Half of them must be in plain view."""
LEAST_CONTRAST = 1.5
"""Grey levels of standard deviation. Below this a patch is a scanner's noise on plain paint."""
CLEAR_CONTRAST = 5.0
"""A patch of this contrast must be found in the image, if the pose is right."""
LEAST_CORRELATION = 0.7
SAMPLE_FLOOR = 0.06
"""Of the spacing of its points: the error that remains in a perfect patch, from blur and from the scan's own colour."""
PYRAMID_LEVELS = 5
_LIGHT = (np.arange(256, dtype=np.float32) / 255) ** 2


class Alignment(NamedTuple):
    sightings: Sightings
    """The patches that were found."""
    tested: int
    """Patches with clear contrast in plain view."""
    agreed: int
    """Those of them that lie within one point's spacing of where the pose puts them."""


class View(NamedTuple):
    """Where an image is believed to have been taken."""

    lens: Lens
    world_from_cam: Floats
    sweep: Floats
    """The camera's step while the shutter rolled from the first row to the last."""


def align_patches(
    surface: Surface, image: Bytes, view: View, guide: Rendering, hidden: Bools | None, patch_px: float, count: int
) -> Alignment:
    """Look for up to `count` patches, spread over the image and at most `patch_px` wide where the scan is that fine.

    `guide` is a small rendering of the view, which tells what is visible. `hidden` marks those of its pixels
    where something that the scan lacks is in the way.
    """
    plain = _away_from_outlines(guide)
    if hidden is not None:
        plain &= ~hidden
    planes = guide.planes
    planes[~plain] = np.nan
    nodes = cut(surface, view.world_from_cam, half_angle(view.lens), patch_px / view.lens[FX], 5 * SAMPLES)
    chosen = _most_contrast(surface, nodes, view, planes, max(patch_px / 2, math.sqrt(image.size / count)))
    fits = _fit_patches(surface, chosen, view, planes, *_pyramid(image))
    xyz_m, pixels, whitening, quality = np.split(fits[np.isfinite(fits[:, 9])], [3, 5, 9], axis=1)
    contrast, correlation, offset = quality.T
    found, clear = correlation >= LEAST_CORRELATION, contrast >= CLEAR_CONTRAST
    sightings = Sightings(xyz_m[found], pixels[found], whitening[found].reshape(-1, 2, 2))
    return Alignment(sightings, int(clear.sum()), int((clear & found & (offset < 1)).sum()))


def _away_from_outlines(guide: Rendering) -> Bools:
    """At an outline both the scan's colour and the image's are mixed with backgrounds, and with different ones."""
    points = guide.rays * guide.range_m[..., None]
    plain = np.isfinite(guide.range_m)
    for a, b in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        step = points[a] - points[b]
        gap = np.maximum(*(np.abs(np.einsum("ijk,ijk->ij", step, guide.normal[side])) for side in (a, b)))
        joined = ~(gap > 0.02 + 0.015 * guide.range_m[a])
        plain[a] &= joined
        plain[b] &= joined
    return plain


def _pyramid(image: Bytes) -> tuple[Floats, Ints]:
    """All levels in one array, as light; and each level's start, width and height."""
    levels = [cv2.LUT(image, _LIGHT)]
    for _ in range(PYRAMID_LEVELS - 1):
        levels.append(cv2.pyrDown(levels[-1]))
    starts = np.cumsum([0] + [level.size for level in levels[:-1]])
    layout = np.array([(start, *level.shape[::-1]) for start, level in zip(starts, levels, strict=True)])
    return np.concatenate([level.ravel() for level in levels]), layout


@kernel
def _grey(surface: Surface, node: int) -> float:
    return 0.299 * surface.rgb[node, 0] + 0.587 * surface.rgb[node, 1] + 0.114 * surface.rgb[node, 2]


@kernel
def _seen_at(surface: Surface, node: int, view: View, planes: Floats) -> tuple[float, float, float]:
    """A node's pixel and distance; NaN unless it lies on what the guide shows there."""
    x, y, z = into_camera(view.world_from_cam, surface.xyz_m[node, 0], surface.xyz_m[node, 1], surface.xyz_m[node, 2])
    u, v = project(view.lens, x, y, z)
    if 0 <= u < view.lens[WIDTH] and 0 <= v < view.lens[HEIGHT]:
        row, column = int(v / view.lens[HEIGHT] * planes.shape[0]), int(u / view.lens[WIDTH] * planes.shape[1])
        gap = planes[row, column, 0] * x + planes[row, column, 1] * y + planes[row, column, 2] * z
        distance = math.sqrt(x * x + y * y + z * z)
        if abs(gap + planes[row, column, 3]) < 0.01 + 0.005 * distance:
            return u, v, distance
    return math.nan, math.nan, math.nan


@kernel
def _descendants(surface: Surface, node: int, level: int, wanted: int) -> tuple[int, int]:
    first, end = node, node + 1
    while level and end - first < wanted:
        first, end, level = surface.first_child[first], surface.first_child[end], level - 1
    return first, end


@kernel
def _most_contrast(surface: Surface, nodes: Ints, view: View, planes: Floats, cell_px: float) -> Ints:
    """The visible node with the most contrast in each cell of a grid over the image."""
    columns, rows = int(view.lens[WIDTH] / cell_px) + 1, int(view.lens[HEIGHT] / cell_px) + 1
    best, variances = np.full(rows * columns, -1), np.full(rows * columns, LEAST_CONTRAST**2)
    for i in range(len(nodes)):
        u, v, _ = _seen_at(surface, nodes[i, 0], view, planes)
        if math.isnan(u):
            continue
        first, end = _descendants(surface, nodes[i, 0], nodes[i, 1], SAMPLES)
        if end - first < SAMPLES:
            continue
        total = squares = 0.0
        for node in range(first, end):
            grey = _grey(surface, node)
            total, squares = total + grey, squares + grey * grey
        variance = squares / (end - first) - (total / (end - first)) ** 2
        cell = int(v / cell_px) * columns + int(u / cell_px)
        if variance > variances[cell]:
            best[cell], variances[cell] = i, variance
    return nodes[best[best >= 0]]


@kernel
def _fit_patches(surface: Surface, nodes: Ints, view: View, planes: Floats, pyramid: Floats, layout: Ints) -> Floats:
    """A row for each patch: point (3), pixel (2), whitening (4), contrast, correlation, offset in point spacings."""
    fits = np.full((len(nodes), 12), np.nan)
    samples = np.empty((8 * SAMPLES, 3))
    for i in range(len(nodes)):
        centre = nodes[i, 0]
        first, end = _descendants(surface, centre, nodes[i, 1], SAMPLES)
        u0, v0, distance = _seen_at(surface, centre, view, planes)
        spacing_px = math.sqrt(surface.area_m2[centre] / (end - first)) * view.lens[FX] / distance
        level = min(max(int(math.log2(spacing_px) + 0.3), 0), len(layout) - 1)
        zoom, (start, width, height) = 0.5**level, (layout[level, 0], layout[level, 1], layout[level, 2])

        px, py, pz = surface.xyz_m[centre, 0], surface.xyz_m[centre, 1], surface.xyz_m[centre, 2]
        x, y, z = into_camera(view.world_from_cam, px, py, pz)
        row, (vx, vy, vz) = v0 / view.lens[HEIGHT] - 0.5, drift(view.sweep, x, y, z)
        u1, v1 = project(view.lens, x + row * vx, y + row * vy, z + row * vz)

        count, total, squares = 0, 0.0, 0.0
        for node in range(first, end):
            u, v, _ = _seen_at(surface, node, view, planes)
            u, v = (u + u1 - u0 - 0.5) * zoom, (v + v1 - v0 - 0.5) * zoom
            if 2 < u < width - 3 and 2 < v < height - 3:
                grey = _grey(surface, node)
                samples[count, 0], samples[count, 1], samples[count, 2] = u, v, grey * grey
                count, total, squares = count + 1, total + grey, squares + grey * grey
        if count < SAMPLES // 2:
            continue
        spacing = max(spacing_px, 1.0) * zoom
        du, dv, correlation, huu, huv, hvv = _slide(samples[:count], pyramid[start:], width, height, spacing)

        # The weaker direction of an edge holds only the image's noise, and that grows with the edge's own strength.
        angle = 0.5 * math.atan2(2 * huv, huu - hvv)
        spread = math.hypot((huu - hvv) / 2, huv)
        strong = (huu + hvv) / 2 + spread
        weak = max(strong * 0.93 - 2 * spread, 0.0)
        floor = (SAMPLE_FLOOR * spacing) ** 2
        across, along = zoom * math.sqrt(strong / (1 + floor * strong)), zoom * math.sqrt(weak / (1 + floor * weak))
        cosine, sine = math.cos(angle), math.sin(angle)
        contrast = math.sqrt(max(squares / count - (total / count) ** 2, 0.0))
        offset = math.hypot(cosine * du + sine * dv, (cosine * dv - sine * du) * along / across) / spacing
        fit = fits[i]
        fit[0], fit[1], fit[2], fit[3], fit[4] = px, py, pz, u1 + du / zoom, v1 + dv / zoom
        fit[5], fit[6], fit[7], fit[8] = across * cosine, across * sine, -along * sine, along * cosine
        fit[9], fit[10], fit[11] = contrast, correlation, offset
    return fits


@kernel
def _slide(
    samples: Floats, image: Floats, width: int, height: int, spacing: float
) -> tuple[float, float, float, float, float, float]:
    """Shift (n, 3) samples of x, y and light until they correlate best with the image, whatever its gain and offset.

    Returns the shift, the correlation (0 if the search ran away) and the shift's information matrix.
    """
    n = len(samples)
    du = dv = correlation = huu = huv = hvv = 0.0
    for _ in range(12):
        t = tt = m = mm = mt = x = xx = xm = xt = y = yy = ym = yt = xy = 0.0
        for k in range(n):
            u, v = min(max(samples[k, 0] + du, 0), width - 1.001), min(max(samples[k, 1] + dv, 0), height - 1.001)
            at, fu, fv = int(v) * width + int(u), u - int(u), v - int(v)
            upper_slope, lower_slope = image[at + 1] - image[at], image[at + width + 1] - image[at + width]
            upper, lower = image[at] + fu * upper_slope, image[at + width] + fu * lower_slope
            gx, gy = upper_slope + fv * (lower_slope - upper_slope), lower - upper
            seen, scan = upper + fv * gy, samples[k, 2]
            t, tt, m, mm, mt = t + scan, tt + scan * scan, m + seen, mm + seen * seen, mt + seen * scan
            x, xx, xm, xt = x + gx, xx + gx * gx, xm + gx * seen, xt + gx * scan
            y, yy, ym, yt, xy = y + gy, yy + gy * gy, ym + gy * seen, yt + gy * scan, xy + gx * gy
        tt, mm, mt = tt - t * t / n + 1e-9, mm - m * m / n + 1e-12, mt - m * t / n
        xm, xt, ym, yt = xm - x * m / n, xt - x * t / n, ym - y * m / n, yt - y * t / n
        correlation, norm = mt / math.sqrt(mm * tt), math.sqrt(mm * tt)
        huu, hvv = (xx - x * x / n - xm * xm / mm) / mm, (yy - y * y / n - ym * ym / mm) / mm
        huv = (xy - x * y / n - xm * ym / mm) / mm
        pull_u, pull_v = xt / norm - correlation * xm / mm, yt / norm - correlation * ym / mm
        damping = 0.03 * (huu + hvv) + 1e-9
        determinant = (huu + damping) * (hvv + damping) - huv * huv
        step_u = ((hvv + damping) * pull_u - huv * pull_v) / determinant
        step_v = ((huu + damping) * pull_v - huv * pull_u) / determinant
        length = math.hypot(step_u, step_v) / spacing
        du, dv = du + step_u / max(length, 1.0), dv + step_v / max(length, 1.0)
        if not math.hypot(du, dv) < 3.5 * spacing:
            return 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
        if length < 0.01:
            break
    # Neighbouring samples share the blur of both pictures, so only about a quarter of them are independent.
    information = n / 4 / (2 * (1 - correlation) + 1e-3)
    return du, dv, correlation, information * huu, information * huv, information * hvv
