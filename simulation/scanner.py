"""A terrestrial laser scanner that sweeps columns from the zenith to 60 degrees below the horizon."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulation.common import Array, Rng, in_parallel, upright
from simulation.layout import Layout
from simulation.scene import Scene
from simulation.solids import Rays
from simulation.spec import RoomSpec

RANGE_NOISE_M = 0.0005
EDGE_M = 0.08  # a step in range at which the beam can straddle two surfaces
MIXED_SHARE = 0.25  # of the returns at such a step
DARK_LEVEL = 24  # below this brightness, half of the returns are too weak
STRAY_LOSS = 0.0005
SWEEP_POINTS = 500_000
FURTHEST_M = 70
COLOUR_OFFSET_SAMPLES = 3
HALF_INTENSITY_M = 6


@dataclass(frozen=True)
class Sweep:
    """Whole columns of a station, one after the other."""

    xyz_m: Array
    """(n, 3) float32 in the station's frame; zeros where `lost`."""
    values: Array
    """(n, channels) colour bytes, or intensity from 0 to 1, or nothing."""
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
    channels: int
    """3 for colour, 1 for intensity, or 0."""
    colour_offset: bool

    @property
    def rows(self) -> int:
        return self.columns * 5 // 12

    def sweeps(self) -> Iterator[Sweep]:
        count = self.columns * self.rows // SWEEP_POINTS + 1
        return in_parallel(self._sweep, np.array_split(np.arange(self.columns), count), batch=2)

    def _sweep(self, columns: Array) -> Sweep:
        rng, step_rad = np.random.default_rng([self.seed, columns[0]]), 2 * np.pi / self.columns
        rays = self._rays(columns, 0, 0)
        rgb, range_m = self.scene.render(rays, step_rad, self.gain)
        values = self._values(columns, rgb, rays.bearings * range_m[..., None])
        luck = rng.random((2, *range_m.shape), np.float32)
        lost = luck[0] < np.where(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY) < DARK_LEVEL, 0.5, STRAY_LOSS)
        lost |= range_m > FURTHEST_M
        step_m = np.diff(range_m, axis=1, append=range_m[:, -1:])
        step_m[np.abs(step_m) > FURTHEST_M] = 0  # the sky has no share in a return
        range_m += step_m * luck[1] / MIXED_SHARE * ((np.abs(step_m) > EDGE_M) & (luck[1] < MIXED_SHARE))
        range_m += RANGE_NOISE_M * rng.standard_normal(range_m.shape, np.float32)
        range_m[lost] = 0
        return Sweep(
            xyz_m=(rays.bearings * range_m[..., None]).reshape(-1, 3),
            values=values.reshape(lost.size, self.channels),
            lost=lost.ravel(),
            row=np.tile(np.arange(self.rows), len(columns)),
            column=columns.repeat(self.rows),
        )

    def _rays(self, columns: Array, columns_off: float, rows_off: float) -> Rays:
        step_rad = 2 * np.pi / self.columns
        azimuth, zenith = (
            -step_rad * (columns[:, None] + columns_off),
            step_rad * (np.arange(self.rows) + 0.5 + rows_off),
        )
        axes = np.sin(zenith) * np.cos(azimuth), np.sin(zenith) * np.sin(azimuth), np.cos(zenith)
        return Rays(np.stack(np.broadcast_arrays(*axes), -1, dtype=np.float32), self.room_from_station)

    def _values(self, columns: Array, rgb: Array, xyz_m: Array) -> Array:
        if self.channels == 1:
            return _intensity(rgb[..., 0] / np.float32(255), xyz_m)
        if self.colour_offset:
            direction_rad = np.random.default_rng(self.seed).uniform(0, 2 * np.pi)
            off = COLOUR_OFFSET_SAMPLES * np.array([np.cos(direction_rad), np.sin(direction_rad)])
            rgb, _ = self.scene.render(self._rays(columns, *off), 2 * np.pi / self.columns, self.gain)
        return cv2.GaussianBlur(rgb, (3, 3), 0.5)[..., : self.channels]


def _intensity(reflectance: Array, xyz_m: Array) -> Array:
    """What comes back of the beam: less from afar, and less from a slanted surface."""
    normals, range_m = np.cross(*np.gradient(xyz_m.astype(float), axis=(0, 1))), np.linalg.norm(xyz_m, axis=-1)
    cosine = np.abs(np.sum(normals * xyz_m, axis=-1)) / (np.linalg.norm(normals, axis=-1) * range_m + 1e-20)
    return np.minimum(reflectance * (0.15 + 0.85 * cosine) / (1 + (range_m / HALF_INTENSITY_M) ** 2), 1)


def _in_infrared(rng: Rng, scene: Scene) -> Scene:
    """No lamp or shadow shows. Each paint has a brightness of its own, and its pattern is faint or even reversed."""
    repainted = {}
    for key, paint in {id(paint): paint for solid in scene.solids for paint in solid.paints}.items():
        red = paint[..., :1].astype(np.float32)
        level = rng.uniform(90, 220) + rng.uniform(-0.25, 0.7) * (red - red.mean())
        repainted[key] = np.clip(level, 0, 255).astype(np.uint8).repeat(3, -1)
    return Scene(([replace(s, paints=tuple(repainted[id(paint)] for paint in s.paints)) for s in scene.solids], []))


def set_up_stations(rng: Rng, spec: RoomSpec, layout: Layout, scene: Scene) -> list[Station]:
    spots_m = layout.station_spots_m(spec.stations, rng.uniform(-0.4, 0.4))
    if spec.has("intensity-only"):
        scene = _in_infrared(rng.spawn(1)[0], scene)
    return [
        Station(
            name=f"Station_{n + 1:03d}",
            room_from_station=upright(rng.uniform(0, 2 * np.pi), (*spot_m, rng.uniform(1.25, 1.6))),
            columns=spec.scan_columns,
            scene=scene,
            gain=rng.uniform(0.88, 1.08) * rng.uniform(0.98, 1.02, 3),
            seed=int(rng.integers(2**32)),
            channels=0 if spec.has("no-colour") else 1 if spec.has("intensity-only") else 3,
            colour_offset=spec.has("colour-offset"),
        )
        for n, spot_m in enumerate(spots_m)
    ]
