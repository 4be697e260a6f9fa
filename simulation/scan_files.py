"""Stations written as files, a sweep at a time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np
from pye57 import libe57

from simulation.common import Array, position_and_quaternion, transformed
from simulation.scanner import SWEEP_POINTS, Station

COLOURS = ("colorRed", "colorGreen", "colorBlue")
PLY_HEADER = """ply
format binary_little_endian 1.0
element vertex {:012d}
property float x
property float y
property float z
{}end_header
"""
# By the number of channels.
PLY_VALUES = {3: ("u1", "uchar red", "uchar green", "uchar blue"), 1: ("<f4", "float intensity"), 0: ("u1",)}


def write_ply(path: Path, stations: Sequence[Station], world_from_stations: Sequence[Array]) -> None:
    """One cloud in the world's frame."""
    dtype, *names = PLY_VALUES[stations[0].channels]
    properties = "".join(f"property {name}\n" for name in names)
    count = 0
    with path.open("wb") as file:
        file.write(PLY_HEADER.format(count, properties).encode())
        for station, world_from_station in zip(stations, world_from_stations, strict=True):
            for sweep in station.sweeps():
                vertices = np.empty(len(sweep.lost), [("xyz", "<f4", 3), ("values", dtype, (len(names),))])
                vertices["xyz"] = transformed(world_from_station, sweep.xyz_m)
                vertices["values"] = sweep.values
                file.write(vertices[~sweep.lost].tobytes())
                count += int(np.count_nonzero(~sweep.lost))
        file.seek(0)
        file.write(PLY_HEADER.format(count, properties).encode())


def write_e57(path: Path, stations: Sequence[Station], world_from_stations: Sequence[Array]) -> None:
    """A structured scan for each station, with its pose. pye57's own writer would need a whole station in memory."""
    file = libe57.ImageFile(str(path), "w")
    file.extensionsAdd("", libe57.E57_V1_0_URI)
    scans = libe57.VectorNode(file, True)
    header = {
        "formatName": "ASTM E57 3D Imaging Data File",
        "guid": f"{{{UUID(int=sum(station.seed for station in stations) << 64)}}}",
        "versionMajor": 1,
        "versionMinor": 0,
    }
    for name, value in (header | {"data3D": scans, "images2D": libe57.VectorNode(file, True)}).items():
        file.root().set(name, _node(file, value))
    for station, world_from_station in zip(stations, world_from_stations, strict=True):
        _append_scan(file, scans, station, world_from_station)
    file.close()


def _node(file: Any, value: Any) -> Any:
    if isinstance(value, dict):
        structure = libe57.StructureNode(file)
        for name, child in value.items():
            structure.set(name, _node(file, child))
        return structure
    leaf = {str: libe57.StringNode, int: libe57.IntegerNode, float: libe57.FloatNode}.get(type(value))
    return leaf(file, value) if leaf else value


def _append_scan(file: Any, scans: Any, station: Station, world_from_station: Array) -> None:
    last_row, last_column = station.rows - 1, station.columns - 1
    largest = dict.fromkeys(COLOURS if station.channels == 3 else (), 255) | {
        "rowIndex": last_row,
        "columnIndex": last_column,
        "cartesianInvalidState": 2,
    }
    fields = {f"cartesian{axis}": libe57.FloatNode(file, 0.0, libe57.E57_SINGLE) for axis in "XYZ"}
    limits: dict[str, object] = {}
    if station.channels == 1:
        fields["intensity"] = libe57.FloatNode(file, 0.0, libe57.E57_SINGLE)
        limits["intensityLimits"] = {"intensityMinimum": 0.0, "intensityMaximum": 1.0}
    elif station.channels == 3:
        limits["colorLimits"] = {name + end: n for name in COLOURS for end, n in (("Minimum", 0), ("Maximum", 255))}
    fields |= {name: libe57.IntegerNode(file, 0, 0, limit) for name, limit in largest.items()}
    points = libe57.CompressedVectorNode(file, _node(file, fields), libe57.VectorNode(file, True))
    x, y, z, qx, qy, qz, qw = position_and_quaternion(world_from_station)
    scan = {
        "guid": f"{{{UUID(int=station.seed)}}}",
        "name": station.name,
        "pose": {"rotation": {"w": qw, "x": qx, "y": qy, "z": qz}, "translation": {"x": x, "y": y, "z": z}},
        "indexBounds": {"rowMinimum": 0, "rowMaximum": last_row, "columnMinimum": 0, "columnMaximum": last_column},
        **limits,
        "points": points,
    }
    scans.append(_node(file, scan))
    capacity, buffers = SWEEP_POINTS + station.rows, libe57.VectorSourceDestBuffer()
    arrays = [np.empty(capacity, np.uint16 if name in largest else np.float32) for name in fields]
    for name, array in zip(fields, arrays, strict=True):
        buffers.append(libe57.SourceDestBuffer(file, name, array, capacity, True, True))
    writer = points.writer(buffers)
    for sweep in station.sweeps():
        for array, values in zip(
            arrays, (*sweep.xyz_m.T, *sweep.values.T, sweep.row, sweep.column, 2 * sweep.lost), strict=True
        ):
            array[: len(values)] = values
        writer.write(len(sweep.lost))
    writer.close()
