"""XYZ: a point on each line, in columns that no standard fixes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import mode
from typing import NamedTuple

import numpy as np

from ingest.arrays import Floats
from ingest.limits import MAX_STATION_POINTS
from ingest.scan import text
from ingest.scan.columns import COLOUR_NAMES, find_named, guess_columns, header_names, splits_decimals
from ingest.scan.labels import Labelled, find_labels, is_number
from ingest.scan.records import EXPORT_AGAIN, Remark, Scan, ScanError
from ingest.scan.units import table_unit
from ingest.text import decode_text

SUFFIXES = (".xyz", ".xyzrgb", ".xyzi", ".xyzn")
TRACK_NAMES = {"t", "time", "timestamp", "frame", "qx", "qw", "yaw", "roll"}
"""Columns of a camera's path or a sensor's log, which also have an x, a y and a z."""
GARBLED_POINT = re.compile(rb'(?=.*\d)[-+\d.,;"\s]{16,}')
"""Not a title, although it does not parse: thousands separators, for one."""
WORD = re.compile(r'[^\s,;|"]+')
BARE_COMMAS = re.compile(rb"(?:,[-+]?\d+){5}")
LABEL_SAMPLE_LINES = 500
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
    lines = list(text.lines_in(head))
    # The last line of the head may be cut.
    usual = _Shape.usual([line for line, _ in lines[len(lines) // 2 : -1] or lines[-1:]])
    count = None
    for line, (start, _) in lines:
        row = text.numbers(line) or []
        if len(row) >= 3 or _is_point(line, usual):
            return Preamble(head[:start].decode(errors="replace"), count, start)
        if len(row) == 1 and row[0].is_integer() and row[0] >= 0:
            count = int(row[0])
    return None


class _Shape(NamedTuple):
    """How many words a line has, and how many of them are numbers. A decimal comma parts a number in two."""

    words: int
    numbers: int

    @classmethod
    def of(cls, line: bytes) -> "_Shape":
        words = _words(line)
        return cls(len(words), sum(map(is_number, words)))

    @classmethod
    def usual(cls, lines: Sequence[bytes]) -> "_Shape":
        return mode(map(cls.of, lines)) if lines else cls(0, 0)


def _words(line: bytes) -> list[str]:
    return WORD.findall(line.decode("utf-8-sig", errors="replace"))


def _is_point(line: bytes, usual: _Shape) -> bool:
    """Of a line that is not plain numbers: whether it is a labelled or a damaged point, and so no title to skip."""
    words, own = _words(line), _Shape.of(line)
    if GARBLED_POINT.fullmatch(line) and text.numbers(line) is None:
        return True
    if own.numbers < 2 or usual.numbers < 3 or words[0].startswith(("#", "//")) or words[0].endswith((":", "=")):
        return False
    measured = own.numbers >= 3 or any("." in word and is_number(word) for word in words)
    if own.words == usual.words and own.numbers >= usual.numbers - 1:
        return measured
    if usual.words > usual.numbers and own.numbers >= usual.numbers:
        return True
    return measured and is_number(words[0]) and 2 * own.numbers > own.words


def _sampled(path: Path, preamble: Preamble, end: int) -> tuple[Floats, Labelled | None, list[str]]:
    """A sample of the table's numbers, where they are if it has labels too, and the header's names for them."""
    span, names = (preamble.end, end), header_names(preamble.words)
    lines = text.sample_lines(path, span)
    labelled = find_labels(lines[:: 1 + len(lines) // LABEL_SAMPLE_LINES])
    if labelled and len(names) > max(labelled.numeric[-1], len(labelled.numeric)):
        names = [names[at] for at in labelled.numeric]
    return text.sample(path, span, labelled), labelled, names


def recognises(path: Path, head: bytes) -> bool:
    """Any table of numbers could be taken for a cloud, so one under another suffix must look like nothing else."""
    size = path.stat().st_size
    first_line = header_names(decode_text(head, errors="replace").partition("\n")[0])
    if find_named(first_line, COLOUR_NAMES) and size > MIN_NAMED_BYTES and not TRACK_NAMES.intersection(first_line):
        return True
    preamble = None if b"\0" in head else read_preamble(head)
    if preamble is None:
        return False
    table, labelled, names = _sampled(path, preamble, size)
    if len(table) < MIN_COLOURED_ROWS:
        return False
    columns, remarks = guess_columns(names, table)
    coloured = columns.colour is not None or bool(remarks)
    if names:
        return (coloured or size > MIN_PLAIN_BYTES) and not TRACK_NAMES.intersection(header_names(preamble.words))
    xyz = table.take(columns.xyz, axis=1)
    measured = (xyz != np.round(xyz)).any(axis=0).all() and not (np.diff(xyz[:, 0]) > 0).all()
    widths = [len(line.replace(",", " ").split()) for line in preamble.words.splitlines()]
    other_names = any(width == columns.count or (labelled and width > columns.count) for width in widths)
    plain = size > MIN_PLAIN_BYTES and columns.count <= 4 and not labelled
    return bool(measured) and not other_names and (coloured or plain)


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
    table, labelled, names = _sampled(path, preamble, spans[-1][1])
    if not len(table):
        text.check_last_line(path, spans[-1], text.Columns(3))
        return
    first_line, (offset, _) = next(text.lines_at(path, preamble.end))
    if BARE_COMMAS.search(first_line) and len(names) != table.shape[1] and splits_decimals(table):
        raise ScanError(
            f"its commas seem to be both the decimal mark and the separator, as in line "
            f"{text.line_number(path, offset):,}: {first_line[:80].decode(errors='replace')!r}",
            "Export it again with decimal points or with semicolons. If these are whole numbers, name the columns on "
            "a first line, such as 'x,y,z,r,g,b'.",
        )
    columns, remarks = guess_columns(names, table, intensity_first)
    columns = replace(columns, labelled=labelled)
    text.check_last_line(path, spans[-1], columns)
    unit_m = table_unit(path, preamble.words, table.take(columns.xyz, axis=1))
    yield Scan(count, partial(text.decode, path, spans, replace(columns, metres_per_unit=unit_m)))
    yield from remarks
