"""Depth and colour of the scan for any lens and pose, on the CPU."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from calibration.geometry.lens import FISHEYE, FX, Lens, half_angle, project, ray_grid
from calibration.geometry.poses import into_camera
from calibration.kernels import kernel
from calibration.scan.surface import Surface, cut
from calibration.scan.voxels import VOXEL_M
from ingest.arrays import Bytes, Floats, Ints

NODE_PX = 1.7
"""Nodes are drawn at between half this width and this width."""
DISC_RADIUS = 1.25
"""In node widths: the least at which neighbouring discs add up to an even cover."""
POINT_SWELL = 1.3
"""Single points lie unevenly, so their discs are drawn wider and denser, or the background would show between them."""
NEAREST_M = 0.05
LAYERS = 4
"""Surfaces that one pixel keeps apart, so that the faint rim of a near disc does not hide what lies behind."""
OPAQUE_COVER, LEAST_COVER = 0.65, 0.08
"""A pixel shows the best layer up to where this much of it is covered. A little over half keeps outlines in place."""
_COVER, _RANGE, _NORMAL, _RGB = 0, 1, 2, 5


class Rendering(NamedTuple):
    rays: Floats
    """(height, width, 3) unit rays in the camera's frame. Shared between renderings: do not change them."""
    range_m: Floats
    """(height, width) along the ray; NaN where the scan has nothing."""
    normal: Floats
    """(height, width, 3) in the camera's frame, facing it."""
    rgb: Bytes

    @property
    def z_m(self) -> Floats:
        return self.range_m * self.rays[..., 2]

    @property
    def planes(self) -> Floats:
        """(height, width, 4) tangent planes in the camera's frame: n·x + d is how far x lies in front of one."""
        return np.dstack([self.normal, -np.einsum("ijk,ijk->ij", self.normal, self.rays) * self.range_m])


def render(surface: Surface, lens: Lens, world_from_cam: Floats) -> Rendering:
    """`world_from_cam` is relative to the scan's origin."""
    rays = _rays(lens.tobytes())
    nodes = cut(surface, world_from_cam, half_angle(lens), NODE_PX / lens[FX], 0)
    layers = np.zeros((*rays.shape[:2], LAYERS, 8), np.float32)
    _draw_discs(surface, nodes, lens, world_from_cam, rays, layers)
    return Rendering(rays, *_resolve(layers))


@lru_cache(maxsize=4)
def _rays(lens: bytes) -> Floats:
    """One lens usually draws many views in a row."""
    return ray_grid(np.frombuffer(lens).copy())


