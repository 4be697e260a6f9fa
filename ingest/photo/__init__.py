"""Photos: one module for each format, listed in `formats`."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ingest.findings import Finding, UnreadableFileError
from ingest.folder import Folder, Found, listing
from ingest.photo.formats import RANKS, open_photo
from ingest.photo.photo import Photo
from ingest.photo.selection import derived_files, format_rank, one_for_each_shot, without_copies


def find_photos(folder: Folder) -> Found[Photo]:
    paths = {file: path for path, file in folder.names.items() if path.suffix.lower() in RANKS}
    derived = derived_files(paths)
    opened, lost, findings = _open_all({file: path for file, path in paths.items() if file not in derived})
    distinct = without_copies(opened)
    photos = sorted(one_for_each_shot(distinct), key=lambda photo: photo.file)
    names = _names([*(photo.file for photo in photos), *(error.file for error in lost)])
    findings += [error.finding().model_copy(update={"photos": (names[error.file],)}) for error in lost]
    if copies := sorted({photo.file for photo in opened} - {photo.file for photo in distinct}):
        message = f"Left out as exact copies of other photos: {listing(copies)}. Each photo counts once."
        findings.append(Finding(code="duplicate_photo", severity="info", message=message))
    if derived:
        message = f"Left out as thumbnails, masks or derived pictures: {listing(sorted(derived))}."
        remedy = " If they are photos of the room, move them to a folder of another name."
        findings.append(Finding(code="derived_pictures", severity="info", message=message + remedy))
    return Found([replace(photo, name=names[photo.file]) for photo in photos], findings, set(paths.values()))


def _open_all(paths: Mapping[str, Path]) -> tuple[list[Photo], list[UnreadableFileError], list[Finding]]:
    """The photos, the errors of the shots that are lost, and findings for damaged files that have a sound twin."""
    twins = defaultdict(list)
    for file in sorted(paths, key=format_rank):
        twins[file.rpartition(".")[0].casefold()].append(file)
    photos, lost, findings = [], [], []
    for files in twins.values():
        errors, opened_rank = [], None
        for file in files:
            if opened_rank not in (None, format_rank(file)):
                break
            try:
                photos.append(open_photo(paths[file], file))
                opened_rank = format_rank(file)
            except UnreadableFileError as error:
                errors.append(error)
        if opened_rank is None:
            lost.append(errors.pop(0))
        findings += [error.finding() for error in errors]
    return photos, lost, findings


def _names(files: list[str]) -> dict[str, str]:
    """Letter case does not tell names apart: results are also written to disks that ignore it."""
    short = {file: PurePosixPath(file).name for file in files}
    uses = Counter(name.casefold() for name in short.values())
    return {file: name if uses[name.casefold()] == 1 else file for file, name in short.items()}
