"""Step 2 without colour: where a few seconds of the phone's depth fit the scan's shape.

Gravity gives the tilt, the walls give a few headings, and a correlation over a coarse grid gives the place.
"""

from collections.abc import Sequence

import numpy as np
from scipy import fft, ndimage

from calibration.geometry.poses import SAME_POSE_M, apart_m, inverse, pose, transform
from calibration.geometry.solver import Estimate, Problem
from calibration.registration.locate.anchors import LEAST_AGREEMENT, Anchor
from calibration.registration.refine.keyframes import Keyframe, depth_points, observe, rough_fit
from calibration.registration.refine.odometry import Odometry
from calibration.registration.refine.terms import SHARED, OdometryTerm
from calibration.scan.panorama import levelling, turn_about_z
from calibration.scan.surface import Surface
from ingest.arrays import Floats, Ints
from ingest.parallel import parallel_map

PHONE_UP = np.array([0.0, 1.0, 0.0])
"""ARKit's. A recording that is not upright finds no place, and is reported as such."""
CELL_M, SCAN_LEVEL = 0.13, 4
WINDOW, PROBES = 18, 6
"""Keyframes that are placed together, and how many of them test each guess."""
HEADINGS, PLACES, SETTLED = 3, 8, 4
GATES_M = (0.25, 0.12, 0.05)


def anchors_by_shape(
    surface: Surface, up: Floats, odometry: Odometry, rows: Ints, keyframes: Sequence[Keyframe]
) -> list[Anchor]:
    level_from_world, cubes = levelling(up), surface.level(SCAN_LEVEL)
    xyz_m, normals = (transform(level_from_world, each) for each in (surface.xyz_m[cubes], surface.normal[cubes] / 127))
    corner = xyz_m.min(0) - 1
    shape = tuple(fft.next_fast_len(int(side), True) for side in (xyz_m.max(0) + 1 - corner) / CELL_M)
    scan, bearings = _spectra(xyz_m - corner, normals, shape), _bearings(normals)
    world_from_grid = inverse(level_from_world) @ pose(np.eye(3), corner)

    def anchors_of(window: Ints) -> list[Anchor]:
        level_from_cam = levelling(PHONE_UP) @ odometry.odometry_from_cam[rows[window]]
        level_from_cam[:, :3, 3] -= level_from_cam[len(window) // 2, :3, 3].copy()
        points, facing = map(
            np.concatenate, zip(*map(_planes, [keyframes[k] for k in window], level_from_cam), strict=True)
        )
        guesses = []
        for [degrees] in _peaks(fft.irfft(fft.rfft(bearings) * fft.rfft(_bearings(facing)).conj()), HEADINGS, 20):
            for turn in map(turn_about_z, np.radians([degrees, degrees + 180])):
                turned = _spectra(transform(turn, points), transform(turn, facing), shape)
                for cell in _peaks(fft.irfftn((scan * turned.conj()).sum(0), shape), PLACES, 5):
                    guesses.append(world_from_grid @ pose(turn[:3, :3], cell * CELL_M) @ level_from_cam)

        probes = np.unique(np.linspace(0, len(window) - 1, PROBES).astype(int))
        probed, links = [keyframes[k] for k in window[probes]], odometry.links(rows[window[probes]])
        guesses.sort(key=lambda guess: -sum(map(rough_fit, [surface] * len(probed), probed, guess[probes])))
        anchors: list[Anchor] = []
        for guess in guesses[:SETTLED]:
            poses, fit = settle_by_depth(surface, probed, guess[probes], links)
            middle = len(probes) // 2
            if fit >= LEAST_AGREEMENT and all(apart_m(poses[middle], each[1]) > SAME_POSE_M for each in anchors):
                anchors.append(Anchor(int(window[probes[middle]]), poses[middle], fit))
        return anchors

    with_depth = np.flatnonzero([each.z_m is not None for each in keyframes])
    unbroken = np.split(with_depth, np.flatnonzero(np.diff(odometry.jumps_before[rows[with_depth]])) + 1)
    windows = [each for keys in unbroken if len(keys) for each in np.array_split(keys, len(keys) // WINDOW + 1)]
    return [anchor for each in parallel_map(anchors_of, windows) for anchor in each]


def settle_by_depth(
    surface: Surface, keyframes: Sequence[Keyframe], world_from_cam: Floats, links: Sequence[OdometryTerm]
) -> tuple[Floats, float]:
    """The poses, and the share of the depth that then lies on the scan, less twice the share behind it."""
    estimate = Estimate(world_from_cam, np.zeros(SHARED))
    for gate_m in GATES_M:
        evidence = [
            observe(surface, k, each, estimate.world_from_cam[k], estimate.shared, None, gate_m)
            for k, each in enumerate(keyframes)
        ]
        estimate = Problem([*links, *(each.depth for each in evidence)], np.zeros(SHARED)).solve(estimate, 3)
    return estimate.world_from_cam, float(
        np.nan_to_num([each.on_scan - 2 * each.beyond_scan for each in evidence]).mean()
    )


def _planes(keyframe: Keyframe, level_from_cam: Floats) -> tuple[Floats, Floats]:
    """Points of the depth map, and their normals."""
    assert keyframe.z_m is not None
    grid = depth_points(keyframe.lens, keyframe.z_m)[::2, ::2]
    normals = np.cross(grid[2:, 1:-1] - grid[:-2, 1:-1], grid[1:-1, 2:] - grid[1:-1, :-2])
    lengths = np.linalg.norm(normals, axis=-1)
    known = (lengths > 0) & np.isfinite(grid[1:-1, 1:-1, 2])
    return transform(level_from_cam, grid[1:-1, 1:-1][known]), normals[known] / lengths[known, None] @ level_from_cam[
        :3, :3
    ].T


def _bearings(normals: Floats) -> Floats:
    """(180,) how much wall runs each way."""
    degrees = np.round(np.degrees(np.arctan2(normals[:, 1], normals[:, 0]))).astype(int) % 180
    return ndimage.gaussian_filter1d(np.bincount(degrees, np.abs(normals[:, 2]) < 0.3, 180), 2, mode="wrap")


def _spectra(xyz_m: Floats, normals: Floats, shape: tuple[int, ...]) -> np.ndarray:
    """Of each cell's mean products of normal components. Two grids' products sum to the normals' squared cosine."""
    cells = np.ravel_multi_index(np.floor(xyz_m / CELL_M).astype(int).T, shape, mode="wrap")
    x, y, z = normals.T
    counts = np.maximum(np.bincount(cells, minlength=int(np.prod(shape))), 1)
    grids = [np.bincount(cells, each, len(counts)) / counts for each in (x * x, y * y, z * z, np.sqrt(2) * x * y)]
    return fft.rfftn(np.array(grids, np.float32).reshape(-1, *shape), axes=(1, 2, 3))


def _peaks(scores: Floats, count: int, apart: int) -> Ints:
    """(count, dimensions) the highest local maxima of a grid that wraps around."""
    tops = np.flatnonzero(scores == ndimage.maximum_filter(scores, apart, mode="wrap"))
    return np.transpose(np.unravel_index(tops[np.argsort(-scores.flat[tops], kind="stable")[:count]], scores.shape))
