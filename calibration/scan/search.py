"""Where one station stood relative to another, with no pose to start from.

Scanners stand nearly level, which leaves a heading and a shift. Walls propose headings, floor plans laid over each
other propose shifts, and ICP settles each proposal. Empty space and brightness then choose, or refuse to.
"""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np
from scipy import fft, ndimage

from calibration.geometry.poses import inverse, step_between
from calibration.scan.icp import FROM_AFAR, adjust_pair
from calibration.scan.panorama import Fit, carried, fit_of, levelling, turn_about_z
from calibration.scan.sample import Sample
from ingest.arrays import Floats, Ints

CELL_M, CELLS = 0.1, 256
"""The plans that are laid over each other reach 12.8 m from their scanners."""
HEADINGS, SHIFTS, SETTLED = 6, 4, 6
"""Peaks that are followed up: a box has four headings. Then the proposals that get ICP."""
BAND_M, REPULSION = 0.3, 4.0
"""Around the scanner's height, a cell of wall in the other's empty space undoes about one that matches."""
CEILING = 0.3
"""Its weight beside the floor's: rooms that share a floor have ceilings of their own."""
ROUGH_M, ROUGH_CONFLICT = 0.15, 0.25
LEAST_OVERLAP, LEAST_RIVAL, LEAST_FIRMNESS = 0.12, 0.04, 0.005
"""A pose needs more shared surface to be believed than to cast doubt on another."""
MOST_CONFLICT, MOST_DISCORD = 0.04, 0.05
"""A door or a person that moved between two scans stays below these. Another room does not."""
LEAD, LEAD_SHARE = 2.0, 0.003
"""A rival pose must have this many times the contradictions of the best, and this share more."""
SAME_POSE = 0.05
"""Metres or radians."""


class Choice(NamedTuple):
    pose: Floats | None
    ambiguous: bool = False
    """Whether there is no pose because several fit."""


class _Level(NamedTuple):
    """A station's flat cells, stood upright."""

    level_from_view: Floats
    wall_m: Floats
    wall_normal: Floats
    heights: Floats
    """(2, CELLS) how much surface faces up, and down, at each height."""
    horizon_m: Floats
    """(n, 3) all the way round: how far the room is empty at about the scanner's height."""
    rim_m: Floats
    """(n, 3) the walls at that height."""


def candidate_poses(a: Sample, b: Sample) -> list[Floats]:
    """Each `b_from_a` under which the two roughly fit, to about a millimetre."""
    pair = a.panorama, b.panorama
    rough = [(fit_of(*pair, pose, ROUGH_M, 500), pose) for pose in _proposals(_level(a), _level(b))]
    rough = [(fit, pose) for fit, pose in rough if fit.overlap > LEAST_RIVAL and fit.conflict < ROUGH_CONFLICT]
    rough.sort(key=lambda each: each[0].conflict - 0.1 * each[0].overlap)
    return [adjust_pair(*pair, pose, FROM_AFAR) for _, pose in rough[:SETTLED]]


def choose(candidates: Iterable[tuple[Fit, Floats]]) -> Choice:
    """The pose that little contradicts, if there is only one.

    Overlap must not choose: in a symmetric room the wrong pose can put two scanners on one spot.
    """
    fits = sorted(
        (each for each in candidates if each[0].overlap > LEAST_RIVAL), key=lambda each: each[0].contradiction
    )
    good = [(fit, pose) for fit, pose in fits if fit.conflict < MOST_CONFLICT and fit.discord < MOST_DISCORD]
    if not (good := [(fit, pose) for fit, pose in good if fit.overlap > LEAST_OVERLAP]):
        return Choice(None)
    best, pose = good[0]
    rivals = [fit for fit, other in fits if not same_pose(pose, other)]
    if best.firmness < LEAST_FIRMNESS or any(f.contradiction < LEAD * best.contradiction + LEAD_SHARE for f in rivals):
        return Choice(None, ambiguous=True)
    return Choice(pose)


def same_pose(one: Floats, other: Floats) -> bool:
    return bool(np.abs(step_between(one, other)).max() < SAME_POSE)


def outdone(a: Sample, b: Sample, b_from_a: Floats) -> bool:
    """Whether another pose is clearly better than this one, as when a symmetric room was registered back to front."""
    poses = [b_from_a, *candidate_poses(a, b)]
    best = choose((fit_of(a.panorama, b.panorama, pose), pose) for pose in poses).pose
    return best is not None and not same_pose(best, b_from_a)


