"""The one grid of cells that all chunks share. Chunk (i, j, k) spans `pitch_cells` from (i, j, k) times that."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from calibration.mesh.cloud import Cloud, Tiles, concatenated
from calibration.mesh.presets import Preset
from ingest.arrays import Bools, Floats, Ints

SAMPLES = 1_000_000
GRAZING_CELLS, GRAZING_COST = 4, 10
"""A wall this near a border would wander in and out of both chunks. That is far worse than being solved twice."""


@dataclass(frozen=True)
class Lattice:
    preset: Preset
    corner_m: Floats
    """(3,) where cell (0, 0, 0) starts, relative to the scan's origin."""

    def cells(self, xyz_m: Floats) -> Floats:
        return (xyz_m - self.corner_m) / self.preset.cell_m

    def metres(self, cells: Floats) -> Floats:
        return cells * self.preset.cell_m + self.corner_m

    def on_border(self, cells: Floats) -> Bools:
        """(n, 3): for each axis, whether the place lies exactly between two chunks."""
        return cells % self.preset.pitch_cells == 0

    def on_any_border(self, cells: Floats) -> Bools:
        return np.asarray(self.on_border(cells).any(axis=1))

    def chunk_of(self, cells: Floats) -> Ints:
        return (cells // self.preset.pitch_cells).astype(np.int64)

    def points(self, tiles: Tiles, chunk: Ints) -> Cloud:
        """Of the chunk's whole cube, overlap included."""
        low = chunk * float(self.preset.pitch_cells) - self.preset.clip_cells
        return tiles.within(self.metres(low + 0.01), self.metres(low + 2**self.preset.depth - 0.01))


def lay_lattice(tiles: Tiles, preset: Preset) -> tuple[Lattice, Ints]:
    """With the (n, 3) chunks that may hold surface, fullest first so that the workers finish together."""
    stride = 1 + len(tiles) // SAMPLES
    sample = concatenated(cloud[::stride].copy() for cloud in tiles)
    offsets = [_quietest_offset(sample, axis, preset) for axis in range(3)]
    lattice = Lattice(preset, np.multiply(offsets, preset.cell_m))
    sizes: dict[tuple[int, ...], int] = {}
    for cloud in tiles:
        xyz_m = cloud["xyz_m"]
        low = lattice.chunk_of(lattice.cells(np.array([column.min() for column in xyz_m.T])) - 1)
        high = lattice.chunk_of(lattice.cells(np.array([column.max() for column in xyz_m.T])) + 1)
        for chunk in product(*map(range, low, high + 1)):
            sizes[chunk] = sizes.get(chunk, 0) + len(cloud)
    return lattice, np.array(sorted(sizes, key=lambda chunk: -sizes[chunk])).reshape(-1, 3)


def _quietest_offset(sample: Cloud, axis: int, preset: Preset) -> int:
    """Where along an axis the borders keep furthest from the floors and walls that run beside them."""
    pitch = preset.pitch_cells
    layers = np.round(sample["xyz_m"][:, axis] / preset.cell_m).astype(np.int64) % pitch
    parallel = np.abs(sample["normal"][:, axis]) > 0.95 * 127
    apart = np.abs((np.arange(pitch)[:, None] - np.arange(pitch) + pitch // 2) % pitch - pitch // 2)
    twice = (apart <= preset.clip_cells) @ np.bincount(layers, minlength=pitch)
    grazing = (apart <= GRAZING_CELLS) @ np.bincount(layers[parallel], minlength=pitch)
    return int(np.argmin(twice + GRAZING_COST * grazing))
