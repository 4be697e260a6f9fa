"""Ways in which a finished room can differ from itself."""

from dataclasses import replace

import numpy as np

from simulation import prints
from simulation.common import Rng, looking, transformed, upright
from simulation.furniture import STEEL
from simulation.lighting import Light
from simulation.room import Room
from simulation.solids import FRONT, Solid
from simulation.spec import RoomSpec

Moves = dict[str, tuple[float, float, float]]  # for each part: its turn in radians, then x and y in its own frame

CHAIR_PULLED_OUT: Moves = {"chair": (0.7, 0.35, 0.35)}
# A bookcase that has slid by a hand's width is the trap: it still matches well, at a wrong pose.
REARRANGED: Moves = CHAIR_PULLED_OUT | {
    "middle": (0.6, 0.35, -0.25),
    "sofa": (0.08, 0.3, -0.2),
    "bookcase": (0, -0.15, 0),
    "sideboard": (0, 0.3, -0.05),
    "monitor": (-0.5, -0.15, -0.08),
}
LAMP_RADIUS_M = 0.5  # the lights this close to a lamp are its own


def after_the_scan(rng: Rng, spec: RoomSpec, room: Room) -> Room:
    if spec.faults or spec.has("moved-furniture"):
        room = _moved(room, REARRANGED if spec.has("moved-furniture") else CHAIR_PULLED_OUT)
    if spec.has("nudged-furniture"):
        room = _moved(room, {part: _nudge(rng) for part in ("sofa", "bookcase", "sideboard")})
    return _relit(rng, room) if spec.has("relit") else room


def twin(rng: Rng, room: Room) -> Room:
    """The same down to the grain of the floor, but for the pictures on the walls and where the chair and table are."""

    def rehung(solid: Solid) -> Solid:
        if solid.part != "art" or solid.paints[FRONT].size == 3:
            return solid
        paints = list(solid.paints)
        paints[FRONT] = prints.painting(rng, solid.face_size_m(FRONT))
        return replace(solid, paints=tuple(paints))

    room = replace(room, solids=[rehung(solid) for solid in room.solids])
    return _moved(room, {"chair": (-0.4, -0.2, 0.1), "middle": (0.15, 0.1, 0.05)})


def _nudge(rng: Rng) -> tuple[float, float, float]:
    """Along the wall and a little away from it: too little to spoil the view, and enough to spoil a pose."""
    return rng.normal(0, 0.015), rng.choice([-1, 1]) * rng.uniform(0.04, 0.12), -rng.uniform(0, 0.05)


def _moved(room: Room, moves: Moves) -> Room:
    new_from_old = {
        part: pose @ upright(turn_rad, (x_m, y_m, 0)) @ np.linalg.inv(pose)
        for part, (turn_rad, x_m, y_m) in moves.items()
        if (pose := room.pose_of(part)) is not None
    }
    return replace(room, solids=[s.moved(new_from_old[s.part]) if s.part in moves else s for s in room.solids])


def _relit(rng: Rng, room: Room) -> Room:
    """The first ceiling lamp is off, a warm one stands low in the room, and the sun shines in."""
    lamp = next(solid for solid in room.solids if solid.part == "lamp")
    lights = [
        replace(light, power=0.6 * light.power)
        for light in room.lights
        if np.linalg.norm(light.position_m - lamp.room_from_solid[:3, 3]) > LAMP_RADIUS_M
    ]
    lights.append(Light(room.path_m(rng.uniform(0, 2 * np.pi), 0.9), np.array([1.6, 0.95, 0.4])))
    if (sill := room.pose_of("sill")) is not None:
        for x_m, heading_rad, tilt_rad in ((-0.4, -2.1, -0.25), (0.4, -1.3, -0.65)):
            beam = sill @ looking((0, 0, 0), rng.normal(heading_rad, 0.15), tilt_rad, 0)
            lights.append(Light(transformed(sill, np.array([x_m, -0.15, 1.1])), np.array([3.0, 2.7, 2.1]), beam))
    solids = [replace(solid, paints=(STEEL,) * 6) if solid is lamp else solid for solid in room.solids]
    return replace(room, solids=solids, lights=lights)
