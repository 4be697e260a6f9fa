"""What a format's module tells of a file without decoding it."""

from dataclasses import dataclass

from ingest.photo.exif import Exif


@dataclass(frozen=True)
class Header:
    size: tuple[int, int]
    """Width and height of what the module's `decode` gives at full size."""
    exif: Exif
    as_shot: bool
    """Whether the pixels are known to be in the sensor's orientation. A file that asks the viewer to turn them is."""
