"""report.html: one file that needs nothing else."""

from collections.abc import Sequence

import jinja2

from capture_server.qa.figures import Figures
from capture_server.qa.summary import headline, sentences
from capture_server.result.report import Report
from capture_server.result.tables import PhotoRow

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("capture_server.qa"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
"""The layout, styles and macros that every page shares."""
TEMPLATES.globals.update(headline=headline, sentences=sentences)


def report_page(title: str, report: Report, photos: Sequence[PhotoRow], figures: Figures) -> str:
    template = TEMPLATES.get_template("report.html")
    return template.render(title=title, report=report, photos=photos, figures=figures, link=None)
