"""Where one patch of the scan fits an image best, and how well that place is defined.

A patch is (n, 5) samples: x and y in the pixels of one level of the image's pyramid, the scan's light, and room for two
ramps across the patch, which both pictures can be compared without. A ramp of shading correlates at every shift, so
with it a faint patch comes to rest on the nearest ripple of noise, and seems to confirm whatever pose it started from.
"""

import math
from typing import NamedTuple

import numpy as np

from calibration.kernels import kernel
from ingest.arrays import Floats

REACH = 3.5
"""In spacings of the samples, like the next. A search that goes further has left its patch."""
PROBE = 0.7
CORRELATED_SAMPLES = 6
"""Neighbouring samples share the blur of both pictures."""
LEAST_MISFIT = 0.008
"""Left even in a perfect patch, since the two cameras respond to light differently."""
EDGE_LEAK = 0.07
"""An edge seems to be fixed along its length by about this share of its strength, through its jaggedness alone."""


class Fit(NamedTuple):
    du: float
    dv: float
    angle: float
    """Of the direction in which the shift is best defined."""
    across: float
    """The inverse of the shift's variance in that direction. Zero if the patch was not found."""
    along: float
    correlation: float
    """ZNCC at the shift."""


@kernel
def level_out(samples: Floats, ramps: bool) -> float:
    """Make the light and the two ramps orthonormal. Returns the standard deviation that the light had left."""
    n, squares = len(samples), 0.0
    for k in range(n):
        samples[k, 3], samples[k, 4] = ramps * samples[k, 0], ramps * samples[k, 1]
    for column in range(4, 1, -1):
        total = 0.0
        for k in range(n):
            total += samples[k, column]
        for k in range(n):
            samples[k, column] -= total / n
        for done in range(4, column, -1):
            share = 0.0
            for k in range(n):
                share += samples[k, column] * samples[k, done]
            for k in range(n):
                samples[k, column] -= share * samples[k, done]
        squares = 1e-12
        for k in range(n):
            squares += samples[k, column] ** 2
        for k in range(n):
            samples[k, column] /= math.sqrt(squares)
    return math.sqrt(squares / n)


@kernel
def slide(samples: Floats, image: Floats, spacing: float, least_correlation: float) -> Fit:
    """`samples` have been through `level_out`."""
    du = dv = 0.0
    for steps_left in range(7, -1, -1):
        peak, pull_u, pull_v, huu, huv, hvv, _ = _correlate(samples, image, du, dv)
        damping = 0.03 * (huu + hvv) + 1e-9
        determinant = (huu + damping) * (hvv + damping) - huv * huv
        step_u = ((hvv + damping) * pull_u - huv * pull_v) / determinant
        step_v = ((huu + damping) * pull_v - huv * pull_u) / determinant
        length = math.hypot(step_u, step_v) / spacing
        if length < 0.05 or not steps_left:
            break
        du, dv = du + step_u / max(length, 1.0), dv + step_v / max(length, 1.0)
        if not math.hypot(du, dv) < REACH * spacing:
            peak = 0.0
            break
    if not peak >= least_correlation:
        return Fit(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)

    angle, spread = 0.5 * math.atan2(2 * huv, huu - hvv), math.hypot((huu - hvv) / 2, huv)
    cosine, sine, h = math.cos(angle), math.sin(angle), PROBE * spacing
    precision = len(samples) / CORRELATED_SAMPLES / (2 * (1 - peak) + LEAST_MISFIT)
    a, across = _vertex(samples, image, du, dv, h * cosine, h * sine, peak, ((huu + hvv) / 2 + spread) * h * h)
    b, along = _vertex(samples, image, du, dv, -h * sine, h * cosine, peak, ((huu + hvv) / 2 - spread) * h * h)
    du, dv = du + h * (a * cosine - b * sine), dv + h * (a * sine + b * cosine)
    along = max(along - EDGE_LEAK * across, 0.0)
    return Fit(du, dv, angle, across * precision / (h * h), along * precision / (h * h), peak)


