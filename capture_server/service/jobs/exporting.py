"""The job that writes an export."""

from pathlib import Path

from sqlalchemy import select

from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.run import ExportInputs, export
from capture_server.service.catalog import Db
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.exports import Export, Inputs
from capture_server.service.catalog.models import Asset, Run, Session
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.checking import without_folder
from capture_server.service.jobs.folders import capture_folder, link_assets, result_folder
from capture_server.service.jobs.marks import review_of
from capture_server.service.jobs.meshing import ensure_mesh
from ingest.findings import InputError


def export_run(attempt: Attempt) -> None:
    service = attempt.service
    with service.catalog.read() as db:
        row = db.get_one(Export, attempt.job.id)
    options = ExportOptions(**row.options)
    if options.format == "scannetpp":
        ensure_mesh(attempt, row.run_id)
    with attempt.progress("Gathering the files", 1):
        inputs = _gather(attempt, row)
    assert inputs.capture
    # Outside the scratch folder, so that the next attempt on this machine carries on.
    draft, key = service.storage.path(f"{row.prefix}draft"), f"{row.prefix}{attempt.job.attempt}/"
    with without_folder(inputs.capture):
        manifest = export(inputs, draft, options, attempt.progress)
    with attempt.progress("Storing the export", 1):
        draft.rename(service.storage.path(key))
        service.storage.publish([key])
    with attempt.finishing() as db:
        row = db.get_one(Export, row.id)
        row.key = key
        row.size = sum(file.bytes for file in manifest.files.values())
        row.summary = manifest.model_dump(mode="json", include={"splits", "notes"})


def _gather(attempt: Attempt, row: Export) -> ExportInputs:
    """Exactly what the export is named by, whatever has changed since it was asked for."""
    if row.inputs is None:
        raise InputError("This export is out of date. Ask for it again.")
    service, named = attempt.service, Inputs(**row.inputs)
    with service.catalog.read() as db:
        run, session = db.get_one(Run, row.run_id), db.get_one(Session, row.session_id)
        later, lent, withdrawn = (_assets(db, ids) for ids in (named.later, named.lent, named.withdrawn))

    def laid_out(assets: list[Asset], name: str) -> Path | None:
        link_assets(service, assets, attempt.scratch / name)
        return attempt.scratch / name if assets else None

    return ExportInputs(
        result_folder(service, run),
        review_of(service, run, named.last_mark),
        capture=capture_folder(service, run),
        scene_id=session.dataset_id,
        later_files=laid_out(later, "later"),
        lender_files=laid_out(lent, "lent"),
        withdrawn={asset.path for asset in withdrawn},
    )


def _assets(db: Db, ids: list[str]) -> list[Asset]:
    return [asset for batch in batches(ids) for asset in db.scalars(select(Asset).where(Asset.id.in_(batch)))]
