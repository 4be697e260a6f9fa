"""What the scan tells about a view: its depth, and which points it sees."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.geometry.lens import FX, Lens, fitted_size, half_angle, pixels_of, resized, size_of
from calibration.geometry.poses import inverse, transform
from calibration.scan.render import Rendering, render
from calibration.scan.surface import Surface
from calibration.scan.voxels import LEVELS
from ingest.arrays import Bools, Bytes, Floats, Ints

FAR_FROM_ORIGIN_M = 1000
"""Trainers compute in float32, whose steps reach a tenth of a millimetre here. Surveyed coordinates lie far beyond."""
PINHOLE_SHARE = 1.03
"""A pixel this much further than most of its 5 x 5 neighbours looks through a gap between the scan's points."""
FINEST_FOCAL_PX = 800
"""Such a pixel is as wide as a voxel at 3 m, so a finer rendering would show no more of a room."""
GLIMPSE_PX = 128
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


@dataclass(frozen=True)
class Scan:
    surface: Surface
    origin_m: Floats

    @property
    def trainer_offset_m(self) -> Floats:
        return self.origin_m if np.abs(self.origin_m).max() > FAR_FROM_ORIGIN_M else np.zeros(3)

    def depth_mm(self, lens: Lens, world_from_cam: Floats) -> Ints:
        """uint16 along the optical axis, with 0 where the scan has nothing."""
        size = size_of(lens)
        drawn = resized(lens, fitted_size(size, round(max(size) * min(1, FINEST_FOCAL_PX / lens[FX]))))
        z_mm = as_uint16(self._render(drawn, world_from_cam).z_m)
        around = cv2.medianBlur(z_mm, 5)
        gap = (around > 0) & ((z_mm == 0) | (z_mm > np.float32(PINHOLE_SHARE) * around))
        return _enlarged(np.where(gap, around, z_mm), size)

    def glimpse(self, lens: Lens, world_from_cam: Floats) -> Glimpse:
        small = resized(lens, fitted_size(size_of(lens), GLIMPSE_PX))
        view = self._render(small, world_from_cam)
        points = (view.rays * view.range_m[..., None])[1::3, 1::3].reshape(-1, 3)
        return Glimpse(small, world_from_cam, view.planes, transform(world_from_cam, points))

    def points(self, count: int) -> tuple[Floats, Floats, Bytes]:
        """Up to `count` places in the world, normals and colours, spread evenly over the surface, in random order."""
        levels = [self.surface.level(level) for level in range(LEVELS, -1, -1)]
        level = next((each for each in levels if each.stop - each.start >= count), levels[-1])
        nodes = level.start + np.random.default_rng(0).permutation(level.stop - level.start)[:count]
        # A node is the mean of what it holds, which at a corner is in the air. Any of its voxels is on the surface.
        while nodes.max() < levels[-1].start:
            nodes = (self.surface.first_child[nodes] + self.surface.first_child[nodes + 1]) // 2
        return self.surface.xyz_m[nodes] + self.origin_m, self.surface.normal[nodes] / 127, self.surface.rgb[nodes]

    def _render(self, lens: Lens, world_from_cam: Floats) -> Rendering:
        return render(self.surface, lens, shifted(world_from_cam, self.origin_m))


def _enlarged(z_mm: Ints, size: tuple[int, int]) -> Ints:
    """Interpolated, but not across an outline, which would put points in the air."""
    step_mm = cv2.morphologyEx(z_mm, cv2.MORPH_GRADIENT, np.ones((3, 3)))
    outline = (step_mm > np.float32(PINHOLE_SHARE - 1) * z_mm).astype(np.uint8)
    outline, nearest = (cv2.resize(each, size, interpolation=cv2.INTER_NEAREST_EXACT) for each in (outline, z_mm))
    return np.where(outline, nearest, cv2.resize(z_mm, size, interpolation=cv2.INTER_LINEAR))


def shifted(world_from_cam: Floats, offset_m: Floats) -> Floats:
    pose = world_from_cam.copy()
    pose[:3, 3] -= offset_m
    return pose


def as_uint16(values: Floats) -> Ints:
    """In thousandths, with 0 for what is missing or does not fit."""
    thousandths = values * 1000 + 0.5
    return np.where((thousandths > 0) & (thousandths < 2**16), thousandths, 0).astype(np.uint16)
