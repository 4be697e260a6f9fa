"""From records as a file stores them to `Points`: what is the same for every format."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ingest.arrays import Bools, Bytes, Floats, Ints
from ingest.findings import Severity, UnreadableFileError
from ingest.scan.station import Points

CHUNK_POINTS = 1 << 19
MAX_COORDINATE_M = 1e8
"""Past every map projection. Some writers mark a lost return with a huge number."""
MAX_RANGE_M = 1000
"""No scanner for buildings stands further than this from all of its points."""
EXPORT_AGAIN = "Export the scan again, as E57 if you can."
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
    row_column: Ints | None = None


Chunks = Generator[Records, None, None]


@dataclass(frozen=True, eq=False)
class Scan:
    """A station as a format's module describes it. The fields shared with `Station` are explained there."""

    point_count: int
    decode: Callable[[bool], Chunks]
    """Decodes it from its start. Unless its argument is true, it may leave out the intensity."""
    name: str = ""
    world_from_station: Floats = field(default_factory=lambda: np.eye(4))
    scanner_at_origin: bool = False
    colour_limit: float = 65535
    """White, for colour of more than 8 bits."""
    started_at: datetime | None = None
    decode_grid: Callable[[bool], Chunks] | None = None
    """Like `decode`, with rows and columns."""


@dataclass(frozen=True)
class Remark:
    """What a format's module has to say about a file that it can read. The message follows the file's name."""

    code: str
    severity: Severity
    message: str


def cut_off(found: int, stated: int, what: str) -> ScanError:
    return ScanError(f"it is cut off after {found:,} of {stated:,} {what}")


def read_points(file: str, scan: Scan) -> Iterator[Points]:
    """A station's returns, all shaded alike. One that does not start in colour is decoded twice."""
    with blaming(file):
        with closing(returns(scan.decode(False))) as chunks:
            first = next(chunks, None)
            if first is None:
                return
            if varies(first.colour):
                yield from _coloured(chain([first], chunks), scan.colour_limit)
                return
        with closing(returns(scan.decode(True))) as chunks:
            coloured, grey_range = _survey(chunks)
        with closing(returns(scan.decode(grey_range is not None))) as chunks:
            if coloured:
                yield from _coloured(chunks, scan.colour_limit)
            else:
                yield from (Points(c.xyz_m, _grey(c.intensity, grey_range), c.row_column) for c in chunks)


def returns(chunks: Chunks) -> Chunks:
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
                optional = chunk.colour, chunk.intensity, chunk.row_column
                colour, intensity, row_column = (None if a is None else a.take(rows, 0) for a in optional)
                yield Records(chunk.xyz_m.take(rows, 0), colour, intensity, row_column=row_column)


def varies(colour: Numbers | None) -> bool:
    return colour is not None and bool((colour[1:] != colour[:-1]).any())


def _survey(chunks: Iterable[Records]) -> tuple[bool, tuple[float, float] | None]:
    """Whether to use the colour after all and, if not, the intensities for black and white."""
    samples, painted = [np.empty(0)], False
    for chunk in chunks:
        if varies(chunk.colour):
            return True, None
        if chunk.colour is None and chunk.intensity is None:
            break
        painted |= chunk.colour is not None and bool(chunk.colour[0].any())
        if chunk.intensity is not None:
            samples.append(chunk.intensity[:: 1 + len(chunk.intensity) // INTENSITY_SAMPLES].copy())
    with np.errstate(invalid="ignore"):
        sample = np.concatenate(samples)
    sample = sample[np.abs(sample) < np.finfo(np.float32).max]
    black, white = np.percentile(sample, INTENSITY_PERCENTILES, method="nearest") if len(sample) else (0, 0)
    return (False, (black, white)) if black < white else (painted, None)


def _grey(intensity: Numbers | None, grey_range: tuple[float, float] | None) -> Bytes | None:
    if intensity is None or grey_range is None:
        return None
    return np.repeat(_bytes(intensity, *grey_range)[:, None], 3, axis=1)


def _coloured(chunks: Iterable[Records], limit: float) -> Iterator[Points]:
    """The values choose the scale, because 16-bit fields often hold 8-bit colour."""
    white = 0.0
    for chunk in chunks:
        colour = chunk.colour
        if colour is not None and colour.dtype != np.uint8:
            peak = np.fmax.reduce(colour, axis=None)
            white = max(white, next((top for top in (1, 255, limit) if peak <= top), 65535))
            colour = _bytes(colour, 0, white)
        yield Points(chunk.xyz_m, colour, chunk.row_column)


def _bytes(values: Numbers, black: float, white: float) -> Bytes:
    with np.errstate(invalid="ignore"):
        levels = np.fmin(np.fmax(values, black, dtype=np.float64), white)
    # Just under 256, so that 8-bit values come back exactly whether they were widened by 256 or by 257.
    return ((levels - black) / (white - black) * 255.999).astype(np.uint8)
