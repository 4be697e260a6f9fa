"""The last step of every reader: its log and its stores become a recording."""

from dataclasses import dataclass
from datetime import datetime

import numpy as np

from ingest.arrays import Bytes, Floats
from ingest.findings import UnreadableFileError
from ingest.limits import MAX_FRAMES
from ingest.phone.recording import DepthMap, Recording, Stream
from ingest.phone.take import Take

USUAL_SIZES = np.array([(1920, 1440), (1440, 1920), (960, 720), (720, 960), (1024, 768), (3840, 2160)])


@dataclass(frozen=True)
class Log:
    """A row for each frame, with NaN for whatever could not be read."""

    file: str
    timestamps_s: Floats
    odometry_from_cam: Floats
    intrinsics_px: Floats
    """With the first pixel's centre at (0, 0), as ARKit has it."""

    def __post_init__(self) -> None:
        if len(self.timestamps_s) > MAX_FRAMES:
            raise UnreadableFileError(self.file, f"it has over {MAX_FRAMES:,} frames", "Film shorter takes.")
        if not np.isfinite(self.timestamps_s).any():
            raise UnreadableFileError(self.file, "it holds no frame with a timestamp")

    @property
    def times_s(self) -> Floats:
        """A frame whose timestamp is damaged keeps its place, at the time that its neighbours imply."""
        rows, known = np.arange(len(self.timestamps_s)), np.flatnonzero(np.isfinite(self.timestamps_s))
        step_s = np.median(np.diff(self.timestamps_s[known]) / np.diff(known)) if len(known) > 1 else 0.0
        beyond = rows - np.clip(rows, known[0], known[-1])
        return np.interp(rows, known, self.timestamps_s[known]) + beyond * step_s

    @property
    def likely_size(self) -> tuple[int, int]:
        """For a recording that has lost its images: the principal point lies near their centre."""
        centres = self.intrinsics_px[:, 2:]
        centres = centres[((centres > 1) & (centres < 1e5)).all(axis=1)]
        size = 2 * np.median(centres, axis=0) + 1 if len(centres) else USUAL_SIZES[0]
        width, height = next((usual for usual in USUAL_SIZES if np.allclose(size, usual, rtol=0.05)), size)
        return round(width), round(height)


def assemble(
    take: Take,
    app: str,
    log: Log,
    size: tuple[int, int],
    images: Stream[Bytes],
    depths: Stream[DepthMap],
    *,
    nominal_fps: float | None = None,
    imu_timestamps_s: Floats | None = None,
    started_at: datetime | None = None,
) -> Recording:
    usable = np.isfinite(log.odometry_from_cam).all(axis=(1, 2)) & np.isfinite(log.timestamps_s)
    return Recording(
        name=take.name,
        format=app,
        files=tuple(sorted(take.claimed, key=str)),
        timestamps_s=log.times_s,
        odometry_from_cam=np.where(usable[:, None, None], log.odometry_from_cam, np.nan),
        intrinsics_px=log.intrinsics_px + np.array([0, 0, 0.5, 0.5]),
        image_size=size,
        images=images,
        depths=depths,
        nominal_fps=nominal_fps,
        imu_timestamps_s=imu_timestamps_s,
        started_at=started_at,
    )
