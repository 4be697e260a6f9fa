"""Sony's maker note: the settings that standard EXIF leaves out. Tag numbers are those that ExifTool documents."""

import struct
from typing import BinaryIO

WHITE_BALANCE = 0x0115
DISTORTION_CORRECTION = 0x2013
FOCUS_MODE = 0x201B
SHOT_INFO = 0x9400
KELVIN = 0xB021
STABILISATION = 0xB026

FOCUS_IS_AUTOMATIC = {0: False, 2: True, 3: True, 4: True, 6: True, 7: True}

_INTEGER_FORMATS = {1: "B", 3: "H", 4: "I"}
_SHOT_INFO_VERSIONS = b"\x23\x24\x26\x28\x31\x32\x33\x41"
"""The first byte of the block, for the bodies since 2013, which share one layout."""
_ORIENTATION_AT = 0x29
_ORIENTATIONS = {code**3 % 249: code for code in (1, 3, 6, 8)}
"""The block's bytes are stored cubed, modulo 249."""


def read_note(note: bytes, tiff: BinaryIO) -> dict[int, int]:
    """The note's single integers by tag; under `SHOT_INFO`, how the camera was held."""
    tiff.seek(0)
    order = "<" if tiff.read(2) == b"II" else ">"
    directory = note[12:] if note[:4] == b"SONY" else note  # A raw file's note has no signature.
    count = min(int.from_bytes(directory[:2], "little" if order == "<" else "big"), max(len(directory) - 2, 0) // 12)
    values = {}
    for tag, kind, length, value in struct.iter_unpack(f"{order}HHI4s", directory[2 : 2 + 12 * count]):
        if tag == SHOT_INFO:
            tiff.seek(struct.unpack(f"{order}I", value)[0])
            block = tiff.read(_ORIENTATION_AT + 1)
            if len(block) > _ORIENTATION_AT and block[0] in _SHOT_INFO_VERSIONS and block[-1] in _ORIENTATIONS:
                values[tag] = _ORIENTATIONS[block[-1]]
        elif length == 1 and kind in _INTEGER_FORMATS:
            values[tag] = struct.unpack_from(order + _INTEGER_FORMATS[kind], value)[0]
    return values
