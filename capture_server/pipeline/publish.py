"""The last stage: what the others found, as a report and a result folder."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import numpy as np
from pydantic_core import to_json

from calibration.geometry.lens import half_angle, to_camera
from capture_server.pipeline.coverage import add_coverage
from capture_server.pipeline.devices import camera_of, phone_of, shot_of
from capture_server.pipeline.figures import working_copies, write_pages
from capture_server.pipeline.phone_stages import CheckedRecording, RecordingOutcome
from capture_server.pipeline.photo_stages import LensOutcome, ReadPhoto
from capture_server.pipeline.scan_stages import ScanMap, ScanOutcome
from capture_server.pipeline.settings import Settings
from capture_server.pipeline.store import StageStore
from capture_server.pipeline.undistorted_photos import pinhole_of
from capture_server.qa.verdict import judge_frames, judge_photos, missing_sensors, placement, spoilt_frames
from capture_server.result import Result, layout
from capture_server.result.checks import RecordingCheck
from capture_server.result.colmap import write_model
from capture_server.result.folder import link_tree, replacing
from capture_server.result.manifest import Manifest, Source
from capture_server.result.report import Contents, LensReport, Report
from capture_server.result.tables import FrameRow, PhotoRow, StationRow, write_rows
from ingest.capture import Capture
from ingest.findings import Finding
from ingest.walk import valid_text
from sync.timeline import Timeline


@dataclass(frozen=True)
class Outcomes:
    findings: list[Finding]
    """Those of the checks that need no registration."""
    scan: ScanOutcome
    scan_map: ScanMap | None
    photos: list[ReadPhoto]
    lenses: list[LensOutcome]
    recordings: list[RecordingOutcome]
    checks: dict[str, RecordingCheck]
    """By recording."""
    filmed: list[CheckedRecording]


def publish(
    store: StageStore, source: Path, capture: Capture, outcomes: Outcomes, settings: Settings, result: Path
) -> Report:
    lenses = [outcome for outcome in outcomes.lenses if outcome.lens]
    photos = _photo_rows(outcomes, lenses)
    frames = [row for recording in outcomes.recordings for row in recording.frames]
    report = _report(capture, outcomes, photos, frames, settings)
    report.lenses = [_lens_report(capture, outcome, number, len(lenses)) for number, outcome in enumerate(lenses, 1)]
    manifest = Manifest(
        software_version=version("capture-server"),
        capture=Path(valid_text(source.resolve())),
        sources=[
            Source(file=f, sha256=h) for f, h in zip(capture.files.values(), store.hashes(capture.files), strict=True)
        ],
        settings=settings.model_dump(mode="json"),
    )
    with replacing(result, manifest) as draft:
        write_rows(draft / layout.STATIONS, StationRow, outcomes.scan.stations)
        write_rows(draft / layout.PHOTOS, PhotoRow, photos)
        write_rows(draft / layout.FRAMES, FrameRow, frames)
        (draft / layout.RECORDING_CHECKS).write_bytes(to_json(outcomes.checks))
        if outcomes.scan_map:
            link_tree(outcomes.scan_map.surface, draft / layout.SURFACE)
        _write_report(draft, report)
        written = Result(draft)
        _write_cameras(written, settings.undistorted_width_px)
        add_coverage(written)
        _write_report(draft, written.report)
        write_pages(written, working_copies(outcomes.photos, outcomes.filmed))
    return written.report


def _write_report(folder: Path, report: Report) -> None:
    (folder / layout.REPORT).write_text(report.model_dump_json(indent=1), encoding="utf-8")


def _lens_report(capture: Capture, outcome: LensOutcome, camera_id: int, lens_count: int) -> LensReport:
    lens = np.array(outcome.lens)
    camera = to_camera(lens)
    return LensReport(
        camera_id=camera_id,
        model=camera.model.name,
        width=camera.width,
        height=camera.height,
        params=camera.params.tolist(),
        supplied=outcome.supplied,
        diagonal_deg=round(2 * np.degrees(half_angle(lens)), 1),
        undistorted_camera_id=camera_id + lens_count,
        residuals=outcome.residuals,
        camera=camera_of(next(photo for photo in capture.photos if photo.name == outcome.photos[0].name)),
    )


def _write_cameras(result: Result, width_px: int) -> None:
    """The COLMAP model of the `ok` photos."""
    cameras = {}
    for described in result.report.lenses:
        cameras[described.camera_id] = to_camera(result.lens(described.camera_id))
        cameras[described.undistorted_camera_id] = to_camera(pinhole_of(result, described.camera_id, width_px))
    write_model(result.folder / layout.COLMAP, cameras, [row for row in result.photos if row.status == "ok"])


def _photo_rows(outcomes: Outcomes, lenses: list[LensOutcome]) -> list[PhotoRow]:
    """A row for every photo given. One that the checks object to is not `ok`."""
    for camera_id, outcome in enumerate(lenses, 1):
        for row in outcome.photos:
            row.camera_id = camera_id
    rows = {row.name: row for outcome in outcomes.lenses for row in outcome.photos}
    for read in outcomes.photos:
        rows[read.photo.name].shot = shot_of(read.photo)
    for finding in outcomes.findings:
        for name in finding.photos or ():
            if finding.code == "unreadable_file" and name not in rows:
                rows[name] = PhotoRow(name=name, file=finding.file, status="unregistered", reason="it cannot be read")
            elif finding.code == "blurred_photo":
                rows[name].status = "unregistered" if rows[name].tx is None else "unreliable"
                rows[name].reason = "it is blurred"
    return [rows[name] for name in sorted(rows)]


def _report(
    capture: Capture,
    outcomes: Outcomes,
    photos: list[PhotoRow],
    frames: list[FrameRow],
    settings: Settings,
) -> Report:
    rule_m = settings.reliability.max_depth_diff_m
    contents = Contents(
        stations=len(outcomes.scan.stations),
        photos=len(outcomes.photos),
        recordings=len(outcomes.recordings),
        frames=len(frames),
    )
    findings = missing_sensors(contents) + outcomes.findings
    if outcomes.scan_map:
        findings = judge_photos(photos, findings, settings.verdict) if outcomes.photos else findings
        for filmed, outcome in zip(outcomes.filmed, outcomes.recordings, strict=True):
            recording, known = filmed.recording, filmed.check.findings
            timeline, spoilt = (
                Timeline.of(recording.name, recording.timestamps_s),
                spoilt_frames(recording, filmed.check),
            )
            findings = [finding for finding in findings if finding not in known]
            findings += judge_frames(timeline, outcome.frames, known, spoilt, rule_m, settings.verdict)
    report = Report.of(findings, contents)
    report.photos, report.frames = placement(photos), placement(frames, rule_m)
    report.stations, report.coverage = outcomes.scan.review.figures, outcomes.scan.review.coverage
    report.recordings = [outcome.report for outcome in outcomes.recordings]
    for described, recording in zip(report.recordings, capture.recordings, strict=True):
        described.phone = phone_of(recording)
    return report
