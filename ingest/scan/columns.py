"""Works out what the columns of a PTS or XYZ file are: from its header line, or else from its values."""

import re
from collections.abc import Sequence

import numpy as np

from ingest.arrays import Bools, Floats
from ingest.scan.records import Remark
from ingest.scan.text import Columns
from ingest.scan.units import UNIT

XYZ_NAMES = ("x", "easting", "east"), ("y", "northing", "north"), ("z", "elevation", "height")
COLOUR_NAMES = tuple(
    (name, name[0], f"{name[0]}f", f"diffuse{name}", f"color{name}") for name in ("red", "green", "blue")
)
INTENSITY_NAMES = ("intensity", "i", "scalarintensity", "reflectance", "reflection", "reflectivity")
FRACTION_REACH = 0.7
"""Of a power of ten. The largest of a few fractions is over it, and 8-bit and 16-bit colour stay under it."""


def header_names(preamble: str) -> list[str]:
    """The column names on the last line that has those of the coordinates, in lower case and without units."""
    for line in reversed(preamble.lower().splitlines()):
        bare = re.sub(rf"\[.*?\]|\(.*?\)|(?<=[xyz])[ _]{UNIT}", "", line)
        cells = re.split(r"[,;|\t]" if re.search(r"[,;|\t]", bare) else " ", bare)
        names = [name for cell in cells if (name := re.sub(r"[\W_]", "", cell))]
        if find_named(names, XYZ_NAMES):
            return names
    return []


def find_named(names: Sequence[str], wanted: Sequence[Sequence[str]]) -> list[int] | None:
    """The place of each wanted column, which goes by any of several names. None if one is missing."""
    places = [names.index(known[0]) for aliases in wanted if (known := [a for a in aliases if a in names])]
    return places if len(places) == len(wanted) else None


def named_columns(names: Sequence[str]) -> Columns | None:
    xyz, intensity = find_named(names, XYZ_NAMES), find_named(names, [INTENSITY_NAMES])
    if xyz is None:
        return None
    return Columns(len(names), xyz, find_named(names, COLOUR_NAMES), intensity[0] if intensity else None)


def guess_columns(names: Sequence[str], table: Floats, intensity_first: bool = False) -> tuple[Columns, list[Remark]]:
    """`table` is an (n, columns) sample, and `names` are the header's for those columns, if it has any.

    `intensity_first` says that the format puts intensity before colour.
    """
    if len(names) == table.shape[1] and (columns := named_columns(names)):
        return columns, []
    first = _leading_indices(table)
    xyz, rest = range(first, first + 3), range(first + 3, table.shape[1])
    starts = _colour_starts(table, rest)
    if len(starts) > 1:
        # Red is close to green and green to blue, and neither is close to the laser's intensity.
        before, after = (np.std(table[:, at] - table[:, at + 1]) for at in (starts[0], starts[-1] + 1))
        if intensity_first or before > 2 * after or after > 2 * before:
            starts = [starts[-1] if intensity_first or before > after else starts[0]]
        else:
            message = (
                "does not say which of its columns are the colour, so it is read in grey. "
                "Name them on a first line, such as 'x y z intensity r g b'."
            )
            return Columns(table.shape[1], xyz, None, starts[0] + 2), [Remark("scan_colour_unclear", "info", message)]
    colour = range(starts[0], starts[0] + 3) if starts else None
    others = [at for at in rest if at not in (colour or ())]
    normals = len(others) >= 3 and _unit_vectors(table[:, others[:3]])
    return Columns(table.shape[1], xyz, colour, next(iter(others[3:] if normals else others), None)), []


def splits_decimals(table: Floats) -> bool:
    """Whether every second one of six columns is the fraction of the one before, as if a comma had parted them.

    Fractions are whole, never negative, and reach up to the same power of ten.
    """
    if not len(table) or not _whole(table).all():
        return False
    for first in range(min(3, table.shape[1] - 5)):
        fractions = table[:, first + 1 : first + 6 : 2]
        tops = fractions.max(axis=0)
        limit = 10 ** len(str(int(tops.max())))
        if (fractions >= 0).all() and (tops >= FRACTION_REACH * limit).all():
            return True
    return False


def _whole(table: Floats) -> Bools:
    return (table == np.round(table)).all(axis=0)


def _leading_indices(table: Floats) -> int:
    """How many columns come before x: a row and a column, a point number, or none."""
    counting = _whole(table) & (table >= 0).all(axis=0)
    measured = ~counting
    if table.shape[1] >= 5 and counting[:2].all() and measured[3:5].any() and not _colour_starts(table, range(3, 6)):
        return 2
    return int(table.shape[1] >= 4 and counting[0] and measured[1:4].all() and (np.diff(table[:, 0]) > 0).all())


def _colour_starts(table: Floats, among: range) -> list[int]:
    """Where three columns in a row could be colour: 8-bit ones if there are any, else 16-bit, else from 0 to 1."""
    whole, low, high = _whole(table), table.min(axis=0), table.max(axis=0)
    for fits in (whole & (high <= 255), whole & (high <= 65535), high <= 1):
        fits = fits & (low >= 0)
        starts = [at for at in among[:-2] if fits[at : at + 3].sum() == 3 and not _unit_vectors(table[:, at : at + 3])]
        if starts:
            return starts
    return []


def _unit_vectors(table: Floats) -> bool:
    return bool(np.mean(np.abs(np.linalg.norm(table, axis=1) - 1) < 0.02) > 0.9)
