"""The job that writes an export."""

from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.run import ExportInputs, export
from capture_server.result.report import Report
from capture_server.service.catalog.models import Run, Session
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.checking import without_folder
from capture_server.service.jobs.folders import capture_folder, copy_result
from capture_server.service.jobs.reviews import review_of
from capture_server.service.operations.exports import opaque_id, prefix_of


def export_run(attempt: Attempt) -> None:
    service, job, result = attempt.service, attempt.job, attempt.scratch / "result"
    with service.catalog.read() as db:
        run = db.get_one(Run, job.run_id)
        session, report = db.get_one(Session, run.session_id), Report.model_validate(run.report)
    with attempt.progress("Gathering the files", 1):
        capture = capture_folder(service, run)
        copy_result(service, run, result)  # The export may have to add the mesh.
    review, recordings = review_of(service, run), {each.name for each in report.recordings}
    # Decisions outlive the recordings that were since withdrawn.
    review = review.model_copy(
        update={"excluded_frames": [r for r in review.excluded_frames if r.recording in recordings]}
    )
    stages = service.storage.path(f"{session.stages_key}.mesh/")
    inputs = ExportInputs(result, review, capture=capture, scene_id=opaque_id(session.id), mesh_stages=stages)
    # Outside the scratch folder, so that the next attempt on this machine carries on.
    draft, key = service.storage.path(f"{prefix_of(job)}draft"), f"{prefix_of(job)}{job.attempt}/"
    with without_folder(capture):
        manifest = export(inputs, draft, ExportOptions(**job.arguments["options"]), attempt.progress)
    with attempt.progress("Storing the export", 1):
        draft.rename(service.storage.path(key))
        service.storage.publish([key])
    size = sum(file.bytes for file in manifest.files.values())
    with attempt.finishing(key=key, bytes=size, **manifest.model_dump(include={"splits", "notes"})):
        pass
