"""What every photo file becomes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path

from ingest.arrays import Bytes
from ingest.photo.exif import Exif


@dataclass(frozen=True)
class Photo:
    name: str
    """The file's name, or its path inside the capture where two photos share a name."""
    file: str
    """As a path inside the capture."""
    path: Path
    size: tuple[int, int]
    """Width and height as the sensor stored them, whatever the orientation tag says."""
    lens_key: Hashable
    """Equal for photos that can share a calibration: the same body, lens, zoom and size."""
    read: Callable[[int], Bytes]
    """(rows, columns, 3) BGR in the sensor's orientation, the whole picture shrunk so that its longer side is at
    most the given number of pixels. Raises `UnreadableFileError`."""
    exif: Exif = field(default_factory=Exif)
    plain_jpeg: bool = False
    """Whether the file is a JPEG of just the pixels that `read` gives, so that it can be copied undecoded."""
