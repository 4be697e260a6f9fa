"""Asking for exports, of one session or of all accepted ones. An export is its job, and lies under its run."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, Select, func, select

from capture_server.dataset.export.options import ExportOptions
from capture_server.service.catalog import Db
from capture_server.service.catalog.dataset import SceneSplit, Split
from capture_server.service.catalog.models import Job, Scene, Session
from capture_server.service.catalog.reviews import Decision, review_state
from capture_server.service.catalog.tombstones import schedule_delete
from capture_server.service.jobs import enqueue, retry

KIND = "export"
SHARES: dict[Split, float] = {"train": 360 / 460, "val": 50 / 460, "test": 50 / 460}
"""ScanNet++'s."""


def opaque_id(session_id: str) -> str:
    """Ten hex digits, as ScanNet++'s are. It tells nothing of the place, and opens nothing in the service."""
    return hashlib.sha256(session_id.encode()).hexdigest()[:10]


def prefix_of(job: Job) -> str:
    return f"sessions/{job.session_id}/runs/{job.run_id}/export-{job.id}/"


def _last_mark() -> ColumnElement[int]:
    """For a query of sessions: it changes with every decision that changes an export."""
    marks = Decision.session_id == Session.id, Decision.action.not_in(("accept", "send_back"))
    return select(func.coalesce(func.max(Decision.id), 0)).where(*marks).correlate(Session).scalar_subquery()


def exports(*which: ColumnElement[bool]) -> Select[Job, bool]:
    """Newest first, each with whether it is of its session's newest result and review."""
    current = (Job.run_id == Session.result_id) & (Job.arguments["last_mark"].as_integer() == _last_mark())
    rows = select(Job, current).join(Session, Session.id == Job.session_id)
    return rows.where(Job.kind == KIND, *which).order_by(Job.created_at.desc())


def request_export(db: Db, session: Session, options: ExportOptions, by: str) -> Job:
    """Of a session that has a result. Safe to repeat; it takes the place of an outdated one with the same options."""
    for job, current in db.execute(exports(Job.session_id == session.id)).all():
        if job.arguments["options"] != options.model_dump():
            continue
        if not current:
            delete_export(db, job)
            continue
        if job.state in ("failed", "cancelled"):
            retry(job)
        return job
    last_mark = db.scalar(select(_last_mark()).select_from(Session).where(Session.id == session.id))
    return enqueue(db, KIND, session.id, session.result_id, options=options.model_dump(), last_mark=last_mark, by=by)


def delete_export(db: Db, job: Job) -> None:
    schedule_delete(db, [prefix_of(job), job.scratch_prefix])
    db.delete(job)


def accepted() -> ColumnElement[bool]:
    return (review_state() == "accepted") & Session.result_id.is_not(None)


def dataset_exports(db: Db) -> dict[str | None, Job]:
    """By session: the dataset is made of each accepted one's export with the default options."""
    rows, usual = db.execute(exports(accepted())), ExportOptions().model_dump()
    return {job.session_id: job for job, current in rows if current and job.arguments["options"] == usual}


def update_dataset(db: Db, by: str) -> None:
    """Give the new scenes their splits, and export the accepted sessions that are new or changed."""
    sessions, known = db.scalars(select(Session).where(accepted())).all(), dataset_exports(db)
    assigned = db.execute(select(Scene.id, Scene.type, SceneSplit.split).join(SceneSplit)).all()
    types = {session.scene_id: session.scene.type for session in sessions}
    new = sorted(types.keys() - {row.id for row in assigned})
    splits = balanced([(row.type, row.split) for row in assigned], [types[scene_id] for scene_id in new])
    db.add_all(SceneSplit(scene_id=scene_id, split=split) for scene_id, split in zip(new, splits, strict=True))
    for session in sessions:
        if session.id not in known or known[session.id].state in ("failed", "cancelled"):
            request_export(db, session, ExportOptions(), by)


def balanced(assigned: Iterable[tuple[str | None, Split]], types: Sequence[str | None]) -> list[Split]:
    """Each new scene joins the split that is furthest below its share, in the scene's type and overall."""
    overall: Counter[Split] = Counter()
    by_type: dict[str, Counter[Split]] = {}

    def tallies(kind: str | None) -> tuple[Counter[Split], Counter[Split]]:
        return overall, by_type.setdefault((kind or "").casefold(), Counter())

    def add(kind: str | None, split: Split | None) -> Split:
        counts = tallies(kind)
        chosen = split or max(SHARES, key=lambda to: sum(SHARES[to] * (n.total() + 1) - n[to] for n in counts))
        for count in counts:
            count[chosen] += 1
        return chosen

    for kind, split in assigned:
        add(kind, split)
    return [add(kind, None) for kind in types]
