"""A terrestrial laser scanner that sweeps columns from the zenith to 60 degrees below the horizon."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from simulation.bystanders import beside_stations
from simulation.common import Array, Rng, gain_of, in_parallel, rigid, upright
from simulation.flaws import Flaw
from simulation.layout import Layout
from simulation.scene import Scene
from simulation.solids import Rays
from simulation.spec import RoomSpec
from simulation.stitching import Mosaic, draw_mosaics

RANGE_NOISE_M = 0.0005
EDGE_M = 0.08  # a step in range at which the beam can straddle two surfaces
MIXED_SHARE = 0.25  # of the returns at such a step
DARK_LEVEL = 24  # below this brightness, half of the returns are too weak
STRAY_LOSS = 0.0005
SWEEP_POINTS = 500_000
FURTHEST_M = 70
COLOUR_OFFSET_SAMPLES = 3
HALF_INTENSITY_M = 6
MID_GREY = 128
TINT_PER_STOP = 0.05  # stations that differ in exposure differ in white balance too
LEVER_M = 5  # a misplaced station is also turned, by as much again at this range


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
    photographed: Scene | None = None
    """What the scanner's camera sees, if that is not what its laser measured."""
    mosaic: Mosaic | None = None
    noise_per_m: float = 0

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
        grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
        lost = luck[0] < np.where(grey < DARK_LEVEL, 0.5, STRAY_LOSS)
        lost |= range_m > FURTHEST_M
        step_m = np.diff(range_m, axis=1, append=range_m[:, -1:])
        step_m[np.abs(step_m) > FURTHEST_M] = 0  # the sky has no share in a return
        range_m += step_m * luck[1] / MIXED_SHARE * ((np.abs(step_m) > EDGE_M) & (luck[1] < MIXED_SHARE))
        range_m += RANGE_NOISE_M * rng.standard_normal(range_m.shape, np.float32)
        if self.noise_per_m:
            weakness = np.sqrt(np.float32(MID_GREY) / np.maximum(grey, DARK_LEVEL))
            range_m += self.noise_per_m * range_m * weakness * rng.standard_normal(range_m.shape, np.float32)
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
        if self.colour_offset or self.mosaic or self.photographed:
            rgb = self._photograph(columns)
        return cv2.GaussianBlur(rgb, (3, 3), 0.5)[..., : self.channels]

    def _photograph(self, columns: Array) -> Array:
        """The colours, where the camera does not see just what the laser does."""
        direction_rad = np.random.default_rng(self.seed).uniform(0, 2 * np.pi)
        off = self.colour_offset * COLOUR_OFFSET_SAMPLES * np.array([np.cos(direction_rad), np.sin(direction_rad)])
        rays, places = self._rays(columns, *off), (columns / self.columns, np.arange(self.rows) / self.rows)
        if self.mosaic:
            rays = self.mosaic.misaimed(rays, *places)
        rgb, _ = (self.photographed or self.scene).render(rays, 2 * np.pi / self.columns, self.gain)
        return self.mosaic.exposed(rgb, *places) if self.mosaic else rgb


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
    stations = [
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
    return _flawed(stations, spec, scene) if spec.flaws else stations


def _flawed(stations: list[Station], spec: RoomSpec, scene: Scene) -> list[Station]:
    stitching = spec.flaw("stitched-colour")
    mosaics = draw_mosaics(stitching.rng, stitching.strength, len(stations))
    gains = _exposure_gains(spec.flaw("station-exposure"), len(stations))
    scenes = beside_stations(spec.flaw("bystander"), scene, [station.room_from_station[:3, 3] for station in stations])
    return [
        replace(
            station,
            scene=measured,
            photographed=None if photographed is measured else photographed,
            mosaic=mosaic if stitching.strength else None,
            gain=station.gain * gain,
            noise_per_m=spec.flaw("range-noise").strength,
        )
        for station, mosaic, gain, (measured, photographed) in zip(stations, mosaics, gains, scenes, strict=True)
    ]


def _exposure_gains(flaw: Flaw, count: int) -> Array:
    """(count, 3) for red, green and blue."""
    stops = flaw.strength * flaw.rng.permutation(np.linspace(-0.5, 0.5, count))
    tints = 1 + TINT_PER_STOP * flaw.strength * flaw.rng.standard_normal((count, 3))
    return gain_of(stops)[:, None] * tints


def registered_poses(spec: RoomSpec, stations: list[Station]) -> list[Array]:
    """Each room_from_station as the scanner's software finds it.

    The first station defines the world, so it is exact. A merged cloud has no first, and is right on average.
    """
    flaw = spec.flaw("station-error")
    directions = flaw.rng.standard_normal((len(stations), 2, 3))
    errors_m = flaw.strength * directions / np.linalg.norm(directions, axis=-1, keepdims=True)
    errors_m[0] = 0
    if spec.merged_ply:
        errors_m -= errors_m.mean(axis=0)
    poses = []
    for station, (shift_m, swing_m) in zip(stations, errors_m, strict=True):
        pose = station.room_from_station
        turn = Rotation.from_rotvec(pose[:3, :3].T @ swing_m / LEVER_M)
        poses.append(pose @ rigid(turn, pose[:3, :3].T @ shift_m))
    return poses
