"""How stages hand arrays to each other."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from calibration.registration.locate.features import Landmarks

LANDMARKS = "landmarks.npz"
PLACED = "placed.npz"

Record = TypeVar("Record", bound=NamedTuple)


def save_record(folder: Path, record: "NamedTuple | None") -> None:
    """A named tuple of arrays, or nothing."""
    if record is not None:
        np.savez(folder / PLACED, **record._asdict())


def load_record(folder: Path, kind: type[Record]) -> Record | None:
    if not (folder / PLACED).exists():
        return None
    with np.load(folder / PLACED) as saved:
        return kind._make(saved[name] for name in kind._fields)


def save_landmarks(folder: Path, pictures: Sequence[Landmarks]) -> None:
    np.savez(folder / LANDMARKS, *(column for picture in pictures for column in picture))


def load_landmarks(folder: Path) -> list[Landmarks]:
    with np.load(folder / LANDMARKS) as saved:
        columns = list(saved.values())
    return list(map(Landmarks, columns[::2], columns[1::2]))
