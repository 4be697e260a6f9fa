"""The stations' final poses: kept where they agree, corrected or found where they do not."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from calibration.scan.links import (
    NEXT_DOOR_M,
    Outcome,
    agreeing_groups,
    as_stations,
    bounds_of,
    gap_between,
    given_links,
    neighbours,
    oldest_first,
    relative,
)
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
    apart_m: float | None = None
    """For a merged cloud that is not joined to the first station by rooms that touch: how far it lies from those."""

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
    samples = as_stations(samples)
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
    for i, apart_m in _clouds_apart(samples, poses, [i for i in oldest_first(samples) if placed[i].kept]).items():
        placed[i] = placed[i]._replace(apart_m=apart_m)
    return placed


def _clouds_apart(samples: Sequence[Sample], poses: Floats, kept: list[int]) -> dict[int, float]:
    """Tiles and rooms of one merged scan need share no surface, but they lie next to each other."""
    if len(kept) < 2 or all(samples[i].scanner_known for i in kept):
        return {}
    boxes = {i: bounds_of(samples, poses, [i]) for i in kept}
    gaps_m = dict.fromkeys(kept, np.inf) | {kept[0]: 0.0}
    while gaps_m and gaps_m[nearest := min(gaps_m, key=gaps_m.__getitem__)] < NEXT_DOOR_M:
        del gaps_m[nearest]
        gaps_m = {i: min(gap_m, gap_between(boxes[i], boxes[nearest])) for i, gap_m in gaps_m.items()}
    return {i: gap_m for i, gap_m in gaps_m.items() if not samples[i].scanner_known}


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
