"""JPEG photos."""

from io import BytesIO
from pathlib import Path

from PIL.JpegImagePlugin import JpegImageFile

from ingest.arrays import Bytes
from ingest.jpeg import decode_jpeg
from ingest.photo.exif import read_exif
from ingest.photo.header import Header

SUFFIXES = (".jpg", ".jpeg", ".jpe")
SIGNATURE = rb"\xff\xd8\xff"


def read_header(path: Path) -> Header:
    with path.open("rb") as stream:
        image = JpegImageFile(stream)
    exif = read_exif(BytesIO(image.info.get("exif", b"").removeprefix(b"Exif\0\0")))
    return Header(image.size, exif, as_shot=exif.orientation not in (None, 1))


def decode(path: Path, size: tuple[int, int], shrink: int) -> Bytes:
    # A factor that leaves a remainder would pad the picture, and so move its centre.
    factor = next(n for n in (8, 4, 2, 1) if n <= shrink and size[0] % n == size[1] % n == 0)
    return decode_jpeg(path.read_bytes(), "BGR", (size[0] // factor, size[1] // factor))
