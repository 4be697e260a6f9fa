"""A painted, lit room that can be looked at."""

from collections.abc import Sequence
from copy import copy

import cv2
import numpy as np
from numpy.typing import ArrayLike

from simulation.common import Array
from simulation.kernels import FULL_LIGHT, MIP_LEVELS, add_highlights, shade_rays
from simulation.lighting import Light, bake
from simulation.solids import Geometry, Rays, Solid

SHARPNESS = 0.8  # of a pixel's footprint: interpolating between texels adds the rest
SAME_LAMP_M = 1.0  # lights this close together make one highlight
LEAST_LAMP_POWER = 0.1  # weaker lights stand for bounces, which make none


Zone = tuple[Sequence[Solid], Sequence[Light]]


class Scene:
    def __init__(self, *zones: Zone, gloss: float = 0) -> None:
        """Each zone is lit by its own lights alone, so that the cost of a flat grows only with its rooms."""
        solids = [solid for zone_solids, _ in zones for solid in zone_solids]
        self.solids, self.geometry = list(solids), Geometry(solids)
        paints = {id(paint): paint for solid in solids for paint in solid.paints}
        first_level = {key: n * MIP_LEVELS for n, key in enumerate(paints)}
        pictures = [level for paint in paints.values() for level in _pyramid(paint)]
        paint_maps = np.array([[first_level[id(paint)] for paint in solid.paints] for solid in solids])
        light_maps = len(pictures) + np.arange(6 * len(solids)).reshape(-1, 6)
        texels_per_m = [[max(np.divide(s.paints[f].shape[1::-1], s.face_size_m(f))) for f in range(6)] for s in solids]
        self._surfaces = (
            np.dstack([paint_maps, light_maps]).astype(np.uint32),
            np.array(texels_per_m, np.float32),
            *_atlas(pictures + [light_map for zone in zones for light_map in bake(*zone)]),
        )
        self._lamp_spans, self._lamps = _lamps(zones, gloss)

    def with_added(self, solids: Sequence[Solid]) -> "Scene":
        """The same scene with more solids, which take no shadow and cast none."""
        scene, added = copy(self), Scene((solids, []))
        scene.solids = self.solids + added.solids
        scene.geometry = Geometry(scene.solids)
        face_maps, texels_per_m, maps, texels = added._surfaces
        own_face_maps, own_texels_per_m, own_maps, own_texels = self._surfaces
        scene._surfaces = (
            np.concatenate([own_face_maps, face_maps + len(own_maps)]),
            np.concatenate([own_texels_per_m, texels_per_m]),
            np.concatenate([own_maps, np.add(maps, (len(own_texels), 0, 0))]),
            np.concatenate([own_texels, texels]),
        )
        scene._lamp_spans = np.concatenate([self._lamp_spans, added._lamp_spans])
        return scene

    def with_last_moved(self, count: int, new_from_old: Array) -> "Scene":
        """The same scene with its last `count` solids elsewhere. Light and shadows stay as they were."""
        scene = copy(self)
        scene.solids = self.solids[:-count] + [solid.moved(new_from_old) for solid in self.solids[-count:]]
        scene.geometry = Geometry(scene.solids)
        return scene

    def render(self, rays: Rays, pixel_rad: float, gain: ArrayLike = 1.0) -> tuple[Array, Array]:
        """(rows, columns, 3) RGB bytes and (rows, columns) reach. `gain` is one factor, or one for each channel."""
        reach, struck = self.geometry.cast(rays)
        rgb = np.full((*reach.shape, 3), 255, np.uint8)  # the sky is burnt out
        gains = np.full(3, np.divide(gain, FULL_LIGHT), np.float32)
        footprint_rad = np.float32(SHARPNESS * pixel_rad)
        for seen, far, hit in [(rays, reach, struck), *self.geometry.reflections(rays, struck)]:
            shade_rays(*seen.arrays(), *self.geometry.arrays, far, hit, *self._surfaces, footprint_rad, gains, rgb)
            if len(self._lamps):
                lamps = self._lamp_spans, self._lamps
                add_highlights(*seen.arrays(), self.geometry.arrays[0], far, hit, *lamps, gains, rgb)
            reach = np.maximum(reach, far)
        return rgb, reach


def _lamps(zones: Sequence[Zone], gloss: float) -> tuple[Array, Array]:
    """For `add_highlights`: a glossy solid mirrors the lamps of its own zone."""
    spans: list[tuple[int, int]] = []
    positions_m: list[Array] = []
    for solids, lights in zones:
        first = len(positions_m)
        positions_m += _lamp_positions_m(lights) if gloss else []
        spans += [(first, len(positions_m) if solid.glossy else first) for solid in solids]
    return np.array(spans), np.array([(*position_m, gloss) for position_m in positions_m], np.float32)


def _lamp_positions_m(lights: Sequence[Light]) -> list[Array]:
    found: list[Array] = []
    for light in lights:
        is_new = all(np.linalg.norm(light.position_m - position_m) > SAME_LAMP_M for position_m in found)
        if is_new and light.power.max() > LEAST_LAMP_POWER:
            found.append(light.position_m)
    return found


def _pyramid(picture: Array) -> list[Array]:
    levels = [picture]
    while len(levels) < MIP_LEVELS:
        rows, columns = levels[-1].shape[:2]
        levels.append(cv2.resize(levels[-1], ((columns + 1) // 2, (rows + 1) // 2), interpolation=cv2.INTER_AREA))
    return levels


def _atlas(pictures: Sequence[Array]) -> tuple[Array, Array]:
    """(n, 3) start, columns and rows of each picture, and all their texels, packed one to an integer."""
    bordered = (cv2.copyMakeBorder(picture, 1, 1, 1, 1, cv2.BORDER_REPLICATE) for picture in pictures)
    packed = [cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA).view(np.uint32).ravel() for picture in bordered]
    starts = np.cumsum([0, *map(len, packed[:-1])])
    return np.c_[starts, [picture.shape[1::-1] for picture in pictures]], np.concatenate(packed)
