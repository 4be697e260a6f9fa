import zlib  # noqa: F401  Before pycolmap.

import pycolmap
import pytest

from calibration.lens.photo_checks import calibrations_for, check_lenses
from tests.ingest.photo.writers import described

PHOTOS = [described("a"), described("b")]


def fisheye(width=1752, height=1168, fx=790, fy=791, cx=879, cy=585, k1=-0.03):
    return pycolmap.Camera(model="OPENCV_FISHEYE", width=width, height=height, params=[fx, fy, cx, cy, k1, 0, 0, 0])


@pytest.mark.parametrize("camera", [fisheye(), fisheye(1000, 667, 450, 450, 500, 333)])
def test_a_calibration_at_another_scale_fits(camera):
    assert check_lenses(PHOTOS, [camera]) == []
    assert calibrations_for((7008, 4672), [camera]) == [camera]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"fx": 16, "fy": 16}, "focal length in pixels"),
        ({"fy": 1000}, "two focal lengths"),
        ({"width": 7008, "height": 4672, "fx": 3160, "fy": 3160}, "principal point"),
        ({"k1": 40}, "distortion"),
        ({"height": 1314, "cy": 657}, "another shape"),
    ],
)
def test_a_faulty_calibration_is_named_once_and_not_used(fault, cause):
    (finding,) = check_lenses(PHOTOS, [fisheye(**fault)] * 2)
    assert finding.code == "intrinsics_implausible"
    assert cause in finding.message
    assert calibrations_for((7008, 4672), [fisheye(**fault)]) == []


def test_a_zoom_names_the_photos_that_differ_from_most():
    (finding,) = check_lenses([described("zoomed", focal_mm=24.0), *PHOTOS], [])
    assert (finding.code, finding.severity, finding.photos) == ("lens_changed", "warning", ("zoomed",))
    assert "24 mm" in finding.message
