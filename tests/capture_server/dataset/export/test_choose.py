from urllib.parse import unquote

import numpy as np
import pycolmap
from scipy.spatial.transform import Rotation

from calibration.geometry.poses import pose
from capture_server.dataset.export.choose import far_views, spaced_frames
from capture_server.dataset.export.files import safe_stems
from capture_server.result.colmap import write_model
from capture_server.result.tables import PhotoRow

AWKWARD = [
    "a b.JPG",
    "a_b.jpg",
    "A_B.HIF",
    "line\nbreak.JPG",
    "x/../=1+1.JPG",
    "-rf.JPG",
    "50%20.JPG",
    "{0}\u2028é.JPG",
]


def walk(x_m):
    return pose(np.tile(np.eye(3), (len(x_m), 1, 1)), np.outer(x_m, (1, 0, 0)))


def test_frames_are_spaced_by_motion_and_not_by_time():
    x_m = np.r_[np.zeros(500), np.linspace(0, 2, 300)] + np.random.default_rng(0).normal(0, 0.001, 800)
    steps_m = np.diff(x_m[spaced_frames(walk(x_m), np.random.default_rng(1).random(800))])
    assert len(steps_m) > 10 and steps_m.min() >= 0.1 and steps_m.max() < 0.19


def test_the_sharpest_frame_of_each_stretch_is_taken():
    blur_px = np.where(np.arange(400) % 7 == 3, 0.5, 4)
    assert set(blur_px[spaced_frames(walk(np.arange(400) / 200), blur_px)[:-1]]) == {0.5}


def test_frames_go_on_after_a_gap():
    x_m = np.r_[0, 5, 5.01, 10]
    assert spaced_frames(walk(x_m), np.array([1, 2, 1, 1])) == [0, 2, 3]


def test_test_views_are_those_off_the_path():
    poses = walk(np.arange(40) * 0.1)
    poses[5, 1, 3] = poses[17, 2, 3] = poses[39, 1, 3] = 0.5
    poses[30, :3, :3] = Rotation.from_euler("y", 60, degrees=True).as_matrix()
    assert far_views(poses) == {5, 17, 30, 39}
    assert [len(far_views(walk(np.arange(count)))) for count in (1, 2, 400)] == [0, 1, 20]


def test_stems_are_distinct_and_harmless():
    stems = safe_stems(AWKWARD).values()
    assert len({stem.casefold() for stem in stems}) == len(AWKWARD)
    assert all(stem.replace("_", "").isalnum() for stem in stems)


def test_a_colmap_model_survives_any_name(tmp_path):
    place = {"tx": 0, "ty": 0, "tz": 0, "qx": 0, "qy": 0, "qz": 0, "qw": 1}
    rows = [PhotoRow(name=name, status="ok", camera_id=1, **place) for name in AWKWARD]
    write_model(tmp_path, {1: pycolmap.Camera(model="PINHOLE", width=4, height=4, params=[4, 4, 2, 2])}, rows)
    assert [unquote(image.name) for _, image in sorted(pycolmap.Reconstruction(tmp_path).images.items())] == AWKWARD
    lines = (tmp_path / "images.txt").read_text(encoding="utf-8").splitlines()
    assert [len(line.split()) for line in lines if line and line[0] != "#"] == [10] * len(AWKWARD)
