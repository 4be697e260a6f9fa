import numpy as np
import pytest

from calibration.geometry.lens import ideal_lens
from calibration.geometry.poses import moved
from calibration.registration.judge.reliability import breaks_depth_rule, check_depth
from calibration.scan.render import render
from calibration.settings import ReliabilitySettings
from tests.calibration import box

POSE = moved(np.eye(4), np.array([0.1, -0.2, 0.3, 0.2, -0.1, -0.5]))
PHONE = ideal_lens((256, 192), 193)


def true_ranges_m(rays):
    return box.ranges_m(POSE[:3, 3], rays @ POSE[:3, :3].T)


@pytest.mark.parametrize("lens", [ideal_lens((64, 48), 48), PHONE, ideal_lens((300, 200), 90, fisheye=True)])
def test_depth_is_true_at_any_size_and_angle(lens):
    view = render(box.surface(), lens, POSE)
    errors = np.abs(view.range_m - true_ranges_m(view.rays))
    assert np.isnan(errors).mean() < 0.002
    assert np.nanmedian(errors) < 0.001
    assert (errors > 0.1).mean() < 0.01, "the board's outline has moved"


def test_colour_is_in_place():
    lens = ideal_lens((400, 300), 300)
    difference = render(box.surface(), lens, POSE).rgb[..., 0].astype(int) - box.photograph(lens, POSE)
    assert np.median(np.abs(difference)) < 5


def test_the_depth_rule_is_the_mean_over_the_pixels_that_both_have():
    rays = render(box.surface(), PHONE, POSE).rays
    z_m = (true_ranges_m(rays) * rays[..., 2]).astype(np.float32)
    z_m[:, :64] = np.nan
    settings = ReliabilitySettings()
    assert not breaks_depth_rule(check_depth(box.surface(), PHONE, POSE, z_m), settings)

    z_m[:96] -= 0.7
    blocked = check_depth(box.surface(), PHONE, POSE, z_m)
    assert blocked == pytest.approx((0.35, 0.75), abs=0.02)
    assert "differs" in breaks_depth_rule(blocked, settings)


def test_a_frame_that_cannot_be_compared_breaks_the_rule():
    outside = moved(np.eye(4), np.array([0, 0, 0, 0, 0, 3.0]))
    check = check_depth(box.surface(), PHONE, outside, np.ones((192, 256), np.float32))
    assert np.isnan(check.diff_m)
    assert "cannot be compared" in breaks_depth_rule(check, ReliabilitySettings())
    assert "no depth map" in breaks_depth_rule(None, ReliabilitySettings())
