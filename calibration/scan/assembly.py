"""Joins groups of stations that do not confirm each other's poses into one scan."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from calibration.geometry.poses import inverse, transform
from calibration.scan.icp import FROM_AFAR, FROM_NEAR, adjust, adjust_pair
from calibration.scan.links import (
    CONTRADICTED,
    DOUBTFUL,
    FIRM,
    LEAST_SHARED,
    NEXT_DOOR_M,
    Link,
    Outcome,
    bounds_of,
    clouds_cross,
    gap_between,
    neighbours,
    relative,
)
from calibration.scan.panorama import Fit, fit_of, pooled
from calibration.scan.sample import WIDEST_M, Sample
from calibration.scan.search import Choice, candidate_poses, choose, outdone, same_pose
from ingest.arrays import Floats

SAME_FRAME_M = 0.5
"""A pose that is off by less was meant for this world, and is not in a frame of its own."""
SETTLED_M = 0.005
"""A pose that ICP leaves with a larger misfit on some wall is not the right one."""
TRIED = 4
"""Stations that each is searched against, nearest in scanning order first."""

Group = list[int]


def assemble(
    samples: Sequence[Sample], groups: list[Group], links: Sequence[Link], max_misfit_m: float
) -> tuple[Floats, list[Outcome]]:
    """(n, 4, 4) `world_from_view`, and how each came about. `groups` has the oldest station first."""
    joiner = _Joiner(samples, links, max_misfit_m)
    poses, outcomes = joiner.grow(groups[0], groups)
    # The first station sets the world, unless it stands alone against a majority: then it is the odd one.
    first, largest = groups[0][0], max(groups, key=len)
    if len(groups[0]) == 1 and len(largest) > 1:
        same_export = samples[first].station.file == samples[largest[0]].station.file
        shift_m = np.linalg.norm(poses[largest[0], :3, 3] - joiner.given[largest[0], :3, 3])
        if same_export or shift_m < SAME_FRAME_M:
            poses, outcomes = joiner.grow(largest, groups)
    elif len(groups) > 2 and set(outcomes[:first] + outcomes[first + 1 :]) == {"foreign"}:
        others = joiner.grow(groups[1], groups)
        if "registered" in others[1]:
            poses, outcomes = others
    kept = [i for i, outcome in enumerate(outcomes) if outcome in ("given", "corrected", "registered")]
    if free := {i for i in kept if outcomes[i] != "given"}:
        panoramas = [sample.panorama for sample in samples]
        poses[list(free)] = adjust(panoramas, poses, neighbours(poses, kept), free, FROM_NEAR)[list(free)]
    return poses, outcomes


class _Joiner:
    def __init__(self, samples: Sequence[Sample], links: Sequence[Link], max_misfit_m: float) -> None:
        self.samples, self.links, self.max_misfit_m = samples, links, max_misfit_m
        self.given = np.array([sample.given_world_from_view for sample in samples])
        self._search, self._correct = cache(self._searched), cache(self._corrected)

    def grow(self, anchor: Group, groups: list[Group]) -> tuple[Floats, list[Outcome]]:
        """Add one group at a time, each by the safest way that any of them offers."""
        poses, placed = self.given.copy(), list(anchor)
        outcomes: list[Outcome] = ["given" if i in anchor else "foreign" for i in range(len(poses))]
        waiting = [group for group in groups if group is not anchor]
        ways = self._by_correction, self._by_trust, self._by_search, partial(self._by_search, everywhere=True)
        while True:
            offers = ((group, way, way(group, placed, poses)) for way in ways for group in waiting)
            group, way, move = next((offer for offer in offers if offer[2] is not None), ([], None, None))
            if move is None:
                break
            stays = self._negligible(group, move)
            poses[group] = self.given[group] if stays else move @ self.given[group]
            # A station at the origin that nearly fits there was meant to be there.
            posed = way == self._by_correction or all(self.samples[i].posed for i in group)
            for i in group:
                outcomes[i] = "given" if stays else "corrected" if posed else "registered"
            placed += group
            waiting.remove(group)
        for group in waiting:
            ambiguous = any(self._choice(a, placed, poses, True).ambiguous for a in group)
            for i in group:
                # A merged cloud gives no proof of empty space, so only crossing another shows that it is wrong.
                believed = not self.samples[i].scanner_known and self._on_site([i], placed, poses)
                believed &= not any(clouds_cross(self.samples[i], self.samples[k], poses[i], poses[k]) for k in placed)
                outcomes[i] = "given" if believed else "ambiguous" if ambiguous else "foreign"
        return poses, outcomes

    def _disputes(self, group: Group, placed: Group) -> list[tuple[int, int]]:
        ends = [pair for link in self.links if not link.agrees for pair in ((link.a, link.b), (link.b, link.a))]
        return [(a, b) for a, b in ends if a in group and b in placed]

    def _by_correction(self, group: Group, placed: Group, poses: Floats) -> Floats | None:
        """Each way gives `world_from_given` for the group, or None. This one is ICP from the given pose."""
        for a, b in self._disputes(group, placed):
            if (b_from_a := self._correct(a, b)) is not None:
                return poses[b] @ b_from_a @ inverse(self.given[a])
        return None

    def _by_trust(self, group: Group, placed: Group, poses: Floats) -> Floats | None:
        """A room next door, which nothing confirms or contradicts, stays there, however like this one it looks."""
        if self._disputes(group, placed) or not all(self.samples[i].posed for i in group):
            return None
        files = {self.samples[i].station.file for i in placed}
        surveyed_together = len(group) > 1 and self.samples[group[0]].station.file in files
        surveyed_together &= self._on_site(group, placed, poses)
        ours, theirs = bounds_of(self.samples, self.given, group), bounds_of(self.samples, poses, placed)
        next_door = gap_between(ours, theirs) < NEXT_DOOR_M
        return np.eye(4) if surveyed_together or next_door else None

    def _on_site(self, group: Group, placed: Group, poses: Floats) -> bool:
        return bool(np.abs(self.given[group, :3, 3] - poses[placed[0], :3, 3]).max() < WIDEST_M / 2)

    def _by_search(self, group: Group, placed: Group, poses: Floats, everywhere: bool = False) -> Floats | None:
        for a in group:
            if (world_from_a := self._choice(a, placed, poses, everywhere).pose) is not None:
                return world_from_a @ inverse(self.given[a])
        return None

    def _choice(self, a: int, placed: Group, poses: Floats, everywhere: bool) -> Choice:
        """Of `world_from_view`. A few stations propose, and all that stand near a proposal judge it."""
        if not self.samples[a].scanner_known:
            return Choice(None)
        in_order, file = sorted(placed, key=lambda b: abs(a - b)), self.samples[a].station.file
        # The crew went from one station to the next, but a retake of a surveyed scan can be anywhere.
        surveyed = [self.samples[b].station.file for b in placed if self.samples[b].posed]
        everywhere |= len(surveyed) > 1 and file not in surveyed
        candidates: list[tuple[Fit, Floats]] = []
        for b in in_order if everywhere else in_order[:TRIED]:
            for pose in (poses[b] @ b_from_a for b_from_a in self._search(a, b)):
                if not any(same_pose(pose, other) for _, other in candidates):
                    near = sorted(placed, key=lambda k: float(np.linalg.norm(poses[k, :3, 3] - pose[:3, 3])))
                    fits = [self._fit(a, k, inverse(poses[k]) @ pose) for k in sorted({b, *near[:TRIED]})]
                    candidates.append((pooled(fits), pose))
        return choose(candidates)

    def _fit(self, a: int, b: int, b_from_a: Floats) -> Fit:
        return fit_of(self.samples[a].panorama, self.samples[b].panorama, b_from_a)

    def _searched(self, a: int, b: int) -> list[Floats]:
        poses = candidate_poses(self.samples[a], self.samples[b])
        return [pose for pose in poses if self._fit(a, b, pose).conflict < CONTRADICTED]

    def _corrected(self, a: int, b: int) -> Floats | None:
        ours, theirs, given = self.samples[a], self.samples[b], relative(self.given, a, b)
        b_from_a = adjust_pair(ours.panorama, theirs.panorama, given, [*FROM_AFAR, *FROM_NEAR])
        fit = self._fit(a, b, b_from_a)
        settled = fit.conflict < CONTRADICTED and fit.overlap > LEAST_SHARED and fit.misfit_m < SETTLED_M
        if not settled or np.linalg.norm(b_from_a - given) > SAME_FRAME_M:
            return None
        if clouds_cross(ours, theirs, self.given[b] @ b_from_a, self.given[b]):
            return None
        # Through a door alone, a pose that is far off could settle on the wrong planes.
        sure = fit.contradiction < DOUBTFUL or (fit.firmness > FIRM and not outdone(ours, theirs, b_from_a))
        return b_from_a if sure else None

    def _negligible(self, group: Group, move: Floats) -> bool:
        """A group that only disputed a station which has now been corrected turns out to be where it said."""
        corners = bounds_of(self.samples, self.given, group)
        return bool(np.linalg.norm(transform(move, corners) - corners, axis=1).max() < self.max_misfit_m)
