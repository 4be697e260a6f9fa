"""Leaving a file out of later runs, and taking it in again."""

from collections.abc import Mapping

from sqlalchemy import select

from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import CURRENT
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Asset, Session
from capture_server.service.jobs.assets import queue_check, refuse_clashes
from capture_server.service.operations import ConflictError


def withdraw(db: Db, asset: Asset, by: str) -> None:
    """Safe to repeat. One that was replaced then no longer comes back with a repeated upload either."""
    if asset.retired_at is None:
        db.get_one(Session, asset.session_id).mark_changed()
    if not asset.withdrawn:
        asset.retired_at, asset.retired_by, asset.withdrawn = now(), by, True


def restore(db: Db, asset: Asset) -> None:
    """Safe to repeat."""
    if asset.retired_at is None:
        return
    session = db.get_one(Session, asset.session_id)
    if db.scalar(select(Asset.id).where(Asset.session_id == session.id, Asset.path == asset.path, CURRENT)):
        raise ConflictError(f"The session has another {asset.path}. Withdraw that one first.")
    refuse_clashes(db, session, [asset.path])
    asset.retired_at, asset.retired_by, asset.withdrawn = None, None, False
    session.mark_changed()
    queue_check(db, session.id)


def forget_withdrawals(db: Db, session: Session, hashes: Mapping[str, str]) -> None:
    """So that these bytes can be added again, at any path. The withdrawn assets then count as replaced."""
    alike = select(Asset).where(Asset.sha256.in_(hashes.values()), Asset.session_id == session.id, Asset.withdrawn)
    for asset in db.scalars(alike):
        asset.withdrawn = False
