"""Depth maps that lie back to back in one compressed file. None of these files is ever held whole."""

import zlib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

import lz4.block
import numpy as np

from ingest.arrays import Ints
from ingest.findings import UnreadableFileError
from ingest.limits import MAX_FRAMES
from ingest.parallel import parallel_map
from ingest.phone.depths import MM, depth_map, shape_like
from ingest.phone.pictures import Raster
from ingest.phone.recording import DepthMap
from ingest.phone.streams import Store
from ingest.phone.take import File, Take, reading

LIDAR_PIXELS = 192 * 256
MAX_MAP_BYTES = 2**26
"""Room for float32 depth at 4K, where a phone gives 256 x 192."""
PIECE_BYTES = 2**15
RESUME_EVERY_BYTES = 2**26
"""A place to resume from takes 70 kB, or 200 bytes a frame, and saves inflating all that comes before it."""
RECORDS_TO_TRY = 8
"""To tell how the records are compressed, even if the first few are empty or damaged."""


class _Place(NamedTuple):
    inflated: int
    stored: int
    state: "zlib._Decompress"


class Deflated:
    """One raw DEFLATE stream. It has no index, so its length is known only after a pass through it."""

    def __init__(self, file: File) -> None:
        self.file, self.length, self.is_whole = file, 0, False
        self._places = [_Place(0, 0, zlib.decompressobj(-zlib.MAX_WBITS))]
        with reading(file):
            stored = file.path.stat().st_size
            for _, place in self._pieces(self._places[0]):
                self.length = place.inflated
                self.is_whole = place.state.eof and place.stored - len(place.state.unused_data) == stored
                if place.inflated >= self._places[-1].inflated + RESUME_EVERY_BYTES and not place.state.eof:
                    self._places.append(place._replace(state=place.state.copy()))

    def _pieces(self, start: _Place) -> Iterator[tuple[bytes, _Place]]:
        inflated, state = start.inflated, start.state.copy()
        with self.file.path.open("rb") as source, suppress(zlib.error):
            source.seek(start.stored)
            while not state.eof and (data := source.read(PIECE_BYTES)):
                piece = state.decompress(data)
                inflated += len(piece)
                yield piece, _Place(inflated, source.tell(), state)

    def likely_shape(self, pixel_bytes: int, frames: int, image_size: tuple[int, int]) -> tuple[int, int]:
        """Nothing marks where a map ends. It is the LiDAR's size, unless the length fits another for each frame."""
        pixels, rest = divmod(self.length, pixel_bytes * frames)
        rows, columns = shape_like(max(pixels, 1), image_size)
        fits = self.is_whole and not rest and np.isclose(columns / rows, np.divide(*image_size), rtol=0.01)
        return (rows, columns) if fits else shape_like(LIDAR_PIXELS, image_size)

    def count(self, take: Take, map_bytes: int) -> int:
        """How many whole maps it holds. Reports a stream that ends early."""
        count, rest = divmod(self.length, map_bytes)
        if not 0 < count <= MAX_FRAMES:
            raise UnreadableFileError(self.file.name, f"{count:,} frames can be unpacked from it")
        if rest or not self.is_whole:
            take.report(self.file.name, f"it is cut off or damaged, and gives {count} whole frames")
        return count

    def rasters(self, numbers: Sequence[int], shape: tuple[int, int], dtype: str) -> Iterator[Raster | None]:
        length = shape[0] * shape[1] * np.dtype(dtype).itemsize
        pieces: Iterator[tuple[bytes, _Place]] | None = None
        held, end = bytearray(), 0
        for start in (number * length for number in numbers):
            place = self._places[bisect_right(self._places, start, key=lambda place: place.inflated) - 1]
            if pieces is None or start < end - len(held) or place.inflated > end:
                pieces, held, end = self._pieces(place), bytearray(), place.inflated
            with suppress(OSError):
                while end < start + length and (piece := next(pieces, None)):
                    held += piece[0]
                    end = piece[1].inflated
                    del held[: max(0, len(held) - (end - start))]
            first = len(held) - (end - start)
            whole = end >= start + length
            yield np.frombuffer(held[first : first + length], dtype).reshape(shape) if whole else None


