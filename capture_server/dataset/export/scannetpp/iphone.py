"""iphone/: every picture of the video, with its depth and its entry in the log."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import lz4.block
import numpy as np

from capture_server.dataset.export.choose import frame_stem
from capture_server.dataset.export.files import Advance, Part, save, save_json
from capture_server.dataset.export.scan import as_uint16
from capture_server.dataset.export.scannetpp.video import write_mask_video, write_video
from capture_server.dataset.export.scene import PhoneSeries, Scene
from capture_server.result.tables import poses_of
from ingest.arrays import Floats
from ingest.phone.recording import DepthMap, Recording
from sync.timeline import Timeline

DEPTH_SIZE = 256, 192
"""depth.bin has no header, and its readers assume this."""
MAX_IMU_GAP_S = 0.05


def stream_parts(scene: Scene, series: PhoneSeries) -> list[Part]:
    count, recording = len(series.frames), series.recording
    step_s = Timeline.of(recording.name, recording.timestamps_s).step_s
    rate = max(1, round(1 / step_s / np.median(np.abs(np.diff(series.frames))))) if count > 1 else 1
    return [
        Part(f"Writing the video of {series.name}", count, partial(write_video, series, rate, scene.options)),
        Part(f"Writing the masks of {series.name}", count, partial(write_mask_video, series, rate)),
        Part(f"Packing the depth of {series.name}", count, partial(_write_depth, series)),
        Part("", 0, partial(_write_log, series, step_s)),
    ]


def _write_depth(series: PhoneSeries, out: Path, advance: Advance) -> None:
    (folder := out / series.name).mkdir(parents=True, exist_ok=True)
    with (folder / "depth.bin").open("wb") as file:
        for place, depth in enumerate(_depths(series)):
            z_mm = np.zeros((1, 1), np.uint16) if depth is None else as_uint16(depth.z_m)
            block = lz4.block.compress(_fitted(z_mm).astype("<u2").tobytes(), store_size=False)
            file.write(len(block).to_bytes(4, "little") + block)
            if depth and depth.confidence is not None:
                save(folder / "confidence" / f"{frame_stem(place)}.png", _fitted(depth.confidence))
            advance(1)


def _fitted(values: np.ndarray) -> np.ndarray:
    return cv2.resize(values, DEPTH_SIZE, interpolation=cv2.INTER_NEAREST_EXACT)


def _depths(series: PhoneSeries) -> Iterator[DepthMap | None]:
    """One for each picture. A stream is read forwards, so it starts anew wherever the pictures' frames step back."""
    for run in np.split(series.frames, np.flatnonzero(np.diff(series.frames) < 0) + 1):
        stream = series.recording.depths.read(run[run >= 0].tolist())
        ahead = next(stream, None)
        for frame in run:
            if ahead and ahead[0] == frame:
                yield ahead[1]
                ahead = next(stream, None)
            else:
                yield None


def _write_log(series: PhoneSeries, step_s: float, out: Path, _: Advance) -> None:
    recording, nearest = series.recording, series.frames.clip(0, len(series.rows) - 1)
    times_s = recording.timestamps_s[nearest] + (series.frames - nearest) * step_s
    entries = {
        frame_stem(place): {"timestamp": time_s, **_entry(series, frame, row), "imu": imu}
        for place, (frame, row, time_s, imu) in enumerate(
            zip(series.frames.tolist(), nearest.tolist(), times_s.tolist(), _imu(recording, times_s), strict=True)
        )
    }
    save_json(out / series.name / "pose_intrinsic_imu.json", entries, indent=None)
    size = dict(zip(("PixelXDimension", "PixelYDimension"), recording.image_size, strict=True))
    save_json(out / series.name / "exif.json", dict.fromkeys(map(str, times_s.tolist()), size), indent=None)


def _entry(series: PhoneSeries, frame: int, nearest: int) -> dict[str, Any]:
    row, own = series.rows[nearest], series.recording.odometry_from_cam[nearest]
    refined = np.array([row.fx, row.fy, row.cx, row.cy], float)
    fx, fy, cx, cy = (series.recording.intrinsics_px[nearest] if np.isnan(refined).any() else refined).tolist()
    entry: dict[str, Any] = {"intrinsic": [[fx, 0, cx - 0.5], [0, fy, cy - 0.5], [0, 0, 1]]}
    if frame != nearest:
        blank = dict.fromkeys(("pose", "aligned_pose", "source_frame", "sigma_mm", "depth_diff_m"))
        return entry | blank | {"status": "unregistered", "reason": "the phone logged no pose for this picture"}
    excluded = frame in series.excluded
    return entry | {
        "pose": own.tolist() if np.isfinite(own).all() else None,
        "aligned_pose": None if row.tx is None else poses_of([row])[0].tolist(),
        "source_frame": frame,
        "sigma_mm": row.sigma_mm,
        "depth_diff_m": row.depth_diff_m,
        "status": "excluded" if excluded else row.status,
        "reason": "it was excluded in review" if excluded else row.reason,
    }


def _imu(recording: Recording, times_s: Floats) -> list[dict[str, list[float]]]:
    """The readings nearest to each time, if there are any near."""
    sampled_s, readings = recording.read_imu() if recording.read_imu else (np.empty(0), {})
    order = np.argsort(sampled_s)[: np.isfinite(sampled_s).sum()]
    if not len(order):
        return [{} for _ in times_s]
    nearest = order[np.interp(times_s, sampled_s[order], np.arange(len(order))).round().astype(int)]
    return [
        {name: values[n].tolist() for name, values in readings.items() if near and np.isfinite(values[n]).all()}
        for n, near in zip(nearest, np.abs(sampled_s[nearest] - times_s) <= MAX_IMU_GAP_S, strict=True)
    ]
