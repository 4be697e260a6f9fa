"""A terrestrial laser scanner that sweeps columns from the zenith to 60 degrees below the horizon."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from simulation.common import Array, Rng, in_parallel, upright
from simulation.room import Room
from simulation.scene import Scene
from simulation.solids import Rays

RANGE_NOISE_M = 0.0005
EDGE_M = 0.08  # a step in range at which the beam can straddle two surfaces
MIXED_SHARE = 0.25  # of the returns at such a step
DARK_LEVEL = 24  # below this brightness, half of the returns are too weak
STRAY_LOSS = 0.0005
SWEEP_POINTS = 500_000


@dataclass(frozen=True)
class Sweep:
    """Whole columns of a station, one after the other."""

    xyz_m: Array
    """(n, 3) float32 in the station's frame; zeros where `lost`."""
    rgb: Array
    lost: Array
    row: Array
    column: Array


@dataclass(frozen=True)
class Station:
    name: str
    room_from_station: Array
    columns: int
    scene: Scene
    gain: Array
    seed: int

    @property
    def rows(self) -> int:
        return self.columns * 5 // 12

    def sweeps(self) -> Iterator[Sweep]:
        count = self.columns * self.rows // SWEEP_POINTS + 1
        return in_parallel(self._sweep, np.array_split(np.arange(self.columns), count), batch=2)

    def _sweep(self, columns: Array) -> Sweep:
        rng, step_rad = np.random.default_rng([self.seed, columns[0]]), 2 * np.pi / self.columns
        azimuth, zenith = -step_rad * columns[:, None], step_rad * (np.arange(self.rows) + 0.5)
        axes = np.sin(zenith) * np.cos(azimuth), np.sin(zenith) * np.sin(azimuth), np.cos(zenith)
        bearings = np.stack(np.broadcast_arrays(*axes), -1, dtype=np.float32)
        rgb, range_m = self.scene.render(Rays(bearings, self.room_from_station), step_rad, self.gain)
        luck = rng.random((2, *range_m.shape), np.float32)
        lost = luck[0] < np.where(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY) < DARK_LEVEL, 0.5, STRAY_LOSS)
        step_m = np.diff(range_m, axis=1, append=range_m[:, -1:])
        range_m += step_m * luck[1] / MIXED_SHARE * ((np.abs(step_m) > EDGE_M) & (luck[1] < MIXED_SHARE))
        range_m += RANGE_NOISE_M * rng.standard_normal(range_m.shape, np.float32)
        range_m[lost] = 0
        return Sweep(
            xyz_m=(bearings * range_m[..., None]).reshape(-1, 3),
            rgb=cv2.GaussianBlur(rgb, (3, 3), 0.5).reshape(-1, 3),
            lost=lost.ravel(),
            row=np.tile(np.arange(self.rows), len(columns)),
            column=columns.repeat(self.rows),
        )


def set_up_stations(rng: Rng, room: Room, scene: Scene, count: int, columns: int) -> list[Station]:
    angles_rad = rng.uniform(-0.4, 0.4) + 2 * np.pi * np.arange(count) / count
    return [
        Station(
            name=f"Station_{n + 1:03d}",
            room_from_station=upright(rng.uniform(0, 2 * np.pi), room.path_m(angle_rad, rng.uniform(1.25, 1.6))),
            columns=columns,
            scene=scene,
            gain=rng.uniform(0.88, 1.08) * rng.uniform(0.98, 1.02, 3),
            seed=int(rng.integers(2**32)),
        )
        for n, angle_rad in enumerate(angles_rad)
    ]
