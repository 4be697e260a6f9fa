"""Photometric alignment: small cubes of the scan's coloured points, each slid over the image until it fits.

The points are projected as they are. Nothing of the scan is interpolated, and a cube need not be flat.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry.lens import FX, HEIGHT, WIDTH, Lens, half_angle, project
from calibration.geometry.poses import into_camera
from calibration.kernels import kernel
from calibration.registration.refine.correlation import coherence, image_detail, level_out, slide
from calibration.registration.refine.terms import Observations, drift
from calibration.scan.render import Rendering
from calibration.scan.surface import Surface, cut
from ingest.arrays import Bools, Bytes, Floats, Ints

LEAST_DETAIL = 1.0
"""Grey levels of standard deviation. Below this a patch is a scanner's noise on plain paint."""
CLEAR_DETAIL, SHOWN_IN_IMAGE = 3.0, 0.4
"""A patch tests a pose if both have this much there, speckle aside, and the image this share of the scan's.
Where the image is blank, the scan's detail is more often a seam, a shadow or a glint than a sign of a wrong pose."""
AGREEING_OFFSET, AGREEING_CORRELATION = 1.5, 0.65
"""It agrees if it is found within this many spacings of its points, with this ZNCC."""
TEXTURED = 0.3
"""The roundness above which a patch is more than an edge."""
LEAST_CORRELATION = 0.7, 0.5
"""With the ramp and without."""
PYRAMID_LEVELS = 5
EDGE, TEXTURE = range(2)

# Errors that a patch's own fit cannot show, in spacings of its points. Measured at simulated true poses.
FLOOR = 0.02
EDGE_FLOOR = 0.15
"""The patches along one edge all err alike."""
UPRIGHT_FLOOR = 0.5
"""An upright edge runs along one of the scanner's columns, which round it to the same side over its whole height."""
FAINT_FLOOR = 0.2
"""Over the contrast: compression drags faint detail along."""
RELIEF_FLOOR = 0.4
"""Times the root of the patch's relief. Colour bleeds over a step, differently from each viewpoint."""
_XYZ, _PIXEL, _WHITENING = slice(0, 3), slice(3, 5), slice(5, 9)
_DETAIL, _IMAGE_DETAIL, _ROUNDNESS, _OFFSET, _CORRELATION, _COLUMNS = range(9, 15)
_LIGHT = (np.arange(256, dtype=np.float32) / 255) ** 2


class Scale(NamedTuple):
    patch_px: float
    """At most, where the scan is that fine."""
    patches: int
    samples: int
    """A patch is read at the coarsest level that has this many points. Half of them must be in plain view."""
    detail_only: bool
    """Whether the ramp of its shading is left out. That shortens its reach, but frees it from where it began."""


class Tests(NamedTuple):
    """What can confirm a pose: the patches at which both the scan and the image show clear detail."""

    xyz_m: Floats
    """(n, 3)"""
    agrees: Bools
    """Whether each lies where the pose puts it."""
    kinds: Ints
    """An `EDGE`, which would fit anywhere along its length, or a `TEXTURE`."""


class View(NamedTuple):
    """Where an image is believed to have been taken."""

    lens: Lens
    world_from_cam: Floats
    sweep: Floats
    """The camera's step while the shutter rolled from the first row to the last."""


