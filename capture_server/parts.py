"""What a capture's file probably is, by its name alone. This orders uploads and checks; readers go by content."""

import re
import unicodedata
from pathlib import PurePosixPath
from typing import Literal

from ingest.findings import InputError
from ingest.masks import is_mask

Part = Literal["scan", "recording", "photo", "raw", "archive", "mask"]

MAX_PATH_BYTES = 700
"""Leaves room for the data folder's own path within macOS's 1024."""
_RAW = {".arw", ".dng", ".cr2", ".cr3", ".nef", ".raf", ".orf", ".rw2"}
_PHOTO = {".jpg", ".jpeg", ".hif", ".heic", ".heif", ".png", ".tif", ".tiff"}
_SCAN = {".e57", ".las", ".laz", ".ply", ".ptx", ".pts", ".xyz"}
_FRAME = re.compile(r"((frame|depth|conf)_)?\d+")
_FRAME_FOLDERS = {"depth", "confidence", "rgbd", "rgb", "images", "corrected_images", "cameras", "corrected_cameras"}


def part_of(path: str) -> Part:
    file = PurePosixPath(path.lower())
    if is_mask(path) and file.parent.name not in ("depth", "confidence"):
        return "mask"
    if file.suffix in (".zip", ".r3d"):
        return "archive"
    if file.suffix in _SCAN:
        return "scan"
    if file.suffix in _RAW:
        return "raw"
    is_frame = _FRAME.fullmatch(file.stem) and (file.parent.name in _FRAME_FOLDERS or not file.stem.isdigit())
    return "photo" if file.suffix in _PHOTO and not is_frame else "recording"


def recording_folder(path: str) -> str:
    """The folder of the recording that a file would belong to, with a final slash unless it is the top."""
    folders = list(PurePosixPath(path).parent.parts)
    while folders and folders[-1].lower() in {*_FRAME_FOLDERS, "keyframes"}:
        folders.pop()
    return "".join(f"{name}/" for name in folders)


def shot_of(path: str) -> str:
    """What a RAW file shares with its JPEG. A RAW file with such a twin is kept, and not processed."""
    return path.rpartition(".")[0].casefold()


def checked_path(path: str) -> str:
    """A path inside a capture, with its accents composed."""
    path = unicodedata.normalize("NFC", path)
    if re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", path):
        cause = "it has a control character, or is not UTF-8"
    elif any(name in ("", ".", "..") for name in path.split("/")):
        cause = "it must be relative, with no empty name, . or .. in it"
    elif len(path.encode()) > MAX_PATH_BYTES or any(len(name.encode()) > 255 for name in path.split("/")):
        cause = f"it is longer than {MAX_PATH_BYTES} bytes, or has a name longer than 255"
    else:
        return path
    raise InputError(f"The path {path[:100]!r} cannot be used: {cause}. Rename the file.")
