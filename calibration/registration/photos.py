"""The photos of one lens: locate them, refine them together with the lens, and judge them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from calibration.lens.model import Lens
from calibration.lens.residuals import Residuals, rings
from calibration.registration.features import Features, Landmarks, Matcher, Matches, detect, lift, pooled
from calibration.registration.locate import fit_pose, locate
from calibration.registration.refine import FINE, MEDIUM, Comparison, Scale, apart_m, compare_still, guide_for, settle
from calibration.registration.self_calibration import choose_lens, lens_sigma
from calibration.registration.solver import Estimate, Problem
from calibration.registration.terms import STILL, ImageTerm, corrected
from calibration.reliability import SIGMA_FACTOR, agreement_bar, too_uncertain, usual_bar
from calibration.scan.surface import Surface
from calibration.settings import ReliabilitySettings
from ingest.arrays import Bytes, Floats
from ingest.parallel import parallel_map

SIMILAR_PICTURES = 4
SAME_GUESS_M = 0.3
LEAST_AGREEMENT_FOR_A_POSE = 0.25
"""Below this a pose is not worth reporting even as unreliable."""
STEPS_PER_PHOTO = 4


class PhotoPose(NamedTuple):
    world_from_cam: Floats | None
    sigma_m: float
    agreement: float
    residual_px: float
    """The median distance of its patches from where the pose puts them."""
    doubt: str
    """Why it is not `ok`; empty if it is."""


class Registration(NamedTuple):
    poses: list[PhotoPose]
    lens: Lens | None = None
    """At the images' size. None if no photo bears one out."""
    known: bool = False
    """Whether the lens is one of those supplied."""
    rings: Sequence[dict[str, float]] = ()


class _Placed(NamedTuple):
    world_from_cam: Floats
    comparison: Comparison


def register_photos(
    surface: Surface,
    index: Sequence[Landmarks],
    images: Sequence[Callable[[], Bytes]],
    known_lenses: Sequence[Lens],
    settings: ReliabilitySettings,
    advance: Callable[[int], None],
) -> Registration:
    matcher = Matcher(index)

    def match(image: Callable[[], Bytes]) -> tuple[Features, Matches]:
        features = detect(image())
        advance(1)
        return features, matcher.match(features)

    features, matches = zip(*parallel_map(match, images), strict=True)
    height, width = images[0]().shape
    found = choose_lens(matches, (width, height), known_lenses)
    if found is None:
        return Registration([_NO_MATCH] * len(images))
    lens, shared, known = found
    group = _Group(surface, images, features, lens, shared, lens_sigma(lens) * (not known), settings, advance)
    group.place(dict(enumerate([match] for match in matches)), advance)
    group.place_through_neighbours(index)
    poses = group.finish()
    if good := [group.residuals(photo) for photo, pose in enumerate(poses) if not pose.doubt]:
        return Registration(poses, group.lens, known, rings(group.lens, good))
    return Registration(poses)


_NO_MATCH = PhotoPose(None, np.nan, np.nan, np.nan, "it matches no part of the scan")


