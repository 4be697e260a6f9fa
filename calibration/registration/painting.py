"""Colour for a scan that has none, from the phone's placed frames, so that photos can be aligned to it as usual."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.geometry.lens import half_angle, pixels_of, size_of
from calibration.geometry.poses import inverse, transform
from calibration.registration.locate.features import Landmarks, detect, lift
from calibration.registration.refine.comparison import guide_for
from calibration.registration.refine.keyframes import Keyframe
from calibration.registration.refine.patches import plain_planes
from calibration.scan.surface import Surface, build_surface, cut
from calibration.scan.voxels import voxelise
from ingest.arrays import Floats, Ints
from ingest.parallel import parallel_map

VOXELS_PER_POINT = 8
"""Frames placed by depth alone agree to about a centimetre, so finer points would hold no more."""
ON_SURFACE_M, SAME_DEPTH_M = 0.03, 0.15


def paint(surface: Surface, views: Sequence[tuple[Keyframe, Floats]]) -> Surface | None:
    """The part of the scan that keyframes at these poses show, in their grey."""

    def strokes(view: tuple[Keyframe, Floats]) -> tuple[Ints, Floats, Floats]:
        (image_of, lens, _, z_m), world_from_cam = view
        image, guide = image_of(), guide_for(surface, lens, world_from_cam)
        planes = plain_planes(guide)
        if z_m is not None:
            planes[guide.z_m - cv2.resize(z_m, planes.shape[1::-1]) > SAME_DEPTH_M] = np.nan
        nodes = cut(surface, world_from_cam, half_angle(lens), 0.0, VOXELS_PER_POINT)[:, 0]
        points = transform(inverse(world_from_cam), surface.xyz_m[nodes])
        across = pixels_of(lens, points) / size_of(lens)
        # Fading to the borders hides the steps in exposure from frame to frame.
        fade = np.clip(np.minimum(across, 1 - across), 0, None).prod(1)
        nodes, points, across, fade = (each[fade > 0] for each in (nodes, points, across, fade))
        under = planes[tuple((across[:, ::-1] * planes.shape[:2]).astype(int).T)]
        seen = np.abs((under[:, :3] * points).sum(1) + under[:, 3]) < ON_SURFACE_M
        grey = cv2.blur(image, (3, 3))[tuple((across[seen, ::-1] * image.shape).astype(int).T)]
        return nodes[seen], grey, (fade[seen] / points[seen, 2]) ** 2

    sums, weights = np.zeros(len(surface.rgb)), np.zeros(len(surface.rgb))
    for nodes, grey, weight in parallel_map(strokes, views):
        sums[nodes] += weight * grey
        weights[nodes] += weight
    painted = np.flatnonzero(weights)
    if not len(painted):
        return None
    rgb = np.round(sums[painted] / weights[painted]).astype(np.uint8).repeat(3).reshape(-1, 3)
    return build_surface(voxelise(surface.xyz_m[painted], rgb, np.ones(len(painted), np.float32)))


def landmarks_of(surface: Surface, keyframe: Keyframe, world_from_cam: Floats) -> Landmarks:
    guide = guide_for(surface, keyframe.lens, world_from_cam)
    return lift(detect(keyframe.image()), keyframe.lens, world_from_cam, guide)
