"""Starting a session, and what is known about it."""

from sqlalchemy import String, cast, select

from capture_server.result.report import Contents, Report
from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import CURRENT
from capture_server.service.catalog.base import new_id
from capture_server.service.catalog.erasures import Ban, Erasure, visit_fingerprint
from capture_server.service.catalog.models import Asset, Scene, Session
from capture_server.service.operations import GoneError
from ingest.findings import Finding


def scene_named(db: Db, name: str) -> Scene:
    if not (scene := db.scalar(select(Scene).where(Scene.name == name))):
        db.add(scene := Scene(name=name))
        db.flush()
    return scene


def open_session(db: Db, scene_name: str, by: str, key: str | None = None) -> Session:
    """The same key gives the same session."""
    scene, key = scene_named(db, scene_name), key or new_id()
    if not (session := db.scalar(select(Session).where(Session.scene_id == scene.id, Session.key == key))):
        if erasure := db.scalar(select(Erasure).join(Ban).where(Ban.fingerprint == visit_fingerprint(scene_name, key))):
            raise GoneError(erasure.refusal("This visit"))
        db.add(session := Session(scene=scene, key=key, created_by=by))
        db.flush()
    return session


def session_findings(db: Db, session: Session) -> list[Finding]:
    """Worst first: the newest run's if it is done and of today's assets, and else those of the checks."""
    if session.state == "done" and session.run and session.run.report:
        return list(map(Finding.model_validate, session.run.report["findings"]))
    some = select(Asset.findings).where(Asset.session_id == session.id, CURRENT, cast(Asset.findings, String) != "[]")
    findings = [
        Finding.model_validate(each) for theirs in db.scalars(some.order_by(Asset.path)) for each in theirs or ()
    ]
    return Report.of(findings, Contents(stations=0, photos=0, recordings=0, frames=0)).findings
