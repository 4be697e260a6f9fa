"""How fine the mesh is, and how it is cut into chunks."""

from dataclasses import dataclass

import numpy as np

from calibration.scan.surface import Surface

CELL_SPACINGS = 1.6
"""Cells any finer would hold too few points for Poisson reconstruction to use them."""
FINEST_CELL_M = 0.005
"""Keeps a room to minutes, however densely it was scanned."""
SPACING_SAMPLES = 100_000


@dataclass(frozen=True)
class Preset:
    voxel_m: float
    cell_m: float
    """Of the Poisson octree's finest level."""
    depth: int
    overlap_cells: int
    """Between neighbouring cubes. Each is clipped by half of it."""
    weld_m: float

    @property
    def clip_cells(self) -> int:
        return self.overlap_cells // 2

    @property
    def pitch_cells(self) -> int:
        """The width of a chunk: what is left of a cube after clipping."""
        return 2**self.depth - self.overlap_cells


PAPER = Preset(voxel_m=0.001, cell_m=0.5 / 2**9, depth=9, overlap_cells=150, weld_m=0.001)


def following(surface: Surface) -> Preset:
    """The default, from the spacing of the points on the typical square metre."""
    area_m2 = surface.area_m2[surface.level(0)]
    sample = area_m2[:: 1 + len(area_m2) // SPACING_SAMPLES].astype(float)
    spacing_m = np.sqrt(np.quantile(sample, 0.5, weights=sample, method="inverted_cdf"))
    cell_m = max(FINEST_CELL_M, round(float(CELL_SPACINGS * spacing_m), 4))
    return Preset(voxel_m=cell_m / 2, cell_m=cell_m, depth=8, overlap_cells=16, weld_m=cell_m)
