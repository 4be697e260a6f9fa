"""A session with no scan of its own is registered to its scene's newest."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import select

from capture_server.parts import part_of
from capture_server.pipeline.store import sha256_of
from capture_server.service.catalog.assets import scan_lenders
from capture_server.service.catalog.models import Asset, Blob, Run, RunFile, Session
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.blobs import Received, register_blobs, store
from capture_server.service.jobs.folders import capture_folder, link_assets
from ingest.findings import Finding
from ingest.scan import find_stations
from ingest.walk import gather


def borrow_scan(attempt: Attempt, session: Session, run: Run) -> list[Finding]:
    """Adds the scan to the run's files if it needs one. Returns the finding that says so."""
    service = attempt.service
    with service.catalog.read() as db:
        ours = select(Session).join(Asset).join(RunFile).where(RunFile.run_id == run.id, Session.id != session.id)
        lender, lenders = db.scalar(ours.limit(1)), list(scan_lenders(db, session))
        paths = db.scalars(select(RunFile.path).where(RunFile.run_id == run.id)).all()
    # A scan of its own that cannot be read is for the crew to mend, and is not replaced behind its back.
    may_lack = not lender and lenders and not any(part_of(path) == "scan" for path in paths)
    if may_lack and not _scan_files(capture_folder(service, run), attempt.scratch):
        lender = next((other for other, assets in lenders if _take(attempt, run, other, assets)), None)
    if not lender:
        return []
    message = (
        f"This session has no laser scan, so it was registered to the scan of {lender.created_at:%Y-%m-%d} (session "
        f"{lender.id}). If anything in the room has moved since then, scan it again."
    )
    return [Finding(code="earlier_scan", severity="warning", message=message)]


def _scan_files(folder: Path, scratch: Path) -> dict[str, Path]:
    files, _ = gather(folder, Path(mkdtemp(dir=scratch)))
    return {station.file: station.path for station in find_stations(files).parts}


def _take(attempt: Attempt, run: Run, lender: Session, assets: Sequence[Asset]) -> bool:
    service, theirs = attempt.service, attempt.scratch / lender.id
    link_assets(service, assets, theirs)
    rows: list[RunFile] = []
    unzipped: list[Blob] = []
    for file, path in _scan_files(theirs, attempt.scratch).items():
        asset = next(asset for asset in assets if f"{file}/".startswith(f"{asset.path}/"))
        sha256 = asset.sha256
        if file != asset.path:
            sha256 = sha256_of(path)
            unzipped += store(service, [Received(path, sha256, path.stat().st_size)], lender.id)
        rows.append(RunFile(run_id=run.id, path=f"scan of {lender.id}/{file}", sha256=sha256, asset_id=asset.id))
    shutil.rmtree(theirs)
    service.storage.delete_local(f"{run.prefix}capture/")
    with attempt.write() as db:
        register_blobs(db, unzipped)
        db.add_all(rows)
        db.get_one(Run, run.id).lender_id = lender.id if rows else None
    return bool(rows)
