"""Scenes and their sessions."""

from pydantic import Field
from sqlalchemy import select

from capture_server.result.report import Verdict
from capture_server.service.api.access import caller, service
from capture_server.service.api.routing import (
    ById,
    Identifier,
    In,
    Name,
    Page,
    Paging,
    blueprint,
    found,
    paged,
    route,
    sliced,
)
from capture_server.service.api.shapes import JobOut, SceneOut, SessionOut
from capture_server.service.catalog.models import UNFINISHED, Job, Run, Scene, Session
from capture_server.service.operations.sessions import open_session, scene_named, session_findings
from ingest.findings import Finding

api = blueprint("sessions")


class SceneIn(In):
    name: Name
    type: Name | None = None


class SceneQuery(Paging):
    name: Name | None = None


class SessionIn(In):
    scene: Name = Field(description="A scene's name. A new name makes a scene.")
    key: Identifier | None = Field(None, description="The same key gives the same session, so a retry is safe.")


class SessionQuery(Paging):
    scene_id: Identifier | None = None
    verdict: Verdict | None = None


@route(api, "POST", "/scenes", "crew", 201)
def create_scene(body: SceneIn) -> SceneOut:
    """Make a scene, or set the type of the one that has this name."""
    with service().catalog.write() as db:
        scene = scene_named(db, body.name)
        scene.type = body.type or scene.type
        return SceneOut.model_validate(scene)


@route(api, "GET", "/scenes", "crew")
def list_scenes(query: SceneQuery) -> Page[SceneOut]:
    """By name."""
    rows = select(Scene).where(Scene.name == query.name) if query.name else select(Scene)
    with service().catalog.read() as db:
        return paged(db, rows.order_by(Scene.name), query, SceneOut)


@route(api, "GET", "/scenes/<id>", "crew")
def get_scene(path: ById) -> SceneOut:
    with service().catalog.read() as db:
        return SceneOut.model_validate(found(db, Scene, path.id))


@route(api, "POST", "/sessions", "crew", 201)
def create_session(body: SessionIn) -> SessionOut:
    """Start a visit to a scene."""
    with service().catalog.write() as db:
        return SessionOut.model_validate(open_session(db, body.scene, caller().name, body.key))


@route(api, "GET", "/sessions", "crew")
def list_sessions(query: SessionQuery) -> Page[SessionOut]:
    """Newest first."""
    rows = select(Session).order_by(Session.created_at.desc(), Session.id)
    if query.scene_id:
        rows = rows.where(Session.scene_id == query.scene_id)
    if query.verdict:
        rows = rows.where(Session.run_id.in_(select(Run.id).where(Run.verdict == query.verdict)))
    with service().catalog.read() as db:
        return paged(db, rows, query, SessionOut)


@route(api, "GET", "/sessions/<id>", "crew")
def get_session(path: ById) -> SessionOut:
    with service().catalog.read() as db:
        return SessionOut.model_validate(found(db, Session, path.id))


@route(api, "GET", "/sessions/<id>/findings", "crew")
def list_session_findings(path: ById, query: Paging) -> Page[Finding]:
    """What is known now, worst first: the newest run's findings once it is done, and until then the checks'."""
    with service().catalog.read() as db:
        return sliced(session_findings(db, found(db, Session, path.id)), query)


class JobQuery(Paging):
    unfinished: bool = False


@route(api, "GET", "/sessions/<id>/jobs", "crew")
def list_session_jobs(path: ById, query: JobQuery) -> Page[JobOut]:
    """Its checks, runs, meshes and exports, newest first."""
    with service().catalog.read() as db:
        rows = select(Job).where(Job.session_id == found(db, Session, path.id).id)
        rows = rows.where(Job.state.in_(UNFINISHED)) if query.unfinished else rows
        return paged(db, rows.order_by(Job.created_at.desc(), Job.id), query, JobOut)
