"""From a session's decisions to the review that governs an export.

A mark is made on one result and must hold in later ones, where names change: a second take renames a recording, and
a RAW file stands in for its JPEG. So a mark keeps signs of the images themselves, hashed so that they tell nothing.
"""

import hashlib
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from capture_server.parts import shot_of
from capture_server.result import Result
from capture_server.result.review import FrameRange, Review
from capture_server.service.catalog.base import Json
from capture_server.service.catalog.models import Run
from capture_server.service.catalog.reviews import Decision, decisions_of
from capture_server.service.context import Service
from capture_server.service.jobs.folders import stored_result
from ingest.findings import InputError


class Images:
    """A result's photos and recordings, with their signs."""

    def __init__(self, folder: Path) -> None:
        self._result = Result(folder)

    def photo_mark(self, name: str) -> Json:
        if name not in self._photos:
            raise InputError(f"The session's result has no photo {name[:200]!r}. Use the names in dslr/frames.csv.")
        return self._photos[name]

    def frames_mark(self, frames: FrameRange) -> Json:
        counts = {name: len(times) for name, times in self._timestamps.items()}
        if frames.last >= counts.get(frames.recording, 0):
            held = ", ".join(f"{name} (frames 0-{count - 1})" for name, count in counts.items()) or "no recording"
            raise InputError(f"The session's result has no such frames. It has {held}.")
        return frames.model_dump() | {"signs": [self._recording_signs[frames.recording]]}

    def photos_meant(self, mark: Json) -> set[str]:
        return {name for sign in signs_of(mark) for name in self._photos_by_sign.get(sign, ())}

    def recordings_meant(self, mark: Json, widely: bool) -> list[str]:
        """By its frames' times, or else by its name. Where several fit, `widely` takes them all."""
        named, known = mark["recording"], self._recording_signs
        same_times = [name for name, sign in known.items() if sign in mark.get("signs", ())]
        if same_times:
            return [named] if named in same_times and not widely else same_times
        if named in known:
            return [named]
        # A recording goes by its folder's name, and by its log's once it shares the folder.
        renamed = [name for name in known if named == posixpath.dirname(name) or name == posixpath.dirname(named)]
        return renamed if widely else []

    @cached_property
    def _photos(self) -> dict[str, Json]:
        hashes = {source.file: source.sha256 for source in self._result.manifest.sources}
        marks = {}
        for row in self._result.photos:
            signs = [_sign(text) for text in (shot_of(row.file), hashes.get(row.file), row.shot) if text]
            marks[row.name] = {"name": row.name, "file": row.file, "signs": signs}
        return marks

    @cached_property
    def _photos_by_sign(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name, mark in self._photos.items():
            for sign in mark["signs"]:
                names[sign].append(name)
        return names

    @cached_property
    def _timestamps(self) -> dict[str, list[float | None]]:
        timestamps = defaultdict(list)
        for row in self._result.frames:
            timestamps[row.recording].append(row.timestamp)
        return timestamps

    @cached_property
    def _recording_signs(self) -> dict[str, str]:
        return {name: _sign(repr(times)) for name, times in self._timestamps.items()}


def images_of(service: Service, run: Run) -> Images:
    return _images(stored_result(service, run))


_images = lru_cache(8)(Images)


def signs_of(photo_mark: Json) -> list[str]:
    """A mark that has none is known by its path alone."""
    return photo_mark.get("signs") or [_sign(shot_of(photo_mark["file"]))]


def review_of(service: Service, run: Run, last_mark: int | None = None) -> Review:
    """With the images named as this run's result names them. `last_mark` is the id of the last decision to count."""
    with service.catalog.read() as db:
        decisions = decisions_of(db, run.session_id)
    marks = [mark for mark in decisions if (mark.photos or mark.frames) and (last_mark is None or mark.id <= last_mark)]
    return replay(marks, images_of(service, run)) if marks else Review()


def replay(decisions: Iterable[Decision], images: Images) -> Review:
    excluded: set[str] = set()
    test: set[str] = set()
    ranges: list[FrameRange] = []
    for decision in decisions:
        names = {name for mark in decision.photos for name in images.photos_meant(mark)}
        marked = test if decision.action in ("mark_test", "unmark_test") else excluded
        if decision.action in ("exclude", "mark_test"):
            marked |= names
        else:
            marked -= names
        if frames := decision.frames:
            excludes = decision.action == "exclude"
            for recording in images.recordings_meant(frames, widely=excludes):
                span = FrameRange(recording=recording, first=frames["first"], last=frames["last"])
                ranges = list(_without(ranges, span))
                if excludes:
                    ranges.append(span)
    return Review(
        excluded_photos=sorted(excluded),
        test_photos=sorted(test - excluded),
        excluded_frames=sorted(ranges, key=lambda span: (span.recording, span.first)),
    )


def _without(ranges: Iterable[FrameRange], cut: FrameRange) -> Iterator[FrameRange]:
    for span in ranges:
        if span.recording != cut.recording:
            yield span
            continue
        before = span.first, min(span.last, cut.first - 1)
        after = max(span.first, cut.last + 1), span.last
        for first, last in (before, after):
            if first <= last:
                yield FrameRange(recording=span.recording, first=first, last=last)


def _sign(text: str) -> str:
    return hashlib.sha256(f"sign\0{text}".encode()).hexdigest()[:20]
