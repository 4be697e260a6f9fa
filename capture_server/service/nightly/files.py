"""A report as a page, a table and JSON."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import jinja2

from capture_server.qa.chart import Axis, polyline
from capture_server.qa.page import TEMPLATES
from capture_server.result.tables import as_text
from capture_server.service.config import Config
from capture_server.service.nightly.actions import TITLES
from capture_server.service.nightly.digest import Digest, count
from capture_server.service.nightly.entry import Entry, Figures
from capture_server.service.nightly.measures import MEASURES
from capture_server.service.nightly.trends import KINDS, RECENT
from ingest.findings import InputError

PAGE, JSON, CSV = "index.html", "report.json", "sessions.csv"
_OUR_JSON = b'{"kind":"nightly"'
_STATES = {"open": "Not submitted", "queued": "Queued", "running": "Running", "cancelled": "Cancelled"}
_TEMPLATES = TEMPLATES.overlay(
    loader=jinja2.ChoiceLoader([jinja2.PackageLoader(f"capture_server.{each}") for each in ("service.nightly", "qa")]),
    autoescape=jinja2.select_autoescape(),
)


class Links(NamedTuple):
    root: str | None
    """The service's address, without a final slash. None where it is not known."""

    @classmethod
    def public(cls, config: Config) -> "Links":
        return cls(str(config.public_url).rstrip("/") if config.public_url else None)

    def session(self, id: str) -> str | None:
        return None if self.root is None else f"{self.root}/sessions/{id}"

    def report(self, id: int) -> str | None:
        return None if self.root is None else f"{self.root}/nightly/{id}/"


def rendered(template: str, report: Digest, config: Config, links: Links) -> str:
    def local(at: datetime, form: str = "") -> str:
        at = at.astimezone(config.time_zone)
        year = f" {at.year}" if abs(report.until - at).days > 300 else ""
        return f"{at.day} {at:%b}{year}{at:{form}}" if form else f"{at.day} {at:%b}{year}"

    return _TEMPLATES.get_template(template).render(
        report=report,
        night=report.sessions[: report.new_sessions],
        groups=[(title, [each for each in report.actions if each.kind == kind]) for kind, title in TITLES.items()],
        tone=_tone(report),
        title=f"{report.day:%A}, {report.day.day} {report.day:%B %Y}",
        links=links,
        local=local,
        count=count,
        status=_status,
        spark=_spark,
        measures=MEASURES,
        kinds=KINDS,
        recent=RECENT,
    )


def _tone(report: Digest) -> str:
    if any(action.new and action.kind != "review" for action in report.actions):
        return "bad"
    return "warn" if report.actions or report.worse else "good"


def _status(entry: Entry) -> tuple[str, str]:
    """A word that has a tone, and the label."""
    if entry.state == "failed":
        return "failed", "Run failed"
    if entry.state == "done" and entry.figures:
        return entry.figures.verdict, entry.figures.verdict.capitalize()
    if entry.uploads:
        return ("warning", "Upload stalled") if entry.uploads.stalled else ("open", "Uploading")
    return entry.state, _STATES.get(entry.state, "Processed")


def _spark(values: Sequence[float], limit: float | None) -> tuple[str, float | None]:
    """SVG path data, and the limit's height. It starts at zero, so that noise looks as small as it is."""
    across, up = Axis(0, max(len(values) - 1, 1)), Axis(1.15 * max(*values, limit or 0, 1e-9), 0)
    path = polyline((across.place(index), up.place(value)) for index, value in enumerate(values))
    return path, limit and up.place(limit)


def sessions_csv(report: Digest, most: int | None = None) -> str:
    worse = {each.session_id: "; ".join(each.changes) for each in report.worse}
    actions = {each.session_id: each.kind for each in reversed(report.actions) if each.kind != "drifted_lens"}
    own = ["session_id", "scene", "crew", "state", "review"]
    rest = ["created_at", "new", "action", "worse", "worst_fault", "error", "note", "camera", "lens", "lens_moved_px"]
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow([*own, *Figures.model_fields, *rest, "phone"])
    for index, entry in enumerate(report.sessions[:most]):
        lens, figures = entry.lens, vars(entry.figures) if entry.figures else {}
        row = [
            *(getattr(entry, name) for name in own),
            *map(figures.get, Figures.model_fields),
            *(entry.created_at.isoformat(timespec="seconds"), int(index < report.new_sessions)),
            *(actions.get(entry.session_id), worse.get(entry.session_id), entry.worst_fault, entry.error, entry.note),
            *(lens and lens.camera.body.model, lens and lens.camera.lens.model),
            *(lens and lens.drift and lens.drift.moved_px, entry.phone and entry.phone.phone.model),
        ]
        table.writerow(map(as_text, row))
    return text.getvalue()


def claim_folder(out: Path) -> None:
    """A result has a report.json too, and a web site an index.html."""
    out.mkdir(parents=True, exist_ok=True)
    ours = (out / JSON).is_file() and (out / JSON).read_bytes().startswith(_OUR_JSON)
    if not ours and (taken := [name for name in (PAGE, JSON, CSV) if (out / name).exists()]):
        raise InputError(f"{out} holds a {taken[0]} that is no nightly report's. Give another --out.")


def write_files(out: Path, report: Digest, config: Config) -> None:
    page = rendered("page.html", report, config, Links.public(config))
    for name, text in {JSON: report.model_dump_json(), CSV: sessions_csv(report), PAGE: page}.items():
        draft = out / f".{name}.draft"
        draft.write_bytes(text.encode())
        draft.replace(out / name)
