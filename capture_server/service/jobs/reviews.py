"""From a session's decisions to the review that governs an export."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import select

from capture_server.result import PHOTOS
from capture_server.result.review import FrameRange, Review
from capture_server.result.tables import PhotoRow, read_rows
from capture_server.service.catalog import Db
from capture_server.service.catalog.models import Run
from capture_server.service.catalog.reviews import Decision
from capture_server.service.context import Service
from capture_server.service.jobs.folders import result_folder


def decisions_of(db: Db, session_id: str) -> Sequence[Decision]:
    """Oldest first."""
    return db.scalars(select(Decision).where(Decision.session_id == session_id).order_by(Decision.id)).all()


def review_of(service: Service, run: Run) -> Review:
    """As it stands now, with the photos named as this run's result names them."""
    with service.catalog.read() as db:
        decisions = decisions_of(db, run.session_id)
    marked = any(each.photos for each in decisions)
    return replay(decisions, read_rows(result_folder(service, run) / PHOTOS, PhotoRow) if marked else [])


def replay(decisions: Iterable[Decision], photos: Sequence[PhotoRow]) -> Review:
    excluded: set[str] = set()
    test: set[str] = set()
    ranges: list[FrameRange] = []
    for decision in decisions:
        files = {photo["file"] for photo in decision.photos}
        marks = test if decision.action in ("mark_test", "unmark_test") else excluded
        if decision.action in ("exclude", "mark_test"):
            marks |= files
        else:
            marks -= files
        if decision.frames:
            named = FrameRange(**decision.frames)
            ranges = [*_without(ranges, named), *[named] * (decision.action == "exclude")]
    return Review(
        excluded_photos=[row.name for row in photos if row.file in excluded],
        test_photos=[row.name for row in photos if row.file in test - excluded],
        excluded_frames=sorted(ranges, key=lambda each: (each.recording, each.first)),
    )


def _without(ranges: Iterable[FrameRange], cut: FrameRange) -> Iterator[FrameRange]:
    for each in ranges:
        if each.recording != cut.recording:
            yield each
            continue
        for first, last in (each.first, min(each.last, cut.first - 1)), (max(each.first, cut.last + 1), each.last):
            if first <= last:
                yield FrameRange(recording=each.recording, first=first, last=last)
