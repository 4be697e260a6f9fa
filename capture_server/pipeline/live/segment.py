"""Opening a segment. What could not be joined to the others is refused here, before it is acknowledged."""

import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from PIL.PngImagePlugin import PngImageFile
from pydantic import ValidationError

from capture_server.pipeline.live.format import (
    CODECS,
    LOG,
    MAP_KINDS,
    MAX_SEGMENT_BYTES,
    VIDEO,
    Description,
    SegmentLog,
    map_name,
)
from capture_server.pipeline.live.video import segment_video
from ingest.arrays import Floats
from ingest.findings import InputError
from ingest.folder import listing
from ingest.phone.poses import from_arkit_axes, pinhole
from ingest.phone.video import MAX_REORDERING, Video

TRACK = np.dtype([("timestamp_s", "<f8"), ("odometry_from_cam", "<f8", (4, 4)), ("intrinsics_px", "<f8", (4,))])
"""A frame's row: OpenCV's camera axes, and fx, fy, cx, cy with the first pixel's centre at (0, 0)."""
_MAX_LOG_BYTES = 2**23
_MAP_MODES = {"depth": ("I;16", 16), "confidence": ("L", 8)}


@dataclass(frozen=True)
class Contents:
    first_frame: int
    track: np.ndarray
    """(frames,) of `TRACK`."""
    imu_timestamps_s: Floats
    depth_sizes: dict[int, tuple[int, int]]
    """Width and height, for each of its frames that has a map."""
    encoding: str
    """Equal for videos that one decoder can play in a row."""
    digest: str
    """Of the files, however they were zipped."""


def read_segment(file: Path, description: Description) -> Contents:
    with _unzipping():
        archive = ZipFile(file)
    with archive, TemporaryDirectory(dir=file.parent) as scratch:
        members = _members(archive)
        log = read_log(archive)
        frames = range(len(log.frames))
        if stray := sorted(members.keys() - {LOG, VIDEO, *(map_name(kind, n) for kind in MAP_KINDS for n in frames)}):
            raise InputError(f"{listing(stray)}: a segment of {len(frames)} frames has no such file. See docs/live.md.")
        sizes = {
            kind: {n: _map_size(archive, kind, n, description) for n in frames if map_name(kind, n) in members}
            for kind in MAP_KINDS
        }
        video = segment_video(_read(archive, VIDEO), Path(scratch))
        return Contents(
            first_frame=log.first_frame,
            track=track_of(log),
            imu_timestamps_s=np.array([sample.timestamp_s for sample in log.imu]),
            depth_sizes=sizes["depth"],
            encoding=_encoding(video, len(frames), description),
            digest=hashlib.sha256(repr(sorted(members.items())).encode()).hexdigest(),
        )


def read_log(archive: ZipFile) -> SegmentLog:
    try:
        return SegmentLog.model_validate_json(_read(archive, LOG))
    except ValidationError as error:
        causes = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
        raise InputError(f"{LOG} cannot be used. {causes.lstrip(': ')}. See docs/live.md.") from None


def track_of(log: SegmentLog) -> np.ndarray:
    track = np.empty(len(log.frames), TRACK)
    poses = np.array([frame.transform or [np.nan] * 16 for frame in log.frames])
    lenses = np.array([frame.intrinsics or [np.nan] * 9 for frame in log.frames])
    track["timestamp_s"] = [frame.timestamp_s for frame in log.frames]
    track["odometry_from_cam"] = from_arkit_axes(poses.reshape(-1, 4, 4).mT)
    track["intrinsics_px"] = pinhole(lenses.reshape(-1, 3, 3).mT)
    return track


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise InputError(f"The segment is no zip, or is damaged ({error}). Write it again.") from None


def _members(archive: ZipFile) -> dict[str, tuple[int, int]]:
    """Each file's size and CRC, both of which reading it enforces."""
    files = [each for each in archive.infolist() if not each.filename.endswith("/")]
    members = {each.filename: (each.file_size, each.CRC) for each in files}
    if not members.keys() >= {LOG, VIDEO}:
        raise InputError(f"A segment has {LOG} and {VIDEO} at the top of its zip, in no folder.")
    if sum(each.file_size for each in files) > MAX_SEGMENT_BYTES or members[LOG][0] > _MAX_LOG_BYTES:
        limits = f"{MAX_SEGMENT_BYTES >> 20} MiB, or its {LOG} to over {_MAX_LOG_BYTES >> 20} MiB"
        raise InputError(f"The segment unpacks to over {limits}. Make the segments shorter.")
    if len(members) < len(files) or any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in files):
        raise InputError("Each file of a segment must be in its zip once, either stored or deflated.")
    return members


def _read(archive: ZipFile, name: str) -> bytes:
    with _unzipping():
        return archive.read(name)


def _map_size(archive: ZipFile, kind: str, index: int, description: Description) -> tuple[int, int]:
    """Its checksums are verified. Decoding is left to the checks of the whole recording, as for the video."""
    name, (mode, bits) = map_name(kind, index), _MAP_MODES[kind]
    try:
        picture = PngImageFile(io.BytesIO(_read(archive, name)))
        picture.verify()
    except (OSError, SyntaxError, ValueError, IndexError):
        raise InputError(f"{name} is cut off or is no PNG. Finish writing it before sending it.") from None
    if picture.mode != mode or picture.width * picture.height > description.width * description.height:
        raise InputError(f"{name} must be {bits}-bit grey, and no larger than the video. See docs/live.md.")
    return picture.size


def _encoding(video: Video, frames: int, description: Description) -> str:
    with video.packets() as (stream, packets):
        codec, parameters = stream.codec_context.name, stream.codec_context.extradata
        shown, is_keyframe = zip(*((number, packet.is_keyframe) for number, packet in packets), strict=True)
    if codec not in CODECS or not parameters:
        fault = f"must be H.264 or HEVC with its parameter sets in its header, and is {codec}"
    elif video.size != (description.width, description.height):
        fault = f"is {video.size[0]}x{video.size[1]}, and the stream {description.width}x{description.height}"
    elif sorted(shown) != list(range(frames)):
        fault = f"has {len(set(shown))} pictures for {frames} frames. Leave a frame that has no picture out of {LOG}"
    elif shown[0] or not is_keyframe[0] or (np.arange(frames) - shown).max() > MAX_REORDERING:
        fault = "must start with a keyframe, and need nothing of another segment. Turn off frame reordering"
    else:
        return f"{codec}:{hashlib.sha256(parameters).hexdigest()}"
    raise InputError(f"{VIDEO} {fault}.")
