"""What a room is made of, and its bare shape for casting rays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from simulation.common import Array, transformed
from simulation.kernels import cast_rays

FRONT, TOP = 2, 5
MIRROR = "mirror"  # the part whose front reflects


@dataclass(frozen=True)
class Solid:
    """A box, or a cylinder around its z axis, centred on its own origin. Its front faces -y."""

    room_from_solid: Array
    size_m: Array
    paints: tuple[Array, ...]
    """An RGB picture stretched over each face: -x (or a cylinder's side), +x, -y, +y, -z, +z."""
    cylinder: bool = False
    lit: bool = True
    """False for what glows or walks: it takes no shadow and casts none."""
    part: str = ""
    """What it belongs to, for whatever changes a finished room."""
    glossy: bool = False
    """Whether a box is varnished or glazed, in a room that has gloss."""

    def moved(self, new_from_old: Array) -> "Solid":
        return replace(self, room_from_solid=new_from_old @ self.room_from_solid)

    def face_size_m(self, face: int) -> tuple[float, float]:
        x, y, z = self.size_m
        return ((np.pi * x if self.cylinder else y, z), (x, z), (x, y))[face // 2]

    def face_grid(self, face: int, columns: int, rows: int) -> tuple[Array, Array]:
        """(rows * columns, 3) points and normals in the room, at the texel centres of a picture on the face."""
        column, row = np.indices((rows, columns)).reshape(2, -1)[::-1]
        right, up = (2 * column + 1) / columns - 1, 1 - (2 * row + 1) / rows
        points, normals = np.zeros((2, rows * columns, 3))
        axis = face // 2
        if self.cylinder and axis < 2:
            normals[:, 0], normals[:, 1], points[:, 2] = np.cos(np.pi * right), np.sin(np.pi * right), up
        else:
            normals[:, axis] = 1 if face % 2 else -1
            points[:, np.arange(3) != axis] = np.c_[right, up]
        in_room = transformed(self.room_from_solid, (points + normals) * self.size_m / 2)
        return in_room, normals @ self.room_from_solid[:3, :3].T


@dataclass(frozen=True)
class Rays:
    bearings: Array
    """(rows, columns, 3) float32 directions in the instrument's frame. Reach is counted in their lengths."""
    room_from_row: Array
    """(rows, 4, 4), or one (4, 4) for all rows."""

    def arrays(self) -> tuple[Array, Array, Array]:
        poses = np.broadcast_to(self.room_from_row, (len(self.bearings), 4, 4))
        return self.bearings, poses[:, :3, :3].astype(np.float32, "C"), poses[:, :3, 3].astype(np.float32, "C")


class Geometry:
    def __init__(self, solids: Sequence[Solid]) -> None:
        solid_from_room = np.linalg.inv([solid.room_from_solid for solid in solids])[:, :3]
        halves_m = np.array([solid.size_m / 2 for solid in solids])
        self.arrays = np.dstack([solid_from_room, halves_m]).astype(np.float32), np.array([s.cylinder for s in solids])
        self._mirrors = {n: solid for n, solid in enumerate(solids) if solid.part == MIRROR}
        self._centres_m = np.array([solid.room_from_solid[:3, 3] for solid in solids])

    def cast(self, rays: Rays) -> tuple[Array, Array]:
        """(rows, columns) reach of each ray, and the index of the solid that it strikes (-1 for none)."""
        return _cast(rays, *self.arrays)

    def reflections(self, rays: Rays, struck: Array) -> Iterator[tuple[Rays, Array, Array]]:
        """For each mirror struck: the rays of the instrument's image in it, and their cast (-1 beside the mirror)."""
        for n, mirror in self._mirrors.items():
            if not (on_glass := struck == n).any():
                continue
            normal = -mirror.room_from_solid[:3, 1]
            offset_m = normal @ self._centres_m[n] + mirror.size_m[1] / 2
            flip = np.eye(4)
            flip[:3] -= 2 * np.outer(normal, [*normal, -offset_m])
            mirrored, in_front = Rays(rays.bearings, flip @ rays.room_from_row), self._centres_m @ normal > offset_m
            reach, seen = _cast(mirrored, *(array[in_front] for array in self.arrays))
            reach[~on_glass] = 0
            yield mirrored, reach, np.where(on_glass & (seen >= 0), np.flatnonzero(in_front)[seen], -1).astype(np.int32)

    def ranges(self, rays: Rays) -> Array:
        """(rows, columns) reach as a laser measures it: on through mirrors."""
        reach, struck = self.cast(rays)
        for _, further, _ in self.reflections(rays, struck):
            reach = np.maximum(reach, further)
        return reach


def _cast(rays: Rays, solids: Array, cylinders: Array) -> tuple[Array, Array]:
    shape = rays.bearings.shape[:2]
    reach, struck = np.empty(shape, np.float32), np.empty(shape, np.int32)
    cast_rays(*rays.arrays(), solids, cylinders, reach, struck)
    return reach, struck
