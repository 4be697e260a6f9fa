"""Step 1: pictures of the scan, whose features become the landmarks that images are matched to."""

from collections.abc import Callable

import cv2
import numpy as np

from calibration.geometry.lens import ideal_lens
from calibration.geometry.poses import pose
from calibration.registration.locate.features import Landmarks, detect, lift
from calibration.scan.render import Rendering, render
from calibration.scan.surface import Surface
from calibration.scan.viewpoints import FACES
from ingest.arrays import Bytes, Floats
from ingest.parallel import parallel_map

FACE = ideal_lens((480, 480), 212)
"""Six of these, 97 degrees wide, cover a viewpoint with some overlap, about as finely as features are detected."""
LEAST_FILLED = 0.04


def build_index(surface: Surface, viewpoints_m: Floats, advance: Callable[[int], None]) -> list[Landmarks]:
    """Advances by one for each viewpoint and face."""

    def landmarks(world_from_cam: Floats) -> Landmarks | None:
        rendering = render(surface, FACE, world_from_cam)
        advance(1)
        if np.isfinite(rendering.range_m).mean() < LEAST_FILLED:
            return None
        return lift(detect(*_without_holes(rendering)), FACE, world_from_cam, rendering)

    poses = [pose(face, centre) for centre in viewpoints_m for face in FACES]
    return [picture for picture in parallel_map(landmarks, poses) if picture]


def _without_holes(rendering: Rendering) -> tuple[Bytes, Bytes]:
    """The picture with its holes blurred over, since their rims would be its strongest features; and its mask."""
    solid = np.isfinite(rendering.range_m)
    grey = cv2.cvtColor(rendering.rgb, cv2.COLOR_RGB2GRAY)
    known = np.dstack([grey, solid]).astype(np.float32)
    near = np.sum([cv2.blur(known, (side, side)) / side**2 for side in (3, 9, 31, 101)], axis=0)
    filled = np.where(solid, grey, near[..., 0] / (near[..., 1] + 1e-12))
    return np.clip(filled, 0, 255).astype(np.uint8), solid.astype(np.uint8)
