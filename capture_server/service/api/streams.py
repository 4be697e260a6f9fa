"""Live streams: a recording sent in segments while it is filmed."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from flask import Response, abort
from pydantic import AwareDatetime, Field
from sqlalchemy import select
from werkzeug.exceptions import HTTPException

from capture_server.parts import checked_path
from capture_server.pipeline.live.format import MAX_SEGMENT_BYTES, MAX_SEGMENTS, Description
from capture_server.service.api.access import caller, service
from capture_server.service.api.bodies import Body
from capture_server.service.api.problems import problem
from capture_server.service.api.raw import describe_body
from capture_server.service.api.routing import ById, Identifier, In, Name, Out, Page, Paging, blueprint, found, route
from capture_server.service.api.shapes import JobOut
from capture_server.service.catalog import Db
from capture_server.service.catalog.assets import CURRENT
from capture_server.service.catalog.base import new_id, now
from capture_server.service.catalog.models import UNFINISHED, Asset, Job, Session, Upload
from capture_server.service.catalog.streams import Segment, Stream
from capture_server.service.catalog.tombstones import reserve
from capture_server.service.jobs import cancel, enqueue, retry
from capture_server.service.jobs.assets import refuse_clashes
from capture_server.service.jobs.blobs import ask_store
from capture_server.service.jobs.refusals import require_admitted
from capture_server.service.jobs.streams import adjoining_tracks, forget_lost_segments, numbers
from capture_server.service.jobs.uploads import discard, expires_at
from ingest.findings import Finding
from ingest.folder import is_junk, listing

if TYPE_CHECKING:
    from capture_server.pipeline.live.segment import Contents

api = blueprint("streams")


class StreamIn(Description):
    name: Name = Field(description="The recording becomes the asset NAME.zip.")
    key: Identifier = Field(description="New for each take. The same key gives the same stream, so a retry is safe.")


class StreamOut(Out):
    id: str
    session_id: str
    path: str = Field(description="Of the asset that it becomes.")
    state: Literal["receiving", "joining", "done", "failed"]
    error: str | None = Field(description="Why it failed.")
    received: int = Field(description="How many segments the server has.")
    missing: list[int] = Field(description="Those that it lacks, below the highest number or the stated count.")
    job: JobOut | None = Field(description="That joins the segments.")
    expires_at: AwareDatetime | None = Field(description="When it is deleted, unless another segment comes.")


class BySegment(ById):
    number: int = Field(ge=0, lt=MAX_SEGMENTS)


class SegmentOut(Out):
    number: int
    findings: list[Finding] = Field(description="Of this segment, and of its joins to those that the server has.")


class Finish(In):
    segments: int = Field(ge=1, le=MAX_SEGMENTS, description="How many the take has.")
    allow_missing: bool = Field(False, description="Join those that came, since the others are lost for good.")


@route(api, "POST", "/sessions/<id>/streams", "crew", 201)
def create_stream(path: ById, body: StreamIn) -> StreamOut:
    """Start a live recording, or find it again."""
    file, description = checked_path(f"{body.name}.zip"), body.model_dump(exclude={"name", "key"})
    if any(map(is_junk, file.split("/"))):
        abort(422, f"{file} would be taken for a hidden file, and not be processed. Give another name.")
    at_path = select(Asset).where(Asset.session_id == path.id, Asset.path == file).order_by(Asset.created_at.desc())
    with service().catalog.read() as db:
        asset = db.scalar(at_path.limit(1))
    is_lost = asset is not None and not ask_store(service(), [asset.sha256])
    with service().catalog.write() as db:
        session = found(db, Session, path.id)
        there = (Upload.session_id == session.id) & (Upload.path == file)
        stream = db.scalar(select(Stream).join(Upload).where(there, Stream.key == body.key))
        if stream and stream.description != description:
            abort(409, "This key belongs to a stream with another description. Use a new key for each take.")
        if stream and stream.upload.state == "done" and asset:
            require_admitted(db, session.id, {file: asset.sha256})
        if stream and (stream.upload.state == "failed" or (stream.upload.state == "done" and is_lost)):
            discard(db, stream.upload)  # Its segments are gone, so they must all come again.
            db.flush()
            stream = None
        if stream is None:
            is_taken = not is_lost and db.scalar(at_path.where(CURRENT))
            if is_taken or db.scalar(select(Upload.id).where(there, Upload.state != "done")):
                abort(409, f"The session already has another {file}. Give this take another name.")
            refuse_clashes(db, session, [file])
            # Its size stays a byte ahead of its offset, since more is to come.
            upload = Upload(session_id=session.id, path=file, size=1, tus_metadata="", created_by=caller().name)
            db.add(stream := Stream(upload=upload, key=body.key, description=description))
    return get_stream(ById(id=stream.id))


@route(api, "GET", "/sessions/<id>/streams", "crew")
def list_streams(path: ById, query: Paging) -> Page[StreamOut]:
    """Oldest first."""
    with service().catalog.read() as db:
        ours = select(Stream).join(Upload).where(Upload.session_id == found(db, Session, path.id).id)
        streams = db.scalars(ours.order_by(Upload.created_at, Stream.id)).all()
        shown = streams[query.offset : query.offset + query.limit]
        return Page(items=[_described(db, stream) for stream in shown], total=len(streams))


@route(api, "GET", "/streams/<id>", "crew")
def get_stream(path: ById) -> StreamOut:
    """What it says to have, the store has."""
    with service().catalog.read() as db:
        stream = found(db, Stream, path.id)
    if stream.upload.state == "receiving":
        forget_lost_segments(service(), stream)
    with service().catalog.read() as db:
        return _described(db, found(db, Stream, path.id))


@route(api, "PUT", "/streams/<id>/segments/<number>", "crew")
def put_segment(path: BySegment) -> SegmentOut:
    """Send a segment, as the zip that docs/live.md describes. Safe to repeat, and to send in any order."""
    with service().catalog.read() as db:
        stream = found(db, Stream, path.id)
    storage = service().storage
    if stream.upload.state == "receiving":
        forget_lost_segments(service(), stream, path.number)
        key = f"{stream.upload.prefix}segment-{path.number}-{new_id()}"
    else:  # A repeat may come while a joined stream's folder is being deleted.
        key = f"sessions/{stream.upload.session_id}/segment-{path.number}-{new_id()}"
        with service().catalog.write() as db:
            reserve(db, [key], stream.upload.session_id)
    try:
        contents = _receive(stream, file := storage.path(key))
        size = file.stat().st_size
        storage.publish([key])
    except FileNotFoundError:
        abort(400, "The stream was finished or removed meanwhile. Send the segment again to learn which.")
    except Exception:
        storage.delete_local(key)
        raise
    # If the database fails, the row may have been written all the same, so the bytes stay.
    try:
        with service().catalog.write() as db:
            is_new = _add(db, stream := found(db, Stream, path.id), path.number, contents, key, size)
    except HTTPException:
        storage.delete(key)
        raise
    if not is_new:
        storage.delete(key)
    return SegmentOut(number=path.number, findings=_findings(stream, path.number, contents))


describe_body(api, "put_segment")


@route(api, "POST", "/streams/<id>/finish", "crew", 202)
def finish_stream(path: ById, body: Finish) -> StreamOut:
    """Have the segments joined into a recording. If some are missing, the 409 lists them as `missing`."""
    with service().catalog.write() as db:
        stream = found(db, Stream, path.id)
        upload, received = stream.upload, numbers(db, stream)
        if received and received[-1] >= body.segments:
            abort(409, f"The stream has segment {received[-1]}, so it has more than {body.segments}. Count from 0.")
        if upload.state == "receiving":
            stream.count = body.segments
            if len(received) == body.segments or (received and body.allow_missing):
                upload.state = "joining"
                stream.job_id = enqueue(db, "join_stream", upload.session_id, stream_id=stream.id).id
        elif body.segments != stream.count:
            abort(409, f"The stream was finished with {stream.count} segments. Send the rest as a new stream.")
        elif upload.state == "joining" and (job := db.get_one(Job, stream.job_id)).state not in UNFINISHED:
            retry(job)
        described = _described(db, stream)
    if described.state == "receiving":
        abort(_incomplete(described.missing))
    return described


@route(api, "DELETE", "/streams/<id>", "crew", 204)
def delete_stream(path: ById) -> Response:
    """Give up a stream, and delete its segments. An asset that it has become stays."""
    with service().catalog.write() as db:
        stream = found(db, Stream, path.id)
        cancel(db, Job.id == stream.job_id)
        discard(db, stream.upload)
    return Response(status=204)


def _receive(stream: Stream, file: Path) -> "Contents":
    from capture_server.pipeline.live.segment import read_segment

    body = Body(MAX_SEGMENT_BYTES)
    with file.open("wb") as written:
        written.writelines(body)
    if not body.whole:
        abort(400, "The body broke off. Send the segment again.")
    return read_segment(file, Description(**stream.description))


def _add(db: Db, stream: Stream, number: int, contents: "Contents", key: str, size: int) -> bool:
    """False if the stream has it already."""
    upload, first, frames = stream.upload, contents.first_frame, len(contents.track)
    if known := db.get(Segment, (stream.id, number)):
        if known.digest != contents.digest:
            abort(409, f"The stream has another segment {number}, which is kept. Never use a number twice.")
        return False
    if upload.state != "receiving":
        abort(409, f"The stream was finished without segment {number}. Send the rest as a new stream.")
    if stream.encoding not in (None, contents.encoding):
        abort(409, "The video has other parameter sets than the other segments. Send the rest as a new stream.")
    if upload.offset + size > service().config.max_upload_gb * 1e9:
        abort(413, f"The limit for a stream is {service().config.max_upload_gb:g} GB. Finish it, and start another.")
    before, after = (db.get(Segment, (stream.id, number + way)) for way in (-1, 1))
    follows = first == before.first_frame + before.frames if before else bool(first) == bool(number)
    if not follows or first < number or (after and after.first_frame != first + frames):
        abort(409, f"A first_frame of {first} does not fit segment {number}. Count the frames of all earlier ones.")
    counted = {"first_frame": first, "frames": frames, "track": contents.track.tobytes()}
    db.add(Segment(stream_id=stream.id, number=number, key=key, digest=contents.digest, **counted))
    stream.encoding, upload.updated_at = contents.encoding, now()
    upload.offset, upload.size = upload.offset + size, upload.size + size
    return True


def _findings(stream: Stream, number: int, contents: "Contents") -> list[Finding]:
    """Neighbours are read after the commit, so of two that arrive together at least one sees the other."""
    from capture_server.pipeline.live.checks import check_segment
    from capture_server.pipeline.settings import Settings, read_settings

    with service().catalog.read() as db:
        before, after = adjoining_tracks(db, stream, number)
    settings = read_settings(file) if (file := service().config.settings) else Settings()
    description = Description(**stream.description)
    return check_segment(stream.upload.path, description, contents, before, after, settings.recording)


def _described(db: Db, stream: Stream) -> StreamOut:
    upload, received = stream.upload, numbers(db, stream)
    expected = max(stream.count or 0, received[-1] + 1 if received else 0)
    job = db.get(Job, stream.job_id) if stream.job_id else None
    return StreamOut(
        id=stream.id,
        session_id=upload.session_id,
        path=upload.path,
        state=upload.state,
        error=upload.error,
        received=len(received),
        missing=sorted(set(range(expected)).difference(received)),
        job=JobOut.model_validate(job) if job else None,
        expires_at=expires_at(service(), upload) if upload.state == "receiving" else None,
    )


def _incomplete(missing: list[int]) -> Response:
    named = listing([str(number) for number in missing], shown=20)
    response = problem(409, f"Segments are missing: {named}. Send them, or if they are lost, give allow_missing.")
    response.set_data(json.dumps({**response.get_json(), "missing": missing}))
    return response
