"""From records as a file stores them to `Points`: what is the same for every format."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ingest.arrays import Bools, Bytes, Floats
from ingest.findings import UnreadableFileError
from ingest.scan.station import Points

CHUNK_POINTS = 1 << 19
MAX_COORDINATE_M = 1e8
"""Past every map projection. Some writers mark a lost return with a huge number."""
INTENSITY_PERCENTILES = (0.1, 99.9)
"""What becomes black and white. The extremes would let one reflective target darken the room."""
INTENSITY_SAMPLES = 2000
"""Taken from each chunk to find those percentiles."""

Numbers = NDArray[Any]


class ScanError(Exception):
    """Why a scan cannot be read and, if copying it again will not help, the remedy. `blaming` adds the file."""


@contextmanager
def blaming(file: str) -> Iterator[None]:
    try:
        yield
    except ScanError as error:
        raise UnreadableFileError(file, *error.args) from error
    except OSError as error:
        raise UnreadableFileError(file, error.strerror or str(error)) from error


@dataclass(frozen=True)
class Records:
    xyz_m: Floats
    """(n, 3) float64."""
    colour: Numbers | None = None
    """(n, 3), on any scale."""
    intensity: Numbers | None = None
    """(n,), on any scale."""
    valid: Bools | None = None


Chunks = Generator[Records, None, None]
Decode = Callable[[bool], Chunks]
"""Decodes a station from its start. Unless its argument is true, it may leave out the intensity."""


def read_points(file: str, decode: Decode, colour_limit: float = 65535) -> Iterator[Points]:
    """A station's returns, all shaded alike. One that does not start in colour is decoded twice."""
    with blaming(file):
        with closing(_returns(decode(False))) as chunks:
            first = next(chunks, None)
            if first is None:
                return
            if _varies(first.colour):
                yield from _coloured(chain([first], chunks), colour_limit)
                return
        with closing(_returns(decode(True))) as chunks:
            grey_range = _grey_range(chunks)
        with closing(_returns(decode(grey_range is not None))) as chunks:
            if grey_range is None:
                yield from _coloured(chunks, colour_limit)
            else:
                yield from (Points(chunk.xyz_m, _grey(chunk.intensity, *grey_range)) for chunk in chunks)


def _returns(chunks: Chunks) -> Chunks:
    """Drops what is flagged, not a number, or exactly at the origin, where writers put lost returns unflagged."""
    with closing(chunks):
        for chunk in chunks:
            squared = np.einsum("ij,ij->i", chunk.xyz_m, chunk.xyz_m)
            keep = (squared > 0) & (squared < MAX_COORDINATE_M**2)
            if chunk.valid is not None:
                keep &= chunk.valid
            if keep.all() and len(keep):
                yield chunk
            elif len(rows := np.flatnonzero(keep)):
                colour, intensity = (None if a is None else a.take(rows, 0) for a in (chunk.colour, chunk.intensity))
                yield Records(chunk.xyz_m.take(rows, 0), colour, intensity)


def _varies(colour: Numbers | None) -> bool:
    return colour is not None and bool((colour[1:] != colour[:-1]).any())


def _grey_range(chunks: Iterable[Records]) -> tuple[float, float] | None:
    """The intensities for black and white. None if there is colour after all, or no intensity that varies."""
    samples = []
    for chunk in chunks:
        if chunk.intensity is None or _varies(chunk.colour):
            return None
        samples.append(chunk.intensity[:: 1 + len(chunk.intensity) // INTENSITY_SAMPLES].astype(np.float64))
    sample = np.concatenate(samples)
    sample = sample[np.abs(sample) < np.finfo(np.float32).max]
    if not len(sample):
        return None
    black, white = np.percentile(sample, INTENSITY_PERCENTILES, method="nearest")
    return (black, white) if black < white else None


def _grey(intensity: Numbers | None, black: float, white: float) -> Bytes | None:
    return None if intensity is None else np.repeat(_bytes(intensity, black, white)[:, None], 3, axis=1)


def _coloured(chunks: Iterable[Records], limit: float) -> Iterator[Points]:
    """The values choose the scale, because 16-bit fields often hold 8-bit colour."""
    white = 0.0
    for chunk in chunks:
        colour = chunk.colour
        if colour is not None and colour.dtype != np.uint8:
            peak = np.fmax.reduce(colour, axis=None)
            white = max(white, next((top for top in (1, 255, limit) if peak <= top), 65535))
            colour = _bytes(colour, 0, white)
        yield Points(chunk.xyz_m, colour)


def _bytes(values: Numbers, black: float, white: float) -> Bytes:
    with np.errstate(invalid="ignore"):
        levels = np.fmin(np.fmax(values, black, dtype=np.float64), white)
    # Just under 256, so that 8-bit values come back exactly whether they were widened by 256 or by 257.
    return ((levels - black) / (white - black) * 255.999).astype(np.uint8)
