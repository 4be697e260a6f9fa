"""JPEG data, from a camera or a phone: decoded strictly, but with no objection to what leaves the pixels whole."""

import re
from collections.abc import Iterator
from contextlib import suppress

import simplejpeg

from ingest.arrays import Bytes

_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
"""Of those that start a segment or end the picture."""
_START, _END = b"\xff\xd8", b"\xff\xd9"
_SCAN, _APPLICATION, _COMMENT = 0xDA, range(0xE0, 0xF0), 0xFE
_SEQUENTIAL_FRAMES = (0xC0, 0xC1)
_ALL_COEFFICIENTS = bytes([0, 63, 0])
"""How the header of a sequential scan must end. Decoders ignore it, and some phones write zeros."""
_MAX_SEGMENT_BYTES = 65533
_MAX_CODED_ZEROS = 2
"""How many of the zero bytes before the end marker may be the code of the last block, and not padding."""


def decode_jpeg(data: bytes, colours: str, min_size: tuple[int, int] = (0, 0)) -> Bytes:
    """(rows, columns, channels). Raises `ValueError` where Pillow and OpenCV would paint a missing part grey.

    libjpeg tells only its first complaint, so a harmless one cannot be waved through: it would hide a later cut.
    The file is tidied instead, and must then decode with no complaint.
    """

    def strictly(candidate: bytes) -> Bytes:
        return simplejpeg.decode_jpeg(candidate, colours, min_width=min_size[0], min_height=min_size[1])

    with suppress(ValueError):
        return strictly(data)
    body = with_exif(data).removesuffix(_END)
    unpadded = body.rstrip(b"\0")
    zeros = len(body) - len(unpadded)
    for kept in range(min(zeros, _MAX_CODED_ZEROS + 1)):
        with suppress(ValueError):
            return strictly(unpadded + bytes(kept) + _END)
    if zeros > _MAX_CODED_ZEROS:
        raise ValueError("it ends in zeros before the picture is complete")
    return strictly(body + _END)


def with_exif(data: bytes, exif: bytes = b"") -> bytes:
    """The same coded picture, with `exif` in place of all its notes, thumbnails, padding and appended previews."""
    kept, sequential = [_START], False
    if 0 < len(exif) <= _MAX_SEGMENT_BYTES:
        kept += [b"\xff\xe1", (len(exif) + 2).to_bytes(2), exif]
    for kind, segment, following in _segments(data):
        sequential |= kind in _SEQUENTIAL_FRAMES
        is_note = kind in _APPLICATION or kind == _COMMENT
        tells_colours = kind in (0xE2, 0xEE) and segment.startswith((b"ICC_PROFILE\0", b"Adobe"), 4)
        if kind == _SCAN:
            kept += [segment[:-3] + _ALL_COEFFICIENTS if sequential else segment, following]
        elif tells_colours or not is_note:
            kept.append(segment)
    return b"".join([*kept, _END])


def _segments(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each segment's kind, its bytes, and those up to the next one: coded pixels after a scan, and else padding."""
    marker = _MARKER.search(data, len(_START))
    while marker and marker[0] != _END:
        end = marker.end() + int.from_bytes(data[marker.end() : marker.end() + 2])
        following = _MARKER.search(data, end)
        yield marker[0][1], data[marker.start() : end], data[end : following.start() if following else None]
        marker = following
