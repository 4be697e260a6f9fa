"""How far the scan's colour lies from its true place, as unknowns to be solved with the poses.

A scanner's colour is stitched from many pictures, each a little off, while its geometry is good. All images that see a
place find its colour off by the same amount. With that amount as an unknown, they are tied to each other through the
surface, and the colour itself anchors the poses only as far as it proves to be right.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ingest.arrays import Floats, Ints

CUBES_M = (0.256, 1.024)
"""A patch's offset is the sum of its own and one for each of these cubes around it: about a hand's span, and one of a
scanner's pictures. Each lies inside the next, which keeps the factor of their normal equations sparse."""
KINDS = 2 * (1 + len(CUBES_M))
"""For the patch and each size of cube, offsets along the surface and across it. Each kind has a spread of its own."""
USUAL_PATCH_M = 0.003
"""A patch's own offset is taken to be larger, the more uncertain it is than this."""


class OffsetBasis(NamedTuple):
    jacobian: sparse.csr_array
    """(2 * observations, offsets) the change of each residual for a metre of each offset."""
    kinds: Ints
    """(offsets,)"""


def offset_basis(xyz_m: Floats, normals: Floats, slopes: Floats) -> OffsetBasis:
    """`slopes` (n, 2, 3) are the derivatives of each observation's residuals by its point.

    A patch or a cube has four offsets: a shift in space, taken along the surface, and one along the normal.
    """
    across = slopes @ normals[:, :, None]
    along = slopes - across * normals[:, None]
    cube_values = np.concatenate([along, across], axis=2)

    patch_of = np.unique(xyz_m, axis=0, return_inverse=True)[1]
    sigma_m = 1 / (np.linalg.norm(slopes[:, 0], axis=1) + 1e-9)
    patch_scale = np.bincount(patch_of, sigma_m)[patch_of] / np.bincount(patch_of)[patch_of] / USUAL_PATCH_M
    values = np.concatenate([patch_scale[:, None, None] * cube_values, *[cube_values] * len(CUBES_M)], axis=2)

    columns, kinds, count = [], [], 0
    for level, owner_of in enumerate([patch_of, *(_cube_numbers(xyz_m, width_m) for width_m in CUBES_M)]):
        owners = int(owner_of.max(initial=-1)) + 1
        columns.append(count + 4 * owner_of[:, None] + np.arange(4))
        kinds.append(np.tile(2 * level + np.array([0, 0, 0, 1]), owners))
        count += 4 * owners
    row_columns = np.hstack(columns).repeat(2, axis=0)
    starts = np.arange(len(row_columns) + 1) * row_columns.shape[1]
    jacobian = sparse.csr_array((values.ravel(), row_columns.ravel(), starts), shape=(len(row_columns), count))
    return OffsetBasis(jacobian, np.concatenate(kinds))


def _cube_numbers(xyz_m: Floats, width_m: float) -> Ints:
    corners = np.floor(xyz_m / width_m).astype(np.int64)
    return np.unique(corners @ np.array([1 << 40, 1 << 20, 1]), return_inverse=True)[1]
