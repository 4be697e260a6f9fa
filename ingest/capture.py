"""Everything that a crew brought from one visit."""

from dataclasses import dataclass

from ingest.findings import Finding
from ingest.phone.recording import Recording
from ingest.photo.photo import Photo
from ingest.scan.station import Station


@dataclass(frozen=True)
class Capture:
    stations: tuple[Station, ...]
    photos: tuple[Photo, ...]
    recordings: tuple[Recording, ...]
    findings: tuple[Finding, ...]
    """What was noticed while opening it. A photo that cannot be opened is named in its finding's `photos`."""