@dataclass(frozen=True)
class DeflatedDepth:
    depth: Deflated
    count: int
    shape: tuple[int, int]
    dtype: str
    unit_m: float
    confidence: Deflated | None = None
    highest_confidence: int = 2

    @property
    def numbers(self) -> Ints:
        return np.arange(self.count)

    def file(self, number: int) -> str:
        return self.depth.file.name

    def load(self, numbers: Sequence[int]) -> Iterator[DepthMap | None]:
        levels = self.confidence.rasters(numbers, self.shape, "u1") if self.confidence else repeat(None)
        for values, level in zip(self.depth.rasters(numbers, self.shape, self.dtype), levels, strict=False):
            yield None if values is None else depth_map(values, self.unit_m, level, self.highest_confidence)


@dataclass(frozen=True)
class DepthRecords:
    """For each frame, a length and then either LZ4 of uint16 millimetres or DEFLATE of float32 metres."""

    source: File
    bounds: Ints
    """(records + 1,) where each record starts, and where the last one ends."""
    is_lz4: bool
    shape: tuple[int, int]

    @property
    def numbers(self) -> Ints:
        """The app leaves a record empty if the frame does not compress."""
        return np.flatnonzero(np.diff(self.bounds) > 4)

    def file(self, number: int) -> str:
        return self.source.name

    def load(self, numbers: Sequence[int]) -> Iterator[DepthMap | None]:
        return parallel_map(self._load, numbers)

    def _load(self, number: int) -> DepthMap | None:
        pixels = self.shape[0] * self.shape[1]
        values = _unpack(self.source, self.bounds[number : number + 2], self.is_lz4, 4 * pixels + 4)
        if values is None or values.size != pixels:
            return None
        return depth_map(values.reshape(self.shape), MM if self.is_lz4 else 1.0)


def open_depth_bin(
    take: Take, image_size: tuple[int, int], frames: int, shape: tuple[int, int] | None = None
) -> Store[DepthMap] | None:
    """`depth.bin` in any of its three forms, which only its content tells apart."""
    return take.attempt(
        "depth.bin",
        lambda file: _as_records(take, file, image_size, shape) or _as_stream(take, file, image_size, frames, shape),
    )


def _as_records(
    take: Take, file: File, image_size: tuple[int, int], shape: tuple[int, int] | None
) -> DepthRecords | None:
    bounds, is_whole = _walk(file)
    first = np.flatnonzero(np.diff(bounds) > 4)[:RECORDS_TO_TRY]
    for is_lz4 in (True, False):
        maps = (_unpack(file, bounds[number : number + 2], is_lz4, MAX_MAP_BYTES) for number in first)
        if sizes := [values.size for values in maps if values is not None and values.size]:
            if not is_whole:
                take.report(file.name, f"it is cut off or damaged after {len(bounds) - 1} frames")
            return DepthRecords(file, bounds, is_lz4, shape_like(max(sizes, key=sizes.count), image_size, shape))
    return None


def _as_stream(
    take: Take, file: File, image_size: tuple[int, int], frames: int, shape: tuple[int, int] | None
) -> DeflatedDepth:
    stream = Deflated(file)
    shape = shape or stream.likely_shape(4, frames, image_size)
    return DeflatedDepth(stream, stream.count(take, 4 * shape[0] * shape[1]), shape, "<f4", 1.0)


def _walk(file: File) -> tuple[Ints, bool]:
    """The bounds of the records, and whether they reach exactly to the end of the file."""
    bounds = [0]
    with reading(file), file.path.open("rb", buffering=0) as source:
        stored = source.seek(0, 2)
        while len(bounds) <= MAX_FRAMES:
            source.seek(bounds[-1])
            length = int.from_bytes(source.read(4), "little")
            if length > MAX_MAP_BYTES or bounds[-1] + 4 + length > stored:
                break
            bounds.append(bounds[-1] + 4 + length)
    return np.array(bounds), bounds[-1] == stored


def _unpack(file: File, bounds: Ints, is_lz4: bool, max_bytes: int) -> Raster | None:
    start, end = bounds.tolist()
    try:
        payload = np.fromfile(file.path, np.uint8, end - start - 4, offset=start + 4).data
        if is_lz4:
            return np.frombuffer(lz4.block.decompress(payload, uncompressed_size=max_bytes), "<u2")
        state = zlib.decompressobj(-zlib.MAX_WBITS)
        data = state.decompress(payload, max_bytes)
        return np.frombuffer(data, "<f4") if state.eof else None
    except (OSError, ValueError, zlib.error, lz4.block.LZ4BlockError):
        return None
