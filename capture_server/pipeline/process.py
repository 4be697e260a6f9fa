"""The main job."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from capture_server.pipeline.phone_stages import read_recording
from capture_server.pipeline.photo_stages import by_lens, read_photos
from capture_server.pipeline.progress import Progress, silent
from capture_server.pipeline.publish import Outcomes, publish
from capture_server.pipeline.registration import register
from capture_server.pipeline.scan_stages import map_scan
from capture_server.pipeline.session import opened
from capture_server.pipeline.settings import Settings
from capture_server.pipeline.store import StageStore
from capture_server.pipeline.undistorted_photos import add_undistorted
from capture_server.qa.protocol import check_protocol
from capture_server.result import Result
from capture_server.result.folder import claimed
from capture_server.result.report import Report
from ingest.arrays import Floats
from ingest.findings import Finding


def process(
    source: Path,
    result: Path,
    settings: Settings,
    progress: Progress = silent,
    lens_file: Path | None = None,
    stages: Path | None = None,
    known: Sequence[Finding] = (),
    poses: Mapping[tuple[str, str], Floats] = {},
    on_verdict: Callable[[Report], None] = lambda _: None,
) -> Report:
    """Validate, register and judge a capture. `stages` is a store that successive runs share, in place of the result's.

    `known` findings join the report. `poses`, by a station's file and name, take the place of those that it states.
    `on_verdict` is called as soon as the result is whole but for its undistorted photos.
    """
    with opened(source, lens_file) as capture, claimed(result), ThreadPoolExecutor() as side_by_side:
        store = StageStore(stages or result / ".stages", progress)

        stations = [
            replace(s, world_from_station=poses.get((s.file, s.name), s.world_from_station)) for s in capture.stations
        ]
        mapping = side_by_side.submit(map_scan, store, stations, settings.stations)
        filming = side_by_side.submit(
            lambda: [read_recording(store, r, settings.recording) for r in capture.recordings]
        )
        with progress("Reading the photos", len(capture.photos)) as advance:
            photos, unreadable = read_photos(store, capture.photos, advance)
        protocol = check_protocol(capture, {each.photo.name: each.quality for each in photos}, settings.protocol)
        (scan, scan_map), recordings = mapping.result(), filming.result()

        lenses, tracks = register(
            store, scan_map, by_lens(photos), recordings, capture.calibrations, settings.reliability
        )

        findings = [*known, *capture.findings, *scan.review.findings, *unreadable, *protocol]
        findings += [finding for each in recordings for finding in each.check.findings]
        checks = {each.recording.name: each.check for each in recordings}
        outcomes = Outcomes(findings, scan, scan_map, photos, lenses, tracks, checks, recordings)
        report = publish(store, source, capture, outcomes, settings, result)
        on_verdict(report)
        add_undistorted(store, Result(result), photos, settings.undistorted_width_px)
        store.drop_unused()
    return report
