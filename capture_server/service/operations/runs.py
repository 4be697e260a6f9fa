"""Submitting a session, and stopping or retrying its runs."""

import hashlib

from sqlalchemy import insert

from capture_server.parts import part_of
from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import scan_lenders, used_assets
from capture_server.service.catalog.models import Job, Run, RunFile, Session
from capture_server.service.config import Config
from capture_server.service.jobs import cancel, retry
from capture_server.service.jobs.retention import keep_for_retakes
from ingest.findings import InputError


def submit(db: Db, config: Config, session: Session, by: str, again: bool = False) -> Run:
    """Safe to repeat: unless `again`, the same assets and settings give the same run, retried if it had stopped."""
    assets = used_assets(db, session.id)
    if not assets:
        raise InputError("The session has no files. Upload the capture, then submit it.")
    inputs = hashlib.sha256(config.settings.read_bytes() if config.settings else b"")
    if not any(part_of(asset.path) in ("scan", "archive") for asset in assets):
        inputs.update("".join(asset.id for _, lent in scan_lenders(db, session) for asset in lent).encode())
    run = session.run
    if run and session.submitted and run.inputs_sha256 == inputs.hexdigest() and not again:
        if run.job.state in ("failed", "cancelled"):
            retry(run.job)
        return run
    # The run finds all that the checks would, and they would only take its cores.
    cancel(db, Job.session_id == session.id, Job.kind.in_(("run", "check")))
    db.add(run := Run(session_id=session.id, inputs_sha256=inputs.hexdigest(), created_by=by))
    db.flush()
    db.add(Job(id=run.id, kind="run", session_id=session.id, run_id=run.id))
    files = [{"run_id": run.id, "path": asset.path, "sha256": asset.sha256, "asset_id": asset.id} for asset in assets]
    db.execute(insert(RunFile), files)
    session.run_id, session.submitted = run.id, True
    keep_for_retakes(config, session)
    db.flush()
    db.refresh(run)
    return run
