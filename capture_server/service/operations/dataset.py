"""The dataset: each session's accepted result, exported with the default options, and each scene's split."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sqlalchemy import select

from capture_server.dataset.export.options import ExportOptions
from capture_server.service.catalog import Db
from capture_server.service.catalog.dataset import SceneSplit, Split
from capture_server.service.catalog.models import Scene, Session
from capture_server.service.operations.exports import name_accepted, request_export

SHARES: dict[Split, float] = {"train": 360 / 460, "val": 50 / 460, "test": 50 / 460}
"""ScanNet++'s."""


def dataset_sessions(db: Db) -> Sequence[Session]:
    return db.scalars(select(Session).where(Session.accepted_id.is_not(None))).all()


def update_dataset(db: Db, by: str) -> None:
    """Give the new scenes their splits, and export the accepted results that are new or changed."""
    sessions = dataset_sessions(db)
    assigned = db.execute(select(Scene.id, Scene.type, SceneSplit.split).join(SceneSplit)).all()
    types = {session.scene_id: session.scene.type for session in sessions}
    new = sorted(types.keys() - {row.id for row in assigned})
    splits = balanced([(row.type, row.split) for row in assigned], [types[scene_id] for scene_id in new])
    db.add_all(SceneSplit(scene_id=scene_id, split=split) for scene_id, split in zip(new, splits, strict=True))
    for session in sessions:
        if name := name_accepted(db, session):
            request_export(db, session, name, ExportOptions(), by)


def balanced(assigned: Iterable[tuple[str | None, Split]], types: Sequence[str | None]) -> list[Split]:
    """Each new scene joins the split that is furthest below its share, in the scene's type and overall."""
    overall: Counter[Split] = Counter()
    by_type: dict[str, Counter[Split]] = {}

    def tallies(kind: str | None) -> tuple[Counter[Split], Counter[Split]]:
        return overall, by_type.setdefault((kind or "").casefold(), Counter())

    def add(kind: str | None, split: Split | None) -> Split:
        counts = tallies(kind)
        chosen = split or max(SHARES, key=lambda to: sum(SHARES[to] * (n.total() + 1) - n[to] for n in counts))
        for count in counts:
            count[chosen] += 1
        return chosen

    for kind, split in assigned:
        add(kind, split)
    return [add(kind, None) for kind in types]
