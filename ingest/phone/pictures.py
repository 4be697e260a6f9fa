"""Images that are stored one to a file, and finding the files that were cut off."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import simplejpeg
from numpy.typing import NDArray

from ingest.arrays import Bytes, Ints
from ingest.jpeg import decode_jpeg
from ingest.limits import MAX_IMAGE_PIXELS
from ingest.parallel import parallel_map
from ingest.phone.take import File, Take

Raster = NDArray[Any]
ENDINGS = {"png": b"IEND\xaeB`\x82", "jpg": b"\xff\xd9", "jpeg": b"\xff\xd9", "depth": b"bvx$", "conf": b"bvx$"}
"""The last bytes of a whole file of each kind."""
IMAGES_TO_MEASURE = 5


def _read_jpeg(file: File, colours: str = "GRAY") -> Bytes | None:
    with suppress(OSError, ValueError, KeyError):  # The last is simplejpeg's answer to a header that is cut off.
        data = file.path.read_bytes()
        height, width, *_ = simplejpeg.decode_jpeg_header(data, strict=False)
        if height * width <= MAX_IMAGE_PIXELS:
            image = decode_jpeg(data, colours)
            return image[..., 0] if colours == "GRAY" else image
    return None


def _ends_well(file: File) -> bool:
    ending = ENDINGS.get(file.name.rpartition(".")[2].lower())
    with suppress(OSError), file.path.open("rb", buffering=0) as source:
        source.seek(-len(ending or b""), 2)
        return source.read() == ending
    return False


def intact_files(take: Take, files: Mapping[int, File], decode: Callable[[File], Raster | None]) -> dict[int, File]:
    """Report and leave out the files that were cut off. Only one that ends unusually is decoded to make sure."""
    doubtful = [file for _, file in sorted(files.items()) if not _ends_well(file)]
    broken = {
        file.name: file for file, values in zip(doubtful, parallel_map(decode, doubtful), strict=True) if values is None
    }
    take.report_all(list(broken), "it is cut off or damaged")
    return {number: file for number, file in files.items() if file.name not in broken}


@dataclass(frozen=True)
class ImageFiles:
    images: Mapping[int, File]
    size: tuple[int, int]

    @property
    def numbers(self) -> Ints:
        return np.array(sorted(self.images), np.int64)

    @property
    def fidelity(self) -> Ints:
        """The same for all, since none is predicted from another."""
        return np.ones(len(self.images), int)

    def file(self, number: int) -> str:
        return self.images[number].name

    def load(self, numbers: Sequence[int]) -> Iterator[Bytes | None]:
        return self._decoded(numbers, "GRAY")

    def colours(self, numbers: Sequence[int]) -> Iterator[Bytes | None]:
        """Like `load`, in BGR."""
        return self._decoded(numbers, "BGR")

    def _decoded(self, numbers: Sequence[int], colours: str) -> Iterator[Bytes | None]:
        images = parallel_map(lambda number: _read_jpeg(self.images[number], colours), numbers)
        return (image if image is not None and image.shape[1::-1] == self.size else None for image in images)


def open_images(take: Take, files: Mapping[int, File], expected: str) -> ImageFiles | None:
    """`expected` names the files or their folder, for when there are none."""
    if not files:
        take.report(
            take.directory.name_of(expected), "the recording's images are missing", "Copy the whole recording again."
        )
    files = intact_files(take, files, _read_jpeg)
    images = (image for image in map(_read_jpeg, files.values()) if image is not None)
    sizes = Counter((image.shape[1], image.shape[0]) for image in islice(images, IMAGES_TO_MEASURE))
    if not sizes:
        take.report_all([file.name for file in files.values()], "it is not a JPEG image that can be decoded")
        return None
    return ImageFiles(files, sizes.most_common(1)[0][0])
