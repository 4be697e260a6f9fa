"""A scan's world frame is that of its oldest station. Replacing that station must not move the world."""

from sqlalchemy import select

from capture_server.result import Result
from capture_server.result.tables import poses_of
from capture_server.service.catalog.models import Asset, Run, RunFile
from capture_server.service.context import Service
from capture_server.service.jobs.folders import stored_result
from ingest.arrays import Floats


def earlier_poses(service: Service, run: Run) -> dict[tuple[str, str], Floats]:
    """By file and name, `world_from_station` of the stations that outlive an earlier run's replaced ones."""
    with service.catalog.read() as db:
        finished = select(Run).where(Run.session_id == run.session_id, Run.result_key.is_not(None))
        earlier = db.scalars(finished.order_by(Run.created_at.desc())).all()
        ours = select(RunFile.asset_id).where(RunFile.run_id == run.id)
        theirs = select(Asset.path).join(RunFile).where(Asset.id.in_(ours))
        surviving = {each.id: set(db.scalars(theirs.where(RunFile.run_id == each.id))) for each in earlier}
    poses: dict[tuple[str, str], Floats] = {}
    for each in earlier:  # The oldest has the last word, so that later runs get the same poses and reuse the stage.
        rows = [row for row in Result(stored_result(service, each)).stations if row.tx is not None]
        kept = [row for row in rows if any(f"{row.file}/".startswith(f"{path}/") for path in surviving[each.id])]
        if len(kept) < len(rows):
            poses |= (
                {(row.file, row.name): pose for row, pose in zip(kept, poses_of(kept), strict=True)} if kept else {}
            )
    return poses
