import json

import cv2
import numpy as np
import pycolmap
import pytest
from scipy.spatial.transform import Rotation

from calibration.geometry.lens import from_camera, ideal_lens
from calibration.lens.undistort import Undistorter, pinhole_of, widest_pinhole
from ingest.photo.calibration import read_calibrations
from tests.capture_server.dataset.export.readers import assert_complete, load, picture
from tests.ingest.photo import writers

PARAMS = [540, 541, 603.5, 398.2, -0.03, -0.005, -0.0015, 0.0001]
FISHEYE = pycolmap.Camera(model="OPENCV_FISHEYE", width=1200, height=800, params=PARAMS)
RAYS = np.array([(x, y, 1.0) for x in (-0.9, 0, 0.7) for y in (-0.5, 0.05, 0.6)])


def spots(pixels, size=(1200, 800)):
    u, v = (np.arange(side) + 0.5 for side in size)
    image = sum(np.outer(np.exp(-((v - y) ** 2) / 72), np.exp(-((u - x) ** 2) / 72)) for x, y in pixels)
    return cv2.cvtColor((250 * image).round().astype(np.uint8), cv2.COLOR_GRAY2BGR)


def centres(image, near, reach):
    """Of the bright spots, with the first pixel's centre at 0.5."""
    v, u = np.indices(image.shape[:2]) + 0.5
    weights = [image[..., 0].astype(float) ** 4 * (np.hypot(u - x, v - y) < reach) for x, y in near]
    return np.array([(np.average(u, weights=w), np.average(v, weights=w)) for w in weights])


@pytest.mark.parametrize("width", [1200, 701, 300])
def test_points_land_where_the_pinhole_puts_them(width):
    lens = from_camera(FISHEYE)
    pinhole = widest_pinhole(lens, width)
    undistort, expected = Undistorter(lens, pinhole), RAYS[:, :2] * pinhole[:2] + pinhole[2:4]
    found = centres(undistort(spots(FISHEYE.img_from_cam(RAYS))), expected, width / 30)
    assert np.abs(found - expected).max() < 0.15 and np.abs(found - expected)[4].max() < 0.02
    assert undistort.valid.all()


def test_a_rolling_shutters_turn_is_undone():
    lens, pinhole, turn_rad = ideal_lens((1200, 800), 500), ideal_lens((1200, 800), 510), np.array([0.01, -0.02, 0.01])
    pixels = RAYS[:, :2] * 500 + (600, 400)
    for _ in range(5):
        turned = Rotation.from_rotvec(np.outer(pixels[:, 1] / 800 - 0.5, turn_rad)).inv().apply(RAYS)
        pixels = turned[:, :2] / turned[:, 2:] * 500 + (600, 400)
    expected = RAYS[:, :2] * 510 + (600, 400)
    assert np.abs(centres(Undistorter(lens, pinhole, turn_rad)(spots(pixels)), expected, 30) - expected).max() < 0.2


