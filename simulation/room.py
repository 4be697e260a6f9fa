"""A furnished room. Its frame has z up and its origin in the middle of the floor."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from simulation import furniture, materials
from simulation.common import Array, Rng, upright
from simulation.furniture import WHITE, Opening, Piece, box, named, pierced, placed
from simulation.lighting import Light
from simulation.materials import Colour

WALL_M = 0.1
CLEARANCE_M = 1.4  # from the walls to the path that the crew walks
DOOR_X_M = -0.9  # along its wall


@dataclass(frozen=True)
class Style:
    size_m: Array
    timber: Colour
    plaster: Colour
    sides: Array
    """Where the window, the sofa, the books and the door are, in quarter turns from +y."""


@dataclass(frozen=True)
class Room:
    size_m: Array
    solids: Piece
    lights: list[Light]
    style: Style | None = None
    """None for a corridor."""
    centre_m: Array = field(default_factory=lambda: np.zeros(3))
    doorway_x_m: float = 0

    def path_m(self, angle_rad: ArrayLike, height_m: ArrayLike) -> Array:
        """(..., 3) points on an oval that is free of furniture at the height of a camera."""
        x_m, y_m = self.size_m[:2] / 2 - CLEARANCE_M
        oval_m = np.stack(np.broadcast_arrays(x_m * np.cos(angle_rad), y_m * np.sin(angle_rad), height_m), -1)
        return self.centre_m + oval_m

    def pose_of(self, part: str) -> Array | None:
        """(4, 4) pose of the part's first solid, if the room has the part."""
        return next((solid.room_from_solid for solid in self.solids if solid.part == part), None)

    def shifted(self, offset_m: Array) -> "Room":
        return replace(
            self,
            solids=[solid.moved(upright(0, offset_m)) for solid in self.solids],
            lights=[light.shifted(offset_m) for light in self.lights],
            centre_m=self.centre_m + offset_m,
            doorway_x_m=self.doorway_x_m + offset_m[0],
        )


def doorway(x_m: float) -> Opening:
    return x_m - 0.43, x_m + 0.43, 0.004, 2.02


def wall(length_m: float, height_m: float, paint: Array, openings: list[Opening]) -> Piece:
    """With its skirting board. Like furniture, it faces -y from y = 0."""
    slab = box((0, WALL_M / 2, -WALL_M), (length_m + 2 * WALL_M, WALL_M, height_m + 2 * WALL_M), WHITE, paint)
    return pierced(slab, openings) + pierced(box((0, -0.006, 0), (length_m, 0.012, 0.09), WHITE), openings)


def room_from_wall(size_m: Array, side: int) -> Array:
    return upright(side * np.pi / 2, (0, 0, 0)) @ upright(0, (0, size_m[1 - side % 2] / 2, 0))


def furnish(rng: Rng, bare: bool, fittings: Collection[str] = (), like: Style | None = None) -> Room:
    """`fittings` may hold "windows", "mirror" and "doorway", which is open towards -y."""
    size_m = rng.uniform((5.0, 4.2, 2.55), (5.9, 4.8, 2.85))
    timber = materials.hue(rng.uniform(0.06, 0.1), rng.uniform(0.35, 0.55), rng.uniform(0.5, 0.75))
    plaster = materials.hue(rng.choice(materials.DYES), rng.uniform(0.03, 0.1), 0.88)
    if like:
        size_m, timber, plaster = like.size_m, like.timber, like.plaster
    solids = _floor_and_ceiling(rng, size_m) + named("middle", _middle(rng, timber, bare))
    sides = like.sides if like else rng.permutation(4)
    if "doorway" in fittings:
        sides = np.array([0, *sides[sides % 2 == 1], 2])
    for side, furnishing in zip(sides, (_window_wall, _sofa_wall, _book_wall, _door_wall), strict=True):
        paint = materials.plaster(rng, (size_m[side % 2], size_m[2]), plaster)
        piece, openings = _fitted(furnishing(rng, timber, bare), fittings, along_m := rng.uniform(-0.15, 0.15))
        piece = wall(size_m[side % 2], size_m[2], paint, openings) + piece
        solids += [solid.moved(room_from_wall(size_m, side)) for solid in piece]
    window_wall = room_from_wall(size_m, sides[0])
    chair = named("chair", placed(furniture.chair(rng, timber), 0.1, -1.1, yaw=np.pi + rng.uniform(-0.3, 0.3)))
    lamps, lights = _lighting(rng, size_m, window_wall)
    solids += named("lamp", lamps) + [solid.moved(window_wall) for solid in chair]
    return Room(size_m, solids, lights, Style(size_m, timber, plaster, sides), doorway_x_m=-DOOR_X_M - along_m)


