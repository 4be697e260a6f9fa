"""Erasing a scene, a session or an asset, with all that was derived from it.

The rows go in one transaction, which stops the jobs under way and leaves the files for the workers to delete.
"""

from collections.abc import Iterable, Sequence

from sqlalchemy import ColumnElement, String, cast, delete, insert, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import Json, now
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.erasures import Ban, Erasure, file_fingerprint, visit_fingerprint
from capture_server.service.catalog.exports import Export
from capture_server.service.catalog.models import (
    Asset,
    Blob,
    Job,
    Mesh,
    MeshSource,
    Run,
    RunFile,
    Scene,
    Session,
    Token,
    Tombstone,
    Upload,
)
from capture_server.service.catalog.nightly import NightlyEntry
from capture_server.service.catalog.reviews import decisions_of
from capture_server.service.catalog.streams import MultiScanFile
from capture_server.service.catalog.tombstones import NO_SESSION, is_reserved, release, schedule_delete
from capture_server.service.jobs import enqueue
from capture_server.service.jobs.assets import queue_check
from capture_server.service.jobs.marks import signs_of
from capture_server.service.jobs.refusals import DISTINCTIVE_BYTES
from capture_server.service.jobs.retention import delete_export, delete_meshes, drop_stages
from capture_server.service.jobs.uploads import discard

ERASED = "(erased)"
"""In a decision, in place of a file's name."""


def erase(db: Db, target: Scene | Session | Asset, by: Token) -> Erasure:
    sessions, assets = _scope(db, target)
    unzipped = select(RunFile.sha256).join(Asset).where(assets)
    hashes = {*db.scalars(select(Asset.sha256).where(assets)), *db.scalars(unzipped)}
    asset_count = len(db.scalars(select(Asset.id).where(assets)).all())
    run_count = _erase_derived(db, sessions, assets)
    _clear_files_on_their_way(db, sessions, hashes)
    if isinstance(target, Asset):
        _forget_asset(db, target)
        scope = [target.session_id] if target.size >= DISTINCTIVE_BYTES else [target.session_id, target.path]
        bans = {file_fingerprint(target.sha256, *scope)}
        db.execute(delete(Asset).where(assets))
    else:
        schedule_delete(db, [session.prefix for session in sessions])
        bans = {visit_fingerprint(session.scene.name, session.key) for session in sessions}
        db.delete(target)
    db.flush()
    bans |= {file_fingerprint(blob.sha256) for blob in _drop_unshared(db, hashes) if blob.size >= DISTINCTIVE_BYTES}

    waiting = db.scalar(select(Job).where(Job.kind == "purge", Job.state == "queued"))
    record = Erasure(
        kind=type(target).__name__.lower(),
        target_id=target.id,
        erased_by=by.name,
        token_id=by.id,
        assets=asset_count,
        runs=run_count,
        job_id=(waiting or enqueue(db, "purge")).id,
    )
    db.add(record)
    db.flush()
    for batch in batches(bans):
        db.execute(insert(Ban), [{"fingerprint": fingerprint, "erasure_id": record.id} for fingerprint in batch])
    return record


def lift(db: Db, erasure: Erasure, by: Token) -> None:
    """Let what was erased be uploaded again. Safe to repeat."""
    db.execute(delete(Ban).where(Ban.erasure_id == erasure.id))
    if erasure.lifted_at is None:
        erasure.lifted_by, erasure.lifted_at = by.name, now()


def _scope(db: Db, target: Scene | Session | Asset) -> tuple[Sequence[Session], ColumnElement[bool]]:
    """The sessions that lose files, and which assets go. An asset goes with its earlier copies at the same path."""
    if isinstance(target, Asset):
        copies = (Asset.session_id == target.session_id) & (Asset.path == target.path) & (Asset.sha256 == target.sha256)
        return [db.get_one(Session, target.session_id)], copies
    which = Session.scene_id == target.id if isinstance(target, Scene) else Session.id == target.id
    return db.scalars(select(Session).where(which)).all(), Asset.session_id.in_(select(Session.id).where(which))


def _erase_derived(db: Db, sessions: Sequence[Session], assets: ColumnElement[bool]) -> int:
    """Returns how many runs went. Among them are other sessions' runs that borrowed a scan."""
    ids = [session.id for session in sessions]
    # Also the exports of runs that stay: they may have used an erased mask, or be older than one.
    exports = select(Export).join(Run).where(Run.session_id.in_(ids) | Run.lender_id.in_(ids))
    for export in db.scalars(exports).all():
        delete_export(db, export)
    of_their_scans = Mesh.id.in_(select(MeshSource.mesh_id).join(Asset).where(assets))
    delete_meshes(db, list(db.scalars(select(Mesh).where(of_their_scans))))
    runs = db.scalars(select(Run).where(Run.id.in_(select(RunFile.run_id).join(Asset).where(assets)))).all()
    schedule_delete(db, [run.prefix for run in runs])
    touched = {*ids, *(run.session_id for run in runs)}
    db.execute(delete(Run).where(Run.id.in_([run.id for run in runs])))
    for session_id in touched:
        _forget_runs(db, db.get_one(Session, session_id))
    return len(runs)


