import csv

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration.geometry.poses import moved
from capture_server.result.tables import PhotoRow, pose_cells, poses_of, read_rows, write_rows


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text("=+-@'\t\r\n\",; é.a1", max_size=6))
def test_any_name_comes_back_and_is_never_a_formula(tmp_path_factory, name):
    path, row = tmp_path_factory.getbasetemp() / "names.csv", PhotoRow(name=name, status="unregistered", reason="why")
    write_rows(path, PhotoRow, [row])
    assert read_rows(path, PhotoRow) == [row]
    with path.open(newline="", encoding="utf-8") as file:
        [cells] = csv.DictReader(file)
    assert not cells["name"].startswith(("=", "+", "-", "@", "\t", "\r"))
    assert cells["tx"] == cells["sigma_mm"] == ""


def test_surveyed_poses_lose_nothing(tmp_path):
    poses, origin = moved(np.eye(4), np.random.default_rng(0).normal(size=(20, 6))), np.array([690000.0, 5334000, 512])
    write_rows(tmp_path / "t.csv", PhotoRow, [PhotoRow(name="a", status="ok", **c) for c in pose_cells(poses, origin)])
    poses[:, :3, 3] += origin
    np.testing.assert_allclose(poses_of(read_rows(tmp_path / "t.csv", PhotoRow)), poses, rtol=0, atol=1e-7)
