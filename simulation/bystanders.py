"""A person or a tripod that stands beside a station, and is gone when the photos are taken."""

import math

import numpy as np
from scipy.spatial.transform import Rotation

from simulation import furniture
from simulation.common import Array, Rng, rigid, upright
from simulation.flaws import Flaw
from simulation.furniture import BLACK, Piece, box, cylinder, unlit
from simulation.scene import Scene
from simulation.solids import Rays

AWAY_M = (0.9, 1.3)
ROOM_NEEDED_M = 1.7  # free floor in that direction
STEP_M = 0.25  # a person moves this far between the laser's pass and the camera's


def beside_stations(flaw: Flaw, scene: Scene, positions_m: list[Array]) -> list[tuple[Scene, Scene]]:
    """For each station: the scene that its laser measures, and the one that its camera sees."""
    scenes, rng = [(scene, scene)] * len(positions_m), flaw.rng
    for n in rng.permutation(len(positions_m))[: math.ceil(flaw.strength * len(positions_m))]:
        room_from_spot = _free_spot(rng, scene, positions_m[n])
        piece, step_m = (furniture.person(rng), STEP_M) if rng.random() < 0.5 else (_tripod(), 0)
        stepped = room_from_spot @ upright(0, (0, step_m, 0))
        scenes[n] = (
            scene.with_added([solid.moved(room_from_spot) for solid in piece]),
            scene.with_added([solid.moved(stepped) for solid in piece]),
        )
    return scenes


def _free_spot(rng: Rng, scene: Scene, position_m: Array) -> Array:
    """A (4, 4) pose on the floor whose x axis points away from the station."""
    headings_rad = rng.uniform(0, 2 * np.pi, 24)
    bearings = np.stack([np.cos(headings_rad), np.sin(headings_rad), 0 * headings_rad], -1, dtype=np.float32)
    free_m, _ = scene.geometry.cast(Rays(bearings[None], upright(0, (*position_m[:2], 0.5))))
    heading_rad = headings_rad[np.minimum(free_m[0], ROOM_NEEDED_M).argmax()]
    return upright(heading_rad, (*position_m[:2], 0)) @ upright(0, (rng.uniform(*AWAY_M), 0, 0))


def _tripod() -> Piece:
    """With a camera on it."""
    leg = cylinder((0, 0, -1.35), 0.035, 1.35, furniture.STEEL)
    splays = (Rotation.from_euler("xz", (18, turn), degrees=True) for turn in (0, 120, 240))
    legs = [leg.moved(rigid(splay, (0, 0, 1.28))) for splay in splays]
    return [unlit(solid) for solid in (*legs, box((0, 0, 1.26), (0.16, 0.14, 0.22), BLACK))]
