"""How stages hand arrays to each other."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from calibration.registration.locate.features import Landmarks

LANDMARKS = "landmarks.npz"


def save_landmarks(folder: Path, pictures: Sequence[Landmarks]) -> None:
    np.savez(folder / LANDMARKS, *(column for picture in pictures for column in picture))


def load_landmarks(folder: Path) -> list[Landmarks]:
    with np.load(folder / LANDMARKS) as saved:
        columns = list(saved.values())
    return list(map(Landmarks, columns[::2], columns[1::2]))
