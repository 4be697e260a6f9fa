"""The unit of the formats that are nearly always in metres. Text tables are in `test_text`."""

import struct
from dataclasses import replace
from functools import partial

import laspy
import numpy as np
import pyproj
import pytest
from laspy.vlrs.vlrlist import VLRList

from tests.ingest.scan.writers import find, read, room, write_las, write_ply, write_ptx, write_xyz

ROOM = room(count=1200)
FOOT, US_FOOT = 0.3048, 1200 / 3937
WRITERS = {
    "a.ply": write_ply,
    "text.ply": partial(write_ply, encoding="ascii"),
    "a.ptx": write_ptx,
    "a.las": write_las,
    "a.laz": write_las,
}
every_format = pytest.mark.parametrize("file", WRITERS)


def in_unit(unit_m, cloud=ROOM):
    pose = cloud.pose.copy()
    pose[:3, 3] /= unit_m
    return replace(cloud, xyz=cloud.xyz / unit_m, pose=pose)


def codes(found):
    return [(finding.code, finding.severity) for finding in found.findings]


@every_format
@pytest.mark.parametrize(("unit", "unit_m"), [("mm", 0.001), ("cm", 0.01), ("in", 0.0254), ("ft", FOOT)])
def test_another_unit_is_asked_for_and_the_name_can_give_it(tmp_path, file, unit, unit_m):
    path = tmp_path / file
    WRITERS[file](path, [in_unit(unit_m)])
    found = find(tmp_path)
    # A room in feet could be a hall in metres.
    assert codes(found) == [("scan_unit_doubtful" if unit == "ft" else "unreadable_file", "warning")]
    assert bool(found.parts) == (unit == "ft")
    assert f"'{path.stem}.units-ft{path.suffix}'" in found.findings[0].message
    path.rename(path.with_stem(f"{path.stem}.units-{unit}"))
    found = find(tmp_path)
    assert codes(found) == [("scan_unit_converted", "info")]
    np.testing.assert_allclose(read(*found.parts)[0], ROOM.world, atol=1e-4)


@every_format
@pytest.mark.parametrize(("stem", "scale"), [("room 5 mm", 1), ("scan_in", 1), ("hall_units_m", 4)])
def test_metres_raise_nothing(tmp_path, file, stem, scale):
    WRITERS[file]((tmp_path / file).with_stem(stem), [in_unit(1 / scale)])
    found = find(tmp_path)
    assert not found.findings
    np.testing.assert_allclose(read(*found.parts)[0], ROOM.world * scale, atol=2e-4)


def test_a_tripod_shows_that_a_hall_is_in_metres(tmp_path):
    write_ptx(tmp_path / "a.ptx", [replace(ROOM, xyz=ROOM.xyz * 4 + (0, 0, 3.9))])
    assert not find(tmp_path).findings


def test_a_ply_comment_gives_the_unit(tmp_path):
    write_ply(tmp_path / "a.ply", [in_unit(0.001)])
    data = (tmp_path / "a.ply").read_bytes()
    (tmp_path / "a.ply").write_bytes(data.replace(b"written by a test", b"Units: millimeters"))
    np.testing.assert_allclose(read(*find(tmp_path).parts)[0], ROOM.world, atol=1e-9)


def geo_keys(keys):
    entries = [number for key, value in keys.items() for number in (key, 0, 1, value)]
    data = struct.pack(f"<{4 + len(entries)}H", 1, 1, 0, len(keys), *entries)
    return laspy.VLR("LASF_Projection", 34735, record_data=data)


def wkt(system, version="WKT1_GDAL"):
    return laspy.VLR("LASF_Projection", 2112, record_data=pyproj.CRS(system).to_wkt(version).encode() + b"\0")


SYSTEMS = {
    "unit key": (geo_keys({3076: 9002}), FOOT, FOOT),
    "code alone": (geo_keys({1024: 1, 3072: 2227}), US_FOOT, US_FOOT),
    "code, heights in metres": (geo_keys({3072: 2227, 4096: 5703}), US_FOOT, 1),
    "heights alone in feet": (geo_keys({3072: 26910, 4099: 9003}), 1, US_FOOT),
    "unit key against the code": (geo_keys({3072: 26943, 3076: 9003}), US_FOOT, US_FOOT),
    "user-defined on a geographic base": (geo_keys({1024: 1, 2048: 4269, 3072: 32767, 3076: 9002}), FOOT, FOOT),
    "text": (wkt("EPSG:2222+5703"), FOOT, 1),
    "text of version 2": (wkt("EPSG:2227+6360", "WKT2_2019"), US_FOOT, US_FOOT),
    "Esri's text": (wkt("EPSG:2227", "WKT1_ESRI"), US_FOOT, US_FOOT),
    "local text": (laspy.VLR("LASF_Projection", 2112, record_data=b'LOCAL_CS["A",UNIT["mm",0.001]]\0'), 0.001, 0.001),
    "metres": (wkt("EPSG:25832"), 1, 1),
    "degrees as a mere label": (geo_keys({1024: 2, 2048: 4326}), 1, 1),
    "nonsense": (laspy.VLR("LASF_Projection", 2112, record_data=b"PROJCS[\0"), 1, 1),
}


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_coordinate_system_of_a_las_gives_its_units(tmp_path, system):
    record, horizontal, vertical = SYSTEMS[system]
    merged = ROOM.merged()
    write_las(
        tmp_path / "a.las", [replace(merged, xyz=merged.xyz / (horizontal, horizontal, vertical))], records=[record]
    )
    found = find(tmp_path)
    np.testing.assert_allclose(read(*found.parts)[0], ROOM.world, atol=1e-4)
    assert codes(found) == ([] if horizontal == vertical == 1 else [("scan_unit_converted", "info")])


def test_the_coordinate_system_may_follow_the_points(tmp_path):
    write_las(tmp_path / "a.laz", [in_unit(US_FOOT)], point_format=7)
    data = laspy.read(tmp_path / "a.laz")
    data.evlrs = VLRList([laspy.VLR("other", 1, record_data=bytes(99)), wkt("EPSG:2227")])
    data.write(tmp_path / "a.laz")
    np.testing.assert_allclose(read(*find(tmp_path).parts)[0], ROOM.world, atol=1e-4)


def test_web_mercator_is_refused(tmp_path):
    write_las(tmp_path / "a.las", [ROOM], records=[geo_keys({3072: 3857})])
    found = find(tmp_path)
    assert not found.parts and "Web Mercator" in found.findings[0].message


@pytest.mark.parametrize(
    ("file", "write"),
    [
        ("a.laz", partial(write_las, records=[geo_keys({1024: 2, 2048: 4326})], step=(1e-8, 1e-8, 1e-3))),
        ("a.las", partial(write_las, step=(1e-8, 1e-8, 1e-3))),
        ("a.ply", write_ply),
        ("a.xyz", partial(write_xyz, digits=9)),
    ],
)
def test_degrees_are_refused_by_name(tmp_path, file, write):
    merged = ROOM.merged()
    write(tmp_path / file, [replace(merged, xyz=merged.xyz / (78_000, 111_000, 1) + (10, 45, 200))])
    found = find(tmp_path)
    assert not found.parts and "degrees of longitude and latitude" in found.findings[0].message