@kernel
def _draw_discs(
    surface: Surface, nodes: Ints, lens: Lens, world_from_cam: Floats, rays: Floats, layers: Floats
) -> None:
    height, width = rays.shape[:2]
    turn = world_from_cam.copy()
    turn[0, 3] = turn[1, 3] = turn[2, 3] = 0
    for i in range(len(nodes)):
        node = nodes[i, 0]
        x, y, z = into_camera(world_from_cam, surface.xyz_m[node, 0], surface.xyz_m[node, 1], surface.xyz_m[node, 2])
        distance, area = math.sqrt(x * x + y * y + z * z), surface.area_m2[node]
        radius = DISC_RADIUS * max(VOXEL_M * (1 << nodes[i, 1]), math.sqrt(area))
        if nodes[i, 1] == 0:
            radius, area = POINT_SWELL * radius, POINT_SWELL**4 * area
        if (distance if lens[FISHEYE] else z) < NEAREST_M + radius:
            continue
        u, v = project(lens, x, y, z)
        # Off axis a pinhole stretches a disc by 1/cos², and a fisheye by about 2/(1 + cos).
        reach = radius * lens[FX] * (2 / max(distance + z, 0.5 * distance) if lens[FISHEYE] else distance / (z * z))
        if not (-reach < u < width + reach and -reach < v < height + reach):
            continue
        nx, ny, nz = into_camera(
            turn, surface.normal[node, 0] / 127, surface.normal[node, 1] / 127, surface.normal[node, 2] / 127
        )
        offset = nx * x + ny * y + nz * z
        if offset > 0:
            nx, ny, nz, offset = -nx, -ny, -nz, -offset
        across = down = reach
        if not lens[FISHEYE]:  # Most discs are seen at a slant, and cover a far smaller box.
            scale = 1.05 * radius * lens[FX] / (z * (z - radius))
            across = scale * math.sqrt(max(x * x + z * z - (nx * z - nz * x) ** 2, 0.0))
            down = scale * math.sqrt(max(y * y + z * z - (ny * z - nz * y) ** 2, 0.0))
        peak, tolerance = 3 * area / (math.pi * radius * radius), 0.6 * radius + 0.002 * distance
        r, g, b = float(surface.rgb[node, 0]), float(surface.rgb[node, 1]), float(surface.rgb[node, 2])
        left, right = max(0, math.ceil(u - across - 0.5)), max(0, min(width, math.floor(u + across + 0.5)))
        top, bottom = max(0, math.ceil(v - down - 0.5)), max(0, min(height, math.floor(v + down + 0.5)))
        # Unsigned indices need no test for counting from the end.
        for row in range(np.uint32(top), np.uint32(bottom)):
            for column in range(np.uint32(left), np.uint32(right)):
                dx, dy, dz = rays[row, column, 0], rays[row, column, 1], rays[row, column, 2]
                t = offset / (nx * dx + ny * dy + nz * dz)
                inside = 1 - ((t * dx - x) ** 2 + (t * dy - y) ** 2 + (t * dz - z) ** 2) / (radius * radius)
                if not inside > 0:
                    continue
                k = _layer_for(layers, row, column, t, tolerance)
                if k < LAYERS:
                    cover = np.float32(peak * inside * inside)
                    for channel, value in enumerate((1.0, t, nx, ny, nz, r, g, b)):
                        layers[row, column, k, channel] += cover * np.float32(value)


@kernel
def _layer_for(layers: Floats, row: int, column: int, range_m: float, tolerance_m: float) -> int:
    """The pixel's layer at this range. A new one is opened in its place, nearest first, and the last drops out."""
    for k in range(LAYERS):
        cover = layers[row, column, k, _COVER]
        behind = range_m * cover - layers[row, column, k, _RANGE]
        if behind < -tolerance_m * cover:
            for channel in range(8):
                for later in range(LAYERS - 1, k, -1):
                    layers[row, column, later, channel] = layers[row, column, later - 1, channel]
                layers[row, column, k, channel] = 0
        if behind <= tolerance_m * cover:
            return k
    return LAYERS


@kernel
def _resolve(layers: Floats) -> tuple[Floats, Floats, Bytes]:
    height, width = layers.shape[:2]
    range_m = np.empty((height, width), np.float32)
    normal, rgb = np.zeros((height, width, 3), np.float32), np.zeros((height, width, 3), np.uint8)
    for v in range(height):
        for u in range(width):
            shown, total = 0, 0.0
            for k in range(LAYERS):
                total += layers[v, u, k, _COVER]
                if layers[v, u, k, _COVER] > layers[v, u, shown, _COVER]:
                    shown = k
                if total >= OPAQUE_COVER:
                    break
            cover = layers[v, u, shown, _COVER]
            if cover < LEAST_COVER:
                range_m[v, u] = np.nan
                continue
            range_m[v, u] = layers[v, u, shown, _RANGE] / cover
            length = 1e-12
            for axis in range(3):
                length += layers[v, u, shown, _NORMAL + axis] ** 2
            for axis in range(3):
                normal[v, u, axis] = layers[v, u, shown, _NORMAL + axis] / math.sqrt(length)
                rgb[v, u, axis] = int(layers[v, u, shown, _RGB + axis] / cover + 0.5)
    return range_m, normal, rgb
