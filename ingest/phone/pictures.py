"""Images and depth maps that are stored one to a file."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ingest.arrays import Ints
from ingest.parallel import parallel_map
from ingest.phone.recording import DepthMap
from ingest.phone.take import File

Raster = NDArray[Any]
MM = 0.001


def depth_map(values: Raster, unit_m: float, confidence: Raster | None = None, highest: int = 2) -> DepthMap:
    with np.errstate(invalid="ignore"):  # Damaged bytes can spell a signalling NaN.
        z_m = np.multiply(values, unit_m, dtype=np.float32)
        z_m[(z_m <= 0) | np.isinf(z_m)] = np.nan
    fits = confidence is not None and confidence.shape == z_m.shape
    return DepthMap(z_m, confidence >= highest if confidence is not None and fits else None)


def read_raster(file: File) -> Raster | None:
    """One channel of numbers, from a PNG or NumPy file."""
    try:
        if file.name.lower().endswith(".npy"):
            values = np.array(np.lib.format.open_memmap(file.path, mode="r"))
        else:
            values = cv2.imdecode(np.fromfile(file.path, np.uint8), cv2.IMREAD_ANYDEPTH)
    except (OSError, ValueError, cv2.error):
        return None
    return values if values is not None and values.ndim == 2 and values.size and values.dtype.kind in "uif" else None


@dataclass(frozen=True)
class DepthFiles:
    depth: Mapping[int, File]
    confidence: Mapping[int, File]
    highest_confidence: int = 2
    unit_m: float = MM
    decode: Callable[[File], Raster | None] = read_raster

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
