"""Masks: pictures that say what an export must hide. They are known by the folder or zip that they lie in."""

import re
from pathlib import PurePosixPath

_ARCHIVE = r"\.(zip|7z|rar|tar|tgz|tar\.\w+)"
_PLAIN_FOLDER = re.compile(rf"masks?( copy)?([ _-]?\(?\d+\)?)?({_ARCHIVE})?")
"""With what a file manager adds to a second one of the same name."""
_QUALIFIED_FOLDER = re.compile(rf"(.+[ _-])?{_PLAIN_FOLDER.pattern}")
"""Such as `privacy masks`."""
_EXPORTED_FOLDER = re.compile(r"(.+_)?(anon|undistorted|rgb)_masks?")
"""ScanNet++'s records of what is hidden already."""
_DRAWING = re.compile(r"\.(png|bmp|gif|tiff?|webp|p[bgn]m|psd|xcf|svg)")
_PHOTO = re.compile(r"\.(jpe?g|hei[cf]|hif)")


def mask_folder_at(file: str) -> int | None:
    """Which step of a path in the capture is its folder or zip of masks, counted from 0. None if it has none."""
    steps = file.casefold().split("/")
    # A room may be called `hall of masks`, so a photo must lie in a folder that can mean nothing else.
    pattern = _PLAIN_FOLDER if _PHOTO.fullmatch(PurePosixPath(steps[-1]).suffix) else _QUALIFIED_FOLDER
    found = [at for at, step in enumerate(steps) if pattern.fullmatch(step) and not _EXPORTED_FOLDER.fullmatch(step)]
    return found[-1] if found else None


def is_mask(file: str) -> bool:
    """Whether a path in the capture names a mask or an archive of masks, in a usable format or not."""
    path = PurePosixPath(file.casefold())
    if re.search(rf"{_ARCHIVE}$", path.name):
        return any(map(_PLAIN_FOLDER.fullmatch, path.parts))
    is_picture = _DRAWING.fullmatch(path.suffix) or _PHOTO.fullmatch(path.suffix)
    return bool(is_picture) and mask_folder_at(file) is not None
