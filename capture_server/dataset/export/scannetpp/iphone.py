"""iphone/: every picture of the video, with its depth and its entry in the log."""

from functools import partial
from pathlib import Path
from typing import Any

import cv2
import lz4.block
import numpy as np

from capture_server.dataset.export.choose import frame_stem
from capture_server.dataset.export.files import Advance, Part, save, save_json
from capture_server.dataset.export.scene import PhoneSeries, Scene
from capture_server.dataset.privacy.units import as_uint16
from ingest.arrays import Floats
from ingest.phone.recording import Recording
from sync.timeline import Timeline

DEPTH_SIZE = 256, 192
"""depth.bin has no header, and its readers assume this."""
MAX_IMU_GAP_S = 0.05


def stream_parts(scene: Scene, series: PhoneSeries) -> list[Part]:
    recording, count = series.recording, len(series.recording.frames)
    step_s = Timeline.of(recording.log.name, recording.log.timestamps_s).step_s
    rate = max(1, round(1 / step_s / np.median(np.abs(np.diff(recording.frames))))) if count > 1 else 1

    def write_video(out: Path, advance: Advance) -> None:
        recording.write_video(out / series.name / "rgb.mkv", rate, scene.options.keep_metadata, advance)

    def write_masks(out: Path, advance: Advance) -> None:
        recording.write_mask_video(out / series.name / "rgb_mask.mkv", rate, advance)

    return [
        Part(f"Writing the video of {series.name}", count, write_video),
        Part(f"Writing the masks of {series.name}", count, write_masks),
        Part(f"Packing the depth of {series.name}", count, partial(_write_depth, series)),
        Part("", 0, partial(_write_log, series, step_s)),
    ]


def _write_depth(series: PhoneSeries, out: Path, advance: Advance) -> None:
    (folder := out / series.name).mkdir(parents=True, exist_ok=True)
    with (folder / "depth.bin").open("wb") as file:
        for place, depth in enumerate(series.recording.depths()):
            z_mm = np.zeros((1, 1), np.uint16) if depth is None else as_uint16(depth.z_m)
            block = lz4.block.compress(_fitted(z_mm).astype("<u2").tobytes(), store_size=False)
            file.write(len(block).to_bytes(4, "little") + block)
            if depth and depth.confidence is not None:
                save(folder / "confidence" / f"{frame_stem(place)}.png", _fitted(depth.confidence))
            advance(1)


def _fitted(values: np.ndarray) -> np.ndarray:
    return cv2.resize(values, DEPTH_SIZE, interpolation=cv2.INTER_NEAREST_EXACT)


def _write_log(series: PhoneSeries, step_s: float, out: Path, _: Advance) -> None:
    recording, frames = series.recording.log, series.recording.frames
    nearest = frames.clip(0, len(series.rows) - 1)
    times_s = recording.timestamps_s[nearest] + (frames - nearest) * step_s
    entries = {
        frame_stem(place): {"timestamp": float(times_s[place]), **_entry(series, place, nearest[place]), "imu": imu}
        for place, imu in enumerate(_imu(recording, times_s))
    }
    save_json(out / series.name / "pose_intrinsic_imu.json", entries, indent=None)
    size = dict(zip(("PixelXDimension", "PixelYDimension"), recording.image_size, strict=True))
    save_json(out / series.name / "exif.json", dict.fromkeys(map(str, times_s.tolist()), size), indent=None)


def _entry(series: PhoneSeries, place: int, nearest: int) -> dict[str, Any]:
    """For the picture at `place`. `nearest` is its frame, or for a spare picture the frame at that end."""
    frame = int(series.recording.frames[place])
    row, own = series.rows[nearest], series.recording.log.odometry_from_cam[nearest]
    refined = np.array([row.fx, row.fy, row.cx, row.cy], float)
    fx, fy, cx, cy = (series.recording.log.intrinsics_px[nearest] if np.isnan(refined).any() else refined).tolist()
    entry: dict[str, Any] = {"intrinsic": [[fx, 0, cx - 0.5], [0, fy, cy - 0.5], [0, 0, 1]]}
    if frame != nearest:
        blank = dict.fromkeys(("pose", "aligned_pose", "source_frame", "sigma_mm", "depth_diff_m"))
        return entry | blank | {"status": "unregistered", "reason": "the phone logged no pose for this picture"}
    excluded = series.recording.covers[place].whole
    return entry | {
        "pose": own.tolist() if np.isfinite(own).all() else None,
        "aligned_pose": None if row.tx is None else row.matrix().tolist(),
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
