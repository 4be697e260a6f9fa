"""The evidence that the solver weighs: pixels, depth and odometry."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from calibration.geometry.lens import (
    CX,
    CY,
    FISHEYE,
    FX,
    FY,
    HEIGHT,
    K1,
    P1,
    Lens,
    off_axis,
    pixels_of,
    project,
    radial,
)
from calibration.geometry.poses import into_camera, inverse, transform
from calibration.geometry.solver import Estimate, Problem, Rows
from calibration.kernels import kernel
from calibration.lens.residuals import Residuals
from ingest.arrays import Bools, Floats

# The unknowns that the images of one device share. The first eight correct its lens.
FOCAL, ASPECT, CENTRE_X, CENTRE_Y, RADIAL = 0, 1, 2, 3, 4
READOUT_S, ODOMETRY_SCALE, DEPTH_SCALE = 8, 9, 10
SHARED = 11

STILL = np.zeros(6)


def corrected(lens: Lens, shared: Floats) -> Lens:
    """Corrections are shares of the focal length, so that they mean the same at any resolution."""
    result = lens.copy()
    result[[FX, FY]] *= 1 + shared[FOCAL], 1 + shared[FOCAL] + shared[ASPECT]
    result[[CX, CY]] += lens[FX] * shared[[CENTRE_X, CENTRE_Y]]
    result[K1:P1] += shared[RADIAL:READOUT_S]
    return result


class Observations(NamedTuple):
    """Points of the scan and where one image shows them."""

    xyz_m: Floats
    """(n, 3)"""
    pixels: Floats
    """(n, 2)"""
    whitening: Floats
    """(n, 2, 2) turns an error in pixels into standard deviations. Along an edge it has a zero row."""
    normals: Floats
    """(n, 3) of the surface at each point, facing the camera. Zero where unknown."""

    def where(self, chosen: Bools) -> "Observations":
        return Observations._make(column[chosen] for column in self)

    def residuals(self, lens: Lens, world_from_cam: Floats) -> Residuals:
        errors = self.pixels - pixels_of(lens, transform(inverse(world_from_cam), self.xyz_m))
        across = self.whitening[:, 0] / np.linalg.norm(self.whitening[:, 0], axis=1, keepdims=True)
        return Residuals(self.pixels, across, (errors * across).sum(1))


@dataclass(frozen=True)
class ImageTerm:
    pose: int
    lens: Lens
    """Before the shared correction."""
    velocity: Floats
    """Per second, as a step for `moved`: what a rolling shutter sees. Zero for a photo."""
    observations: Observations

    def linearise(self, world_from_cam: Floats, shared: Floats) -> Rows:
        lens, readout_s = corrected(self.lens, shared), float(shared[READOUT_S])
        seen = self.observations[:3]
        rows = _image_rows(lens, self.lens, world_from_cam[self.pose], self.velocity, readout_s, *seen)
        return Rows((self.pose,), *rows)


@dataclass(frozen=True)
class DepthTerm:
    """Points measured by the phone, each held to the scan's tangent plane."""

    pose: int
    points_m: Floats
    """(n, 3) in the camera's frame."""
    planes: Floats
    """(n, 4) in the world, with n·x + d in standard deviations."""
    weight: float
    focal: float
    """The correction of the focal length with which the points were made."""

    def linearise(self, world_from_cam: Floats, shared: Floats) -> Rows:
        planes = self.planes @ world_from_cam[self.pose]
        scale, zoom = 1 + shared[DEPTH_SCALE], 1 + shared[FOCAL] - self.focal
        return Rows((self.pose,), *_depth_rows(self.points_m, planes, scale, zoom), self.weight)


@dataclass(frozen=True)
class OdometryTerm:
    """The motion that the phone reported from one pose to the next, less the drift that the motions before it show."""

    pose: int
    """The first of those that the motions join."""
    first_from_next: Floats
    """(motions, 4, 4)"""
    whitening: Floats
    """(motions, 6, 6) the sum of the motions' errors, each times its own, is in standard deviations."""

    def linearise(self, world_from_cam: Floats, shared: Floats) -> Rows:
        end = self.pose + len(self.first_from_next) + 1
        motions = world_from_cam[self.pose : end], self.first_from_next, self.whitening
        return Rows(tuple(range(self.pose, end)), *_odometry_rows(*motions, 1 + shared[ODOMETRY_SCALE]))


@kernel
def drift(velocity: Floats, x: float, y: float, z: float) -> tuple[float, float, float]:
    """How a fixed point moves in the frame of a moving camera."""
    return (
        velocity[2] * y - velocity[1] * z - velocity[3],
        velocity[0] * z - velocity[2] * x - velocity[4],
        velocity[1] * x - velocity[0] * y - velocity[5],
    )


