"""A room whose depth and colour can be worked out by hand: a box with a board standing free in it."""

from functools import cache

import numpy as np

from calibration.geometry.lens import ray_grid
from calibration.scan.surface import build_surface
from calibration.scan.voxels import voxelise

HALF_M, BOARD_Z_M, BOARD_HALF_M = 1.5, 0.8, 0.3
_RNG = np.random.default_rng(1)
_WAVES, _PHASES = _RNG.normal(0, 45, (3, 12)), _RNG.uniform(0, 6, 12)


def grey_at(xyz_m):
    return np.clip(128 + 16 * np.sin(xyz_m @ _WAVES + _PHASES).sum(-1), 0, 255).astype(np.uint8)


def ranges_m(origin, rays):
    with np.errstate(divide="ignore", invalid="ignore"):
        walls = ((np.sign(rays) * HALF_M - origin) / rays).min(-1, initial=np.inf, where=rays != 0)
        board = (BOARD_Z_M - origin[2]) / rays[..., 2]
        hit = (board > 0) & (np.abs(origin + board[..., None] * rays)[..., :2].max(-1) < BOARD_HALF_M)
    return np.where(hit, board, walls)


def photograph(lens, world_from_cam):
    rays, origin = ray_grid(lens) @ world_from_cam[:3, :3].T, world_from_cam[:3, 3]
    return grey_at(origin + ranges_m(origin, rays)[..., None] * rays)


@cache
def surface():
    def square(half_m, offset_m):
        x, y = np.mgrid[-half_m + 0.004 : half_m : 0.008, -half_m + 0.004 : half_m : 0.008].reshape(2, -1)
        return np.c_[x, y, np.full(len(x), offset_m)]

    walls = [np.roll(square(HALF_M, side), axis, 1) for side in (-HALF_M, HALF_M) for axis in range(3)]
    xyz = np.concatenate([*walls, square(BOARD_HALF_M, BOARD_Z_M)]).astype(np.float32)
    return build_surface(voxelise(xyz, grey_at(xyz).repeat(3).reshape(-1, 3), np.ones(len(xyz), np.float32)))
