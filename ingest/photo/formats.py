"""One photo file, of any format, as a `Photo`."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from types import ModuleType

import cv2
import numpy as np

from ingest.arrays import Bytes
from ingest.findings import UnreadableFileError
from ingest.limits import MAX_IMAGE_PIXELS, MAX_PHOTO_BYTES
from ingest.photo import arw, heif, jpeg
from ingest.photo.exif import DAMAGE
from ingest.photo.header import Header
from ingest.photo.photo import Photo

FORMATS = (jpeg, heif, arw)
"""The quickest to decode first. Each has `SUFFIXES`, a `SIGNATURE` pattern, `read_header(path)` and
`decode(path, size, shrink)`, which gives BGR and may shrink the picture by a whole factor of up to `shrink`."""

RANKS = {suffix: rank for rank, module in enumerate(FORMATS) for suffix in module.SUFFIXES}


def open_photo(path: Path, file: str) -> Photo:
    """Reads the header only. Raises `UnreadableFileError`."""
    with _blaming(file), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow warns of each damaged tag that it skips.
        module = _format_of(path, file)
        header: Header = module.read_header(path)
    width, height = header.size
    if not 0 < width * height <= MAX_IMAGE_PIXELS:
        cause = f"it has {width}x{height} pixels, and the limit is {MAX_IMAGE_PIXELS // 10**6} million"
        raise UnreadableFileError(file, cause, "Hand over the camera's own file.")
    size = (height, width) if _turns_to_sensor(header) % 2 else (width, height)
    exif = header.exif
    # A raw file is developed without the camera's corrections, so it cannot share a JPEG's calibration.
    rendering = "raw" if module is arw else bool(exif.distortion_corrected)
    lens_key = (exif.body, exif.serial, exif.lens, exif.focal_mm, exif.digital_zoom or 1.0, size, rendering)
    read, plain_jpeg = partial(_read, module, path, file, header), module is jpeg and not _turns_to_sensor(header)
    return Photo(PurePosixPath(file).name, file, path, size, lens_key, read, exif, plain_jpeg)


def _format_of(path: Path, file: str) -> ModuleType:
    if path.stat().st_size > MAX_PHOTO_BYTES:
        cause = f"it is larger than the limit of {MAX_PHOTO_BYTES >> 20} MiB for a photo"
        raise UnreadableFileError(file, cause, "Hand over the camera's own file.")
    with path.open("rb") as stream:
        start = stream.read(16)
    for module in FORMATS:
        if re.match(module.SIGNATURE, start, re.DOTALL):
            return module
    raise UnreadableFileError(file, "it is no JPEG, HEIF or ARW photo" if start else "it is empty")


def _turns_to_sensor(header: Header) -> int:
    """Anticlockwise quarter turns that undo an editor's having turned the pixels upright."""
    if header.as_shot:
        return 0
    portrait = header.size[0] < header.size[1]
    return ({6: 1, 8: 3} if portrait else {3: 2}).get(header.exif.held or 1, 0)


def _read(module: ModuleType, path: Path, file: str, header: Header, longest_px: int) -> Bytes:
    scale = min(1.0, longest_px / max(header.size))
    width, height = (max(1, round(side * scale)) for side in header.size)
    with _blaming(file):
        image = module.decode(path, header.size, max(1, max(header.size) // longest_px))
    if image.shape[:2] != (height, width):
        # Averaging over areas keeps the picture's edges in place, so a lens scales by a plain factor.
        image = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(np.rot90(image, _turns_to_sensor(header)))


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except (*DAMAGE, EOFError, RuntimeError) as error:
        # The system's own message would name the local path.
        cause = getattr(error, "strerror", None) or f"it is cut off or damaged ({' '.join(str(error).split())})"
        raise UnreadableFileError(file, cause) from error
