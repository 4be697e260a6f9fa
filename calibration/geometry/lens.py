"""Rays to pixels and back, for ordinary lenses and for fisheyes of any angle.

COLMAP's fisheye models stop at 90 degrees off axis, and compiled loops cannot call them. So inside `calibration`
a camera travels as a `Lens`, the same numbers in one flat array. The first pixel's centre is (0.5, 0.5).
"""

import math

import numpy as np
import pycolmap

from calibration.kernels import kernel
from ingest.arrays import Floats
from ingest.findings import InputError

Lens = Floats
FX, FY, CX, CY, K1, K2, K3, K4, P1, P2, WIDTH, HEIGHT, FISHEYE = range(13)

_SLOTS = {"fx": [FX], "fy": [FY], "f": [FX, FY], "cx": [CX], "cy": [CY], "k": [K1], "k1": [K1], "k2": [K2]}
_SLOTS |= {"k3": [K3], "k4": [K4], "p1": [P1], "p2": [P2]}
_FISHEYE_MODELS = {"OPENCV_FISHEYE", "SIMPLE_RADIAL_FISHEYE", "RADIAL_FISHEYE"}
_ORDINARY_MODELS = {"SIMPLE_PINHOLE", "PINHOLE", "SIMPLE_RADIAL", "RADIAL", "OPENCV", "FULL_OPENCV"}


def ideal_lens(size: tuple[int, int], focal_px: float, fisheye: bool = False) -> Lens:
    """A pinhole, or an equidistant fisheye, centred on the image."""
    width, height = size
    return np.array([focal_px, focal_px, width / 2, height / 2, 0, 0, 0, 0, 0, 0, width, height, fisheye], float)


def from_camera(camera: pycolmap.Camera) -> Lens:
    model = camera.model.name
    values = dict(zip(camera.params_info.replace(" ", "").split(","), camera.params, strict=True))
    rational = model == "FULL_OPENCV" and any([values.pop(name) for name in ("k4", "k5", "k6")])  # noqa: C419
    if rational or model not in _FISHEYE_MODELS | _ORDINARY_MODELS:
        raise InputError(
            f"The calibration's {'rational ' * rational}{model} model is not supported. Supply an OPENCV or "
            "OPENCV_FISHEYE calibration, or none: the lens is then recovered from the photos."
        )
    lens = ideal_lens((camera.width, camera.height), 0, model in _FISHEYE_MODELS)
    for name, value in values.items():
        lens[_SLOTS[name]] = value
    return lens


def to_camera(lens: Lens) -> pycolmap.Camera:
    """The simplest COLMAP model that holds the lens."""
    if lens[FISHEYE]:
        model, params = "OPENCV_FISHEYE", lens[:P1]
    elif lens[K3]:
        model, params = "FULL_OPENCV", np.r_[lens[:K3], lens[[P1, P2, K3]], 0, 0, 0]
    elif lens[K1:WIDTH].any():
        model, params = "OPENCV", np.r_[lens[:K3], lens[[P1, P2]]]
    else:
        model, params = "PINHOLE", lens[:K1]
    width, height = size_of(lens)
    return pycolmap.Camera(model=model, width=width, height=height, params=params)


def size_of(lens: Lens) -> tuple[int, int]:
    return int(lens[WIDTH]), int(lens[HEIGHT])


def resized(lens: Lens, size: tuple[int, int]) -> Lens:
    """The same lens over the same picture at another resolution."""
    result = lens.copy()
    result[:K1] *= np.tile(np.divide(size, size_of(lens)), 2)
    result[[WIDTH, HEIGHT]] = size
    return result


