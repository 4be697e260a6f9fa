"""The files that say what really happened: a CSV table for each instrument, and `facts.json`."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from simulation.common import Array, position_and_quaternion

POSE_COLUMNS = ("tx", "ty", "tz", "qx", "qy", "qz", "qw")

Row = dict[str, str]
Table = dict[str, Row]


@dataclass(frozen=True)
class Shot:
    """One station, photo or video frame."""

    room_from_instrument: Array
    cells: dict[str, object]


def write_shots(path: Path, shots: Sequence[Shot], world_from_room: Array) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow([*shots[0].cells, *POSE_COLUMNS])
        for shot in shots:
            pose = position_and_quaternion(world_from_room @ shot.room_from_instrument)
            table.writerow([*shot.cells.values(), *(f"{number:.9f}" for number in pose)])


def read_table(path: Path, key: str) -> Table:
    """Rows by their `key` cell; none if the file is absent."""
    if not path.exists():
        return {}
    with path.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    table = {row[key]: row for row in rows}
    if len(table) < len(rows):
        raise ValueError(f"{path} has two rows with the same {key}.")
    return table
