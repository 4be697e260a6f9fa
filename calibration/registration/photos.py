"""The photos of one lens: locate them, refine them together with the lens, and judge them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np

from calibration.geometry.lens import Lens
from calibration.geometry.poses import SAME_POSE_M, apart_m
from calibration.geometry.solver import Estimate, Problem
from calibration.lens.residuals import Residuals, rings
from calibration.registration.judge.changes import resting_on_moved, shows_another_room, widest_fit
from calibration.registration.judge.displaced import Displaced
from calibration.registration.judge.reliability import agreement_bar, too_uncertain, usual_bar
from calibration.registration.locate.features import Landmarks, detect, lift
from calibration.registration.locate.matching import Candidates, Matcher, Matches, pooled
from calibration.registration.locate.pnp import locate
from calibration.registration.locate.rivals import clearly_best, repeated, repeats_among, rivals_of
from calibration.registration.locate.self_calibration import choose_lens, lens_sigma
from calibration.registration.refine.comparison import (
    COARSE,
    FINE,
    MEDIUM,
    Comparison,
    Placed,
    compare_still,
    guide_for,
    settle,
)
from calibration.registration.refine.patches import Scale
from calibration.registration.refine.terms import FOCAL, SHARED, STILL, ImageTerm, corrected, fit_pose
from calibration.scan.shell import Shell
from calibration.scan.surface import Surface
from calibration.settings import ReliabilitySettings
from ingest.arrays import Bytes, Floats
from ingest.parallel import parallel_map

SIMILAR_PICTURES = 3
LEAST_AGREEMENT_FOR_A_POSE = 0.25
"""Below this a pose is not worth reporting even as unreliable."""
REPEAT_ROUNDS = 3
"""Each round combines the repeats of the one before."""
FINE_ROUNDS, AT_REST_M = 4, 0.02
FINE_PATCHES = 700
"""A wide view needs fewer than the phone's."""
MOST_ON_MOVED = 0.1
FOCAL_BIAS = 1.2e-4
"""Of the focal length: the error that all patches share, and no number of them averages out. Measured in simulation."""
STEPS_PER_PHOTO = 4
MOVED = "its pose may rest on furniture that has moved since the scan"
FOREIGN = "the floor, the ceiling or a wall in it is not as scanned: it may show another room"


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


def register_photos(
    surface: Surface,
    index: Sequence[Landmarks],
    images: Sequence[Callable[[], Bytes]],
    known_lenses: Sequence[Lens],
    settings: ReliabilitySettings,
    advance: Callable[[int], None],
    scan_sigma_m: float,
    moved_m: Floats,
) -> Registration:
    """`scan_sigma_m` is how far the surface's colours may lie from their true places.

    `moved_m` are places where furniture is known to have moved since the scan.
    """
    matcher = Matcher(index)

    def match(image: Callable[[], Bytes]) -> Candidates:
        advance(1)
        return matcher.search(detect(image()))

    candidates = list(parallel_map(match, images))
    matches = [each.distinct() for each in candidates]
    height, width = images[0]().shape
    found = choose_lens(matches, (width, height), known_lenses)
    if found is None:
        return Registration([_NO_MATCH] * len(images))
    lens, shared, known = found
    group = _Group(surface, images, candidates, lens, shared, lens_sigma(lens) * (not known), settings, advance)
    group.place(dict(enumerate([match] for match in matches)), advance)
    group.place_through_neighbours()
    group.allow_for_changes()
    group.weigh_rivals()
    poses = group.finish(scan_sigma_m, moved_m)
    if good := [group.residuals(photo) for photo, pose in enumerate(poses) if not pose.doubt]:
        return Registration(poses, group.lens, known, rings(group.lens, good))
    return Registration(poses)


_NO_MATCH = PhotoPose(None, np.nan, np.nan, np.nan, "it matches no part of the scan")


