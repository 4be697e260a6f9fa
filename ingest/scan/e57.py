"""ASTM E57. Its XML section describes the scans; libE57Format decodes their points."""

import math
import struct
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from ingest.arrays import Floats, Ints
from ingest.limits import MAX_TEXT_BYTES
from ingest.scan.e57_columns import Group, read_columns
from ingest.scan.records import MAX_RANGE_M, Chunks, Numbers, Records, Scan, ScanError, cut_off

SUFFIXES = (".e57",)
SIGNATURE = b"ASTM-E57"

HEADER = struct.Struct("<8s2I4Q")
PAGE_BYTES, PAYLOAD_BYTES = 1024, 1020
CARTESIAN = ("cartesianX", "cartesianY", "cartesianZ")
SPHERICAL = ("sphericalRange", "sphericalAzimuth", "sphericalElevation")
COLOUR = ("colorRed", "colorGreen", "colorBlue")
GRID = ("rowIndex", "columnIndex")
GPS_EPOCH = datetime(1980, 1, 6, tzinfo=UTC) - timedelta(seconds=18)
"""Less the leap seconds that GPS time has gained on UTC."""
PLAUSIBLE_GPS_S = (6.3e8, 3.8e9)
"""The years 2000 to 2100. Writers with no clock put in zero."""


def recognises(path: Path, head: bytes) -> bool:
    return head.startswith(SIGNATURE)


def open_scans(path: Path) -> list[Scan]:
    try:
        scans = _read_xml(path).findall("{*}data3D/*")
        poses = [_pose(scan) for scan in scans]
        placed_apart = len({pose.tobytes() for pose in poses}) > 1
        return [_scan(path, index, scan, poses[index], placed_apart) for index, scan in enumerate(scans)]
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise ScanError(f"its description of the scans is damaged ({error})") from error


def _read_xml(path: Path) -> Element:
    with path.open("rb") as stream:
        head = stream.read(HEADER.size)
        if len(head) < HEADER.size or not head.startswith(SIGNATURE):
            raise ScanError("it does not start with an E57 header")
        _, _, _, stated_size, start, length, _ = HEADER.unpack(head)
        size = path.stat().st_size
        if size < stated_size:
            raise cut_off(size, stated_size, "bytes")
        if size > stated_size or start + length > size or length > MAX_TEXT_BYTES:
            raise ScanError("its header is damaged")
        skip = start % PAGE_BYTES
        stream.seek(start - skip)
        pages = [stream.read(PAGE_BYTES)[:PAYLOAD_BYTES] for _ in range(math.ceil((skip + length) / PAYLOAD_BYTES))]
    return ElementTree.fromstring(b"".join(pages)[skip : skip + length])


def _number(parent: Element, path: str, default: float = 0.0) -> float:
    node = parent.find("/".join("{*}" + step for step in path.split("/")))
    if node is None:
        return default
    value = float((node.text or "").strip() or 0)  # An empty element is zero.
    return value * float(node.get("scale", 1)) + float(node.get("offset", 0))


def _pose(scan: Element) -> Floats:
    w, *axis = quaternion = [_number(scan, f"pose/rotation/{part}") for part in "wxyz"]
    translation = [_number(scan, f"pose/translation/{part}") for part in "xyz"]
    if not all(abs(value) < 1e100 for value in quaternion + translation):
        raise ValueError("a pose is not a number")
    pose = np.eye(4)
    pose[:3, 3] = translation
    if norm := math.hypot(*quaternion):  # A missing rotation is all zeros.
        cross = np.cross(np.eye(3), np.divide(axis, norm))
        pose[:3, :3] += 2 * (w / norm * cross + cross @ cross)
    return pose