@kernel
def _image_rows(
    lens: Lens,
    base: Lens,
    world_from_cam: Floats,
    velocity: Floats,
    readout_s: float,
    xyz_m: Floats,
    pixels: Floats,
    whitening: Floats,
) -> tuple[Floats, Floats]:
    """The derivatives leave out tangential distortion, which is tiny and never solved for."""
    residuals, jacobians = np.empty((len(xyz_m), 2)), np.zeros((len(xyz_m), 2, 6 + SHARED))
    for i in range(len(xyz_m)):
        x, y, z = into_camera(world_from_cam, xyz_m[i, 0], xyz_m[i, 1], xyz_m[i, 2])
        row = pixels[i, 1] / lens[HEIGHT] - 0.5
        vx, vy, vz = drift(velocity, x, y, z)
        x, y, z = x + row * readout_s * vx, y + row * readout_s * vy, z + row * readout_s * vz
        u, v = project(lens, x, y, z)
        r = math.sqrt(x * x + y * y) + 1e-12
        t = off_axis(lens, r, z)
        radius, slope = radial(lens, t)
        slope /= r * r + z * z if lens[FISHEYE] else z * z
        for d in range(2):
            wu, wv = whitening[i, d, 0], whitening[i, d, 1]
            residuals[i, d] = wu * (u - pixels[i, 0]) + wv * (v - pixels[i, 1])
            a, b = wu * lens[FX], wv * lens[FY]
            outward = (a * x + b * y) / r
            bend = outward * (slope * z - radius / r) / r
            gx, gy, gz = a * radius / r + bend * x, b * radius / r + bend * y, -outward * slope * r
            j = jacobians[i, d]
            j[0], j[1], j[2] = gy * z - gz * y, gz * x - gx * z, gx * y - gy * x
            j[3], j[4], j[5] = -gx, -gy, -gz
            j[6 + ASPECT] = wv * base[FY] * radius * y / r
            j[6 + FOCAL] = wu * base[FX] * radius * x / r + j[6 + ASPECT]
            j[6 + CENTRE_X], j[6 + CENTRE_Y] = wu * base[FX], wv * base[FX]
            for k in range(4):
                outward *= t * t
                j[6 + RADIAL + k] = outward * t
            j[6 + READOUT_S] = row * (gx * vx + gy * vy + gz * vz)
    return residuals, jacobians


@kernel
def _odometry_rows(world_from_cam: Floats, reported: Floats, whitening: Floats, scale: float) -> tuple[Floats, Floats]:
    """Each motion's error is a turn and a shift along the axes of the camera that it starts from."""
    residuals, jacobians = np.zeros((1, 6)), np.zeros((1, 6, 6 * len(world_from_cam) + SHARED))
    for m in range(len(reported)):
        first, following, motion, error = world_from_cam[m], world_from_cam[m + 1], np.zeros((3, 4)), np.zeros((3, 3))
        for a, b, k in np.ndindex(3, 4, 3):
            motion[a, b] += first[k, a] * (following[k, b] - first[k, b] * (b == 3))
        for a, b, k in np.ndindex(3, 3, 3):
            error[a, b] += motion[a, k] * reported[m, b, k]
        for d, a in np.ndindex(6, 3):
            b, c, j = (a + 1) % 3, (a + 2) % 3, jacobians[0, d]
            turn, shift = whitening[m, d, a], whitening[m, d, 3 + a]
            residuals[0, d] += turn * (error[c, b] - error[b, c]) / 2
            residuals[0, d] += shift * (motion[a, 3] - scale * reported[m, a, 3])
            j[6 * m + a] -= turn
            j[6 * m + b] -= shift * motion[c, 3]
            j[6 * m + c] += shift * motion[b, 3]
            j[6 * m + 3 + a] -= shift
            j[ODOMETRY_SCALE - SHARED] -= shift * reported[m, a, 3]
            for k in range(3):
                j[6 * m + 6 + k] += turn * motion[a, k]
                j[6 * m + 9 + k] += shift * motion[a, k]
    return residuals, jacobians


@kernel
def _depth_rows(points_m: Floats, planes: Floats, scale: float, zoom: float) -> tuple[Floats, Floats]:
    residuals, jacobians = np.empty((len(points_m), 1)), np.zeros((len(points_m), 1, 6 + SHARED))
    for i in range(len(points_m)):
        x, y, z = scale / zoom * points_m[i, 0], scale / zoom * points_m[i, 1], scale * points_m[i, 2]
        nx, ny, nz = planes[i, 0], planes[i, 1], planes[i, 2]
        along = nx * x + ny * y + nz * z
        residuals[i, 0] = along + planes[i, 3]
        j = jacobians[i, 0]
        j[0], j[1], j[2] = y * nz - z * ny, z * nx - x * nz, x * ny - y * nx
        j[3], j[4], j[5] = nx, ny, nz
        j[6 + DEPTH_SCALE], j[6 + FOCAL] = along / scale, -(nx * x + ny * y) / zoom
    return residuals, jacobians


def fit_pose(observations: Observations, lens: Lens, world_from_cam: Floats) -> Floats:
    """One pose, through a lens that is taken as known."""
    problem = Problem([ImageTerm(0, lens, STILL, observations)], np.zeros(SHARED))
    return problem.solve(Estimate(world_from_cam[None], np.zeros(SHARED)), iterations=5).world_from_cam[0]
