"""Point-to-plane ICP between stations, as terms of the least-squares core. Many links make it a pose graph."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from calibration.geometry.poses import inverse
from calibration.geometry.solver import Estimate, Problem, Rows
from calibration.scan.panorama import PROBES, Panorama, pair_up
from ingest.arrays import Floats

Schedule = Sequence[tuple[float, int]]
"""How far apart paired points may lie, and how many probes are used, round by round."""
FROM_AFAR: Schedule = ((0.4, 600), (0.15, 2000), (0.05, 2000))
FROM_NEAR: Schedule = ((0.02, PROBES), (0.005, PROBES))
SIGMAS_IN_GATE = 8
STEPS = 4
DAMPING = 3e-4
"""As if this share of the probes held the pose still, so that noise cannot slide it along a bare corridor."""


@dataclass(frozen=True)
class StationTerm:
    """The probes of one station, each held to the plane that another station saw in its direction."""

    panoramas: Sequence[Panorama]
    source: int
    target: int
    free: Collection[int]
    gate_m: float
    count: int

    def linearise(self, world_from_cam: Floats, shared: Floats) -> Rows:
        source, target = self.panoramas[self.source], self.panoramas[self.target]
        target_from_source = inverse(world_from_cam[self.target]) @ world_from_cam[self.source]
        pairs = pair_up(source, target, target_from_source, self.count)
        near = np.abs(pairs.distance_m) < self.gate_m
        normal = target.normal[pairs.cells[near]]
        turned = normal @ target_from_source[:3, :3]
        blocks = {
            self.source: [np.cross(source.xyz_m[pairs.probes[near]], turned), turned],
            self.target: [np.cross(normal, pairs.xyz_m[near]), -normal],
        }
        poses = tuple(pose for pose in blocks if pose in self.free)
        jacobians = np.hstack([*(part for pose in poses for part in blocks[pose]), np.zeros((len(normal), 1))])
        brake = np.sqrt(DAMPING * len(near)) * np.eye(6 * len(poses), jacobians.shape[1])
        residuals, sigma_m = np.r_[pairs.distance_m[near], np.zeros(len(brake))], self.gate_m / SIGMAS_IN_GATE
        return Rows(poses, residuals[:, None] / sigma_m, np.r_[jacobians, brake][:, None] / sigma_m)


def adjust(
    panoramas: Sequence[Panorama],
    world_from_view: Floats,
    links: Sequence[tuple[int, int]],
    free: Collection[int],
    schedule: Schedule,
) -> Floats:
    """(n, 4, 4) poses, of which only the `free` ones have moved."""
    estimate = Estimate(world_from_view, np.zeros(1))
    both_ways = [pair for a, b in links if a in free or b in free for pair in ((a, b), (b, a))]
    for gate_m, count in schedule:
        terms = [StationTerm(panoramas, a, b, free, gate_m, count) for a, b in both_ways]
        estimate = Problem(terms, np.zeros(1)).solve(estimate, STEPS)
    return estimate.world_from_cam


def adjust_pair(a: Panorama, b: Panorama, b_from_a: Floats, schedule: Schedule) -> Floats:
    return adjust([a, b], np.stack([b_from_a, np.eye(4)]), [(0, 1)], {0}, schedule)[0]
