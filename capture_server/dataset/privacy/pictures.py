"""Photos and single frames on their way out."""

from collections.abc import Callable
from typing import NamedTuple

import cv2

from calibration.lens.undistort import Undistorter, resized_mask
from capture_server.dataset.privacy.cover import Cover, Size, painted, shifted, shifted_mask
from ingest.arrays import Bytes, Floats
from ingest.jpeg import with_exif
from ingest.photo.exif import write_exif
from ingest.photo.photo import Photo

JPEG = [cv2.IMWRITE_JPEG_QUALITY, 95]


class Redacted(NamedTuple):
    image: Bytes
    """BGR, with magenta over what is hidden."""
    mask: Bytes
    """255 where the image is usable, and 0 elsewhere."""


class OutgoingPicture:
    """A picture that can only be had with its cover on."""

    def __init__(self, read: Callable[[int], Bytes], size: Size, cover: Cover) -> None:
        """`read` gives BGR, with a longer side of at least so many pixels if the picture has them."""
        self._read, self.size, self.cover = read, size, cover

    def undistorted(self, undistort: Undistorter) -> Redacted:
        """What the lens did not see is black, and unusable too."""
        image = undistort(self._read(undistort.source_px))
        if not self.cover:
            return Redacted(image, undistort.valid)
        shown = undistort.mask(self.cover.mask(self.size))
        return Redacted(painted(image, shown | ~undistort.valid), shown & undistort.valid)


class OutgoingPhoto(OutgoingPicture):
    def __init__(self, photo: Photo, cover: Cover) -> None:
        super().__init__(photo.read, photo.size, cover)
        self._photo, self.name = photo, photo.name
        self.setup = photo.lens_key if photo.exif.body else None
        """Equal for photos that can share a calibration. None where EXIF does not name the camera."""

    def resized(self, size: Size, shift_px: Floats) -> Redacted:
        """Shrunk to `size`, and then moved by so many pixels."""
        image = self._read(max(size))
        if image.shape[1::-1] != size:
            image = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
        mask = resized_mask(self.cover.mask(self.size), size) if self.cover else self.cover.mask(size)
        mask = shifted_mask(mask, shift_px)
        return Redacted(painted(shifted(image, shift_px), mask), mask)

    def original(self, keep_metadata: bool) -> bytes:
        """A JPEG at full size: the camera's own coded pixels, if it wrote JPEG and nothing is hidden."""
        if self._photo.plain_jpeg and not self.cover:
            jpeg = self._photo.path.read_bytes()
        else:
            image = painted(self._read(max(self.size)), self.cover.mask(self.size))
            jpeg = bytes(cv2.imencode(".jpg", image, JPEG)[1])
        return with_exif(jpeg, write_exif(self._photo.exif, keep_metadata))
