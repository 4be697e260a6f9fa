"""Rigid transforms. A pose is a 4x4 array named `b_from_a`; a track is a stack of them."""

import numpy as np
from scipy.spatial.transform import Rotation

from calibration.kernels import kernel
from ingest.arrays import Floats

TYPICAL_RANGE_M = 2.0
SAME_POSE_M = 0.3
"""By `apart_m`. Guesses closer than this settle in the same place."""


def pose(rotation: Floats, translation: Floats) -> Floats:
    result = np.zeros((*rotation.shape[:-2], 4, 4))
    result[..., :3, :3], result[..., :3, 3], result[..., 3, 3] = rotation, translation, 1
    return result


def inverse(b_from_a: Floats) -> Floats:
    rotation = np.swapaxes(b_from_a[..., :3, :3], -1, -2)
    return pose(rotation, -(rotation @ b_from_a[..., :3, 3:])[..., 0])


def transform(b_from_a: Floats, points: Floats) -> Floats:
    return points @ b_from_a[:3, :3].T + b_from_a[:3, 3]


def moved(world_from_cam: Floats, step: Floats) -> Floats:
    """Turn each camera about its centre by step[:3] and shift it by step[3:], both along its own axes."""
    return world_from_cam @ pose(Rotation.from_rotvec(step[..., :3]).as_matrix(), step[..., 3:])


def step_between(start: Floats, end: Floats) -> Floats:
    """The step for which `moved(start, step)` is `end`."""
    relative = inverse(start) @ end
    return np.concatenate([Rotation.from_matrix(relative[..., :3, :3]).as_rotvec(), relative[..., :3, 3]], -1)


@kernel
def into_camera(world_from_cam: Floats, x: float, y: float, z: float) -> tuple[float, float, float]:
    m = world_from_cam
    x, y, z = x - m[0, 3], y - m[1, 3], z - m[2, 3]
    return (
        m[0, 0] * x + m[1, 0] * y + m[2, 0] * z,
        m[0, 1] * x + m[1, 1] * y + m[2, 1] * z,
        m[0, 2] * x + m[1, 2] * y + m[2, 2] * z,
    )


def apart_m(a: Floats, b: Floats) -> Floats:
    """How far two poses put what they see from each other, roughly."""
    step = step_between(a, b)
    return TYPICAL_RANGE_M * np.linalg.norm(step[..., :3], axis=-1) + np.linalg.norm(step[..., 3:], axis=-1)


def spaced(world_from_cam: Floats, spacing_m: float) -> list[int]:
    """Of a track, poses that lie this far apart."""
    chosen = [0] if len(world_from_cam) else []
    for k in range(1, len(world_from_cam)):
        if apart_m(world_from_cam[chosen[-1]], world_from_cam[k]) > spacing_m:
            chosen.append(k)
    return chosen
