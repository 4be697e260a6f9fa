"""The scan's surface on disk. It is mapped and not read, so one view costs only the pages that it touches."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from calibration.geometry.lens import Lens
from calibration.scan.render import Rendering, render
from calibration.scan.surface import Surface
from ingest.arrays import Floats
from ingest.parallel import parallel_map


class ScanSurface(NamedTuple):
    """A surface with its place in the world.

    The surface holds single-precision positions about an origin near the room, as the world's own origin may be
    hundreds of kilometres away. The methods here move between the two frames.
    """

    surface: Surface
    origin_m: Floats

    def render(self, lens: Lens, world_from_cam: Floats) -> Rendering:
        """The scan as a camera sees it."""
        return render(self.surface, lens, self.local_poses(world_from_cam))

    def local_poses(self, world_from_cam: Floats) -> Floats:
        """(..., 4, 4) poses of the world, in the surface's frame."""
        poses = world_from_cam.copy()
        poses[..., :3, 3] -= self.origin_m
        return poses

    def local_points(self, world_m: Floats) -> Floats:
        """(..., 3) points of the world, in the surface's frame."""
        return world_m - self.origin_m

    def world_points(self, local_m: Floats) -> Floats:
        """(..., 3) points of the surface's frame, in the world."""
        return local_m + self.origin_m


def save_surface(folder: Path, surface: Surface, origin_m: Floats) -> None:
    folder.mkdir(parents=True)
    arrays = {**surface._asdict(), "origin_m": origin_m}
    list(parallel_map(lambda name: np.save(folder / f"{name}.npy", arrays[name]), arrays))


def load_surface(folder: Path) -> ScanSurface:
    surface = Surface(*(np.asarray(np.load(folder / f"{name}.npy", "r")) for name in Surface._fields))
    return ScanSurface(surface, np.load(folder / "origin_m.npy"))
