import numpy as np
import pytest

from calibration.lens.model import ideal_lens
from calibration.poses import moved, step_between
from calibration.registration.refine import settle
from calibration.reliability import agreement_bar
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


def test_a_poor_scan_lowers_the_bar_but_a_few_lucky_images_do_not():
    assert agreement_bar(np.full(30, 0.95), SETTINGS) == SETTINGS.convincing_agreement
    assert agreement_bar(np.full(30, 0.65), SETTINGS) < 0.6
    assert agreement_bar(np.r_[np.full(6, 0.65), np.zeros(24)], SETTINGS) == SETTINGS.convincing_agreement
