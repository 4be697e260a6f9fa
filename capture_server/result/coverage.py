"""What the sensors saw of the room and what they missed: `coverage` in report.json."""

from enum import StrEnum
from typing import Literal

import numpy as np
from pydantic import BaseModel

from ingest.arrays import Floats

Point = tuple[float, float, float]
HoleKind = Literal["floor", "ceiling", "wall", "furniture"]


class Cell(StrEnum):
    """One square of the floor plan."""

    OUTSIDE = " "
    SEEN = "."
    """Open floor that the scanner looked across."""
    SHADOW = "?"
    """Inside the room, and hidden from every station."""
    FURNITURE = "o"
    WALL = "#"
    """Whatever stands at head height."""


class Spot(BaseModel):
    name: str
    xyz_m: Point
    """In the world."""


class FloorPlan(BaseModel):
    world_from_plan: list[list[float]]
    """4x4. The plan's z is up and 0 on the floor, and its x runs along the main walls."""
    up_known: bool
    """False where up had to be guessed from the shape of a merged cloud: the plan may show it from below or aside."""
    cell_m: float
    rows: list[str]
    """rows[j][i] is the `Cell` from (i, j) * cell_m to (i + 1, j + 1) * cell_m. Seen from above, row 0 is lowest."""
    stations: list[Spot]
    """Those whose scanner position is known."""
    seen_m2: float
    shadow_m2: float | None
    """None without scanner positions, as shadows cannot be told then."""
    next_station: Spot | None
    """Where one more station would see most of the shadow, if that is worth a scan. Its name says where, in words."""

    def cells(self) -> np.ndarray:
        """(rows, columns) characters, to compare with `Cell`."""
        return np.array([list(row) for row in self.rows])

    def on_plan(self, xyz_m: Floats) -> Floats:
        """(..., 3) points of the world as plan x, plan y and height above the floor, in metres."""
        world_from_plan = np.array(self.world_from_plan)
        return (xyz_m - world_from_plan[:3, 3]) @ world_from_plan[:3, :3]


class Hole(BaseModel):
    """A connected piece of the scanned surface that no good image shows."""

    kind: HoleKind
    xyz_m: Point
    """Its middle, in the world."""
    area_m2: float
    cells: list[tuple[int, int]]
    """(i, j) of the plan's cells that it lies over."""


class SensorCoverage(BaseModel):
    seen_share: float
    """Of the scanned surface's area."""
    holes: list[Hole]
    """Largest first. Small ones are left out."""


class Coverage(BaseModel):
    plan: FloorPlan
    photos: SensorCoverage | None = None
    """None, like `frames`, where none was placed: always so in the report of `capture check`."""
    frames: SensorCoverage | None = None
