"""The stations' final poses: kept where they agree, corrected or found where they do not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from calibration.scan.links import Outcome, agreeing_groups, given_links, neighbours, oldest_first, relative
from calibration.scan.panorama import SHARED_M, Panorama, fit_of, pair_up
from calibration.scan.sample import Sample
from calibration.scan.settings import StationSettings
from ingest.arrays import Floats


class Placed(NamedTuple):
    sample: Sample
    outcome: Outcome
    world_from_view: Floats
    overlap: float | None = None
    residual_m: float | None = None
    contradiction: float = 0
    """For a registered station: the largest share of what it has in common with another that is not alike."""

    @property
    def kept(self) -> bool:
        return self.outcome not in ("foreign", "ambiguous")

    @property
    def world_from_station(self) -> Floats:
        if self.outcome == "given":
            return self.sample.station.world_from_station
        return self.world_from_view @ np.linalg.inv(self.sample.station_from_view)

    @property
    def error(self) -> tuple[float, float]:
        """Metres and radians between the given pose and the final one."""
        change = np.linalg.inv(self.sample.given_world_from_view) @ self.world_from_view
        chord = np.linalg.norm(change[:3, :3] - np.eye(3)) / np.sqrt(8)
        return float(np.linalg.norm(change[:3, 3])), float(2 * np.arcsin(min(chord, 1)))


def align_stations(samples: Sequence[Sample], settings: StationSettings) -> list[Placed]:
    if not samples:
        return []
    poses = np.array([sample.given_world_from_view for sample in samples])
    max_misfit_m = settings.max_misfit_mm / 1000
    links = given_links(samples, poses, max_misfit_m)
    groups = agreeing_groups(oldest_first(samples), links)
    outcomes: list[Outcome] = ["given"] * len(samples)
    if len(groups) > 1:
        from calibration.scan.assembly import assemble  # It loads a compiler that aligned stations do without.

        poses, outcomes = assemble(samples, groups, links, max_misfit_m)
    placed = list(map(Placed, samples, outcomes, poses))
    pairs = neighbours(poses, (i for i, each in enumerate(placed) if each.kept))
    for i, each in enumerate(placed):
        others = [a + b - i for a, b in pairs if i in (a, b)]
        placed[i] = _measured(each, [(samples[k].panorama, relative(poses, i, k)) for k in others])
    return placed


def _measured(station: Placed, others: Sequence[tuple[Panorama, Floats]]) -> Placed:
    """`others` are panoramas, each with `other_from_view`."""
    ours = station.sample.panorama
    apart_m = np.abs([pair_up(ours, *other).distance_m for other in others])
    if not (shared := apart_m < SHARED_M).size:
        return station
    if station.outcome == "registered":
        fits = [fit_of(ours, *other) for other, on_both in zip(others, shared, strict=True) if on_both.mean() > 0.1]
        station = station._replace(contradiction=max((fit.contradiction for fit in fits), default=0))
    residual_m = float(np.median(apart_m[shared])) if shared.any() else None
    return station._replace(overlap=float(shared.any(0).mean()), residual_m=residual_m)
