"""SIFT features, and landmarks: features that know their point on the scan."""

from typing import NamedTuple

import cv2
import numpy as np

from calibration.geometry.lens import Lens, fitted_size, rays_of, size_of
from calibration.geometry.poses import transform
from calibration.scan.render import Rendering
from ingest.arrays import Bytes, Floats

DETECTION_PX = 512
"""Features only have to bring a pose within reach of the patches, which then use the full image."""
MOST_FEATURES = 1200
LEAST_CONTRAST = 0.006
"""A seventh of OpenCV's default: rooms are mostly plain, and a scan's colour is soft."""


class Features(NamedTuple):
    pixels: Floats
    """(n, 2) in the image as it was given."""
    descriptors: Bytes
    """(n, 128) RootSIFT."""


class Landmarks(NamedTuple):
    """The features of one picture whose pose is known."""

    xyz_m: Floats
    descriptors: Bytes


def detect(image: Bytes, mask: Bytes | None = None) -> Features:
    """`mask` needs an image that is no larger than `DETECTION_PX`."""
    size = image.shape[1], image.shape[0]
    small = cv2.resize(image, fitted_size(size, DETECTION_PX), interpolation=cv2.INTER_AREA)
    sift = cv2.SIFT.create(MOST_FEATURES, contrastThreshold=LEAST_CONTRAST, enable_precise_upscale=True)
    keypoints, descriptors = sift.detectAndCompute(small, mask)
    if not keypoints:
        return Features(np.empty((0, 2)), np.empty((0, 128), np.uint8))
    pixels = (np.array([keypoint.pt for keypoint in keypoints]) + 0.5) * np.divide(size, small.shape[::-1])
    rooted = np.sqrt(descriptors / (descriptors.sum(1, keepdims=True) + 1e-9))
    return Features(pixels, np.minimum(512 * rooted, 255).astype(np.uint8))


def lift(features: Features, lens: Lens, world_from_cam: Floats, rendering: Rendering) -> Landmarks:
    """Put a posed image's features on the scan. The rendering shows the same view, at any resolution."""
    rays = rays_of(lens, features.pixels)
    u, v = (features.pixels * np.divide(rendering.range_m.shape[::-1], size_of(lens))).astype(int).T
    planes = rendering.planes[v, u]
    facing = -(planes[:, :3] * rays).sum(1)
    solid = facing > 0.15  # False for a hole in the scan too
    ranges = planes[solid, 3] / facing[solid]
    return Landmarks(transform(world_from_cam, rays[solid] * ranges[:, None]), features.descriptors[solid])