@pytest.mark.parametrize("width", [150, 200, 300, 420])
def test_stripes_too_fine_for_the_result_fade(width):
    lens = from_camera(FISHEYE)
    pinhole = widest_pinhole(lens, width)
    undistort, middle = Undistorter(lens, pinhole), slice(width * 9 // 20, width * 11 // 20)

    def contrast(cycles_per_px):
        stripes = 128 + 100 * np.sin(2 * np.pi * cycles_per_px * pinhole[0] / lens[0] * np.arange(1200))
        return undistort(np.tile(stripes.astype(np.uint8), (800, 1)))[width // 3, middle].std() / 70.7

    assert contrast(0.15) > 0.8
    assert max(map(contrast, (0.8, 0.95, 1.1, 1.3))) < np.sinc(0.8), "more than the exact mean over each pixel leaves"


def test_no_masked_pixel_has_a_part_in_a_usable_one():
    mask = np.where(np.random.default_rng(0).random((800, 1200)) < 3e-4, 0, 255).astype(np.uint8)
    for width in (1200, 420):
        undistort = Undistorter(from_camera(FISHEYE), widest_pinhole(from_camera(FISHEYE), width))
        usable = undistort.mask(mask) == 255
        assert usable.mean() > 0.7 and not undistort(~mask)[usable].any()


def test_what_lies_past_a_fold_in_the_lens_is_invalid():
    barrel = from_camera(pycolmap.Camera(model="SIMPLE_RADIAL", width=400, height=300, params=[300, 200, 150, -0.15]))
    valid = Undistorter(barrel, pinhole_of((400, 300), 150)).valid
    assert cv2.connectedComponents(valid)[0] == 2 and valid[150, 200] and not valid[150, 0]


def test_ocamcalibs_model_gives_the_same_rays(tmp_path):
    taylor, centre = [340, 0, -1.2e-3, 1.4e-6, -3e-9], np.array([540.2, 380.7])
    stated = {
        "taylor_coefficient": taylor,
        "distortion_center": centre.tolist(),
        "stretch_matrix": [[1.003, 0], [0, 1]],
    }
    (tmp_path / "lens.json").write_text(json.dumps(stated))
    (camera,) = read_calibrations(tmp_path / "lens.json", size=(1032, 778))
    offsets = np.random.default_rng(0).uniform(-300, 300, (50, 2))
    rays = np.c_[offsets, np.polyval(taylor[::-1], np.hypot(*offsets.T))]
    np.testing.assert_allclose(camera.img_from_cam(rays), offsets * (1.003, 1) + centre + 0.5, atol=0.2)


def test_the_command_with_a_known_lens(capture_command, tmp_path):
    (photos := tmp_path / "photos").mkdir()
    cv2.imwrite(str(photos / "my shot.jpg"), spots(FISHEYE.img_from_cam(RAYS)))
    (photos / "cut.jpg").write_bytes((photos / "my shot.jpg").read_bytes()[:9000])
    run = capture_command("undistort", photos, "--out", tmp_path / "out")
    assert run.returncode == 2 and "--lens" in run.stderr

    (tmp_path / "cameras.txt").write_text(f"1 OPENCV_FISHEYE 1200 800 {' '.join(map(str, PARAMS))}")
    options = "--lens", tmp_path / "cameras.txt", "--width", 600, "--fov", 140, "--png"
    run = capture_command("undistort", photos, "--out", tmp_path / "out", *options)
    assert run.returncode == 0 and "cut.jpg is left out" in run.stdout, run.stderr
    assert_complete(tmp_path / "out")
    fx, fy, cx, cy = map(float, (tmp_path / "out/cameras.txt").read_text().split()[-4:])
    assert (fx, cx, cy) == (pytest.approx(300 / np.tan(np.radians(70))), 300, 200)
    image, mask = (picture(tmp_path / f"out/{kind}/my_shot.png") for kind in ("images", "masks"))
    expected = RAYS[:, :2] * (fx, fy) + (cx, cy)
    assert np.abs(centres(image, expected, 12) - expected).max() < 0.15
    assert mask[200, 300] == 255 and mask[0, 300] == 0


def test_the_command_with_a_recovered_lens(capture_command, result, room, tmp_path):
    assert capture_command("undistort", result, "--out", tmp_path).returncode == 0
    assert len(list(tmp_path.glob("images/*"))) == len(list(room.glob("capture/dslr/*")))
    true_focal_px = widest_pinhole(from_camera(pycolmap.Camera(**load(room / "truth/facts.json")["lens"])), 876)[0]
    assert load(tmp_path / "manifest.json")["cameras"]["1"]["params"][0] == pytest.approx(true_focal_px, rel=0.005)


def test_one_calibration_is_not_applied_to_two_lenses(capture_command, tmp_path):
    for focal_mm in (16, 35):
        shot = writers.jpeg(writers.picture(focal_mm), writers.exif_bytes(FocalLength=focal_mm))
        writers.save(tmp_path / f"photos/{focal_mm}.jpg", shot)
    (tmp_path / "photos/cameras.txt").write_text(f"1 OPENCV_FISHEYE 1200 800 {' '.join(map(str, PARAMS))}")
    run = capture_command("undistort", tmp_path / "photos", "--out", tmp_path / "out")
    assert run.returncode == 2 and "16.jpg, 35.jpg differ" in run.stderr
