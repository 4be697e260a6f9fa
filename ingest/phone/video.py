"""A video's samples, numbered in the order in which they are shown."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import dropwhile, islice
from typing import Any

import av
import numpy as np
from av.container import InputContainer

from ingest.arrays import Bytes, Floats, Ints
from ingest.findings import UnreadableFileError
from ingest.limits import MAX_FRAMES, MAX_IMAGE_PIXELS
from ingest.parallel import CORES
from ingest.phone.take import File, Take

_MATROSKA_MAGIC = b"\x1a\x45\xdf\xa3"
MIN_SAMPLES_TO_SEEK = 16
"""A seek throws away the frames that the decoder's threads have in hand, so it pays only past about this many."""
MAX_REORDERING = 16
"""H.264's limit. Some containers seek by decoding time and some by showing time; this much early suits both."""
MAX_SHORTFALL_S = 0.25
"""A Matroska header gives no count of samples, only a duration, which reordered frames lengthen a little."""


@dataclass(frozen=True)
class Video:
    source: File
    size: tuple[int, int]
    ticks: Ints
    """(samples,) when each is shown, ascending, on the container's clock."""
    tick_s: float
    keyframes: Ints
    """The samples at which decoding can start, ascending."""
    bytes_spent: Ints
    """(samples,)"""

    @property
    def numbers(self) -> Ints:
        return np.arange(len(self.ticks))

    @property
    def times_s(self) -> Floats:
        return self.ticks * self.tick_s

    @property
    def fidelity(self) -> Ints:
        """(samples,) how far compression spared each: 2 for a keyframe, 1 for one that others are predicted from."""
        around = np.lib.stride_tricks.sliding_window_view(np.pad(self.bytes_spent, 2), 5)
        favoured = (self.bytes_spent == around.max(axis=1)) & (self.bytes_spent > 1.5 * np.median(around, axis=1))
        return np.where(np.isin(self.numbers, self.keyframes), 2, favoured)

    def file(self, number: int) -> str:
        return self.source.name

    def load(self, numbers: Sequence[int]) -> Iterator[Bytes | None]:
        return (None if picture is None else _luma(picture) for picture in self.pictures(numbers))

    def colours(self, numbers: Sequence[int]) -> Iterator[Bytes | None]:
        """Like `load`, in BGR."""
        pictures = self.pictures(numbers)
        return (None if each is None else np.asarray(each.to_ndarray(format="bgr24"), np.uint8) for each in pictures)

    @contextmanager
    def packets(self) -> "Iterator[tuple[av.VideoStream, Iterator[tuple[int, av.Packet[Any]]]]]":
        """The stream, and its samples still encoded, in the order in which they are stored, with their numbers."""
        number_at = {tick: number for number, tick in enumerate(self.ticks.tolist())}
        with _open(self.source) as container:
            stored = ((number_at[each.pts], each) for each in _packets(container) if each.pts in number_at)
            yield container.streams.video[0], stored

    def pictures(self, numbers: Sequence[int]) -> Iterator[av.VideoFrame | None]:
        """The decoder's own pictures, in colour: one for each number, or None where the video is damaged."""
        done = 0
        with suppress(av.FFmpegError, OSError), _open(self.source) as container:
            stream = container.streams.video[0]
            stream.codec_context.thread_type = "AUTO"
            stream.codec_context.thread_count = min(CORES + 1, 16)
            for run in self._runs(numbers):
                with closing(self._decode_from(container, self._keyframe_before(run[0]), rewind=done > 0)) as decoded:
                    at, picture = -1, None
                    for number in run:
                        while at < number:
                            at, picture = next(decoded, (len(self.ticks), None))
                        done += 1
                        yield picture if at == number else None
        yield from [None] * (len(numbers) - done)

    def _keyframe_before(self, number: int) -> int:
        return int(self.keyframes[self.keyframes.searchsorted(number, side="right") - 1])

    def _runs(self, numbers: Sequence[int]) -> list[list[int]]:
        """Split the numbers wherever a seek is needed, or is quicker than decoding on."""
        runs: list[list[int]] = []
        for number in numbers:
            if not runs or number < runs[-1][-1] or self._keyframe_before(number) > runs[-1][-1] + MIN_SAMPLES_TO_SEEK:
                runs.append([])
            runs[-1].append(number)
        return runs

    def _decode_from(
        self, container: InputContainer, keyframe: int, rewind: bool
    ) -> Generator[tuple[int, av.VideoFrame]]:
        """A picture is known by its own time stamp, so neither a seek nor a lost sample can shift the others."""
        stream = container.streams.video[0]
        if keyframe or rewind:
            earlier = self.ticks[keyframe - MAX_REORDERING] if keyframe > MAX_REORDERING else min(self.ticks[0], 0)
            container.seek(int(earlier), stream=stream)
        for packet in dropwhile(lambda packet: keyframe and packet.pts != self.ticks[keyframe], _packets(container)):
            with suppress(av.FFmpegError):
                for picture in stream.decode(packet):
                    number = int(self.ticks.searchsorted(picture.pts or 0))
                    known = number < len(self.ticks) and self.ticks[number] == picture.pts
                    if known and not picture.is_corrupt and (picture.width, picture.height) == self.size:
                        yield number, picture