@dataclass
class _Group:
    surface: Surface
    images: Sequence[Callable[[], Bytes]]
    features: Sequence[Features]
    ideal_lens: Lens
    shared: Floats
    shared_sigma: Floats
    settings: ReliabilitySettings
    advance: Callable[[int], None]
    placed: dict[int, _Placed] = field(default_factory=dict)
    """The best pose so far for each photo that has one, right or wrong."""

    @property
    def lens(self) -> Lens:
        return corrected(self.ideal_lens, self.shared)

    def place(self, candidates: dict[int, list[Matches]], advance: Callable[[int], None] = lambda _: None) -> None:
        """Try each set of matches for each photo, keep what agrees best, and improve the lens by the good ones."""

        def best_of(photo: int) -> _Placed | None:
            best, image, lens = self.placed.get(photo), self.images[photo](), self.lens
            tried: list[Floats] = []
            for location in filter(None, (locate(matches, lens) for matches in candidates[photo])):
                guess = fit_pose(location.sightings, lens, location.world_from_cam)
                if all(apart_m(guess, other) > SAME_GUESS_M for other in tried):
                    tried.append(guess)
                    placed = _Placed(*settle(self.surface, image, lens, guess))
                    if best is None or placed.comparison.agreement > best.comparison.agreement:
                        best = placed
            advance(1)
            return best

        best = zip(candidates, list(parallel_map(best_of, candidates)), strict=True)
        self.placed |= {photo: placed for photo, placed in best if placed}
        self._solve(self._reaching(usual_bar))

    def place_through_neighbours(self, index: Sequence[Landmarks]) -> None:
        """Photos look more like each other than like the scan, so each placed one joins the index for the rest."""
        pictures, joined = list(index), set[int]()
        while True:
            good = set(self._reaching(usual_bar))
            pending = [photo for photo in range(len(self.images)) if photo not in good]
            if not pending or not (pictures or good - joined):
                return
            matcher = Matcher([*pictures, *parallel_map(self._landmarks, sorted(good - joined))])
            pictures, joined = [], joined | good
            similar = parallel_map(
                partial(matcher.match_each, count=SIMILAR_PICTURES), (self.features[i] for i in pending)
            )
            self.place({photo: [pooled(each), *each] for photo, each in zip(pending, similar, strict=True)})

    def finish(self) -> list[PhotoPose]:
        self._compare(sorted(self.placed), MEDIUM)
        bar, confirmed = agreement_bar(self._agreements(), self.settings), self._reaching(agreement_bar)
        judged = {photo: placed.comparison for photo, placed in self.placed.items()}
        self._solve(confirmed)
        self._compare(confirmed, FINE)
        sigmas = dict(zip(confirmed, SIGMA_FACTOR * self._solve(confirmed), strict=True))

        def verdict(photo: int) -> PhotoPose:
            if photo not in judged or (agreement := judged[photo].agreement) < LEAST_AGREEMENT_FOR_A_POSE:
                return _NO_MATCH
            if photo in sigmas:
                sigma, doubt = sigmas[photo], too_uncertain(sigmas[photo], self.settings)
            elif agreement < bar:
                sigma, doubt = [np.nan] * 2, f"only {agreement:.0%} of it looks like the scan from there"
            else:
                sigma, doubt = [np.nan] * 2, "it shows too little detail to confirm the pose"
            residual_px = self.residuals(photo).median_px
            return PhotoPose(self.placed[photo].world_from_cam, sigma[1], agreement, residual_px, doubt)

        return [verdict(photo) for photo in range(len(self.images))]

    def residuals(self, photo: int) -> Residuals:
        world_from_cam, comparison = self.placed[photo]
        return comparison.sightings.residuals(self.lens, world_from_cam)

    def _agreements(self) -> Floats:
        agreements = np.zeros(len(self.images))
        agreements[list(self.placed)] = [placed.comparison.agreement for placed in self.placed.values()]
        return agreements

    def _reaching(self, bar: Callable[[Floats, ReliabilitySettings], float]) -> list[int]:
        agreements = self._agreements()
        reaching = np.flatnonzero(agreements >= bar(agreements, self.settings)).tolist()
        return [photo for photo in reaching if self.placed[photo].comparison.agreed >= self.settings.min_patches]

    def _landmarks(self, photo: int) -> Landmarks:
        lens, world_from_cam = self.lens, self.placed[photo].world_from_cam
        return lift(self.features[photo], lens, world_from_cam, guide_for(self.surface, lens, world_from_cam))

    def _compare(self, photos: list[int], scale: Scale) -> None:
        def compare(photo: int) -> _Placed:
            world_from_cam = self.placed[photo].world_from_cam
            comparison = compare_still(self.surface, self.images[photo](), self.lens, world_from_cam, scale)
            self.advance(1)
            return _Placed(world_from_cam, comparison)

        self.placed |= zip(photos, list(parallel_map(compare, photos)), strict=True)

    def _solve(self, photos: list[int]) -> Floats:
        """These poses and the lens together. Returns the poses' sigmas."""
        if not photos:
            return np.empty((0, 2))
        poses, comparisons = zip(*(self.placed[photo] for photo in photos), strict=True)
        terms = [ImageTerm(i, self.ideal_lens, STILL, each.sightings) for i, each in enumerate(comparisons)]
        problem = Problem(terms, self.shared_sigma)
        estimate = problem.solve(Estimate(np.array(poses), self.shared))
        self.placed |= zip(photos, map(_Placed, estimate.world_from_cam, comparisons), strict=True)
        self.shared = estimate.shared
        return problem.pose_sigmas(estimate)
