"""What there is to visit, and where the crew goes: one room, a corridor, or a row of rooms along a corridor."""

from dataclasses import dataclass

import numpy as np

from simulation import changes
from simulation.common import Array, Rng
from simulation.corridor import BAY_M, WIDTH_M, build_corridor
from simulation.room import CLEARANCE_M, WALL_M, Room, furnish
from simulation.spec import RoomSpec

LONE_CORRIDOR_M = 7 * BAY_M
BEYOND_ROOMS_M = 3.0  # a flat's corridor runs on this far at each end


@dataclass(frozen=True)
class Layout:
    rooms: list[Room]
    corridor: Room | None
    visited: list[Room]
    """Where the photos are taken. Without a route, the phone laps the first."""
    route: Array | None = None
    """(n, 3) x, y and heading of the phone's walk."""
    repeats_m: tuple[float, ...] = ()
    """Shifts along x that may lead to a place that looks the same."""
    corridor_scanned: bool = True

    @property
    def spaces(self) -> list[Room]:
        return [*self.rooms, self.corridor] if self.corridor else self.rooms

    def station_spots_m(self, count: int, turn_rad: float) -> list[Array]:
        """x and y of each. In a flat, up to a third stand outside the doors, and tie the rooms together."""
        if not self.rooms:
            return [np.array([LONE_CORRIDOR_M * ((n + 0.5) / count - 0.5), turn_rad]) for n in range(count)]
        outside = min(len(self.rooms), count // 3, count - len(self.rooms))
        outside *= self.corridor is not None and self.corridor_scanned
        spots_m = []
        for n, share in enumerate(np.array_split(np.arange(count - outside), len(self.rooms))):
            spots_m += list(self.rooms[n].path_m(turn_rad + 2 * np.pi * np.arange(len(share)) / len(share), 0)[:, :2])
            if n * outside % len(self.rooms) < outside:
                spots_m.append(np.array([self.rooms[n].doorway_x_m, 0.3]))
        return spots_m


def lay_out(rng: Rng, spec: RoomSpec) -> Layout:
    if spec.room_count == 0:
        corridor, end_m = build_corridor(rng, LONE_CORRIDOR_M, []), LONE_CORRIDOR_M / 2 - CLEARANCE_M
        route = np.c_[np.linspace(-end_m, end_m, 8), np.zeros(8), np.resize([0.7, -0.7], 8)]
        return Layout([], corridor, [corridor], route, (-BAY_M, BAY_M))
    if spec.room_count == 1 and not spec.has("corridor", "leaves-scan"):
        rooms = [furnish(rng, spec.bare, spec.hard)]
        return Layout(rooms, None, rooms)
    return _flat(rng, spec)


def _flat(rng: Rng, spec: RoomSpec) -> Layout:
    twins = spec.has("twins", "twins-one")
    rooms = [furnish(rng, spec.bare, (*spec.hard, "doorway")) for _ in range(spec.room_count - twins)]
    if twins:
        rooms.insert(1, changes.twin(rng, rooms[0]))
    widths_m = np.array([room.size_m[0] + 2 * WALL_M for room in rooms])
    rooms = [
        room.shifted(np.array([x_m, (WIDTH_M + room.size_m[1]) / 2 + 2 * WALL_M, 0]))
        for room, x_m in zip(rooms, np.cumsum(widths_m) - (widths_m + widths_m.sum()) / 2, strict=True)
    ]
    corridor = build_corridor(rng, widths_m.sum() + 2 * BEYOND_ROOMS_M, [room.doorway_x_m for room in rooms])
    repeats_m: tuple[float, ...] = (-widths_m[0], widths_m[0]) if twins else ()
    if spec.has("twins-one"):
        return Layout(rooms, corridor, [rooms[1]], None, repeats_m)
    if spec.has("corridor"):
        repeats_m += (-BAY_M, BAY_M)
    visited = [*rooms, corridor] if spec.has("corridor") else rooms
    return Layout(rooms, corridor, visited, _tour(rooms), repeats_m, not spec.has("leaves-scan"))


def _tour(rooms: list[Room]) -> Array:
    """Look around each room, and walk on to the next. Out of a lone room, go down the corridor and come back."""
    stops, quarter = [], np.pi / 2
    for room in rooms:
        (x, y, _), door = room.centre_m, room.doorway_x_m
        inside = y - room.size_m[1] / 2 + 1
        stops += [(door - 0.9, 0, 0.2), (door, 0.3, quarter), (door, inside, quarter), (x - 0.3, y - 0.3, 2.6)]
        stops += [(x + 0.3, y + 0.3, 0.3), (door, inside, -quarter), (door, 0.3, -quarter), (door + 0.9, 0, 0)]
    if len(rooms) == 1:
        stops += [(door + 2.2, 0, 0), (door + 0.9, 0, 2 * quarter), *stops[1:5]]
    return np.array(stops[3:])
