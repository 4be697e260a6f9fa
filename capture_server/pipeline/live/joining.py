"""Segments become one zip, laid out as Stray Scanner exports a recording. No picture or map is decoded."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, ZipInfo

import av
import numpy as np
from scipy.spatial.transform import Rotation

from calibration.lens.phone_checks import check_poses
from capture_server.pipeline.live.format import MAP_KINDS, VIDEO, SegmentLog, map_name
from capture_server.pipeline.live.segment import read_log, track_of
from capture_server.pipeline.live.video import Remuxer, segment_video
from ingest.arrays import Floats
from ingest.phone.stray import IMU, LENS, POSITION, QUATERNION
from sync.timeline import Timeline


def join_segments(segments: Iterable[Path], fps: float | None, out: Path) -> None:
    """The same segments give the same bytes, so every file is dated as `ZipInfo` dates it."""
    with ZipFile(out, "w") as joined, TemporaryDirectory(dir=out.parent) as aside:
        scratch, frames, samples = Path(aside), 0, 0
        with (
            av.open(str(scratch / "rgb.mp4"), "w") as container,
            _table(scratch / "odometry.csv", "frame", *POSITION, *QUATERNION, *LENS) as odometry,
            _table(scratch / "imu.csv", *IMU["acceleration_with_gravity"], *IMU["rotate_rate"]) as imu,
        ):
            video = Remuxer(container, fps)
            for path in segments:
                with ZipFile(path) as segment:
                    log = read_log(segment)
                    _copy_maps(segment, len(log.frames), joined, frames)
                    with segment_video(segment.read(VIDEO), scratch).packets() as (source, packets):
                        video.append(source, packets)
                odometry.writerows(_odometry_rows(log, frames))
                imu.writerows((each.timestamp_s, *each.acceleration_g, *each.rotation_rate_rad_s) for each in log.imu)
                frames, samples = frames + len(log.frames), samples + len(log.imu)
        for name in ["odometry.csv", "rgb.mp4"] + ["imu.csv"] * bool(samples):
            with (scratch / name).open("rb") as file, joined.open(ZipInfo(name), "w", force_zip64=True) as member:
                copyfileobj(file, member, 2**20)


@contextmanager
def _table(path: Path, *columns: str) -> Iterator[Any]:
    with path.open("w", newline="") as file:
        (table := csv.writer(file)).writerow(("timestamp", *columns))
        yield table


def _copy_maps(segment: ZipFile, count: int, joined: ZipFile, first_frame: int) -> None:
    present = set(segment.namelist())
    for kind in MAP_KINDS:
        for index in range(count):
            if (name := map_name(kind, index)) in present:
                joined.writestr(ZipInfo(f"{kind}/{first_frame + index:06d}.png"), segment.read(name))


def _odometry_rows(log: SegmentLog, first_frame: int) -> Iterator[tuple[float, ...]]:
    """A quaternion would hide that a pose is not rigid, so such a pose is left out, as a run would leave it."""
    track = track_of(log)
    times_s = track["timestamp_s"]
    poses = check_poses(Timeline.of("", times_s), track["odometry_from_cam"]).values
    values = np.column_stack([poses[:, :3, 3], _quaternions(poses), track["intrinsics_px"]])
    for index, (time_s, row) in enumerate(zip(times_s.tolist(), values.tolist(), strict=True)):
        yield time_s, first_frame + index, *row


def _quaternions(poses: Floats) -> Floats:
    xyzw, known = np.full((len(poses), 4), np.nan), np.isfinite(poses).all(axis=(1, 2))
    xyzw[known] = Rotation.from_matrix(poses[known, :3, :3]).as_quat()
    return xyzw
