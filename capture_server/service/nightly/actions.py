"""What someone has to do. An action stays in every report until it is done."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel

from capture_server.service.nightly.entry import Entry, Uploads
from capture_server.service.nightly.trends import Trend

Kind = Literal["retake", "drifted_lens", "failed_run", "stalled_upload", "unprocessed", "review"]

TITLES: dict[Kind, str] = {
    "retake": "Retakes",
    "drifted_lens": "Drifted lenses",
    "failed_run": "Failed runs",
    "stalled_upload": "Stalled uploads",
    "unprocessed": "Not processed",
    "review": "Waiting for review",
}
"""The most urgent first: a room does not stay as it was scanned."""
DRIFT_IS_NEWS_FOR = timedelta(days=7)
"""Nobody can tick a drifted lens off, so after this it shows under the trends alone."""


class Action(BaseModel):
    kind: Kind
    subject: str
    """The scene, or the lens."""
    detail: str
    session_id: str
    text: str
    since: datetime
    new: bool


def session_actions(entry: Entry, new: bool, revisited: bool) -> Iterator[Action]:
    """A room that was `revisited` has a later session that did not fail, which settles this one's retake."""
    for kind, text in _needs(entry, revisited):
        yield Action(
            kind=kind,
            subject=entry.scene,
            detail=entry.crew,
            session_id=entry.session_id,
            text=text,
            since=entry.changed_at,
            new=new,
        )


def _needs(entry: Entry, revisited: bool) -> Iterator[tuple[Kind, str]]:
    if entry.uploads and entry.uploads.stalled:
        yield "stalled_upload", _stalled(entry.uploads)
    if entry.state == "failed":
        yield "failed_run", entry.error or "The run failed. Retry it on the session's page."
    elif entry.state in ("queued", "running"):
        yield "unprocessed", f"Its run was still {entry.state}. If it has no result by now, check the workers."
    elif entry.state == "cancelled" and not revisited:
        yield "unprocessed", "Its run was cancelled. Submit it again, or erase the session."
    elif entry.state == "done" and entry.figures and entry.review != "accepted" and not revisited:
        faults = entry.worst_fault + (f" (The worst of {entry.faults} findings.)" if entry.faults > 1 else "")
        if entry.review == "sent_back":
            yield "retake", f"Sent back: {entry.note}" if entry.note else "Sent back by a reviewer."
        elif entry.figures.verdict == "fail":
            yield "retake", faults
        elif entry.figures.verdict == "review" or entry.review == "reopened":
            yield "review", faults or "Files were added after it was reviewed."


def _stalled(uploads: Uploads) -> str:
    if uploads.error:
        return uploads.error
    others = f" and {uploads.files - 1:,} more" if uploads.files > 1 else ""
    return (
        f"{uploads.first_path}{others} stopped after {uploads.received / 1e6:,.1f} MB. "
        "Upload the same files again: it carries on where it stopped."
    )


def lens_actions(trend: Trend, since: datetime | None, until: datetime) -> Iterator[Action]:
    if not (drifted := trend.drifted):
        return
    new = since is None or drifted.news_at > since
    if new or until - drifted.news_at < DRIFT_IS_NEWS_FOR:
        extent = f"its last {drifted.sessions} sessions" if drifted.sessions > 1 else "its last session"
        yield Action(
            kind="drifted_lens",
            subject=trend.name,
            detail=trend.detail,
            session_id=drifted.first_session_id,
            text=(
                f"Its calibration has drifted in {extent}: the picture has moved by {drifted.moved_px:.1f} px, and "
                f"noise explains {drifted.limit_px:.1f}. Check the mount and the focus ring, and stop supplying an "
                "older calibration."
            ),
            since=drifted.since,
            new=new,
        )
