"""PLY, as text or binary: the vertices of a cloud or a mesh."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ingest.arrays import Floats
from ingest.scan import records, text
from ingest.scan.columns import named_columns
from ingest.scan.records import EXPORT_AGAIN, Chunks, Records, Remark, Scan, ScanError, cut_off
from ingest.scan.units import conversion_remarks, stated_unit, unit_remarks

SUFFIXES = (".ply",)
MAX_HEADER_BYTES = 1 << 20
BYTE_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4"}
TYPES |= {"float": "f4", "double": "f8", "int64": "i8", "uint64": "u8"}
TYPES |= {np.dtype(code).name: code for code in TYPES.values()}
SAMPLE_RUN_POINTS = 200
MAX_SINGLE_PRECISION_M = 2**14
"""From here on, neighbouring 32-bit floats are 2 mm or more apart."""


@dataclass
class _Element:
    name: str
    count: int
    properties: list[tuple[str, str]] = field(default_factory=list)
    """The name and NumPy type of each one that is not a list."""
    min_list_bytes: int = 0

    @property
    def min_bytes(self) -> int:
        return self.count * (self.min_list_bytes + sum(np.dtype(code).itemsize for _, code in self.properties))


def recognises(path: Path, head: bytes) -> bool:
    return re.match(rb"(\xef\xbb\xbf)?ply\s+(format|comment)", head) is not None


def open_scans(path: Path) -> Iterator[Scan | Remark]:
    order, elements, comments, start = _read_header(path)
    place = next((place for place, element in enumerate(elements) if element.name == "vertex"), None)
    if place is None or elements[place].count == 0:
        return
    vertices = elements[place]
    columns = named_columns([name.lower().replace("_", "") for name, _ in vertices.properties])
    if columns is None:
        raise ScanError("its vertices have no x, y and z", EXPORT_AGAIN)
    if any(element.min_list_bytes for element in elements[0 if order else place : place + 1]):
        raise ScanError("it has lists of varying length in or before its vertices", EXPORT_AGAIN)
    stated = stated_unit(path, comments)
    columns = replace(columns, metres_per_unit=stated or 1.0)
    if not order:
        span = _text_spans(path, start, elements)[place]
        text.check_last_line(path, span, columns)
        table = text.sample(path, span)
        xyz = table.take(columns.xyz, axis=1) if table.shape[1] == columns.count else np.empty((0, 3))
        yield from conversion_remarks(stated) if stated else unit_remarks(path, xyz)
        yield Scan(vertices.count, partial(text.decode, path, [span], columns))
        return
    size, needed = path.stat().st_size, start + sum(element.min_bytes for element in elements)
    if size < needed:
        raise cut_off(size, needed, "bytes")
    start += sum(element.min_bytes for element in elements[:place])
    row = np.dtype([("", order + code) for _, code in vertices.properties])
    sample = _sample(path, start, row, vertices.count, columns)
    yield from conversion_remarks(stated) if stated else unit_remarks(path, sample)
    yield Scan(vertices.count, partial(_decode, path, start, row, vertices.count, columns))
    if row[columns.xyz[0]].itemsize == 4 and 2 * (np.abs(sample) > MAX_SINGLE_PRECISION_M).any(axis=1).sum() > len(
        sample
    ):
        message = (
            "holds large coordinates as 32-bit floats, which has rounded them by millimetres or more. "
            "Export the scan as E57, as LAS, or as PLY in double precision."
        )
        yield Remark("scan_precision_lost", "warning", message)


def _read_header(path: Path) -> tuple[str, list[_Element], str, int]:
    """The byte order (empty for text), the elements, the comments, and where their data starts."""
    with path.open("rb") as stream:
        head = stream.read(MAX_HEADER_BYTES)
    end = re.search(rb"[\r\n][ \t]*end_header[ \t]*(\r?\n|\r)", head)
    if not recognises(path, head) or end is None:
        raise ScanError("it does not start with a complete PLY header")
    order, elements, comments = None, list[_Element](), ""
    for line, (offset, _) in text.lines_in(head[: end.start()]):
        try:
            match line.decode("utf-8-sig", "replace").split():
                case ["format", encoding, _]:
                    order = BYTE_ORDERS[encoding]
                case ["element", name, count] if count.isdecimal():
                    elements.append(_Element(name, int(count)))
                case ["property", "list", length, item, name]:
                    corners = 3 if elements[-1].name == "face" and name.startswith("vertex_ind") else 0
                    sizes = np.dtype(TYPES[length]).itemsize, corners * np.dtype(TYPES[item]).itemsize
                    elements[-1].min_list_bytes += sum(sizes)
                case ["property", kind, name]:
                    elements[-1].properties.append((name, TYPES[kind]))
                case ["comment" | "obj_info", *words]:
                    comments += " ".join(words) + "\n"
                case words if words[0] != "ply":
                    raise ValueError
        except (LookupError, ValueError):
            raise text.odd_line(path, offset, line, "part of a PLY header") from None
    if order is None:
        raise ScanError("its header does not say whether it is text or binary")
    return order, elements, comments, end.end()


def _text_spans(path: Path, start: int, elements: list[_Element]) -> list[text.Span]:
    spans = []
    for element in elements:
        end, count = text.skip_lines(path, start, element.count)
        if count < element.count:
            raise cut_off(count, element.count, f"{element.name} lines")
        spans.append((start, end))
        start = end
    return spans


def _sample(path: Path, start: int, row: np.dtype[Any], count: int, columns: text.Columns) -> Floats:
    """(n, 3) returns from all over a binary file."""
    firsts = np.unique(np.arange(text.SAMPLE_PLACES) * count // text.SAMPLE_PLACES).tolist()
    wanted = min(SAMPLE_RUN_POINTS, count // len(firsts))
    rows = np.concatenate([np.fromfile(path, row, wanted, offset=start + first * row.itemsize) for first in firsts])
    xyz = _records(rows, columns).xyz_m
    return xyz[xyz.any(axis=1) & (np.abs(xyz) < records.MAX_COORDINATE_M).all(axis=1)]


def _decode(path: Path, start: int, row: np.dtype[Any], count: int, columns: text.Columns, _: bool) -> Chunks:
    for first in range(0, count, records.CHUNK_POINTS):
        wanted = min(records.CHUNK_POINTS, count - first)
        rows = np.fromfile(path, row, wanted, offset=start + first * row.itemsize)
        if len(rows) < wanted:
            raise cut_off(first + len(rows), count, "points")
        yield _records(rows, columns)


def _records(rows: records.Numbers, columns: text.Columns) -> Records:
    with np.errstate(invalid="ignore"):  # Widening a signalling NaN.
        xyz = np.stack([rows[f"f{at}"] for at in columns.xyz], axis=1, dtype=np.float64)
        xyz *= columns.metres_per_unit
        return Records(
            xyz_m=xyz,
            colour=None if columns.colour is None else np.stack([rows[f"f{at}"] for at in columns.colour], axis=1),
            intensity=None if columns.intensity is None else rows[f"f{columns.intensity}"],
        )
