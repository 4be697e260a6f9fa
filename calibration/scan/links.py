"""Which stations confirm each other's given poses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from calibration.scan.crossing import cross
from calibration.scan.panorama import SHARED_M, SLIVER, Fit, carried, dots, fit_of, pair_up
from calibration.scan.sample import Sample
from ingest.arrays import Floats

NEIGHBOURS = 6
"""Each station is compared with its nearest few, so that the work grows with their number and not its square."""
GLIMPSE, LEAST_SHARED = 0.01, 0.06
"""Overlaps that can confirm a pose, and that are firm enough to dispute one."""
ROUGHLY_M = 0.1
"""Stations that are off by centimetres in every direction share no surface exactly, yet show the same room."""
MIRRORED = 0.2
FIRM = 0.1
"""Walls of every direction fit. No other dispute, such as over the room in a mirror, outweighs that."""
DOUBTFUL = 0.02
"""With more contradictions than this, walls that fit may be the wrong walls."""
CONTRADICTED = 0.15
"""Surfaces that fit to the millimetre outweigh a lesser conflict, which is furniture that moved between scans."""
NEXT_DOOR_M = 1.5
"""A station that shares no surface is believed if its room lies this close to the others."""

Outcome = Literal["given", "corrected", "registered", "foreign", "ambiguous"]
"""How a station came by its final pose, or why it has none."""


class Link(NamedTuple):
    a: int
    b: int
    fit: Fit
    agrees: bool


def oldest_first(samples: Sequence[Sample]) -> list[int]:
    """Without the scanner's clock, a retake is told by having no poses, or fewer stations than the first export."""
    stations = [sample.station for sample in samples]
    times = [station.started_at.timestamp() for station in stations if station.started_at]
    sizes = Counter(station.file for station in stations)
    posed = {sample.station.file for sample in samples if sample.posed}
    return sorted(
        range(len(samples)),
        key=lambda i: (
            times[i] if len(times) == len(samples) else 0,
            stations[i].file not in posed,
            -sizes[stations[i].file],
        ),
    )


def neighbours(world_from_view: Floats, among: Iterable[int]) -> list[tuple[int, int]]:
    chosen, pairs = np.array(sorted(among)), set()
    for a in chosen.tolist():
        distances = np.linalg.norm(world_from_view[chosen, :3, 3] - world_from_view[a, :3, 3], axis=1)
        nearest = chosen[np.argsort(distances, kind="stable")[: NEIGHBOURS + 1]].tolist()
        pairs |= {(min(a, b), max(a, b)) for b in nearest if b != a}
    return sorted(pairs)


def relative(world_from_view: Floats, a: int, b: int) -> Floats:
    """`b_from_a`"""
    return np.linalg.inv(world_from_view[b]) @ world_from_view[a]


def bounds_of(samples: Sequence[Sample], world_from_view: Floats, group: Iterable[int]) -> Floats:
    """(2, 3) corners of a box around the group's rooms."""
    points = np.concatenate([carried(world_from_view[i], samples[i].outline_m[::50]) for i in group])
    return np.quantile(points, [0.01, 0.99], axis=0)


def gap_between(ours: Floats, theirs: Floats) -> float:
    """Of two such boxes. Negative if they meet."""
    return float(np.maximum(ours[0] - theirs[1], theirs[0] - ours[1]).max())


def clouds_cross(a: Sample, b: Sample, world_from_a: Floats, world_from_b: Floats) -> bool:
    """The only dispute that two merged clouds can have."""
    if a.scanner_known or b.scanner_known:
        return False
    return cross(carried(world_from_a, a.outline_m), carried(world_from_b, b.outline_m))


