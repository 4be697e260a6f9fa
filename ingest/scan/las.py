"""ASPRS LAS, and its compressed form LAZ."""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ingest.arrays import Floats
from ingest.scan import records
from ingest.scan.columns import UNIT
from ingest.scan.records import METRES_PER, Chunks, Records, Remark, Scan, ScanError, cut_off

SUFFIXES = (".las", ".laz")
SIGNATURE = b"LASF"
EXTENTS = struct.Struct("<94xHII")
"""The size of the header, the offset of the points, and the number of variable-length records between the two."""
RECORD_HEADER_BYTES = 54
LAYERS = {6: 9, 7: 10, 8: 11, 9: 10, 10: 12}
"""In each compressed chunk, by point format, with one more for each extra byte. Older formats have none."""
HORIZONTAL_UNIT_KEY, VERTICAL_UNIT_KEY = 3076, 4099
EPSG_UNITS = {9001: "m", 9002: "ft", 9003: "usft"}


def recognises(path: Path, head: bytes) -> bool:
    return head.startswith(SIGNATURE)


def open_scans(path: Path) -> Iterator[Scan | Remark]:
    with _open(path) as reader:
        header = reader.header
        if header.point_count:
            _check_length(path, header)
        horizontal, vertical = _units(header)
    scale = np.array([METRES_PER[unit] for unit in (horizontal, horizontal, vertical)])
    yield Scan(header.point_count, partial(_decode, path, scale))
    if (scale != 1).any():
        yield Remark("scan_unit_converted", "info", "states that it is in feet. Its points are converted to metres.")


@contextmanager
def _open(path: Path) -> Iterator[Any]:
    import laspy

    with path.open("rb") as stream:
        head = stream.read(EXTENTS.size)
        if len(head) < EXTENTS.size or not head.startswith(SIGNATURE):
            raise ScanError("it does not start with a LAS header")
        header_bytes, start, record_count = EXTENTS.unpack(head)
        # laspy reads as many records as are stated, even past the end of the file.
        if not header_bytes + record_count * RECORD_HEADER_BYTES <= start <= path.stat().st_size:
            raise ScanError("its header is cut off or damaged")
        stream.seek(0)
        try:
            yield laspy.LasReader(stream, laz_backend=laspy.LazBackend.Lazrs, read_evlrs=False)
        except (ScanError, GeneratorExit, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # laspy lets all kinds through, and a panic in lazrs is no `Exception`.
            raise ScanError(f"it is damaged ({error})") from error


def _check_length(path: Path, header: Any) -> None:
    size, start = path.stat().st_size, header.offset_to_point_data
    if not header.are_points_compressed:
        needed = start + header.point_count * header.point_format.size
        if size < needed:
            raise cut_off(size, needed, "bytes")
        return
    # Compressed points start with the offset of the table that follows them, or with -1 if the file ends with it.
    (table,) = np.fromfile(path, "<i8", 1, offset=start).tolist()
    if table == -1:
        (table,) = np.fromfile(path, "<i8", 1, offset=size - 8).tolist()
    if size < table + 8:
        raise cut_off(size, table + 8, "bytes")
    # lazrs reserves memory for the stated number of chunks, and aborts the process if it cannot.
    if table < start or np.fromfile(path, "<u4", 2, offset=table)[1] > size:
        raise ScanError("its table of compressed chunks is damaged")
    if header.point_format.id in LAYERS:
        _check_layers(path, header)


def _check_layers(path: Path, header: Any) -> None:
    """lazrs fills as much memory as a chunk states for its layers, which damage can raise to gigabytes."""
    import lazrs

    layout = lazrs.LazVlr(header.vlrs.get("LasZipVlr")[0].record_data)
    if layout.item_size() != header.point_format.size:
        raise ScanError("its header is damaged")
    layers = LAYERS[header.point_format.id] + header.point_format.num_extra_bytes
    start = header.offset_to_point_data + 8
    with path.open("rb") as stream:
        stream.seek(header.offset_to_point_data)
        for _, length in lazrs.read_chunk_table(stream, layout):
            stream.seek(start + layout.item_size() + 4)  # Past the chunk's first point and its count.
            if length and sum(struct.unpack(f"<{layers}I", stream.read(4 * layers))) > length:
                raise ScanError("one of its compressed chunks is damaged")
            start += length


def _units(header: Any) -> tuple[str, str]:
    """Horizontal and vertical, from the coordinate system as GeoTIFF keys or as well-known text."""
    stated: dict[int, str | None] = {}
    for record in header.vlrs:
        stated |= {key.id: EPSG_UNITS.get(key.value_offset) for key in getattr(record, "geo_keys", ())}
        parts = re.split(r"vert_?cr?s", getattr(record, "string", "").lower())
        for key, part in zip((HORIZONTAL_UNIT_KEY, VERTICAL_UNIT_KEY), parts, strict=False):
            for match in re.finditer(rf'unit\["{UNIT}', part.replace("foot_us", "usft")):
                stated[key] = match.lastgroup
    horizontal = stated.get(HORIZONTAL_UNIT_KEY) or "m"
    return horizontal, stated.get(VERTICAL_UNIT_KEY) or horizontal


def _decode(path: Path, scale: Floats, _with_intensity: bool) -> Chunks:
    with _open(path) as reader:
        header = reader.header
        coloured = "red" in header.point_format.dimension_names
        for first in range(0, header.point_count, records.CHUNK_POINTS):
            points = reader.read_points(records.CHUNK_POINTS)
            if len(points) < min(records.CHUNK_POINTS, header.point_count - first):
                raise cut_off(first + len(points), header.point_count, "points")
            with np.errstate(all="raise"):
                xyz = np.column_stack([points.x, points.y, points.z])
                _check_bounds(xyz, header)
            colour = np.column_stack([points.red, points.green, points.blue]) if coloured else None
            yield Records(xyz * scale, colour, points.intensity, np.asarray(points.withheld) == 0)


def _check_bounds(xyz: Floats, header: Any) -> None:
    """Neither form has a checksum, but damage throws points far outside the stated bounds, if there are any."""
    margin = (header.maxs - header.mins).max()
    low, high = np.array([(column.min(), column.max()) for column in xyz.T]).T
    if margin > 0 and ((low < header.mins - margin - 1) | (high > header.maxs + margin + 1)).any():
        raise ScanError("it is damaged: some points lie far outside the bounds that it states")
