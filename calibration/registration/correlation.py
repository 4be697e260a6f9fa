"""Where one patch of the scan fits an image best, and how well that place is defined.

A patch is (n, 3) samples: x and y in the pixels of one level of the image's pyramid, and the scan's light.
"""

import math
from typing import NamedTuple

import numpy as np

from calibration.kernels import kernel
from ingest.arrays import Floats

LEAST_CORRELATION = 0.7
REACH = 3.5
"""In spacings of the samples, like the next. A search that goes further has left its patch."""
PROBE = 0.7
CORRELATED_SAMPLES = 4
"""Neighbouring samples share the blur of both pictures."""
LEAST_MISFIT = 0.008
"""Left even in a perfect patch, since the two cameras respond to light differently."""
EDGE_LEAK = 0.07
"""An edge seems to be fixed along its length by about this share of its strength, through its jaggedness alone."""


class Fit(NamedTuple):
    du: float
    dv: float
    correlation: float
    """Zero if the patch was not found."""
    angle: float
    """Of the direction in which the shift is best defined."""
    across: float
    """The inverse of the shift's variance in that direction."""
    along: float


@kernel
def slide(samples: Floats, image: Floats, blurred: Floats, spacing: float) -> Fit:
    """`blurred` is the pyramid's next level. The samples' light is changed."""
    du = dv = correlation = huu = huv = hvv = 0.0
    for _ in range(8):
        correlation, pull_u, pull_v, huu, huv, hvv = _correlate(samples, image, du, dv)
        damping = 0.03 * (huu + hvv) + 1e-9
        determinant = (huu + damping) * (hvv + damping) - huv * huv
        step_u = ((hvv + damping) * pull_u - huv * pull_v) / determinant
        step_v = ((huu + damping) * pull_v - huv * pull_u) / determinant
        length = math.hypot(step_u, step_v) / spacing
        if length < 0.05:
            break
        du, dv = du + step_u / max(length, 1.0), dv + step_v / max(length, 1.0)
        if not math.hypot(du, dv) < REACH * spacing:
            correlation = 0.0
            break
    if not correlation >= LEAST_CORRELATION:
        return Fit(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)

    angle, spread = 0.5 * math.atan2(2 * huv, huu - hvv), math.hypot((huu - hvv) / 2, huv)
    cosine, sine = math.cos(angle), math.sin(angle)
    distinct = _match_blur(samples, image, blurred, du, dv, cosine, sine)
    peak = _correlate(samples, image, du, dv)[0]
    precision = distinct * len(samples) / CORRELATED_SAMPLES / (2 * (1 - peak) + LEAST_MISFIT)
    h = PROBE * spacing
    a, across = _vertex(samples, image, du, dv, h * cosine, h * sine, peak, ((huu + hvv) / 2 + spread) * h * h)
    b, along = _vertex(samples, image, du, dv, -h * sine, h * cosine, peak, ((huu + hvv) / 2 - spread) * h * h)
    du, dv = du + h * (a * cosine - b * sine), dv + h * (a * sine + b * cosine)
    along = max(along - EDGE_LEAK * across, 0.0)
    return Fit(du, dv, correlation, angle, across * precision / (h * h), along * precision / (h * h))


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
def _match_blur(samples: Floats, image: Floats, blurred: Floats, du: float, dv: float, cu: float, cv: float) -> float:
    """Take out of the samples what another blur of the image would explain: it shifts every lopsided edge.

    Returns the share of the slope along (cu, cv) that can be told from such a blur.
    """
    # Regressors: a constant, the image, its two slopes and its blur. The last row holds the samples.
    sums, row, blur = np.zeros((6, 5)), np.ones(6), np.empty(len(samples))
    for k in range(len(samples)):
        u, v = samples[k, 0] + du, samples[k, 1] + dv
        seen, gx, gy = _sample(image, u, v)
        blur[k] = _sample(blurred, u / 2, v / 2)[0] - seen
        row[1], row[2], row[3], row[4], row[5] = seen, gy * cu - gx * cv, gx * cu + gy * cv, blur[k], samples[k, 2]
        for a in range(6):
            for b in range(5):
                sums[a, b] += row[a] * row[b]
    slope_alone = 0.0
    for pivot in range(4):
        for a in range(pivot + 1, 6):
            factor = sums[a, pivot] / (sums[pivot, pivot] + 1e-18)
            for b in range(pivot + 1, 5):
                sums[a, b] -= factor * sums[pivot, b]
        if pivot == 0:
            for a in range(1, 5):
                sums[a, a] *= 1.003
        if pivot == 2:
            slope_alone = sums[4, 4]
    for k in range(len(samples)):
        samples[k, 2] -= sums[5, 4] / (sums[4, 4] + 1e-18) * blur[k]
    return sums[4, 4] / (slope_alone + 1e-18)


@kernel
def _correlate(samples: Floats, image: Floats, du: float, dv: float) -> tuple[float, float, float, float, float, float]:
    """The normalised correlation at a shift, its gradient (2), and the Gauss-Newton matrix (3) of its negative."""
    n = len(samples)
    t = tt = m = mm = mt = x = xx = xm = xt = y = yy = ym = yt = xy = 0.0
    for k in range(n):
        scan, (seen, gx, gy) = samples[k, 2], _sample(image, samples[k, 0] + du, samples[k, 1] + dv)
        t, tt, m, mm, mt = t + scan, tt + scan * scan, m + seen, mm + seen * seen, mt + seen * scan
        x, xx, xm, xt = x + gx, xx + gx * gx, xm + gx * seen, xt + gx * scan
        y, yy, ym, yt, xy = y + gy, yy + gy * gy, ym + gy * seen, yt + gy * scan, xy + gx * gy
    tt, mm, mt = tt - t * t / n + 1e-9, mm - m * m / n + 1e-12, mt - m * t / n
    xm, xt, ym, yt = xm - x * m / n, xt - x * t / n, ym - y * m / n, yt - y * t / n
    norm = math.sqrt(mm * tt)
    huu, hvv = (xx - x * x / n - xm * xm / mm) / mm, (yy - y * y / n - ym * ym / mm) / mm
    huv = (xy - x * y / n - xm * ym / mm) / mm
    return mt / norm, (xt - mt * xm / mm) / norm, (yt - mt * ym / mm) / norm, huu, huv, hvv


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
