"""What a session has received, and what the checks found before any run."""

from dataclasses import dataclass

from sqlalchemy import Text, cast, func, select

from capture_server.catalog import Db
from capture_server.catalog.models import Asset, Run, Session, Upload
from capture_server.jobs.assets import CURRENT
from ingest.findings import Finding


@dataclass(frozen=True)
class Arrivals:
    files: int
    checked: int
    size: int
    findings: list[Finding]
    """Of the files that no result covers yet, worst first."""
    unfinished: list[Upload]


def arrivals(db: Db, session: Session) -> Arrivals:
    ours = (Asset.session_id == session.id) & CURRENT
    counts = select(func.count(), func.count(Asset.findings), func.coalesce(func.sum(Asset.size), 0))
    files, checked, size = db.execute(counts.where(ours)).one()
    noted = select(Asset.findings).where(ours, cast(Asset.findings, Text) != "[]")
    if result := db.get(Run, session.result_id or ""):
        noted = noted.where(Asset.created_at > result.created_at)
    findings = dict.fromkeys(Finding(**each) for some in db.scalars(noted) for each in some or ())
    ranked = sorted(findings, key=lambda finding: ("error", "warning", "info").index(finding.severity))
    unfinished = db.scalars(select(Upload).where(Upload.session_id == session.id, Upload.state != "done"))
    return Arrivals(files, checked, int(size), ranked, list(unfinished))
