"""The MultiScan app's files become a session: one for each recording, in the scene that its description names."""

import hashlib
import re
from datetime import timedelta

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import delete, func, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import CURRENT
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Asset, Blob, Session, Token
from capture_server.service.catalog.streams import MultiScanFile
from capture_server.service.context import Service
from capture_server.service.jobs.assets import add_assets
from capture_server.service.operations.runs import submit
from capture_server.service.operations.sessions import open_session
from ingest.findings import InputError

FILE_NAME = re.compile(r"[0-9A-Za-z][\w+-]{0,120}(\.\w{1,20}){0,2}\.(json|jsonl|mp4|zlib|rot|acce|mag|atti|grav|txt)")
"""The recording's id, and after the first dot what the file holds. No scan, photo or zip has such a name."""
_HELD = timedelta(hours=6)
"""For a file's name, or for its recording's metadata. The store keeps unclaimed bytes for longer."""
_MAX_METADATA_BYTES = 2**20


class _Place(BaseModel):
    description: str | None = None
    type: str | None = None


class _Metadata(BaseModel):
    scene: _Place = _Place()
    number_of_files: int = Field(5, ge=1)


def name_file(service: Service, token: Token, name: str, md5: str) -> bool:
    """False if no such file came. Safe to repeat, as the app starts again at its first file after any fault."""
    recording = name.partition(".")[0]
    # A token travels in clear text, so it reaches only the sessions that it started.
    key = "multiscan-" + hashlib.sha256(f"{token.id}/{recording}".encode()).hexdigest()[:32]
    ours = select(MultiScanFile).where(MultiScanFile.token_id == token.id, MultiScanFile.created_at > now() - _HELD)
    with service.catalog.write() as db:
        alike = ours.where(MultiScanFile.md5 == md5).order_by(MultiScanFile.created_at.desc())
        file = db.scalar(alike.where(MultiScanFile.name.is_(None))) or db.scalar(alike.filter_by(name=name))
        if not file:
            return False
        file.name = name
    waiting = ours.where(
        MultiScanFile.key.is_not(None), MultiScanFile.name.startswith(f"{recording}.", autoescape=True)
    ).order_by(MultiScanFile.created_at)
    with service.catalog.read() as db:
        described = [each for each in db.scalars(waiting) if each.name == f"{recording}.json"]
        landed = select(Blob).join(Asset).join(Session).where(Session.key == key, CURRENT)
        source = described[-1] if described else db.scalar(landed.where(Asset.path == f"{recording}/{recording}.json"))
    if source:  # The app sends its smallest file first, and that need not be the metadata.
        metadata = _read_metadata(service, str(source.key), source.size)
        with service.catalog.write() as db:
            if files := db.scalars(waiting).all():
                session = _session(db, key, metadata, recording, token)
                blobs = {f"{recording}/{f.name}": Blob(sha256=f.sha256, size=f.size, key=f.key) for f in files}
                add_assets(db, session, blobs, token.name)
                for each in files:
                    each.key = None
                there = (Asset.session_id == session.id) & CURRENT & Asset.path.startswith(recording, autoescape=True)
                if db.scalars(select(func.count()).where(there)).one() >= metadata.number_of_files:
                    submit(db, service.config, session, token.name)
    return True


def forget_files(service: Service) -> None:
    with service.catalog.write() as db:
        db.execute(delete(MultiScanFile).where(MultiScanFile.created_at < now() - _HELD))


def _read_metadata(service: Service, key: str, size: int) -> _Metadata:
    try:
        return _Metadata.model_validate_json(
            b"" if size > _MAX_METADATA_BYTES else service.storage.fetch(key).read_bytes()
        )
    except ValidationError:
        raise InputError("The recording's metadata is damaged. Send its folder with `capture upload`.") from None


def _session(db: Db, key: str, metadata: _Metadata, recording: str, token: Token) -> Session:
    session = db.scalar(select(Session).where(Session.key == key))
    session = session or open_session(db, _as_name(metadata.scene.description) or recording, token.name, key)
    session.scene.type = session.scene.type or _as_name(metadata.scene.type) or None
    return session


def _as_name(text: str | None) -> str:
    return re.sub(r"[\x00-\x1f\x7f]+", " ", text or "").strip()[:200].strip()
