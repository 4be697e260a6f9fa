"""From an image's features to the points of the scan that they may show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from calibration.registration.locate.features import Features, Landmarks
from ingest.arrays import Floats, Ints

DISTINCT_RATIO = 0.9
SAME_PLACE_M = 0.05
"""The index sees most points several times, so a match's rival is the best one that lies somewhere else."""
NEAREST = 8


class Matches(NamedTuple):
    pixels: Floats
    xyz_m: Floats


@dataclass(frozen=True)
class Candidates:
    """The landmarks that most resemble each feature of one image, best first."""

    features: Features
    xyz_m: Floats
    """(n, NEAREST, 3)"""
    squares: Floats
    """(n, NEAREST) squared distances between the descriptors."""
    picture: Ints
    """(n, NEAREST) places in `pictures`."""
    pictures: Sequence[Landmarks]

    def distinct(self) -> Matches:
        """The features that resemble one place in the whole scan and no other."""
        elsewhere = np.linalg.norm(self.xyz_m - self.xyz_m[:, :1], axis=2) > SAME_PLACE_M
        kept = self.squares[:, 0] < DISTINCT_RATIO**2 * np.where(elsewhere, self.squares, np.inf).min(1)
        return Matches(self.features.pixels[kept], self.xyz_m[kept, 0])

    def by_picture(self, count: int) -> list[Matches]:
        """Matches to each of the most similar pictures. Slower, but it keeps what repeats elsewhere in the room."""
        lead = 1 - self.squares[:, :-1] / (self.squares[:, -1:] + 1)
        votes = np.bincount(self.picture[:, :-1].ravel(), lead.ravel() ** 2)
        return [_mutual_matches(self.features, self.pictures[i]) for i in np.argsort(-votes, kind="stable")[:count]]


class Matcher:
    """Approximate nearest neighbours, so that matching an image costs the same in a building as in a room."""

    def __init__(self, pictures: Sequence[Landmarks]) -> None:
        self._pictures = [picture for picture in pictures if len(picture.xyz_m) >= NEAREST]
        if self._pictures:
            xyz_m, descriptors = map(np.concatenate, zip(*self._pictures, strict=True))
            self._xyz_m = xyz_m.astype(np.float32)
            self._picture = np.repeat(np.arange(len(self._pictures)), [len(each.xyz_m) for each in self._pictures])
            cv2.setRNGSeed(0)
            self._trees = cv2.flann.Index(descriptors.astype(np.float32), {"algorithm": 1, "trees": 4})

    def search(self, features: Features) -> Candidates:
        if not (self._pictures and len(features.pixels)):
            none = np.empty((0, NEAREST))
            nothing = Features(features.pixels[:0], features.descriptors[:0])
            return Candidates(nothing, np.empty((0, NEAREST, 3)), none, none.astype(int), [])
        nearest, squares = self._trees.knnSearch(
            features.descriptors.astype(np.float32), NEAREST, params={"checks": 64}
        )
        return Candidates(features, self._xyz_m[nearest], squares, self._picture[nearest], self._pictures)


def pooled(parts: Iterable[Matches]) -> Matches:
    """Neighbouring pictures offer a feature the same point. It counts once."""
    pixels, xyz_m = map(np.concatenate, zip(Matches(np.empty((0, 2)), np.empty((0, 3))), *parts, strict=True))
    _, first = np.unique(np.c_[pixels, np.round(xyz_m / SAME_PLACE_M)], axis=0, return_index=True)
    return Matches(pixels[first], xyz_m[first])


def _mutual_matches(features: Features, picture: Landmarks) -> Matches:
    ours, theirs = features.descriptors.astype(np.float32), picture.descriptors.astype(np.float32)
    squares = (ours**2).sum(1)[:, None] + (theirs**2).sum(1) - 2 * ours @ theirs.T
    each, best = np.arange(len(ours)), squares.argmin(1)
    mutual, least = squares.argmin(0)[best] == each, squares[each, best]
    squares[each, best] = np.inf
    kept = mutual & (least < DISTINCT_RATIO**2 * squares.min(1))
    return Matches(features.pixels[kept], picture.xyz_m[best[kept]])
