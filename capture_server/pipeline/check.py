"""Validation alone: every fault that shows without registration."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from calibration.scan.alignment import align_stations
from calibration.scan.sample import sample_station
from capture_server.pipeline.progress import Progress, silent
from capture_server.pipeline.recording_checks import check_recording
from capture_server.pipeline.session import opened
from capture_server.pipeline.settings import Settings
from capture_server.qa.protocol import check_protocol
from capture_server.qa.sharpness import MEASURED_PX, PhotoQuality, measure_photo
from capture_server.qa.stations import ScanReview, read_each, review_scan
from capture_server.result.report import Contents, Report
from ingest.capture import Capture
from ingest.findings import Finding, UnreadableFileError
from ingest.parallel import parallel_map
from ingest.photo.photo import Photo


def check(source: Path, settings: Settings, progress: Progress = silent, lens_file: Path | None = None) -> Report:
    """Any part of the capture may be absent."""
    with opened(source, lens_file) as capture, ThreadPoolExecutor() as side_by_side:
        scan = side_by_side.submit(_scan, capture, settings, progress)
        parts = [side_by_side.submit(part, capture, settings, progress) for part in (_photos, _recordings)]
        findings = [
            *capture.findings,
            *scan.result().findings,
            *(finding for part in parts for finding in part.result()),
        ]
    contents = Contents(
        stations=len(capture.stations),
        photos=len(capture.photos),
        recordings=len(capture.recordings),
        frames=sum(map(len, capture.recordings)),
    )
    damaged = {name for finding in findings if finding.code == "unreadable_file" for name in finding.photos or ()}
    if not (scan.result().figures or {photo.name for photo in capture.photos} - damaged or contents.recordings):
        message = "Nothing in the capture can be read. The other findings say why."
        findings.append(Finding(code="nothing_readable", severity="error", message=message))
    report = Report.of(findings, contents)
    report.stations, report.coverage = scan.result().figures, scan.result().coverage
    return report


def _scan(capture: Capture, settings: Settings, progress: Progress) -> ScanReview:
    with progress("Reading the scan", sum(station.point_count for station in capture.stations)) as advance:
        samples, unreadable = read_each(
            capture.stations, lambda station: sample_station(station, lambda points: advance(len(points.xyz_m)))
        )
        return review_scan(align_stations(samples, settings.stations), unreadable, settings.stations)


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
