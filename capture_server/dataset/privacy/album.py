"""The door for photos that have no result. It loads quickly, as it needs nothing of the scan's."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pycolmap

from capture_server.dataset.privacy.cover import Cover
from capture_server.dataset.privacy.gathering import MaskSources, find_masks, photo_subject
from capture_server.dataset.privacy.pictures import OutgoingPhoto
from capture_server.pipeline.session import opened
from ingest.capture import Capture


@dataclass(frozen=True)
class Album:
    photos: list[OutgoingPhoto]
    calibrations: tuple[pycolmap.Camera, ...]
    """Those that the capture holds."""
    notes: list[str]
    fingerprint: object
    """Changes with the photos and their masks."""


@contextmanager
def open_album(source: Path, masks: MaskSources) -> Iterator[Album]:
    """`source` is a folder, a zip or one photo."""
    with opened(source) as capture, TemporaryDirectory(prefix="masks-") as scratch:
        matches = find_masks(capture, source, masks, {photo.file for photo in capture.photos}, Path(scratch))
        photos = [OutgoingPhoto(photo, Cover(matches.of(photo_subject(photo.file)))) for photo in capture.photos]
        states = [(photo.file, photo.path.stat().st_size, photo.path.stat().st_mtime_ns) for photo in capture.photos]
        yield Album(
            photos, capture.calibrations, matches.notes + damage_notes(capture), (states, matches.fingerprint())
        )


def damage_notes(capture: Capture) -> list[str]:
    return [finding.message for finding in capture.findings if finding.code == "unreadable_file" and finding.photos]
