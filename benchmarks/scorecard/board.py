"""A chequerboard of cubes that splits a room into two halves, both of which the images can see."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from calibration.geometry.lens import resized, to_camera
from capture_server.result import Result
from capture_server.result.tables import FrameRow, PhotoRow
from ingest.arrays import Floats, Ints

CUBES_M = (3.0, 2.5, 2.0, 1.5, 1.25, 1.0, 0.75, 0.5)
"""The largest that will do is taken: an error that reaches further than a cube is in both halves, and stays hidden."""
LEAST_SHARE, OF_VIEWS = 0.25, 0.8
"""A board will do if each half fills a quarter of most views. With less, too few images are placed in both."""
PLACEMENTS = 40
"""Of the board, tried at each size."""
MOST_VIEWS, VIEW_SIZE = 40, (24, 16)
BOARD_FROM_WORLD = Rotation.from_euler("zyx", (25, 35, 20), degrees=True)
"""Askew, so that no wall or floor lies along a cube's face, where its noise would put it in both halves."""


@dataclass(frozen=True)
class Board:
    cube_m: float
    offset: Floats
    """(3,) in cubes."""

    def half_of(self, world_m: Floats) -> Ints:
        """(n,) 0 or 1 for (n, 3) points."""
        cubes = np.floor(BOARD_FROM_WORLD.apply(world_m) / self.cube_m + self.offset)
        return cubes.sum(axis=1).astype(int) % 2


def choose_board(views: Sequence[Floats]) -> Board:
    """Each view is the (n, 3) points of the scan that an image shows."""

    def balance(board: Board) -> float:
        shares = np.array([board.half_of(view).mean() for view in views])
        return float(np.quantile(np.minimum(shares, 1 - shares), 1 - OF_VIEWS))

    offsets = np.random.default_rng(0).random((PLACEMENTS, 3))
    for cube_m in CUBES_M:
        board = max((Board(cube_m, offset) for offset in offsets), key=balance)
        if balance(board) >= LEAST_SHARE:
            break
    return board


def views_of(result: Result) -> list[Floats]:
    """Those of the `ok` photos, if there are any: each is placed alone, while odometry helps a frame along."""
    photos, frames = ([row for row in rows if row.status == "ok"] for rows in (result.photos, result.frames))
    rows = photos or frames
    views = (_seen(result, row) for row in rows[:: len(rows) // MOST_VIEWS + 1])
    return [view for view in views if len(view)]


def _seen(result: Result, row: PhotoRow | FrameRow) -> Floats:
    lens, world_from_cam = resized(result.lens_of(row), VIEW_SIZE), row.matrix()
    z_m = result.scan.render(lens, world_from_cam).z_m
    lines, columns = np.nonzero(z_m > 0)
    plane = to_camera(lens).cam_from_img(np.c_[columns, lines] + 0.5)
    in_cam_m = np.c_[plane, np.ones(len(plane))] * z_m[lines, columns, None]
    return in_cam_m[np.isfinite(in_cam_m).all(axis=1)] @ world_from_cam[:3, :3].T + world_from_cam[:3, 3]
