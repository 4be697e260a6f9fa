"""The scan on its way out: its depth in a view, its coloured points, and the cloud and the mesh."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from calibration.geometry.lens import FX, Lens, fitted_size, half_angle, pixels_of, resized, size_of
from calibration.geometry.poses import inverse, transform
from calibration.scan.voxels import LEVELS
from capture_server.dataset.privacy.cover import MAGENTA, Viewpoint
from capture_server.dataset.privacy.points import HiddenPoints
from capture_server.dataset.privacy.station import OutgoingStation
from capture_server.dataset.privacy.units import as_uint16
from capture_server.result import Result
from capture_server.result.ply import mapped_vertices
from capture_server.result.surface import ScanSurface
from ingest.arrays import Bools, Bytes, Floats, Ints

FAR_FROM_ORIGIN_M = 1000
"""Trainers compute in float32, whose steps reach a tenth of a millimetre here. Surveyed coordinates lie far beyond."""
PINHOLE_SHARE = 1.03
"""A pixel this much further than most of its 5 x 5 neighbours looks through a gap between the scan's points."""
FINEST_FOCAL_PX = 800
"""Such a pixel is as wide as a voxel at 3 m, so a finer rendering would show no more of a room."""
GLIMPSE_PX = 128
VERTICES_AT_ONCE = 1_000_000
HIDDEN_M = 0.03
"""A point this far off the plane that its pixel shows is not on that surface."""


@dataclass(frozen=True)
class Glimpse:
    """A small rendering, enough to tell what a view sees."""

    lens: Lens
    world_from_cam: Floats
    planes: Floats
    xyz_m: Floats
    """(n, 3) in the world: what a sample of its pixels show, or NaN."""

    def sees(self, xyz_m: Floats) -> Bools:
        points = transform(inverse(self.world_from_cam), xyz_m)
        pixels = pixels_of(self.lens, points)
        in_cone = points[:, 2] >= np.cos(half_angle(self.lens)) * np.linalg.norm(points, axis=1)
        seen = in_cone & ((pixels >= 0) & (pixels < size_of(self.lens))).all(1)
        columns, rows = pixels[seen].astype(int).T
        planes = self.planes[rows, columns]
        seen[seen] = np.abs(np.einsum("ij,ij->i", planes[:, :3], points[seen]) + planes[:, 3]) < HIDDEN_M
        return seen


class OutgoingScan:
    def __init__(self, result: Result, stations: Sequence[OutgoingStation]) -> None:
        assert result.scan
        self._result, self._scan, self.stations = result, result.scan, stations
        origin_m = result.scan.origin_m
        self.trainer_offset_m = origin_m if np.abs(origin_m).max() > FAR_FROM_ORIGIN_M else np.zeros(3)
        """What to subtract from the world's coordinates for a trainer."""

    @cached_property
    def _hidden(self) -> HiddenPoints:
        offsets_deg = {station.name: station.colour_offset_deg or 0 for station in self._result.report.stations}
        return HiddenPoints(self.stations, offsets_deg)

    def depth_mm(self, viewpoint: Viewpoint, lens: Lens) -> Ints:
        """uint16 along the optical axis through `lens`, with 0 where the scan has nothing or the picture is hidden."""
        z_mm = rendered_depth_mm(self._scan, lens, viewpoint.world_from_cam)
        if viewpoint.cover:
            z_mm[viewpoint.mask_in(lens) == 0] = 0
        return z_mm

    def glimpse(self, lens: Lens, world_from_cam: Floats) -> Glimpse:
        small = resized(lens, fitted_size(size_of(lens), GLIMPSE_PX))
        view = self._scan.render(small, world_from_cam)
        points = (view.rays * view.range_m[..., None])[1::3, 1::3].reshape(-1, 3)
        return Glimpse(small, world_from_cam, view.planes, transform(world_from_cam, points))

    def points(self, count: int) -> tuple[Floats, Floats, Bytes]:
        """Up to `count` places in the world, normals and colours, spread evenly over the surface, in random order."""
        surface = self._scan.surface
        levels = [surface.level(level) for level in range(LEVELS, -1, -1)]
        level = next((nodes for nodes in levels if nodes.stop - nodes.start >= count), levels[-1])
        nodes = level.start + np.random.default_rng(0).permutation(level.stop - level.start)[:count]
        # A node is the mean of what it holds, which at a corner is in the air. Any of its voxels is on the surface.
        while nodes.max() < levels[-1].start:
            nodes = (surface.first_child[nodes] + surface.first_child[nodes + 1]) // 2
        xyz_m, rgb = self._scan.world_points(surface.xyz_m[nodes]), surface.rgb[nodes]
        rgb[self._hidden.among(xyz_m)] = MAGENTA
        return xyz_m, surface.normal[nodes] / 127, rgb

    def copy_model(self, model: Path, target: Path) -> list[Ints]:
        """Copy the result's cloud or one of its meshes. Returns runs of the vertices that were painted over."""
        shutil.copyfile(self._result.folder / model, target)
        if not self._hidden:
            return []
        vertices = mapped_vertices(target)
        runs: list[Ints] = []
        for start in range(0, len(vertices), VERTICES_AT_ONCE):
            run = vertices[start : start + VERTICES_AT_ONCE]
            hidden = np.flatnonzero(self._hidden.among(np.column_stack([run["x"], run["y"], run["z"]])))
            run["red"][hidden], run["green"][hidden], run["blue"][hidden] = MAGENTA
            runs.append(start + hidden)
        vertices.flush()
        return runs


def rendered_depth_mm(scan: ScanSurface, lens: Lens, world_from_cam: Floats) -> Ints:
    """With the gaps between the scan's points closed."""
    size = size_of(lens)
    drawn = resized(lens, fitted_size(size, round(max(size) * min(1, FINEST_FOCAL_PX / lens[FX]))))
    z_mm = as_uint16(scan.render(drawn, world_from_cam).z_m)
    around = cv2.medianBlur(z_mm, 5)
    gap = (around > 0) & ((z_mm == 0) | (z_mm > np.float32(PINHOLE_SHARE) * around))
    return _enlarged(np.where(gap, around, z_mm), size)


def _enlarged(z_mm: Ints, size: tuple[int, int]) -> Ints:
    """Interpolated, but not across an outline, which would put points in the air."""
    step_mm = cv2.morphologyEx(z_mm, cv2.MORPH_GRADIENT, np.ones((3, 3)))
    outline = (step_mm > np.float32(PINHOLE_SHARE - 1) * z_mm).astype(np.uint8)
    outline, nearest = (cv2.resize(grid, size, interpolation=cv2.INTER_NEAREST_EXACT) for grid in (outline, z_mm))
    return np.where(outline, nearest, cv2.resize(z_mm, size, interpolation=cv2.INTER_LINEAR))