def fitted_size(size: tuple[int, int], longest_px: int) -> tuple[int, int]:
    """Shrink, never enlarge, until the longer side fits."""
    scale = min(1, longest_px / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


@kernel
def radial(lens: Lens, t: float) -> tuple[float, float]:
    """The image radius, in focal lengths, and its slope. `t` is the angle off axis, or its tangent if no fisheye."""
    s = t * t
    radius = t * (1 + s * (lens[K1] + s * (lens[K2] + s * (lens[K3] + s * lens[K4]))))
    slope = 1 + s * (3 * lens[K1] + s * (5 * lens[K2] + s * (7 * lens[K3] + s * 9 * lens[K4])))
    return radius, slope


@kernel
def off_axis(lens: Lens, r: float, z: float) -> float:
    """`t` for a point at distance `r` from the axis and `z` along it."""
    if lens[FISHEYE]:
        return math.atan2(r, z)
    return r / z if z > 0 else math.nan


@kernel
def _tangential(lens: Lens, x: float, y: float) -> tuple[float, float]:
    s = x * x + y * y
    return 2 * lens[P1] * x * y + lens[P2] * (s + 2 * x * x), 2 * lens[P2] * x * y + lens[P1] * (s + 2 * y * y)


@kernel
def project(lens: Lens, x: float, y: float, z: float) -> tuple[float, float]:
    """The pixel of a point in the camera's frame. Meaningful inside the cone of `half_angle` only."""
    r = math.sqrt(x * x + y * y) + 1e-12
    t = off_axis(lens, r, z)
    scale = radial(lens, t)[0] / r
    du, dv = _tangential(lens, x * t / r, y * t / r)
    return lens[FX] * (x * scale + du) + lens[CX], lens[FY] * (y * scale + dv) + lens[CY]


@kernel
def ray(lens: Lens, u: float, v: float) -> tuple[float, float, float]:
    """The unit ray of a pixel; NaN where the lens forms no image."""
    mx, my = (u - lens[CX]) / lens[FX], (v - lens[CY]) / lens[FY]
    x, y = mx, my
    t = math.sqrt(x * x + y * y)
    for _ in range(20):
        wanted = math.sqrt(x * x + y * y) + 1e-12
        radius, slope = radial(lens, t)
        if slope <= 0 or t < 0:
            break
        t += (wanted - radius) / slope
        du, dv = _tangential(lens, x * t / wanted, y * t / wanted)
        if abs(wanted - radius) + abs(mx - du - x) + abs(my - dv - y) < 1e-7:
            if lens[FISHEYE]:
                return math.sin(t) * x / wanted, math.sin(t) * y / wanted, math.cos(t)
            cosine = 1 / math.sqrt(1 + t * t)
            return t * cosine * x / wanted, t * cosine * y / wanted, cosine
        x, y = mx - du, my - dv
    return math.nan, math.nan, math.nan


@kernel
def pixels_of(lens: Lens, points: Floats) -> Floats:
    """(n, 3) in the camera's frame to (n, 2)."""
    pixels = np.empty((len(points), 2))
    for i in range(len(points)):
        pixels[i, 0], pixels[i, 1] = project(lens, points[i, 0], points[i, 1], points[i, 2])
    return pixels


@kernel
def rays_of(lens: Lens, pixels: Floats) -> Floats:
    """(n, 2) to (n, 3) unit rays."""
    rays = np.empty((len(pixels), 3))
    for i in range(len(pixels)):
        rays[i, 0], rays[i, 1], rays[i, 2] = ray(lens, pixels[i, 0], pixels[i, 1])
    return rays


@kernel
def ray_grid(lens: Lens) -> Floats:
    """(height, width, 3) float32: the unit ray through each pixel's centre."""
    rays = np.empty((int(lens[HEIGHT]), int(lens[WIDTH]), 3), np.float32)
    for v in range(rays.shape[0]):
        for u in range(rays.shape[1]):
            rays[v, u, 0], rays[v, u, 1], rays[v, u, 2] = ray(lens, u + 0.5, v + 0.5)
    return rays


@kernel
def half_angle(lens: Lens) -> float:
    """Radians from the axis to the furthest corner, or to where the distortion polynomial folds back."""
    du, dv = max(lens[CX], lens[WIDTH] - lens[CX]), max(lens[CY], lens[HEIGHT] - lens[CY])
    corner = math.hypot(du / lens[FX], dv / lens[FY])
    t = 0.0
    while t < (math.pi if lens[FISHEYE] else 10.0):
        radius, slope = radial(lens, t)
        if radius >= corner or slope <= 0:
            break
        t += 0.005
    return t if lens[FISHEYE] else math.atan(t)
