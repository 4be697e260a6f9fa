"""Several files in one capture."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

import ingest.scan
from tests.ingest.scan.writers import find, room, write_e57, write_las, write_ply, write_pts, write_ptx, write_xyz

CLOUDS = [room(0, name="A"), room(1, name="B")]


def codes(found):
    return [(finding.code, finding.severity) for finding in found.findings]


def test_a_copy_and_single_stations_beside_the_whole_count_once(tmp_path):
    write_e57(tmp_path / "all.e57", CLOUDS)
    shutil.copy(tmp_path / "all.e57", tmp_path / "all - Copy.e57")
    write_e57(tmp_path / "unregistered.e57", CLOUDS[1:], pose_parts=(), grid=True)
    found = find(tmp_path)
    assert [(station.name, station.file) for station in found.parts] == [("A", "all.e57"), ("B", "all.e57")]
    assert codes(found) == [("duplicate_station", "info")] * 3
    assert len(found.claimed) == 3


@pytest.mark.parametrize(
    ("file", "write"),
    [("a.ptx", write_ptx), ("a.pts", write_pts), ("a.xyz", write_xyz), ("a.laz", write_las), ("a.ply", write_ply)],
)
def test_the_same_stations_in_another_format_count_once(tmp_path, file, write):
    write_e57(tmp_path / "stations.e57", CLOUDS)
    write(tmp_path / file, CLOUDS)
    found = find(tmp_path)
    assert [station.name for station in found.parts] == ["A", "B"]
    assert set(codes(found)) == {("duplicate_station", "info")}


def test_a_merged_cloud_that_holds_more_is_kept(tmp_path):
    write_e57(tmp_path / "a.e57", CLOUDS[:1])
    write_las(tmp_path / "merged.las", CLOUDS)
    assert [station.name for station in find(tmp_path).parts] == ["A", "merged"]


def test_the_coloured_export_is_the_one_kept(tmp_path):
    write_e57(tmp_path / "a.e57", CLOUDS[:1], colour_bits=0, intensity=True)
    write_e57(tmp_path / "coloured.e57", CLOUDS[:1])
    assert [station.file for station in find(tmp_path).parts] == ["coloured.e57"]


def test_stations_that_share_only_name_size_and_pose_are_kept_apart(tmp_path):
    first = room(name="Scan")
    again = replace(first, xyz=first.xyz + np.random.default_rng(0).normal(0, 0.0005, first.xyz.shape))
    write_e57(tmp_path / "a.e57", [first], pose_parts=(), grid=True)
    write_e57(tmp_path / "b.e57", [again, room(1, name="Scan_1")], pose_parts=(), grid=True)
    found = find(tmp_path)
    assert [station.name for station in found.parts] == ["Scan_2", "Scan_3", "Scan_1"]
    assert not found.findings


def test_a_bad_file_does_not_stop_the_others(tmp_path):
    (tmp_path / "a.e57").write_bytes(b"\0" * 2000)
    write_ply(tmp_path / "b.ply", CLOUDS)
    found = find(tmp_path)
    assert [station.name for station in found.parts] == ["b"]
    assert codes(found) == [("unreadable_file", "warning")]


def test_too_many_points_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(ingest.scan, "MAX_STATION_POINTS", 299)
    write_ply(tmp_path / "a.ply", CLOUDS[:1])
    found = find(tmp_path)
    assert not found.parts
    assert "limit of 299" in found.findings[0].message


@pytest.mark.parametrize(("exported", "severity"), [(False, "error"), (True, "info")])
def test_faro_files_get_one_piece_of_advice(tmp_path, exported, severity):
    (tmp_path / "Scan_001.fls" / "Bitmaps").mkdir(parents=True)
    files = {tmp_path / name for name in ("Scan_001.fls/Bitmaps/0.jpg", "Scan_002.FLS", "Site.fws", "Site.lsproj")}
    for path in files:
        path.write_bytes(b"\1\2\3")
    if exported:
        write_e57(tmp_path / "a.e57", CLOUDS)
    found = find(tmp_path)
    assert codes(found) == [("scan_needs_export", severity)]
    assert "Scan_001.fls and 3 more" in found.findings[0].message
    assert "E57" in found.findings[0].message
    assert found.claimed >= files
