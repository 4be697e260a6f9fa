"""Finding the masks that users supply, wherever they put them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from capture_server.dataset.privacy.matching import MaskFile, Matches, Subject, match_masks
from ingest.archive import is_zip
from ingest.capture import Capture
from ingest.findings import InputError, UnreadableFileError
from ingest.folder import Folder, listing
from ingest.masks import is_mask, mask_folder_at
from ingest.phone import find_recordings
from ingest.phone.recording import Recording
from ingest.photo.formats import RANKS
from ingest.scan import find_stations
from ingest.scan.station import Station
from ingest.walk import gather


@dataclass(frozen=True)
class MaskSources:
    """Where masks come from besides the capture, and which of the capture's no longer count."""

    supplied: Path | None = None
    later_files: Path | None = None
    lender_files: Path | None = None
    withdrawn: Collection[str] = field(default=frozenset())

    def is_withdrawn(self, file: str) -> bool:
        """Whether a path in the capture was withdrawn, or the zip that holds it."""
        steps = file.split("/")
        return any("/".join(steps[:count]) in self.withdrawn for count in range(1, len(steps) + 1))


def photo_subject(file: str) -> Subject:
    return Subject("photo", file, file)


def station_subject(station: Station) -> Subject:
    return Subject("station", station.name, station.file)


def recording_subject(recording: Recording) -> Subject:
    numbers = frozenset(recording.footage.store.numbers.tolist() if recording.footage else ())
    return Subject("recording", recording.name, recording.name, numbers)


def find_masks(
    capture: Capture, place: Path, sources: MaskSources, going_out: Collection[str], scratch: Path
) -> Matches:
    """Every mask for the capture at `place`, with its image.

    `going_out` are the paths of the photos that will be exported. Zips are unpacked into `scratch`.
    """
    for finding in capture.findings:
        lost = finding.file if finding.code == "unreadable_file" else None
        if lost and _held_masks(lost) and not sources.is_withdrawn(lost):
            raise InputError(f"Masks would be missed. {finding.message}")
    masks = [mask for mask in _located(capture.masks) if not sources.is_withdrawn(mask.file)]
    subjects = [
        *(replace(photo_subject(photo.file), goes_out=photo.file in going_out) for photo in capture.photos),
        *map(station_subject, capture.stations),
        *map(recording_subject, capture.recordings),
    ]
    # A photo that is unreadable or withdrawn is not exported, and its mask is no mistake.
    absent = [finding.file or "" for finding in capture.findings if finding.code == "unreadable_file"]
    subjects += _photos_named([*absent, *sorted(sources.withdrawn)])
    if sources.later_files:
        later = _gathered(sources.later_files, scratch)
        later_masks, later_subjects = _parts_of(later)
        masks += later_masks  # Even at the same path: only a withdrawal takes a mask off.
        subjects = _merged(subjects, later_subjects)
    beside = list(_beside(place, scratch))
    matches = match_masks([*masks, *beside, *_supplied(sources.supplied, scratch)], subjects)
    used = {path for paths in matches.masks.values() for path in paths}
    if unused := [mask.file for mask in beside if mask.path not in used]:
        matches.notes.append(f"Taken to belong to another zip, as they fit no image of this one: {listing(unused)}.")
    if sources.lender_files:
        lent = [replace(mask, optional=True) for mask in _parts_of(_gathered(sources.lender_files, scratch))[0]]
        for image, paths in match_masks(lent, [subject for subject in subjects if subject.borrowed]).masks.items():
            matches.masks.setdefault(image, []).extend(paths)
    return matches


def _located(files: Mapping[Path, str]) -> Iterator[MaskFile]:
    for path, file in files.items():
        steps, at = file.split("/"), mask_folder_at(file) or 0
        yield MaskFile(path, file, home="/".join(steps[:at]), inside="/".join(steps[at + 1 :]))


def _gathered(place: Path, scratch: Path, prefix: str = "") -> Folder:
    """The files of a folder or zip. Damage is an error where it may have cost a mask."""
    if not place.exists():
        return Folder({})
    folder, unreached = gather(place, scratch)
    for error in unreached:
        if _held_masks(prefix + error.file):
            raise error
    return Folder({path: prefix + file for path, file in folder.names.items()})


def _parts_of(folder: Folder) -> tuple[list[MaskFile], list[Subject]]:
    """The masks among some files of a capture, and the images that they might be for."""
    recordings = find_recordings(folder)
    folder = folder.without(recordings.claimed)
    masks = {path: file for path, file in folder.names.items() if is_mask(file)}
    folder = folder.without(masks)
    subjects = [*map(recording_subject, recordings.parts), *_photos_named(folder.names.values())]
    subjects += map(station_subject, find_stations(folder).parts if masks else ())
    return list(_located(masks)), subjects


def _merged(ours: list[Subject], later: list[Subject]) -> list[Subject]:
    """A recording that was sent again under its name has the pictures of both versions."""
    numbers = {subject: subject.numbers for subject in later}
    ours = [replace(subject, numbers={*subject.numbers, *numbers.get(subject, ())}) for subject in ours]
    return ours + [replace(subject, goes_out=False) for subject in later]


def _photos_named(files: Iterable[str]) -> list[Subject]:
    """Photos that are no part of the export."""
    photos = [file for file in files if Path(file).suffix.lower() in RANKS and not is_mask(file)]
    return [replace(photo_subject(file), goes_out=False) for file in photos]


def _held_masks(unreadable: str) -> bool:
    """Whether a file, archive or folder that cannot be read is a mask or may hold some."""
    at, last = mask_folder_at(unreadable), unreadable.count("/")
    return is_mask(unreadable) or (at is not None and (at == last or unreadable.endswith("/")))


def _beside(place: Path, scratch: Path) -> Iterator[MaskFile]:
    """Those in a folder or zip of masks next to a capture that is a zip."""
    if not (place.is_file() and is_zip(place)):
        return
    neighbours = [path for path in sorted(place.parent.iterdir()) if path.name != place.name]
    holders = [path for path in neighbours if mask_folder_at(path.name) is not None]
    has_other_zips = any(path.suffix.lower() == ".zip" for path in neighbours if path not in holders)
    for holder in holders:
        if not (holder.is_dir() or is_zip(holder)):
            raise UnreadableFileError(holder.name, "of archives, only zips are opened", "Unpack it.")
        for mask in _parts_of(_gathered(holder, scratch, f"{holder.name}/"))[0]:
            yield replace(mask, optional=has_other_zips)


def _supplied(place: Path | None, scratch: Path) -> list[MaskFile]:
    """Those in a folder or zip that the user names, whatever it is called."""
    if place is None:
        return []
    files = {path: file for path, file in _gathered(place, scratch, "masks/").names.items() if is_mask(file)}
    if not files:
        raise InputError(f"{place} holds no masks. Give the folder or zip with their PNG files.")
    inside = {path: file.removeprefix("masks/") for path, file in files.items()}
    return [MaskFile(path, file, home="", inside=file) for path, file in inside.items()]
