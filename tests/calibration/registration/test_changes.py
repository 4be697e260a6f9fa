import numpy as np
import pytest

from calibration.registration.judge.changes import resting_on_moved, shows_another_room
from calibration.registration.judge.displaced import Displaced
from calibration.registration.refine.comparison import Comparison
from calibration.scan.shell import NONE, Shell
from calibration.scan.surface import build_surface
from calibration.scan.voxels import voxelise
from tests.calibration import box

SPREAD = np.random.default_rng(0).uniform(-1, 1, (60, 2))
WALL, OTHER_WALL = np.c_[1.4 * SPREAD, np.full(60, box.HALF_M)], np.c_[np.full(60, box.HALF_M), 1.4 * SPREAD]
BOARD = np.c_[box.BOARD_HALF_M * SPREAD, np.full(60, box.BOARD_Z_M)]
NOWHERE = np.empty((0, 3))


@pytest.fixture(scope="module")
def shell():
    return Shell(box.surface())


def seen(*parts):
    """Each part is its patches and the share of them that agree."""
    agrees = np.concatenate([np.arange(len(xyz_m)) < share * len(xyz_m) for xyz_m, share in parts])
    return Comparison(None, np.concatenate([xyz_m for xyz_m, _ in parts]), agrees, agrees.mean())


def test_each_wall_is_one_plane_and_the_furniture_is_none(shell):
    (wall,), (other_wall,), (board,) = (set(shell.plane_of(each)) for each in (WALL, OTHER_WALL, BOARD))
    assert board == NONE
    assert len({wall, other_wall, NONE}) == 3


def test_a_scan_without_large_planes_objects_to_nothing():
    xyz = np.c_[np.random.default_rng(0).uniform(0, 1, (20_000, 2)), np.zeros(20_000)].astype(np.float32)
    table = build_surface(voxelise(xyz, np.zeros((len(xyz), 3), np.uint8), np.ones(len(xyz), np.float32)))
    assert not shows_another_room(Shell(table), seen((xyz[:50], 0)))


def test_one_wall_that_is_not_the_scans_is_another_room_but_other_furniture_is_not(shell):
    assert shows_another_room(shell, seen((WALL, 1), (OTHER_WALL, 0.15), (BOARD, 1)))
    assert not shows_another_room(shell, seen((WALL, 1), (OTHER_WALL, 0.5), (BOARD, 0)))


def test_images_that_fit_the_furniture_and_not_the_walls_cannot_confirm_each_other(shell):
    following, poor = seen((WALL[:12], 0.3), (BOARD, 1)), seen((WALL, 0.6), (BOARD, 0.6))
    assert resting_on_moved(shell, {0: following, 1: following, 2: following, 3: poor}, NOWHERE) == {0, 1, 2}


def test_an_image_of_furniture_alone_goes_by_the_others_that_see_it(shell):
    assert resting_on_moved(shell, {0: seen((BOARD, 1)), 1: seen((WALL, 1), (BOARD, 0.3))}, NOWHERE) == {0}
    assert not resting_on_moved(shell, {0: seen((BOARD, 1)), 1: seen((WALL, 1), (BOARD, 0.9))}, NOWHERE)
    assert not resting_on_moved(shell, {0: seen((BOARD, 1)), 1: seen((WALL, 1))}, NOWHERE)


def test_a_recording_is_a_witness_for_a_photo_of_furniture_alone(shell):
    past_it = [seen((WALL, 0.95), (BOARD, 0.2))] * 5
    moved_m = Displaced(shell, past_it).centres_m
    assert resting_on_moved(shell, {0: seen((BOARD, 1)), 1: seen((WALL, 1), (BOARD, 0.2))}, moved_m) == {0}
    assert resting_on_moved(shell, {0: seen((BOARD, 1))}, moved_m) == {0}


def test_furniture_that_fits_only_where_the_walls_do_not_has_moved(shell):
    elsewhere, drawn_aside = seen((WALL, 0.95)), seen((WALL, 0.6), (BOARD, 1))
    displaced = Displaced(shell, [elsewhere] * 6 + [drawn_aside] * 3)
    assert displaced.holds(BOARD).all()
    assert not displaced.holds(WALL).any()
    assert displaced.pulls(drawn_aside)
    assert displaced.pulls(seen((BOARD, 1)))
    assert not displaced.pulls(seen((WALL[:12], 1), (BOARD, 0.4)))


@pytest.mark.parametrize("walls, furniture", [(0.95, 0.8), (0.6, 0.35)])
def test_furniture_that_agrees_a_little_less_than_the_walls_has_not_moved(shell, walls, furniture):
    assert Displaced(shell, [seen((WALL, walls), (BOARD, furniture))] * 5).holds(BOARD).mean() < 0.1
