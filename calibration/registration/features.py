"""SIFT features, and landmarks: features that know their point on the scan."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np

from calibration.lens.model import Lens, fitted_size, rays_of, size_of
from calibration.poses import transform
from calibration.scan.render import Rendering
from ingest.arrays import Bytes, Floats, Ints

DETECTION_PX = 600
"""Features only have to bring a pose within reach of the patches, which then use the full image."""
MOST_FEATURES = 1200
LEAST_CONTRAST = 0.006
"""A seventh of OpenCV's default: rooms are mostly plain, and a scan's colour is soft."""
DISTINCT_RATIO = 0.9
SAME_PLACE_M = 0.05
"""The index sees most points several times, so a match's rival is the best one that lies somewhere else."""
CANDIDATES = 5


class Features(NamedTuple):
    pixels: Floats
    """(n, 2) in the image as it was given."""
    descriptors: Bytes
    """(n, 128) RootSIFT."""


class Landmarks(NamedTuple):
    """The features of one picture whose pose is known."""

    xyz_m: Floats
    descriptors: Bytes


class Matches(NamedTuple):
    pixels: Floats
    xyz_m: Floats


NO_MATCHES = Matches(np.empty((0, 2)), np.empty((0, 3)))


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


def pooled(parts: Iterable[Matches]) -> Matches:
    """Neighbouring pictures offer a feature the same point. It counts once."""
    pixels, xyz_m = (np.concatenate(column) for column in zip(NO_MATCHES, *parts, strict=True))
    _, first = np.unique(np.c_[pixels, np.round(xyz_m / SAME_PLACE_M)], axis=0, return_index=True)
    return Matches(pixels[first], xyz_m[first])


class Matcher:
    """Approximate nearest neighbours, so that matching an image costs the same in a building as in a room."""

    def __init__(self, pictures: Sequence[Landmarks]) -> None:
        self._pictures = [picture for picture in pictures if len(picture.xyz_m) >= CANDIDATES]
        if self._pictures:
            self._xyz_m, descriptors = map(np.concatenate, zip(*self._pictures, strict=True))
            self._picture_of = np.repeat(np.arange(len(self._pictures)), [len(p.xyz_m) for p in self._pictures])
            cv2.setRNGSeed(0)
            self._trees = cv2.flann.Index(descriptors.astype(np.float32), {"algorithm": 1, "trees": 4})

    def match(self, features: Features) -> Matches:
        """The features that resemble one place in the whole scan and no other."""
        if not self._pictures or not len(features.pixels):
            return NO_MATCHES
        nearest, squares = self._search(features)
        points = self._xyz_m[nearest]
        elsewhere = np.linalg.norm(points - points[:, :1], axis=2) > SAME_PLACE_M
        distinct = squares[:, 0] < DISTINCT_RATIO**2 * np.where(elsewhere, squares, np.inf).min(1)
        return Matches(features.pixels[distinct], points[distinct, 0])

    def match_each(self, features: Features, count: int) -> list[Matches]:
        """Matches to each of the most similar pictures. Slower, but it keeps what repeats elsewhere in the room."""
        if not self._pictures or not len(features.pixels):
            return []
        nearest, squares = self._search(features)
        lead = 1 - squares[:, :-1] / (squares[:, -1:] + 1)
        votes = np.bincount(self._picture_of[nearest[:, :-1]].ravel(), lead.ravel() ** 2, len(self._pictures))
        return [_mutual_matches(features, self._pictures[i]) for i in np.argsort(-votes, kind="stable")[:count]]

    def _search(self, features: Features) -> tuple[Ints, Floats]:
        found: Any = self._trees.knnSearch(features.descriptors.astype(np.float32), CANDIDATES, params={"checks": 64})
        return found


def _mutual_matches(features: Features, picture: Landmarks) -> Matches:
    ours, theirs = features.descriptors.astype(np.float32), picture.descriptors.astype(np.float32)
    squares = (ours**2).sum(1)[:, None] + (theirs**2).sum(1) - 2 * ours @ theirs.T
    each, best = np.arange(len(ours)), squares.argmin(1)
    mutual, least = squares.argmin(0)[best] == each, squares[each, best]
    squares[each, best] = np.inf
    kept = mutual & (least < DISTINCT_RATIO**2 * squares.min(1))
    return Matches(features.pixels[kept], picture.xyz_m[best[kept]])
