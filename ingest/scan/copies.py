"""Tells which scans are further exports of another, from the returns that they start with."""

from collections import Counter
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass

import numpy as np

from ingest.arrays import Floats
from ingest.parallel import parallel_map
from ingest.scan.records import Scan, ScanError, returns, varies

SAMPLED_ROWS = np.r_[0:100, 100:50_000:50]
TOLERANCE_M = 0.0006
"""More than rounding to the millimetre; less than two set-ups agree, even on a flat ceiling at one tripod height."""


@dataclass(frozen=True)
class _Start:
    scan: Scan
    station_m: Floats
    world_m: Floats
    coloured: bool


def find_copies(files: Mapping[Scan, str]) -> dict[Scan, Scan]:
    """Maps each copy to the scan that is kept in its place: the one that says most, or else the earliest."""
    if len(set(files.values())) == 1 and len({scan.world_from_station.tobytes() for scan in files}) == len(files):
        return {}
    points_in: Counter[str] = Counter()
    for scan, file in files.items():
        points_in[file] += scan.point_count
    kept: list[_Start] = []
    copies = {}
    for start in sorted(filter(None, parallel_map(_start, files)), key=_worth, reverse=True):
        scan = start.scan
        twin = next((other.scan for other in kept if _alike(start, other)), None)
        # A merged cloud starts like its first station, but may go on to stations that are nowhere else.
        if twin and (scan.scanner_at_origin or scan.point_count <= points_in[files[twin]]):
            copies[scan] = twin
        else:
            kept.append(start)
    return copies


def _start(scan: Scan) -> _Start | None:
    """None for a damaged scan, which is reported when it is read."""
    with suppress(ScanError, OSError), closing(returns(scan.decode(False))) as chunks:
        for chunk in chunks:
            rows = SAMPLED_ROWS[: np.searchsorted(SAMPLED_ROWS, len(chunk.xyz_m))]
            xyz_m, pose = chunk.xyz_m[rows], scan.world_from_station
            return _Start(scan, xyz_m, xyz_m @ pose[:3, :3].T + pose[:3, 3], varies(chunk.colour))
    return None


def _worth(start: _Start) -> tuple[bool, bool, bool, int]:
    posed = not np.array_equal(start.scan.world_from_station, np.eye(4))
    return start.scan.scanner_at_origin, start.coloured, posed, start.scan.point_count


def _alike(a: _Start, b: _Start) -> bool:
    """In the world, or in the scanner's frame: one export may come from before the stations were registered."""
    n = min(len(a.world_m), len(b.world_m))
    pairs = (a.world_m, b.world_m), (a.station_m, b.station_m)
    return any(np.abs(p[:n] - q[:n]).max() < TOLERANCE_M for p, q in pairs)
