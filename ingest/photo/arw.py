"""Sony's raw photos, developed by LibRaw and cropped as the camera crops its JPEGs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ingest.arrays import Bytes
from ingest.photo.exif import read_exif
from ingest.photo.header import Header

SUFFIXES = (".arw",)
SIGNATURE = rb"II\*\0|MM\0\*"

_BRIGHTNESS = 2.0
"""Cameras expose a raw file about a stop below white. One gain for all keeps the photos' exposures comparable."""


def read_header(path: Path) -> Header:
    with _open(path) as raw, path.open("rb") as stream:
        return Header(_crop(raw.sizes)[2:], read_exif(stream), as_shot=True)


def decode(path: Path, size: tuple[int, int], shrink: int) -> Bytes:
    with _open(path) as raw:
        crop = _crop(raw.sizes)
        factor = 2 if shrink >= 2 and not any(edge % 2 for edge in crop) else 1
        rgb = raw.postprocess(
            half_size=factor == 2,
            user_flip=0,
            use_camera_wb=True,
            no_auto_bright=True,
            adjust_maximum_thr=0.0,
            bright=_BRIGHTNESS,
            gamma=(2.4, 12.92),
        )
    left, top, width, height = (edge // factor for edge in crop)
    return rgb[top : top + height, left : left + width, ::-1]


@contextmanager
def _open(path: Path) -> Iterator[Any]:
    import rawpy

    try:
        with rawpy.RawPy() as raw:
            raw.open_file(str(path))
            yield raw
    except rawpy.LibRawError as error:
        raise ValueError("its raw data is cut off, damaged or of an unknown kind") from error


def _crop(sizes: Any) -> tuple[int, int, int, int]:
    """Left, top, width and height of the camera's picture within the developed one."""
    left, top = sizes.crop_left_margin - sizes.left_margin, sizes.crop_top_margin - sizes.top_margin
    if 0 <= left < left + sizes.crop_width <= sizes.width and 0 <= top < top + sizes.crop_height <= sizes.height:
        return left, top, sizes.crop_width, sizes.crop_height
    return 0, 0, sizes.width, sizes.height
