"""Erasing a scene, a session or an asset, with all that was derived from it.

The rows go in one transaction, which stops the jobs under way and buries the files for the workers to delete.
"""

from pkgutil import resolve_name

from sqlalchemy import ColumnElement, delete, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import new_id
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Asset, Blob, Erasure, Job, Run, RunFile, Scene, Session, Token, Upload
from capture_server.service.catalog.tombstones import schedule_delete
from capture_server.service.jobs import ON_ERASURE
from capture_server.service.jobs.assets import queue_check


def erase(db: Db, target: Scene | Session | Asset, by: Token) -> Erasure:
    sessions = select(Session).where((Session.scene_id if isinstance(target, Scene) else Session.id) == target.id)
    whole = Asset.session_id.in_(sessions.with_only_columns(Session.id))
    assets = Asset.id == target.id if isinstance(target, Asset) else whole
    # Among them are other sessions' runs that borrowed a scan.
    runs = db.scalars(select(Run).where(Run.id.in_(select(RunFile.run_id).join(Asset).where(assets)))).all()
    hashes = list(db.scalars(select(Asset.sha256).where(assets)))
    unzipped = set(db.scalars(select(RunFile.sha256).join(Asset).where(assets)))
    for function in ON_ERASURE:
        resolve_name(function)(db, runs)
    schedule_delete(db, [each.prefix for each in (*runs, *db.scalars(sessions))])
    touched = {run.session_id for run in runs}
    db.execute(delete(Run).where(Run.id.in_([run.id for run in runs])))
    for session_id in touched:
        _forget_runs(db, db.get_one(Session, session_id))
    if isinstance(target, Asset):
        _forget_asset(db, target)
    record = Erasure(
        kind=type(target).__name__.lower(),
        target_id=target.id,
        erased_by=by.name,
        token_id=by.id,
        assets=len(hashes),
        runs=len(runs),
    )
    db.delete(target)
    db.add(record)
    db.flush()
    for batch in batches({*hashes, *unzipped}):
        _drop_unshared(db, Blob.sha256.in_(batch))
    return record


def _forget_runs(db: Db, session: Session) -> None:
    """Point the session at the runs that are left, and start its stage store afresh."""
    left = db.scalars(select(Run).where(Run.session_id == session.id).order_by(Run.created_at.desc())).all()
    if session.run_id not in [run.id for run in left]:
        session.mark_changed()
    session.run_id = next((run.id for run in left), None)
    session.result_id = next((run.id for run in left if run.result_key), None)
    schedule_delete(db, [session.stages_key])
    session.stages_id = new_id()


def _forget_asset(db: Db, asset: Asset) -> None:
    if asset.retired_at is None:
        db.get_one(Session, asset.session_id).mark_changed()
    db.execute(
        delete(Upload).where(Upload.session_id == asset.session_id, Upload.path == asset.path, Upload.state == "done")
    )
    # A check under way has the file open, and one that was killed has left it in its scratch folder.
    checks = db.scalars(select(Job).where(Job.session_id == asset.session_id, Job.kind == "check")).all()
    schedule_delete(db, [job.scratch_prefix for job in checks if job.state != "done"])
    for job in checks:
        db.delete(job)
    queue_check(db, asset.session_id)


def _drop_unshared(db: Db, which: ColumnElement[bool]) -> None:
    in_use = select(Asset.id).where(Asset.sha256 == Blob.sha256).exists()
    unused = which & ~in_use & ~select(RunFile.path).where(RunFile.sha256 == Blob.sha256).exists()
    schedule_delete(db, db.scalars(select(Blob.key).where(unused)).all())
    db.execute(delete(Blob).where(unused).execution_options(synchronize_session=False))
