"""PLY."""

from functools import partial
from pathlib import Path

import numpy as np

from ingest.scan.records import CHUNK_POINTS, Chunks, Records, ScanError, read_points
from ingest.scan.station import Station

SUFFIXES = (".ply",)
SIGNATURE = b"ply"
TYPES = {"float": "f4", "double": "f8", "uchar": "u1", "int": "i4"}


def open_stations(path: Path, file: str) -> list[Station]:
    with path.open("rb") as stream:
        head, end, _ = stream.read(65536).partition(b"end_header\n")
    lines = [line.split() for line in head.decode("latin-1").splitlines()]
    if ["format", "binary_little_endian", "1.0"] not in lines:
        raise ScanError("it is not a binary PLY")
    count = next(int(line[2]) for line in lines if line[:2] == ["element", "vertex"])
    dtype = np.dtype([(line[2], TYPES[line[1]]) for line in lines if line[0] == "property" and len(line) == 3])

    def decode(_: bool) -> Chunks:
        for first in range(0, count, CHUNK_POINTS):
            rows = np.fromfile(
                path, dtype, min(CHUNK_POINTS, count - first), offset=len(head + end) + first * dtype.itemsize
            )
            yield Records(
                np.column_stack([rows[name] for name in "xyz"]).astype(np.float64),
                np.column_stack([rows[name] for name in ("red", "green", "blue")]),
            )

    return [Station("", file, path, np.eye(4), False, count, partial(read_points, file, decode))]
