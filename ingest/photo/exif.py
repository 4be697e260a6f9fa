"""What the camera recorded about a shot. Every field is None where the file does not say."""

import math
import struct
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from numbers import Real
from typing import Any, BinaryIO

from PIL import Image
from PIL.ExifTags import IFD, Base

from ingest.photo import sony

DAMAGE = (OSError, ValueError, SyntaxError, TypeError, LookupError, OverflowError, struct.error)
"""What Pillow and its HEIF binding raise on a damaged file."""

HARMLESS_TAGS = (
    *(Base.Make, Base.Model, Base.LensModel, Base.FocalLength, Base.FocalLengthIn35mmFilm),
    *(Base.ExposureTime, Base.FNumber, Base.ISOSpeedRatings, Base.WhiteBalance, Base.ColorSpace),
)
"""How a picture was exposed. They tell nothing of who took it, where, or with which copy of the camera."""
PERSONAL_TAGS = (
    *(Base.GPSInfo, Base.Artist, Base.Copyright, Base.CameraOwnerName, Base.BodySerialNumber, Base.LensSerialNumber),
    *(Base.ImageDescription, Base.DateTimeOriginal, Base.SubsecTimeOriginal, Base.OffsetTimeOriginal),
)


@dataclass(frozen=True)
class Exif:
    body: str | None = None
    serial: str | None = None
    lens: str | None = None
    focal_mm: float | None = None
    digital_zoom: float | None = None
    taken_at: datetime | None = None
    """On the camera's clock, which may never have been set. It has a time zone only if the file gives one."""
    exposure_s: float | None = None
    f_number: float | None = None
    iso: float | None = None
    auto_white_balance: bool | None = None
    white_balance: tuple[float | None, ...] | None = None
    """The preset and colour temperature, in codes that serve only to compare photos."""
    autofocus: bool | None = None
    stabilised: bool | None = None
    distortion_corrected: bool | None = None
    orientation: int | None = None
    """EXIF's code for the turn that a viewer should apply to the stored pixels."""
    held: int | None = None
    """The same code for how the camera was held. It survives an editor's turning the pixels."""
    tags: dict[int, Any] = field(default_factory=dict, compare=False, repr=False)
    """Those of `HARMLESS_TAGS` and `PERSONAL_TAGS` as the file has them, for writing into a copy."""


def read_exif(tiff: BinaryIO) -> Exif:
    """From a stream that starts with a TIFF header. Damaged tags count as absent: the picture is still of use."""
    try:
        root = Image.Exif()
        root.load_from_fp(tiff)
        tags = {**root, **root.get_ifd(IFD.Exif)}
        if tags.pop(Base.GPSInfo, None):
            with suppress(*DAMAGE):
                tags[Base.GPSInfo] = root.get_ifd(IFD.GPSInfo)
        make, note = _text(tags.get(Base.Make)) or "", tags.get(Base.MakerNote)
        return _interpret(tags, sony.read_note(note, tiff) if make.upper() == "SONY" and note else {})
    except DAMAGE:
        return Exif()


def write_exif(exif: Exif, personal: bool) -> bytes:
    """For a copy whose pixels lie as the sensor stored them: no tag asks a reader to turn them."""
    root = Image.Exif()
    for tag, value in exif.tags.items():
        if personal or tag in HARMLESS_TAGS:
            in_root = tag < Base.ExposureTime or tag == Base.GPSInfo
            (root if in_root else root.setdefault(IFD.Exif, {}))[tag] = value
    with suppress(*DAMAGE, AttributeError):
        return root.tobytes()
    return b""


def _interpret(tags: dict[int, Any], note: dict[int, int]) -> Exif:
    balance = (_number(tags.get(Base.LightSource)), note.get(sony.WHITE_BALANCE), note.get(sony.KELVIN))
    return Exif(
        body=_text(tags.get(Base.Model)),
        serial=_text(tags.get(Base.BodySerialNumber)),
        lens=_text(tags.get(Base.LensModel)),
        focal_mm=_number(tags.get(Base.FocalLength)),
        digital_zoom=_number(tags.get(Base.DigitalZoomRatio)),
        taken_at=_taken_at(tags),
        exposure_s=_number(tags.get(Base.ExposureTime)),
        f_number=_number(tags.get(Base.FNumber)),
        iso=_number(tags.get(Base.ISOSpeedRatings)),
        auto_white_balance={0: True, 1: False}.get(tags.get(Base.WhiteBalance, -1)),
        white_balance=balance if any(balance) else None,
        autofocus=sony.FOCUS_IS_AUTOMATIC.get(note.get(sony.FOCUS_MODE, -1)),
        stabilised={0: False, 1: True}.get(note.get(sony.STABILISATION, -1)),
        distortion_corrected={0: False, 2: True}.get(note.get(sony.DISTORTION_CORRECTION, -1)),
        orientation=tags[Base.Orientation] if tags.get(Base.Orientation) in range(1, 9) else None,
        held=note.get(sony.SHOT_INFO),
        tags={tag: tags[tag] for tag in HARMLESS_TAGS + PERSONAL_TAGS if tag in tags},
    )


def _text(value: object) -> str | None:
    """A lens without contacts is recorded as dashes."""
    return value.strip("\0 -") or None if isinstance(value, str) else None


def _number(value: object) -> float | None:
    """Cameras write 0 or 0/0 for unknown."""
    value = value[0] if isinstance(value, tuple) and value else value
    return float(value) if isinstance(value, Real) and 0 < float(value) < math.inf else None


def _taken_at(tags: dict[int, Any]) -> datetime | None:
    taken_at = None
    stamp, fraction = _text(tags.get(Base.DateTimeOriginal)), _text(tags.get(Base.SubsecTimeOriginal)) or ""
    with suppress(ValueError):
        taken_at = datetime.strptime(stamp or "", "%Y:%m:%d %H:%M:%S")
        taken_at += timedelta(seconds=float(f"0.{fraction}") if fraction.isdecimal() else 0)
        zone = datetime.strptime(str(tags.get(Base.OffsetTimeOriginal)).strip("\0 "), "%z").tzinfo
        taken_at = taken_at.replace(tzinfo=zone)
    return taken_at
