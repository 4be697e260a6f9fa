"""What is kept of a session's earlier runs. Uploaded files are never touched here, so all of it can be made again.

The newest result and the accepted one are kept whole. So are the stages and the previous result, for as long as a
retake is likely. Every other run keeps its report and its tables.
"""

from datetime import timedelta

from sqlalchemy import delete, select

from capture_server.result.layout import CLOUD, FIGURES, LIGHT_MESH, MESHES, PAGE, SURFACE, UNDISTORTED
from capture_server.service.catalog import Db
from capture_server.service.catalog.base import new_id, now
from capture_server.service.catalog.exports import Export
from capture_server.service.catalog.models import UNFINISHED, Job, Mesh, Run, Session
from capture_server.service.catalog.tombstones import schedule_delete
from capture_server.service.config import Config
from capture_server.service.context import Service
from capture_server.service.jobs import cancel
from capture_server.service.jobs.orphans import session_orphans

_BULKY = [f"{SURFACE}/", f"{UNDISTORTED}/", *map(str, (PAGE, FIGURES, CLOUD, LIGHT_MESH, *MESHES.values()))]
_AT_ONCE = 50
"""Sessions a minute, so that an upgrade's backlog does not hold up the rest of the schedule."""


def keep_for_retakes(config: Config, session: Session) -> None:
    session.tidy_at = now() + timedelta(seconds=config.keep_stages_s)


def trim_superseded(db: Db, session: Session) -> None:
    whole = select(Run).where(Run.session_id == session.id, ~Run.trimmed).order_by(Run.created_at.desc())
    runs = db.scalars(whole).all()
    results = [run.id for run in runs if run.result_key]
    kept = {session.run_id, session.accepted_id, *results[: 2 if session.tidy_at else 1]}
    for run in runs:
        if run.id not in kept:
            _trim(db, run)
    if session.state == "done":  # Otherwise a run is yet to say which mesh it needs.
        in_use = select(Run.id).where(Run.mesh_id == Mesh.id).exists()
        delete_meshes(db, list(db.scalars(select(Mesh).where(Mesh.session_id == session.id, ~in_use))))


def tidy_idle_sessions(service: Service) -> None:
    """Called each minute."""
    with service.catalog.write() as db:
        idle = db.scalars(select(Session).where(Session.tidy_at <= now()).limit(_AT_ONCE)).all()
        for session in idle:
            if session.run and session.run.job.state in UNFINISHED:
                session.tidy_at = now() + timedelta(minutes=10)
                continue
            session.tidy_at = None
            trim_superseded(db, session)
            drop_stages(db, session)
    for session in idle:
        # Such as the result of an attempt that was killed after storing it.
        leftovers = [key for key in session_orphans(service, service.storage, session.id) if "/result-" in key]
        with service.catalog.write() as db:
            schedule_delete(db, leftovers)


def drop_stages(db: Db, session: Session) -> None:
    schedule_delete(db, [session.stages_key])
    session.stages_id = new_id()


def delete_export(db: Db, export: Export) -> None:
    schedule_delete(db, [export.prefix, export.job.scratch_prefix])
    db.execute(delete(Job).where(Job.id == export.id))
    db.delete(export)


def delete_meshes(db: Db, meshes: list[Mesh]) -> None:
    schedule_delete(db, [mesh.prefix for mesh in meshes])
    for mesh in meshes:
        db.delete(mesh)
    db.flush()


def _trim(db: Db, run: Run) -> None:
    cancel(db, Job.run_id == run.id)
    for export in db.scalars(select(Export).where(Export.run_id == run.id)).all():
        delete_export(db, export)
    if run.result_key:
        layouts = [f"{run.prefix}{name}/" for name in ("capture", "with-mesh", "scratch")]
        schedule_delete(db, [*layouts, *(run.result_key + name for name in _BULKY)])
    else:
        schedule_delete(db, [run.prefix])
    run.trimmed, run.mesh_id = True, None
    db.flush()
