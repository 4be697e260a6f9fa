"""The timeline of a recording's depth difference, and a lens with its residuals."""

from collections.abc import Iterator, Sequence

import numpy as np

from calibration.geometry.lens import FISHEYE, FX, Lens, half_angle, radial
from capture_server.qa.chart import Axis, Band, Chart, Shot, polyline
from capture_server.qa.figures import LensFigure
from capture_server.qa.takes import MOST_CUTS, Take
from capture_server.result.report import LensReport, Ring
from capture_server.result.tables import PhotoRow
from ingest.findings import Finding

COLUMNS = 600
"""Of a timeline. Each shows the largest difference in it, so that one bad frame is never lost."""
TALLEST_RULES = 5
"""The axis stops at this many times the rule, so that the rule's line stays clear of the floor."""
LEAST_RANGE_PX = 0.5
"""Of the residuals' axes, so that a good lens looks flat."""


def timeline(take: Take, findings: Sequence[Finding], rule_m: float, cursor: int | None = None) -> Chart:
    x = Axis(0, max(take.seconds[-1], 0.1), " s")
    y = Axis(1.1 * np.clip(np.nan_to_num(take.diffs_m).max(), 1.2 * rule_m, TALLEST_RULES * rule_m), 0, " m")
    bands = []
    for piece in take.pieces():
        row, title, shot = take.describe(piece)
        end = piece[-1] if piece.stop == len(take.rows) or piece.stop in take.gaps else piece.stop
        left, right = map(x.place, take.seconds[[piece[0], end]])
        bands.append(Band(kind=row.status, left=left, right=right, title=title, shot=shot))
    for frame in take.gaps[:MOST_CUTS].tolist():
        before, after = take.seconds[frame - 1 : frame + 1]
        title, shot = f"No frames for {after - before:.2f} s", Shot(take.name, frame)
        bands.append(Band(kind="gap", left=x.place(before), right=x.place(after), title=title, shot=shot))
    for finding in findings:
        if finding.code == "tracking_jump" and finding.file == take.name and finding.frames and finding.seconds:
            at, shot = x.place(finding.seconds[0]), Shot(take.name, finding.frames[0])
            bands.append(Band(kind="jump", left=at, right=at, title=finding.message, label="jump", shot=shot))
    if cursor is not None:
        at = x.place(take.seconds[cursor])
        bands.append(Band(kind="cursor", left=at, right=at, title=f"Frame {cursor}", label="here"))
    return Chart(
        x_ticks=x.ticks(6),
        y_ticks=y.ticks(),
        lines={"main": "".join(_depth_lines(take, x, y))},
        bands=bands,
        rule=(y.place(rule_m), f"{rule_m:g} m rule"),
    )


def _depth_lines(take: Take, x: Axis, y: Axis) -> Iterator[str]:
    known = np.flatnonzero(np.isfinite(take.diffs_m))
    columns = (take.seconds[known] / x.end * COLUMNS).astype(int)
    starts = np.flatnonzero(np.diff(columns, prepend=-1))
    frames, peaks = known[starts], np.maximum.reduceat(take.diffs_m[known], starts)
    # The count of frames left out so far, and of gaps, rises wherever the line must break.
    breaks = np.diff(frames - starts + take.gaps.searchsorted(frames, "right"))
    points = [(x.place(second), y.place(peak)) for second, peak in zip(take.seconds[frames], peaks, strict=True)]
    for piece in np.split(np.arange(len(points)), np.flatnonzero(breaks) + 1):
        if len(piece):
            yield polyline(points[piece[0] : piece[-1] + 1])


def lens_figure(report: LensReport, lens: Lens, photos: Sequence[PhotoRow]) -> LensFigure:
    step_deg = 15 if lens[FISHEYE] else 10
    angles = np.radians(np.arange(step_deg, np.degrees(half_angle(lens)), step_deg))
    radii = [lens[FX] * radial(lens, angle if lens[FISHEYE] else np.tan(angle))[0] for angle in angles]
    measured = [row for row in photos if row.camera_id == report.camera_id and row.residual_px is not None]
    return LensFigure(
        rings=list(zip(np.degrees(angles).round(), np.round(radii, 1), strict=True)),
        by_angle=_by_angle(report.residuals, report.diagonal_deg / 2) if report.residuals else None,
        by_photo=_by_photo(measured) if measured else None,
    )


def _by_angle(rings: Sequence[Ring], widest_deg: float) -> Chart:
    lines = {"main": [ring.median_px for ring in rings], "second": [ring.radial_bias_px for ring in rings]}
    values = lines["main"] + lines["second"]
    x, y = Axis(0, widest_deg, "°"), Axis(max(LEAST_RANGE_PX, 1.1 * max(values)), min(-0.2, 1.1 * min(values)), " px")
    angles = [x.place(ring.angle_deg) for ring in rings]
    drawn = {kind: polyline(zip(angles, map(y.place, line), strict=True)) for kind, line in lines.items()}
    return Chart(x_ticks=x.ticks(), y_ticks=y.ticks(), lines=drawn)


def _by_photo(rows: Sequence[PhotoRow]) -> Chart:
    x = Axis(0, len(rows))
    y = Axis(max(LEAST_RANGE_PX, 1.1 * max(row.residual_px or 0 for row in rows)), 0, " px")
    bars = [
        Band(
            kind=f"bar {row.status}",
            left=x.place(index + 0.12),
            right=x.place(index + 0.88),
            top=y.place(row.residual_px or 0),
            title=f"{row.name}: {row.residual_px:.2f} px, {row.reason or row.status}",
            shot=Shot(row.name),
        )
        for index, row in enumerate(rows)
    ]
    return Chart(x_ticks=[], y_ticks=y.ticks(), bands=bars)
