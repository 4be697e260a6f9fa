import numpy as np
import pytest

from calibration.geometry.lens import ideal_lens
from calibration.geometry.poses import moved, step_between
from calibration.registration.judge.reliability import agreement_bar
from calibration.registration.locate.rivals import clearly_best
from calibration.registration.refine.appearance import Likeness, likeness
from calibration.registration.refine.comparison import Comparison, Placed, guide_for, settle
from calibration.settings import ReliabilitySettings
from tests.calibration import box

POSE = moved(np.eye(4), np.array([0.2, 0.5, 0.1, 0.1, 0.1, -0.4]))
SETTINGS = ReliabilitySettings()


@pytest.mark.parametrize("lens", [ideal_lens((640, 480), 450), ideal_lens((750, 500), 260, fisheye=True)])
def test_a_rough_pose_settles_within_a_millimetre_whatever_the_exposure(lens):
    darker = (0.6 * box.photograph(lens, POSE)).astype(np.uint8)
    rough = moved(POSE, np.array([0.004, -0.003, 0.005, 0.01, -0.01, 0.01]))
    world_from_cam, comparison = settle(box.surface(), darker, lens, rough)
    assert np.linalg.norm(step_between(POSE, world_from_cam)[3:]) < 0.001
    assert comparison.agreement > SETTINGS.convincing_agreement


def test_the_same_shape_with_other_pictures_does_not_agree():
    lens = ideal_lens((640, 480), 450)
    elsewhere = box.photograph(lens, moved(POSE, np.array([0, np.pi, 0, 0, 0, 0])))
    assert settle(box.surface(), elsewhere, lens, POSE).comparison.agreement < SETTINGS.least_agreement


def test_what_shows_through_cracks_in_the_scan_is_not_held_against_an_image():
    lens = ideal_lens((640, 480), 450)
    image, guide = box.photograph(lens, POSE), guide_for(box.surface(), lens, POSE)
    guide.rgb[::8] = 255
    assert likeness(image, guide).share < 0.5
    guide.range_m[::8] += 3
    assert likeness(image, guide).share > 0.9


@pytest.mark.parametrize("patches, agreement, clear", [(200, 0.75, True), (17, 0.75, False), (2, 0.1, True)])
def test_a_lead_over_a_rival_must_be_more_than_a_few_patches(patches, agreement, clear):
    lens, blank = ideal_lens((640, 480), 450), np.full((480, 640), 128, np.uint8)
    own = Placed(POSE, Comparison(None, None, np.ones(30, bool), 0.99))
    rival = Placed(np.eye(4), Comparison(None, None, np.ones(patches, bool), agreement))
    assert (clearly_best(box.surface(), blank, lens, [own, rival], 0.08) is own) == clear


def bar(agreements, foreign=0):
    return agreement_bar(np.array(agreements), np.arange(len(agreements)) < foreign, SETTINGS)


def test_a_poor_scan_lowers_the_bar_but_a_few_lucky_images_do_not():
    assert bar(30 * [0.95]) == bar(3 * [0.65]) == SETTINGS.convincing_agreement
    assert bar(30 * [0.65]) < 0.6
    assert bar(6 * [0.65] + 24 * [0]) == SETTINGS.unaided_agreement


def test_images_that_show_another_floor_raise_the_bar_for_the_rest():
    assert bar(30 * [0.65], foreign=2) < 0.6
    assert bar(30 * [0.65], foreign=10) == SETTINGS.unaided_agreement


def test_a_detail_tells_two_places_apart_unless_it_lies_at_an_outline():
    everywhere, nowhere, detail = np.ones((60, 80), bool), np.zeros((60, 80), bool), np.zeros((60, 80), bool)
    detail[20:28, 30:38] = True
    own, rival = Likeness(1.0, everywhere, nowhere), Likeness(0.95, ~detail, detail)
    assert own.tells_from(rival, nowhere)
    assert not own.tells_from(rival, detail & (np.arange(80) == 34))
