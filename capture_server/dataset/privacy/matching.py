"""Which image each mask belongs to.

The mask's name finds the candidates. A retake can share that name, and then the folders decide.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import Literal

from capture_server.pipeline.store import sha256_of
from ingest.findings import InputError
from ingest.folder import listing

_FRAME = re.compile(r"(?:frame_)?(\d{1,9})(?:\.jpe?g)?")
_BORROWED = re.compile(r"^scan of [^/]+/")
_CONTAINER = re.compile(r"\.(zip|r3d)$")

Steps = tuple[str, ...]
"""The folders of a path, from the top."""


@dataclass(frozen=True)
class MaskFile:
    path: Path
    file: str
    """What to call it."""
    home: str
    """The folder of the capture that its folder of masks lies in."""
    inside: str
    """Its path inside the folder of masks."""
    optional: bool = False
    """Whether it may well belong to another capture."""


@dataclass(frozen=True)
class Subject:
    """What a mask can be drawn on."""

    kind: Literal["photo", "station", "recording"]
    key: str
    """A photo's path in the capture, or a station's or a recording's name."""
    file: str
    """Where it lies in the capture."""
    numbers: Collection[int] = field(default=(), compare=False)
    """Of a recording's pictures."""
    goes_out: bool = field(default=True, compare=False)
    """False for what the export will not hold."""

    @property
    def borrowed(self) -> bool:
        return self.kind == "station" and bool(_BORROWED.match(self.file))

    @property
    def names(self) -> set[str]:
        """What a mask of a photo or station may be called, without `.png`."""
        if self.kind == "photo":
            path = PurePosixPath(self.key.casefold())
            return {path.name, path.stem}
        return {self.key.casefold().rpartition("/")[2]}

    @property
    def folders(self) -> Steps:
        """A recording, like a scanner's project file, counts as a folder of its own."""
        steps = _steps(_BORROWED.sub("", self.file))
        return steps[:-1] if self.kind == "photo" else steps


Image = tuple[Subject, int | None]
"""With the picture's number, in a recording."""


@dataclass(frozen=True)
class Matches:
    masks: dict[Image, list[Path]]
    notes: list[str]

    def of(self, subject: Subject) -> tuple[Path, ...]:
        return tuple(self.masks.get((subject, None), ()))

    def of_frames(self, recording: Subject) -> dict[int, list[Path]]:
        found = self.masks.items()
        return {number: paths for (subject, number), paths in found if subject == recording and number is not None}

    def fingerprint(self) -> object:
        """Changes with any mask's content or image."""
        found = self.masks.items()
        return [(subject.file, subject.key, number, list(map(sha256_of, paths))) for (subject, number), paths in found]


def match_masks(masks: Sequence[MaskFile], subjects: Iterable[Subject]) -> Matches:
    """A mask that fits no image is an error, as what it was meant to hide would get out."""
    index = _Index(subjects)
    candidates = {mask: index.candidates(mask) for mask in masks}
    if unmatched := [mask.file for mask in masks if not candidates[mask] and not mask.optional]:
        raise InputError(
            f"These masks fit no image: {listing(unmatched)}. Masks are PNG files, named like a photo (DSC00012.png), "
            "a station, or a frame of a recording's video (RECORDING/frame_000012.png). Rename or remove them."
        )
    nearest = {mask: _nearest(mask, found) for mask, found in candidates.items() if found}
    settled = {images[0] for images in nearest.values() if len(images) == 1}
    matched: dict[Image, list[Path]] = defaultdict(list)
    ambiguous, passed_over = [], []
    for mask, images in nearest.items():
        chosen = [image for image in images if image not in settled] or images
        for image in chosen:
            matched[image].append(mask.path)
        if len(chosen) > 1:
            ambiguous.append(f"{mask.file} ({' and '.join(subject.file for subject, _ in chosen)})")
    for mask, images in nearest.items():
        if others := [image[0].file for image in candidates[mask] if image not in matched and image not in images]:
            passed_over.append(f"{mask.file} (not {' or '.join(others)})")
    return Matches(dict(matched), _notes(ambiguous, passed_over))


class _Index:
    def __init__(self, subjects: Iterable[Subject]) -> None:
        self._named: dict[str, list[Subject]] = defaultdict(list)
        self._renumbered: dict[str, list[Subject]] = defaultdict(list)
        self._recordings: list[Subject] = []
        for subject in dict.fromkeys(subjects):
            if subject.kind == "recording":
                self._recordings.append(subject)
                continue
            for name in subject.names:
                self._named[name].append(subject)
                # Stations that share a name are told apart by a number.
                if subject.kind == "station" and (numbered := re.fullmatch(r"(.+)_[1-9]\d*", name)):
                    self._renumbered[numbered[1]].append(subject)

    def candidates(self, mask: MaskFile) -> list[Image]:
        """Every image of the mask's name."""
        path = PurePosixPath(mask.inside.casefold())
        if path.suffix != ".png":
            return []
        if named := self._named.get(path.stem) or self._renumbered.get(path.stem):
            return [(subject, None) for subject in named]
        if not (frame := _FRAME.fullmatch(path.stem)) or not self._recordings:
            return []
        number = int(frame[1])
        images: list[Image] = [(recording, number) for recording in self._recordings]
        # A number that the intended recording lacks is a mistake, and no reason to look further away.
        if not any(number in recording.numbers for recording, _ in _nearest(mask, images)):
            return []
        return [image for image in images if number in image[0].numbers]


def _nearest(mask: MaskFile, images: Sequence[Image]) -> list[Image]:
    """Those whose folders agree best with where the mask lies, and then with the folders inside `masks`."""
    home, hints = _steps(mask.home), _steps(mask.inside)[:-1]

    def agreement(image: Image) -> tuple[int, int]:
        folders = image[0].folders
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(home, folders, strict=False))
        return len(list(shared)), sum(hint in folders for hint in hints)

    best = max(map(agreement, images))
    tied = [image for image in images if agreement(image) == best]
    below = {image: image[0].folders[best[0] :] for image in tied}
    # `retake/dslr` repeats `dslr` a folder further away. But the mask of a photo that was given up for its retake
    # may well be meant for the retake, so only an image that goes out can take a mask from another in this way.
    nearer = [steps for image, steps in below.items() if image[0].goes_out]
    return [image for image, steps in below.items() if not any(_repeats(steps, other) for other in nearer)]


def _repeats(steps: Steps, other: Steps) -> bool:
    """Whether `steps` are `other` inside some more folders."""
    extra = len(steps) - len(other)
    return extra > 0 and steps[extra:] == other


def _steps(path: str) -> Steps:
    """A zip counts as the folder that it unpacks to."""
    return tuple(_CONTAINER.sub("", step) for step in PurePosixPath(path.casefold()).parts)


def _notes(ambiguous: Sequence[str], passed_over: Sequence[str]) -> list[str]:
    notes = []
    if ambiguous:
        notes.append(
            f"These masks fit several images of one name, none of which lies nearer, so they hide part of each: "
            f"{listing(ambiguous)}. To choose one, move the mask to a folder called masks beside that image."
        )
    if passed_over:
        notes.append(
            f"These masks hide part of the nearest image of their name only: {listing(passed_over)}. To mask another "
            "too, give it a folder called masks beside it."
        )
    return notes
