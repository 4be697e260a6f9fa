"""One robust least-squares core: many poses, a few unknowns that they share, and terms that tie them to evidence."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import SuperLU, splu

from calibration.geometry.poses import moved
from calibration.kernels import kernel
from ingest.arrays import Floats, Ints

OUTLIER_SIGMAS = 2.5
LOOSEST_POSE = 1e-2
"""Information that every pose has anyway (10 m, 10 radians), so that one without evidence can be solved."""
SETTLED_STEP = 2e-5
"""Metres, radians or shares of a focal length: far below what an image can tell."""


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
    own: Floats = np.zeros(0)
    """(n, shared unknowns) what each pose adds to the shared values. Only a problem with `own_sigma` has them."""


@dataclass(frozen=True)
class Problem:
    """Its unknowns are laid out pose by pose, each with its own values, and the shared ones last, which keeps the
    factor sparse. Own and shared values are counted in their sigmas."""

    terms: Sequence[Term]
    shared_sigma: Floats
    """How far each shared unknown is expected to lie from zero. Zero holds it there."""
    own_sigma: Floats | None = None
    """How far each pose's own value is expected to lie from the shared one. Term i must then be about pose i alone."""

    def solve(self, estimate: Estimate, iterations: int = 10) -> Estimate:
        """Gauss-Newton, with the weights renewed at each step."""
        for _ in range(iterations):
            matrix, gradient = self.normal_equations(estimate, self.linearise(estimate))
            step = -factorise(matrix).solve(gradient)
            estimate = self.stepped(estimate, step)
            if np.abs(step * self.units(estimate)).max() < SETTLED_STEP:
                break
        return estimate

    def shared_error(self, estimate: Estimate, unknown: int) -> float:
        """The standard deviation of one shared unknown, with all others free."""
        matrix, gradient = self.normal_equations(estimate, self.linearise(estimate))
        place = len(gradient) - len(self.shared_sigma) + unknown
        variance = factorise(matrix).solve(np.eye(1, len(gradient), place)[0])[place]
        return float(self.shared_sigma[unknown] * np.sqrt(variance))

    def linearise(self, estimate: Estimate) -> list[Rows]:
        poses, shared, own = estimate
        if self.own_sigma is None:
            return [term.linearise(poses, shared) for term in self.terms]
        return [term.linearise(poses, shared + values) for term, values in zip(self.terms, own, strict=True)]

    def normal_equations(self, estimate: Estimate, measurements: Sequence[Rows]) -> tuple[sparse.csc_array, Floats]:
        """The matrix and the gradient of these measurements, and of the priors."""
        units, poses = self.units(estimate), len(estimate.world_from_cam)
        prior, gradient = np.ones(len(units)), np.zeros(len(units))
        self.by_pose(prior)[:, :6] = LOOSEST_POSE
        if self.own_sigma is not None:
            self.by_pose(gradient)[:, 6:] = estimate.own[:, self._varying]
        gradient[poses * self._width :] = estimate.shared
        gradient = np.divide(gradient, units, out=np.zeros(len(units)), where=units > 0)

        diagonal: Ints = np.arange(len(units))
        values, rows, columns = [prior], [diagonal], [diagonal]
        for concerned, residuals, jacobians, weight in measurements:
            unknowns, sources = self.columns(concerned, poses)
            hessian, pull = _weighted_sums(residuals, jacobians, weight * robust_weights(residuals))
            gradient[unknowns] += pull[sources] * units[unknowns]
            values.append((hessian[sources][:, sources] * units[unknowns] * units[unknowns, None]).ravel())
            rows.append(unknowns.repeat(len(unknowns)))
            columns.append(np.tile(unknowns, len(unknowns)))
        return sparse.csc_array((np.concatenate(values), (np.concatenate(rows), np.concatenate(columns)))), gradient

    def stepped(self, estimate: Estimate, step: Floats) -> Estimate:
        step = step * self.units(estimate)
        own = estimate.own.copy()
        if self.own_sigma is not None:
            own[:, self._varying] += self.by_pose(step)[:, 6:]
        poses = moved(estimate.world_from_cam, self.by_pose(step)[:, :6])
        return Estimate(poses, estimate.shared + step[-len(self.shared_sigma) :], own)

    def units(self, estimate: Estimate) -> Floats:
        """What a step of 1 means for each unknown."""
        own_sigma = np.empty(0) if self.own_sigma is None else self.own_sigma[self._varying]
        return np.r_[np.tile(np.r_[np.ones(6), own_sigma], len(estimate.world_from_cam)), self.shared_sigma]

    def by_pose(self, unknowns: np.ndarray) -> np.ndarray:
        """A view with a row for each pose: its turn, its shift, and its own values."""
        return unknowns[: -len(self.shared_sigma)].reshape(-1, self._width, *unknowns.shape[1:])

    def columns(self, concerned: tuple[int, ...], poses: int) -> tuple[Ints, Ints]:
        """The unknowns that rows about the `concerned` poses depend on, and the column of their Jacobians for each."""
        shared = np.arange(len(self.shared_sigma))
        unknowns = [self._width * pose + np.arange(self._width) for pose in concerned]
        sources = np.arange(6 * len(concerned)), 6 + self._varying, 6 * len(concerned) + shared
        return np.concatenate([*unknowns, self._width * poses + shared]), np.concatenate(sources)

    @cached_property
    def _varying(self) -> Ints:
        return np.flatnonzero([] if self.own_sigma is None else self.own_sigma)

    @property
    def _width(self) -> int:
        return 6 + len(self._varying)


def factorise(matrix: sparse.csc_array) -> SuperLU:
    """Of a positive definite matrix, in the order of its unknowns."""
    return splu(matrix, "NATURAL", diag_pivot_thresh=0, options={"SymmetricMode": True})


@kernel
def robust_weights(residuals: Floats) -> Floats:
    """A term of many measurements sets its own noise by their median, if that is worse than it claimed, and its
    outliers lose their pull (Cauchy). A lone measurement has no peers to be judged by, and keeps a bounded one (Huber).
    """
    count, dimension = residuals.shape
    squares = np.zeros(count)
    for i in range(count):
        for d in range(dimension):
            squares[i] += residuals[i, d] ** 2 / dimension
        if not squares[i] < math.inf:
            squares[i] = math.inf
    if count == 1:
        squares[0] = min(1.0, OUTLIER_SIGMAS / math.sqrt(squares[0] + 1e-12))
        return squares
    variance = max(1.0, 1.5 * np.sort(squares)[count // 2]) if count else 1.0
    for i in range(count):
        squares[i] = 1 / (variance + squares[i] / OUTLIER_SIGMAS**2)
    return squares


@kernel
def _weighted_sums(residuals: Floats, jacobians: Floats, weights: Floats) -> tuple[Floats, Floats]:
    count, dimension, unknowns = jacobians.shape
    hessian, pull = np.zeros((unknowns, unknowns)), np.zeros(unknowns)
    for i in range(count):
        if not weights[i] > 0:
            continue
        for d in range(dimension):
            for a in range(unknowns):
                scaled = weights[i] * jacobians[i, d, a]
                pull[a] += scaled * residuals[i, d]
                for b in range(unknowns):
                    hessian[a, b] += scaled * jacobians[i, d, b]
    return hessian, pull
