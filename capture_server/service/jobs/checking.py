"""The job that checks assets as they arrive, so that a fault is known while the rest is still on its way."""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from sqlalchemy import select, update

from capture_server.parts import part_of, recording_folder
from capture_server.pipeline.check import check
from capture_server.pipeline.settings import Settings, read_settings
from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import used_assets
from capture_server.service.catalog.base import Json, now
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Asset, Upload
from capture_server.service.context import Service
from capture_server.service.jobs.assets import QUIET, queue_check
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.folders import link_assets
from ingest.findings import Finding, InputError

_EARLIER_PHOTOS = 12
"""Blur and a change of exposure show only against other photos. Taking all would cost the square of their number."""
_OF_THE_WHOLE = {"photo_count_low", "nothing_readable", "unused_files"}
"""Findings that mean nothing for a part of a capture."""

Group = tuple[list[Asset], list[Asset]]
"""The assets to judge, and others to judge them against."""


def check_assets(attempt: Attempt) -> None:
    session_id = str(attempt.job.session_id)
    while True:
        with attempt.service.catalog.read() as db:
            groups, _ = _groups(db, session_id)
        if not groups:
            break
        for judged, others in groups:
            findings = _check(attempt, judged, others)
            with attempt.write() as db:
                attach(db, judged, findings)
    with attempt.finishing() as db:
        groups, unsettled = _groups(db, session_id)
        if groups or unsettled:
            queue_check(db, session_id, QUIET)


def _groups(db: Db, session_id: str) -> tuple[list[Group], bool]:
    """What can be checked now, and whether a recording's files are still coming in."""
    together: dict[tuple[str, str], list[Asset]] = defaultdict(list)
    for asset in used_assets(db, session_id):
        part = part_of(asset.path).replace("raw", "photo")
        together[part, {"recording": recording_folder(asset.path), "archive": asset.id}.get(part, "")].append(asset)
    uploading = db.scalars(select(Upload.path).where(Upload.session_id == session_id, Upload.state == "receiving"))
    busy = {recording_folder(path) for path in uploading if part_of(path) == "recording"}
    groups: list[Group] = []
    unsettled = False
    for (part, folder), assets in sorted(together.items(), key=lambda item: item[0][0] != "photo"):
        new = [asset for asset in assets if asset.findings is None]
        if not new or (part == "recording" and folder in busy):
            continue
        if part == "recording" and max(asset.created_at for asset in new) > now() - QUIET:
            unsettled = True
        elif part == "photo":
            groups.append((new, [asset for asset in assets if asset.findings is not None][-_EARLIER_PHOTOS:]))
        else:
            groups.append((assets, []))
    return groups, unsettled


def _check(attempt: Attempt, judged: list[Asset], others: list[Asset]) -> list[Finding]:
    if part_of(judged[0].path) == "mask":
        return []  # It is matched with its image by an export.
    folder = attempt.scratch / "capture"
    link_assets(attempt.service, judged + others, folder)
    try:
        with without_folder(folder):
            findings = check(folder, pipeline_settings(attempt.service), attempt.progress).findings
    except InputError as error:
        # Notes and the like are no part of a capture, and no fault.
        severity = "warning" if part_of(judged[0].path) == "archive" else "info"
        findings = [Finding.model_validate({"code": "not_used", "severity": severity, "message": str(error)})]
    finally:
        shutil.rmtree(folder)
    earlier = {name for asset in others for name in (asset.path, PurePosixPath(asset.path).name)}
    return [f for f in findings if f.code not in _OF_THE_WHOLE and not earlier.issuperset(f.photos or [f.file])]


def attach(db: Db, assets: Sequence[Asset], findings: Sequence[Finding]) -> None:
    """Each finding goes to the files that it names, or else to the largest in the folder that it names."""
    named = {PurePosixPath(asset.path).name: asset for asset in assets} | {asset.path: asset for asset in assets}
    largest_first = sorted(assets, key=lambda asset: -asset.size)
    attached: dict[str, list[Json]] = defaultdict(list)
    for finding in findings:
        file = f"{finding.file}/"
        near = (a for a in largest_first if a.path.startswith(file) or file.startswith(f"{a.path}/"))
        concerned = [named[name] for name in finding.photos or [finding.file] if name in named]
        for asset in concerned or [next(near, largest_first[0])]:
            attached[asset.id].append(finding.model_dump(mode="json"))
    # Otherwise each statement is also tried on every asset in memory, and a recording has thousands.
    stored = update(Asset).execution_options(synchronize_session=False)
    for batch in batches(asset.id for asset in assets):
        db.execute(stored.where(Asset.id.in_(batch)).values(findings=[]))
    for asset_id, theirs in attached.items():
        db.execute(stored.where(Asset.id == asset_id).values(findings=theirs))


def pipeline_settings(service: Service) -> Settings:
    return read_settings(service.config.settings) if service.config.settings else Settings()


@contextmanager
def without_folder(capture: Path) -> Iterator[None]:
    """The crew cannot use the server's paths."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error).replace(f"{capture}/", "").replace(str(capture), "The upload")) from None
