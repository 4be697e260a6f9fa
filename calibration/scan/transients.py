"""What stood in one station's view and was gone in another's: a person, a tripod, a door that swung."""

from collections.abc import Sequence

import numpy as np

from calibration.scan.panorama import Panorama, carried, cells_of, lengths
from calibration.scan.voxels import Voxels
from ingest.arrays import Floats, Ints

CLEAR_M = 0.15
"""A cube is seen through if all around its direction lies this much further: over two cubes, and any error of pose."""
WITNESS_M = 6.0
"""From further away, a station's panorama is too coarse to prove that a thin thing is not there."""


def transient_cubes(cubes: Sequence[Voxels], panoramas: Sequence[Panorama], cloud_from_view: Floats) -> list[Ints]:
    """For each station, the keys of the cubes that it alone has, and that another station looked through."""
    keys, counts = np.unique(np.concatenate([station.keys for station in cubes]), return_counts=True)
    transients = []
    for own, station in enumerate(cubes):
        alone = station.where(counts[np.searchsorted(keys, station.keys)] == 1)
        seen_through = np.zeros(len(alone.keys), bool)
        for other, (panorama, pose) in enumerate(zip(panoramas, cloud_from_view, strict=True)):
            if other == own:
                continue
            near = np.flatnonzero(lengths(alone.xyz_m - pose[:3, 3]) < WITNESS_M)
            xyz_m = carried(np.linalg.inv(pose), alone.xyz_m[near])
            seen_through[near] |= lengths(xyz_m) + CLEAR_M < panorama.clear_m[cells_of(xyz_m, panorama.rows)]
        transients.append(alone.keys[seen_through])
    return transients
