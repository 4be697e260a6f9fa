"""Text and JSON files, and the numbers in them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from pydantic_core import from_json

from ingest.arrays import Floats, Ints
from ingest.findings import UnreadableFileError
from ingest.limits import MAX_FRAMES, MAX_IMAGE_PIXELS, MAX_TEXT_BYTES
from ingest.phone.take import File, Take, reading
from ingest.text import decode_text

Object = dict[str, Any]
MAX_NUMBER = 1e30
"""No clock, position or focal length comes near this, and arithmetic on larger numbers would overflow."""


def read_text(file: File) -> str:
    with reading(file):
        if file.path.stat().st_size > MAX_TEXT_BYTES:
            raise UnreadableFileError(file.name, f"it is over {MAX_TEXT_BYTES >> 20} MiB", "Film shorter takes.")
        data = file.path.read_bytes()
    return decode_text(data, errors="replace")


def mentions(file: File | None, *keys: str) -> bool:
    """Whether a JSON file has all these keys, at any depth. It need not be whole."""
    with suppress(UnreadableFileError):
        text = read_text(file) if file else ""
        return all(f'"{key}"' in text for key in keys)
    return False


def read_object(file: File) -> Object:
    try:
        content = from_json(read_text(file))
    except ValueError as error:
        raise UnreadableFileError(file.name, f"it is cut off or is not JSON ({error})") from error
    if not isinstance(content, dict):
        raise UnreadableFileError(file.name, "it does not hold the JSON object that the app writes")
    return content


def salvage_object(take: Take, file: File) -> tuple[Object, bool]:
    """Like `read_object`, but keeps what lies before a cut. Also says whether the file was whole."""
    try:
        return read_object(file), True
    except UnreadableFileError as error:
        with suppress(ValueError):
            # The cut may have taken digits from the last number.
            content = from_json(read_text(file).rstrip("0123456789.eE+-\0"), allow_partial=True)
            if isinstance(content, dict) and content:
                take.report_error(error)
                return content, False
        raise


def as_object(value: Any) -> Object:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def as_numbers(value: Any, count: int) -> Floats:
    """(count,) from a number, nested lists, or a string that spells a list. All NaN unless there are that many."""
    with suppress(TypeError, ValueError, OverflowError):
        cells = value.strip("[] ").split(",") if isinstance(value, str) else value
        numbers = np.array(cells, np.float64).reshape(count)
        return np.where(np.abs(numbers) < MAX_NUMBER, numbers, np.nan)
    return np.full(count, np.nan)


def as_rate(value: Any) -> float | None:
    rate = float(as_numbers(value, 1)[0])
    return rate if rate > 1e-3 else None


def as_shape(value: Any) -> tuple[int, int] | None:
    rows, columns = as_numbers(value, 2)
    return (int(rows), int(columns)) if rows >= 1 and columns >= 1 and rows * columns <= MAX_IMAGE_PIXELS else None


def as_rows(values: Sequence[Any], count: int) -> Floats:
    return np.array([as_numbers(value, count) for value in values]).reshape(len(values), count)


def report_blanks(take: Take, file: str, columns: Mapping[str, Floats]) -> None:
    """Say which frames lack one of the named (frames, ...) values."""
    for what, values in columns.items():
        blank = np.flatnonzero(np.isnan(values).any(axis=tuple(range(1, values.ndim))))
        if len(blank):
            where = f"frame {blank[0]}" if len(blank) == 1 else f"{len(blank)} frames from {blank[0]} to {blank[-1]}"
            take.report(file, f"it gives no {what} for {where}")


def read_frame_files(
    take: Take, files: Mapping[int, File], numbers: Ints, name: Callable[[int], str], counts: Mapping[str, int]
) -> dict[str, Floats]:
    """(frames, count) for each key, from a JSON file a frame. `name` gives the name that a lost file had."""
    if len(numbers) > MAX_FRAMES:
        raise UnreadableFileError(take.name, f"it has over {MAX_FRAMES:,} frames", "Film shorter takes.")
    columns = {key: np.full((len(numbers), count), np.nan) for key, count in counts.items()}
    missing, damaged = [], []
    for row, number in enumerate(numbers.tolist()):
        if number not in files:
            missing.append(name(number))
            continue
        with suppress(UnreadableFileError):
            content = read_object(files[number])
            for key, count in counts.items():
                columns[key][row] = as_numbers(content.get(key), count)
        if any(np.isnan(column[row]).any() for column in columns.values()):
            damaged.append(files[number].name)
    take.report_all(missing, "it is missing, so its frame has no pose")
    take.report_all(damaged, "it is cut off, is not JSON, or lacks the frame's pose, time or intrinsics")
    return columns
