"""What the simulator's parts share. It repeats a little of the product, so that a mistake in one shows in the other."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

Array = NDArray[Any]
Rng = np.random.Generator
Item = TypeVar("Item")
Result = TypeVar("Result")

GAMMA = 2.2
WORKERS = min(os.cpu_count() or 1, 8)  # each holds a few full-size images


def in_parallel(function: Callable[[Item], Result], items: Sequence[Item], batch: int = 1) -> Iterator[Result]:
    """Like `map`, on threads. At most `batch` results for each thread are held at a time."""
    step = batch * WORKERS
    with ThreadPoolExecutor(WORKERS) as pool:
        for start in range(0, len(items), step):
            yield from pool.map(function, items[start : start + step])


def rigid(rotation: Rotation, translation_m: ArrayLike) -> Array:
    """(..., 4, 4) transforms that rotate, then translate."""
    matrices = rotation.as_matrix()
    transforms = np.tile(np.eye(4), (*matrices.shape[:-2], 1, 1))
    transforms[..., :3, :3], transforms[..., :3, 3] = matrices, translation_m
    return transforms


def upright(yaw_rad: float, translation_m: ArrayLike) -> Array:
    """A (4, 4) transform that keeps z up."""
    return rigid(Rotation.from_rotvec([0, 0, yaw_rad]), translation_m)


def looking(position_m: ArrayLike, heading_rad: ArrayLike, tilt_rad: ArrayLike, roll_rad: ArrayLike) -> Array:
    """(..., 4, 4) room_from_cam, with OpenCV's camera axes. Heading 0 looks along +x, and a positive tilt looks up."""
    angles = np.stack([np.subtract(heading_rad, np.pi / 2), np.subtract(tilt_rad, np.pi / 2), np.asarray(roll_rad)], -1)
    return rigid(Rotation.from_euler("ZXZ", angles), position_m)


def transformed(b_from_a: Array, points_in_a: Array) -> Array:
    return points_in_a @ b_from_a[:3, :3].T + b_from_a[:3, 3]


def gain_of(stops: ArrayLike) -> Array:
    """The factor on a picture's bytes that a change of exposure makes."""
    return 2 ** np.divide(stops, GAMMA)


def position_and_quaternion(pose: Array) -> list[float]:
    """tx, ty, tz, qx, qy, qz, qw."""
    return [*pose[:3, 3].tolist(), *Rotation.from_matrix(pose[:3, :3]).as_quat().tolist()]
