"""Normals for points that came without a grid: a plane through each one's neighbours, turned to the open air."""

from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from calibration.lens.model import ideal_lens
from calibration.poses import pose, transform
from calibration.registration.index import FACES, choose_viewpoints
from calibration.scan.mesh.cloud import POINT, Cloud, Tiles, chosen, pooled, write_tiles
from calibration.scan.render import render
from calibration.scan.surface import STRAY_SPACING, Surface, _planes
from ingest.arrays import Bools, Floats, Ints
from ingest.parallel import parallel_map

REACH_SHARE = 0.6
"""Of the distance to the furthest neighbour, which is nearly twice the spacing."""
LEAST_COSINE = 0.05
"""A plane that the scanner would have seen at over 87 degrees is a streak of mixed pixels."""
VIEW = ideal_lens((256, 256), 128)
GUIDE_REACH_M, GUIDE_OFFSET_M = 0.05, 0.01
"""How near a guide must be, and how near its plane: less than the thickness of a table top."""
ALIKE = 0.7
"""The cosine above which two normals are of one surface."""
SPREAD_ROUNDS = 60


def fit_planes(cloud: Cloud) -> tuple[Bools, Ints]:
    """Sets normals of either sign, and reaches. Returns which points are no strays, and (n, k) neighbours."""
    cloud["normal"], furthest_m, neighbours = _planes(np.ascontiguousarray(cloud["xyz_m"]))
    cloud["reach_m"] = REACH_SHARE * furthest_m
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

    def __init__(self, surface: Surface, folder: Path, voxel_m: float) -> None:
        self._viewpoints_m = choose_viewpoints(surface)
        poses = [pose(face, centre) for centre in self._viewpoints_m for face in FACES]
        folder.mkdir()
        write_tiles(folder, parallel_map(lambda each: pooled(_seen(surface, each), voxel_m), poses), voxel_m)
        self._tiles = Tiles(folder)

    def orient(self, cloud: Cloud, neighbours: Ints) -> None:
        """Points that no guide decides follow their neighbours, and failing that face the nearest viewpoint."""
        xyz_m, normal = cloud["xyz_m"], cloud["normal"] / np.float32(127)
        agreement = np.einsum("ij,ikj->ik", normal, normal[neighbours]) ** 3
        sign = np.sign(_dot(agreement, self._votes(xyz_m, normal)[neighbours]))
        for _ in range(SPREAD_ROUNDS):
            undecided = np.flatnonzero(sign == 0)
            sign[undecided] = np.sign(_dot(agreement[undecided], sign[neighbours[undecided]]))
            if not sign[undecided].any():
                break
        viewpoint_m = self._viewpoints_m[np.linalg.norm(self._viewpoints_m - xyz_m.mean(axis=0), axis=1).argmin()]
        cloud["normal"][np.where(sign == 0, _dot(normal, viewpoint_m - xyz_m), sign) < 0] *= -1

    def _votes(self, xyz_m: Floats, normal: Floats) -> Floats:
        """1 for a normal that the nearest guide bears out, -1 for one that it turns over, and 0 if it cannot say."""
        guides = self._tiles.within(xyz_m.min(axis=0) - GUIDE_REACH_M, xyz_m.max(axis=0) + GUIDE_REACH_M)
        if not len(guides):
            return np.zeros(len(xyz_m))
        distance_m, nearest = KDTree(guides["xyz_m"]).query(xyz_m, distance_upper_bound=GUIDE_REACH_M)
        guide = guides.take(nearest, mode="clip")
        cosine, offset_m = _dot(normal, guide["normal"] / 127), _dot(normal, guide["xyz_m"] - xyz_m)
        return np.sign(cosine) * (np.isfinite(distance_m) & (abs(cosine) > ALIKE) & (abs(offset_m) < GUIDE_OFFSET_M))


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
