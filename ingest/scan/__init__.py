"""Laser scans: one module for each format."""

from dataclasses import replace

from ingest.findings import UnreadableFileError
from ingest.folder import Folder, Found
from ingest.scan import e57, ply
from ingest.scan.records import blaming
from ingest.scan.station import Station

FORMATS = (e57, ply)


def find_stations(folder: Folder) -> Found[Station]:
    found: Found[Station] = Found()
    for path, file in folder.names.items():
        for module in FORMATS:
            if path.suffix.lower() in module.SUFFIXES:
                found.claimed.add(path)
                try:
                    with blaming(file):
                        found.parts += [replace(s, name=s.name or path.stem) for s in module.open_stations(path, file)]
                except UnreadableFileError as error:
                    found.findings.append(error.finding())
    return found
