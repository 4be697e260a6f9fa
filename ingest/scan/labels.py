"""Tables of points that also have columns of words, such as a point's name or its class."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from ingest.arrays import Floats
from ingest.scan.units import UNIT

SEPARATORS = (";", "|", "\t", ",", None)
"""None is white space. A label may hold any of the later ones, so they are tried in this order."""
ODD_NUMBER = re.compile(rf"(?:[-+(]|[^ -~]{{1,3}})?\d[\d.]*\s*(?:{UNIT}|[-)])?")
"""With a unit, or a spreadsheet's own minus. Skipping it as a label would shift the columns."""
MIN_SHARE = 0.9
"""Of a sample's lines, for what counts as the table's rule. The others are damaged."""


@dataclass(frozen=True)
class Labelled:
    """Where the numbers are among the cells of such a table's line."""

    separator: str | None
    numeric: tuple[int, ...]

    def table(self, block: bytes) -> Floats | None:
        """(lines, numbers), or None unless each line has its numbers."""
        content = _with_decimal_points(block, self.separator)
        # The line of zeros, dropped again, spares NumPy an empty input.
        zeros = (self.separator or " ").join("0" * (self.numeric[-1] + 1))
        with suppress(ValueError):
            lines = io.StringIO(f"{zeros}\n{content}", newline=None)
            table = np.loadtxt(lines, delimiter=self.separator, usecols=self.numeric, quotechar='"', comments=None)
            return table.reshape(-1, len(self.numeric))[1:]
        return None


def find_labels(lines: Sequence[bytes]) -> Labelled | None:
    """None unless the lines have three columns of numbers or more, and also words."""
    lines = [line for line in lines if line.strip() and not line.lstrip().startswith(b"#")]
    for separator in SEPARATORS:
        rows = [_cells(line, separator) for line in lines]
        numbers = Counter(at for row in rows for at, cell in enumerate(row) if _is_meant_as_number(cell))
        numeric = sorted(at for at, count in numbers.items() if count >= MIN_SHARE * len(rows))
        others = [cell for row in rows for at, cell in enumerate(row) if at not in numeric]
        if len(numeric) >= 3:
            has_words = any(not is_number(cell) and any(map(str.isalpha, cell)) for cell in others)
            return Labelled(separator, tuple(numeric)) if has_words and _no_number_is_lost(rows, numeric) else None
    return None


def _no_number_is_lost(rows: Sequence[Sequence[str]], numeric: Sequence[int]) -> bool:
    """A fraction outside the numeric columns is a coordinate that a label with spaces in it has pushed aside."""
    astray = (any(at not in numeric and "." in cell and is_number(cell) for at, cell in enumerate(row)) for row in rows)
    return sum(astray) <= (1 - MIN_SHARE) * len(rows)


def is_number(word: str) -> bool:
    with suppress(ValueError):
        float(word)
        return True
    return False


def _is_meant_as_number(cell: str) -> bool:
    return is_number(cell) or ODD_NUMBER.fullmatch(cell.strip()) is not None


def _cells(line: bytes, separator: str | None) -> list[str]:
    content = _with_decimal_points(line, separator)
    if separator is None:
        content = " ".join(content.split())
    with suppress(csv.Error):
        return next(csv.reader([content], delimiter=separator or " "), [])
    return []


def _with_decimal_points(data: bytes, separator: str | None) -> str:
    content = data.decode("latin-1").removeprefix("\xef\xbb\xbf")
    return content if separator == "," else content.replace(",", ".")
