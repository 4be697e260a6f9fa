"""The background job that adds the cloud and the meshes to a run's result."""

from capture_server.pipeline.mesh import mesh
from capture_server.service.catalog.models import Run, Session
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.folders import capture_folder, copy_result, publish_result


def mesh_run(attempt: Attempt) -> None:
    service, draft = attempt.service, attempt.scratch / "result"
    with service.catalog.read() as db:
        run = db.get_one(Run, attempt.job.run_id)
        session = db.get_one(Session, run.session_id)
    copy_result(service, run, draft)
    # Too large to publish, so only this machine resumes from them.
    stages = service.storage.path(f"{session.stages_key}.mesh/")
    mesh(draft, progress=attempt.progress, capture=capture_folder(service, run), stages=stages)
    key = publish_result(attempt, run, draft)
    with attempt.finishing() as db:
        db.get_one(Run, run.id).result_key = key
