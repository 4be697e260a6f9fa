"""Light baked onto every face. Many weak point lights stand in for panels and bounces, which softens the shadows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulation.common import GAMMA, Array, in_parallel, upright
from simulation.kernels import FULL_LIGHT, TILE
from simulation.solids import Geometry, Rays, Solid

TEXEL_M = 0.07
AMBIENT = 0.07  # what reaches a face that sees no light
PANE_SLOPES = (0.04, 0.36)  # where a pane of sunlight begins and ends, off the beam's axis
LIFT_M = 0.03  # light is gathered this far off a face, or every poster would leave a dark halo on its wall


@dataclass(frozen=True)
class Light:
    position_m: Array
    power: Array
    """Linear red, green and blue."""
    room_from_beam: Array | None = None
    """Makes it sunlight: four panes of light around the beam's z axis, which do not fade with distance."""

    def shifted(self, offset_m: Array) -> "Light":
        return replace(self, position_m=self.position_m + offset_m)


def bake(solids: Sequence[Solid], lights: Sequence[Light]) -> list[Array]:
    """An RGB light map for each face of each solid, in order."""
    glow = np.full((1, 1, 3), FULL_LIGHT, np.uint8)
    if not lights:
        return [glow] * 6 * len(solids)
    faces = [(solid, face) for solid in solids for face in range(6)]
    sizes = [np.ceil(np.divide(s.face_size_m(face), TEXEL_M)).astype(int) if s.lit else (1, 1) for s, face in faces]
    grids = [solid.face_grid(face, *size) for (solid, face), size in zip(faces, sizes, strict=True)]
    points_m, normals = (np.concatenate(part).astype(np.float32) for part in zip(*grids, strict=True))
    points_m += LIFT_M * normals
    blockers = Geometry([solid for solid in solids if solid.lit])
    shares = in_parallel(lambda light: _received(light, points_m, normals, blockers), lights, batch=8)
    linear = AMBIENT + np.array(list(shares)).T @ np.array([light.power for light in lights], np.float32)
    # The soft shoulder keeps walls next to a lamp from burning out.
    levels = np.minimum(FULL_LIGHT * (1.9 * linear / (0.9 + linear)) ** (1 / GAMMA), 255).round().astype(np.uint8)
    pieces = np.split(levels, np.cumsum([columns * rows for columns, rows in sizes])[:-1])
    return [
        cv2.GaussianBlur(piece.reshape(rows, columns, 3), (3, 3), 0.8) if solid.lit else glow
        for (solid, _), (columns, rows), piece in zip(faces, sizes, pieces, strict=True)
    ]


def _received(light: Light, points_m: Array, normals: Array, blockers: Geometry) -> Array:
    """(n,) share of the light's power that falls on each point."""
    offsets_m = points_m - light.position_m.astype(np.float32)
    squared = np.einsum("ij,ij->i", offsets_m, offsets_m)
    cosine = -np.einsum("ij,ij->i", offsets_m, normals) / np.sqrt(squared)
    facing = np.flatnonzero(cosine > 0)
    bearings = np.resize(offsets_m[facing], (len(facing) // TILE + 1, TILE, 3))
    reach, _ = blockers.cast(Rays(bearings, upright(0, light.position_m)))
    seen = facing[reach.ravel()[: len(facing)] > 0.999]
    shares = np.zeros_like(squared)
    shares[seen] = cosine[seen] / (squared[seen] + 1)
    if light.room_from_beam is not None:
        in_beam = offsets_m @ light.room_from_beam[:3, :3]
        slopes = np.abs(in_beam[:, :2]) / np.maximum(in_beam[:, 2:], 1e-6)
        shares *= (squared + 1) * np.all((slopes > PANE_SLOPES[0]) & (slopes < PANE_SLOPES[1]), axis=1)
    return shares
