"""Bundle adjustment: the poses and lenses of all devices, solved together with the offsets of the scan's colour.

How large each kind of offset is, and how much a stabiliser moves a camera's sensor, is learnt from the residuals by
MacKay's rule. So a good scan holds the poses firmly, a poor one loosely, and the sigmas follow.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from calibration.geometry.solver import Estimate, Problem, Rows, factorise, robust_weights
from calibration.registration.refine.colour_offsets import KINDS, OffsetBasis, offset_basis
from calibration.registration.refine.terms import ImageTerm
from ingest.arrays import Floats

ROUNDS = 5
FIRST_SPREAD_M, FIRST_SPREAD_WORTH = 0.0005, 2
"""The guess at each kind's spread, which counts as this many measured offsets."""
PAINTED_SPREADS_M = np.array([2, 0.5, 20, 0.1, 50, 0.1]) / 1000
"""Paint agrees with the poses that it came from, right or wrong. So it is free to slide, and only geometry anchors."""
LEAST_NOISE = 0.22
"""Of a patch's sigma. The rest is the scan's error, which is the same in every image."""
NOISE_PER_MEDIAN = 2.0
"""That of a normal distribution, and a third more because the offsets take up part of the noise."""
LEAST_OWN_SIGMA = 4e-4
"""Of the focal length, or a third of a pixel. A sensor that seems to move less is fixed."""
PROBES = 3
"""Random vectors, by which the number of offsets that the images really measure is estimated."""
ERROR_DRAWS = 24
"""Behind each sigma, which give it to about a tenth."""
UNMODELLED = 1.6
"""Each sigma is this many times what the model gives. Measured with the scorecard's flaws: errors that reach over a
whole station, such as its camera's mount, look to the model like a right scan."""
MOST_CG_STEPS, CG_TOLERANCE = 200, 0.02


class Device(NamedTuple):
    """The images of one lens, or one recording."""

    problem: Problem
    estimate: Estimate
    real_sigma: Floats | None = None
    """How far the shared unknowns may really lie from zero, if the problem holds them closer. It enters the sigmas."""


class Adjusted(NamedTuple):
    estimate: Estimate
    sigmas: Floats
    """(poses, 2) root mean square errors in radians and metres, with those of the lens and the scan's colour."""


class _Linearised(NamedTuple):
    """One device. Its image terms are kept as rows, since the offsets enter them."""

    jacobian: sparse.csr_array
    residuals: list[Floats]
    slopes: list[Floats]
    """For each image, (n, 2, 3) the residuals' derivatives by their points."""
    matrix: sparse.csc_array
    """The normal equations of the other terms and the priors, with the next."""
    gradient: Floats


def adjust(devices: Sequence[Device], painted: bool = False) -> list[Adjusted]:
    """`painted` is for colour that came from these very images."""
    rng = np.random.default_rng(0)
    parts = [_linearise(device) for device in devices]
    basis = _basis(devices, parts)
    offsets_m, spreads_m = np.zeros(len(basis.kinds)), PAINTED_SPREADS_M if painted else np.full(KINDS, FIRST_SPREAD_M)
    for rounds_left in reversed(range(ROUNDS)):
        system = _System(parts, basis, offsets_m, spreads_m)
        splits = np.cumsum([len(part.gradient) for part in parts])
        probes = rng.choice([-1.0, 1.0], (len(system.gradient), PROBES))
        probes[: splits[-1]] *= np.concatenate([_is_own(device) for device in devices])[:, None]
        solved = system.solve(np.c_[-system.gradient, probes])
        # For each unknown, the share of its prior variance that the images explain.
        measured = (probes * (probes - solved[:, 1:])).mean(1)
        *steps, offset_step = np.split(solved[:, 0], splits)
        *measured_own, measured_offsets = np.split(measured, splits)

        devices = list(map(_stepped, devices, steps))
        offsets_m = offsets_m + offset_step * spreads_m[basis.kinds]
        if not rounds_left:
            break
        devices = list(map(_with_learnt_own_sigma, devices, measured_own))
        squares, counts = (np.bincount(basis.kinds, values, KINDS) for values in (offsets_m**2, measured_offsets))
        spreads_m = spreads_m if painted else _spread(squares, counts, FIRST_SPREAD_M)
        parts = [_linearise(device) for device in devices]

    noise = system.noise(rng, ERROR_DRAWS)
    noise[: splits[-1]] += np.concatenate([_held_errors(device) for device in devices])[:, None] * rng.choice(
        [-1.0, 1.0], (splits[-1], ERROR_DRAWS)
    )
    errors = np.split(system.solve(noise), splits)
    return [
        Adjusted(device.estimate, _sigmas(device.problem, own)) for device, own in zip(devices, errors, strict=False)
    ]


