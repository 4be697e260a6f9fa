"""What is particular to LAS and PLY."""

import struct

import laspy
import lazrs
import numpy as np
import pytest

from ingest.findings import UnreadableFileError
from ingest.scan import records
from tests.ingest.scan.writers import SURVEYED_M, find, read, room, write_las, write_ply

GEO_KEYS_IN_FEET = laspy.VLR("LASF_Projection", 34735, record_data=struct.pack("<8H", 1, 1, 0, 1, 3076, 0, 1, 9002))
WKT_IN_FEET = laspy.VLR(
    "LASF_Projection", 2112, record_data=b'PROJCS["A",UNIT["foot",0.3048]],VERT_CS["B",UNIT["metre",1]]\0'
)


@pytest.mark.parametrize(("record", "scale"), [(GEO_KEYS_IN_FEET, 0.3048), (WKT_IN_FEET, [0.3048, 0.3048, 1])])
def test_las_in_feet_is_converted(tmp_path, record, scale):
    write_las(tmp_path / "a.las", [room()], records=[record])
    found = find(tmp_path)
    np.testing.assert_allclose(read(*found.parts)[0], room().world * scale, atol=1e-4)
    assert [(finding.code, finding.severity) for finding in found.findings] == [("scan_unit_converted", "info")]


@pytest.mark.parametrize("point_format", [6, 7, 8, 9, 10])
def test_a_laz_layer_that_states_gigabytes_is_refused_at_opening(tmp_path, point_format):
    write_las(tmp_path / "a.laz", [room()], point_format)
    assert not find(tmp_path).findings
    header = laspy.read(tmp_path / "a.laz").header
    data = bytearray((tmp_path / "a.laz").read_bytes())
    data[header.offset_to_point_data + 8 + header.point_format.size + 7] = 0x7F
    (tmp_path / "a.laz").write_bytes(data)
    assert "chunks is damaged" in find(tmp_path).findings[0].message


def test_las_points_far_outside_the_bounds_are_damage(tmp_path):
    write_las(tmp_path / "a.las", [room()])
    data = (tmp_path / "a.las").read_bytes()
    (tmp_path / "a.las").write_bytes(data[:-26] + b"\x55" * 26)
    with pytest.raises(UnreadableFileError, match="outside the bounds"):
        read(*find(tmp_path).parts)


@pytest.mark.parametrize(("shift", "codes"), [(0, []), (SURVEYED_M, ["scan_precision_lost"])])
def test_single_precision_ply_is_reported_only_when_it_has_lost_precision(tmp_path, shift, codes):
    write_ply(tmp_path / "a.ply", [room().merged(shift)], coordinate="f4")
    found = find(tmp_path)
    assert [finding.code for finding in found.findings] == codes
    np.testing.assert_array_equal(read(*found.parts)[0], (room().world + shift).astype(np.float32))


def test_ply_with_another_element_first_and_only_intensity(tmp_path):
    header = (
        "ply\r\nformat binary_little_endian 1.0\r\nelement camera 2\r\nproperty int32 id\r\nelement vertex 2\r\n"
        "property float scalar_Intensity\r\nproperty float z\r\nproperty float y\r\nproperty float x\r\nend_header\r\n"
    )
    (tmp_path / "a.ply").write_bytes(header.encode() + struct.pack("<2i8f", 7, 8, -5, 3, 2, 1, 5, 6, 5, 4))
    world, rgb = read(*find(tmp_path).parts)
    assert (world.tolist(), rgb.tolist()) == ([[1, 2, 3], [4, 5, 6]], [[0] * 3, [255] * 3])


@pytest.mark.parametrize("file", ["a.las", "a.laz"])
@pytest.mark.parametrize(
    "stale", [lambda b: b * 1000, lambda b: b + 500, np.zeros_like], ids=["unscaled", "moved", "0"]
)
def test_stale_las_bounds_are_no_damage_and_hide_none(tmp_path, file, stale):
    cloud = room().merged(np.array([100, 200, 50]))
    write_las(tmp_path / file, [cloud])
    data = bytearray((tmp_path / file).read_bytes())
    data[179:227] = stale(np.frombuffer(data[179:227])).tobytes()
    (tmp_path / file).write_bytes(data)
    found = find(tmp_path)
    assert not found.findings
    np.testing.assert_allclose(read(*found.parts)[0], cloud.world, atol=1e-4)
    if file == "a.las":
        (tmp_path / file).write_bytes(data[:-26] + b"\x55" * 26)
        with pytest.raises(UnreadableFileError, match="outside the bounds"):
            read(*find(tmp_path).parts)


def test_las_bounds_from_before_a_second_room_was_added(tmp_path):
    write_las(tmp_path / "a.las", [room()])
    first = (tmp_path / "a.las").read_bytes()[179:227]
    write_las(tmp_path / "a.las", [room(), room().merged(30)])
    data = (tmp_path / "a.las").read_bytes()
    (tmp_path / "a.las").write_bytes(data[:179] + first + data[227:])
    assert len(read(*find(tmp_path).parts)[0]) == 600


@pytest.mark.parametrize("varying", [False, True])
def test_laz_of_many_chunks_is_sampled_and_read(tmp_path, monkeypatch, varying):
    monkeypatch.setattr(records, "CHUNK_POINTS", 40_000)
    cloud, path = room(count=120_000), tmp_path / "a.laz"
    write_las(path, [cloud], point_format=7)
    if varying:
        data, plain = laspy.read(path), path.read_bytes()
        fixed, layout = (lazrs.LazVlr.new_for_compression(7, 0, varies) for varies in (False, True))
        with path.open("wb") as out:
            head = plain[: data.header.offset_to_point_data]
            out.write(head.replace(bytes(fixed.record_data()), bytes(layout.record_data())))
            compressor = lazrs.LasZipCompressor(out, layout)
            compressor.compress_chunks([part.tobytes() for part in np.split(data.points.array, [700, 70_000, 85_000])])
            compressor.done()
    found = find(tmp_path)
    assert not found.findings
    np.testing.assert_allclose(read(*found.parts)[0], cloud.world, atol=1e-4)
