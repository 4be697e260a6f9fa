"""Everything that a crew brought from one visit."""

from dataclasses import dataclass
from pathlib import Path

from ingest.findings import Finding
from ingest.folder import Folder
from ingest.phone import find_recordings
from ingest.phone.recording import Recording
from ingest.photo import find_photos
from ingest.photo.photo import Photo
from ingest.scan import find_stations
from ingest.scan.station import Station


@dataclass(frozen=True)
class Capture:
    stations: tuple[Station, ...]
    photos: tuple[Photo, ...]
    recordings: tuple[Recording, ...]
    findings: tuple[Finding, ...]
    """What was noticed while opening it. A photo that cannot be opened is named in its finding's `photos`."""


def open_capture(path: Path, scratch: Path) -> Capture:
    folder = Folder({file: file.relative_to(path).as_posix() for file in sorted(path.rglob("*")) if file.is_file()})
    recordings = find_recordings(folder)
    folder = folder.without(recordings.claimed)
    stations = find_stations(folder)
    photos = find_photos(folder.without(stations.claimed))
    findings = (*recordings.findings, *stations.findings, *photos.findings)
    return Capture(tuple(stations.parts), tuple(photos.parts), tuple(recordings.parts), findings)