def _fitted(piece: Piece, fittings: Collection[str], along_m: float) -> tuple[Piece, list[Opening]]:
    """A wall's furniture with the fittings that belong there, slid along the wall, and the openings that they need."""
    parts, gone, openings = {solid.part for solid in piece}, "none", []
    if "windows" in fittings and "blind" in parts:
        piece, gone, openings = piece + furniture.outlook(), "blind", [(along_m - 0.69, along_m + 0.69, 1.01, 2.19)]
    if "mirror" in fittings and "sofa" in parts:
        piece, gone = piece + furniture.mirror(), "art"
    if "doorway" in fittings and "leaf" in parts:
        gone, openings = "leaf", [doorway(along_m + DOOR_X_M)]
    return placed([solid for solid in piece if solid.part != gone], along_m), openings


def _floor_and_ceiling(rng: Rng, size_m: Array) -> Piece:
    x, y, z = size_m
    boards = materials.floor_boards(rng, (x, y), materials.hue(rng.uniform(0.07, 0.1), 0.42, rng.uniform(0.6, 0.75)))
    slab = (x + WALL_M, y + WALL_M, WALL_M)
    floor = furniture.glossy(box((0, 0, -WALL_M), slab, WHITE, top=boards))
    return [floor, box((0, 0, z), slab, materials.ceiling_panels(rng, (x, y)))]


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
    piece += placed(named("monitor", furniture.monitor(rng)), -0.3, -0.15, 0.75, 0.2)
    piece += placed(furniture.magazine(rng), 0.35, -0.42, 0.75, rng.uniform(-0.5, 0.5))
    piece += placed(furniture.vase(rng, 0.26, 0.34), 1.0, -0.3)
    return piece + placed(furniture.poster(rng, (0.5, 0.7)), rng.choice([-1.5, 1.5]), 0, rng.uniform(1.4, 1.6))


def _sofa_wall(rng: Rng, timber: Colour, bare: bool) -> Piece:
    piece = named("sofa", furniture.sofa(rng))
    if bare:
        return piece
    piece += placed(named("sofa", furniture.floor_lamp()), rng.choice([-1.3, 1.3]))
    piece += placed(furniture.framed(rng, (rng.uniform(0.9, 1.1), rng.uniform(0.65, 0.85))), -0.42, 0, 1.6)
    return piece + placed(furniture.framed(rng, (0.55, rng.uniform(0.5, 0.8))), 0.62, 0, rng.uniform(1.5, 1.7))


def _book_wall(rng: Rng, timber: Colour, bare: bool) -> Piece:
    if bare:
        return placed(named("bookcase", furniture.bookcase(rng, 0.7, timber)), -0.6)
    piece = placed(named("bookcase", furniture.bookcase(rng, rng.uniform(1.2, 1.5), timber)), -0.6)
    piece += placed(furniture.table(rng, (0.5, 0.4, 0.55), timber), 0.75, -0.05)
    piece += placed(furniture.vase(rng, 0.16, 0.3), 0.75, -0.25, 0.55)
    return piece + placed(furniture.poster(rng, (0.7, 1.0)), rng.uniform(0.7, 1.0), 0, 1.55)


def _door_wall(rng: Rng, timber: Colour, bare: bool) -> Piece:
    piece = placed(furniture.door(rng, timber), DOOR_X_M)
    piece += placed(named("sideboard", furniture.sideboard(rng, timber)), 0.6)
    if bare:
        return piece
    piece += placed(named("sideboard", furniture.vase(rng, 0.13, 0.24)), rng.uniform(0.15, 0.4), -0.22, 0.8)
    piece += placed(named("sideboard", furniture.magazine(rng)), 0.85, -0.22, 0.8, 1.3)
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
