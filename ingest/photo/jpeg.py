"""JPEG photos."""

from pathlib import Path

import simplejpeg

from ingest.arrays import Bytes

SUFFIXES = (".jpg", ".jpeg")


def decode(path: Path, at_least: tuple[int, int]) -> Bytes:
    data = path.read_bytes()
    height, width, *_ = simplejpeg.decode_jpeg_header(data)
    # A factor that leaves a remainder would pad the picture, and so move its centre.
    factor = next(n for n in (8, 4, 2, 1) if width % n == height % n == 0 and width // n >= at_least[0])
    return simplejpeg.decode_jpeg(data, "BGR", min_width=width // factor, min_height=height // factor)
