"""Laser scans: one module for each format."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Protocol

from ingest.findings import Finding, Severity, UnreadableFileError
from ingest.folder import Folder, Found
from ingest.limits import MAX_STATION_POINTS
from ingest.scan import e57, faro, las, ply, pts, ptx, xyz
from ingest.scan.copies import find_copies
from ingest.scan.records import Remark, Scan, ScanError, blaming, read_points
from ingest.scan.station import Station

HEAD_BYTES = 8192


class Format(Protocol):
    @property
    def SUFFIXES(self) -> tuple[str, ...]:
        """A file that no format recognises is still claimed by its suffix, so that its damage is reported."""

    def recognises(self, path: Path, head: bytes) -> bool: ...

    def open_scans(self, path: Path) -> Iterable[Scan | Remark]:
        """Raises `ScanError` at damage; the scans that came before it are kept."""


FORMATS: tuple[Format, ...] = (e57, las, ply, ptx, pts, xyz)
"""Of two equal copies of a station, the one in the earlier format is kept."""


def find_stations(folder: Folder) -> Found[Station]:
    found: Found[Station] = Found()
    formats = {path: module for path in folder.names if (module := _format_of(path))}
    paths: dict[Scan, Path] = {}
    for path in sorted(formats, key=lambda path: (FORMATS.index(formats[path]), len(folder.names[path]))):
        scans, findings = _open(formats[path], path, folder.names[path])
        paths |= dict.fromkeys(scans, path)
        found.findings += findings
    files = {scan: folder.names[path] for scan, path in paths.items()}
    copies = find_copies(files)
    names = _unique_names({scan: files[scan] for scan in sorted(files, key=files.__getitem__) if scan not in copies})
    found.parts = [_station(scan, name, files[scan], paths[scan]) for scan, name in names.items()]
    for copy, original in copies.items():
        message = f"{files[copy]} repeats station {names[original]} of {files[original]}, which is used once."
        found.findings.append(Finding(code="duplicate_station", severity="info", message=message, file=files[copy]))
    projects = faro.find_projects(folder.without(formats))
    if projects:
        found.findings.append(faro.export_advice(projects.values(), bool(found.parts)))
    found.claimed = {*formats, *projects}
    return found


def _format_of(path: Path) -> Format | None:
    with suppress(OSError), path.open("rb") as stream:
        head = stream.read(HEAD_BYTES)
        for module in FORMATS:
            if module.recognises(path, head):
                return module
    return next((module for module in FORMATS if path.suffix.lower() in module.SUFFIXES), None)


def _open(module: Format, path: Path, file: str) -> tuple[list[Scan], list[Finding]]:
    scans, remarks, damage, empty = [], [], [], 0
    try:
        with blaming(file):
            if path.stat().st_size == 0:
                raise ScanError("it is empty")
            for item in module.open_scans(path):
                if isinstance(item, Remark):
                    remarks.append(item)
                elif item.point_count > MAX_STATION_POINTS:
                    raise ScanError(f"it states {item.point_count:,} points, over the limit of {MAX_STATION_POINTS:,}")
                elif item.point_count:
                    scans.append(item)
                else:
                    empty += 1
    except UnreadableFileError as error:
        damage.append(error.finding())
    if empty or not (scans or damage):
        severity: Severity = "info" if scans else "warning"
        what = f"has {empty} empty scan(s), left out." if scans else "holds no points. Export the scans again."
        remarks.append(Remark("empty_scan", severity, what))
    findings = [Finding(code=r.code, severity=r.severity, message=f"{file} {r.message}", file=file) for r in remarks]
    return scans, findings + damage


def _unique_names(files: dict[Scan, str]) -> dict[Scan, str]:
    """A scan's own name, or else its file's. Those that share a name are numbered."""
    wanted = {scan: scan.name or PurePosixPath(file).stem for scan, file in files.items()}
    uses = Counter(wanted.values())
    numbers: Counter[str] = Counter()
    names = {}
    for scan, base in wanted.items():
        name = base
        while uses[base] > 1 and name in uses:
            numbers[base] += 1
            name = f"{base}_{numbers[base]}"
        names[scan] = name
    return names


def _station(scan: Scan, name: str, file: str, path: Path) -> Station:
    return Station(
        name=name,
        file=file,
        path=path,
        world_from_station=scan.world_from_station,
        scanner_at_origin=scan.scanner_at_origin,
        point_count=scan.point_count,
        read=partial(read_points, file, scan),
        started_at=scan.started_at,
        read_grid=partial(read_points, file, replace(scan, decode=scan.decode_grid)) if scan.decode_grid else None,
    )