def as_stations(samples: Sequence[Sample]) -> list[Sample]:
    """A cloud that is all in sight from its origin may be merged, or a thinned or unevenly swept station with no pose.

    It is the second if, seen from there, it and another station put surfaces in each other's empty space.
    """
    views = {i: view for i, sample in enumerate(samples) if (view := _scanner_view(sample))}
    disputed = set()
    for a in (i for i, sample in enumerate(samples) if sample.from_origin):
        for b in sorted(views.keys() - {a}, key=lambda b: abs(a - b))[:NEIGHBOURS]:
            b_from_a = np.linalg.inv(views[b].given_world_from_view) @ views[a].given_world_from_view
            if fit_of(views[a].panorama, views[b].panorama, b_from_a).conflict > DOUBTFUL:
                disputed.add(a)
    return [views[i] if i in disputed else sample for i, sample in enumerate(samples)]


def _scanner_view(sample: Sample) -> Sample | None:
    return sample if sample.scanner_known else sample.from_origin


def given_links(samples: Sequence[Sample], given: Floats, max_misfit_m: float) -> list[Link]:
    """Strongest first. Stations that share nothing and contradict nothing have no link."""
    links = []
    for a, b in neighbours(given, range(len(samples))):
        if samples[a].posed or samples[b].posed:
            b_from_a = relative(given, a, b)
            fit = fit_of(samples[a].panorama, samples[b].panorama, b_from_a)
            if clouds_cross(samples[a], samples[b], given[a], given[b]):
                links.append(Link(a, b, fit, False))
            elif _same_room(fit_of(samples[a].panorama, samples[b].panorama, b_from_a, ROUGHLY_M, 1000)):
                links.append(Link(a, b, fit, _agrees(samples[a], samples[b], b_from_a, fit, max_misfit_m)))
            elif fit.overlap > GLIMPSE and fit.misfit_m < max_misfit_m / 3:
                links.append(Link(a, b, fit, True))
    return sorted(links, key=lambda link: -link.fit.overlap)


def _same_room(rough: Fit) -> bool:
    """By their poses. The phantom room in a mirror reaches into the real one next door, but fills little of a view."""
    if rough.conflict < CONTRADICTED:
        return rough.overlap > LEAST_SHARED
    return max(rough.overlap, SLIVER) / (1 - rough.conflict) > MIRRORED


def _agrees(a: Sample, b: Sample, b_from_a: Floats, fit: Fit, max_misfit_m: float) -> bool:
    if fit.conflict > CONTRADICTED:
        return False
    if fit.overlap > GLIMPSE and fit.misfit_m < max_misfit_m / 3 and fit.contradiction < DOUBTFUL:
        return True
    # Noise, or an error of pose? Only ICP tells, and it loads a compiler that clean scans do without.
    from calibration.scan.icp import FROM_AFAR, FROM_NEAR, adjust_pair
    from calibration.scan.search import outdone

    if fit.contradiction >= DOUBTFUL and outdone(a, b, b_from_a):
        return False
    better = adjust_pair(a.panorama, b.panorama, b_from_a, [*FROM_AFAR[1:], *FROM_NEAR])
    pairs = pair_up(a.panorama, b.panorama, better)
    shared = np.abs(pairs.distance_m) < SHARED_M
    moved_m = pairs.xyz_m[shared] - carried(b_from_a, a.panorama.xyz_m[pairs.probes[shared]])
    across_m = np.abs(dots(moved_m, b.panorama.normal[pairs.cells[shared]]))
    return not shared.any() or bool(np.quantile(across_m, 0.95) < max_misfit_m)


def agreeing_groups(order: Sequence[int], links: Sequence[Link]) -> list[list[int]]:
    """In `order`, and so within each. A weak link, such as the floor through a door, cannot overrule a strong one."""
    group_of, disputes = {i: i for i in order}, []
    for link in links:
        ends = {group_of[link.a], group_of[link.b]}
        if not link.agrees:
            disputes.append(link)
        elif link.fit.firmness > FIRM or not any({group_of[each.a], group_of[each.b]} == ends for each in disputes):
            group_of = {i: min(ends) if group in ends else group for i, group in group_of.items()}
    return [[i for i in order if group_of[i] == group] for group in dict.fromkeys(group_of.values())]
