import numpy as np
import pycolmap
import pytest

from calibration.geometry.lens import from_camera, half_angle, pixels_of, ray_grid, rays_of, resized, to_camera
from ingest.findings import InputError

CAMERAS = {
    "SIMPLE_PINHOLE": [900, 500, 300],
    "SIMPLE_RADIAL": [900, 510, 290, -0.05],
    "OPENCV": [900, 905, 510, 290, 0.07, -0.08, 0.001, -0.002],
    "FULL_OPENCV": [900, 905, 510, 290, -0.1, 0.05, 0.001, -0.002, 0.01, 0, 0, 0],
    "RADIAL_FISHEYE": [450, 505, 295, -0.03, 0.002],
    "OPENCV_FISHEYE": [450, 451, 505, 295, -0.03, -0.005, -0.002, 0.0002],
}
PIXELS = np.random.default_rng(0).uniform((0, 0), (1000, 600), (500, 2))


def camera(model, params=None):
    return pycolmap.Camera(model=model, width=1000, height=600, params=params or CAMERAS[model])


@pytest.mark.parametrize("model", CAMERAS)
def test_rays_and_pixels_agree_with_colmap(model):
    lens = from_camera(camera(model))
    rays = rays_of(lens, PIXELS)
    np.testing.assert_allclose(camera(model).img_from_cam(rays), PIXELS, atol=1e-3)
    np.testing.assert_allclose(pixels_of(lens, 3 * rays), PIXELS, atol=1e-3)
    np.testing.assert_allclose(to_camera(lens).img_from_cam(rays), PIXELS, atol=1e-3)


def test_a_fisheye_sees_behind_itself():
    lens = from_camera(camera("OPENCV_FISHEYE", [300, 300, 500, 300, 0, 0, 0, 0]))
    corner = np.array([[0.0, 0.0]])
    angle = np.hypot(500, 300) / 300
    assert angle > np.pi / 2
    assert rays_of(lens, corner)[0, 2] == pytest.approx(np.cos(angle))
    np.testing.assert_allclose(pixels_of(lens, rays_of(lens, corner)), corner, atol=1e-3)
    assert half_angle(lens) == pytest.approx(angle, abs=0.01)


def test_no_ray_is_invented_where_the_polynomial_folds_back():
    lens = from_camera(camera("SIMPLE_RADIAL", [500, 500, 300, -0.5]))
    assert np.isnan(rays_of(lens, np.array([[0.0, 0.0]]))).all()
    assert half_angle(lens) == pytest.approx(np.arctan(np.sqrt(1 / 1.5)), abs=0.01)


def test_resizing_keeps_each_place_on_its_ray():
    lens = from_camera(camera("OPENCV_FISHEYE"))
    first_block_centre = np.array([[5.0, 5.0]])
    np.testing.assert_allclose(
        ray_grid(resized(lens, (100, 60)))[0, 0], rays_of(lens, first_block_centre)[0], atol=1e-6
    )


def test_a_model_that_would_be_misread_is_refused():
    with pytest.raises(InputError, match="rational FULL_OPENCV"):
        from_camera(camera("FULL_OPENCV", [900, 900, 500, 300, 0.1, 0, 0, 0, 0, 0.1, 0, 0]))
