import numpy as np
import pytest

from calibration.geometry.lens import ideal_lens
from calibration.geometry.poses import moved, step_between
from calibration.registration.judge.places import clearly_best, contenders, off_the_walk, telling_details
from calibration.registration.photos import CONVINCING, WORTH_REPORTING
from calibration.registration.refine import patches
from calibration.registration.refine.appearance import likeness
from calibration.registration.refine.comparison import Comparison, Placed, guide_for, settle
from tests.calibration import box

POSE = moved(np.eye(4), np.array([0.2, 0.5, 0.1, 0.1, 0.1, -0.4]))


@pytest.mark.parametrize("lens", [ideal_lens((640, 480), 450), ideal_lens((750, 500), 260, fisheye=True)])
def test_a_rough_pose_settles_within_a_millimetre_whatever_the_exposure(lens):
    darker = (0.6 * box.photograph(lens, POSE)).astype(np.uint8)
    rough = moved(POSE, np.array([0.004, -0.003, 0.005, 0.01, -0.01, 0.01]))
    world_from_cam, comparison = settle(box.surface(), darker, lens, rough)
    assert np.linalg.norm(step_between(POSE, world_from_cam)[3:]) < 0.001
    assert comparison.agreement > CONVINCING


def test_the_same_shape_with_other_pictures_does_not_agree():
    lens = ideal_lens((640, 480), 450)
    elsewhere = box.photograph(lens, moved(POSE, np.array([0, np.pi, 0, 0, 0, 0])))
    assert settle(box.surface(), elsewhere, lens, POSE).comparison.agreement < WORTH_REPORTING


def test_what_shows_through_cracks_in_the_scan_is_not_held_against_an_image():
    lens = ideal_lens((640, 480), 450)
    image, guide = box.photograph(lens, POSE), guide_for(box.surface(), lens, POSE)
    guide.rgb[::8] = 255
    assert likeness(image, guide).share < 0.5
    guide.range_m[::8] += 3
    assert likeness(image, guide).share > 0.9


def test_seams_in_the_scans_colour_are_not_held_against_a_blank_wall_but_a_poster_is():
    lens = ideal_lens((640, 480), 450)
    image, guide = box.photograph(lens, POSE), guide_for(box.surface(), lens, POSE)
    image[:, :400], guide.rgb[:, :80] = 150, 150
    stripes = np.flatnonzero(np.arange(80) // 10 % 2)
    guide.rgb[:, stripes] = 175
    assert likeness(image, guide).share > 0.9
    guide.rgb[:, stripes] = 40
    assert likeness(image, guide).share < 0.6


def test_only_distinct_places_that_trail_by_little_are_contenders():
    def placed(x_m, agreement):
        comparison = Comparison(None, patches.Tests(None, np.ones(30, bool), None), agreement**2)
        return Placed(moved(POSE, np.array([0, 0, 0, x_m, 0, 0])), comparison)

    places = [placed(0, 0.9), placed(0.05, 0.89), placed(2.4, 0.7), placed(4.8, 0.6)]
    assert [kept.comparison.agreement for kept in contenders(places, 0.08)] == pytest.approx([0.9, 0.7])


def test_details_speak_for_the_place_that_has_them():
    lens, turned = ideal_lens((640, 480), 450), moved(POSE, np.array([0, np.pi, 0, 0, 0, 0]))
    places = [turned, POSE]
    details = telling_details(box.surface(), box.photograph(lens, POSE), lens, places)
    assert clearly_best([details]) == [1]
    assert clearly_best([telling_details(box.surface(), np.full((480, 640), 128, np.uint8), lens, places)]) == [None]


def test_a_flawed_scan_needs_more_detail_to_tell_places_apart():
    modest, glints, alone = np.array([[0, 150], [2, 0]]), np.array([[0, 120], [100, 0]]), np.zeros((1, 1), int)
    assert clearly_best([modest, alone]) == [0, 0]
    assert clearly_best([modest, alone, glints, glints]) == [None, 0, None, None]


def test_a_photo_is_doubted_where_its_neighbours_stand_at_its_rival_but_a_walk_may_go_next_door():
    here, next_door = np.array([[0.0, 0, 0], [6, 0, 0]]), 1
    assert np.flatnonzero(off_the_walk([here] * 7, [0, 0, None, next_door, 0, 0, 0])).tolist() == [3]
    assert not off_the_walk([here] * 8, 4 * [0] + 4 * [next_door]).any()
    assert not off_the_walk([here], [0]).any()
