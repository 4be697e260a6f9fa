"""Leica's PTX: for each scan, ten lines of header and then a full grid of `x y z intensity [r g b]`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from ingest.arrays import Floats
from ingest.scan import text
from ingest.scan.records import MAX_COORDINATE_M, MAX_RANGE_M, Chunks, Remark, Scan, ScanError, cut_off
from ingest.scan.units import conversion_remarks, stated_unit, unit_remarks

SUFFIXES = (".ptx",)
HEADER_WIDTHS = [1, 1, 3, 3, 3, 3, 4, 4, 4, 4]
"""Columns, rows, the scanner's position, its three axes, and a matrix for row vectors."""


def recognises(path: Path, head: bytes) -> bool:
    return [len(text.numbers(line) or ()) for line, _ in islice(text.lines_in(head), 10)] == HEADER_WIDTHS


def open_scans(path: Path) -> Iterator[Scan | Remark]:
    end, named = 0, stated_unit(path)
    unit_m, unit_checked = named or 1.0, bool(named)
    yield from conversion_remarks(unit_m)
    while lines := list(islice(text.lines_at(path, end), len(HEADER_WIDTHS))):
        (columns,), (rows,), position, *_, x, y, z, translation = _header(path, lines)
        start, stated = lines[-1][1][1], int(columns * rows)
        end, count = text.skip_lines(path, start, stated)
        if count < stated:
            raise cut_off(count, stated, "points of a scan")
        table = text.sample(path, (start, end))
        width = table.shape[1]
        layout = text.Columns(
            width, colour=range(width - 3, width) if width in (6, 7) else None, intensity=3 if width in (4, 7) else None
        )
        if len(table):
            text.check_last_line(path, (start, end), layout)
        pose, stretch = _split(np.array([x, y, z, translation]).T)
        # Points that were registered before the export lie around the scanner's position, not around the origin.
        moved = any(position) and not np.allclose(position, pose[:3, 3], rtol=0, atol=0.01)
        pose[:3, 3] *= unit_m
        stretch *= unit_m
        xyz_m = table[:, :3] @ stretch.T
        near = bool((np.abs(xyz_m).max(axis=1) < MAX_RANGE_M).any())
        ordered = min(columns, rows) > 1 or any(position)
        at_origin = ordered and near and not moved
        # One export has one unit. Its first scan is judged, so that a doubt is told once and a refusal holds for all.
        if len(table) and not unit_checked:
            yield from unit_remarks(path, xyz_m, at_origin)
            unit_checked = True
        decode = partial(_decode, path, (start, end), layout, stretch)
        yield Scan(
            count,
            decode,
            world_from_station=pose,
            scanner_at_origin=at_origin,
            decode_grid=partial(_numbered, decode, int(rows)) if min(columns, rows) > 1 else None,
        )


def _header(path: Path, lines: Sequence[tuple[bytes, text.Span]]) -> list[list[float]]:
    header = []
    for (line, (offset, _)), width in zip(lines, HEADER_WIDTHS, strict=False):
        row = text.numbers(line) or []
        plausible = all(abs(value) < MAX_COORDINATE_M * 100 for value in row)
        if len(row) != width or not plausible or (width == 1 and not (row[0] >= 0 and row[0].is_integer())):
            raise text.odd_line(path, offset, line, f"{width} number(s) of a scan's header")
        header.append(row)
    if len(header) < len(HEADER_WIDTHS):
        raise ScanError("it is cut off in the header of a scan")
    if any(row[3] for row in header[6:9]):
        raise text.odd_line(path, lines[6][1][0], lines[6][0], "the start of a matrix whose last column is 0 0 0 1")
    return header


def _split(matrix: Floats) -> tuple[Floats, Floats]:
    """A rigid pose, and the (3, 3) rest of the matrix, which may scale and is then applied to the points."""
    left, _, right = np.linalg.svd(matrix[:3, :3])
    left[:, 2] *= np.sign(np.linalg.det(left @ right))
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = left @ right, matrix[:3, 3]
    return pose, pose[:3, :3].T @ matrix[:3, :3]


def _decode(path: Path, span: text.Span, layout: text.Columns, stretch: Floats, with_intensity: bool) -> Chunks:
    with closing(text.decode(path, [span], layout, with_intensity)) as chunks:
        for chunk in chunks:
            yield replace(chunk, xyz_m=np.einsum("ij,nj->ni", stretch, chunk.xyz_m))


def _numbered(decode: Callable[[bool], Chunks], rows: int, with_intensity: bool) -> Chunks:
    """The lines run column by column, lost returns included."""
    done = 0
    with closing(decode(with_intensity)) as chunks:
        for chunk in chunks:
            column, row = np.divmod(done + np.arange(len(chunk.xyz_m)), rows)
            done += len(row)
            yield replace(chunk, row_column=np.column_stack([row, column]).astype(np.int32))
