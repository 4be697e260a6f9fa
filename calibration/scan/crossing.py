"""Whether two merged clouds cut through each other, as one room does that was exported in two frames.

With no scanner, nothing proves that a space is empty. But above the furniture, a room is.
"""

import cv2
import numpy as np

from ingest.arrays import Bools, Floats

COLUMN_M = 0.3
"""A place is inside a cloud if that has a floor and a ceiling in its column and in the eight around it."""
MOST_COLUMNS = 1000
"""Along a side. Past that, columns grow."""
CLEAR_M = 0.3
"""From the ceiling, and from the other cloud's points on top of their spacing. More than a wall is thick."""
CROSSING_SHARE, LEAST_POINTS = 0.1, 30
"""Of the upper walls that lie on or in the other cloud. Shifted along a room, one wall of three does so."""
PROBES = 10_000


def cross(a_m: Floats, b_m: Floats) -> bool:
    """Of (n, 3) points in one upright frame. It must hold both ways: one cloud may well show what the other missed."""
    return _stands_in(a_m, b_m) and _stands_in(b_m, a_m)


def _stands_in(a_m: Floats, b_m: Floats) -> bool:
    probes_m = a_m[:: 1 + len(a_m) // PROBES]
    upper, inside = _above_furniture(probes_m, b_m)
    if inside.sum() < LEAST_POINTS:
        return False
    from scipy.spatial import KDTree  # Slow to load, and clouds that agree seldom get here.

    tree = KDTree(b_m)
    distance_m, nearest = tree.query(probes_m[upper])
    spacing_m = tree.query(b_m[nearest], k=[5])[0][:, 0]
    on_surface = distance_m < CLEAR_M + spacing_m
    astray = int((inside[upper] & ~on_surface).sum())
    return astray >= LEAST_POINTS and astray > CROSSING_SHARE * (astray + on_surface.sum())


def _above_furniture(probes_m: Floats, cloud_m: Floats) -> tuple[Bools, Bools]:
    """Which probes lie in the upper half of the cloud's rooms with their walls, and which well within the walls."""
    corner_m = cloud_m[:, :2].min(0)
    column_m = max(COLUMN_M, float(np.ptp(cloud_m[:, :2], axis=0).max()) / MOST_COLUMNS)
    # Two empty columns all round take the probes that lie outside.
    own, theirs = (np.floor((xyz[:, :2] - corner_m) / column_m).astype(int) + 2 for xyz in (cloud_m, probes_m))
    shape = own.max(0) + 3
    ceiling_m, floor_m = np.full(shape, -np.inf), np.full(shape, np.inf)
    np.maximum.at(ceiling_m, tuple(own.T), cloud_m[:, 2])
    np.minimum.at(floor_m, tuple(own.T), cloud_m[:, 2])
    at, around, z_m = tuple(theirs.clip(0, shape - 1).T), np.ones((3, 3), np.uint8), probes_m[:, 2]
    top_m, bottom_m = cv2.dilate(ceiling_m, around)[at], cv2.erode(floor_m, around)[at]
    upper = (z_m - bottom_m > top_m - z_m) & (z_m < top_m - CLEAR_M)
    within = (z_m > cv2.dilate(floor_m, around)[at]) & (z_m < cv2.erode(ceiling_m, around)[at] - CLEAR_M)
    return upper, upper & within
