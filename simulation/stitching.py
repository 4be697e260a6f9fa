"""A scanner's colour is a mosaic: its camera turns and takes separate pictures, each with errors of its own."""

from dataclasses import dataclass

import numpy as np

from simulation.common import Array, Rng, gain_of
from simulation.solids import Rays

AROUND, TIERS = 10, 4  # pictures in a full turn, and from the zenith to the lowest row
# These go with a turn of one milliradian.
STOPS_PER_MRAD = 0.12  # spread of the pictures' exposures
TINT_PER_MRAD = 0.012  # spread of each colour channel's gain
VIGNETTE_PER_MRAD = 0.07  # how much darker a picture's corners are
MOUNT_SHARE = 0.5  # the camera's own misalignment in the scanner, which no number of pictures averages out


@dataclass(frozen=True)
class Mosaic:
    turns_rad: Array
    """(AROUND, TIERS, 3) rotation vectors in the station's frame."""
    gains: Array
    """(AROUND, TIERS, 3) for red, green and blue."""
    vignette: float

    def misaimed(self, rays: Rays, around: Array, down: Array) -> Rays:
        """The rays that the colours really come from. `around` and `down` run from 0 to 1 over the station's grid."""
        turns_rad = self.turns_rad[_pictures(around, down)]
        return Rays((rays.bearings + np.cross(turns_rad, rays.bearings)).astype(np.float32), rays.room_from_row)

    def exposed(self, rgb: Array, around: Array, down: Array) -> Array:
        across, along = 2 * (around * AROUND % 1) - 1, 2 * (down * TIERS % 1) - 1
        falloff = 1 - self.vignette * (across[:, None] ** 2 + along**2) / 2
        gains = self.gains[_pictures(around, down)] * falloff[..., None]
        return np.clip(rgb * gains, 0, 255).round().astype(np.uint8)


def draw_mosaics(rng: Rng, turn_rad: float, stations: int) -> list[Mosaic]:
    """One for each station of the same scanner."""
    turn_mrad = 1000 * turn_rad
    pan_rad, tilt_rad = MOUNT_SHARE * turn_rad * rng.standard_normal(2)
    azimuths = -2 * np.pi * (np.arange(AROUND) + 0.5) / AROUND
    mount_rad = np.c_[-tilt_rad * np.sin(azimuths), tilt_rad * np.cos(azimuths), np.full(AROUND, pan_rad)]
    mosaics = []
    for _ in range(stations):
        turns_rad = mount_rad[:, None] + turn_rad * rng.standard_normal((AROUND, TIERS, 3))
        stops = STOPS_PER_MRAD * turn_mrad * rng.standard_normal((AROUND, TIERS, 1))
        tints = 1 + TINT_PER_MRAD * turn_mrad * rng.standard_normal((AROUND, TIERS, 3))
        mosaics.append(Mosaic(turns_rad, gain_of(stops) * tints, VIGNETTE_PER_MRAD * turn_mrad))
    return mosaics


def _pictures(around: Array, down: Array) -> tuple[Array, Array]:
    return (around[:, None] * AROUND).astype(int), (down * TIERS).astype(int)
