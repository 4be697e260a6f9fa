"""Sigma, checked without a truth: each image is placed twice, in two halves of the scan that share no surface.

The halves are the black and the white cubes of a chequerboard. Splitting the images would give none of them two poses.
Splitting the stations, or the points at random, would match the same pixels twice, so their errors would cancel.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pye57
from scipy.spatial.transform import Rotation

from benchmarks.scorecard.board import Board, choose_board, views_of
from benchmarks.scorecard.running import process
from capture_server.result import Result
from capture_server.result.tables import FrameRow, PhotoRow, StationRow
from ingest.arrays import Floats
from ingest.capture import open_capture
from ingest.scan.station import Station

Rows = Sequence[PhotoRow] | Sequence[FrameRow]


@dataclass(frozen=True)
class Disagreement:
    """Over the images that are `ok` in both halves."""

    compared: int
    median_mm: float
    within_3_sigma: float
    sigma_over_error: float
    """Root mean square of the distance that the two sigmas promise, over that of the distance between the poses."""


def check_halves(capture: Path, whole: Result, out: Path) -> tuple[Disagreement | None, Disagreement | None]:
    """For photos and for frames. The halves' results are left in `out`."""
    if not (views := views_of(whole)):
        return None, None
    with TemporaryDirectory() as scratch:
        for half, folder in enumerate(write_halves(capture, whole.stations, choose_board(views), Path(scratch))):
            process(folder, out / f"half-{half}")
    black, white = (Result(out / f"half-{half}") for half in range(2))
    return disagreement(black.photos, white.photos), disagreement(black.frames, white.frames)


def write_halves(source: Path, used: Sequence[StationRow], board: Board, out: Path) -> list[Path]:
    """Two captures. Each links to all photos and recordings, and has its half of the stations that were used."""
    (out / "unpacked").mkdir()
    capture = open_capture(source, out / "unpacked")
    poses = {(row.file, row.name): row.matrix() for row in used}
    scan_files = {station.path for station in capture.stations}
    folders = [out / "black", out / "white"]
    for half, folder in enumerate(folders):
        folder.mkdir()
        for path, name in capture.files.items():
            if path not in scan_files:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).symlink_to(path)
        with pye57.E57(str(folder / "half.e57"), mode="w") as e57:
            for station in capture.stations:
                if (station.file, station.name) in poses:
                    _write_half(e57, station, poses[station.file, station.name], board, half)
    return folders


def _write_half(e57: pye57.E57, station: Station, world_from_station: Floats, board: Board, half: int) -> None:
    rotation, position_m = Rotation.from_matrix(world_from_station[:3, :3]), world_from_station[:3, 3]
    places, colours = [], []
    for points in station.read():
        kept = board.half_of(rotation.apply(points.xyz_m) + position_m) == half
        places.append(points.xyz_m[kept])
        if points.rgb is not None:
            colours.append(points.rgb[kept])
    xyz_m = np.concatenate(places)
    if not len(xyz_m):
        return
    # The file holds single precision, which surveyed coordinates would not fit.
    shift_m = np.zeros(3) if station.scanner_at_origin else np.median(xyz_m, axis=0)
    fields = dict(zip(("cartesianX", "cartesianY", "cartesianZ"), (xyz_m - shift_m).T, strict=True))
    if colours:
        fields |= zip(("colorRed", "colorGreen", "colorBlue"), np.concatenate(colours).T, strict=True)
    quaternion, translation_m = rotation.as_quat(scalar_first=True), position_m + rotation.apply(shift_m)
    e57.write_scan_raw(fields, name=station.name, rotation=quaternion, translation=translation_m)


def disagreement(black: Rows, white: Rows) -> Disagreement | None:
    pairs = [(a, b) for a, b in zip(black, white, strict=True) if a.status == b.status == "ok"]
    if not pairs:
        return None
    apart_mm = 1000 * np.linalg.norm([(a.tx - b.tx, a.ty - b.ty, a.tz - b.tz) for a, b in pairs], axis=1)
    promised_mm = np.array([np.hypot(a.sigma_mm, b.sigma_mm) for a, b in pairs])
    return Disagreement(
        compared=len(pairs),
        median_mm=float(np.median(apart_mm)),
        within_3_sigma=float(np.mean(apart_mm <= 3 * promised_mm)),
        sigma_over_error=float(np.linalg.norm(promised_mm) / np.linalg.norm(apart_mm)),
    )
