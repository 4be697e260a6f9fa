"""Questions about a session's files."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sqlalchemy import select

from capture_server.parts import part_of, shot_of
from capture_server.service.catalog import Db
from capture_server.service.catalog.models import Asset, Session

CURRENT = Asset.retired_at.is_(None)


def used_assets(db: Db, session_id: str) -> list[Asset]:
    """Those that a run would take, by path."""
    assets = db.scalars(select(Asset).where(Asset.session_id == session_id, CURRENT).order_by(Asset.path)).all()
    shots = {shot_of(asset.path) for asset in assets if part_of(asset.path) == "photo"}
    return [asset for asset in assets if part_of(asset.path) != "raw" or shot_of(asset.path) not in shots]


def has_twin(db: Db, session_id: str, path: str) -> bool:
    """Whether this is the RAW file of a photo that the session has."""
    if part_of(path) != "raw":
        return False
    alike = Asset.path.startswith(path.rpartition(".")[0], autoescape=True)
    paths = db.scalars(select(Asset.path).where(Asset.session_id == session_id, CURRENT, alike))
    return any(part_of(other) == "photo" and shot_of(other) == shot_of(path) for other in paths)


def withdrawn_assets(db: Db, session_id: str) -> Sequence[Asset]:
    """Newest first."""
    withdrawn = select(Asset).where(Asset.session_id == session_id, Asset.withdrawn)
    return db.scalars(withdrawn.order_by(Asset.retired_at.desc(), Asset.path)).all()


def may_hold_masks(path: str) -> bool:
    return part_of(path) in ("mask", "archive")


def mask_holders(db: Db, session_id: str) -> list[Asset]:
    """The session's masks, and its zips, which may hold some."""
    likely = Asset.path.icontains("mask") | Asset.path.iendswith(".zip")
    assets = db.scalars(select(Asset).where(Asset.session_id == session_id, CURRENT, likely))
    return [asset for asset in assets if may_hold_masks(asset.path)]


def scan_lenders(db: Db, session: Session) -> Iterator[tuple[Session, list[Asset]]]:
    """The scene's other sessions, newest first, each with its files that may hold a scan."""
    others = select(Session).where(Session.scene_id == session.scene_id, Session.id != session.id)
    files = defaultdict(list)
    unlike_frames = ~Asset.path.endswith(".png") & ~Asset.path.endswith(".jpg")
    theirs = Asset.session_id.in_(others.with_only_columns(Session.id))
    for asset in db.scalars(select(Asset).where(theirs, CURRENT, unlike_frames).order_by(Asset.path)):
        if part_of(asset.path) in ("scan", "archive"):
            files[asset.session_id].append(asset)
    for other in db.scalars(others.order_by(Session.created_at.desc())):
        if other.id in files:
            yield other, files[other.id]
