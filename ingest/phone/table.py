"""CSV files, as apps write them and as spreadsheets save them again."""

import csv
import re
from array import array
from collections.abc import Iterator, Sequence

import numpy as np

from ingest.arrays import Floats
from ingest.findings import UnreadableFileError
from ingest.phone.take import File, Take
from ingest.phone.text import MAX_NUMBER, read_text

ORIGINAL = "Copy it from the device again, and do not save it from a spreadsheet."
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:[,.' \u00a0\u202f]\d{3})+(?P<mark>[.,])\d+")
"""A number such as 51,234.5 or 51.234,5."""


def csv_rows(file: File) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row that is not empty."""
    text = read_text(file)
    # A comma may be a decimal mark, so the other separators come first if they are on most lines.
    lines = text.splitlines()
    filled = sum(map(bool, lines))
    separator = next((mark for mark in ";\t|" if 2 * sum(mark in line for line in lines) > filled), ",")
    for number, line in enumerate(lines, 1):
        try:
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
        except csv.Error as error:
            raise UnreadableFileError(file.name, f"line {number} is not a row of a table") from error
        if any(cells):
            yield number, cells


def to_number(cell: str) -> float:
    """Raises ValueError for text, and for 51.234.567, in which a spreadsheet has lost the decimal point."""
    try:
        return float(cell)
    except ValueError:
        if (grouped := GROUPED.fullmatch(cell)) and cell.count(grouped["mark"]) == 1:
            cell = re.sub(rf"[^-\d{grouped['mark']}]", "", cell)
        return float(cell.replace(",", ".").replace("\u2212", "-"))


def read_table(take: Take, file: File, required: Sequence[str], optional: Sequence[str] = ()) -> dict[str, Floats]:
    """Columns by their lower-case names. A cell that is no number is reported and becomes NaN."""
    rows = csv_rows(file)
    headers = ([cell.lower() for cell in cells] for _, cells in rows)
    header = next((names for names in headers if set(required) <= set(names)), None)
    if header is None:
        raise UnreadableFileError(file.name, f"no line names the columns {', '.join(required)}", ORIGINAL)
    places = {name: header.index(name) for name in (*required, *optional) if name in header}
    values, faults, first_fault = array("d"), 0, ""
    for line, cells in rows:
        row, fault = _parse_row(cells, places, required)
        if fault:
            faults, first_fault = faults + 1, first_fault or f"line {line} {fault}"
        row = [value if abs(value) < MAX_NUMBER else np.nan for value in row]
        if not np.isnan(row).all():
            values.extend(row)
    if faults:
        take.report(file.name, first_fault + (f", and {faults - 1} more lines are damaged" * (faults > 1)), ORIGINAL)
    return dict(zip(places, np.array(values).reshape(-1, len(places)).T, strict=True))


def _parse_row(cells: list[str], places: dict[str, int], required: Sequence[str]) -> tuple[list[float], str]:
    is_cut = len(cells) <= max(places.values())
    row, fault = [], "stops short" * is_cut
    for name, place in places.items():
        # In a line that stops short, the last cell may have lost digits.
        cell = cells[place] if place < len(cells) - is_cut else ""
        try:
            row.append(to_number(cell))
        except ValueError:
            row.append(np.nan)
            if not fault and (cell or name in required):
                fault = f"has {cell[:40]!r} for {name}, which is no plain number" if cell else f"has no {name}"
    return row, fault