def open_video(take: Take, name: str) -> Video | None:
    return take.attempt(name, lambda file: _index(take, file))


def _open(file: File) -> InputContainer:
    # A file that is no video must not be taken for a playlist, which could name other files.
    options = {"format_whitelist": "mov,matroska"}
    with file.path.open("rb") as source:
        has_edit_lists = source.read(len(_MATROSKA_MAGIC)) != _MATROSKA_MAGIC
    if has_edit_lists:  # Stray Scanner stamps its first frame before time zero, where one would hide it.
        options["ignore_editlist"] = "1"
    return av.open(str(file.path.absolute()), container_options=options)


def _packets(container: InputContainer) -> "Iterator[av.Packet[Any]]":
    """The whole ones, up to the end or the first fault, and then the empty one that drains the decoder."""
    with suppress(av.FFmpegError, IndexError):
        packets = container.demux(container.streams.video[0])
        yield from (packet for packet in packets if packet.size and not packet.is_corrupt)
    yield av.Packet()


def _index(take: Take, file: File) -> Video:
    try:
        with _open(file) as container:
            return _list_samples(take, file, container)
    except (av.FFmpegError, OSError) as error:
        cause = f"it is cut off or is not a video ({error.strerror})"
        remedy = "Copy it from the device again. If the app was closed while it recorded, film again."
        raise UnreadableFileError(file.name, cause, remedy) from error


def _list_samples(take: Take, file: File, container: InputContainer) -> Video:
    stream = next(iter(container.streams.video), None)
    if stream is None or stream.codec_context is None or not stream.time_base:
        raise UnreadableFileError(file.name, "it holds no video that can be decoded")
    width, height = stream.codec_context.width, stream.codec_context.height
    if not 0 < width * height <= MAX_IMAGE_PIXELS:
        raise UnreadableFileError(file.name, f"it gives its size as {width} x {height} pixels")
    stamped = ((each.pts, each.is_keyframe, each.size) for each in _packets(container) if each.pts is not None)
    packets = list(islice(stamped, MAX_FRAMES + 1))
    if len(packets) > MAX_FRAMES:
        raise UnreadableFileError(file.name, f"it has over {MAX_FRAMES:,} frames", "Film shorter takes.")
    if not packets:
        raise UnreadableFileError(file.name, "it holds no frames")
    ticks, is_keyframe, sizes = np.array(sorted(packets), np.int64).T
    keyframes = np.union1d([0], np.flatnonzero(is_keyframe))
    video = Video(file, (width, height), ticks, float(stream.time_base), keyframes, sizes)
    promised_s = (container.duration or 0) / av.time_base
    last_s = video.times_s[-1] + np.diff(video.times_s, prepend=video.times_s[0]).max()
    if len(ticks) < stream.frames if stream.frames else last_s < promised_s - MAX_SHORTFALL_S:
        video = _before_first_hole(video, [pts for pts, *_ in packets])
        take.report(file.name, f"it is cut off after {len(video.ticks)} frames, and the rest have no image")
    return video


def _before_first_hole(video: Video, stored_ticks: list[int]) -> Video:
    """Frames are stored out of order, so near a cut some are missing and the others cannot be counted."""
    shown_at = video.ticks.searchsorted(stored_ticks)
    whole = len(shown_at) - int((np.arange(len(shown_at)) - shown_at).max())
    return replace(video, ticks=video.ticks[:whole], bytes_spent=video.bytes_spent[:whole])


def _luma(picture: av.VideoFrame) -> Bytes:
    if not picture.format.name.startswith(("yuv", "gray", "nv")) or picture.format.is_big_endian:
        picture = picture.reformat(format="gray")
    plane, bits = picture.planes[0], picture.format.components[0].bits
    values = np.frombuffer(memoryview(plane), "u1" if bits == 8 else "<u2")
    luma = values.reshape(plane.height, -1)[:, : plane.width]
    if bits > 8:
        return (luma >> (bits - 8)).astype(np.uint8)
    luma.flags.writeable = False  # The decoder may still predict other frames from this memory.
    return luma
