"""How every session stands now, from the catalog alone and in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Case, Text, case, cast, func, select

from capture_server.result.report import Report
from capture_server.service.catalog import Db
from capture_server.service.catalog.base import now
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Job, Run, Scene, Session, Upload
from capture_server.service.catalog.reviews import Decision, review_state
from capture_server.service.config import Config
from capture_server.service.nightly.drift import mark_drift
from capture_server.service.nightly.entry import Entry, Figures, Uploads
from capture_server.service.nightly.measures import worsened


def gather(db: Db, config: Config, since: datetime | None) -> list[Entry]:
    """Oldest first."""
    entries = {entry.session_id: entry for entry in _sessions(db)}
    for session_id, uploads in _uploads(db, now() - timedelta(seconds=config.upload_stalled_s)):
        if session_id in entries:
            entries[session_id].uploads = uploads
    _add_results(db, entries, since)
    mark_drift(entries.values())
    return list(entries.values())


def _sessions(db: Db) -> Iterator[Entry]:
    sent_back = select(Decision.note).where(
        Decision.session_id == Session.id, Decision.action.in_(("send_back", "retract"))
    )
    note = sent_back.order_by(Decision.id.desc()).limit(1).scalar_subquery()
    rows = select(
        Session.id.label("session_id"),
        Session.scene_id,
        Scene.name.label("scene"),
        Session.created_by.label("crew"),
        Session.created_at,
        Session.changed_at,
        Session.changed_at.label("news_at"),
        func.coalesce(case((Session.submitted, Job.state)), "open").label("state"),
        review_state().label("review"),
        case((review_state() == "sent_back", note), else_="").label("note"),
        Session.run_id,
        case((Session.submitted & (Job.state == "failed"), Job.error)).label("error"),
    )
    rows = rows.select_from(Session).join(Scene).outerjoin(Job, Job.id == Session.run_id)
    return (Entry(**row) for row in db.execute(rows.order_by(Session.created_at, Session.id)).mappings())


def _uploads(db: Db, silent_before: datetime) -> Iterator[tuple[str, Uploads]]:
    """A file that waits its turn is not stalled while the session's other files are moving."""
    unfinished = Upload.state != "done"

    def of_unfinished(column: Any) -> Case[Any]:
        return case((unfinished, column))

    rows = select(
        Upload.session_id,
        func.count(of_unfinished(1)),
        func.min(of_unfinished(Upload.path)),
        func.sum(of_unfinished(Upload.size)),
        func.sum(of_unfinished(Upload.offset)),
        func.max(Upload.updated_at),
        func.min(of_unfinished(Upload.error)),
    ).where(Upload.session_id.in_(select(Upload.session_id).where(unfinished)))
    for session_id, files, path, size, received, last_at, error in db.execute(rows.group_by(Upload.session_id)):
        stalled = bool(error) or last_at <= silent_before
        yield (
            session_id,
            Uploads(
                stalled=stalled,
                files=files,
                first_path=path,
                size=size,
                received=received,
                last_at=last_at,
                error=error,
            ),
        )


def _add_results(db: Db, entries: dict[str, Entry], since: datetime | None) -> None:
    """A result is compared with the run before it, and with the one that the last report showed."""
    finished = (
        select(Run.session_id, Run.id, Job.finished_at).join(Job, Job.id == Run.id).where(Run.verdict.is_not(None))
    )
    history = defaultdict(list)
    for session_id, run_id, finished_at in db.execute(finished.order_by(Run.created_at.desc())):
        if session_id in entries:
            history[session_id].append((run_id, finished_at))
    newest = {runs[0][0]: entries[session_id] for session_id, runs in history.items()}
    before = {runs[1][0]: entries[session_id] for session_id, runs in history.items() if runs[1:]}
    shown = {
        next((run_id for run_id, at in runs if since and at and at <= since), ""): entries[session_id]
        for session_id, runs in history.items()
    }
    for run_id, report in _reports(db, newest):
        newest[run_id].describe(report)
    for run_id, report in _reports(db, before):
        before[run_id].earlier = Figures.of(report)
    for run_id, report in _reports(db, shown.keys() - newest.keys() - before.keys()):
        entry, figures = shown[run_id], Figures.of(report)
        if entry.figures and worsened(figures, entry.figures):
            entry.earlier = figures


def _reports(db: Db, run_ids: Collection[str]) -> Iterator[tuple[str, Report]]:
    for batch in batches(run_ids, 200):
        for run_id, text in db.execute(select(Run.id, cast(Run.report, Text)).where(Run.id.in_(batch))):
            yield run_id, Report.model_validate_json(text)
