"""Images and depth maps that are stored one to a file."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from tokenize import TokenError
from typing import Any

import cv2
import numpy as np
import simplejpeg
from numpy.typing import NDArray

from ingest.arrays import Bytes, Ints
from ingest.limits import MAX_IMAGE_PIXELS
from ingest.parallel import parallel_map
from ingest.phone.recording import DepthMap
from ingest.phone.take import File, Take

Raster = NDArray[Any]
MM = 0.001
ENDINGS = {"png": b"IEND\xaeB`\x82", "jpg": b"\xff\xd9", "jpeg": b"\xff\xd9", "depth": b"bvx$", "conf": b"bvx$"}
"""The last bytes of a whole file of each kind."""
IMAGES_TO_MEASURE = 5


def depth_map(values: Raster, unit_m: float, confidence: Raster | None = None, highest: int = 2) -> DepthMap:
    with np.errstate(all="ignore"):  # Damaged bytes can spell a signalling NaN.
        z_m = np.multiply(values, unit_m, dtype=np.float32)
        z_m[(z_m <= 0) | np.isinf(z_m)] = np.nan
    if confidence is None or confidence.shape != z_m.shape:
        return DepthMap(z_m, None)
    confident = confidence >= highest
    return DepthMap(z_m, confident, np.add(confident, confidence >= max(1, highest // 2), dtype=np.uint8))


def shape_like(pixels: int, image_size: tuple[int, int], stated: tuple[int, int] | None = None) -> tuple[int, int]:
    """Rows and columns of a bare map: as stated if that fits, or else those nearest to the image's proportions."""
    if stated and stated[0] * stated[1] == pixels:
        return stated
    sides = [side for side in range(1, math.isqrt(pixels) + 1) if pixels % side == 0]
    shapes = [shape for side in sides for shape in ((side, pixels // side), (pixels // side, side))]
    return min(shapes, key=lambda shape: abs(math.log(shape[1] / shape[0] * image_size[1] / image_size[0])))


def read_raster(file: File) -> Raster | None:
    """One channel of numbers, from a PNG or NumPy file."""
    values: Raster | None
    try:
        if file.name.lower().endswith(".npy"):
            values = np.array(np.lib.format.open_memmap(file.path, mode="r"))
        else:
            values = cv2.imdecode(np.fromfile(file.path, np.uint8), cv2.IMREAD_ANYDEPTH)
    except (OSError, ValueError, SyntaxError, TokenError, cv2.error):
        return None
    return values if values is not None and values.ndim == 2 and values.size and values.dtype.kind in "uif" else None


def _read_jpeg(file: File, colours: str = "GRAY") -> Bytes | None:
    with suppress(OSError, ValueError):
        data = file.path.read_bytes()
        height, width, *_ = simplejpeg.decode_jpeg_header(data)
        if height * width <= MAX_IMAGE_PIXELS:
            image = simplejpeg.decode_jpeg(data, colours)
            return image[..., 0] if colours == "GRAY" else image
    return None


def _ends_well(file: File) -> bool:
    ending = ENDINGS.get(file.name.rpartition(".")[2].lower())
    with suppress(OSError), file.path.open("rb", buffering=0) as source:
        source.seek(-len(ending or b""), 2)
        return source.read() == ending
    return False


def _intact(take: Take, files: Mapping[int, File], decode: Callable[[File], Raster | None]) -> dict[int, File]:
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
    files = _intact(take, files, _read_jpeg)
    images = (image for image in map(_read_jpeg, files.values()) if image is not None)
    sizes = Counter((image.shape[1], image.shape[0]) for image in islice(images, IMAGES_TO_MEASURE))
    if not sizes:
        take.report_all([file.name for file in files.values()], "it is not a JPEG image that can be decoded")
        return None
    return ImageFiles(files, sizes.most_common(1)[0][0])


@dataclass(frozen=True)
class DepthFiles:
    depth: Mapping[int, File]
    confidence: Mapping[int, File]
    highest_confidence: int
    unit_m: float
    decode: Callable[[File], Raster | None]

    @property
    def numbers(self) -> Ints:
        return np.array(sorted(self.depth), np.int64)

    def file(self, number: int) -> str:
        return self.depth[number].name

    def load(self, numbers: Sequence[int]) -> Iterator[DepthMap | None]:
        return parallel_map(self._load, numbers)

    def _load(self, number: int) -> DepthMap | None:
        values = self.decode(self.depth[number])
        if values is None or values.itemsize == 1:  # Eight bits hold a picture of the depth, not the depth.
            return None
        confidence = self.decode(self.confidence[number]) if number in self.confidence else None
        return depth_map(values, self.unit_m, confidence, self.highest_confidence)


def open_depth_files(
    take: Take,
    depth: Mapping[int, File],
    confidence: Mapping[int, File],
    *,
    highest_confidence: int = 2,
    unit_m: float = MM,
    decode: Callable[[File], Raster | None] = read_raster,
) -> DepthFiles:
    return DepthFiles(
        _intact(take, depth, decode), _intact(take, confidence, decode), highest_confidence, unit_m, decode
    )
