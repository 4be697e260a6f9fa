"""What a session has received, and what is known of it so far."""

from dataclasses import dataclass

from sqlalchemy import func, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import CURRENT
from capture_server.service.catalog.models import Asset, Session, Upload
from capture_server.service.operations.sessions import session_findings
from ingest.findings import Finding


@dataclass(frozen=True)
class Arrivals:
    files: int
    checked: int
    size: int
    findings: list[Finding]
    unfinished: list[Upload]


def arrivals(db: Db, session: Session) -> Arrivals:
    ours = (Asset.session_id == session.id) & CURRENT
    counts = select(func.count(), func.count(Asset.findings), func.coalesce(func.sum(Asset.size), 0))
    files, checked, size = db.execute(counts.where(ours)).one()
    unfinished = db.scalars(select(Upload).where(Upload.session_id == session.id, Upload.state != "done"))
    return Arrivals(files, checked, int(size), session_findings(db, session), list(unfinished))