class _System:
    """The normal equations of one round. The devices' unknowns come first, then the offsets, counted in spreads."""

    def __init__(self, parts: Sequence[_Linearised], basis: OffsetBasis, offsets_m: Floats, spreads_m: Floats) -> None:
        images = [residuals for part in parts for residuals in part.residuals]
        residuals = np.concatenate([np.empty((0, 2)), *images]) + (basis.jacobian @ offsets_m).reshape(-1, 2)
        by_image = np.split(residuals, np.cumsum([len(image) for image in images])[:-1])
        roots = np.sqrt(np.concatenate([_weights(image) for image in by_image])).repeat(2)
        weighting, units = sparse.diags_array(roots), spreads_m[basis.kinds]

        self._by_devices = weighting @ sparse.block_diag([part.jacobian for part in parts], "csr")
        self._by_offsets = weighting @ basis.jacobian @ sparse.diags_array(units)
        self._others = sparse.block_diag([part.matrix for part in parts], "csc")
        self._devices = (self._others + self._by_devices.T @ self._by_devices).tocsc()
        self._coupling = (self._by_offsets.T @ self._by_devices).tocsr()
        self._device_factor = factorise(self._devices)
        self._offset_factor = factorise((sparse.eye_array(len(units)) + self._by_offsets.T @ self._by_offsets).tocsc())

        priors = np.concatenate([*(part.gradient for part in parts), offsets_m / units])
        self.gradient = priors + self._pull(roots * residuals.ravel())

    def solve(self, right_sides: Floats) -> Floats:
        """By conjugate gradients on the Schur complement, in time that grows only as the observations do."""
        of_devices, of_offsets = np.split(right_sides, [self._devices.shape[0]])

        def schur(steps: Floats) -> Floats:
            return self._devices @ steps - self._coupling.T @ self._offset_factor.solve(self._coupling @ steps)

        reduced = of_devices - self._coupling.T @ self._offset_factor.solve(of_offsets)
        steps = _conjugate_gradients(schur, self._device_factor.solve, reduced)
        return np.r_[steps, self._offset_factor.solve(of_offsets - self._coupling @ steps)]

    def noise(self, rng: np.random.Generator, draws: int) -> Floats:
        """Gradients such as the errors of the measurements and priors would cause. Solved, they are errors of poses."""
        rows, offsets = self._by_offsets.shape
        others = factorise(self._others)
        roots = np.sqrt(np.abs(others.U.diagonal()))[:, None]
        priors = others.L @ (roots * rng.standard_normal((len(roots), draws))), rng.standard_normal((offsets, draws))
        return np.concatenate(priors) + self._pull(rng.standard_normal((rows, draws)))

    def _pull(self, residuals: Floats) -> Floats:
        return np.concatenate([self._by_devices.T @ residuals, self._by_offsets.T @ residuals])


def _weights(residuals: Floats) -> Floats:
    """For one image, whose noise is measured by the median of what the offsets leave unexplained."""
    noise = max(LEAST_NOISE, NOISE_PER_MEDIAN * np.median(np.abs(residuals[:, 0]))) if len(residuals) else 1
    return robust_weights(residuals / noise) / noise**2


