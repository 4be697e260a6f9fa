"""Live streams. A segment is acknowledged once the store has its bytes and the catalog its row."""

from collections.abc import Iterable, Iterator
from itertools import count, takewhile
from pathlib import Path

from sqlalchemy import delete, select, update

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Job, Session, Upload
from capture_server.service.catalog.streams import Segment, Stream
from capture_server.service.context import Service
from capture_server.service.jobs.assets import refuse_clashes
from capture_server.service.jobs.attempt import Attempt
from capture_server.service.jobs.blobs import Received, stored
from capture_server.service.jobs.uploads import complete
from ingest.findings import InputError

_NEIGHBOURS = 3
"""Segments on either side that the checks see: longer than the shortest fast motion that is worth a warning."""


def numbers(db: Db, stream: Stream) -> list[int]:
    return list(db.scalars(select(Segment.number).where(Segment.stream_id == stream.id).order_by(Segment.number)))


def forget_lost_segments(service: Service, stream: Stream, number: int | None = None) -> None:
    """Those that the store lacks, as after a restore, count as missing again. `number` asks about one alone."""
    ours = [Segment.stream_id == stream.id] + ([] if number is None else [Segment.number == number])
    with service.catalog.read() as db:
        keys = set(db.scalars(select(Segment.key).where(*ours)))
    if lost := keys.difference(service.storage.sizes(keys)):
        with service.catalog.write() as db:
            # A stream that was joined meanwhile has given its segments up.
            if db.scalar(select(Upload.id).where(Upload.id == stream.upload_id, Upload.state != "done")):
                db.execute(delete(Segment).where(*ours, Segment.key.in_(lost)))


def adjoining_tracks(db: Db, stream: Stream, number: int) -> tuple[bytes, bytes]:
    """What comes before a segment and after it, as far as nothing is missing in between."""
    near = Segment.number.between(number - _NEIGHBOURS, number + _NEIGHBOURS)
    rows = db.execute(select(Segment.number, Segment.track).where(Segment.stream_id == stream.id, near))
    tracks = {row.number: row.track for row in rows}
    before, after = ([tracks[n] for n in takewhile(tracks.__contains__, count(number + way, way))] for way in (-1, 1))
    return b"".join(reversed(before)), b"".join(after)


def join(attempt: Attempt) -> None:
    """The job that makes a finished stream an asset. If it cannot, the stream is open again and has lost nothing."""
    with attempt.service.catalog.read() as db:
        stream = db.get(Stream, attempt.job.arguments["stream_id"])
        if not stream or stream.upload.state != "joining":
            return
        keys = db.scalars(select(Segment.key).where(Segment.stream_id == stream.id).order_by(Segment.number)).all()
    try:
        joined = _joined(attempt, stream, list(keys))
        with stored(attempt.service, [joined], stream.upload.session_id) as [blob], attempt.finishing() as db:
            if upload := db.get(Upload, stream.upload_id):
                refuse_clashes(db, db.get_one(Session, upload.session_id), [upload.path])
                upload.size, upload.updated_at = blob.size, now()
                complete(db, upload, blob)
                db.execute(update(Segment).where(Segment.stream_id == stream.id).values(track=b""))
    except InputError:
        with attempt.write() as db:
            db.execute(update(Upload).where(Upload.id == stream.upload_id).values(state="receiving"))
        raise


def reopen_streams(service: Service) -> None:
    """A stream whose join crashed for good or was cancelled would otherwise never expire."""
    stopped = select(Stream.upload_id).join(Job, Job.id == Stream.job_id).where(Job.state.in_(("failed", "cancelled")))
    with service.catalog.write() as db:
        db.execute(update(Upload).where(Upload.id.in_(stopped), Upload.state == "joining").values(state="receiving"))


def _joined(attempt: Attempt, stream: Stream, keys: list[str]) -> Received:
    from capture_server.pipeline.live.joining import join_segments
    from capture_server.pipeline.store import sha256_of

    storage, out = attempt.service.storage, attempt.scratch / "joined.zip"
    if len(storage.sizes(keys)) < len(keys):
        forget_lost_segments(attempt.service, stream)
        raise InputError("The store lacks some of the segments, as after a restore. Send the missing ones again.")
    storage.require_room(2 * stream.upload.size, for_job=True)  # The video lies beside the zip for a moment.
    with attempt.progress("Joining the segments", len(keys)) as advance:

        def fetched(keys: Iterable[str]) -> Iterator[Path]:
            for key in keys:
                yield storage.fetch(key)
                advance(1)

        join_segments(fetched(keys), stream.description["fps"], out)
    return Received(out, sha256_of(out), out.stat().st_size)
