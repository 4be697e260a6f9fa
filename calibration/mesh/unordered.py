"""Normals for points that came without a grid: a plane through each one's neighbours, turned to the open air."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from calibration.geometry.lens import ideal_lens
from calibration.geometry.poses import pose, transform
from calibration.mesh.cloud import POINT, Cloud, Tiles, chosen, concatenated, pooled, write_tiles
from calibration.scan.render import render
from calibration.scan.surface import STRAY_SPACING, Surface, plane_normals
from calibration.scan.viewpoints import ALL_AROUND, FACES, choose_viewpoints
from ingest.arrays import Bools, Floats, Ints
from ingest.parallel import parallel_map

NEIGHBOURS = 20
REACH_SHARE = 0.45
"""Of the distance to the furthest neighbour, which is two and a half times the spacing."""
LEAST_COSINE = 0.05
"""A plane that the scanner would have seen at over 87 degrees is a streak of mixed pixels."""
VIEW = ideal_lens((256, 256), 128)
CAMERA_SPACING_M = 1.5
GUIDE_M = 0.01
"""How finely guides are kept, and how near to a point's plane one must lie: less than a table top is thick."""
GUIDE_REACH_M, VOTERS = 0.06, 4
KNOWN_STRIDE = 23
ALIKE = 0.7
"""The cosine above which two normals are of one surface."""
SPREAD_ROUNDS = 60


def fit_planes(cloud: Cloud) -> tuple[Bools, Ints]:
    """Sets normals of either sign, and reaches. Returns which points are no strays, and (n, k) neighbours."""
    xyz_m = np.ascontiguousarray(cloud["xyz_m"])
    distance_m, neighbours = KDTree(xyz_m, balanced_tree=False).query(xyz_m, NEIGHBOURS)
    furthest_m = distance_m[:, -1]
    cloud["normal"], cloud["reach_m"] = plane_normals(xyz_m, neighbours), REACH_SHARE * furthest_m
    # A stray's neighbours lie on a surface, and so much closer to their own.
    return furthest_m <= STRAY_SPACING / 2 * furthest_m[neighbours].min(axis=1), neighbours


def face_scanner(cloud: Cloud, scanner_m: Floats) -> Bools:
    """Returns which points the scanner can have seen."""
    to_scanner = scanner_m - cloud["xyz_m"]
    facing = _dot(cloud["normal"] / 127, to_scanner)
    cloud["normal"][facing < 0] *= -1
    return np.abs(facing) > LEAST_COSINE * np.linalg.norm(to_scanner, axis=1)


class Guides:
    """What places in free space see of a scan that has no stations. It says which side of a surface is the front."""

    def __init__(self, surface: Surface, cameras_m: Floats, folder: Path) -> None:
        """`cameras_m` are (n, 3) places where photos or frames were taken, and so certainly in front of the scan."""
        spread = np.sort(np.unique(cameras_m // CAMERA_SPACING_M, axis=0, return_index=True)[1])
        self._viewpoints_m: list[Floats] = []
        folder.mkdir()
        write_tiles(folder, self._consistent(surface, np.r_[cameras_m[spread], _free_places(surface)]), GUIDE_M)
        self._tiles = Tiles(folder)

    def orient(self, cloud: Cloud, neighbours: Ints) -> None:
        """Points that no guide decides follow their neighbours, and failing that face the nearest viewpoint."""
        xyz_m, normal = cloud["xyz_m"], cloud["normal"] / np.float32(127)
        guides = self._tiles.within(xyz_m.min(axis=0) - GUIDE_REACH_M, xyz_m.max(axis=0) + GUIDE_REACH_M)
        agreement = np.einsum("ij,ikj->ik", normal, normal[neighbours]) ** 3
        sign = np.sign(_dot(agreement, _votes(cloud, guides)[neighbours]))
        for _ in range(SPREAD_ROUNDS):
            undecided = np.flatnonzero(sign == 0)
            sign[undecided] = np.sign(_dot(agreement[undecided], sign[neighbours[undecided]]))
            if not sign[undecided].any():
                break
        middle_m = xyz_m.mean(axis=0)
        viewpoint_m = min(self._viewpoints_m, key=lambda each: float(np.linalg.norm(each - middle_m)))
        cloud["normal"][np.where(sign == 0, _dot(normal, viewpoint_m - xyz_m), sign) < 0] *= -1

    def _consistent(self, surface: Surface, viewpoints_m: Floats) -> Iterator[Cloud]:
        """A place that mostly sees the backs of what earlier ones saw is behind a wall, and is passed over."""
        known = np.empty(0, POINT)
        for viewpoint_m in viewpoints_m:
            views = parallel_map(partial(_seen, surface), [pose(face, viewpoint_m) for face in FACES])
            seen = pooled(concatenated(views), GUIDE_M)
            sample = seen[::KNOWN_STRIDE].copy()
            if _votes(sample, known).sum() >= 0:
                self._viewpoints_m.append(viewpoint_m)
                known = concatenated([known, sample])
                yield seen


def _free_places(surface: Surface) -> Floats:
    """(n, 3), those with most room around them first: from outside little is hit, and inside furniture all is near."""

    def roominess_m(place_m: Floats) -> float:
        return float(np.percentile(np.nan_to_num(render(surface, ALL_AROUND, pose(np.eye(3), place_m)).range_m), 40))

    middle_m = surface.xyz_m[0]  # For a room so small that the search finds no place in it.
    return np.array(sorted([*choose_viewpoints(surface), middle_m], key=roominess_m, reverse=True), float)


def _votes(cloud: Cloud, guides: Cloud) -> Floats:
    """1 for a normal that the nearest guides bear out, -1 for one that they turn over, and 0 if they cannot say."""
    if not len(guides):
        return np.zeros(len(cloud))
    distance_m, nearest = KDTree(guides["xyz_m"]).query(cloud["xyz_m"], VOTERS, distance_upper_bound=GUIDE_REACH_M)
    voters, normal = guides.take(nearest, mode="clip"), cloud["normal"] / np.float32(127)
    cosine = np.einsum("ij,ikj->ik", normal, voters["normal"]) / 127
    offset_m = np.einsum("ij,ikj->ik", normal, voters["xyz_m"] - cloud["xyz_m"][:, None])
    same_surface = np.isfinite(distance_m) & (abs(cosine) > ALIKE) & (abs(offset_m) < GUIDE_M)
    return np.sign(_dot(cosine, same_surface))


def _seen(surface: Surface, world_from_cam: Floats) -> Cloud:
    view = render(surface, VIEW, world_from_cam)
    hit = np.isfinite(view.range_m)
    rays, normal = view.rays[hit], view.normal[hit]
    cloud = np.zeros(len(rays), POINT)
    cloud["xyz_m"] = transform(world_from_cam, rays * view.range_m[hit, None])
    cloud["normal"], cloud["weight"] = np.round(127 * normal @ world_from_cam[:3, :3].T), 1
    # At a glancing angle a small error in the normal would turn it over.
    return chosen(cloud, _dot(rays, normal) < -0.2)


def _dot(a: Floats, b: Floats) -> Floats:
    return np.einsum("ij,ij->i", a, b)
