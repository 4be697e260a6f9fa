"""The last step of every reader: its log and its stores become a recording."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from ingest.arrays import Floats, Ints
from ingest.findings import UnreadableFileError
from ingest.limits import MAX_FRAMES
from ingest.phone.pictures import ImageFiles
from ingest.phone.recording import DepthMap, Footage, Imu, Recording
from ingest.phone.streams import Store, joined
from ingest.phone.take import Take
from ingest.phone.video import Video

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

    def __len__(self) -> int:
        return len(self.timestamps_s)

    @property
    def times_s(self) -> Floats:
        """A frame whose timestamp is damaged keeps its place, at the time that its neighbours imply."""
        rows, known = np.arange(len(self.timestamps_s)), np.flatnonzero(np.isfinite(self.timestamps_s))
        step_s = np.median(np.diff(self.timestamps_s[known]) / np.diff(known)) if len(known) > 1 else 0.0
        beyond = rows - np.clip(rows, known[0], known[-1])
        return _filled(self.timestamps_s) + beyond * step_s

    def image_size(self, images: Video | ImageFiles | None) -> tuple[int, int]:
        """If the images are lost, the principal point still tells their size: it lies near their centre."""
        if images:
            return images.size
        centres = self.intrinsics_px[:, 2:]
        centres = centres[((centres > 1) & (centres < 1e5)).all(axis=1)]
        size = 2 * np.median(centres, axis=0) + 1 if len(centres) else USUAL_SIZES[0]
        width, height = next((usual for usual in USUAL_SIZES if np.allclose(size, usual, rtol=0.05)), size)
        return round(width), round(height)


def _filled(values: Floats) -> Floats:
    known = np.flatnonzero(np.isfinite(values))
    return np.interp(np.arange(len(values)), known, values[known]) if len(known) else values


def assemble(
    take: Take,
    app: str,
    log: Log,
    images: Video | ImageFiles | None,
    depths: Store[DepthMap] | None,
    numbers: Ints,
    *,
    image_numbers: Ints | None = None,
    nominal_fps: float | None = None,
    imu_timestamps_s: Floats | None = None,
    started_at: datetime | None = None,
    read_imu: Callable[[], Imu] | None = None,
    why_no_depth: str | None = None,
) -> Recording:
    """`numbers` gives each frame's number in the stores, unless the images have `image_numbers` of their own."""
    usable = np.isfinite(log.odometry_from_cam).all(axis=(1, 2), keepdims=True)
    pictures = joined(images, numbers if image_numbers is None else image_numbers)
    first_use = np.unique(pictures.numbers, return_index=True)[1]
    return Recording(
        name=take.name,
        format=app,
        files=tuple(sorted(take.claimed, key=str)),
        timestamps_s=log.times_s,
        odometry_from_cam=np.where(usable, log.odometry_from_cam, np.nan),
        intrinsics_px=np.column_stack([_filled(column) for column in log.intrinsics_px.T]) + np.array([0, 0, 0.5, 0.5]),
        image_size=log.image_size(images),
        images=pictures,
        depths=joined(depths, numbers),
        nominal_fps=nominal_fps,
        imu_timestamps_s=imu_timestamps_s,
        started_at=started_at,
        footage=Footage(images, pictures.frames[first_use]) if images else None,
        read_imu=read_imu,
        why_no_depth=why_no_depth,
    )
