"""After registration: what the good images leave unseen."""

from collections.abc import Sequence

import numpy as np

from calibration.geometry.lens import CX, CY, FX, FY, Lens, ideal_lens
from calibration.scan.unseen import distinct_views
from capture_server.pipeline.photo_stages import LensOutcome
from capture_server.pipeline.scan_stages import ScanMap
from capture_server.qa.coverage import coverage_findings, sensor_coverage
from capture_server.qa.stations import ScanReview
from capture_server.result.report import Report
from capture_server.result.surface import load_surface
from capture_server.result.tables import FrameRow, PhotoRow, poses_of


def add_coverage(
    report: Report,
    review: ScanReview,
    scan: ScanMap | None,
    lenses: Sequence[LensOutcome],
    photos: Sequence[PhotoRow],
    frames: Sequence[FrameRow],
) -> None:
    """`lenses` are in the order of their camera ids. The findings are `info`, so the verdict stands."""
    report.stations, report.coverage = review.figures, review.coverage
    if not (scan and report.coverage):
        return
    surface, origin_m = load_surface(scan.surface)
    sizes = {recording.name: (recording.width, recording.height) for recording in report.recordings}

    def lens_of(row: PhotoRow | FrameRow) -> Lens:
        if isinstance(row, PhotoRow):
            return np.array(lenses[int(row.camera_id or 1) - 1].lens)
        lens = ideal_lens(sizes[row.recording], 0)
        lens[[FX, FY, CX, CY]] = row.fx, row.fy, row.cx, row.cy
        return lens

    for sensor, rows in (("photos", photos), ("frames", frames)):
        if good := [row for row in rows if row.status == "ok"]:
            poses = poses_of(good)
            poses[:, :3, 3] -= origin_m
            views = [(lens_of(good[i]), poses[i]) for i in distinct_views(poses)]
            coverage = sensor_coverage(surface, origin_m, report.coverage.plan, views)
            setattr(report.coverage, sensor, coverage)
            report.findings += coverage_findings(sensor, coverage, report.coverage.plan)
