"""report.html: one file that needs nothing else."""

from collections.abc import Sequence

import jinja2

from capture_server.qa.summary import headline, sentences
from capture_server.result.report import Report
from capture_server.result.tables import PhotoRow

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("capture_server.qa"), autoescape=True, undefined=jinja2.StrictUndefined
)


def report_page(title: str, report: Report, photos: Sequence[PhotoRow]) -> str:
    return _TEMPLATES.get_template("report.html").render(
        title=title,
        report=report,
        headline=headline(report),
        sentences=sentences(report),
        lost=[photo for photo in photos if photo.status != "ok"],
    )
