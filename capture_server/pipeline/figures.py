"""The figures of a result and its report.html, drawn from what the stages left behind."""

from collections.abc import Sequence
from pathlib import Path

from capture_server import result as layout
from capture_server.pipeline.phone_stages import CheckedRecording
from capture_server.pipeline.photo_stages import ReadPhoto
from capture_server.qa.gallery import WorkingCopies, draw_figures
from capture_server.qa.overlay import Scene
from capture_server.qa.page import report_page
from capture_server.result.report import Report
from capture_server.result.tables import FrameRow, PhotoRow


def working_copies(photos: Sequence[ReadPhoto], recordings: Sequence[CheckedRecording]) -> WorkingCopies:
    return WorkingCopies(
        photos={each.photo.name: each.folder / "colour.jpg" for each in photos},
        keyframes={each.recording.name: each.images for each in recordings},
        depths={each.recording.name: each.recording.depths for each in recordings},
    )


def write_pages(
    draft: Path,
    title: str,
    report: Report,
    photos: Sequence[PhotoRow],
    frames: Sequence[FrameRow],
    copies: WorkingCopies,
    rule_m: float,
) -> None:
    """Into a result that has its surface already."""
    figures = draw_figures(report, photos, frames, Scene.of(draft, report, rule_m), copies)
    (draft / layout.FIGURES).write_text(figures.model_dump_json(exclude_defaults=True), encoding="utf-8")
    (draft / layout.PAGE).write_text(report_page(title, report, photos, figures), encoding="utf-8")