def _linearise(device: Device) -> _Linearised:
    problem, estimate, _ = device
    units, poses = problem.units(estimate), estimate.world_from_cam
    images: list[Rows] = []
    others: list[Rows] = []
    for term, rows in zip(problem.terms, problem.linearise(estimate), strict=True):
        (images if isinstance(term, ImageTerm) else others).append(rows)

    blocks, residuals, slopes = [sparse.csr_array((0, len(units)))], list[Floats](), list[Floats]()
    for rows in images:
        # A point that an ordinary lens cannot see has no pixel.
        jacobians = np.nan_to_num(rows.jacobians)
        unknowns, sources = problem.columns(rows.poses, len(poses))
        free = units[unknowns] > 0
        values = jacobians[..., sources[free]] * units[unknowns[free]]
        starts = np.arange(2 * len(values) + 1) * free.sum()
        layout = values.ravel(), np.tile(unknowns[free], 2 * len(values)), starts
        blocks.append(sparse.csr_array(layout, shape=(2 * len(values), len(units))))
        residuals.append(np.nan_to_num(rows.residuals))
        # Moving a point is moving the camera the other way.
        slopes.append(-jacobians[..., 3:6] @ poses[rows.poses[0], :3, :3].T)
    return _Linearised(sparse.vstack(blocks, "csr"), residuals, slopes, *problem.normal_equations(estimate, others))


def _basis(devices: Sequence[Device], parts: Sequence[_Linearised]) -> OffsetBasis:
    seen = [term.observations for device in devices for term in device.problem.terms if isinstance(term, ImageTerm)]
    xyz_m = np.concatenate([np.empty((0, 3)), *(observations.xyz_m for observations in seen)])
    normals = np.concatenate([np.empty((0, 3)), *(observations.normals for observations in seen)])
    slopes = np.concatenate([np.empty((0, 2, 3)), *(image for part in parts for image in part.slopes)])
    return offset_basis(xyz_m, normals, slopes)


def _is_own(device: Device) -> Floats:
    """1 for the unknowns that are a pose's own lens values, and 0 for the others."""
    marks = np.zeros(len(device.problem.units(device.estimate)))
    device.problem.by_pose(marks)[:, 6:] = 1
    return marks


def _held_errors(device: Device) -> Floats:
    """For each unknown, how much further off it may be than its prior allows, in units of that prior."""
    units = device.problem.units(device.estimate)
    real = units if device.real_sigma is None else np.r_[units[: -len(device.real_sigma)], device.real_sigma]
    return np.divide(np.sqrt(real**2 - units**2), units, out=np.zeros(len(units)), where=units > 0)


def _stepped(device: Device, step: Floats) -> Device:
    return device._replace(estimate=device.problem.stepped(device.estimate, step))


def _with_learnt_own_sigma(device: Device, measured: Floats) -> Device:
    problem, estimate, _ = device
    if problem.own_sigma is not None:
        varying = problem.own_sigma > 0
        squares, counts = (estimate.own[:, varying] ** 2).sum(0), problem.by_pose(measured)[:, 6:].sum(0)
        own_sigma = problem.own_sigma.copy()
        own_sigma[varying] = _spread(squares, counts, own_sigma[varying])
        if own_sigma.max() < LEAST_OWN_SIGMA:
            return Device(replace(problem, own_sigma=None), estimate._replace(own=0 * estimate.own))
        problem = replace(problem, own_sigma=own_sigma)
    return device._replace(problem=problem)


def _spread(squares: np.ndarray, measured: np.ndarray, guess: Floats | float) -> Floats:
    """MacKay's rule: the unknowns' sum of squares, over how many of them were measured and not merely assumed."""
    return np.sqrt((squares + FIRST_SPREAD_WORTH * guess**2) / (np.maximum(measured, 0) + FIRST_SPREAD_WORTH))


def _sigmas(problem: Problem, errors: Floats) -> Floats:
    variances = (problem.by_pose(errors)[:, :6] ** 2).mean(-1)
    return UNMODELLED * np.sqrt(variances.reshape(-1, 2, 3).sum(2))


def _conjugate_gradients(
    multiply: Callable[[Floats], Floats], precondition: Callable[[Floats], Floats], right_sides: Floats
) -> Floats:
    """For all columns at once, which SciPy's cannot."""
    solution, residual = np.zeros_like(right_sides), right_sides.copy()
    direction = precondition(residual)
    size = (residual * direction).sum(0)
    enough = CG_TOLERANCE**2 * size
    for _ in range(MOST_CG_STEPS):
        if (size <= enough).all():
            break
        product = multiply(direction)
        length = size / ((direction * product).sum(0) + 1e-300)
        solution += length * direction
        residual -= length * product
        preconditioned = precondition(residual)
        previous, size = size, (residual * preconditioned).sum(0)
        direction = preconditioned + size / (previous + 1e-300) * direction
    return solution
