"""XYZ: a point on each line, in columns that no standard fixes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from ingest.limits import MAX_STATION_POINTS
from ingest.scan import text
from ingest.scan.columns import COLOUR_NAMES, find_named, guess_columns, header_names
from ingest.scan.records import EXPORT_AGAIN, Remark, Scan, ScanError
from ingest.scan.units import table_unit

SUFFIXES = (".xyz", ".xyzrgb", ".xyzi", ".xyzn")
TRACK_NAMES = {"t", "time", "timestamp", "frame", "qx", "qw", "yaw", "roll"}
"""Columns of a camera's path or a sensor's log, which also have an x, a y and a z."""
GARBLED_POINT = re.compile(rb'(?=.*\d)[-+\d.,;"\s]{16,}')
"""Not a title, although it does not parse: thousands separators, for one."""
MIN_COLOURED_ROWS, MIN_NAMED_BYTES, MIN_PLAIN_BYTES = 1000, 1 << 15, 1 << 20
"""Below these, a table that only might be a cloud is taken for a list of targets or a log."""


@dataclass(frozen=True)
class Preamble:
    """What comes before the first point."""

    words: str
    count: int | None
    end: int


def read_preamble(head: bytes) -> Preamble | None:
    """None if no line of numbers follows it."""
    count = None
    for line, (start, _) in text.lines_in(head):
        row = text.numbers(line) or []
        if len(row) >= 3 or (not row and GARBLED_POINT.fullmatch(line)):
            return Preamble(head[:start].decode(errors="replace"), count, start)
        if len(row) == 1 and row[0].is_integer() and row[0] >= 0:
            count = int(row[0])
    return None


def recognises(path: Path, head: bytes) -> bool:
    """Any table of numbers could be taken for a cloud, so one under another suffix must look like nothing else."""
    preamble = None if b"\0" in head else read_preamble(head)
    size = path.stat().st_size
    first_line = header_names(head.partition(b"\n")[0].decode(errors="replace"))
    if find_named(first_line, COLOUR_NAMES) and size > MIN_NAMED_BYTES and not TRACK_NAMES.intersection(first_line):
        return True
    if preamble is None:
        return False
    table = text.sample(path, (preamble.end, size))
    if len(table) < MIN_COLOURED_ROWS:
        return False
    columns, remarks = guess_columns(preamble.words, table)
    coloured = columns.colour is not None or bool(remarks)
    if names := header_names(preamble.words):
        return (coloured or size > MIN_PLAIN_BYTES) and not TRACK_NAMES.intersection(names)
    xyz = table.take(columns.xyz, axis=1)
    measured = (xyz != np.round(xyz)).any(axis=0).all() and not (np.diff(xyz[:, 0]) > 0).all()
    other_names = any(len(line.replace(",", " ").split()) == columns.count for line in preamble.words.splitlines())
    return bool(measured) and not other_names and (coloured or (size > MIN_PLAIN_BYTES and columns.count <= 4))


def open_scans(path: Path) -> Iterator[Scan | Remark]:
    preamble = open_preamble(path)
    end, count = text.skip_lines(path, preamble.end, MAX_STATION_POINTS + 1)
    return describe(path, preamble, [(preamble.end, end)], count)


def open_preamble(path: Path) -> Preamble:
    with path.open("rb") as stream:
        head = stream.read(text.SAMPLE_BYTES)
    if b"\0" in head:
        raise ScanError("it is not plain text", "Save it as UTF-8, or export the scan as E57.")
    preamble = read_preamble(head)
    if preamble is None:
        raise ScanError("it does not start with lines of three or more plain numbers", EXPORT_AGAIN)
    return preamble


def describe(
    path: Path, preamble: Preamble, spans: Sequence[text.Span], count: int, intensity_first: bool = False
) -> Iterator[Scan | Remark]:
    table = text.sample(path, (spans[0][0], spans[-1][1]))
    if not len(table):
        text.check_last_line(path, spans[-1], text.Columns(3))
        return
    columns, remarks = guess_columns(preamble.words, table, intensity_first)
    text.check_last_line(path, spans[-1], columns)
    unit_m = table_unit(path, preamble.words, table.take(columns.xyz, axis=1))
    yield Scan(count, partial(text.decode, path, spans, replace(columns, metres_per_unit=unit_m)))
    yield from remarks
