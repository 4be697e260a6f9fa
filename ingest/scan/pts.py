"""Leica's PTS: a count, then that many lines of `x y z [intensity] [r g b]`. More such blocks may follow."""

from collections.abc import Iterator
from pathlib import Path

from ingest.limits import MAX_STATION_POINTS
from ingest.scan import text, xyz
from ingest.scan.records import Remark, Scan, cut_off

SUFFIXES = (".pts",)


def recognises(path: Path, head: bytes) -> bool:
    preamble = None if b"\0" in head else xyz.read_preamble(head)
    if preamble is None or preamble.count is None or path.suffix.lower() == ".ptx":
        return False
    return path.suffix.lower() in xyz.SUFFIXES or xyz.recognises(path, head)


def open_scans(path: Path) -> Iterator[Scan | Remark]:
    """The blocks are in one frame and have no poses, so they make one cloud."""
    preamble = xyz.open_preamble(path)
    start, stated, spans, total = preamble.end, preamble.count, [], 0
    while True:
        end, count = text.skip_lines(path, start, MAX_STATION_POINTS + 1 if stated is None else stated)
        if stated and count < stated:
            raise cut_off(total + count, total + stated, "points")
        spans.append((start, end))
        total += count
        following = next(text.lines_at(path, end), None)
        if following is None:
            return xyz.describe(path, preamble, spans, total, intensity_first=True)
        line, (_, line_end) = following
        # Some files hold more lines than they state.
        start, stated = (line_end, int(line)) if line.strip().isdigit() and len(line) < 100 else (end, None)
