"""ASPRS LAS, and its compressed form LAZ."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from ingest.arrays import Floats
from ingest.scan import records
from ingest.scan.las_crs import stated_units
from ingest.scan.records import Chunks, Records, Remark, Scan, ScanError, cut_off
from ingest.scan.units import conversion_remarks, stated_unit, unit_remarks

SUFFIXES = (".las", ".laz")
SIGNATURE = b"LASF"
EXTENTS = struct.Struct("<94xHII")
"""The size of the header, the offset of the points, and the number of variable-length records between the two."""
RECORD_HEADER_BYTES = 54
LAYERS = {6: 9, 7: 10, 8: 11, 9: 10, 10: 12}
"""In each compressed chunk, by point format, with one more for each extra byte. Older formats have none."""
SAMPLE_PLACES, SAMPLE_POINTS, SOUND_START_POINTS = 64, 100_000, 20
MAX_STRAY = 10_000
"""How far from the others a point may lie if no bounds hold, in the file's unit. Damaged ones lie much further."""


def recognises(path: Path, head: bytes) -> bool:
    return head.startswith(SIGNATURE)


def open_scans(path: Path) -> Iterator[Scan | Remark]:
    with _open(path) as reader:
        header = reader.header
        if not header.point_count:
            return
        _check_length(path, header)
        named = stated_unit(path)
        horizontal, vertical = (named, named) if named else stated_units(path, header)
        runs = _sample(reader)
        bounds = _bounds(header, runs)
    remarks = [] if horizontal else unit_remarks(path, np.concatenate(runs))
    horizontal = horizontal or 1.0
    vertical = vertical or horizontal
    yield Scan(header.point_count, partial(_decode, path, np.array([horizontal, horizontal, vertical]), bounds))
    yield from remarks + conversion_remarks(vertical if horizontal == 1 else horizontal)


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

    layout = _layout(header)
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


def _sample(reader: Any) -> list[Floats]:
    """Runs of (n, 3) points from all over the file, or all of a short one."""
    count = reader.header.point_count
    step = _chunk_points(reader.header)
    starts = np.unique(np.arange(SAMPLE_PLACES) * count // SAMPLE_PLACES // step * step).tolist()
    runs = []
    for start, end in pairwise([*starts, count]):
        if start:
            reader.seek(start)
        runs.append(_coordinates(reader.read_points(min(end - start, SAMPLE_POINTS // len(starts)))))
    return runs


def _chunk_points(header: Any) -> int:
    """Reading is quick only from the start of a chunk. lazrs cannot seek among chunks of varying size, as in COPC."""
    if not header.are_points_compressed:
        return 1
    layout = _layout(header)
    return header.point_count if layout.uses_variable_size_chunks() else max(layout.chunk_size(), 1)


def _layout(header: Any) -> Any:
    import lazrs

    return lazrs.LazVlr(header.vlrs.get("LasZipVlr")[0].record_data)


def _coordinates(points: Any) -> Floats:
    with np.errstate(all="raise"):
        return np.column_stack([points.x, points.y, points.z])


def _bounds(header: Any, runs: list[Floats]) -> Floats:
    """(2, 3) corners outside which a point is damage, for neither form has a checksum.

    Writers leave the stated bounds stale, unscaled or empty. Damage spoils a compressed chunk from some point on, so
    the points that start the runs tell which of the two is wrong.
    """
    firsts = np.array([run[0] for run in runs])
    margin = (header.maxs - header.mins).max() + 1
    stated = np.array([header.mins - margin, header.maxs + margin])
    # Stale bounds may take in the first point and no more, so a sound start has to stay inside them for a while.
    starts = np.concatenate([run[:SOUND_START_POINTS] for run in runs])
    if margin > 1 and ((starts >= stated[0]) & (starts <= stated[1])).all():
        return stated
    low, high = np.percentile(firsts, [10, 90], axis=0)
    margin = (high - low).max() + MAX_STRAY
    return np.array([low - margin, high + margin])


def _decode(path: Path, scale: Floats, bounds: Floats, _with_intensity: bool) -> Chunks:
    with _open(path) as reader:
        header = reader.header
        coloured = "red" in header.point_format.dimension_names
        for first in range(0, header.point_count, records.CHUNK_POINTS):
            points = reader.read_points(records.CHUNK_POINTS)
            if len(points) < min(records.CHUNK_POINTS, header.point_count - first):
                raise cut_off(first + len(points), header.point_count, "points")
            xyz = _coordinates(points)
            _check_bounds(xyz, bounds)
            colour = np.column_stack([points.red, points.green, points.blue]) if coloured else None
            yield Records(xyz * scale, colour, points.intensity, np.asarray(points.withheld) == 0)


def _check_bounds(xyz: Floats, bounds: Floats) -> None:
    low, high = np.array([(column.min(), column.max()) for column in xyz.T]).T
    if (low < bounds[0]).any() or (high > bounds[1]).any():
        raise ScanError("it is damaged: some points lie far outside the bounds of the others")
