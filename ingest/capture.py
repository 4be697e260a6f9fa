"""Everything that a crew brought from one visit."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from ingest.findings import Finding, InputError, UnreadableFileError
from ingest.folder import Folder, listing
from ingest.masks import is_mask
from ingest.phone import find_recordings
from ingest.phone.recording import Recording
from ingest.photo import find_photos
from ingest.photo.calibration import find_calibrations
from ingest.photo.formats import RANKS
from ingest.photo.photo import Photo
from ingest.scan import find_stations
from ingest.scan.station import Station
from ingest.walk import gather

if TYPE_CHECKING:
    import pycolmap

_CAPTURED = re.compile(
    r"\.(png|tiff?|webp|avif|exr|dng|cr[23]|nef|raf|orf|rw2|mp4|mov|mkv|avi|mts|insv|csv|jsonl?|bin|zlib|depth"
    r"|e57|ply|la[sz]|pt[sxg]|xyz|pcd|rc[ps]|obj|glb|part|crdownload)"
)
"""Suffixes of what a camera, a phone or a scanner writes, and of an unfinished download."""
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz", ".zst")


@dataclass(frozen=True)
class Capture:
    stations: tuple[Station, ...]
    photos: tuple[Photo, ...]
    recordings: tuple[Recording, ...]
    findings: tuple[Finding, ...]
    """What was noticed while opening it. A photo that cannot be opened is named in its finding's `photos`."""
    calibrations: "tuple[pycolmap.Camera, ...]" = ()
    """Supplied for the photos' lenses, each at its own image size, with the first pixel's centre at (0.5, 0.5)."""
    files: Mapping[Path, str] = field(default_factory=dict)
    """Those that a reader took: each one's local path, and its path inside the capture."""
    masks: Mapping[Path, str] = field(default_factory=dict)
    """Likewise. They are not among `files`: no pose depends on them, so they may change after processing."""


def open_capture(path: Path, scratch: Path) -> Capture:
    """Opens a folder, a zip or one file. Zips are unpacked into `scratch`, which must outlive the capture.

    Raises `InputError` if the path is missing, is past a limit or holds nothing recognisable.
    """
    everything, unreached = gather(path, scratch)
    recordings = find_recordings(everything)
    folder = everything.without(recordings.claimed)
    stations = find_stations(folder)
    folder = folder.without(stations.claimed)
    masks = {path: file for path, file in folder.names.items() if is_mask(file) and not _is_other_archive(path)}
    folder = folder.without(masks)
    photos = find_photos(folder)
    folder = folder.without([*photos.claimed, *_other_models(folder, recordings.parts, photos.parts)])
    calibrations = find_calibrations(folder)
    unused = folder.without(calibrations.claimed)
    findings = (
        *(_unreached(error, photos.parts) for error in unreached),
        *recordings.findings,
        *stations.findings,
        *photos.findings,
        *calibrations.findings,
        *_leftovers(unused),
    )
    recognised = stations.parts or photos.parts or recordings.parts or masks
    if not recognised and all(f.severity == "info" for f in findings):
        held = f" It holds {listing(list(unused.names.values()))}." if unused.names else ""
        raise InputError(
            f"{path} holds no scan, photo or phone recording.{held} Give the folder or zip with the scanner's export "
            "(such as E57), the camera's photos (JPEG, HIF or ARW) or the phone app's whole recording."
        )
    parts = (tuple(stations.parts), tuple(photos.parts), tuple(recordings.parts))
    used = everything.without([*unused.names, *masks])
    return Capture(*parts, findings, tuple(calibrations.parts), used.names, masks)


def _other_models(folder: Folder, recordings: Sequence[Recording], photos: Sequence[Photo]) -> list[Path]:
    """The files of COLMAP models with another lens: a phone's, or the one from before the photos were undistorted."""
    homes = {Path(os.path.commonpath(recording.files)) for recording in recordings if recording.files}
    homes |= {photo.path.parents[1] for photo in photos if photo.path.parent.name.endswith("undistorted_images")}
    return [
        path
        for path in folder.names
        if path.parent.name.lower() == "colmap" and (path.parents[1] in homes or path.parents[1].name == "iphone")
    ]


def _unreached(error: UnreadableFileError, photos: Sequence[Photo]) -> Finding:
    """A photo that was lost before its reader saw it still gets its row in the result."""
    file = PurePosixPath(error.file)
    if file.suffix.lower() not in RANKS or any(p.file.startswith(f"{file.with_suffix('')}.") for p in photos):
        return error.finding()
    name = error.file if any(photo.name == file.name for photo in photos) else file.name
    return error.finding().model_copy(update={"photos": (name,)})


def _is_other_archive(path: Path) -> bool:
    return path.suffix.lower() in _OTHER_ARCHIVES


def _leftovers(unused: Folder) -> list[Finding]:
    findings, listed = [], []
    for path, file in unused.names.items():
        if _is_other_archive(path):
            findings.append(UnreadableFileError(file, "of archives, only zips are opened", "Unpack it.").finding())
        elif not _CAPTURED.fullmatch(path.suffix.lower()):
            continue
        elif not os.access(path, os.R_OK):
            findings.append(UnreadableFileError(file, "permission is denied", "Make it readable.").finding())
        elif path.stat().st_size == 0:
            findings.append(UnreadableFileError(file, "it is empty").finding())
        else:
            listed.append(file)
    if listed:
        message = (
            f"Not used, as part of no scan, photo or recording: {listing(listed, shown=10)}. If they belong to the "
            "capture, copy the whole recording that they are from, or export them in a supported format."
        )
        findings.append(Finding(code="unused_files", severity="info", message=message))
    return findings
