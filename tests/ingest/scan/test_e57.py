from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest

from ingest.findings import UnreadableFileError
from ingest.scan import e57_columns
from tests.ingest.scan.writers import SURVEYED_M, find, read, room, write_e57


def test_stations_keep_their_names_poses_and_times(tmp_path):
    clouds = [room(0, name="Küche 1"), room(1, name="Scan_007")]
    write_e57(tmp_path / "all.e57", clouds, header={"acquisitionStart": {"dateTimeValue": 1_400_000_018}})
    for station, cloud in zip(find(tmp_path).parts, clouds, strict=True):
        assert (station.name, station.file) == (cloud.name, "all.e57")
        assert station.started_at == datetime(2024, 5, 17, 16, 53, 20, tzinfo=UTC)
        np.testing.assert_allclose(station.world_from_station, cloud.pose, atol=1e-12)


@pytest.mark.parametrize("parts", [(), ("rotation",), ("translation",)])
def test_a_missing_part_of_the_pose_is_the_identity(tmp_path, parts):
    cloud, expected = room(), np.eye(4)
    if "rotation" in parts:
        expected[:3, :3] = cloud.pose[:3, :3]
    if "translation" in parts:
        expected[:3, 3] = cloud.pose[:3, 3]
    write_e57(tmp_path / "a.e57", [cloud], pose_parts=parts)
    (station,) = find(tmp_path).parts
    np.testing.assert_allclose(station.world_from_station, expected, atol=1e-12)
    assert station.scanner_at_origin == ("rotation" in parts)


def test_a_grid_in_surveyed_coordinates_has_no_scanner_at_its_origin(tmp_path):
    bounds = dict(zip(("xMinimum", "yMinimum", "zMinimum"), SURVEYED_M, strict=True))
    write_e57(tmp_path / "a.e57", [room().merged(SURVEYED_M)], grid=True, header={"cartesianBounds": bounds})
    assert not find(tmp_path).parts[0].scanner_at_origin


@pytest.mark.parametrize("spherical", [False, True])
def test_lost_returns_are_left_out_whether_flagged_or_not(tmp_path, spherical):
    cloud, state = room(), np.zeros(300, np.uint8)
    cloud.xyz[:150] = 0
    state[150:160], state[160:170] = 1, 2
    flag = "sphericalInvalidState" if spherical else "cartesianInvalidState"
    write_e57(tmp_path / "a.e57", [cloud], spherical=spherical, extra={flag: state})
    world, rgb = read(*find(tmp_path).parts)
    np.testing.assert_allclose(world, cloud.world[170:], atol=1e-9)
    np.testing.assert_array_equal(rgb, cloud.rgb[170:])


def test_colour_is_scaled_by_its_stated_limit(tmp_path):
    cloud = room()
    twelve_bit = dict(zip(("colorRed", "colorGreen", "colorBlue"), cloud.rgb.T.astype(np.uint16) * 16 + 8, strict=True))
    write_e57(tmp_path / "a.e57", [cloud], extra=twelve_bit, header={"colorLimits": {"colorRedMaximum": 4095}})
    np.testing.assert_array_equal(read(*find(tmp_path).parts)[1], cloud.rgb)


@pytest.mark.parametrize(
    ("counts", "severity"), [([], "warning"), ([0], "warning"), ([0, 20], "info")], ids=["none", "empty", "mixed"]
)
def test_empty_scans_are_no_stations(tmp_path, counts, severity):
    write_e57(tmp_path / "a.e57", [room(count=count) for count in counts])
    found = find(tmp_path)
    assert [station.point_count for station in found.parts] == [count for count in counts if count]
    assert [(finding.code, finding.severity) for finding in found.findings] == [("empty_scan", severity)]


def test_one_flipped_bit_among_the_points_is_caught(tmp_path):
    write_e57(tmp_path / "a.e57", [room()])
    data = bytearray((tmp_path / "a.e57").read_bytes())
    data[3000] ^= 1
    (tmp_path / "a.e57").write_bytes(data)
    with pytest.raises(UnreadableFileError, match=r"a\.e57 .*checksum"):
        read(*find(tmp_path).parts)


def test_a_decoder_that_dies_is_reported(tmp_path, monkeypatch):
    write_e57(tmp_path / "a.e57", [replace(room(), name="A")])
    (station,) = find(tmp_path).parts
    (tmp_path / "worker.py").write_text("import os; os._exit(1)")
    monkeypatch.setattr(e57_columns, "WORKER", tmp_path / "worker.py")
    with pytest.raises(UnreadableFileError, match="crashed or stalled"):
        read(station)