def align_patches(
    surface: Surface, image: Bytes, view: View, guide: Rendering, hidden: Bools | None, scale: Scale
) -> tuple[Observations, Tests]:
    """Look for patches spread over the image. The observations are those that were found.

    `guide` is a small rendering of the view, which tells what is visible. `hidden` marks those of its pixels
    where something that the scan lacks is in the way.
    """
    planes = plain_planes(guide)
    if hidden is not None:
        planes[hidden] = np.nan
    patch_px, count, wanted, _ = scale
    nodes = cut(surface, view.world_from_cam, half_angle(view.lens), patch_px / view.lens[FX], 5 * wanted)
    chosen = _most_contrast(surface, nodes, wanted, view, planes, max(patch_px / 2, math.sqrt(image.size / count)))
    fits = _fit_patches(surface, chosen, scale, view, planes, _pyramid(image))
    in_scan, in_image = fits[:, _DETAIL], fits[:, _IMAGE_DETAIL]
    clear = (np.minimum(in_scan, in_image) >= CLEAR_DETAIL) & (in_image >= SHOWN_IN_IMAGE * in_scan)
    agrees = (fits[:, _OFFSET] < AGREEING_OFFSET) & (fits[:, _CORRELATION] > AGREEING_CORRELATION)
    tests = Tests(fits[clear, _XYZ], agrees[clear], np.where(fits[clear, _ROUNDNESS] > TEXTURED, TEXTURE, EDGE))

    found = np.isfinite(fits[:, _OFFSET])
    xyz_m, normals = fits[found, _XYZ], surface.normal[chosen[found, 0]] / 127
    normals[np.vecdot(normals, view.world_from_cam[:3, 3] - xyz_m) < 0] *= -1
    # Where many patches disagree, more of the others were found by chance.
    trust = (tests.agrees.sum() + 1) / (len(tests.agrees) + 1)
    whitening = trust * fits[found, _WHITENING].reshape(-1, 2, 2)
    return Observations(xyz_m, fits[found, _PIXEL], whitening, normals), tests


def plain_planes(guide: Rendering) -> Floats:
    """NaN at outlines, where the scan's colour and the image's are mixed with backgrounds, and with different ones."""
    points = guide.rays * guide.range_m[..., None]
    plain = np.isfinite(guide.range_m)
    for a, b in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
        step = points[a] - points[b]
        gap = np.maximum(*(np.abs(np.einsum("ijk,ijk->ij", step, guide.normal[side])) for side in (a, b)))
        joined = ~(gap > 0.02 + 0.015 * guide.range_m[a])
        plain[a] &= joined
        plain[b] &= joined
    return np.where(plain[..., None], guide.planes, np.float32(np.nan))


def _pyramid(image: Bytes) -> tuple[Floats, ...]:
    """As light, in which blur leaves edges in place."""
    levels = [cv2.LUT(image, _LIGHT)]
    for _ in range(PYRAMID_LEVELS - 1):
        levels.append(cv2.pyrDown(levels[-1]))
    return tuple(levels)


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
def _most_contrast(surface: Surface, nodes: Ints, wanted: int, view: View, planes: Floats, cell_px: float) -> Ints:
    """The visible node with the most contrast in each cell of a grid over the image.

    Contrast is taken as the covariance of neighbouring points, to which speckle adds nothing.
    """
    columns, rows = int(view.lens[WIDTH] / cell_px) + 1, int(view.lens[HEIGHT] / cell_px) + 1
    best, variances = np.full(rows * columns, -1), np.full(rows * columns, LEAST_DETAIL**2)
    for i in range(len(nodes)):
        u, v, _ = _seen_at(surface, nodes[i, 0], view, planes)
        if math.isnan(u):
            continue
        first, end = _descendants(surface, nodes[i, 0], nodes[i, 1], wanted)
        if end - first < wanted:
            continue
        previous, total, products = _grey(surface, end - 1), 0.0, 0.0
        for node in range(first, end):
            grey = _grey(surface, node)
            previous, total, products = grey, total + grey, products + grey * previous
        variance = products / (end - first) - (total / (end - first)) ** 2
        cell = int(v / cell_px) * columns + int(u / cell_px)
        if variance > variances[cell]:
            best[cell], variances[cell] = i, variance
    return nodes[best[best >= 0]]


