"""What holds for every format."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from ingest.findings import UnreadableFileError
from ingest.parallel import parallel_map
from tests.ingest.scan import writers
from tests.ingest.scan.writers import SURVEYED_M, find, read, room

WRITERS = {
    "grid.e57": partial(writers.write_e57, grid=True),
    "spherical.E57": partial(writers.write_e57, spherical=True, colour_bits=16),
    "room.ptx": writers.write_ptx,
    "room.PTS": writers.write_pts,
    "room.xyz": writers.write_xyz,
    "wide.las": writers.write_las,
    "narrow.LAS": partial(writers.write_las, colour_scale=1),
    "old.laz": partial(writers.write_las, point_format=3, colour_scale=256),
    "layered.laz": partial(writers.write_las, point_format=7),
    "little.ply": partial(writers.write_ply, colour="u2"),
    "big.Ply": partial(writers.write_ply, encoding="binary_big_endian", colour="f4", faces=5),
    "text.ply": partial(writers.write_ply, encoding="ascii", faces=5),
}
every_format = pytest.mark.parametrize("file", WRITERS)


@every_format
@pytest.mark.parametrize("seed", range(3))
def test_points_and_colours_come_back(tmp_path, file, seed):
    clouds = [room(2 * seed, count=10 + 250 * seed), room(2 * seed + 1)]
    for cloud in clouds:
        cloud.pose[:3, 3] += SURVEYED_M * (seed % 2)
    WRITERS[file](tmp_path / file, clouds)
    found = find(tmp_path)
    assert not found.findings
    assert found.claimed == {tmp_path / file}
    assert sum(station.point_count for station in found.parts) == sum(len(cloud.xyz) for cloud in clouds)
    assert {station.scanner_at_origin for station in found.parts} == {file.lower().endswith(("e57", "ptx"))}
    world, rgb = read(*found.parts)
    np.testing.assert_allclose(world, np.concatenate([cloud.world for cloud in clouds]), rtol=0, atol=1e-4)
    np.testing.assert_array_equal(rgb, np.concatenate([cloud.rgb for cloud in clouds]))


@every_format
def test_content_is_recognised_under_any_name(tmp_path, file):
    cloud = room(count=1200)
    WRITERS[file](tmp_path / file, [cloud])
    (tmp_path / file).rename(tmp_path / "Büro 2.txt")
    (station,) = find(tmp_path).parts
    assert station.name == "Büro 2"
    np.testing.assert_allclose(read(station)[0], cloud.world, atol=1e-4)


@every_format
def test_threads_read_one_station_independently(tmp_path, file):
    WRITERS[file](tmp_path / file, [room()])
    (station,) = find(tmp_path).parts
    abandoned = station.read()
    next(abandoned)
    for world, _ in parallel_map(read, [station] * 3):
        np.testing.assert_allclose(world, room().world, atol=1e-4)
    abandoned.close()


@pytest.mark.parametrize("file", ["grid.e57", "room.ptx", "room.PTS", "wide.las", "layered.laz"])
def test_intensity_stands_in_for_blank_colour_on_one_scale(tmp_path, file):
    cloud = replace(room(), rgb=np.zeros((300, 3), np.uint8), intensity=np.linspace(0.3, 0.6, 300))
    WRITERS[file](tmp_path / file, [cloud], **({"intensity": True} if "e57" in file else {}))
    _, rgb = read(*find(tmp_path).parts)
    np.testing.assert_allclose(rgb, np.linspace([0] * 3, [255] * 3, 300), atol=1.5)


@every_format
def test_colour_that_starts_late_is_kept(tmp_path, file):
    cloud = room()
    cloud.rgb[:200] = 0
    WRITERS[file](tmp_path / file, [cloud])
    np.testing.assert_array_equal(read(*find(tmp_path).parts)[1], cloud.rgb)


@pytest.mark.parametrize("file", ["grid.e57", "room.xyz", "little.ply"])
def test_black_with_no_intensity_is_no_colour(tmp_path, file):
    WRITERS[file](tmp_path / file, [replace(room(), rgb=np.zeros((300, 3), np.uint8))])
    assert read(*find(tmp_path).parts)[1] is None


@pytest.mark.parametrize("file", [file for file in WRITERS if file != "room.xyz"])
def test_a_cut_off_file_is_reported_at_opening(tmp_path, file):
    WRITERS[file](tmp_path / file, [room()])
    whole = (tmp_path / file).read_bytes()
    for length in [0, 3, 40, 100, *np.random.default_rng(0).integers(len(whole) - 50, size=25)]:
        (tmp_path / file).write_bytes(whole[:length])
        found = find(tmp_path)
        assert not found.parts
        assert [(finding.code, finding.file) for finding in found.findings] == [("unreadable_file", file)]


@every_format
def test_damage_raises_nothing_but_the_documented_error(tmp_path, file):
    WRITERS[file](tmp_path / file, [room(count=200)])
    whole = np.fromfile(tmp_path / file, np.uint8)
    rng = np.random.default_rng(1)
    for trial in range(12 if "57" in file else 40):
        damaged = whole.copy()
        start = rng.integers(400 if trial % 2 else len(whole))
        damaged[start : start + rng.choice([1, 4, 50])] = rng.choice([0, 255, rng.integers(256)])
        damaged.tofile(tmp_path / file)
        found = find(tmp_path)
        assert found.parts or found.findings
        for station in found.parts:
            with suppress(UnreadableFileError):
                for points in station.read():
                    assert len(points.xyz_m) and np.isfinite(points.xyz_m).all()


@every_format
def test_a_file_that_goes_missing_is_named(tmp_path, file):
    WRITERS[file](tmp_path / file, [room()])
    (station,) = find(tmp_path).parts
    (tmp_path / file).unlink()
    with pytest.raises(UnreadableFileError, match=file):
        read(station)
