"""Files that were erased or withdrawn do not come back when an upload is repeated."""

from collections.abc import Iterator, Mapping
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import select

from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import CURRENT
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.erasures import Ban, Erasure, file_fingerprint
from capture_server.service.catalog.models import Asset
from ingest.findings import InputError

DISTINCTIVE_BYTES = 4096
"""A smaller file, such as a lens's parameters or a plain confidence map, can recur in an unrelated capture.
It is known again by its bytes only at the same path of the same session."""


class Refusal(BaseModel):
    path: str
    cause: Literal["erased", "withdrawn"]
    detail: str = Field(description="Who took it out, when, and how to undo that.")


class RefusedFileError(InputError):
    pass


def refusals(db: Db, session_id: str, hashes: Mapping[str, str]) -> dict[str, Refusal]:
    """Given each path's SHA-256. What the session has at that path already is never refused."""
    found: dict[str, Refusal] = {}
    for paths in batches(hashes, 300):
        offered = {path: hashes[path] for path in paths}
        found |= {refusal.path: refusal for refusal in _withdrawn(db, session_id, offered)}
        found |= {refusal.path: refusal for refusal in _erased(db, session_id, offered)}
    for paths in batches(list(found)):
        for asset in db.scalars(select(Asset).where(Asset.session_id == session_id, CURRENT, Asset.path.in_(paths))):
            if asset.sha256 == hashes[asset.path]:
                del found[asset.path]
    return found


def require_admitted(db: Db, session_id: str, hashes: Mapping[str, str]) -> None:
    for refusal in refusals(db, session_id, hashes).values():
        raise RefusedFileError(refusal.detail)


def _withdrawn(db: Db, session_id: str, hashes: Mapping[str, str]) -> Iterator[Refusal]:
    alike = select(Asset).where(Asset.sha256.in_(hashes.values()), Asset.session_id == session_id, Asset.withdrawn)
    assets = db.scalars(alike).all()
    by_place = {(asset.path, asset.sha256): asset for asset in assets}
    by_bytes = {asset.sha256: asset for asset in assets if asset.size >= DISTINCTIVE_BYTES}
    for path, sha256 in hashes.items():
        if asset := by_place.get((path, sha256)) or by_bytes.get(sha256):
            detail = (
                f"{path} was withdrawn on {asset.retired_at:%Y-%m-%d} by {asset.retired_by or 'someone'}, and stays "
                "out. To use it after all, restore it on the session's page, or upload with --restore."
            )
            yield Refusal(path=path, cause="withdrawn", detail=detail)


def _erased(db: Db, session_id: str, hashes: Mapping[str, str]) -> Iterator[Refusal]:
    fingerprints = {
        path: [file_fingerprint(sha256, *scope) for scope in ((), (session_id,), (session_id, path))]
        for path, sha256 in hashes.items()
    }
    wanted = {fingerprint for some in fingerprints.values() for fingerprint in some}
    rows = db.execute(select(Ban.fingerprint, Erasure).join(Erasure).where(Ban.fingerprint.in_(wanted)))
    banned = dict(rows.all())
    for path, some in fingerprints.items():
        if erasure := next(filter(None, map(banned.get, some)), None):
            yield Refusal(path=path, cause="erased", detail=erasure.refusal(path))
