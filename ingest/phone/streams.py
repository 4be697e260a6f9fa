"""Stored samples joined to the frames of the pose log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np

from ingest.arrays import Floats, Ints

Sample = TypeVar("Sample", covariant=True)

STEP_TOLERANCE = 0.3
"""Of a frame interval: far above the rounding of a video's clock, and too little to reach a neighbouring frame."""
MAX_LOST_AT_START = 3
"""An encoder that is slow to start loses a frame or two."""


class Store(Protocol[Sample]):
    """A video, a file of packed depth maps or a folder of pictures, in which each sample has a number."""

    @property
    def numbers(self) -> Ints:
        """Ascending."""

    def load(self, numbers: Sequence[int]) -> Iterator[Sample | None]:
        """One result for each number, in the order given: None for a sample that does not decode."""

    def file(self, number: int) -> str:
        """Where the sample lies, as a path inside the capture."""


@dataclass(frozen=True)
class StoredStream(Generic[Sample]):
    store: Store[Sample] | None
    frames: Ints
    numbers: Ints
    """The store's number for each of `frames`."""

    def read(self, frames: Sequence[int]) -> Iterator[tuple[int, Sample]]:
        if self.store is None:
            return
        wanted = np.flatnonzero(np.isin(self.frames, frames))
        samples = self.store.load(self.numbers[wanted].tolist())
        for frame, sample in zip(self.frames[wanted].tolist(), samples, strict=True):
            if sample is not None:
                yield frame, sample

    def file(self, frame: int) -> str:
        """The file that holds the sample of one of `frames`, as a path inside the capture."""
        assert self.store is not None, "an empty stream has no frames"
        return self.store.file(int(self.numbers[self.frames.searchsorted(frame)]))


def joined(store: Store[Sample] | None, number_of_frame: Ints) -> StoredStream[Sample]:
    """Samples that no frame names are counted past the last frame, so that the surplus shows."""
    stored = np.empty(0, np.int64) if store is None else store.numbers
    spare = np.setdiff1d(stored, number_of_frame)
    late = spare > number_of_frame.max()
    numbers = np.concatenate([number_of_frame, spare[late], spare[~late]])
    frames = np.flatnonzero(np.isin(numbers, stored))
    return StoredStream(store, frames, numbers[frames])


def samples_by_time(sample_times_s: Floats, timestamps_s: Floats) -> Ints:
    """Each frame's sample in a video that keeps capture times, or -1 where the encoder lost it.

    The times decide only if samples are missing and the video's gaps fit the log's. Otherwise position does.
    """
    by_position = np.arange(len(timestamps_s))
    if not 2 < len(sample_times_s) < len(timestamps_s):
        return by_position
    order = np.argsort(timestamps_s, kind="stable")
    steps_s, ordered_s = np.diff(sample_times_s), timestamps_s[order]
    tolerance_s = STEP_TOLERANCE * float(np.median(np.diff(ordered_s)))
    if np.ptp(steps_s) <= tolerance_s:
        return by_position
    for first in range(min(MAX_LOST_AT_START, len(timestamps_s) - len(sample_times_s)) + 1):
        if rows := _follow(steps_s, ordered_s, first, tolerance_s):
            samples = np.full(len(timestamps_s), -1)
            samples[order[rows]] = np.arange(len(rows))
            return samples
    return by_position


def _follow(steps_s: Floats, timestamps_s: Floats, first: int, tolerance_s: float) -> list[int] | None:
    """The rows reached by taking the video's steps one by one, which a slow drift between the clocks cannot upset."""
    rows = [first]
    for step_s in steps_s:
        expected_s = timestamps_s[rows[-1]] + step_s
        row = int(np.searchsorted(timestamps_s, expected_s - tolerance_s))
        if not rows[-1] < row < len(timestamps_s) or timestamps_s[row] > expected_s + tolerance_s:
            return None
        rows.append(row)
    return rows
