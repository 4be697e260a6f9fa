"""The scan's surface on disk. It is mapped and not read, so one view costs only the pages that it touches."""

from pathlib import Path

import numpy as np

from calibration.scan.surface import Surface
from ingest.arrays import Floats


def save_surface(folder: Path, surface: Surface, origin_m: Floats) -> None:
    folder.mkdir(parents=True)
    for name, array in {**surface._asdict(), "origin_m": origin_m}.items():
        np.save(folder / f"{name}.npy", array)


def load_surface(folder: Path) -> tuple[Surface, Floats]:
    """With its origin in the world."""
    surface = Surface(*(np.asarray(np.load(folder / f"{name}.npy", "r")) for name in Surface._fields))
    return surface, np.load(folder / "origin_m.npy")