def _forget_runs(db: Db, session: Session) -> None:
    """Point the session at the runs that are left, and start its stage store afresh."""
    whole = select(Run).where(Run.session_id == session.id, ~Run.trimmed)
    left = db.scalars(whole.order_by(Run.created_at.desc())).all()
    left_ids = [run.id for run in left]
    if session.run_id not in left_ids:
        session.mark_changed()
    if session.accepted_id not in left_ids:
        session.accepted_id = None
    session.run_id = next(iter(left_ids), None)
    session.result_id = next((run.id for run in left if run.result_key), None)
    drop_stages(db, session)
    # Entries quote findings, which name files. The next report takes up a session that is left.
    db.execute(delete(NightlyEntry).where(NightlyEntry.session_id == session.id))


def _clear_files_on_their_way(db: Db, sessions: Sequence[Session], hashes: set[str]) -> None:
    """Those that a killed process left. A sender that is still at work is told to send again."""
    for file in db.scalars(select(MultiScanFile)).all():
        if file.sha256 in hashes:
            db.delete(file)
    acknowledged = set(db.scalars(select(MultiScanFile.key)))
    owners = {NO_SESSION, *(session.id for session in sessions)}
    unclaimed = db.scalars(select(Tombstone).where(is_reserved())).all()
    theirs = [
        file.key
        for file in unclaimed
        if (file.written_for or NO_SESSION) in owners or file.key.rpartition("/")[2].partition(".")[0] in hashes
    ]
    release(db, set(theirs) - acknowledged)


def _forget_asset(db: Db, asset: Asset) -> None:
    """Clear the rows that stay of its bytes and its name."""
    session = db.get_one(Session, asset.session_id)
    if asset.retired_at is None:
        session.mark_changed()
    uploads = select(Upload).where(Upload.session_id == session.id)
    for upload in db.scalars(uploads.where((Upload.path == asset.path) | (Upload.sha256 == asset.sha256))).all():
        if upload.sha256 in (None, asset.sha256) or upload.state == "done":  # Another hash is a retake's.
            discard(db, upload)
    # A check under way has the file open, and a job that was killed has left it in its scratch folder.
    ended_joins = Job.kind.in_(("join", "join_stream")) & (Job.state == "done")
    jobs = db.scalars(select(Job).where(Job.session_id == session.id, (Job.kind == "check") | ended_joins)).all()
    schedule_delete(db, [job.scratch_prefix for job in jobs if job.state != "done" or job.attempt > 1])
    for job in jobs:
        db.delete(job)
    # One finding can name several files, so those that have any are checked again.
    with_findings = select(Asset).where(Asset.session_id == session.id, cast(Asset.findings, String) != "[]")
    for other in db.scalars(with_findings):
        other.findings = None
    queue_check(db, session.id)
    for decision in decisions_of(db, session.id):
        decision.photos = [_unnamed(mark) if _lies_in(mark["file"], asset) else mark for mark in decision.photos]
        if decision.frames and "signs" in decision.frames and _lies_in(decision.frames["recording"], asset):
            decision.frames = decision.frames | {"recording": ERASED}


def _lies_in(file: str, asset: Asset) -> bool:
    return f"{file}/".startswith(f"{asset.path}/")


def _unnamed(photo_mark: Json) -> Json:
    """It keeps its signs, so that an exclusion still holds for the photo's RAW twin."""
    return {"name": ERASED, "file": ERASED, "signs": signs_of(photo_mark)}


def _drop_unshared(db: Db, hashes: Iterable[str]) -> list[Blob]:
    """Returns those that no other asset or run has."""
    has_asset = select(Asset.id).where(Asset.sha256 == Blob.sha256).exists()
    has_run = select(RunFile.path).where(RunFile.sha256 == Blob.sha256).exists()
    dropped: list[Blob] = []
    for batch in batches(hashes):
        unused = Blob.sha256.in_(batch) & ~has_asset & ~has_run
        dropped += db.scalars(select(Blob).where(unused))
        db.execute(delete(Blob).where(unused).execution_options(synchronize_session=False))
    schedule_delete(db, [blob.key for blob in dropped])
    return dropped
