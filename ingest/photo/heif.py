"""HEIF photos: Sony's .HIF, and .HEIC."""

import re
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from ingest.arrays import Bytes
from ingest.photo.exif import read_exif
from ingest.photo.header import Header

SUFFIXES = (".hif", ".heif", ".heic")
SIGNATURE = rb"....ftyp"

# libheif applies these boxes of the container, and its binding neither reports nor disables that.
_ROTATION = re.compile(rb"(\0\0\0\x09irot).", re.DOTALL)
_MIRROR = re.compile(rb"\0\0\0\x09imir(.)", re.DOTALL)


def read_header(path: Path) -> Header:
    data = path.read_bytes()
    _require_whole(data)
    image = _open_unrotated(data)
    exif = read_exif(BytesIO((image.info["exif"] or b"").removeprefix(b"Exif\0\0")))
    return Header(image.size, exif, as_shot=bool(_ROTATION.search(data) or _MIRROR.search(data)))


def decode(path: Path, size: tuple[int, int], shrink: int) -> Bytes:
    data = path.read_bytes()
    pixels = np.asarray(_open_unrotated(data))
    if mirror := _MIRROR.search(data):
        pixels = np.flip(pixels, axis=mirror[1][0] & 1)
    return np.dstack([pixels] * 3) if pixels.ndim == 2 else pixels[..., :3]


def _open_unrotated(data: bytes) -> Any:
    import pillow_heif

    return pillow_heif.open_heif(BytesIO(_ROTATION.sub(rb"\1\0", data)), bgr_mode=True)


def _require_whole(data: bytes) -> None:
    """libheif opens a file that is cut after its pixels, and drops the EXIF without a word."""
    end = 0
    while end + 8 <= len(data):
        length = int.from_bytes(data[end : end + 4])
        length = int.from_bytes(data[end + 8 : end + 16]) if length == 1 else length
        if data[end + 4 : end + 8] == b"mdat" and end + length > len(data):
            raise ValueError(f"{end + length - len(data):,} bytes are missing")
        end += length if length >= 8 else len(data)
