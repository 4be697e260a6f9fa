"""Rooms made of boxes, scanned exactly: quick to make, and as bare or symmetric as a test needs."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from calibration.geometry.poses import pose, transform
from calibration.scan.sample import sample_station
from ingest.scan.station import Points, Station

TABLE = ((2.5, 2.0, 0), (3.7, 2.8, 0.75))
WARDROBE = ((0, 0.5, 0), (0.6, 2.0, 2.1))
SOFA = ((3.5, 4.1, 0), (5.5, 5.0, 0.8))
SPOTS = ((1.6, 1.3, 1.4), (4.6, 1.5, 1.5), (2.4, 3.8, 1.3), (5.0, 3.2, 1.45))
WORLD_FROM_ROOM = pose(Rotation.from_euler("z", 0.7).as_matrix(), np.array([512_000.0, 5_400_000.0, 310.0]))


@dataclass(frozen=True)
class Room:
    size: tuple = (6.0, 5.0, 2.7)
    boxes: tuple = (TABLE, WARDROBE, SOFA)
    picture: tuple | None = None
    """A dark patch, between two corners."""

    def scan(self, spot, yaw=0.0, tilt=0.0, columns=720, noise_m=0.0005, gain=1.0, nodding=False):
        """A station with its true pose, in surveyed coordinates. A `nodding` scanner tilts about y, and looks ahead."""
        zenith, azimuth = np.meshgrid(np.arange(columns * 5 // 12) + 0.5, np.arange(columns) + 0.5)
        zenith, azimuth = (angle.ravel() * 2 * np.pi / columns for angle in (zenith, azimuth))
        own = np.c_[np.sin(zenith) * np.cos(azimuth), np.sin(zenith) * np.sin(azimuth), np.cos(zenith)]
        if nodding:
            own = own[:, [1, 2, 0]][own[:, 1] > 0]
        turn = Rotation.from_euler("xz", [tilt, yaw]).as_matrix()
        rays = own @ turn.T
        steps = 1 / rays.T
        reach = np.max([(np.array(corner) - spot)[:, None] * steps for corner in ((0, 0, 0), self.size)], 0).min(0)
        for box in self.boxes:
            one, other = ((np.array(corner) - spot)[:, None] * steps for corner in box)
            enter, leave = np.minimum(one, other).max(0), np.maximum(one, other).min(0)
            reach = np.where((enter > 0) & (enter < leave), np.minimum(reach, enter), reach)
        hit = spot + rays * reach[:, None]
        rgb = np.array([170, 160, 120]) + 10 * hit[:, 2:]
        if self.picture:
            rgb[((hit > self.picture[0]) & (hit < self.picture[1])).all(1)] = 40
        reach += np.random.default_rng(int(100 * sum(spot))).normal(0, noise_m, len(reach))
        points = Points(own * reach[:, None], (gain * rgb).clip(0, 255).astype(np.uint8))
        return station_of(points, WORLD_FROM_ROOM @ pose(turn, np.array(spot)), f"at {spot[0]}")

    def stations(self, count=3, **how):
        return [self.scan(spot, 1.9 * n, **how) for n, spot in enumerate(SPOTS[:count])]


def station_of(points, world_from_station, name="cloud", scanner_at_origin=True):
    def read():
        for start in range(0, len(points.xyz_m), 50_000):
            rows = slice(start, start + 50_000)
            yield Points(points.xyz_m[rows], None if points.rgb is None else points.rgb[rows])

    return Station(name, "room.e57", Path("room.e57"), world_from_station, scanner_at_origin, len(points.xyz_m), read)


def points_of(*stations, in_world=False):
    runs = [(run, station.world_from_station) for station in stations for run in station.read()]
    xyz_m = np.concatenate([transform(given, run.xyz_m) if in_world else run.xyz_m for run, given in runs])
    return Points(xyz_m, np.concatenate([run.rgb for run, _ in runs]))


def edited(station, change):
    """`change` takes points and colours, and returns others."""
    points = points_of(station)
    return station_of(Points(*change(points.xyz_m, points.rgb)), station.world_from_station, station.name)


def unposed(station, **changes):
    return replace(station, world_from_station=np.eye(4), **changes)


def shifted(station, shift_m, yaw=0.0):
    error = pose(Rotation.from_euler("z", yaw).as_matrix(), np.array(shift_m, float))
    return replace(station, world_from_station=station.world_from_station @ error)


def as_cloud(station, voxel_m=None):
    """As LAS or PLY holds it: no word of a scanner, and perhaps thinned."""
    xyz_m, rgb = points_of(station).xyz_m, points_of(station).rgb
    kept = np.unique(np.floor(xyz_m / voxel_m) @ (1, 2**12, 2**24), return_index=True)[1] if voxel_m else slice(None)
    return station_of(Points(xyz_m[kept], rgb[kept]), station.world_from_station, station.name, False)


def sampled(stations):
    return [sample_station(station, lambda _: None) for station in stations]