@kernel
def image_detail(samples: Floats, image: Floats) -> tuple[float, float]:
    """What the image shows where the patch lies: its contrast, and its roundness from 0 (an edge) to 1 (a texture)."""
    _, _, _, huu, huv, hvv, contrast = _correlate(samples, image, 0.0, 0.0)
    return contrast, 4 * (huu * hvv - huv * huv) / (huu + hvv + 1e-12) ** 2


@kernel
def coherence(samples: Floats) -> float:
    """The share of a patch's variance that neighbouring samples have in common.

    The rest is speckle: noise, or the points of stations with differing exposures, mixed in one cloud.
    """
    shared = 0.0
    for k in range(1, len(samples)):
        shared += samples[k, 2] * samples[k - 1, 2]
    return max(shared, 0.0)


@kernel
def _vertex(
    samples: Floats, image: Floats, du: float, dv: float, hu: float, hv: float, peak: float, slopes: float
) -> tuple[float, float]:
    """Where the correlation peaks, in steps of (hu, hv), and how sharply.

    The image's slopes count its noise as detail. The correlation's curvature counts only what both pictures show.
    """
    ahead, behind = _correlate(samples, image, du + hu, dv + hv)[0], _correlate(samples, image, du - hu, dv - hv)[0]
    curvature = 2 * peak - ahead - behind
    if not abs(ahead - behind) < 2 * curvature:
        return 0.0, 0.0
    return (ahead - behind) / (2 * curvature), min(curvature, slopes) ** 2 / (slopes + 1e-12)


@kernel
def _correlate(samples: Floats, image: Floats, du: float, dv: float) -> tuple[float, ...]:
    """The ZNCC at a shift, its gradient (2), the Gauss-Newton matrix (3) of its negative, and the image's contrast.

    The sums are named for their factors: the image m, its slopes x and y, the scan t, and the ramps a and b.
    """
    n = len(samples)
    m = mm = mt = ma = mb = x = xx = xm = xt = xa = xb = y = yy = ym = yt = ya = yb = xy = 0.0
    for k in range(n):
        t, a, b = samples[k, 2], samples[k, 3], samples[k, 4]
        seen, gx, gy = _sample(image, samples[k, 0] + du, samples[k, 1] + dv)
        m, mm, mt, ma, mb = m + seen, mm + seen * seen, mt + seen * t, ma + seen * a, mb + seen * b
        x, xx, xm, xt, xa, xb = x + gx, xx + gx * gx, xm + gx * seen, xt + gx * t, xa + gx * a, xb + gx * b
        y, yy, ym, yt, ya, yb = y + gy, yy + gy * gy, ym + gy * seen, yt + gy * t, ya + gy * a, yb + gy * b
        xy += gx * gy
    mm = mm - m * m / n - ma * ma - mb * mb + 1e-12
    xm, ym = xm - x * m / n - xa * ma - xb * mb, ym - y * m / n - ya * ma - yb * mb
    huu = (xx - x * x / n - xa * xa - xb * xb - xm * xm / mm) / mm
    hvv = (yy - y * y / n - ya * ya - yb * yb - ym * ym / mm) / mm
    huv = (xy - x * y / n - xa * ya - xb * yb - xm * ym / mm) / mm
    norm = math.sqrt(mm)
    contrast = 255 * norm / (2 * math.sqrt(m) + 1e-6)  # The standard deviation of the light, in grey levels.
    return mt / norm, (xt - mt * xm / mm) / norm, (yt - mt * ym / mm) / norm, huu, huv, hvv, contrast


@kernel
def _sample(image: Floats, u: float, v: float) -> tuple[float, float, float]:
    """Bilinear, with its two slopes."""
    u, v = min(max(u, 0.0), image.shape[1] - 1.001), min(max(v, 0.0), image.shape[0] - 1.001)
    column, row = np.uint32(u), np.uint32(v)
    fu, fv, next_column, next_row = u - column, v - row, column + np.uint32(1), row + np.uint32(1)
    upper_slope = image[row, next_column] - image[row, column]
    lower_slope = image[next_row, next_column] - image[next_row, column]
    upper, lower = image[row, column] + fu * upper_slope, image[next_row, column] + fu * lower_slope
    return upper + fv * (lower - upper), upper_slope + fv * (lower_slope - upper_slope), lower - upper
