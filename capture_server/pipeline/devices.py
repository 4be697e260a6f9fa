"""Which camera, lens and phone took a capture, for trends across sessions. No serial number or owner's name."""

import hashlib
import re
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import PurePosixPath

from PIL.ExifTags import Base

from capture_server.result.report import Camera, Device
from ingest.findings import UnreadableFileError
from ingest.phone.recording import Recording
from ingest.phone.take import File
from ingest.phone.text import as_object, read_object
from ingest.photo.photo import Photo

TAG_DIGITS = 4
"""Enough to tell a team's devices apart. A longer hash could be traced back by trying every serial number."""
_LONGEST_NAME = 80
_CLOCK_WRAP_S = 100_003
"""A little over a day, and prime. Only the remainder of a photo's time enters its tag, which so holds no date."""


def camera_of(photo: Photo) -> Camera:
    exif = photo.exif
    return Camera(
        body=_device(exif.body, exif.serial),
        lens=_device(exif.lens, exif.tags.get(Base.LensSerialNumber)),
        focal_mm=exif.focal_mm,
        setup=_tag(repr(photo.lens_key)),
    )


def shot_of(photo: Photo) -> str:
    """A tag that the files of one exposure share, wherever they lie. Empty for a photo with no time."""
    taken_at = photo.exif.taken_at
    if taken_at is None:
        return ""
    seconds = (taken_at.replace(tzinfo=None) - datetime.min) // timedelta(seconds=1)
    # Where the camera writes whole seconds, its counter in the file's name tells the shots of a burst apart.
    stem = PurePosixPath(photo.file).stem.casefold()
    within_second = taken_at.microsecond or max(re.findall(r"\d+", stem), key=len, default=stem)
    identity = photo.exif.body, seconds % _CLOCK_WRAP_S, within_second
    return hashlib.sha256(ascii(identity).encode()).hexdigest()[:12]


def phone_of(recording: Recording) -> Device:
    """Only MultiScan names the phone. Its `device.name` is left out, as that is often the owner's."""
    for path in recording.files:
        if recording.format == "MultiScan" and path.suffix.lower() == ".json":
            with suppress(UnreadableFileError):
                device = as_object(read_object(File(path, path.name)).get("device"))
                return _device(device.get("type"), device.get("id"))
    return Device()


def _device(model: object, serial: object) -> Device:
    model, serial = (each.strip("\0 ") if isinstance(each, str) else "" for each in (model, serial))
    return Device(model=model[:_LONGEST_NAME] or None, tag=_tag(serial) if serial.strip("0") else None)


def _tag(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:TAG_DIGITS]
