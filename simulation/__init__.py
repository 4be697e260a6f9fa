"""A seeded synthetic room with exact truth, for tests, benchmarks and the demo. The product never imports it."""

from simulation.spec import SIZES, RoomSpec
from simulation.visit import write_room

__all__ = ["SIZES", "RoomSpec", "write_room"]
