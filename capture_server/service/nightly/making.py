"""Making a report: storing how each session stands, where that has changed since the last one."""

from datetime import date, datetime

from sqlalchemy import func, insert, select, update

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import now
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.erasures import Erasure
from capture_server.service.catalog.nightly import Nightly, NightlyEntry
from capture_server.service.context import Service
from capture_server.service.jobs import enqueue
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.nightly.delivery import channels
from capture_server.service.nightly.digest import Digest, digest
from capture_server.service.nightly.entry import Entry
from capture_server.service.nightly.gather import gather
from capture_server.service.nightly.schedule import due_at, nights_due


def make_due_reports(attempt: Attempt) -> None:
    """The job. Each missed night gets a report of its own, of the sessions that had come in by then."""
    service = attempt.service
    with service.catalog.read() as db:
        nights = nights_due(db, service.config, now())
    for night in nights:
        make_report(service, night, None if night == nights[-1] else due_at(service.config, night))


def make_report(service: Service, night: date | None = None, cutoff: datetime | None = None) -> Digest | None:
    """None if that night has its report. One made on demand takes nothing away from the next night's."""
    while True:
        with service.catalog.read() as db:
            before = _version(db)
            if night and db.scalar(select(Nightly.id).where(Nightly.night >= night)):
                return None
            last = select(func.max(Nightly.until))
            since = db.scalar(last.where(Nightly.night.is_not(None)) if night else last)
            current = select(NightlyEntry.json).where(NightlyEntry.replaced_in.is_(None))
            stored = {entry.session_id: entry for entry in map(Entry.model_validate_json, db.scalars(current))}
            entries = gather(db, service.config, since)
        until = cutoff or now()
        changed = _changed([entry for entry in entries if not cutoff or entry.changed_at <= cutoff], stored, until)
        nightly = Nightly(id=before[0] + 1, night=night, since=since, until=until, late=cutoff is not None)
        report = digest(nightly, list((stored | changed).values()), service.config)
        nightly.headline = report.headline
        texts = {session_id: entry.model_dump_json() for session_id, entry in changed.items()}
        with service.catalog.write() as db:
            if _version(db) == before:
                _store(db, nightly, texts)
                # After a week's outage, nobody wants a message for each night on which nothing happened.
                for channel in channels(service.config) if night and not (report.late and report.quiet) else ():
                    enqueue(db, "deliver", nightly_id=nightly.id, channel=channel, tries=0)
                return report


def _version(db: Db) -> tuple[int, int]:
    """What was read outside the writers' lock is void once another report is made, or something is erased."""
    return db.scalar(select(func.max(Nightly.id))) or 0, db.scalar(select(func.count(Erasure.id))) or 0


def _changed(entries: list[Entry], stored: dict[str, Entry], until: datetime) -> dict[str, Entry]:
    for entry in entries:
        old = stored.get(entry.session_id)
        entry.news_at = old.news_at if old and old.news() == entry.news() else until
    return {entry.session_id: entry for entry in entries if entry != stored.get(entry.session_id)}


def _store(db: Db, nightly: Nightly, texts: dict[str, str]) -> None:
    db.add(nightly)
    db.flush()
    for batch in batches(texts):
        replaced = NightlyEntry.session_id.in_(batch) & NightlyEntry.replaced_in.is_(None)
        db.execute(update(NightlyEntry).where(replaced).values(replaced_in=nightly.id))
        db.execute(
            insert(NightlyEntry), [{"session_id": id, "first_in": nightly.id, "json": texts[id]} for id in batch]
        )
