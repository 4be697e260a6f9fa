"""A phone's recording on its way out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from calibration.lens.undistort import resized_mask
from capture_server.dataset.privacy.cover import MAGENTA, Cover, painted
from capture_server.dataset.privacy.pictures import OutgoingPicture
from capture_server.dataset.privacy.video import copy_video, encode_video, write_mask_video
from capture_server.result.review import Review
from ingest.arrays import Bytes
from ingest.findings import InputError
from ingest.parallel import parallel_map
from ingest.phone.recording import DepthMap, Recording


class _NoSamples:
    frames = np.empty(0, int)

    def read(self, frames: Sequence[int]) -> Iterator[tuple[int, Bytes]]:
        return iter(())


class OutgoingRecording:
    """A picture's `place` is its number in the exported video. A `frame` is a row of the result."""

    def __init__(
        self, recording: Recording, image_lag: int, masks: Mapping[int, Sequence[Path]], review: Review
    ) -> None:
        """`recording` has footage. `masks` go by the picture's number in the app's video, or in its file's name."""
        assert recording.footage
        self._store, self._depths = recording.footage.store, recording.depths
        self._numbers: list[int] = self._store.numbers.tolist()
        self.log = replace(recording, files=(), footage=None, images=_NoSamples(), depths=_NoSamples())  # type: ignore[arg-type]
        """The recording without its pictures and depth: times, poses, intrinsics and motion sensors."""
        self.frames = recording.footage.frames - image_lag
        """The frame that each picture shows. Spare pictures lie outside the range of the rows."""
        self.covers: list[Cover] = []
        """One for each picture."""
        for number, frame in zip(self._numbers, self.frames.tolist(), strict=True):
            # Nobody can review a spare picture, so it shares the fate of the frame at its end of the recording.
            nearest = min(max(frame, 0), len(recording) - 1)
            excluded = review.excludes_frame(recording.name, nearest)
            self.covers.append(Cover(tuple(masks.get(number, ())), whole=excluded))

    def pictures(self, places: Sequence[int]) -> Iterator[OutgoingPicture]:
        images = self._store.colours([self._numbers[place] for place in places])
        for place, image in zip(places, images, strict=True):
            if image is None:
                raise InputError(
                    f"Frame {self.frames[place]} of {self.log.name} cannot be decoded. Exclude it in the review, or "
                    "copy the recording from the phone again and process it."
                )
            yield OutgoingPicture(_always(image), self.log.image_size, self.covers[place])

    def depths(self) -> Iterator[DepthMap | None]:
        """One for each picture, with no depth and the lowest confidence where the picture is hidden."""
        for cover, depth in zip(self.covers, self._stored_depths(), strict=True):
            if depth and cover:
                shown = resized_mask(cover.mask(self.log.image_size), depth.z_m.shape[::-1]) > 0
                depth = DepthMap(
                    z_m=np.where(shown, depth.z_m, np.nan),
                    confident=None if depth.confident is None else depth.confident & shown,
                    confidence=None if depth.confidence is None else depth.confidence * shown,
                )
            yield depth

    def write_video(self, path: Path, rate: int, keep_metadata: bool, advance: Callable[[int], None]) -> None:
        """The app's own coded frames, unless anything is hidden: frames are predicted from each other."""
        if not any(self.covers):
            copy_video(path, self._store, rate, keep_metadata, advance)
            return
        images = parallel_map(self._covered, zip(self._store.colours(self._numbers), self.covers, strict=True))
        encode_video(path, images, self.log.image_size, rate, advance)

    def write_mask_video(self, path: Path, rate: int, advance: Callable[[int], None]) -> None:
        write_mask_video(path, self.covers, self.log.image_size, rate, advance)

    def _covered(self, picture: tuple[Bytes | None, Cover]) -> Bytes:
        (image, cover), (width, height) = picture, self.log.image_size
        if image is None or cover.whole:
            return np.full((height, width, 3), MAGENTA, np.uint8)
        return painted(image, cover.mask((width, height))) if cover else image

    def _stored_depths(self) -> Iterator[DepthMap | None]:
        """A stream is read forwards, so it starts anew wherever the pictures' frames step back."""
        for run in np.split(self.frames, np.flatnonzero(np.diff(self.frames) < 0) + 1):
            stream = self._depths.read(run[run >= 0].tolist())
            ahead = next(stream, None)
            for frame in run:
                if ahead and ahead[0] == frame:
                    yield ahead[1]
                    ahead = next(stream, None)
                else:
                    yield None


def _always(image: Bytes) -> Callable[[int], Bytes]:
    return lambda _: image
