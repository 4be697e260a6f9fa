"""Which photos and frames a good program can fairly be expected to place."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simulation.common import Array, transformed, upright
from simulation.layout import Layout
from simulation.lens import Lens
from simulation.scanner import FURTHEST_M, Station
from simulation.scene import Scene
from simulation.solids import Rays
from simulation.spec import RoomSpec
from simulation.truth import Shot

SCANNED_SHARE = 0.5  # of a view must be in the scan, and still where it was
FILMED_SHARE = 0.3  # of a photo must be in the video too, if the scan has no colour to match
TELLING_SHARE, TELLING_LEVELS = 0.02, 25  # this much of a photo must differ by this much from its look-alikes
SAME_SURFACE_M = 0.02
NEAREST_STATIONS = 6
FILMED_COSINE = 0.87  # 30 degrees off the phone's axis is about the edge of its picture
FOREIGN = {"kind": "foreign", "expected": 0}


class Judge:
    """Adds the cell `expected` to shots. One plain room needs none: everything in it is expected."""

    def __init__(
        self, spec: RoomSpec, layout: Layout, stations: Sequence[Station], scanned: Scene, later: Scene
    ) -> None:
        self._spec, self._repeats_m, self._scanned, self._later = spec, layout.repeats_m, scanned, later
        self._stations = [station.room_from_station for station in stations]
        self._plain = not spec.hard and spec.rooms == 1

    def frames(self, shots: list[Shot], lens: Lens) -> list[Shot]:
        """A frame need not tell look-alikes apart, since its neighbours can."""
        if self._plain:
            return shots
        if self._spec.has("wrong-recording"):
            return [_with(shot, **FOREIGN, depth_diff_m="") for shot in shots]
        bearings = lens.bearings(16, 12)
        return [
            _with(shot, expected=int(self._is_scanned(Rays(bearings, shot.room_from_instrument)))) for shot in shots
        ]

    def photos(self, shots: list[Shot], lens: Lens, frames: list[Shot]) -> list[Shot]:
        if self._plain:
            return shots
        if self._spec.has("wrong-photos"):
            return [_with(shot, **FOREIGN) for shot in shots]
        filmed = [frame.room_from_instrument for frame in frames if frame.cells["expected"]][:: self._spec.fps // 2]
        bearings = lens.bearings(48, 32)

        def expected(rays: Rays) -> bool:
            if self._spec.has("no-colour", "intensity-only") and not self._is_seen(
                rays, filmed, FILMED_SHARE, FILMED_COSINE
            ):
                return False
            return self._is_scanned(rays) and self._is_telling(rays, lens.pixel_rad(48))

        return [_with(shot, expected=int(expected(Rays(bearings, shot.room_from_instrument)))) for shot in shots]

    def _is_scanned(self, rays: Rays) -> bool:
        nearest = sorted(self._stations, key=lambda pose: float(np.linalg.norm((pose - rays.room_from_row)[:3, 3])))
        return self._is_seen(rays, nearest[:NEAREST_STATIONS], SCANNED_SHARE, -np.inf)

    def _is_seen(self, rays: Rays, viewers: list[Array], share: float, least_cosine: float) -> bool:
        """Whether that share of the view is on scanned surfaces that the viewers see, within a cone around their z."""
        reach_m, _ = self._later.geometry.cast(rays)
        points_m = transformed(rays.room_from_row, rays.bearings * reach_m[..., None])
        seen = np.zeros(reach_m.shape, bool)
        for pose in viewers:
            offsets_m = (points_m - pose[:3, 3]).astype(np.float32)
            away_m = np.linalg.norm(offsets_m, axis=-1)
            reach, _ = self._scanned.geometry.cast(Rays(offsets_m, upright(0, pose[:3, 3])))
            in_view = (offsets_m @ pose[:3, 2] > least_cosine * away_m) & (away_m < FURTHEST_M)
            seen |= in_view & (np.abs(reach - 1) * away_m < SAME_SURFACE_M)
            if seen.mean() >= share:
                return True
        return False

    def _is_telling(self, rays: Rays, pixel_rad: float) -> bool:
        def view(shift_m: float) -> Array:
            shifted = Rays(rays.bearings, upright(0, (shift_m, 0, 0)) @ rays.room_from_row)
            return self._scanned.render(shifted, pixel_rad)[0].astype(int)

        differences = (np.abs(view(shift_m) - view(0)).max(axis=-1) for shift_m in self._repeats_m)
        return all(np.mean(levels > TELLING_LEVELS) >= TELLING_SHARE for levels in differences)


def _with(shot: Shot, **cells: object) -> Shot:
    return replace(shot, cells=shot.cells | cells)
