"""Stray Scanner: odometry.csv, rgb.mp4, and a file for each depth and confidence map."""

import numpy as np

from ingest.arrays import Floats, Ints
from ingest.findings import UnreadableFileError
from ingest.phone.assemble import Log, assemble
from ingest.phone.pictures import DepthFiles
from ingest.phone.poses import from_quaternions, pinhole
from ingest.phone.recording import Recording
from ingest.phone.streams import joined, samples_by_time
from ingest.phone.take import NUMBER, Directory, File, Take
from ingest.phone.text import ORIGINAL, csv_rows, read_table, to_number
from ingest.phone.video import open_video

MAP = rf"{NUMBER}\.(?:png|npy)"
FILES = {
    "": r"(odometry|camera_matrix|imu)\.csv|rgb\.mp4",
    "depth": MAP,
    "confidence": MAP,
    "distortion": r"\d+\.bin",
}
POSITION, QUATERNION, LENS = ("x", "y", "z"), ("qx", "qy", "qz", "qw"), ("fx", "fy", "cx", "cy")


def logs(directory: Directory) -> list[str]:
    has_maps = directory.below("depth").numbered(MAP)
    signs = ("odometry.csv", "camera_matrix.csv", "rgb.mp4")
    return ["odometry.csv"] if sum(name in directory.files for name in signs) + bool(has_maps) > 1 else []


def read(take: Take) -> Recording:
    log, numbers = _odometry(take)
    video = open_video(take, "rgb.mp4")
    samples = numbers
    if video and np.array_equal(numbers, np.arange(len(numbers))):
        samples = samples_by_time(video.times_s, log.times_s)
    depth, confidence = (take.directory.below(name).numbered(MAP) for name in ("depth", "confidence"))
    imu = take.attempt("imu.csv", lambda file: read_table(take, file, ["timestamp"])) if take.has("imu.csv") else None
    return assemble(
        take,
        "Stray Scanner",
        log,
        video.size if video else log.likely_size,
        joined(video, samples),
        joined(DepthFiles(depth, confidence), numbers),
        imu_timestamps_s=imu["timestamp"] if imu else None,
    )


def _odometry(take: Take) -> tuple[Log, Ints]:
    file = take.file(take.log)
    table = read_table(take, file, POSITION + QUATERNION, ("timestamp", "frame", *LENS))
    if "timestamp" not in table:
        cause = "it has no timestamp column, which Stray Scanner writes only since version 1.2"
        raise UnreadableFileError(file.name, cause, "Update the app and film again.")
    blank = np.full_like(table["timestamp"], np.nan)
    position, quaternion, lens = (
        np.column_stack([table.get(name, blank) for name in names]) for names in (POSITION, QUATERNION, LENS)
    )
    if np.isnan(lens).all() and (shared := take.attempt("camera_matrix.csv", _camera_matrix)) is not None:
        lens[:] = pinhole(shared)
    log = Log(file.name, table["timestamp"], from_quaternions(quaternion, position), lens)
    numbers = table.get("frame", np.arange(len(blank)))
    return log, np.where((numbers >= 0) & (numbers < 2**31), numbers, -1).astype(np.int64)


def _camera_matrix(file: File) -> Floats:
    rows = []
    for _, cells in csv_rows(file):
        try:
            rows.append([to_number(cell) for cell in cells if cell])
        except ValueError:
            continue
    if [len(row) for row in rows] != [3, 3, 3]:
        raise UnreadableFileError(file.name, "it does not hold three rows of three numbers", ORIGINAL)
    return np.array(rows)