def _scan(path: Path, index: int, scan: Element, pose: Floats, placed_apart: bool) -> Scan:
    points = scan.find("{*}points")
    if points is None:
        raise ValueError("a scan has no points element")
    count = int(points.attrib["recordCount"])
    fields = {field.tag.rpartition("}")[2]: field for field in points.iterfind("{*}prototype/*")}
    if count < 0:
        raise ValueError("a scan has a negative number of points")
    if count and not (fields.keys() >= set(CARTESIAN) or fields.keys() >= set(SPHERICAL)):
        raise ValueError("a scan has no coordinates")
    # A merged cloud can have a pose too, but only a shift that keeps its numbers small.
    own_frame = placed_apart or not np.allclose(pose[:3, :3], np.eye(3))
    ordered = any(name in fields for name in GRID)
    colour_limit = _number(scan, "colorLimits/colorRedMaximum", _maximum(fields.get("colorRed")))
    eight_bit = all(_maximum(fields.get(name)) <= 255 for name in COLOUR)
    gps_s = _number(scan, "acquisitionStart/dateTimeValue")
    decode = partial(_decode, path, index, count, eight_bit)
    return Scan(
        name=scan.findtext("{*}name", "").strip(),
        world_from_station=pose,
        scanner_at_origin=SPHERICAL[0] in fields or own_frame or (ordered and not _far_from_origin(scan, pose)),
        point_count=count,
        decode=partial(decode, fields.keys() - GRID),
        decode_grid=partial(decode, set(fields)) if fields.keys() >= set(GRID) else None,
        colour_limit=colour_limit if colour_limit < 65535 else 65535,
        started_at=GPS_EPOCH + timedelta(seconds=gps_s) if PLAUSIBLE_GPS_S[0] < gps_s < PLAUSIBLE_GPS_S[1] else None,
    )


def _far_from_origin(scan: Element, pose: Floats) -> bool:
    """Whether surveyed coordinates were written into the points. Writers differ on the frame of the bounds."""
    corner = np.array([_number(scan, f"cartesianBounds/{axis}Minimum") for axis in "xyz"])
    return MAX_RANGE_M < min(math.hypot(*corner), math.hypot(*(corner - pose[:3, 3]))) < 1e30


def _maximum(field: Element | None) -> float:
    """The largest value that an integer field can hold."""
    return float(field.get("maximum", "inf")) if field is not None and field.get("type") == "Integer" else math.inf


def _decode(path: Path, index: int, count: int, eight_bit: bool, fields: set[str], with_intensity: bool) -> Chunks:
    cartesian = fields >= set(CARTESIAN)
    wanted: dict[str, Group] = {
        "xyz": (CARTESIAN if cartesian else SPHERICAL, "d"),
        "invalid": (["cartesianInvalidState" if cartesian else "sphericalInvalidState"], "b"),
        "colour": (COLOUR, "B" if eight_bit else "d"),
        "grid": (GRID, "d"),
    }
    if with_intensity:
        wanted |= {"intensity": (["intensity"], "d"), "no_intensity": (["isIntensityInvalid"], "b")}
    groups = {key: group for key, group in wanted.items() if fields >= set(group[0])}
    with closing(read_columns(path, index, count, groups)) as chunks:
        for chunk in chunks:
            intensity = chunk.get("intensity")
            if intensity is not None and "no_intensity" in chunk:
                intensity[chunk["no_intensity"] != 0] = np.nan
            yield Records(
                xyz_m=chunk["xyz"] if cartesian else _cartesian(chunk["xyz"]),
                colour=chunk.get("colour"),
                intensity=None if intensity is None else intensity[:, 0],
                valid=chunk["invalid"][:, 0] == 0 if "invalid" in chunk else None,
                row_column=_indices(chunk["grid"]) if "grid" in chunk else None,
            )


def _indices(grid: Floats) -> Ints:
    with np.errstate(invalid="ignore"):
        return grid.astype(np.int32)


def _cartesian(spherical: Numbers) -> Floats:
    range_m, azimuth, elevation = spherical.T
    with np.errstate(all="ignore"):
        range_m = np.maximum(range_m, 0)  # Some writers give a lost return a negative range.
        level_m = range_m * np.cos(elevation)
        return np.column_stack([level_m * np.cos(azimuth), level_m * np.sin(azimuth), range_m * np.sin(elevation)])
