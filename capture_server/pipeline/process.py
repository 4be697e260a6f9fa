"""The main job."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from capture_server.pipeline.painted_scan import painted_scan
from capture_server.pipeline.phone_stages import place_recording, read_recording
from capture_server.pipeline.photo_stages import by_lens, place_photos, read_photos
from capture_server.pipeline.progress import Progress, silent
from capture_server.pipeline.publish import Outcomes, publish
from capture_server.pipeline.scan_stages import map_scan
from capture_server.pipeline.session import opened
from capture_server.pipeline.settings import Settings
from capture_server.pipeline.store import StageStore
from capture_server.qa.protocol import check_protocol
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
) -> Report:
    """Validate, register and judge a capture. `stages` is a store that successive runs share, in place of the result's.

    `known` findings join the report. `poses`, by a station's file and name, take the place of those that it states.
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

        placed = [place_recording(store, scan_map, each, settings.reliability) for each in recordings]
        neighbours = [folder for _, folder in placed]
        maps = [scan_map]
        if scan_map and "colour" not in scan_map.colours:
            maps += filter(None, [painted_scan(store, scan_map, recordings, placed)])
        place = partial(place_photos, store, neighbours, capture.calibrations, settings.reliability)
        lenses = [max((place(group, each) for each in maps), key=lambda it: it.placed) for group in by_lens(photos)]

        findings = [*known, *capture.findings, *scan.review.findings, *unreadable, *protocol]
        findings += [finding for each in recordings for finding in each.check.findings]
        checks = {each.recording.name: each.check for each in recordings}
        outcomes = Outcomes(
            findings, scan, scan_map, photos, lenses, [outcome for outcome, _ in placed], checks, recordings
        )
        report = publish(store, source, capture, outcomes, settings, result)
        store.drop_unused()
    return report
