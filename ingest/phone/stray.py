"""Stray Scanner: odometry.csv, rgb.mp4, and a file for each depth and confidence map."""

from functools import partial

import numpy as np

from ingest.arrays import Floats, Ints
from ingest.findings import UnreadableFileError
from ingest.phone.assemble import Log, assemble
from ingest.phone.depths import open_depth_files
from ingest.phone.poses import from_quaternions, pinhole
from ingest.phone.recording import Imu, Recording
from ingest.phone.streams import samples_by_time
from ingest.phone.table import ORIGINAL, csv_rows, read_table, to_number
from ingest.phone.take import NUMBER, Directory, File, Take
from ingest.phone.text import report_blanks
from ingest.phone.video import open_video

MAP = rf"{NUMBER}\.(?:png|npy)"
FILES = {
    "": r"(odometry|camera_matrix|imu)\.csv|rgb\.mp4",
    "depth": MAP,
    "confidence": MAP,
    "distortion": r"\d+\.bin",
}
POSITION, QUATERNION, LENS = ("x", "y", "z"), ("qx", "qy", "qz", "qw"), ("fx", "fy", "cx", "cy")
IMU = {"rotate_rate": ("alpha_x", "alpha_y", "alpha_z"), "acceleration_with_gravity": ("a_x", "a_y", "a_z")}
MAX_FRAME_INTERVAL_S = 10
"""The app's slowest setting is one frame a second."""
MAX_ODD_STEPS = 0.2
"""Rounding to hundredths makes a third of the steps odd at 30 or 60 FPS."""
MIN_ROWS_TO_JUDGE = 4


def logs(directory: Directory) -> list[str]:
    has_maps = any(directory.below(name).numbered(MAP) for name in ("depth", "confidence"))
    remains = has_maps + sum(name in directory.files for name in ("camera_matrix.csv", "rgb.mp4"))
    return ["odometry.csv"] if "odometry.csv" in directory.files or remains > 1 else []


def read(take: Take) -> Recording:
    log, numbers = _odometry(take)
    video = open_video(take, "rgb.mp4")
    samples = numbers
    if video and np.array_equal(numbers, np.arange(len(numbers))):
        samples = samples_by_time(video.times_s, log.times_s)
    depth, confidence = (take.directory.below(name).numbered(MAP) for name in ("depth", "confidence"))
    imu = take.optional("imu.csv", lambda file: _imu_times_s(take, file))
    return assemble(
        take,
        "Stray Scanner",
        log,
        video,
        open_depth_files(take, depth, confidence),
        numbers,
        image_numbers=samples,
        imu_timestamps_s=imu,
        read_imu=None if imu is None else partial(_imu, take),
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
    _check_spelling(take, file, log.timestamps_s)
    report_blanks(take, file.name, {"timestamp": log.timestamps_s})
    numbers = table.get("frame", np.arange(len(blank)))
    return log, np.where((numbers >= 0) & (numbers < 2**31), numbers, -1).astype(np.int64)


def _imu_times_s(take: Take, file: File) -> Floats | None:
    times_s = read_table(take, file, ["timestamp"])["timestamp"]
    _check_spelling(take, file, times_s)
    return times_s[np.isfinite(times_s)] if np.isfinite(times_s).any() else None


def _imu(take: Take) -> Imu:
    table = read_table(take, take.file("imu.csv"), ["timestamp"], [name for names in IMU.values() for name in names])
    present = {key: names for key, names in IMU.items() if table.keys() >= set(names)}
    return table["timestamp"], {key: np.column_stack([table[n] for n in names]) for key, names in present.items()}


def _check_spelling(take: Take, file: File, timestamps_s: Floats) -> None:
    """A spreadsheet saves what it shows, and in some languages takes the decimal point for a thousands mark."""
    times_s = timestamps_s[np.isfinite(timestamps_s)]
    if len(times_s) < MIN_ROWS_TO_JUDGE:
        return
    steps = np.abs(np.diff(times_s)) * 100
    usual = np.median(steps.round())
    # A slow or steady clock may tick in whole hundredths. Rounding shows as repeats, or as steps that waver by one.
    repeats = np.mean(steps == 0) > MAX_ODD_STEPS
    wavers = 1 < usual < 5 and np.mean(np.abs(steps.round() - usual) == 1) > MAX_ODD_STEPS
    if repeats or (wavers and np.allclose(steps, steps.round(), rtol=0, atol=1e-3)):
        fault = "were rounded, so frames can no longer be timed"
    elif usual > 100 * MAX_FRAME_INTERVAL_S:
        fault = "have lost their decimal point"
    else:
        return
    examples = ", ".join(f"{time_s:.15g}" for time_s in times_s[:3])
    take.report(file.name, f"its timestamps ({examples}, ...) {fault}", ORIGINAL)


def _camera_matrix(file: File) -> Floats:
    rows = []
    for _, cells in csv_rows(file):
        try:
            rows.append([to_number(cell) for cell in cells if cell])
        except ValueError:
            continue
    if [len(row) for row in rows] != [3, 3, 3] or not np.isfinite(rows).all():
        raise UnreadableFileError(file.name, "it does not hold three rows of three numbers", ORIGINAL)
    return np.array(rows)
