"""The unit of a scan's coordinates: the one that is stated, or else the metre if the points are the size of a room."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ingest.arrays import Floats
from ingest.scan.records import Remark, ScanError

METRES_PER = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254, "ft": 0.3048, "usft": 1200 / 3937}
UNIT_NAMES = {
    "mm": "mm|millimet(?:re|er)s?",
    "cm": "cm|centimet(?:re|er)s?",
    "m": "m|met(?:re|er)s?",
    "usft": "usft|ftus|us[ _-](?:survey[ _-])?f(?:oo|ee)?t",
    "ft": "f(?:oo|ee)?t",
    "in": "in|inch|inches",
}
UNIT = "(?:" + "|".join(f"(?P<{unit}>{names})" for unit, names in UNIT_NAMES.items()) + r")\b"
_IN_HEADER = re.compile(rf"(?:\b(?:x|easting)\s*[\[(_ ]|\bunits?\W+(?:in\W+)?){UNIT}")
_IN_NAME = re.compile(rf"\bunits?[ =-]{UNIT}")
"""The word is needed, as `room 5 mm` gives a spacing."""

MIN_POINTS = 1000
"""Fewer say nothing about the size of a room."""
MAX_SHORTEST_SIDE_M = 50
"""No interior is larger than this in every direction; the lowest room is, in inches."""
MAX_CEILING_M = 7
"""A floor and a ceiling further apart than this may be an ordinary room in feet."""
MAX_TRIPOD_M = 2.5
"""A scanner that stands lower than this above the floor is not measured in feet."""
MAX_SPAN_DEG, MIN_HEIGHT_OVER_SPAN = 0.05, 100
"""A site in longitude and latitude reads as a pole: thinner than this, and this many times as high as it is wide."""


class Size(NamedTuple):
    """Of a cloud, in its own unit and without its strays."""

    sides: Floats
    low: Floats
    boxed: bool
    """Whether its shortest side ends in two planes, like a floor and a ceiling."""

    @classmethod
    def of(cls, xyz: Floats) -> "Size":
        low, near_low, near_high, high = np.percentile(xyz, [1, 4, 96, 99], axis=0)
        sides = high - low
        flat_ends = np.maximum(near_low - low, high - near_high) < 0.01 * sides
        return cls(sides, low, bool(flat_ends[sides.argmin()]))

    @property
    def too_large(self) -> bool:
        """For a room in metres."""
        return bool(self.sides.min() > (MAX_CEILING_M if self.boxed else MAX_SHORTEST_SIDE_M))

    @property
    def in_degrees(self) -> bool:
        span = self.sides[:2].max()
        return bool(0 < span < MAX_SPAN_DEG and self.sides[2] > MIN_HEIGHT_OVER_SPAN * span)

    @property
    def doubt(self) -> str:
        sides = " by ".join(f"{side:,.0f}" for side in self.sides)
        return f"states no unit, and its points, which span {sides}, may not be in metres"


def stated_unit(path: Path, header: str = "") -> float | None:
    """In metres. The file's name goes first, so that it can overrule a header that is wrong."""
    stated = _IN_NAME.search(path.name.lower().replace("_", " ")) or _IN_HEADER.search(header.lower())
    return METRES_PER[stated.lastgroup] if stated and stated.lastgroup else None


def table_unit(path: Path, header: str, xyz: Floats) -> float:
    """Metres in the unit of a PTS or XYZ file. These come in any unit, so one that is in doubt is refused."""
    if stated := stated_unit(path, header):
        return stated
    size = _measured(xyz)
    if size and (size.too_large or (xyz == np.round(xyz)).all()):
        remedy = "Export the scan as E57, or add a first line such as 'units: mm' (m, cm, mm, in, ft or usft)."
        raise ScanError(f"it {size.doubt}", remedy)
    return 1.0


def conversion_remarks(unit_m: float) -> list[Remark]:
    message = f"is stated to be in units of {unit_m:.7g} m. Its points are converted to metres."
    return [Remark("scan_unit_converted", "info", message)] if unit_m != 1 else []


def unit_remarks(path: Path, xyz: Floats, scanner_at_origin: bool = False) -> list[Remark]:
    """For a LAS, PLY or PTX file that states no unit, with an (n, 3) sample of its points.

    These are nearly always in metres, so one that could be a hall is read as that. One that cannot is refused.
    """
    size = _measured(xyz)
    if not size or not size.too_large or (scanner_at_origin and 0 < -size.low[2] < MAX_TRIPOD_M):
        return []
    remedy = (
        f"Export the scan as E57, or put its unit into the file's name, as in '{path.stem}.units-ft{path.suffix}' "
        "(m, cm, mm, in, ft or usft)."
    )
    if size.boxed and size.sides.min() > MAX_SHORTEST_SIDE_M:
        raise ScanError(f"it {size.doubt}", remedy)
    return [Remark("scan_unit_doubtful", "warning", f"{size.doubt}, though they are read so. {remedy}")]


def _measured(xyz: Floats) -> Size | None:
    """None for too few points. Raises `ScanError` for degrees, which no factor turns into metres."""
    if len(xyz) < MIN_POINTS:
        return None
    size = Size.of(xyz)
    if size.in_degrees:
        raise ScanError(
            "its coordinates are degrees of longitude and latitude",
            "Export the scan in metres, in a local or a projected coordinate system.",
        )
    return size