def _level(sample: Sample) -> _Level:
    level_from_view, panorama = levelling(sample.up), sample.panorama
    cells = np.flatnonzero(panorama.flat)
    xyz_m, normal = carried(level_from_view, panorama.xyz_m[cells]), carried(level_from_view, panorama.normal[cells])
    within = np.abs(xyz_m).max(1) < CELL_M * CELLS / 2
    wall = np.flatnonzero(within & (np.abs(normal[:, 2]) < 0.3))[::2]
    heights = [np.bincount(_bins(xyz_m[within & (sign * normal[:, 2] > 0.9), 2] * 4), None, CELLS) for sign in (1, -1)]
    rim_m = xyz_m[wall][np.abs(xyz_m[wall, 2]) < BAND_M / 2]
    weighted = np.sqrt(heights) * [[1], [CEILING]]
    return _Level(level_from_view, xyz_m[wall], normal[wall], weighted, _horizon(xyz_m[within]), rim_m)


def _horizon(xyz_m: Floats) -> Floats:
    x, y, _ = xyz_m[np.abs(xyz_m[:, 2]) < BAND_M].T
    around = np.radians(np.arange(0, 360, 2))
    reach_m = np.full(len(around), np.inf)
    np.minimum.at(reach_m, np.round(np.arctan2(y, x) / around[1]).astype(int) % len(around), np.hypot(x, y))
    reach_m = (np.nan_to_num(reach_m, posinf=0) - 2 * CELL_M).clip(0)
    return reach_m[:, None] * np.c_[np.cos(around), np.sin(around), 0 * around]


def _bins(metres: Floats) -> Ints:
    return np.floor(metres / CELL_M).astype(int) % CELLS


def _proposals(a: _Level, b: _Level) -> list[Floats]:
    [[rise]] = _peaks(_correlation(_spectra(a.heights), _spectra(b.heights)), 1, 1)
    headings = _peaks(_correlation(_spectra(_bearings(a)), _spectra(_bearings(b))), HEADINGS, 21)
    target = _spectra(_plans(b, np.eye(4)))[[0, 1, 3, 2]] * np.array([1, 1, -REPULSION, -REPULSION])[:, None, None]
    proposals: list[Floats] = []
    for [heading_deg] in headings:
        turn = turn_about_z(np.radians(heading_deg))
        for shift in _peaks(_correlation(_spectra(_plans(a, turn)), target), SHIFTS, 7):
            turn[:3, 3] = np.r_[shift, rise / 4] * CELL_M
            proposals.append(inverse(b.level_from_view) @ turn @ a.level_from_view)
    return proposals


def _bearings(level: _Level) -> Floats:
    """(1, 360) how much wall faces each way."""
    degrees = np.degrees(np.arctan2(level.wall_normal[:, 1], level.wall_normal[:, 0]))
    counts = np.bincount(np.round(degrees).astype(int) % 360, minlength=360)
    return ndimage.gaussian_filter1d(np.sqrt(counts), 1, mode="wrap")[None]


def _plans(level: _Level, turn: Floats) -> Floats:
    """(4, CELLS, CELLS) from above: the x and y of the walls' normals, which attract their like; then the rim and
    the empty space, which repel each other.
    """
    x, y = _bins(carried(turn, level.wall_m)[:, :2]).T
    cells, normal = x * CELLS + y, carried(turn, level.wall_normal)
    scale = np.bincount(cells, minlength=CELLS**2).clip(1) ** -0.75
    plans = [(np.bincount(cells, normal[:, k], CELLS**2) * scale).reshape(CELLS, -1) for k in range(2)]
    rim, empty = np.zeros((2, CELLS, CELLS), np.float32)
    rim[tuple(_bins(carried(turn, level.rim_m)[:, :2]).T)] = 1
    cv2.fillPoly(empty, [(carried(turn, level.horizon_m)[:, 1::-1] / CELL_M + CELLS / 2).astype(np.int32)], 1)
    walls = [cv2.GaussianBlur(plan.astype(np.float32), (3, 3), 0) for plan in plans]
    return np.array([*walls, rim, fft.ifftshift(empty)])


def _spectra(channels: Floats) -> np.ndarray:
    return fft.rfftn(channels, axes=range(1, channels.ndim))


def _correlation(moving: np.ndarray, fixed: np.ndarray) -> Floats:
    return fft.irfftn((moving.conj() * fixed).sum(0))


def _peaks(scores: Floats, count: int, apart: int) -> Ints:
    """(count, dimensions) signed shifts, best first."""
    places = np.argwhere(scores == ndimage.maximum_filter(scores, apart, mode="wrap"))
    best = places[np.argsort(-scores[tuple(places.T)], kind="stable")[:count]]
    return (best + len(scores) // 2) % len(scores) - len(scores) // 2
