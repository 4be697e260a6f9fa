"""Depth maps from stored numbers, and those that are stored one to a file."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from tokenize import TokenError

import cv2
import numpy as np

from ingest.arrays import Ints
from ingest.parallel import parallel_map
from ingest.phone.pictures import Raster, intact_files
from ingest.phone.recording import DepthMap
from ingest.phone.take import File, Take

MM = 0.001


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
        intact_files(take, depth, decode), intact_files(take, confidence, decode), highest_confidence, unit_m, decode
    )
