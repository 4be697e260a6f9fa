import numpy as np
import pytest

from calibration.registration.judge.changes import ChangeMap, votes_of
from calibration.registration.judge.score import score_depths, score_images
from calibration.registration.judge.sequence import DENIAL
from calibration.registration.refine import patches
from calibration.registration.refine.comparison import Comparison
from calibration.registration.refine.patches import EDGE, TEXTURE
from calibration.scan.shell import NONE, Shell
from calibration.scan.surface import build_surface
from calibration.scan.voxels import voxelise
from tests.calibration import box

SPREAD = np.random.default_rng(0).uniform(-1, 1, (60, 2))
WALL, OTHER_WALL = np.c_[1.4 * SPREAD, np.full(60, box.HALF_M)], np.c_[np.full(60, box.HALF_M), 1.4 * SPREAD]
BOARD = np.c_[box.BOARD_HALF_M * SPREAD, np.full(60, box.BOARD_Z_M)]


@pytest.fixture(scope="module")
def shell():
    return Shell(box.surface())


def outcomes(*parts, kind=TEXTURE):
    """Each part is its places and the share of them that agree."""
    agrees = np.concatenate([np.arange(len(xyz_m)) < share * len(xyz_m) for xyz_m, share in parts])
    return patches.Tests(np.concatenate([xyz_m for xyz_m, _ in parts]), agrees, np.full(len(agrees), kind))


def scores(shell, *images, likeness=0.9):
    changes = ChangeMap(shell, votes_of(shell, images))
    return score_images(changes, [Comparison(None, tests, likeness) for tests in images])


def test_each_wall_is_one_plane_and_the_furniture_is_none(shell):
    (wall,), (other_wall,), (board,) = (set(shell.plane_of(each)) for each in (WALL, OTHER_WALL, BOARD))
    assert board == NONE
    assert len({wall, other_wall, NONE}) == 3


def test_a_scan_without_large_planes_objects_to_nothing():
    xyz = np.c_[np.random.default_rng(0).uniform(0, 1, (20_000, 2)), np.zeros(20_000)].astype(np.float32)
    table = build_surface(voxelise(xyz, np.zeros((len(xyz), 3), np.uint8), np.ones(len(xyz), np.float32)))
    assert scores(Shell(table), outcomes((xyz[:50], 0.9))) > 0


def test_one_wall_that_is_not_the_scans_is_another_room_but_other_furniture_is_not(shell):
    assert scores(shell, outcomes((WALL, 1), (OTHER_WALL, 0.15), (BOARD, 1))) < 0
    assert scores(shell, outcomes((WALL, 1), (OTHER_WALL, 0.9), (BOARD, 0))) > 0


def test_a_plane_that_fits_poorly_in_every_image_says_more_than_in_one(shell):
    def image(other_wall):
        return outcomes((WALL, 0.9), (OTHER_WALL[:12], other_wall), (BOARD, 0.9))

    in_all = scores(shell, *[image(0.33)] * 20, likeness=0.55)
    in_one, *others = scores(shell, image(0.33), *[image(0.9)] * 19, likeness=0.55)
    assert scores(shell, *[image(0.33)] * 20, likeness=0.95).min() > in_all.max() + 2
    assert in_all.max() < min(in_one, DENIAL) < 0 < min(others)


def test_edges_say_less_than_textures(shell):
    edges, textures = scores(shell, outcomes((WALL, 1), kind=EDGE), outcomes((WALL, 1)))
    assert 0 < edges < textures / 2


def test_a_view_that_is_unlike_the_scan_between_its_patches_scores_less(shell):
    assert scores(shell, outcomes((WALL, 1)), likeness=0.2) < 0 < scores(shell, outcomes((WALL, 1)))


def test_images_of_another_room_do_not_move_the_verdict_on_the_others(shell):
    right, foreign = outcomes((WALL, 0.85), (BOARD, 0.85)), outcomes((WALL, 0.25), (BOARD, 0.3))
    for count in (0, 20, 21, 80):
        found = scores(shell, *[right] * (100 - count), *[foreign] * count)
        assert np.array_equal(found > 0, np.arange(100) < 100 - count)


def test_the_score_falls_gradually_as_fewer_patches_agree(shell):
    found = [scores(shell, outcomes((WALL, share), (BOARD, share)))[0] for share in np.arange(60, 0, -1) / 60]
    assert found[0] > 0 > found[-1]
    assert np.abs(np.diff(found)).max() < (found[0] - found[-1]) / 8


def test_an_image_of_furniture_alone_goes_by_the_others_that_see_it(shell):
    alone = outcomes((BOARD, 1))
    assert scores(shell, alone, outcomes((WALL, 1), (BOARD, 0.3)))[0] < 0
    assert scores(shell, alone, outcomes((WALL, 1), (BOARD, 0.9)))[0] > 0
    assert scores(shell, alone, outcomes((WALL, 1)))[0] > 0


def test_images_that_fit_the_furniture_and_not_the_walls_cannot_confirm_each_other(shell):
    following, right = outcomes((WALL[:12], 0.3), (BOARD, 1)), outcomes((WALL, 0.95))
    assert (scores(shell, *[following] * 3, *[right] * 4) > 0).tolist() == 3 * [False] + 4 * [True]


def test_furniture_that_fits_only_where_the_walls_do_not_has_moved(shell):
    elsewhere, drawn_aside = outcomes((WALL, 0.95)), outcomes((WALL, 0.6), (BOARD, 1))
    changes = ChangeMap(shell, votes_of(shell, [elsewhere] * 6 + [drawn_aside] * 3))
    assert changes.changed(BOARD).all()
    assert not changes.changed(WALL).any()
    assert changes.pull_on(drawn_aside) > 0.5
    assert changes.pull_on(elsewhere) == 0


def test_views_that_furniture_fills_cannot_outvote_the_few_that_show_it_beside_the_walls(shell):
    filled, wide = outcomes((WALL[:12], 0.75), (BOARD, 1)), outcomes((WALL, 0.8), (BOARD, 0.05))
    assert ChangeMap(shell, votes_of(shell, [filled] * 6 + [wide] * 2)).changed(BOARD).all()


@pytest.mark.parametrize("walls, furniture", [(0.95, 0.8), (0.6, 0.35)])
def test_furniture_that_agrees_a_little_less_than_the_walls_has_not_moved(shell, walls, furniture):
    changes = ChangeMap(shell, votes_of(shell, [outcomes((WALL, walls), (BOARD, furniture))] * 5))
    assert changes.changed(BOARD).mean() < 0.1


@pytest.mark.parametrize("seeing_through, same_room", [(0, True), (6, True), (20, False)])
def test_depth_alone_bears_one_moved_chair_but_not_a_room_furnished_otherwise(seeing_through, same_room):
    stray_points = 0.03
    scores = score_depths(stray_points + 0.05 * (np.arange(40) < seeing_through))
    assert (scores.max() > 0) == same_room
