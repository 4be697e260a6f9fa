"""ARKit-Scanner, the app that ScanNet++ was recorded with: rgb.mp4, depth.bin, and JSON files keyed by time."""

import re
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

import numpy as np

from ingest.findings import UnreadableFileError
from ingest.phone.assemble import Log, assemble
from ingest.phone.packed import open_depth_bin
from ingest.phone.poses import from_arkit_axes, pinhole
from ingest.phone.recording import Imu, Recording
from ingest.phone.take import Directory, File, Take
from ingest.phone.text import as_rows, as_shape, read_object, report_blanks, salvage_object
from ingest.phone.video import open_video

FILES = {"": r"rgb\.mp4|depth\.bin|(metadata|trans|intri|offset|imu|exif(_\w+)?)\.json"}
IMU = ("rotate_rate", "acceleration", "magnet", "radian", "gravity")


def logs(directory: Directory) -> list[str]:
    names = directory.files.keys()
    has_log = "trans.json" in names and names & {"intri.json", "metadata.json", "rgb.mp4", "depth.bin"}
    # The app writes its poses only when it is stopped.
    lost_log = "depth.bin" in names and names & {"intri.json", "metadata.json"}
    return ["trans.json"] if has_log or (lost_log and "pose_intrinsic_imu.json" not in names) else []


def read(take: Take) -> Recording:
    metadata = take.optional("metadata.json", read_object) or {}
    log = _log(take, metadata.get("intrinsic"))
    video = open_video(take, "rgb.mp4")
    shape = as_shape([metadata.get("depth_height"), metadata.get("depth_width")])
    imu, _ = take.optional("imu.json", partial(_by_time, take)) or ({}, False)
    return assemble(
        take,
        "ARKit-Scanner",
        log,
        video,
        open_depth_bin(take, log.image_size(video), len(log), shape),
        np.arange(len(log)),
        imu_timestamps_s=np.array(sorted(imu)) if imu else None,
        started_at=_started_at(take.directory.name),
        read_imu=partial(_imu, imu) if imu else None,
    )


def _imu(entries: dict[float, Any]) -> Imu:
    readings = np.hsplit(as_rows(list(entries.values()), 3 * len(IMU)), len(IMU))
    return np.array(list(entries)), dict(zip(IMU, readings, strict=True))


def _by_time(take: Take, file: File) -> tuple[dict[float, Any], bool]:
    """The entries, which are stored in no order, and whether they are all there."""
    content, is_whole = salvage_object(take, file)
    times_s = as_rows(list(content), 1)[:, 0]
    if np.isnan(times_s).any():
        key = list(content)[np.isnan(times_s).argmax()]
        raise UnreadableFileError(file.name, f"its key {key[:40]!r} is not a time")
    if content and all(key.isdigit() for key in content) and np.ptp(times_s) < 2 * len(content):
        cause = "it is keyed by frame number and has no timestamps, as the app wrote it before November 2022"
        raise UnreadableFileError(file.name, cause, "Update the app and film again.")
    return dict(zip(times_s.tolist(), content.values(), strict=True)), is_whole


def _log(take: Take, shared_intrinsics: Any) -> Log:
    """Video and depth join the frames by position, so every frame's time must be known from a whole file."""
    file = take.directory.name_of("trans.json")
    stored_poses, poses_whole = take.attempt("trans.json", partial(_by_time, take)) or ({}, False)
    # The app writes both files at once, so if the poses are lost, lost intrinsics are no news.
    open_lenses = take.attempt if stored_poses and shared_intrinsics is None else take.optional
    stored_lenses, lenses_whole = open_lenses("intri.json", partial(_by_time, take)) or ({}, False)
    if not poses_whole and not lenses_whole:
        raise UnreadableFileError(file, "its poses cannot be matched to the images")
    times_s = sorted(stored_lenses if not poses_whole or len(stored_lenses) > len(stored_poses) else stored_poses)
    poses = as_rows([stored_poses.get(time_s) for time_s in times_s], 16).reshape(-1, 4, 4).mT
    lenses = as_rows([stored_lenses.get(time_s, shared_intrinsics) for time_s in times_s], 9).reshape(-1, 3, 3).mT
    report_blanks(take, file, {"pose": poses})
    report_blanks(take, take.directory.name_of("intri.json"), {"intrinsics": lenses})
    return Log(file, np.array(times_s), from_arkit_axes(poses), pinhole(lenses))


def _started_at(folder: str) -> datetime | None:
    """The phone's local time, which the app puts in the folder's name."""
    with suppress(ValueError, IndexError):
        return datetime.strptime(re.findall(r"\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d", folder)[-1], "%Y-%m-%d_%H-%M-%S")
    return None
