"""From the apps' conventions to the project's."""

import numpy as np

from ingest.arrays import Floats


def from_quaternions(xyzw: Floats, positions_m: Floats) -> Floats:
    """(n, 4, 4). A quaternion that is not of unit length gives a scaled rotation, so that the fault stays visible."""
    x, y, z, w = xyzw.T
    poses = np.tile(np.eye(4), (len(xyzw), 1, 1))
    with np.errstate(all="ignore"):
        rotations = [
            [w * w + x * x - y * y - z * z, 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), w * w - x * x + y * y - z * z, 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), w * w - x * x - y * y + z * z],
        ]
    poses[:, :3, :3] = np.moveaxis(np.array(rotations), 2, 0)
    poses[:, :3, 3] = positions_m
    return poses


def from_arkit_axes(poses: Floats) -> Floats:
    """ARKit's camera has y up and z backward."""
    return poses * np.array([1, -1, -1, 1])


def pinhole(matrices: Floats) -> Floats:
    """fx, fy, cx, cy of (..., 3, 3) camera matrices."""
    return matrices[..., [0, 1, 0, 1], [0, 1, 2, 2]]
