"""The photos of one lens: locate them, bring them onto the scan together with the lens, and judge them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from calibration.geometry.lens import Lens
from calibration.geometry.poses import SAME_POSE_M, apart_m
from calibration.geometry.solver import Estimate, Problem
from calibration.registration.judge.changes import ChangeMap, votes_of
from calibration.registration.judge.places import (
    best_fit_to_room,
    clearly_best,
    contenders,
    off_the_walk,
    telling_details,
)
from calibration.registration.judge.score import score_images
from calibration.registration.judge.sequence import confirmed
from calibration.registration.locate.features import Landmarks, detect, lift
from calibration.registration.locate.matching import Candidates, Matcher, Matches, pooled
from calibration.registration.locate.pnp import locate
from calibration.registration.locate.rivals import COMMON_REPEATS, other_bodies, repeated, repeats_among, rivals_of
from calibration.registration.locate.self_calibration import LensChoice, choose_lens, lens_sigma
from calibration.registration.refine.bundle import Device
from calibration.registration.refine.comparison import COARSE, FINE, MEDIUM, Placed, compare_still, guide_for, settle
from calibration.registration.refine.patches import Scale
from calibration.registration.refine.terms import CENTRE_X, CENTRE_Y, SHARED, STILL, ImageTerm, corrected, fit_pose
from calibration.scan.surface import Surface
from calibration.settings import ReliabilitySettings
from ingest.arrays import Bytes, Floats, Ints
from ingest.parallel import parallel_map

Images = Sequence[Callable[[], Bytes]]

SIMILAR_PICTURES = 3
WORTH_REPORTING, PLAUSIBLE, CONVINCING = 0.3, 0.5, 0.7
"""Agreements: from which a pose is reported at all, from which it shapes the lens and has its rivals looked for, and
from which no better one is sought. None of them makes a pose `ok`."""
REPEAT_ROUNDS = 2
"""Where the scan repeats itself, the features are searched again for what the known repeats do not explain."""
MOST_PULL = 0.1
"""A photo with more of its patches on changed places may have settled between them and the room."""
FINE_PATCHES = 700
"""A wide view needs fewer than the phone's."""
STABILISER_SIGMA = 0.004 * np.isin(np.arange(SHARED), (CENTRE_X, CENTRE_Y))
"""How far a stabiliser may move the principal point from shot to shot, in focal lengths: a quarter of a degree."""
STEPS_PER_PHOTO = 3

NO_MATCH = "it matches no part of the scan"
MOVED = "its pose may rest on furniture that has moved since the scan"
AMBIGUOUS = "it fits two places in the scan that look alike"
FEW_PATCHES = "it shows too little detail to confirm the pose"
UNLIKE = "too much of what it shows is not as scanned: it may be of another place"
AMONG_UNLIKE = "the photos around it do not fit the scan, and it could be of another room built alike"


class PlacedPhotos(NamedTuple):
    ideal_lens: Lens
    """At the images' size, before its corrections."""
    shared_sigma: Floats
    """Zero for a lens that was supplied."""
    shared: Floats
    world_from_cam: Floats
    """(n, 4, 4) NaN where a photo has no pose."""
    own: Floats
    agreement: Floats
    doubts: np.ndarray
    """(n,) why each is not to be trusted; empty if it is."""
    votes: Floats
    """For the change map."""


def place_photos(
    surface: Surface,
    index: Sequence[Landmarks],
    changes: ChangeMap,
    images: Images,
    known_lenses: Sequence[Lens],
    settings: ReliabilitySettings,
    advance: Callable[[int], None],
) -> PlacedPhotos | None:
    """The images are in the order in which they were taken. None if no lens locates any of them."""
    matcher = Matcher(index)

    def match(image: Callable[[], Bytes]) -> Candidates:
        advance(1)
        return matcher.search(detect(image()))

    candidates = list(parallel_map(match, images))
    matches = [found.distinct() for found in candidates]
    height, width = images[0]().shape
    choice = choose_lens(matches, (width, height), known_lenses)
    if choice is None:
        return None
    group = _Group(surface, images, candidates, choice, settings)
    group.place({photo: [found] for photo, found in enumerate(matches)}, advance)
    group.place_through_neighbours()
    group.weigh_other_bodies(changes)
    group.weigh_rivals()
    group.approach_the_room(changes, advance)
    return group.judged(changes)


def photo_device(
    surface: Surface, changes: ChangeMap, images: Images, photos: PlacedPhotos, advance: Callable[[int], None]
) -> Device:
    """The trusted photos with their finest patches, for the bundle adjustment."""
    trusted = np.flatnonzero(photos.doubts == "")

    def term(pose: int) -> ImageTerm:
        photo = trusted[pose]
        lens = corrected(photos.ideal_lens, photos.shared + photos.own[photo])
        scale = FINE._replace(patches=FINE_PATCHES)
        comparison = compare_still(surface, images[photo](), lens, photos.world_from_cam[photo], scale)
        advance(1)
        return ImageTerm(pose, photos.ideal_lens, STILL, changes.sound_observations(comparison.observations))

    problem = Problem(list(parallel_map(term, range(len(trusted)))), photos.shared_sigma, STABILISER_SIGMA)
    return Device(problem, Estimate(photos.world_from_cam[trusted], photos.shared, photos.own[trusted]))


