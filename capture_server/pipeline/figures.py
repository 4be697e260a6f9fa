"""The figures of a result and its report.html, drawn from what the stages left behind."""

from collections.abc import Sequence

from capture_server.pipeline.phone_stages import CheckedRecording
from capture_server.pipeline.photo_stages import ReadPhoto
from capture_server.qa.gallery import WorkingCopies, draw_figures
from capture_server.qa.page import report_page
from capture_server.result import Result, layout


def working_copies(photos: Sequence[ReadPhoto], recordings: Sequence[CheckedRecording]) -> WorkingCopies:
    return WorkingCopies(
        photos={each.photo.name: each.folder / "colour.jpg" for each in photos},
        keyframes={each.recording.name: each.images for each in recordings},
        depths={each.recording.name: each.recording.depths for each in recordings},
    )


def write_pages(result: Result, copies: WorkingCopies) -> None:
    """Into a result that has everything else."""
    figures = draw_figures(result, copies)
    page = report_page(result.manifest.capture.name, result.report, result.photos, figures)
    (result.folder / layout.FIGURES).write_text(figures.model_dump_json(exclude_defaults=True), encoding="utf-8")
    (result.folder / layout.PAGE).write_text(page, encoding="utf-8")
