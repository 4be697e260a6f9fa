"""Opening a capture for export. Whatever writes a dataset gets its pixels from here, and from nowhere else."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from capture_server.dataset.privacy.album import Album, damage_notes
from capture_server.dataset.privacy.cover import Cover
from capture_server.dataset.privacy.gathering import (
    MaskSources,
    find_masks,
    photo_subject,
    recording_subject,
    station_subject,
)
from capture_server.dataset.privacy.matching import Matches
from capture_server.dataset.privacy.pictures import OutgoingPhoto
from capture_server.dataset.privacy.recording import OutgoingRecording
from capture_server.dataset.privacy.scan import OutgoingScan
from capture_server.dataset.privacy.station import OutgoingStation
from capture_server.pipeline.sources import Sources, reopened
from capture_server.result import Result
from capture_server.result.review import Review
from ingest.findings import InputError
from ingest.folder import listing


class Door:
    """A result's photos, recordings and scan, less what is excluded or withdrawn, and each with its cover on."""

    def __init__(self, sources: Sources, review: Review, mask_sources: MaskSources, matches: Matches) -> None:
        self._sources, self._matches = sources, matches
        self._review, self._is_withdrawn = review, mask_sources.is_withdrawn
        self._paths: dict[OutgoingPhoto | OutgoingRecording | OutgoingStation, Sequence[Path]] = {}
        self._left_out: list[str] = []
        self.photos = dict(self._photos())
        """By their names in the result, like the recordings."""
        self.recordings = dict(self._recordings())
        self.stations = list(self._stations())
        self.notes = list(matches.notes)
        if self._left_out:
            self.notes.append(f"Left out, as they were withdrawn: {listing(self._left_out)}.")

    def scan(self) -> OutgoingScan:
        """Of a result that has one."""
        return OutgoingScan(self._sources.result, self.stations)

    def album(self) -> Album:
        """The photos alone."""
        capture, photos = self._sources.capture, list(self.photos.values())
        self._sources.verify(path for photo in photos for path in self._paths[photo])
        fingerprint = self._sources.result.manifest.sources, self.fingerprint()
        return Album(photos, capture.calibrations, self.notes + damage_notes(capture), fingerprint)

    def verify(self, used: Collection[OutgoingPhoto | OutgoingRecording | OutgoingStation]) -> None:
        """Make sure that their files are those that the poses were found for."""
        masked = [station for station in self.stations if station.cover]
        self._sources.verify(path for part in (*used, *masked) for path in self._paths[part])

    def fingerprint(self) -> object:
        """Changes whenever what gets through the door does."""
        return self._matches.fingerprint(), self._review, self._left_out

    def _photos(self) -> Iterator[tuple[str, OutgoingPhoto]]:
        by_file = {photo.file: photo for photo in self._sources.capture.photos}
        excluded = set(self._review.excluded_photos)
        for row in self._sources.result.photos:
            if self._is_withdrawn(row.file):
                self._left_out.append(row.name)
            elif row.file in by_file and row.name not in excluded:
                photo = replace(by_file[row.file], name=row.name)  # A retake since then changes the capture's names.
                outgoing = OutgoingPhoto(photo, Cover(self._matches.of(photo_subject(row.file))))
                self._paths[outgoing] = [photo.path]
                yield row.name, outgoing
            elif row.status == "ok" and row.name not in excluded:
                raise _changed(row.file)

    def _recordings(self) -> Iterator[tuple[str, OutgoingRecording]]:
        capture = self._sources.capture
        by_name = {recording.name: recording for recording in capture.recordings}
        for report in self._sources.result.report.recordings:
            if (recording := by_name.get(report.name)) is None:
                raise _changed(report.name)
            if any(self._is_withdrawn(capture.files[path]) for path in recording.files):
                self._left_out.append(report.name)
            elif recording.footage:
                masks = self._matches.of_frames(recording_subject(recording))
                outgoing = OutgoingRecording(recording, report.image_lag, masks, self._review)
                self._paths[outgoing] = recording.files
                yield report.name, outgoing

    def _stations(self) -> Iterator[OutgoingStation]:
        by_name = {station.name: station for station in self._sources.capture.stations}
        for row in self._sources.result.stations:
            if self._is_withdrawn(row.file):
                raise InputError(
                    f"Station {row.name} was withdrawn with {row.file}, and the result's scan still holds it. Process "
                    "the capture again, and export the new result."
                )
            if (station := by_name.get(row.name)) is None:
                raise _changed(f"Station {row.name}")
            cover = Cover(self._matches.of(station_subject(station)))
            outgoing = OutgoingStation(replace(station, world_from_station=row.matrix()), cover)
            self._paths[outgoing] = [station.path]
            yield outgoing


@contextmanager
def open_door(result: Result, review: Review, masks: MaskSources, moved_to: Path | None = None) -> Iterator[Door]:
    """`moved_to` is where the result's capture lies, if it has moved."""
    with reopened(result, moved_to) as sources, TemporaryDirectory(prefix="masks-") as scratch:
        fit = [row for row in result.photos if row.status == "ok" and row.name not in review.excluded_photos]
        going_out = {row.file for row in fit if not masks.is_withdrawn(row.file)}
        matches = find_masks(sources.capture, moved_to or result.manifest.capture, masks, going_out, Path(scratch))
        yield Door(sources, review, masks, matches)


def _changed(what: str) -> InputError:
    return InputError(
        f"{what} is no longer found in the capture as it was processed. Put the capture back as it was, or process it "
        "again."
    )
