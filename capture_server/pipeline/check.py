"""Validation alone: every fault that shows without registration."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from capture_server.pipeline.progress import Advance, Progress, silent
from capture_server.pipeline.recording_checks import check_recording
from capture_server.pipeline.session import opened
from capture_server.pipeline.settings import Settings
from capture_server.qa.protocol import check_protocol
from capture_server.qa.sharpness import MEASURED_PX, PhotoQuality, measure_photo
from capture_server.result.report import Contents, Report
from ingest.capture import Capture
from ingest.findings import Finding, UnreadableFileError
from ingest.parallel import parallel_map
from ingest.photo.photo import Photo
from ingest.scan.station import Station


def check(source: Path, settings: Settings, progress: Progress = silent, lens_file: Path | None = None) -> Report:
    """Any part of the capture may be absent."""
    with opened(source, lens_file) as capture, ThreadPoolExecutor() as side_by_side:
        parts = [side_by_side.submit(part, capture, settings, progress) for part in (_scan, _photos, _recordings)]
        findings = [*capture.findings, *(finding for part in parts for finding in part.result())]
    contents = Contents(
        stations=len(capture.stations),
        photos=len(capture.photos),
        recordings=len(capture.recordings),
        frames=sum(map(len, capture.recordings)),
    )
    if not (contents.stations or contents.photos or contents.recordings):
        message = "Nothing in the capture can be read. The other findings say why."
        findings.append(Finding(code="nothing_readable", severity="error", message=message))
    return Report.of(findings, contents)


def _scan(capture: Capture, _: Settings, progress: Progress) -> list[Finding]:
    def read(station: Station, advance: Advance) -> Finding | None:
        try:
            for points in station.read():
                advance(len(points.xyz_m))
        except UnreadableFileError as error:
            return error.finding()
        return None

    with progress("Reading the scan", sum(station.point_count for station in capture.stations)) as advance:
        return list(filter(None, parallel_map(lambda station: read(station, advance), capture.stations)))


def _photos(capture: Capture, settings: Settings, progress: Progress) -> list[Finding]:
    findings: dict[str, Finding] = {}
    qualities: dict[str, PhotoQuality] = {}

    def measure(photo: Photo) -> None:
        try:
            qualities[photo.name] = measure_photo(photo.read(MEASURED_PX))
        except UnreadableFileError as error:
            findings[photo.name] = error.finding().model_copy(update={"photos": (photo.name,)})

    with progress("Reading the photos", len(capture.photos)) as advance:
        for _ in parallel_map(measure, capture.photos):
            advance(1)
    return [findings[name] for name in sorted(findings)] + check_protocol(capture, qualities, settings.protocol)


def _recordings(capture: Capture, settings: Settings, progress: Progress) -> list[Finding]:
    findings = []
    for recording in capture.recordings:
        with progress(f"Checking {recording.name}", len(recording)) as advance:
            findings += check_recording(recording, settings.recording, advance=advance).findings
    return findings
