"""One robust least-squares core: many poses, a few unknowns that they share, and terms that tie them to evidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import SuperLU, splu

from calibration.geometry.poses import moved, step_between
from calibration.kernels import kernel
from ingest.arrays import Floats

OUTLIER_SIGMAS = 2.5
LOOSEST_POSE = 1e-2
"""Information that every pose has anyway (10 m, 10 radians), so that one without evidence can be solved."""
SETTLED_STEP = 2e-5
"""Metres, radians or shares of a focal length: far below what an image can tell."""
ERROR_SAMPLES = 128
"""Draws behind each standard deviation, which give it to about 5%."""


class Rows(NamedTuple):
    """One term's measurements at the current estimate, in units of their standard deviations."""

    poses: tuple[int, ...]
    """The poses concerned. Each takes six columns of the Jacobians (a step for `moved`); the shared unknowns follow."""
    residuals: Floats
    """(n, d)"""
    jacobians: Floats
    """(n, d, 6 * len(poses) + shared unknowns)"""
    weight: float = 1.0
    """Below 1 where the measurements share their errors."""


class Term(Protocol):
    def linearise(self, world_from_cam: Floats, shared: Floats) -> Rows: ...


class Estimate(NamedTuple):
    world_from_cam: Floats
    """(n, 4, 4)"""
    shared: Floats


@dataclass(frozen=True)
class Problem:
    terms: Sequence[Term]
    shared_sigma: Floats
    """How far each shared unknown is expected to lie from zero. Zero holds it there."""

    def solve(self, estimate: Estimate, iterations: int = 10) -> Estimate:
        """Gauss-Newton, with the weights renewed at each step."""
        for _ in range(iterations):
            factor, gradient = self._normal_equations(estimate)
            pose_steps, shared_step = np.split(-factor.solve(gradient), [-len(self.shared_sigma)])
            shared_step *= self.shared_sigma
            estimate = Estimate(
                moved(estimate.world_from_cam, pose_steps.reshape(-1, 6)), estimate.shared + shared_step
            )
            if np.abs(np.r_[pose_steps, shared_step]).max() < SETTLED_STEP:
                break
        return estimate

    def pose_sigmas(self, estimate: Estimate) -> Floats:
        """(n, 2) root mean square error of each pose in radians and metres, that of the shared unknowns included.

        Drawing errors from the factor costs time linear in the poses; inverting the matrix would cost their square.
        """
        factor, gradient = self._normal_equations(estimate)
        noise = np.random.default_rng(0).standard_normal((len(gradient), ERROR_SAMPLES))
        errors = factor.solve(factor.L @ (np.sqrt(np.abs(factor.U.diagonal()))[:, None] * noise))
        return np.sqrt((errors[: -len(self.shared_sigma)].reshape(-1, 2, 3, ERROR_SAMPLES) ** 2).sum(2).mean(-1))

    def shifts(self, estimate: Estimate, shared_error: Floats) -> Floats:
        """(n, 2) radians and metres by which each pose would follow an error of the shared unknowns."""
        held = Problem(self.terms, np.zeros(len(shared_error)))
        a, b = (held.solve(Estimate(estimate[0], estimate.shared + each), 1)[0] for each in (0, shared_error))
        return np.linalg.norm(step_between(a, b).reshape(-1, 2, 3), axis=2)

    def _normal_equations(self, estimate: Estimate) -> tuple[SuperLU, Floats]:
        """Shared unknowns come last, so that the factor stays sparse, and are counted in their own sigmas."""
        first_shared, count = 6 * len(estimate.world_from_cam), len(self.shared_sigma)
        size = first_shared + count
        units = np.r_[np.ones(first_shared), self.shared_sigma]
        gradient = np.zeros(size)
        np.divide(estimate.shared, self.shared_sigma, out=gradient[first_shared:], where=self.shared_sigma > 0)
        values = [np.r_[np.full(first_shared, LOOSEST_POSE), np.ones(count)]]
        rows, columns = [np.arange(size)], [np.arange(size)]
        for term in self.terms:
            poses, residuals, jacobians, weight = term.linearise(*estimate)
            at = np.concatenate([*(np.arange(6 * i, 6 * i + 6) for i in poses), np.arange(first_shared, size)])
            hessian, pull = _weighted_sums(residuals, jacobians, weight)
            gradient[at] += pull * units[at]
            values.append((hessian * units[at] * units[at, None]).ravel())
            rows.append(at.repeat(len(at)))
            columns.append(np.tile(at, len(at)))
        matrix = sparse.csc_array((np.concatenate(values), (np.concatenate(rows), np.concatenate(columns))))
        return splu(matrix, "NATURAL", diag_pivot_thresh=0, options={"SymmetricMode": True}), gradient


@kernel
def _weighted_sums(residuals: Floats, jacobians: Floats, weight: float) -> tuple[Floats, Floats]:
    """A term of many measurements sets its own noise by their median, if that is worse than it claimed, and its
    outliers lose their pull (Cauchy). A lone measurement has no peers to be judged by, and keeps a bounded one (Huber).
    """
    count, dimension, unknowns = jacobians.shape
    squares = np.zeros(count)
    for i in range(count):
        for d in range(dimension):
            squares[i] += residuals[i, d] ** 2 / dimension
        if not squares[i] < math.inf:
            squares[i] = math.inf
    variance = max(1.0, 1.5 * np.sort(squares)[count // 2]) if count else 1.0
    hessian, pull = np.zeros((unknowns, unknowns)), np.zeros(unknowns)
    for i in range(count):
        if squares[i] == math.inf:
            continue
        if count == 1:
            w = weight * min(1.0, OUTLIER_SIGMAS / math.sqrt(squares[i] + 1e-12))
        else:
            w = weight / (variance + squares[i] / OUTLIER_SIGMAS**2)
        for d in range(dimension):
            for a in range(unknowns):
                scaled = w * jacobians[i, d, a]
                pull[a] += scaled * residuals[i, d]
                for b in range(unknowns):
                    hessian[a, b] += scaled * jacobians[i, d, b]
    return hessian, pull
