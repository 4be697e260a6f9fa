"""The stations' final poses: kept where they agree, corrected or found where they do not."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from calibration.scan.links import agreeing_groups, given_links, neighbours, oldest_first, relative
from calibration.scan.panorama import SHARED_M, pair_up
from calibration.scan.sample import Sample
from calibration.scan.settings import StationSettings
from ingest.arrays import Floats

Outcome = Literal["given", "corrected", "registered", "foreign", "ambiguous"]


class Placed(NamedTuple):
    sample: Sample
    outcome: Outcome
    world_from_view: Floats
    overlap: float | None = None
    residual_m: float | None = None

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
    links = given_links(samples, poses, settings.max_misfit_mm / 1000)
    groups = agreeing_groups(oldest_first(samples), links)
    outcomes: list[Outcome] = ["given"] * len(samples)
    if len(groups) > 1:
        from calibration.scan.assembly import assemble  # It loads a compiler that aligned stations do without.

        poses, outcomes = assemble(samples, groups, links)
    placed = list(map(Placed, samples, outcomes, poses))
    pairs = neighbours(poses, (i for i, each in enumerate(placed) if each.kept))
    for i, each in enumerate(placed):
        if others := [a + b - i for a, b in pairs if i in (a, b)]:
            ours = each.sample.panorama
            apart = [pair_up(ours, samples[k].panorama, relative(poses, i, k)).distance_m for k in others]
            apart_m = np.abs(apart)
            shared = apart_m < SHARED_M
            if shared.size:
                residual_m = float(np.median(apart_m[shared])) if shared.any() else None
                placed[i] = each._replace(overlap=float(shared.any(0).mean()), residual_m=residual_m)
    return placed
