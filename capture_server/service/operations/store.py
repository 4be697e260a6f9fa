"""Holding the store against the catalog."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence

from pydantic import BaseModel
from sqlalchemy import delete, func, select

from capture_server.result.layout import MANIFEST
from capture_server.result.publisher import EXPORT_MARKER
from capture_server.service.catalog import Db
from capture_server.service.catalog.base import new_id
from capture_server.service.catalog.exports import Export
from capture_server.service.catalog.models import Asset, Blob, Mesh, Run, Session, StoreIdentity
from capture_server.service.context import Service
from capture_server.service.jobs.blobs import mark_lost
from capture_server.service.jobs.meshing import FILES as MESH_FILES
from capture_server.service.jobs.orphans import find_orphans
from capture_server.service.jobs.retention import delete_export
from capture_server.service.storage import MissingFromStoreError
from ingest.findings import InputError
from ingest.walk import RESULT_MARKER

_IDENTITY_KEY = "identity"
_SAMPLED_BLOBS = 20
_PAGE_BLOBS = 1000


def require_own_store(service: Service) -> None:
    """Refuse a store that is not this catalog's: it would take uploads that no other process could find."""
    service.storage.check()
    with service.catalog.write() as db:
        ours, theirs = db.scalar(select(StoreIdentity.id)), _identity_of_store(service)
        if ours and ours == theirs:
            return
        sample = db.scalars(select(Blob.key).order_by(Blob.sha256).limit(_SAMPLED_BLOBS)).all()
        is_beside_catalog = not (service.config.database_url or service.config.s3_url)
        if sample and not ours and service.storage.sizes(sample):
            _bind(service, db)  # An earlier version wrote both.
        elif not theirs and not (ours or sample) and not service.storage.children("blobs/"):
            _bind(service, db)  # Both are new.
        elif not theirs and (ours or sample) and is_beside_catalog:
            _bind(service, db)  # No setting can be mistyped, so what the store lacks is lost, and uploads heal it.
        else:
            raise InputError(_wrong_store(service))


def adopt_store(service: Service) -> None:
    service.storage.check()
    with service.catalog.write() as db:
        _bind(service, db)


def _identity_of_store(service: Service) -> str | None:
    try:
        with service.storage.open(_IDENTITY_KEY) as file:
            return file.read().decode()
    except MissingFromStoreError:
        return None


def _bind(service: Service, db: Db) -> None:
    identity = new_id()
    service.storage.path(_IDENTITY_KEY).write_text(identity)
    service.storage.publish([_IDENTITY_KEY])
    db.execute(delete(StoreIdentity))
    db.add(StoreIdentity(id=identity))


def _wrong_store(service: Service) -> str:
    config = service.config
    if config.s3_url:
        cause = f"The bucket {config.s3_bucket} is not this catalog's store. Check CAPTURE_S3_BUCKET and _S3_URL."
    elif config.database_url:
        cause = (
            f"{service.storage.root} is not this catalog's store. Processes that share a database must share a store: "
            "set CAPTURE_S3_URL, or give them all the same --data."
        )
    else:
        cause = f"{service.storage.root} is the store of another catalog. Restore its catalog.sqlite beside it."
    return f"{cause} If it is meant to be the store from now on, run `capture store adopt`."


class LostFile(BaseModel):
    session_id: str
    scene: str
    path: str


class Audit(BaseModel):
    checked: int
    """Distinct uploaded files."""
    lost_files: list[LostFile]
    lost_results: list[str]
    """Ids, as are the next two."""
    lost_meshes: list[str]
    lost_exports: list[str]
    orphans: list[str]
    """Keys of what the store holds and the catalog does not know."""

    @property
    def is_whole(self) -> bool:
        return not (self.lost_files or self.lost_results or self.lost_meshes or self.lost_exports)


def audit(service: Service, deep: bool, advance: Callable[[int], None]) -> Audit:
    """Marks the uploaded files that are lost, so that the next upload heals them. `deep` reads and hashes each."""
    checked = 0
    for blobs in _pages_of_blobs(service):
        sizes = service.storage.sizes(blob.key for blob in blobs)
        present = [blob for blob in blobs if sizes.get(blob.key) == blob.size]
        # Damage that was once found is cleared only by reading the bytes.
        sound = {blob for blob in present if not (deep or blob.lost) or _has_its_hash(service, blob)}
        mark_lost(service, [blob for blob in blobs if blob not in sound and not blob.lost])
        mark_lost(service, [blob for blob in sound if blob.lost], lost=False)
        checked += len(blobs)
        advance(len(blobs))
    with service.catalog.read() as db:
        lost_assets = select(Session, Asset.path).join(Asset).join(Blob).where(Blob.lost)
        lost = db.execute(lost_assets.order_by(Session.id, Asset.path)).all()
        results = db.execute(select(Run.id, Run.result_key).where(Run.result_key.is_not(None), ~Run.trimmed)).all()
        meshes = db.execute(select(Mesh.id, Mesh.key).where(Mesh.key.is_not(None))).all()
        exports = db.execute(select(Export.id, Export.key).where(Export.key.is_not(None))).all()
    files = service.storage.files
    return Audit(
        checked=checked,
        lost_files=[LostFile(session_id=session.id, scene=session.scene.name, path=path) for session, path in lost],
        lost_results=[id for id, key in results if not _is_whole(service, str(key), RESULT_MARKER)],
        lost_meshes=[id for id, key in meshes if not files(str(key)) >= set(map(str, MESH_FILES))],
        lost_exports=[id for id, key in exports if not _is_whole(service, str(key), EXPORT_MARKER)],
        orphans=list(find_orphans(service, service.storage)),
    )


def forget_lost(db: Db, found: Audit) -> None:
    """So that what was derived is made again: a result at the next submission, the rest when it is asked for."""
    for export in db.scalars(select(Export).where(Export.id.in_(found.lost_exports))).all():
        delete_export(db, export)
    for mesh in db.scalars(select(Mesh).where(Mesh.id.in_(found.lost_meshes))):
        mesh.key = None
    for run in db.scalars(select(Run).where(Run.id.in_(found.lost_results))):
        run.result_key = None
        session = db.get_one(Session, run.session_id)
        if session.result_id == run.id:
            session.result_id, session.submitted = None, False
        if session.accepted_id == run.id:
            session.accepted_id = None


def blob_count(service: Service) -> int:
    with service.catalog.read() as db:
        return db.scalars(select(func.count()).select_from(Blob)).one()


def _pages_of_blobs(service: Service) -> Iterator[Sequence[Blob]]:
    after = ""
    while True:
        with service.catalog.read() as db:
            blobs = db.scalars(select(Blob).where(Blob.sha256 > after).order_by(Blob.sha256).limit(_PAGE_BLOBS)).all()
        if not blobs:
            return
        yield blobs
        after = blobs[-1].sha256


def _has_its_hash(service: Service, blob: Blob) -> bool:
    with service.storage.open(blob.key) as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == blob.sha256


def _is_whole(service: Service, key: str, marker: str) -> bool:
    """Whether a stored result or export has every file that its marker lists."""
    held = service.storage.files(key)
    if not held >= {marker, str(MANIFEST)}:
        return False
    with service.storage.open(key + marker) as file:
        return held >= set(os.fsdecode(file.read()).split("\0")) - {""}
