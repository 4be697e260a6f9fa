"""A finished recording, cut into the segments that an app would have sent while filming it."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any
from zipfile import ZipFile, ZipInfo

import av
import cv2
import numpy as np

from capture_server.pipeline.live.format import CODECS, LOG, VIDEO, Frame, ImuSample, SegmentLog, map_name
from capture_server.pipeline.live.video import Remuxer
from ingest.arrays import Floats, Ints
from ingest.findings import InputError
from ingest.phone.depths import MM
from ingest.phone.pictures import ImageFiles
from ingest.phone.poses import from_arkit_axes
from ingest.phone.recording import DepthMap, Recording
from ingest.phone.text import MAX_NUMBER
from ingest.phone.video import Video
from sync.timeline import Timeline

SEGMENT_S = 0.9
"""At the least. Encoders put their keyframes a little under or over a second apart."""
MAX_COPIED_FRAMES, MAX_ENCODED_FRAMES = 300, 120
ENCODING = {"crf": "16", "preset": "veryfast"}
"""Finer than a phone's own."""
_G_M_S2 = 9.80665
_MAX_PAUSE_S = 2.0
"""A longer gap, or a clock in the wrong unit, is not waited out."""

Clip = tuple[Ints, bytes]
"""Frames of the recording, and their MP4."""


@dataclass(frozen=True)
class Segment:
    number: int
    frames: int
    ready_s: float
    """When the phone would have had it, from the start of the take."""
    content: bytes


class Cutter:
    """A frame with no picture is left out, as an app leaves out one that its encoder dropped."""

    def __init__(self, recording: Recording) -> None:
        footage = recording.footage
        if not footage or not (footage.frames < len(recording)).any():
            raise InputError(f"{recording.name} has no images, so it cannot be streamed. Send it by `capture upload`.")
        self._recording, self._store = recording, footage.store
        self._samples = np.argsort(footage.frames)[: (footage.frames < len(recording)).sum()]
        self.frames: Ints = footage.frames[self._samples]
        self._seconds = Timeline.of("", recording.timestamps_s).seconds
        self._copied_at = self._keyframe_cuts()

    @property
    def copies_video(self) -> bool:
        return self._copied_at is not None

    def __iter__(self) -> Iterator[Segment]:
        recording, first_frame = self._recording, 0
        clock_s = np.cumsum(np.diff(self._seconds, prepend=0).clip(0, _MAX_PAUSE_S))
        imu, imu_sent = _imu(recording), 0
        depths = recording.depths.read(self.frames.tolist())
        ahead = next(depths, None)
        for number, (frames, video) in enumerate(self._copied() if self.copies_video else self._encoded()):
            files = {VIDEO: video}
            places = {frame: index for index, frame in enumerate(frames.tolist())}
            while ahead and ahead[0] <= frames[-1]:
                files |= _maps(ahead[1], places[ahead[0]]) if ahead[0] in places else {}
                ahead = next(depths, None)
            until_s = np.inf if frames[-1] == self.frames[-1] else np.median(recording.timestamps_s[frames[-3:]])
            samples = imu[imu_sent : max(imu_sent, int(imu[:, 0].searchsorted(until_s, "right")))]
            files[LOG] = _log(recording, frames, first_frame, samples).model_dump_json().encode()
            yield Segment(number, len(frames), float(clock_s[frames[-1]]), zipped(files))
            first_frame, imu_sent = first_frame + len(frames), imu_sent + len(samples)

    def _cuts(self, allowed: Ints, max_frames: int) -> Ints:
        """Where each segment starts among `frames`, and where the last one ends."""
        seconds, cuts = self._seconds[self.frames], [0]
        for at in allowed.tolist():
            if seconds[at] - seconds[cuts[-1]] >= SEGMENT_S or at - cuts[-1] >= max_frames:
                cuts.append(at)
        return np.array([*cuts, len(self.frames)])

    def _keyframe_cuts(self) -> Ints | None:
        """None unless the video has just the frames' pictures, and often a keyframe that nothing refers across."""
        video = self._store
        if not isinstance(video, Video) or not np.array_equal(self._samples, video.numbers):
            return None
        with video.packets() as (stream, packets):
            codec = stream.codec_context.name
            shown, is_keyframe = np.array([(number, packet.is_keyframe) for number, packet in packets]).T
        stored = np.arange(len(shown))
        clean = np.flatnonzero(is_keyframe & (shown == stored) & (np.maximum.accumulate(shown) == stored))
        if codec not in CODECS or len(shown) != len(self.frames) or 0 not in clean:
            return None
        cuts = self._cuts(clean, MAX_ENCODED_FRAMES)
        return cuts if np.diff(cuts).max() <= MAX_COPIED_FRAMES else None

    def _copied(self) -> Iterator[Clip]:
        assert isinstance(self._store, Video) and self._copied_at is not None
        with self._store.packets() as (source, packets):
            for start, end in pairwise(self._copied_at.tolist()):
                with av.open(clip := io.BytesIO(), "w", "mp4") as container:
                    own = ((shown - start, packet) for shown, packet in islice(packets, end - start))
                    Remuxer(container, self._recording.nominal_fps).append(source, own)
                yield self.frames[start:end], clip.getvalue()

    def _encoded(self) -> Iterator[Clip]:
        width, height = self._store.size
        pixels = "yuv444p" if width % 2 or height % 2 else "yuv420p"
        pictures = _pictures(self._store, self._store.numbers[self._samples].tolist())
        for start, end in pairwise(self._cuts(np.arange(len(self.frames)), MAX_ENCODED_FRAMES).tolist()):
            kept: list[int] = []
            with av.open(clip := io.BytesIO(), "w", "mp4") as container:
                stream = container.add_stream("libx264", 60, ENCODING, width=width, height=height, pix_fmt=pixels)
                for frame, picture in zip(self.frames[start:end].tolist(), pictures, strict=False):
                    if picture:
                        picture.pts = len(kept)
                        container.mux(stream.encode(picture))
                        kept.append(frame)
                container.mux(stream.encode())
            if kept:
                yield np.array(kept), clip.getvalue()


def zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return content.getvalue()


def _pictures(store: Video | ImageFiles, numbers: list[int]) -> Iterator[av.VideoFrame | None]:
    return (None if bgr is None else av.VideoFrame.from_ndarray(bgr, "bgr24") for bgr in store.colours(numbers))


def _maps(depth: DepthMap, index: int) -> dict[str, bytes]:
    z_mm = np.round(depth.z_m / MM)
    rasters: dict[str, Any] = {"depth": np.where(z_mm < 2**16, z_mm, 0).astype(np.uint16)}
    if depth.confidence is not None:
        rasters["confidence"] = depth.confidence
    return {map_name(kind, index): cv2.imencode(".png", raster)[1].tobytes() for kind, raster in rasters.items()}


def _log(recording: Recording, frames: Ints, first_frame: int, imu: Floats) -> SegmentLog:
    def frame(number: int) -> Frame:
        pose = from_arkit_axes(recording.odometry_from_cam[number])
        fx, fy, cx, cy = lens = recording.intrinsics_px[number]
        return Frame(
            timestamp_s=recording.timestamps_s[number],
            transform=pose.T.ravel().tolist() if (np.abs(pose) < MAX_NUMBER).all() else None,
            intrinsics=[fx, 0, 0, 0, fy, 0, cx - 0.5, cy - 0.5, 1] if np.isfinite(lens).all() else None,
        )

    samples = [
        ImuSample(timestamp_s=row[0], acceleration_g=row[1:4], rotation_rate_rad_s=row[4:]) for row in imu.tolist()
    ]
    return SegmentLog(first_frame=first_frame, frames=[frame(number) for number in frames], imu=samples)


def _imu(recording: Recording) -> Floats:
    """(samples, 7) by time: seconds, acceleration with gravity in g, and rotation rate."""
    times_s, readings = recording.read_imu() if recording.read_imu else (np.empty(0), {})
    blank = np.full((len(times_s), 3), np.nan)
    apart = readings.get("acceleration", blank) + readings.get("gravity", blank)
    rows = np.column_stack(
        [times_s, readings.get("acceleration_with_gravity", apart), readings.get("rotate_rate", blank)]
    )
    rows = rows[(np.abs(rows) < MAX_NUMBER).all(axis=1)]
    # Stray Scanner wrote m/s² until 2025, and nothing but the size of gravity says so.
    if len(rows) and np.median(np.linalg.norm(rows[:, 1:4], axis=1)) > _G_M_S2 / 2:
        rows[:, 1:4] /= _G_M_S2
    return rows[np.argsort(rows[:, 0], kind="stable")]
