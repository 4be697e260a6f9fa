"""The cloud and the meshes as binary PLY, written a part at a time."""

import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from ingest.arrays import Bytes, Floats, Ints
from ingest.findings import InputError

_TYPES = {"double": "<f8", "float": "<f4", "uchar": "u1"}
_XYZ, _NORMAL, _RGB = ("x", "y", "z"), ("nx", "ny", "nz"), ("red", "green", "blue")
_FACE = np.dtype([("corners", "u1"), ("vertices", "<i4", 3)])

Layout = Mapping[tuple[str, str, str], str]
"""The names and the PLY type of each (n, 3) array that the vertices have."""


def write_cloud(path: Path, count: int, parts: Iterable[tuple[Floats, Floats, Bytes]]) -> None:
    """Each part is positions, normals and colours."""
    layout = {_XYZ: "double", _NORMAL: "float", _RGB: "uchar"}
    with path.open("wb") as file:
        file.write(_header([], count, layout, []))
        file.writelines(_vertices(layout, *part) for part in parts)


def write_mesh(path: Path, parts: Iterable[tuple[Floats, Bytes, Ints]], origin_m: Floats | None = None) -> None:
    """Each part is positions, colours, and faces that number the vertices of all parts.

    With `origin_m` the positions are relative to it, and single precision is enough for them.
    """
    layout = {_XYZ: "double" if origin_m is None else "float", _RGB: "uchar"}
    comments = [] if origin_m is None else ["comment origin_m " + " ".join(map(str, origin_m.tolist()))]
    vertex_count = face_count = 0
    with tempfile.TemporaryFile(dir=path.parent) as vertex_file, tempfile.TemporaryFile(dir=path.parent) as face_file:
        for xyz_m, rgb, faces in parts:
            records = np.empty(len(faces), _FACE)
            records["corners"], records["vertices"] = 3, faces
            vertex_file.write(_vertices(layout, xyz_m, rgb))
            face_file.write(records.tobytes())
            vertex_count, face_count = vertex_count + len(xyz_m), face_count + len(faces)
        with path.open("wb") as file:
            face_element = [f"element face {face_count}", "property list uchar int vertex_indices"]
            file.write(_header(comments, vertex_count, layout, face_element))
            for body in (vertex_file, face_file):
                body.seek(0)
                shutil.copyfileobj(body, file)


def mapped_vertices(path: Path) -> np.memmap:
    """The vertices of a file that this module wrote, as records that can be changed in place."""
    fields, count = [], 0
    with path.open("rb") as file:
        for line in iter(file.readline, b"end_header\n"):
            match line.decode().split():
                case ["element", "vertex", number]:
                    count = int(number)
                case ["property", kind, name]:
                    fields.append((name, _TYPES[kind]))
                case []:
                    raise InputError(f"{path.name} is cut off. Make it again with `capture mesh`.")
        return np.memmap(path, np.dtype(fields), "r+", file.tell(), (count,))


def _header(before: list[str], count: int, layout: Layout, after: list[str]) -> bytes:
    properties = [f"property {kind} {name}" for names, kind in layout.items() for name in names]
    lines = ["ply", "format binary_little_endian 1.0", *before, f"element vertex {count}", *properties, *after]
    return "\n".join([*lines, "end_header\n"]).encode()


def _vertices(layout: Layout, *arrays: np.ndarray) -> bytes:
    columns = [array.astype(_TYPES[kind], "C") for array, kind in zip(arrays, layout.values(), strict=True)]
    return np.hstack([column.view(np.uint8) for column in columns]).tobytes()
