"""Joins groups of stations that do not confirm each other's poses into one scan."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from calibration.poses import inverse, transform
from calibration.scan.alignment import Outcome
from calibration.scan.icp import FROM_AFAR, FROM_NEAR, adjust, adjust_pair
from calibration.scan.links import LEAST_SHARED, Link, neighbours, relative
from calibration.scan.panorama import fit_of
from calibration.scan.sample import Sample
from calibration.scan.search import Found, find_pose, plausible
from ingest.arrays import Floats

SAME_FRAME_M = 0.5
"""A pose that is off by less was meant for this world, and is not in a frame of its own."""
NEXT_DOOR_M = 1.5
"""A station that shares no surface is believed if its room lies this close to the others."""
SETTLED_M = 0.005
"""A pose that ICP leaves with a larger misfit on some wall is not the right one."""
TRIED = 8
"""Stations that each is searched against, nearest in scanning order first."""

Group = list[int]


def assemble(samples: Sequence[Sample], groups: list[Group], links: Sequence[Link]) -> tuple[Floats, list[Outcome]]:
    """(n, 4, 4) `world_from_view`, and how each came about. `groups` has the oldest station first."""
    joiner = _Joiner(samples, links)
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
    def __init__(self, samples: Sequence[Sample], links: Sequence[Link]) -> None:
        self.samples, self.links = samples, links
        self.given = np.array([sample.given_world_from_view for sample in samples])
        self._search, self._correct = cache(self._searched), cache(self._corrected)

    def grow(self, anchor: Group, groups: list[Group]) -> tuple[Floats, list[Outcome]]:
        """Add one group at a time, each by the safest way that any of them offers."""
        poses, placed = self.given.copy(), list(anchor)
        outcomes: list[Outcome] = ["given" if i in anchor else "foreign" for i in range(len(poses))]
        waiting = [group for group in groups if group is not anchor]
        ways = self._by_correction, self._by_trust, self._by_search
        while True:
            offers = ((group, way(group, placed, poses)) for way in ways for group in waiting)
            group, move = next(((group, move) for group, move in offers if move is not None), ([], np.eye(4)))
            if not group:
                break
            poses[group] = move @ self.given[group]
            posed = all(self.samples[i].posed for i in group)
            for i in group:
                outcomes[i] = "given" if (move == np.eye(4)).all() else "corrected" if posed else "registered"
            placed += group
            waiting.remove(group)
        for group in waiting:
            ambiguous = any(self._search(*pair).ambiguous for pair in self._candidates(group, placed))
            for i in group:
                # A merged cloud gives no proof of empty space, so nothing shows that it is wrong.
                outcomes[i] = "given" if not self.samples[i].scanner_known else "ambiguous" if ambiguous else "foreign"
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
        ours, theirs = self._bounds(group, self.given), self._bounds(placed, poses)
        next_door = np.maximum(ours[0] - theirs[1], theirs[0] - ours[1]).max() < NEXT_DOOR_M
        return np.eye(4) if surveyed_together or next_door else None

    def _by_search(self, group: Group, placed: Group, poses: Floats) -> Floats | None:
        for a, b in self._candidates(group, placed):
            if (b_from_a := self._search(a, b).b_from_a) is not None:
                world_from_a = poses[b] @ b_from_a
                if not any(self._contradicts(a, k, inverse(poses[k]) @ world_from_a) for k in placed):
                    return world_from_a @ inverse(self.given[a])
        return None

    def _candidates(self, group: Group, placed: Group) -> list[tuple[int, int]]:
        pairs = [(a, b) for a in group for b in placed if self.samples[a].scanner_known]
        # A retake can be anywhere, so a station from another file is tried against all.
        pairs.sort(key=lambda pair: abs(pair[0] - pair[1]))
        files = [sample.station.file for sample in self.samples]
        return pairs[:TRIED] + [(a, b) for a, b in pairs[TRIED:] if files[a] != files[b]]

    def _contradicts(self, a: int, b: int, b_from_a: Floats) -> bool:
        fit = fit_of(self.samples[a].panorama, self.samples[b].panorama, b_from_a, count=1000)
        return fit.conflict > 0.3 and fit.overlap / (1 - fit.conflict) > 0.1

    def _searched(self, a: int, b: int) -> Found:
        return find_pose(self.samples[a], self.samples[b])

    def _corrected(self, a: int, b: int) -> Floats | None:
        pair = self.samples[a].panorama, self.samples[b].panorama
        b_from_a = adjust_pair(*pair, relative(self.given, a, b), [*FROM_AFAR, *FROM_NEAR])
        fit = fit_of(*pair, b_from_a)
        near = np.linalg.norm((b_from_a - relative(self.given, a, b))[:3]) < SAME_FRAME_M
        return b_from_a if near and plausible(fit) and fit.overlap > LEAST_SHARED and fit.misfit_m < SETTLED_M else None

    def _bounds(self, group: Group, poses: Floats) -> Floats:
        points = np.concatenate([transform(poses[i], self.samples[i].outline_m[::50]) for i in group])
        return np.quantile(points, [0.01, 0.99], axis=0)
