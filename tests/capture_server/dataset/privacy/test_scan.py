import numpy as np
from scipy.spatial.transform import Rotation

from calibration.geometry.lens import ideal_lens, ray_grid
from calibration.geometry.poses import pose
from capture_server.dataset.privacy.scan import rendered_depth_mm
from capture_server.result.surface import ScanSurface
from tests.calibration import box


def test_depth_finer_than_the_scan_lies_on_a_surface_and_never_between_two():
    lens, turn = ideal_lens((1600, 1200), 1900), Rotation.from_euler("y", 25, degrees=True).as_matrix()
    origin, rays = np.array([-0.5, 0, -0.6]), ray_grid(lens)
    z_m = rendered_depth_mm(ScanSurface(box.surface(), np.zeros(3)), lens, pose(turn, origin)) / 1000
    errors_m = np.abs(z_m - box.ranges_m(origin, rays @ turn.T) * rays[..., 2])
    assert np.percentile(errors_m, 90) < 0.001

    points = origin + (rays * (z_m / rays[..., 2])[..., None]) @ turn.T
    on_board, on_wall = np.abs(points[..., 2] - box.BOARD_Z_M) < 0.02, np.abs(points).max(-1) > box.HALF_M - 0.02
    assert on_board.mean() > 0.1 and on_wall.mean() > 0.1 and (on_board | on_wall).all()
