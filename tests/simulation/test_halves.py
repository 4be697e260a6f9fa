import shutil

import numpy as np
import pytest
from scipy.spatial import KDTree

from benchmarks.scorecard.board import Board, choose_board, views_of
from benchmarks.scorecard.halves import disagreement, write_halves
from capture_server.result import Result
from capture_server.result.tables import PhotoRow, StationRow, pose_cells
from ingest.capture import open_capture
from simulation import RoomSpec, write_room

SURVEYED_M = np.array([500_000, 5_400_000, 300])


def world_points(stations):
    """(n, 6) places and colours."""
    parts = []
    for station in stations:
        pose = station.world_from_station
        parts += [np.c_[points.xyz_m @ pose[:3, :3].T + pose[:3, 3], points.rgb] for points in station.read()]
    return np.concatenate(parts)


@pytest.mark.parametrize("merged", [False, True])
def test_halves_have_all_images_and_share_out_the_scan_by_region(tmp_path, merged):
    small = {"scan_columns": 240, "photos": 2, "photo_width": 96, "seconds": 1, "fps": 4, "video_width": 96}
    write_room(RoomSpec(bare=True, merged_ply=merged, stations=2, **small), tmp_path)
    source = tmp_path / "capture"
    if merged:
        source = tmp_path / shutil.make_archive(tmp_path / "visit", "zip", source)
    whole = open_capture(source, tmp_path / "whole")
    poses = pose_cells(np.array([station.world_from_station for station in whole.stations]), SURVEYED_M)
    rows = [StationRow(name=s.name, file=s.file, **pose) for s, pose in zip(whole.stations, poses, strict=True)]

    (tmp_path / "halves").mkdir()
    folders = write_halves(source, rows, Board(2, np.zeros(3)), tmp_path / "halves")
    halves = [open_capture(folder, tmp_path / folder.name) for folder in folders]
    for half in halves:
        assert [photo.name for photo in half.photos] == [photo.name for photo in whole.photos]
        assert len(half.recordings) == 1
        assert [s.scanner_at_origin for s in half.stations] == [s.scanner_at_origin for s in whole.stations]
    black, white = (world_points(half.stations) - (*SURVEYED_M, 0, 0, 0) for half in halves)
    points = world_points(whole.stations)
    assert len(black) + len(white) == len(points)
    assert 0.3 < len(black) / len(points) < 0.7
    assert KDTree(points).query(np.r_[black, white])[0].max() < 1e-5
    assert np.median(KDTree(black[:, :3]).query(white[:, :3])[0]) > 0.15


def test_closer_views_get_smaller_cubes_so_that_they_see_both_halves():
    def views(width_m):
        rng = np.random.default_rng(0)
        return [(x_m, 0, 1) + rng.uniform(-0.5, 0.5, (200, 3)) * (width_m, 0, width_m) for x_m in range(10)]

    near, far = choose_board(views(1)), choose_board(views(4))
    assert near.cube_m < 2 < far.cube_m
    assert sum(0.25 <= near.half_of(view).mean() <= 0.75 for view in views(1)) >= 8


def test_a_results_views_lie_on_its_scan(room, result, tmp_path):
    scan = KDTree(world_points(open_capture(room / "capture", tmp_path).stations)[::10, :3])
    assert np.median(scan.query(np.concatenate(views_of(Result(result))))[0]) < 0.03


@pytest.mark.parametrize("honesty", [1, 0.25])
def test_independent_errors_give_back_the_ratio_of_sigma_to_error(honesty):
    rng, errors_mm = np.random.default_rng(0), np.linspace(1, 4, 600)

    def placed():
        positions_m = rng.normal(0, errors_mm[:, None] / 1000 / np.sqrt(3), (600, 3))
        return [
            PhotoRow(name="", status="ok", tx=x, ty=y, tz=z, sigma_mm=honesty * error_mm)
            for (x, y, z), error_mm in zip(positions_m, errors_mm, strict=True)
        ]

    black, white = placed(), placed()
    white[0] = white[0].model_copy(update={"status": "unreliable", "tx": 5})
    found = disagreement(black, white)
    assert found.compared == 599
    assert found.sigma_over_error == pytest.approx(honesty, rel=0.07)
    assert (found.within_3_sigma > 0.99) == (honesty == 1)
    assert disagreement(black[:1], white[:1]) is None
