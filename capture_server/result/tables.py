"""The rows of the three CSV files."""

import csv
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import numpy as np
from pydantic import BaseModel, BeforeValidator

from ingest.arrays import Floats

Status = Literal["ok", "unreliable", "unregistered"]
POSE_COLUMNS = ("tx", "ty", "tz", "qx", "qy", "qz", "qw")
_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def _cell(decimals: int) -> BeforeValidator:
    """A number rounded to what it can mean, or an empty cell."""

    def parse(value: Any) -> float | None:
        return None if value in ("", None) or not math.isfinite(float(value)) else round(float(value), decimals)

    return BeforeValidator(parse)


Exact = Annotated[float | None, _cell(8)]
Turn = Annotated[float | None, _cell(15)]
"""A station's rotation may be applied to coordinates in the millions."""
Measured = Annotated[float | None, _cell(4)]
Id = Annotated[int | None, _cell(0)]


class Pose(BaseModel):
    """`world_from_cam` or `world_from_station`."""

    tx: Exact = None
    ty: Exact = None
    tz: Exact = None
    qx: Turn = None
    qy: Turn = None
    qz: Turn = None
    qw: Turn = None

    def matrix(self) -> Floats:
        """(4, 4), of a row that has a pose."""
        return poses_of([self])[0]


class _Named(BaseModel):
    name: str


class _InRecording(BaseModel):
    recording: str
    frame: int
    timestamp: Exact


class _Judged(BaseModel):
    status: Status
    reason: str = ""


# Columns follow the bases from right to left.
class StationRow(Pose, _Named):
    file: str


class PhotoRow(Pose, _Judged, _Named):
    sigma_mm: Measured = None
    agreement: Measured = None
    residual_px: Measured = None
    camera_id: Id = None
    file: str = ""
    cx: Measured = None
    """With `cy`, the photo's own principal point in pixels as shot. Empty where it is that of the shared lens."""
    cy: Measured = None
    shot: str = ""
    """Equal for the files of one exposure, such as a JPEG and its RAW twin. Empty where EXIF cannot tell."""


class FrameRow(Pose, _Judged, _InRecording):
    depth_diff_m: Measured = None
    sigma_mm: Measured = None
    fx: Measured = None
    fy: Measured = None
    cx: Measured = None
    cy: Measured = None


Row = TypeVar("Row", bound=Pose)


def pose_cells(poses: Floats, origin_m: Floats) -> list[dict[str, Any]]:
    """For (n, 4, 4) poses relative to `origin_m`."""
    from scipy.spatial.transform import Rotation  # Not at the top: web workers read rows, and seldom need poses.

    numbers = np.c_[poses[:, :3, 3] + origin_m, Rotation.from_matrix(poses[:, :3, :3]).as_quat(canonical=True)]
    return [dict(zip(POSE_COLUMNS, row, strict=True)) for row in numbers.tolist()]


def poses_of(rows: Sequence[Pose]) -> Floats:
    """(n, 4, 4) in the world, of rows that have a pose."""
    from scipy.spatial.transform import Rotation

    numbers = np.array([[getattr(row, column) for column in POSE_COLUMNS] for row in rows], float).reshape(-1, 7)
    poses = np.tile(np.eye(4), (len(rows), 1, 1))
    poses[:, :3, :3], poses[:, :3, 3] = Rotation.from_quat(numbers[:, 3:]).as_matrix(), numbers[:, :3]
    return poses


def as_text(cell: Any) -> Any:
    """A leading apostrophe keeps a spreadsheet from running a name as a formula."""
    return "'" + cell if isinstance(cell, str) and cell.startswith(_STARTS_A_FORMULA) else cell


def write_rows(path: Path, kind: type[Row], rows: Iterable[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(kind.model_fields)
        table.writerows(map(as_text, row.model_dump().values()) for row in rows)


def read_rows(path: Path, kind: type[Row]) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        cells = ({column: cell.removeprefix("'") for column, cell in row.items()} for row in csv.DictReader(file))
        return list(map(kind.model_validate, cells))
