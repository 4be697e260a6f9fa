from functools import cache

import cv2
import numpy as np
import pytest

from capture_server.qa.protocol import ProtocolSettings, check_photos
from capture_server.qa.sharpness import measure_photo
from tests.ingest.photo.writers import described

SIZE = (1752, 1168)


@cache
def wall(objects):
    """A shaded wall with a soft shadow, and boxes in front of it."""
    rng = np.random.default_rng(objects)
    y, x = np.indices(SIZE[::-1], np.float32)
    image = np.uint8(150 + x / 60 + 10 * np.tanh((y - x / 3 - 300) / 12))
    for _ in range(objects):
        box = cv2.boxPoints((rng.uniform(200, 1000, 2), rng.uniform(80, 400, 2), rng.uniform(0, 90)))
        cv2.fillPoly(image, [np.int32(box)], int(rng.integers(20, 110)), cv2.LINE_AA)
    return image


def measured(grey, noise=2):
    noisy = grey + noise * np.random.default_rng(0).standard_normal(grey.shape, np.float32)
    return measure_photo(cv2.cvtColor(np.uint8(np.clip(noisy, 0, 255)), cv2.COLOR_GRAY2BGR))


def shaken(grey, degrees, length_px=16):
    reach = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]) * length_px / 2
    kernel = cv2.line(np.zeros((41, 41), np.float32), np.int32(20.5 - reach), np.int32(20.5 + reach), 1)
    return cv2.filter2D(grey, -1, kernel / kernel.sum())


def accused(*pictures):
    qualities = {str(number): measured(grey) for number, grey in enumerate(pictures)}
    findings = check_photos([described(name) for name in qualities], qualities, ProtocolSettings())
    return [int(name) for finding in findings if finding.code == "blurred_photo" for name in finding.photos]


@pytest.mark.parametrize("objects", [2, 40])
def test_shake_in_any_direction_is_found_among_sharp_photos(objects):
    sharp = wall(objects)
    assert accused(sharp, *(shaken(sharp, degrees) for degrees in (0, 35, 90, 135)), wall(0)) == [1, 2, 3, 4]


@pytest.mark.parametrize("degrees", [0, 50])
def test_soft_sunlight_is_no_blur_and_hides_none(degrees):
    y, x = np.indices(SIZE[::-1], np.float32)
    slats = np.sin((x * np.cos(np.radians(degrees)) + y * np.sin(np.radians(degrees))) / 10) > 0
    sunlit = wall(10) * (0.4 + cv2.GaussianBlur(np.float32(slats & (x > 500)), (0, 0), 4))
    assert accused(sunlit, shaken(sunlit, degrees), shaken(sunlit, degrees + 90)) == [1, 2]


def test_thin_lines_that_shake_draws_out_are_no_proof_of_sharpness():
    wired = wall(40).copy()
    wired[:, 1300:1700:80] = wired[:, 1301:1700:80] = 0
    assert accused(wired, shaken(wired, 0)) == [1]


def test_a_set_that_is_all_out_of_focus_is_found():
    assert accused(*(cv2.GaussianBlur(wall(objects), (0, 0), 4) for objects in (2, 10, 40))) == [0, 1, 2]


@pytest.mark.parametrize("sigma_px", [2, 4])
@pytest.mark.parametrize("contrast", [1, 0.3])
def test_blur_is_the_sigma_whatever_the_contrast(sigma_px, contrast):
    grey = cv2.GaussianBlur(wall(10), (0, 0), sigma_px) * contrast
    assert measured(grey, noise=0.5).blur_px == pytest.approx(sigma_px, rel=0.25)


@pytest.mark.parametrize("grey", [wall(0), np.zeros((1, 1)), np.zeros((1, 1500)), np.full((12, 20), 255)])
def test_a_picture_without_edges_is_not_judged(grey):
    assert measured(grey).blur_px is None


def test_in_reduced_photos_only_blur_that_stands_out_counts():
    sharp, smeared = (
        cv2.resize(g, (876, 584), interpolation=cv2.INTER_AREA) for g in (wall(10), shaken(wall(10), 45, 12))
    )
    assert accused(sharp, smeared, sharp) == [1]
    assert accused(*[cv2.GaussianBlur(sharp, (0, 0), 1.2)] * 3) == []


def test_clipped_shares():
    quality = measured(np.tile([255] * 30 + [128] * 60 + [0] * 10, (50, 1)), noise=0)
    assert (quality.white_share, quality.dark_share) == (0.3, 0.1)
