"""The scan's surface on disk. It is mapped and not read, so one view costs only the pages that it touches."""

from pathlib import Path

import numpy as np

from calibration.scan.surface import Surface
from ingest.arrays import Floats
from ingest.parallel import parallel_map


def save_surface(folder: Path, surface: Surface, origin_m: Floats) -> None:
    folder.mkdir(parents=True)
    arrays = {**surface._asdict(), "origin_m": origin_m}
    list(parallel_map(lambda name: np.save(folder / f"{name}.npy", arrays[name]), arrays))


def load_surface(folder: Path) -> tuple[Surface, Floats]:
    """With its origin in the world."""
    surface = Surface(*(np.asarray(np.load(folder / f"{name}.npy", "r")) for name in Surface._fields))
    return surface, np.load(folder / "origin_m.npy")
