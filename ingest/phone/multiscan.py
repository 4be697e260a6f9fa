"""MultiScan Scanner: <id>.jsonl, <id>.json, <id>.mp4, and depth and confidence in one DEFLATE stream each."""

import re
from contextlib import suppress
from datetime import datetime

import numpy as np
from pydantic_core import from_json

from ingest.phone.assemble import Log, assemble
from ingest.phone.depths import MM
from ingest.phone.packed import Deflated, DeflatedDepth
from ingest.phone.poses import from_arkit_axes, pinhole
from ingest.phone.recording import Recording
from ingest.phone.streams import samples_by_time
from ingest.phone.take import Directory, File, Take
from ingest.phone.text import (
    Object,
    as_list,
    as_numbers,
    as_object,
    as_rate,
    as_shape,
    mentions,
    read_object,
    read_text,
    report_blanks,
)
from ingest.phone.video import open_video

FILES: dict[str, str] = {}
"""Its files are named after the take, so they are claimed in `read`."""
SUFFIXES = (".jsonl", ".json", ".mp4", ".depth.zlib", ".confidence.zlib")
ROW = {"timestamp": 1, "transform": 16, "intrinsics": 9}
NO_DEPTH = "MultiScan recorded without a depth sensor. Film again in its LiDAR mode, on a device that has one."


def logs(directory: Directory) -> list[str]:
    files = directory.files
    present = {name for name in files if name.endswith(".jsonl") and mentions(files[name], *ROW)}
    return sorted(
        present | {name.removesuffix("depth.zlib") + "jsonl" for name in files if name.endswith(".depth.zlib")}
    )


def read(take: Take) -> Recording:
    stem = take.log.removesuffix(".jsonl")
    take.claimed |= {take.file(stem + suffix).path for suffix in SUFFIXES if take.has(stem + suffix)}
    log, metadata = _log(take, take.file(take.log)), _metadata(take, stem)
    video, depths = None, None
    # The app's own sample is a log with neither. That is no broken file, and the checks say what it lacks.
    if take.has(f"{stem}.mp4") or take.has(f"{stem}.depth.zlib"):
        video = open_video(take, f"{stem}.mp4")
        open_part = take.attempt if _stream(metadata, "lidar_sensor") else take.optional
        size = log.image_size(video)
        depths = open_part(f"{stem}.depth.zlib", lambda file: _depths(take, file, metadata, len(log), size))
    colour_only = _stream(metadata, "color_camera") and not _stream(metadata, "lidar_sensor")
    return assemble(
        take,
        "MultiScan",
        log,
        video,
        depths,
        np.arange(len(log)),
        image_numbers=samples_by_time(video.times_s, log.times_s) if video else None,
        nominal_fps=as_rate(_stream(metadata, "color_camera").get("frequency")),
        started_at=_started_at(f"{take.directory.name}/{stem}"),
        why_no_depth=NO_DEPTH if colour_only else None,
    )


def _log(take: Take, file: File) -> Log:
    """A damaged line keeps its row, because depth joins the rows by position. Its `quaternion` is wrong, and unused."""
    rows = []
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(file)), 1):
        if '":' not in line:
            if line.strip():
                take.report(file.name, f"line {number} is not a frame")
            continue
        entry: Object = {}
        with suppress(ValueError):
            entry = as_object(from_json(line))
        rows.append(np.concatenate([as_numbers(entry.get(key), count) for key, count in ROW.items()]))
    times_ns, poses, lenses = np.split(np.array(rows).reshape(-1, 26), [1, 17], axis=1)
    poses, lenses = from_arkit_axes(poses.reshape(-1, 4, 4).mT), pinhole(lenses.reshape(-1, 3, 3).mT)
    log = Log(file.name, times_ns[:, 0] / 1e9, poses, lenses)
    report_blanks(take, file.name, {"pose": poses, "timestamp": times_ns, "intrinsics": lenses})
    return log


def _metadata(take: Take, stem: str) -> Object:
    name = f"{stem}.json"
    if not take.has(name) and take.alone:
        files = take.directory.files
        renamed = (other for other in files if other.endswith(".json") and mentions(files[other], "color_camera"))
        name = next(renamed, name)
    return take.optional(name, read_object) or {}


def _stream(metadata: Object, kind: str) -> Object:
    return next((stream for stream in as_list(metadata.get("streams")) if as_object(stream).get("type") == kind), {})


def _depths(take: Take, file: File, metadata: Object, frames: int, image_size: tuple[int, int]) -> DeflatedDepth:
    stream = _stream(metadata, "lidar_sensor")
    depth = Deflated(file)
    shape = as_shape(stream.get("resolution")) or depth.likely_shape(2, frames, image_size)
    pixels = shape[0] * shape[1]
    is_android = "uint16" in str(stream.get("encoding"))
    dtype, unit_m, highest = ("<u2", MM, 255) if is_android else ("<f2", 1.0, 2)
    stated = as_numbers(metadata.get("depth_confidence_value_range"), 2)[1]

    def open_confidence(file: File) -> Deflated:
        levels = Deflated(file)
        levels.count(take, pixels)
        return levels

    count = depth.count(take, 2 * pixels)
    confidence = take.optional(take.log.removesuffix("jsonl") + "confidence.zlib", open_confidence)
    return DeflatedDepth(depth, count, shape, dtype, unit_m, confidence, int(stated) if 0 < stated < 256 else highest)


def _started_at(name: str) -> datetime | None:
    with suppress(ValueError, IndexError):
        return datetime.strptime(re.findall(r"\d{8}T\d{6}[-+]\d{4}", name.upper())[-1], "%Y%m%dT%H%M%S%z")
    return None
