"""A corridor along x, whose doors and lamps repeat exactly."""

import numpy as np

from simulation import furniture, materials
from simulation.common import Rng
from simulation.furniture import WHITE, box, named, placed
from simulation.lighting import Light
from simulation.room import WALL_M, Room, doorway, room_from_wall, wall

WIDTH_M, HEIGHT_M = 2.0, 2.6
BAY_M = 2.4  # from one door to the next


def build_corridor(rng: Rng, length_m: float, doorways_x_m: list[float]) -> Room:
    """The doorways open towards +y. Only the door plates, and a poster in every third bay, tell the bays apart."""
    size_m, slab_m = np.array([length_m, WIDTH_M, HEIGHT_M]), (length_m + WALL_M, WIDTH_M + WALL_M, WALL_M)
    bays = int(length_m / BAY_M)
    bays_x_m = BAY_M * (np.arange(bays) - (bays - 1) / 2)
    solids = [
        furniture.glossy(box((0, 0, -WALL_M), slab_m, WHITE, top=materials.plaster(rng, slab_m[:2], (128, 136, 132)))),
        box((0, 0, HEIGHT_M), slab_m, materials.ceiling_panels(rng, slab_m[:2])),
    ]
    door = furniture.door(rng, materials.hue(rng.uniform(0.06, 0.1), 0.45, 0.6))
    for side in range(4):
        openings = [doorway(x_m) for x_m in doorways_x_m] if side == 0 else []
        paint = materials.plaster(rng, (size_m[side % 2], HEIGHT_M), (222, 218, 204))
        piece = wall(size_m[side % 2], HEIGHT_M, paint, openings)
        for n, x_m in enumerate([] if side % 2 or openings else bays_x_m):
            piece += placed(door, x_m) + placed(furniture.poster(rng, (0.16, 0.12)), x_m + 0.66, 0, 1.55)
            if n % 3 == side // 2 and n < bays - 1:
                piece += placed(furniture.poster(rng, (0.6, 0.85)), x_m + 1.35, 0, 1.45)
        solids += [solid.moved(room_from_wall(size_m, side)) for solid in piece]
    lights = []
    for x_m in bays_x_m:
        panel = box((x_m, 0, HEIGHT_M - 0.05), (0.6, 0.3, 0.05), materials.plain(255, 252, 240))
        solids += named("lamp", [furniture.unlit(panel)])
        for side in (-1, 1):
            lights.append(Light(np.array([x_m + side * 0.25, 0, HEIGHT_M - 0.06]), np.array([0.6, 0.58, 0.52])))
            lights.append(Light(np.array([x_m + side * BAY_M / 4, 0, 1.1]), np.full(3, 0.25)))
    return Room(size_m, solids, lights)
