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

_TURN_BOX = re.compile(rb"\0\0\0\x09i(?:rot|mir).", re.DOTALL)
_NO_TURN_BOX = b"\0\0\0\x09irot\0"


def read_header(path: Path) -> Header:
    image, has_turn_box = _open(path)
    exif = read_exif(BytesIO((image.info["exif"] or b"").removeprefix(b"Exif\0\0")))
    return Header(image.size, exif, as_shot=has_turn_box)


def decode(path: Path, size: tuple[int, int], shrink: int) -> Bytes:
    pixels = np.asarray(_open(path)[0])
    return np.dstack([pixels] * 3) if pixels.ndim == 2 else pixels[..., :3]


def _open(path: Path) -> tuple[Any, bool]:
    import pillow_heif

    # libheif applies the container's rotation and mirroring, and its binding neither reports nor disables that.
    data, turn_boxes = _TURN_BOX.subn(_NO_TURN_BOX, path.read_bytes())
    return pillow_heif.open_heif(BytesIO(data), bgr_mode=True), turn_boxes > 0
