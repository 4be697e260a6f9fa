"""How well a lens explains the photos, from its centre outwards."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from calibration.geometry.lens import CX, CY, Lens, half_angle, rays_of
from ingest.arrays import Floats

RINGS = 12
FEWEST_IN_A_RING = 20


class Residuals(NamedTuple):
    """Of patches, each along the direction in which it is best defined: across it, if it is an edge."""

    pixels: Floats
    directions: Floats
    """(n, 2) unit vectors."""
    errors_px: Floats

    @property
    def median_px(self) -> float:
        return float(np.median(np.abs(self.errors_px))) if len(self.errors_px) else np.nan


def rings(lens: Lens, photos: Iterable[Residuals]) -> list[dict[str, float]]:
    """A lens model that does not fit leaves a radial bias that changes from ring to ring."""
    pixels, directions, errors = map(np.concatenate, zip(*photos, strict=True))
    ring_rad = half_angle(lens) / RINGS
    ring_of = np.arccos(rays_of(lens, pixels)[:, 2]) // ring_rad
    outward = pixels - lens[[CX, CY]]
    radial = (directions * outward).sum(1) / (np.linalg.norm(outward, axis=1) + 1e-9)
    return [
        {
            "angle_deg": round(np.degrees((ring + 0.5) * ring_rad), 1),
            "median_px": round(np.median(np.abs(errors[inside])), 3),
            "radial_bias_px": round(np.median(errors[telling] / radial[telling]), 3),
            "count": int(inside.sum()),
        }
        for ring in range(RINGS)
        if (telling := (inside := ring_of == ring) & (np.abs(radial) > 0.5)).sum() >= FEWEST_IN_A_RING
    ]
