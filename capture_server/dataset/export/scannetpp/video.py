"""rgb.mkv and rgb_mask.mkv.

Both tick evenly from zero, whenever the frames were really taken: ffmpeg repeats and drops frames to fill an uneven
clock, which would shift the toolkit's frame numbers.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import OutputContainer

from capture_server.dataset.export.files import Advance
from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.scene import PhoneSeries
from capture_server.dataset.privacy.masks import MAGENTA, painted, read_mask
from ingest.parallel import parallel_map
from ingest.phone.pictures import ImageFiles
from ingest.phone.video import MAX_REORDERING, Video
from ingest.photo.jpeg import with_exif

REENCODING = {"crf": "16", "preset": "veryfast"}
"""Finer than the phone's own encoding."""
BT_601 = 6
"""FFmpeg's number for the matrix by which it converts untagged BGR."""


def write_video(series: PhoneSeries, rate: int, options: ExportOptions, out: Path, advance: Advance) -> None:
    store = series.footage.store
    with _matroska(out / series.name / "rgb.mkv") as container:
        if series.masks:
            _reencode(series, container, rate, advance)
        elif isinstance(store, Video):
            _remux(store, container, rate, options.keep_metadata, advance)
        else:
            _pack_jpegs(store, container, rate, advance)


def write_mask_video(series: PhoneSeries, rate: int, out: Path, advance: Advance) -> None:
    """Lossless, and every frame stands alone, so that the clear one is encoded only once."""
    size = series.recording.image_size
    with _matroska(out / series.name / "rgb_mask.mkv") as container:
        stream = container.add_stream("ffv1", rate, {"g": "1"}, width=size[0], height=size[1], pix_fmt="gray")
        assert isinstance(stream, av.VideoStream)

        def coded(mask: Path | None) -> bytes:
            return bytes(stream.encode(av.VideoFrame.from_ndarray(read_mask(mask, size), "gray"))[0])

        clear, numbers = coded(None), series.footage.store.numbers.tolist()
        frames = (coded(series.masks[number]) if number in series.masks else clear for number in numbers)
        _mux(container, stream, _standing_alone(frames), rate, advance)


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


def _reencode(series: PhoneSeries, container: OutputContainer, rate: int, advance: Advance) -> None:
    (width, height), store = series.recording.image_size, series.footage.store
    pixels = "yuv444p" if width % 2 or height % 2 else "yuv420p"
    stream = container.add_stream("libx264", rate, REENCODING, width=width, height=height, pix_fmt=pixels)
    stream.codec_context.colorspace = BT_601

    def picture(sample: tuple[int, Any]) -> av.VideoFrame:
        number, image = sample
        if image is None:
            image = np.full((height, width, 3), MAGENTA, np.uint8)
        elif number in series.masks:
            image = painted(image, read_mask(series.masks[number], (width, height)))
        return av.VideoFrame.from_ndarray(image, "bgr24").reformat(format=pixels)

    numbers = store.numbers.tolist()
    for place, frame in enumerate(parallel_map(picture, zip(numbers, store.colours(numbers), strict=True))):
        frame.pts = place
        container.mux(stream.encode(frame))
        advance(1)
    container.mux(stream.encode())
