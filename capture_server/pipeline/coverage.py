"""After registration: what the good images leave unseen."""

from calibration.scan.unseen import distinct_views
from capture_server.qa.coverage import coverage_findings, sensor_coverage
from capture_server.result import Result
from capture_server.result.tables import poses_of


def add_coverage(result: Result) -> None:
    """To the result's report, in memory. The findings are `info`, so the verdict stands."""
    report, scan = result.report, result.scan
    if scan is None or report.coverage is None:
        return
    for sensor, rows in (("photos", result.photos), ("frames", result.frames)):
        if good := [row for row in rows if row.status == "ok"]:
            poses = scan.local_poses(poses_of(good))
            views = [(result.lens_of(good[index]), poses[index]) for index in distinct_views(poses)]
            coverage = sensor_coverage(scan, report.coverage.plan, views)
            setattr(report.coverage, sensor, coverage)
            report.findings += coverage_findings(sensor, coverage, report.coverage.plan)
