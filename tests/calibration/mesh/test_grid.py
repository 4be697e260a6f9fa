import numpy as np
import pytest

from calibration.mesh.grid import grid_normals
from tests.calibration.mesh.shapes import HALF_M, off_surface_m, sweep


@pytest.mark.parametrize("columns", [360, 1800])
def test_normals_face_the_scanner_and_mixed_pixels_go(columns):
    xyz_m, row_column, mixed = sweep(columns=columns)
    normal, reach_m = grid_normals(xyz_m, row_column + 7)
    assert mixed.sum() > 10 and not reach_m[mixed].any()
    assert (reach_m[~mixed] > 0).mean() > 0.995
    assert off_surface_m(xyz_m[reach_m > 0]).max() < 0.003
    for axis in range(3):
        on_wall = (xyz_m[:, axis] < 0.002 - HALF_M[axis]) & (reach_m > 0)
        assert np.percentile(normal[on_wall, axis], 5) > 0.9


def test_returns_between_lost_ones_are_kept_and_reach_further():
    xyz_m, row_column, _ = sweep(board=False)
    kept = np.random.default_rng(0).random(len(xyz_m)) < 0.5
    reach_m = grid_normals(xyz_m[kept], row_column[kept])[1]
    assert (reach_m > 0).mean() > 0.9
    assert np.median(reach_m) > 1.2 * np.median(grid_normals(xyz_m, row_column)[1])


@pytest.mark.parametrize("grid", [lambda n: np.c_[n, 0 * n], lambda n: np.c_[n, n]], ids=["one column", "diagonal"])
def test_a_grid_that_is_not_the_sweep_is_of_no_use(grid):
    xyz_m = sweep()[0]
    assert grid_normals(xyz_m, grid(np.arange(len(xyz_m)))) is None
