"""rgb.mkv and rgb_mask.mkv.

Both tick evenly from zero, whenever the frames were really taken: ffmpeg repeats and drops frames to fill an uneven
clock, which would shift the toolkit's frame numbers.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any

import av
from av.container import OutputContainer

from capture_server.dataset.privacy.cover import Cover, Size
from capture_server.pipeline.progress import Advance
from ingest.arrays import Bytes
from ingest.jpeg import with_exif
from ingest.parallel import parallel_map
from ingest.phone.pictures import ImageFiles
from ingest.phone.video import MAX_REORDERING, Video

REENCODING = {"crf": "16", "preset": "veryfast"}
"""Finer than the phone's own encoding."""
BT_601 = 6
"""FFmpeg's number for the matrix by which it converts untagged BGR."""


def copy_video(path: Path, store: Video | ImageFiles, rate: int, keep_metadata: bool, advance: Advance) -> None:
    """Without decoding."""
    with _matroska(path) as container:
        if isinstance(store, Video):
            _remux(store, container, rate, keep_metadata, advance)
        else:
            _pack_jpegs(store, container, rate, advance)


def encode_video(path: Path, images: Iterable[Bytes], size: Size, rate: int, advance: Advance) -> None:
    """From BGR images."""
    width, height = size
    pixels = "yuv444p" if width % 2 or height % 2 else "yuv420p"

    def converted(image: Bytes) -> av.VideoFrame:
        return av.VideoFrame.from_ndarray(image, "bgr24").reformat(format=pixels)

    with _matroska(path) as container:
        stream = container.add_stream("libx264", rate, REENCODING, width=width, height=height, pix_fmt=pixels)
        stream.codec_context.colorspace = BT_601
        for place, frame in enumerate(parallel_map(converted, images)):
            frame.pts = place
            container.mux(stream.encode(frame))
            advance(1)
        container.mux(stream.encode())


def write_mask_video(path: Path, covers: Iterable[Cover], size: Size, rate: int, advance: Advance) -> None:
    """Lossless, and every frame stands alone, so that a run of equal masks is encoded only once."""
    with _matroska(path) as container:
        stream = container.add_stream("ffv1", rate, {"g": "1"}, width=size[0], height=size[1], pix_fmt="gray")
        assert isinstance(stream, av.VideoStream)

        @lru_cache(2)
        def coded(cover: Cover) -> bytes:
            return bytes(stream.encode(av.VideoFrame.from_ndarray(cover.mask(size), "gray"))[0])

        _mux(container, stream, _standing_alone(map(coded, covers)), rate, advance)


@contextmanager
def _matroska(path: Path) -> Iterator[OutputContainer]:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Without the flag every file gets a random id, and so another checksum.
    with av.open(str(path.absolute()), "w", "matroska", container_options={"fflags": "+bitexact"}) as container:
        yield container


def _remux(video: Video, container: OutputContainer, rate: int, keep_metadata: bool, advance: Advance) -> None:
    with video.packets() as (source, packets):
        stream = container.add_stream_from_template(source, opaque=True)
        stream.set_display_rotation(0)  # Poses are for the pixels as stored, which ffmpeg would turn upright.
        if keep_metadata:
            container.metadata.update(source.container.metadata)
        _mux(container, stream, packets, rate, advance)


def _pack_jpegs(files: ImageFiles, container: OutputContainer, rate: int, advance: Advance) -> None:
    stream = container.add_mux_stream("mjpeg", rate, width=files.size[0], height=files.size[1])
    frames = (with_exif(files.images[number].path.read_bytes()) for number in files.numbers)
    _mux(container, stream, _standing_alone(frames), rate, advance)


def _standing_alone(frames: Iterable[bytes]) -> "Iterator[tuple[int, av.Packet[Any]]]":
    for place, frame in enumerate(frames):
        packet: av.Packet[Any] = av.Packet(frame)
        packet.is_keyframe = True
        yield place, packet


def _mux(
    container: OutputContainer,
    stream: Any,
    packets: "Iterable[tuple[int, av.Packet[Any]]]",
    rate: int,
    advance: Advance,
) -> None:
    for stored, (shown, packet) in enumerate(packets):
        packet.stream, packet.time_base = stream, Fraction(1, rate)
        packet.pts, packet.dts, packet.duration = shown, min(shown, stored - MAX_REORDERING), 1
        container.mux(packet)
        advance(1)
