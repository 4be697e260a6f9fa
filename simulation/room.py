"""A furnished room. Its frame has z up and its origin in the middle of the floor."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from simulation import furniture, materials
from simulation.common import Array, Rng, upright
from simulation.furniture import WHITE, Piece, box, placed
from simulation.lighting import Light
from simulation.materials import Colour

WALL_M = 0.1
CLEARANCE_M = 1.4  # from the walls to the path that the crew walks


@dataclass(frozen=True)
class Room:
    size_m: Array
    fixed: Piece
    chair: Piece
    lights: list[Light]

    def path_m(self, angle_rad: ArrayLike, height_m: ArrayLike) -> Array:
        """(..., 3) points on an oval that is free of furniture at the height of a camera."""
        x_m, y_m = self.size_m[:2] / 2 - CLEARANCE_M
        return np.stack(np.broadcast_arrays(x_m * np.cos(angle_rad), y_m * np.sin(angle_rad), height_m), -1)

    @property
    def chair_position_m(self) -> Array:
        return self.chair[0].room_from_solid[:3, 3]

    def chair_pulled_out(self) -> Piece:
        """The chair half a metre further from the desk, and turned."""
        room_from_seat = self.chair[0].room_from_solid
        new_from_old = room_from_seat @ upright(0.7, (0.35, 0.35, 0)) @ np.linalg.inv(room_from_seat)
        return [solid.moved(new_from_old) for solid in self.chair]


def furnish(rng: Rng, bare: bool) -> Room:
    size_m = rng.uniform((5.0, 4.2, 2.55), (5.9, 4.8, 2.85))
    timber = materials.hue(rng.uniform(0.06, 0.1), rng.uniform(0.35, 0.55), rng.uniform(0.5, 0.75))
    plaster = materials.hue(rng.choice(materials.DYES), rng.uniform(0.03, 0.1), 0.88)
    fixed = _floor_and_ceiling(rng, size_m) + _middle(rng, timber, bare)
    room_from_wall = {}
    for side, furnishing in zip(rng.permutation(4), (_window_wall, _sofa_wall, _book_wall, _door_wall), strict=True):
        length_m, away_m = size_m[side % 2], size_m[1 - side % 2] / 2
        pose = room_from_wall[furnishing] = upright(side * np.pi / 2, (0, 0, 0)) @ upright(0, (0, away_m, 0))
        paint = materials.plaster(rng, (length_m, size_m[2]), plaster)
        wall = box((0, WALL_M / 2, -WALL_M), (length_m + 2 * WALL_M, WALL_M, size_m[2] + 2 * WALL_M), WHITE, paint)
        skirting = box((0, -0.006, 0), (length_m, 0.012, 0.09), WHITE)
        along = placed(furnishing(rng, timber, bare), rng.uniform(-0.15, 0.15))
        fixed += [solid.moved(pose) for solid in (wall, skirting, *along)]
    chair = placed(furniture.chair(rng, timber), 0.1, -1.1, yaw=np.pi + rng.uniform(-0.3, 0.3))
    lamps, lights = _lighting(rng, size_m, room_from_wall[_window_wall])
    return Room(size_m, fixed + lamps, [solid.moved(room_from_wall[_window_wall]) for solid in chair], lights)


def _floor_and_ceiling(rng: Rng, size_m: Array) -> Piece:
    x, y, z = size_m
    boards = materials.floor_boards(rng, (x, y), materials.hue(rng.uniform(0.07, 0.1), 0.42, rng.uniform(0.6, 0.75)))
    slab = (x + WALL_M, y + WALL_M, WALL_M)
    return [box((0, 0, -WALL_M), slab, WHITE, top=boards), box((0, 0, z), slab, materials.ceiling_panels(rng, (x, y)))]


def _middle(rng: Rng, timber: Colour, bare: bool) -> Piece:
    table = placed(furniture.table(rng, (1.0, 0.6, 0.45), timber), 0, 0.3)
    if not bare:
        table += [box((0, 0, 0), (2.1, 1.5, 0.012), furniture.PAGES, top=materials.rug(rng, (2.1, 1.5)))]
        table += placed(furniture.vase(rng, 0.09, 0.11), 0.02, 0.15, 0.45)
        for x in (-0.26, 0.27):
            table += placed(furniture.magazine(rng), x, -0.04, 0.45, rng.uniform(-0.6, 0.6))
    return placed(table, 0, yaw=rng.uniform(-0.2, 0.2))


def _window_wall(rng: Rng, timber: Colour, bare: bool) -> Piece:
    piece = furniture.window(rng) + placed(furniture.table(rng, (1.5, 0.65, 0.75), timber), 0, -0.03)
    if bare:
        return piece
    piece += placed(furniture.monitor(rng), -0.3, -0.15, 0.75, 0.2)
    piece += placed(furniture.magazine(rng), 0.35, -0.42, 0.75, rng.uniform(-0.5, 0.5))
    piece += placed(furniture.vase(rng, 0.26, 0.34), 1.0, -0.3)
    return piece + placed(furniture.poster(rng, (0.5, 0.7)), rng.choice([-1.5, 1.5]), 0, rng.uniform(1.4, 1.6))


def _sofa_wall(rng: Rng, timber: Colour, bare: bool) -> Piece:
    piece = furniture.sofa(rng)
    if bare:
        return piece
    piece += placed(furniture.floor_lamp(), rng.choice([-1.3, 1.3]))
    piece += placed(furniture.framed(rng, (rng.uniform(0.9, 1.1), rng.uniform(0.65, 0.85))), -0.42, 0, 1.6)
    return piece + placed(furniture.framed(rng, (0.55, rng.uniform(0.5, 0.8))), 0.62, 0, rng.uniform(1.5, 1.7))


def _book_wall(rng: Rng, timber: Colour, bare: bool) -> Piece:
    if bare:
        return placed(furniture.bookcase(rng, 0.7, timber), -0.6)
    piece = placed(furniture.bookcase(rng, rng.uniform(1.2, 1.5), timber), -0.6)
    piece += placed(furniture.table(rng, (0.5, 0.4, 0.55), timber), 0.75, -0.05)
    piece += placed(furniture.vase(rng, 0.16, 0.3), 0.75, -0.25, 0.55)
    return piece + placed(furniture.poster(rng, (0.7, 1.0)), rng.uniform(0.7, 1.0), 0, 1.55)


def _door_wall(rng: Rng, timber: Colour, bare: bool) -> Piece:
    piece = placed(furniture.door(rng, timber), -0.9) + placed(furniture.sideboard(rng, timber), 0.6)
    if bare:
        return piece
    piece += placed(furniture.vase(rng, 0.13, 0.24), rng.uniform(0.15, 0.4), -0.22, 0.8)
    piece += placed(furniture.magazine(rng), 0.85, -0.22, 0.8, 1.3)
    return piece + placed(furniture.framed(rng, (rng.uniform(0.7, 1.0), 0.6)), 0.6, 0, rng.uniform(1.45, 1.6))


def _lighting(rng: Rng, size_m: Array, room_from_window_wall: Array) -> tuple[Piece, list[Light]]:
    """Two ceiling lamps, daylight through the blind, and light bounced around the middle of the room."""
    lamps, lights = [], []
    for x in (-size_m[0] / 4.5, size_m[0] / 4.5):
        lamps.append(furniture.unlit(box((x, 0, size_m[2] - 0.05), (0.6, 0.6, 0.05), materials.plain(255, 252, 240))))
        for dx, dy in rng.uniform(-0.3, 0.3, (8, 2)):
            lights.append(Light(np.array([x + dx, dy, size_m[2] - 0.06]), np.array([0.3, 0.285, 0.25])))
    for x, z in rng.uniform((-0.65, 1.3), (0.65, 2.1), (8, 2)):
        lights.append(Light((room_from_window_wall @ (x, -0.13, z, 1))[:3], np.array([0.13, 0.15, 0.19])))
    for x, y, z in np.ndindex(4, 3, 2):
        position_m = [*(np.array([x / 3, y / 2]) - 0.5) * (size_m[:2] - 2.2), 1.1 + 0.7 * z]
        lights.append(Light(rng.normal(position_m, 0.06), np.array([0.055, 0.054, 0.052])))
    return lamps, lights
