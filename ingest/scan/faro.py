"""Faro's own scan and project files, which only Faro's software can read."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from ingest.findings import Finding
from ingest.folder import Folder

SUFFIXES = (".fls", ".fws", ".lsproj")


def find_projects(folder: Folder) -> dict[Path, str]:
    """Each file that is one or lies in one (a raw scan is a folder), with that one's name."""
    projects = {}
    for path, name in folder.names.items():
        file = PurePosixPath(name)
        for part in (file, *file.parents):
            if part.suffix.lower() in SUFFIXES:
                projects[path] = str(part)
    return projects


def export_advice(projects: Iterable[str], has_stations: bool) -> Finding:
    first, *others = sorted(set(projects))
    subject = f"{first} and {len(others)} more are" if others else f"{first} is"
    state = "The exported stations are used. If one is missing, open" if has_stations else "Open"
    return Finding(
        code="scan_needs_export",
        severity="info" if has_stations else "error",
        message=f"{subject} in Faro's own format, which only Faro's software reads. {state} the project in FARO SCENE, "
        "register and colour the scans, export them as E57 with one entry a station, and add that to the capture.",
        file=first,
    )