class _Group:
    def __init__(
        self,
        surface: Surface,
        images: Images,
        candidates: Sequence[Candidates],
        choice: LensChoice,
        settings: ReliabilitySettings,
    ) -> None:
        self.surface, self.images, self.candidates, self.settings = surface, images, candidates, settings
        self.ideal_lens, self.shared = choice.lens, choice.shared
        self.shared_sigma = lens_sigma(choice.lens) * (not choice.known)
        self.own = np.zeros((len(images), SHARED))
        self.placed: dict[int, Placed] = {}  # The best pose so far for each photo that has one, right or wrong.
        self.doubts: dict[int, str] = {}  # Of photos that fit more than one pose.

    def place(self, guesses: dict[int, list[Matches]], advance: Callable[[int], None] = lambda _: None) -> None:
        """Try each set of matches for each photo, keep what agrees best, and improve the lens by the good ones."""

        def best_of(photo: int) -> Placed | None:
            best, image, lens = self.placed.get(photo), self.images[photo](), self._lens(photo)
            tried: list[Floats] = []
            for location in filter(None, (locate(matches, lens) for matches in guesses[photo])):
                guess = fit_pose(location.observations, lens, location.world_from_cam)
                if all(apart_m(guess, other) > SAME_POSE_M for other in tried):
                    tried.append(guess)
                    placed = settle(self.surface, image, lens, guess)
                    if best is None or placed.comparison.agreement > best.comparison.agreement:
                        best = placed
            advance(1)
            return best

        best = zip(guesses, list(parallel_map(best_of, guesses)), strict=True)
        self.placed |= {photo: placed for photo, placed in best if placed}
        self._solve(self._reaching(PLAUSIBLE))

    def place_through_neighbours(self) -> None:
        """Photos look more like each other than like the scan, so the newly placed ones are an index for the rest."""
        searches: list[Callable[[int], Candidates]] = [self.candidates.__getitem__]
        joined = set[int]()

        def guesses(photo: int) -> list[Matches]:
            sets = [matches for search in searches for matches in search(photo).by_picture(SIMILAR_PICTURES)]
            return [pooled(sets), *sets]

        while True:
            good = set(self._reaching(PLAUSIBLE))
            pending = sorted(set(range(len(self.images))) - set(self._reaching(CONVINCING)))
            if pending and good - joined:
                matcher = Matcher(list(parallel_map(self._landmarks, sorted(good - joined))))
                searches.append(partial(self._search, matcher))
            if not (pending and searches):
                return
            self.place(dict(zip(pending, parallel_map(guesses, pending), strict=True)))
            searches, joined = [], joined | good

    def weigh_other_bodies(self, known: ChangeMap) -> None:
        """A photo that followed a moved piece of furniture goes to the pose that the rest of its view suggests."""
        changes = self._change_map(known)

        def best(photo: int) -> tuple[Placed, bool]:
            own, matches = self.placed[photo], self.candidates[photo].distinct()
            others = other_bodies(self.surface, self.images[photo](), self._lens(photo), matches, own)
            return best_fit_to_room(changes, [own, *others])

        photos = self._reaching(WORTH_REPORTING)
        for photo, (placed, is_clear) in zip(photos, list(parallel_map(best, photos)), strict=True):
            self.placed[photo] = placed
            if not is_clear:
                self.doubts[photo] = MOVED

    def weigh_rivals(self) -> None:
        """Move each photo to the best of the places that look alike, and note where none is clearly the best."""

        def poses_of(found: list[Placed]) -> list[Floats]:
            return [placed.world_from_cam for placed in found]

        def by_features(photo: int) -> list[Placed]:
            known, image, lens = places[photo], self.images[photo](), self._lens(photo)
            poses = poses_of(known)
            rivals = rivals_of(self.surface, image, lens, self.candidates[photo], poses)
            if rivals and len(known) == 1:  # Rivals are seen through the lens as it now is, and so must this pose be.
                known = [settle(self.surface, image, lens, poses[0])]
            return [*known, *rivals]

        def by_repeats(photo: int) -> list[Placed]:
            return repeated(self.surface, self.images[photo](), self._lens(photo), places[photo], repeats)

        def details(photo: int) -> Ints:
            return telling_details(self.surface, self.images[photo](), self._lens(photo), poses_of(places[photo]))

        def positions_m(photo: int) -> Floats:
            poses = poses_of(places[photo])
            return np.array([*poses, *(repeat @ poses[0] for repeat in repeats[:COMMON_REPEATS])])[:, :3, 3]

        photos = self._reaching(WORTH_REPORTING)
        places = {photo: [self.placed[photo]] for photo in photos}
        for _ in range(REPEAT_ROUNDS):
            places = dict(zip(photos, list(parallel_map(by_features, photos)), strict=True))
            repeats = repeats_among(places.values())
            places = dict(zip(photos, list(parallel_map(by_repeats, photos)), strict=True))
            if not repeats:
                break
        places = {photo: contenders(found, self.settings.lead_over_rival) for photo, found in places.items()}
        winners = clearly_best(list(parallel_map(details, photos)))
        strayed = off_the_walk(list(map(positions_m, photos)), winners)
        for photo, best, has_strayed in zip(photos, winners, strayed, strict=True):
            self.placed[photo] = places[photo][best or 0]
            if best is None or has_strayed:
                self.doubts[photo] = AMBIGUOUS

    def approach_the_room(self, known: ChangeMap, advance: Callable[[int], None]) -> None:
        """Compare all photos through the lens as it now is. Those that changed places pull approach again without."""
        self._compare(self._reaching(WORTH_REPORTING), MEDIUM, known, advance)
        changes = self._change_map(known)
        photos = self._reaching(PLAUSIBLE)
        drawn = [photo for photo in photos if changes.pull_on(self.placed[photo].comparison.tests) > MOST_PULL]
        for scale in (COARSE, COARSE, MEDIUM, MEDIUM) if drawn else (MEDIUM,):
            self._compare(drawn, scale, changes)
            self._solve(photos)

    def judged(self, known: ChangeMap) -> PlacedPhotos:
        changes, count = self._change_map(known), len(self.images)
        poses, agreement, doubts = np.full((count, 4, 4), np.nan), np.full(count, np.nan), [NO_MATCH] * count
        if photos := self._reaching(WORTH_REPORTING):
            comparisons = [self.placed[photo].comparison for photo in photos]
            scores = score_images(changes, comparisons)
            detailed = np.array([comparison.agreed for comparison in comparisons]) >= self.settings.min_patches
            right = confirmed(scores, detailed, np.zeros(len(photos) - 1, bool), self.settings.min_score)
            for i, photo in enumerate(photos):
                poses[photo], agreement[photo] = self.placed[photo].world_from_cam, comparisons[i].agreement
                doubt = FEW_PATCHES if not detailed[i] else UNLIKE if scores[i] <= 0 else AMONG_UNLIKE
                doubts[photo] = self.doubts.get(photo, "" if right[i] else doubt)
        lens = self.ideal_lens, self.shared_sigma, self.shared
        return PlacedPhotos(*lens, poses, self.own, agreement, np.array(doubts), changes.votes[len(known.votes) :])

    def _lens(self, photo: int) -> Lens:
        return corrected(self.ideal_lens, self.shared + self.own[photo])

    def _reaching(self, agreement: float) -> list[int]:
        return sorted(photo for photo, placed in self.placed.items() if placed.comparison.agreement >= agreement)

    def _change_map(self, known: ChangeMap) -> ChangeMap:
        votes = votes_of(known.shell, [self.placed[photo].comparison.tests for photo in self._reaching(PLAUSIBLE)])
        return ChangeMap(known.shell, np.r_[known.votes, votes])

    def _search(self, matcher: Matcher, photo: int) -> Candidates:
        return matcher.search(self.candidates[photo].features)

    def _landmarks(self, photo: int) -> Landmarks:
        lens, pose = self._lens(photo), self.placed[photo].world_from_cam
        return lift(self.candidates[photo].features, lens, pose, guide_for(self.surface, lens, pose))

    def _compare(
        self, photos: list[int], scale: Scale, changes: ChangeMap, advance: Callable[[int], None] = lambda _: None
    ) -> None:
        def compare(photo: int) -> Placed:
            pose = self.placed[photo].world_from_cam
            comparison = compare_still(self.surface, self.images[photo](), self._lens(photo), pose, scale)
            advance(1)
            return Placed(pose, comparison._replace(observations=changes.sound_observations(comparison.observations)))

        self.placed |= zip(photos, list(parallel_map(compare, photos)), strict=True)

    def _solve(self, photos: list[int]) -> None:
        """These poses, their principal points and the lens together."""
        if not photos:
            return
        poses, comparisons = zip(*(self.placed[photo] for photo in photos), strict=True)
        terms = [ImageTerm(i, self.ideal_lens, STILL, seen.observations) for i, seen in enumerate(comparisons)]
        start = Estimate(np.array(poses), self.shared, self.own[photos])
        estimate = Problem(terms, self.shared_sigma, STABILISER_SIGMA).solve(start)
        self.placed |= zip(photos, map(Placed, estimate.world_from_cam, comparisons), strict=True)
        self.shared, self.own[photos] = estimate.shared, estimate.own
