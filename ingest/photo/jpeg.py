"""JPEG photos."""

import re
from io import BytesIO
from pathlib import Path

import simplejpeg
from PIL.JpegImagePlugin import JpegImageFile

from ingest.arrays import Bytes
from ingest.photo.exif import read_exif
from ingest.photo.header import Header

SUFFIXES = (".jpg", ".jpeg", ".jpe")
SIGNATURE = rb"\xff\xd8\xff"
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
"""Of those that start a segment or end the picture."""
_END, _APPLICATION, _COMMENT = 0xD9, range(0xE0, 0xF0), 0xFE
_MAX_SEGMENT_BYTES = 65533


def read_header(path: Path) -> Header:
    with path.open("rb") as stream:
        image = JpegImageFile(stream)
    exif = read_exif(BytesIO(image.info.get("exif", b"").removeprefix(b"Exif\0\0")))
    return Header(image.size, exif, as_shot=exif.orientation not in (None, 1))


def decode(path: Path, size: tuple[int, int], shrink: int) -> Bytes:
    # A factor that leaves a remainder would pad the picture, and so move its centre.
    factor = next(n for n in (8, 4, 2, 1) if n <= shrink and size[0] % n == size[1] % n == 0)
    # Unlike Pillow and OpenCV, this decoder raises where libjpeg would paint the missing part grey.
    return simplejpeg.decode_jpeg(path.read_bytes(), "BGR", min_width=size[0] // factor, min_height=size[1] // factor)


def with_exif(data: bytes, exif: bytes = b"") -> bytes:
    """The same coded picture, with `exif` in place of all its notes, thumbnails and appended previews."""
    kept, at = [data[:2]], 2
    if 0 < len(exif) <= _MAX_SEGMENT_BYTES:
        kept += [b"\xff\xe1", (len(exif) + 2).to_bytes(2), exif]
    while (marker := _MARKER.search(data, at)) and (kind := marker[0][1]) != _END:
        end = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        is_note = kind in _APPLICATION or kind == _COMMENT
        tells_colours = data.startswith((b"ICC_PROFILE\0", b"Adobe"), marker.end() + 2) and kind in (0xE2, 0xEE)
        kept.append(data[at : marker.start() if is_note and not tells_colours else end])
        at = end
    return b"".join([*kept, data[at : marker.end() if marker else None]])
