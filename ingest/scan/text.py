"""Lines of numbers, streamed: what PTX, PTS, XYZ and ASCII PLY share."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ingest.arrays import Floats
from ingest.scan.labels import Labelled
from ingest.scan.records import EXPORT_AGAIN, Chunks, Records, ScanError

BLOCK_BYTES = 1 << 22
"""Also the longest line. NumPy holds the GIL while it parses a block, for a few hundredths of a second."""
SAMPLE_PLACES, SAMPLE_BYTES = 64, 8192
LINE = re.compile(rb"[^\r\n]+")
OTHER_SEPARATOR = re.compile(rb'\d"?(?:[ \t]+|\s*[;|]\s*)"?[-+.]*\d')
"""A comma is a decimal mark if something else separates the numbers."""
SPLIT_NUMBER = re.compile(rb'"[-+\d.]+,\d[\d,.]*",|,"[-+\d.]+,\d|(?:^|[;\t])-?\d{1,3}(?: \d{3})+[.,]\d+[;\t]')
"""A comma in quotes between commas, or thousands set apart by spaces."""
SPACED_COMMAS = re.compile(rb"(?=.*\d,\d)\s*[-+]?\d+(?:,\d+)?(?:, +[-+]?\d+(?:,\d+)?){2,}\s*")
"""Decimal commas, with a comma and a space between the numbers."""
DECIMAL_COMMAS = bytes.maketrans(b',;|"\r', b".   \n")
SEPARATING_COMMAS = bytes.maketrans(b',;|"\r', b"    \n")

Span = tuple[int, int]
"""Whole lines of a file, as the offsets of their first byte and of the byte after their last."""


@dataclass(frozen=True)
class Columns:
    """What the numbers on a line are, by their places on it."""

    count: int
    xyz: Sequence[int] = (0, 1, 2)
    colour: Sequence[int] | None = None
    intensity: int | None = None
    metres_per_unit: float = 1.0
    labelled: Labelled | None = None
    """Set if the lines also hold words, which the places above do not count."""

    def records(self, table: Floats) -> Records:
        return Records(
            xyz_m=table.take(self.xyz, axis=1) * self.metres_per_unit,
            colour=None if self.colour is None else table.take(self.colour, axis=1),
            intensity=None if self.intensity is None else table[:, self.intensity],
        )


def numbers(line: bytes, labelled: Labelled | None = None) -> list[float] | None:
    """None unless the line is all numbers, apart from its labels."""
    if labelled and line.strip():
        table = labelled.table(line)
        return None if table is None else table.ravel().tolist()
    with suppress(ValueError):
        return [float(word) for word in _plain(line.removeprefix(BOM_UTF8)).split()]
    return None


def _plain(block: bytes, first_line: bytes | None = None) -> bytes:
    """With decimal points, and spaces as separators. Unchanged, so that it does not parse, if a number could split."""
    line = first_line or block
    if SPLIT_NUMBER.search(line):
        return block
    if SPACED_COMMAS.fullmatch(line):
        return block.replace(b", ", b" ").translate(DECIMAL_COMMAS, b"\x1a")
    return block.translate(DECIMAL_COMMAS if OTHER_SEPARATOR.search(line) else SEPARATING_COMMAS, b"\x1a")


def lines_in(block: bytes, start: int = 0) -> Iterator[tuple[bytes, Span]]:
    """The lines that are not blank, in a block that lies at `start` in its file."""
    for match in LINE.finditer(block):
        if match[0].strip(b" \t,;\x1a\xef\xbb\xbf"):
            yield match[0], (start + match.start(), start + match.end())


def lines_at(path: Path, start: int) -> Iterator[tuple[bytes, Span]]:
    """The next few lines."""
    return lines_in(next(_blocks(path, (start, path.stat().st_size), SAMPLE_BYTES), (0, b""))[1], start)


def skip_lines(path: Path, start: int, count: int) -> tuple[int, int]:
    """The offset after `count` lines that are not empty, and how many there were: fewer if the file ends first."""
    found, size = 0, path.stat().st_size
    if count == 0:
        return start, 0
    for offset, block in _blocks(path, (start, size), min(BLOCK_BYTES, SAMPLE_BYTES * count)):
        characters = np.frombuffer(block + b"\n", np.uint8)
        breaks = (characters == ord("\n")) | (characters == ord("\r"))
        ends = breaks[1:] > breaks[:-1]
        here = int(np.count_nonzero(ends))
        if found + here >= count:
            return offset + int(np.flatnonzero(ends)[count - found - 1]) + 1, count
        found += here
    return size, found


def _blocks(path: Path, span: Span, size: int) -> Iterator[tuple[int, bytes]]:
    start, end = span
    with path.open("rb") as stream:
        while start < end:
            stream.seek(start)
            block = stream.read(min(size, end - start))
            if start + len(block) < end:
                block = block[: max(block.rfind(b"\n"), block.rfind(b"\r", -SAMPLE_BYTES)) + 1]
            if not block:
                raise ScanError(f"line {line_number(path, start):,} is not a line of text", EXPORT_AGAIN)
            yield start, block
            start += len(block)


def line_number(path: Path, offset: int) -> int:
    with path.open("rb") as stream:
        return 1 + sum(stream.read(min(BLOCK_BYTES, left)).count(b"\n") for left in range(offset, 0, -BLOCK_BYTES))


def sample_lines(path: Path, span: Span) -> list[bytes]:
    """From all over the span, or all of a short one."""
    start, end = span
    with path.open("rb") as stream:
        stream.seek(start)
        if end - start <= SAMPLE_PLACES * SAMPLE_BYTES:
            return stream.read(end - start).splitlines()
        lines = []
        for offset in np.linspace(start, end - SAMPLE_BYTES, SAMPLE_PLACES).astype(int):
            stream.seek(offset)
            lines += stream.read(SAMPLE_BYTES).splitlines()[1:-1]
    return lines


def sample(path: Path, span: Span, labelled: Labelled | None = None) -> Floats:
    """The (n, columns) numbers of `sample_lines`. Odd lines are left for `decode` to report."""
    parsed = (numbers(line, labelled) for line in sample_lines(path, span))
    rows = [row for row in parsed if row and any(row[:3]) and all(abs(value) < 1e30 for value in row)]
    rows = [row for row in rows if len(row) >= 3]
    count = int(np.bincount([len(row) for row in rows]).argmax()) if rows else 3
    return np.array([row for row in rows if len(row) == count]).reshape(-1, count)


def decode(path: Path, spans: Sequence[Span], columns: Columns, _with_intensity: bool) -> Chunks:
    for span in spans:
        for start, block in _blocks(path, span, BLOCK_BYTES):
            first = next(lines_in(block), None)
            if first is None:
                continue
            labelled = columns.labelled
            table = labelled.table(block) if labelled else _table(_plain(block, first[0]), columns.count)
            yield columns.records(_without_odd_lines(path, start, block, columns) if table is None else table)


def _table(plain: bytes, count: int) -> Floats | None:
    # The line of zeros, dropped again, fixes the number of columns and spares NumPy an empty input.
    with suppress(ValueError):
        return np.loadtxt(io.BytesIO(b"0 " * count + b"\n" + plain), ndmin=2, encoding="latin-1")[1:]
    return None


def _without_odd_lines(path: Path, start: int, block: bytes, columns: Columns) -> Floats:
    """Some writers cut the line of a lost return short. Any other odd line is named."""
    rows, count = [], columns.count
    for line, (offset, _) in lines_in(block, start):
        row = numbers(line, columns.labelled) or numbers(line.partition(b"#")[0], columns.labelled)
        if row is not None and len(row) == count:
            rows.append(row)
        elif row is None or any(row[:3]) or 0 < len(row) < 3:
            raise odd_line(path, offset, line, f"{count} numbers")
        elif row:
            rows.append([0.0] * count)  # It keeps its place, which in a grid is its row and column.
    return np.array(rows).reshape(-1, count)


def odd_line(path: Path, offset: int, line: bytes, expected: str) -> ScanError:
    shown = line[:80].decode(errors="replace")
    return ScanError(
        f"line {line_number(path, offset):,} should hold {expected} but reads {shown!r}",
        "Copy it again or, if it was saved that way, export the scan as E57.",
    )


def check_last_line(path: Path, span: Span, columns: Columns) -> None:
    """A file that is cut off mostly ends in the middle of a line."""
    start = max(span[0], span[1] - SAMPLE_BYTES)
    for offset, block in _blocks(path, (start, span[1]), SAMPLE_BYTES):
        for line, (at, _) in list(lines_in(block, offset))[-1:]:
            _without_odd_lines(path, at, line, columns)