@dataclass
class _Group:
    surface: Surface
    images: Sequence[Callable[[], Bytes]]
    candidates: Sequence[Candidates]
    ideal_lens: Lens
    shared: Floats
    shared_sigma: Floats
    settings: ReliabilitySettings
    advance: Callable[[int], None]
    placed: dict[int, Placed] = field(default_factory=dict)
    """The best pose so far for each photo that has one, right or wrong."""
    doubts: dict[int, str] = field(default_factory=dict)
    """Of photos that agree with the scan well enough, and may be wrong all the same."""

    @property
    def lens(self) -> Lens:
        return corrected(self.ideal_lens, self.shared)

    def place(self, guesses: dict[int, list[Matches]], advance: Callable[[int], None] = lambda _: None) -> None:
        """Try each set of matches for each photo, keep what agrees best, and improve the lens by the good ones."""

        def best_of(photo: int) -> Placed | None:
            best, image, lens = self.placed.get(photo), self.images[photo](), self.lens
            tried: list[Floats] = []
            for location in filter(None, (locate(matches, lens) for matches in guesses[photo])):
                guess = fit_pose(location.sightings, lens, location.world_from_cam)
                if all(apart_m(guess, other) > SAME_POSE_M for other in tried):
                    tried.append(guess)
                    placed = settle(self.surface, image, lens, guess)
                    if best is None or placed.comparison.agreement > best.comparison.agreement:
                        best = placed
            advance(1)
            return best

        best = zip(guesses, list(parallel_map(best_of, guesses)), strict=True)
        self.placed |= {photo: placed for photo, placed in best if placed}
        self._solve(self._promising())

    def place_through_neighbours(self) -> None:
        """Photos look more like each other than like the scan, so the newly placed ones are an index for the rest."""
        searches: list[Callable[[int], Candidates]] = [self.candidates.__getitem__]
        joined = set[int]()

        def guesses(photo: int) -> list[Matches]:
            each = [matches for search in searches for matches in search(photo).by_picture(SIMILAR_PICTURES)]
            return [pooled(each), *each]

        while True:
            good = set(self._promising())
            pending = [photo for photo in range(len(self.images)) if photo not in good]
            if pending and good - joined:
                matcher = Matcher(list(parallel_map(self._landmarks, sorted(good - joined))))
                searches.append(partial(self._search, matcher))
            if not (pending and searches):
                return
            self.place(dict(zip(pending, parallel_map(guesses, pending), strict=True)))
            searches, joined = [], joined | good

    def allow_for_changes(self) -> None:
        def widest(photo: int) -> tuple[Placed, bool]:
            matches = self.candidates[photo].distinct()
            return widest_fit(self.surface, self.images[photo](), self.lens, matches, self.placed[photo])

        photos = np.flatnonzero(self._agreements() >= LEAST_AGREEMENT_FOR_A_POSE).tolist()
        for photo, (placed, clear) in zip(photos, list(parallel_map(widest, photos)), strict=True):
            self.placed[photo] = placed
            if not clear:
                self.doubts[photo] = MOVED

    def weigh_rivals(self) -> None:
        """Move each photo to the best of the places that look alike, and note where none is clearly the best."""

        def by_features(photo: int) -> list[Placed]:
            own, image = self.placed[photo], self.images[photo]()
            rivals = rivals_of(self.surface, image, self.lens, self.candidates[photo], own.world_from_cam)
            # Rivals are seen through the lens as it now is, and so must this pose be.
            return [settle(self.surface, image, self.lens, own.world_from_cam), *rivals] if rivals else [own]

        def by_repeats(photo: int) -> list[Placed]:
            return repeated(self.surface, self.images[photo](), self.lens, places[photo], repeats)

        def chosen(photo: int) -> Placed | None:
            image, lead = self.images[photo](), self.settings.lead_over_rival
            return clearly_best(self.surface, image, self.lens, places[photo], lead)

        photos = np.flatnonzero(self._agreements() >= self.settings.least_agreement).tolist()
        places = dict(zip(photos, parallel_map(by_features, photos), strict=True))
        for _ in range(REPEAT_ROUNDS):
            repeats, before = repeats_among(places.values()), sum(map(len, places.values()))
            places = dict(zip(photos, list(parallel_map(by_repeats, photos)), strict=True))
            if sum(map(len, places.values())) == before:
                break
        for photo, best in zip(photos, list(parallel_map(chosen, photos)), strict=True):
            self.placed[photo] = best or places[photo][0]
            if best is None:
                self.doubts[photo] = "it fits two places in the scan that look alike"

    def finish(self, scan_sigma_m: float, moved_m: Floats) -> list[PhotoPose]:
        self._compare(sorted(self.placed), MEDIUM)
        judged = {photo: placed.comparison for photo, placed in self.placed.items()}
        shell = Shell(self.surface)
        bar, confirmed = self._confirm(shell, judged, moved_m)
        displaced = Displaced(shell, [judged[photo] for photo in confirmed])
        self._free_from(displaced, confirmed)
        sigmas = dict(zip(confirmed, np.hypot(self._polish(confirmed, displaced), (0, scan_sigma_m)), strict=True))

        def verdict(photo: int) -> PhotoPose:
            if photo not in judged or (agreement := judged[photo].agreement) < LEAST_AGREEMENT_FOR_A_POSE:
                return _NO_MATCH
            if photo in self.doubts:
                sigma, doubt = [np.nan] * 2, self.doubts[photo]
            elif photo in sigmas:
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

    def _confirm(self, shell: Shell, judged: dict[int, Comparison], moved_m: Floats) -> tuple[float, list[int]]:
        """The bar, and the photos that reach it in the room as it was scanned. Only those may shape the lens."""
        agreements = self._agreements()
        foreign = np.zeros(len(agreements), bool)
        foreign[list(judged)] = [shows_another_room(shell, each) for each in judged.values()]
        bar = agreement_bar(agreements, foreign, self.settings)
        reaching = self._reaching(bar)
        doubts = {k: FOREIGN for k in reaching if foreign[k] and agreements[k] < self.settings.unaided_agreement}
        # A photo that moved furniture keeps below the bar is the best witness to it.
        witnesses = {
            k: judged[k] for k in self._reaching(self.settings.least_agreement) if k in reaching or not foreign[k]
        }
        doubts |= dict.fromkeys(resting_on_moved(shell, witnesses, moved_m) & set(reaching), MOVED)
        self.doubts |= doubts
        return bar, [photo for photo in reaching if photo not in doubts]

    def _free_from(self, displaced: Displaced, photos: list[int]) -> None:
        """Solve the photos. Those that may have settled between the room and its moved furniture start afresh."""
        drawn = [k for k in photos if displaced.share_of(self.placed[k].comparison.sightings) > MOST_ON_MOVED]
        for scale in (COARSE, COARSE, MEDIUM) if drawn else (MEDIUM,):
            self._compare(drawn, scale, displaced)
            self._solve(photos)

    def _polish(self, photos: list[int], displaced: Displaced) -> Floats:
        """Returns the poses' sigmas. A pose that is torn between two things keeps moving."""
        moving = photos
        for _ in range(FINE_ROUNDS):
            before = {photo: self.placed[photo].world_from_cam for photo in moving}
            self._compare(moving, FINE._replace(patches=FINE_PATCHES), displaced)
            sigmas = self._solve(photos)
            if not (moving := [k for k in moving if apart_m(before[k], self.placed[k].world_from_cam) > AT_REST_M]):
                break
        self.doubts |= dict.fromkeys(moving, "parts of it pull its pose in different directions")
        return sigmas

    def _agreements(self) -> Floats:
        agreements = np.zeros(len(self.images))
        agreements[list(self.placed)] = [placed.comparison.agreement for placed in self.placed.values()]
        return agreements

    def _promising(self) -> list[int]:
        return self._reaching(usual_bar(self._agreements(), self.settings))

    def _reaching(self, bar: float) -> list[int]:
        reaching = np.flatnonzero(self._agreements() >= bar).tolist()
        return [photo for photo in reaching if self.placed[photo].comparison.agreed >= self.settings.min_patches]

    def _search(self, matcher: Matcher, photo: int) -> Candidates:
        return matcher.search(self.candidates[photo].features)

    def _landmarks(self, photo: int) -> Landmarks:
        lens, world_from_cam = self.lens, self.placed[photo].world_from_cam
        return lift(
            self.candidates[photo].features, lens, world_from_cam, guide_for(self.surface, lens, world_from_cam)
        )

    def _compare(self, photos: list[int], scale: Scale, displaced: Displaced | None = None) -> None:
        def compare(photo: int) -> Placed:
            world_from_cam = self.placed[photo].world_from_cam
            comparison = compare_still(self.surface, self.images[photo](), self.lens, world_from_cam, scale)
            if displaced:
                comparison = comparison._replace(sightings=displaced.elsewhere(comparison.sightings))
            self.advance(1)
            return Placed(world_from_cam, comparison)

        self.placed |= zip(photos, list(parallel_map(compare, photos)), strict=True)

    def _solve(self, photos: list[int]) -> Floats:
        """These poses and the lens together. Returns the poses' sigmas."""
        if not photos:
            return np.empty((0, 2))
        poses, comparisons = zip(*(self.placed[photo] for photo in photos), strict=True)
        terms = [ImageTerm(i, self.ideal_lens, STILL, each.sightings) for i, each in enumerate(comparisons)]
        problem = Problem(terms, self.shared_sigma)
        estimate = problem.solve(Estimate(np.array(poses), self.shared))
        self.placed |= zip(photos, map(Placed, estimate.world_from_cam, comparisons), strict=True)
        self.shared = estimate.shared
        return np.hypot(problem.pose_sigmas(estimate), problem.shifts(estimate, FOCAL_BIAS * np.eye(SHARED)[FOCAL]))