@kernel
def _fit_patches(
    surface: Surface, nodes: Ints, scale: Scale, view: View, planes: Floats, pyramid: tuple[Floats, ...]
) -> Floats:
    """A row for each patch, with the columns named above. What could not be measured is NaN."""
    fits, wanted = np.full((len(nodes), _COLUMNS), np.nan), scale.samples
    samples = np.empty((8 * wanted, 5))
    for i in range(len(nodes)):
        centre, row = nodes[i, 0], fits[i]
        first, end = _descendants(surface, centre, nodes[i, 1], wanted)
        u0, v0, distance = _seen_at(surface, centre, view, planes)
        px_per_m = view.lens[FX] / distance
        spacing_px = max(math.sqrt(surface.area_m2[centre] / (end - first)) * px_per_m, 1.0)
        level = min(int(math.log2(spacing_px) + 0.3), len(pyramid) - 1)
        zoom, image = 0.5**level, pyramid[level]

        px, py, pz = surface.xyz_m[centre, 0], surface.xyz_m[centre, 1], surface.xyz_m[centre, 2]
        row[0], row[1], row[2] = px, py, pz
        x, y, z = into_camera(view.world_from_cam, px, py, pz)
        delay, (vx, vy, vz) = v0 / view.lens[HEIGHT] - 0.5, drift(view.sweep, x, y, z)
        u1, v1 = project(view.lens, x + delay * vx, y + delay * vy, z + delay * vz)

        count, total, relief = 0, 0.0, 0.0
        for node in range(first, end):
            u, v, _ = _seen_at(surface, node, view, planes)
            u, v = (u + u1 - u0 - 0.5) * zoom, (v + v1 - v0 - 0.5) * zoom
            if 2 < u < image.shape[1] - 3 and 2 < v < image.shape[0] - 3:
                grey = _grey(surface, node)
                samples[count, 0], samples[count, 1], samples[count, 2] = u, v, grey * grey
                count, total, relief = count + 1, total + grey, relief + _height(surface, centre, node) ** 2
        if count < wanted // 2:
            continue
        contrast = level_out(samples[:count], scale.detail_only) / (2 * total / count + 1)
        if contrast < LEAST_DETAIL:
            continue
        row[_DETAIL] = contrast * math.sqrt(coherence(samples[:count]))
        row[_IMAGE_DETAIL], row[_ROUNDNESS] = image_detail(samples[:count], image)
        fit = slide(samples[:count], image, spacing_px * zoom, LEAST_CORRELATION[int(scale.detail_only)])
        if not fit.across > 0:
            continue

        edge = 1 / (1 + (fit.along / fit.across / 0.1) ** 2)
        du, dv, cosine, sine = fit.du / zoom, fit.dv / zoom, math.cos(fit.angle), math.sin(fit.angle)
        x, y, z = into_camera(view.world_from_cam, px, py, pz + 0.01)
        u, v = project(view.lens, x, y, z)
        upright = abs(cosine * (u - u0) + sine * (v - v0)) < 0.25 * math.hypot(u - u0, v - v0)
        floor = FLOOR**2 + edge * (EDGE_FLOOR**2 + upright * UPRIGHT_FLOOR**2) + (FAINT_FLOOR / contrast) ** 2
        floor *= spacing_px**2
        floor += RELIEF_FLOOR**2 * spacing_px * math.sqrt(relief / count) * px_per_m
        across, along = (
            1 / math.sqrt(1 / (fit.across * zoom**2) + floor),
            1 / math.sqrt(1 / (fit.along * zoom**2) + floor),
        )
        row[3], row[4] = u1 + du, v1 + dv
        row[5], row[6], row[7], row[8] = across * cosine, across * sine, -along * sine, along * cosine
        row[_CORRELATION] = fit.correlation
        row[_OFFSET] = math.hypot(cosine * du + sine * dv, (cosine * dv - sine * du) * (1 - edge)) / spacing_px
    return fits


@kernel
def _height(surface: Surface, plane: int, node: int) -> float:
    """Of one node over another's plane."""
    height = 0.0
    for axis in range(3):
        height += (surface.xyz_m[node, axis] - surface.xyz_m[plane, axis]) * surface.normal[plane, axis] / 127
    return height
