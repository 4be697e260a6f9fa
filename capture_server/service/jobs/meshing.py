"""A scan's cloud and meshes: made once, in the background, and shared by every run on that scan."""

import hashlib
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock
from pydantic_core import to_json
from sqlalchemy import select

from capture_server.result import Result
from capture_server.result.layout import CLOUD, LIGHT_MESH, MESHES
from capture_server.service.catalog import Db
from capture_server.service.catalog.base import new_id
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Mesh, MeshSource, Run, RunFile
from capture_server.service.catalog.tombstones import cancel_delete, reserve, schedule_delete, still_reserved
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.folders import capture_folder, copy_result, result_folder
from capture_server.service.storage import StoreUnavailableError

FILES = (CLOUD, LIGHT_MESH, *MESHES.values())
_POSE_DECIMALS = 5
"""A hundredth of a millimetre, and as little in turning: poses that agree so far give the same mesh."""


def assign_mesh(db: Db, run: Run, result: Result) -> Mesh:
    """The row for the run's scan: an earlier run's, if that had the same files at the same poses."""
    holders = {str(path) for station in result.stations for path in (Path(station.file), *Path(station.file).parents)}
    sources: set[str] = set()
    for paths in batches(holders):
        sources.update(db.scalars(select(RunFile.asset_id).where(RunFile.run_id == run.id, RunFile.path.in_(paths))))
    poses = [station.model_dump(exclude={"name", "file"}).values() for station in result.stations]
    rounded = sorted([round(number or 0, _POSE_DECIMALS) + 0.0 for number in pose] for pose in poses)
    scan = {
        "session_id": run.lender_id or run.session_id,
        "scan_sha256": hashlib.sha256(to_json([sorted(sources), rounded])).hexdigest(),
    }
    mesh = db.scalar(select(Mesh).filter_by(**scan))
    if mesh is None:
        db.add(mesh := Mesh(**scan))
        db.flush()
        db.add_all(MeshSource(mesh_id=mesh.id, asset_id=asset_id) for asset_id in sources)
    run.mesh_id = mesh.id
    return mesh


def mesh_run(attempt: Attempt) -> None:
    """The background job."""
    ensure_mesh(attempt, str(attempt.job.run_id))


def ensure_mesh(attempt: Attempt, run_id: str) -> Run:
    """Returns the run, whose `result_folder` then has the cloud and the meshes."""
    service = attempt.service
    with service.catalog.read() as db:
        run = db.get_one(Run, run_id)
    result = Result(result_folder(service, run))
    if all((result.folder / file).exists() for file in FILES):
        return run
    with attempt.write() as db:
        run = db.get_one(Run, run_id)
        mesh = run.mesh or assign_mesh(db, run, result)
    # An export and the background job often want the same mesh at the same time.
    with FileLock(service.storage.path(f"{mesh.prefix}lock")):
        with service.catalog.read() as db:
            is_made = db.get_one(Mesh, mesh.id).key is not None
        if not is_made:
            _make(attempt, run, mesh)
    with service.catalog.read() as db:
        return db.get_one(Run, run_id)


def _make(attempt: Attempt, run: Run, mesh: Mesh) -> None:
    from capture_server.pipeline.mesh import mesh as add_meshes

    service, draft = attempt.service, Path(mkdtemp(dir=attempt.scratch), "result")
    copy_result(service, run, draft)
    stages_key = f"{mesh.prefix}stages/"  # Too large to publish, so only this machine resumes from them.
    capture, stages = capture_folder(service, run), service.storage.path(stages_key)
    add_meshes(draft, progress=attempt.progress, capture=capture, stages=stages)

    key = f"{mesh.prefix}files-{new_id()}/"
    with attempt.write() as db:
        reserve(db, [key], mesh.session_id)
    with attempt.progress("Storing the mesh", 1):
        for file in FILES:
            (draft / file).rename(service.storage.path(f"{key}{file}"))
        service.storage.publish([key])
    with attempt.write() as db:
        row = db.get_one(Mesh, mesh.id)
        if row.key:  # Another machine was quicker.
            schedule_delete(db, [key])
        elif still_reserved(db, [key]):
            cancel_delete(db, [key])
            row.key = key
        else:
            raise StoreUnavailableError("An erasure has cleared the files that were on their way")
    service.storage.delete_local(stages_key)
