"""Which picture files are the session's photos: no thumbnails, no derived pictures, and each shot once."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from pathlib import PurePosixPath

from ingest.photo.formats import RANKS
from ingest.photo.photo import Photo

_NOT_PHOTOS = re.compile(
    r"(^|/)(thmbnl|thumbs|thumbnails?|(\w+_)?masks?|render_(rgb|depth)|iphone/rgb|panocam/\w+)/[^/]+$", re.IGNORECASE
)
"""Where a card keeps its videos' thumbnails, and where ScanNet++ keeps masks, renders, frames and panoramas."""

_VERSIONS = ("original_images", "resized_images", "resized_undistorted_images", "undistorted_images")
"""ScanNet++'s folders of the same photos, from the nearest to the camera's file."""


def derived_files(files: Iterable[str]) -> set[str]:
    """Those that were made from a photo, a video or a scan."""
    derived = set()
    versions = defaultdict(list)
    for file in files:
        place = PurePosixPath(file.casefold())
        if _NOT_PHOTOS.search(file):
            derived.add(file)
        elif place.parent.name in _VERSIONS:
            versions[place.parent.parent, place.stem].append((_VERSIONS.index(place.parent.name), file))
    for ranked in versions.values():
        derived.update(file for rank, file in ranked if rank > min(ranked)[0])
    return derived


def format_rank(file: str) -> int:
    return RANKS[PurePosixPath(file).suffix.lower()]


def without_copies(photos: list[Photo]) -> list[Photo]:
    """Of files with the same bytes, the one with the shortest name, since a copy's name gains a suffix."""
    sizes = {photo.path: (photo.path.stat().st_size, photo.exif) for photo in photos}
    counts = Counter(sizes.values())
    first: dict[Hashable, Photo] = {}
    for photo in sorted(photos, key=lambda photo: (len(photo.name), len(photo.file), photo.file)):
        if counts[sizes[photo.path]] == 1:
            first[photo.path] = photo
        else:
            with photo.path.open("rb") as stream:
                first.setdefault(hashlib.file_digest(stream, "sha256").digest(), photo)
    return list(first.values())


def one_for_each_shot(photos: list[Photo]) -> list[Photo]:
    """Leaves out a shot's raw file or reduced copy that lies in another folder, as when two cards share the work."""
    shots = defaultdict(list)
    for photo in photos:
        taken_at = photo.exif.taken_at and photo.exif.taken_at.replace(microsecond=0, tzinfo=None)
        shots[PurePosixPath(photo.name.casefold()).stem, photo.exif.body, taken_at or photo.path].append(photo)
    kept = []
    for shot in shots.values():
        ranks = [(format_rank(photo.file), -max(photo.size)) for photo in shot]
        kept += [photo for photo, rank in zip(shot, ranks, strict=True) if rank == min(ranks)]
    return kept
