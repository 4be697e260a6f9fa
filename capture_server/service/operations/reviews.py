"""Recording a decision. It holds for what its maker saw, so one made on a stale page is refused."""

import hashlib

from sqlalchemy import func, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.models import Run, Session, Token
from capture_server.service.catalog.reviews import Decision
from capture_server.service.jobs.retention import trim_superseded
from capture_server.service.operations import ConflictError
from ingest.findings import InputError


def version_of(db: Db, session: Session) -> str:
    """Names the session's result, its files and its last decision. A page sends it back as `seen`."""
    last_id = db.scalar(select(func.max(Decision.id)).where(Decision.session_id == session.id))
    return f"{_contents(session)}.{last_id or 0}"


def require_up_to_date(db: Db, session: Session, seen: str, by: Token) -> None:
    """A reviewer's own decisions, as from another tab, do not count against it."""
    contents, _, last_id = seen.partition(".")
    if contents != _contents(session):
        raise ConflictError("The session's files or its result have changed since you opened it. Look at it again.")
    since = select(Decision).where(Decision.session_id == session.id, Decision.id > int(last_id))
    if other := db.scalar(since.where(Decision.token_id.is_distinct_from(by.id)).limit(1)):
        raise ConflictError(f"{other.created_by} has made a decision since you opened the session. Read it first.")


def record_decision(db: Db, session: Session, decision: Decision, by: Token) -> None:
    """`decision` has its action, its note and its marks."""
    if decision.action == "accept":
        _accept(db, session, decision.note)
    elif decision.action == "retract" and session.accepted_id is None:
        raise ConflictError("The session is not in the dataset.")
    elif decision.action == "retract" or (decision.action == "send_back" and session.accepted_id == session.result_id):
        session.accepted_id = None
    decision.session_id, decision.run_id, decision.changed_at = session.id, session.result_id, session.changed_at
    decision.created_by, decision.token_id = by.name, by.id
    db.add(decision)
    trim_superseded(db, session)


def _accept(db: Db, session: Session, note: str) -> None:
    if session.state != "done" or session.result_id != session.run_id:
        cause = "Not all of the session's files are processed."
        raise ConflictError(f"{cause} Submit it, and accept it once it has a result.")
    if db.get_one(Run, session.result_id).verdict == "fail" and not note:
        raise InputError("The verdict is fail. Say in the note why the session belongs in the dataset all the same.")
    session.accepted_id = session.result_id


def _contents(session: Session) -> str:
    return hashlib.sha256(f"{session.result_id} {session.changed_at.isoformat()}".encode()).hexdigest()[:16]
