"""Asking for a session's exports, and telling which of them may be served."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from capture_server.dataset.export.options import ExportOptions
from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import CURRENT, mask_holders, may_hold_masks
from capture_server.service.catalog.exports import LAYOUT_VERSION, Export, Inputs
from capture_server.service.catalog.models import Asset, Run, RunFile, Session
from capture_server.service.catalog.reviews import RULINGS, Decision
from capture_server.service.jobs import enqueue, retry
from capture_server.service.jobs.retention import delete_export


@dataclass(frozen=True)
class Name:
    """What an export is made from, besides its options."""

    run_id: str
    inputs: Inputs

    def fits(self, export: Export) -> bool:
        return export.run_id == self.run_id and export.inputs == self.inputs.model_dump()


@dataclass(frozen=True)
class Standing:
    export: Export
    current: bool
    """Whether it shows the session as it is now."""
    in_dataset: bool
    """Whether it is the dataset's export of the accepted result."""

    @property
    def is_served(self) -> bool:
        return self.current or self.in_dataset


def name_now(db: Db, session: Session) -> Name | None:
    """The newest result, less the files that were withdrawn or replaced since."""
    return _name(db, session, session.result_id, less_retired=True) if session.result_id else None


def name_accepted(db: Db, session: Session) -> Name | None:
    """A new mask hides at once. Nothing else that a crew does changes what QA has accepted."""
    return _name(db, session, session.accepted_id, less_retired=False) if session.accepted_id else None


def standings(db: Db, session: Session) -> list[Standing]:
    """Of all the session's exports, newest first."""
    exports = db.scalars(select(Export).where(Export.session_id == session.id).order_by(Export.created_at.desc())).all()
    if not exports:
        return []
    now, accepted, usual = name_now(db, session), name_accepted(db, session), ExportOptions().model_dump()
    return [
        Standing(
            export,
            current=bool(now and now.fits(export)),
            in_dataset=bool(accepted and accepted.fits(export) and export.options == usual),
        )
        for export in exports
    ]


def request_export(db: Db, session: Session, name: Name, options: ExportOptions, by: str) -> Export:
    """Safe to repeat. It takes the place of outdated ones with the same options."""
    wanted = None
    for standing in standings(db, session):
        export = standing.export
        if export.options != options.model_dump():
            continue
        if name.fits(export) and export.layout_version == LAYOUT_VERSION:
            wanted = export
        elif name.fits(export) or not standing.is_served:
            delete_export(db, export)
    if wanted is None:
        job = enqueue(db, "export", session.id, name.run_id)
        made_from = {"run_id": name.run_id, "inputs": name.inputs.model_dump(), "options": options.model_dump()}
        db.add(wanted := Export(id=job.id, session_id=session.id, created_by=by, **made_from))
        db.flush()
    elif wanted.job.state in ("failed", "cancelled"):
        retry(wanted.job)
    return wanted


def _name(db: Db, session: Session, run_id: str, less_retired: bool) -> Name:
    marks = select(func.max(Decision.id)).where(Decision.session_id == session.id, Decision.action.not_in(RULINGS))
    inputs = Inputs(last_mark=db.scalar(marks) or 0)
    if not (session.submitted and session.run_id == run_id):  # Otherwise the run has just the session's files.
        in_run = select(Asset.id).join(RunFile).where(RunFile.run_id == run_id, Asset.session_id == session.id)
        used = set(db.scalars(in_run))
        if any(asset.id not in used for asset in mask_holders(db, session.id)):
            # With the images that came with them, by which a retake's masks are told from mistyped ones.
            current = db.scalars(select(Asset.id).where(Asset.session_id == session.id, CURRENT))
            inputs.later = sorted(set(current) - used)
        if less_retired:
            inputs.withdrawn = sorted(db.scalars(in_run.where(~CURRENT)))
    if lender_id := db.scalar(select(Run.lender_id).where(Run.id == run_id)):
        inputs.lent = sorted(asset.id for asset in _lent_masks(db, run_id, lender_id))
    return Name(run_id, inputs)


def _lent_masks(db: Db, run_id: str, lender_id: str) -> Sequence[Asset]:
    """The lender's masks and zips, and the zip that the scan came in even if the lender has since replaced it."""
    borrowed = select(Asset).join(RunFile).where(RunFile.run_id == run_id, Asset.session_id == lender_id)
    by_path = {asset.path: asset for asset in (*mask_holders(db, lender_id), *db.scalars(borrowed))}
    return [asset for path, asset in by_path.items() if may_hold_masks(path)]
