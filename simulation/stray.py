"""The files of a Stray Scanner recording."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import av
import cv2

from simulation.common import Array, position_and_quaternion

HEADER = "timestamp, frame, x, y, z, qx, qy, qz, qw, fx, fy, cx, cy, distortion_center_x, distortion_center_y"


def write_logs(folder: Path, timestamps_s: Array, odometry_from_cam: Array, intrinsics_px: Array) -> None:
    """`intrinsics_px` is (n, 4) fx, fy, cx, cy with the first pixel's centre at (0.5, 0.5); ARKit puts it at (0, 0)."""
    logged_px, lines = intrinsics_px - (0, 0, 0.5, 0.5), [HEADER]
    for n, (timestamp_s, pose) in enumerate(zip(timestamps_s, odometry_from_cam, strict=True)):
        numbers = [f"{x:.7f}" for x in position_and_quaternion(pose)] + [f"{x:.4f}" for x in logged_px[n]]
        lines.append(", ".join([f"{timestamp_s:.6f}", f"{n:06d}", *numbers, "", ""]))
    (folder / "odometry.csv").write_text("\n".join(lines) + "\n")
    fx, fy, cx, cy = logged_px[-1].round(4)
    (folder / "camera_matrix.csv").write_text(f"{fx}, 0.0, {cx}\n0.0, {fy}, {cy}\n0.0, 0.0, 1.0")


def write_depth(folder: Path, frame: int, depth_mm: Array, confidence: Array) -> None:
    for name, picture in (("depth", depth_mm), ("confidence", confidence)):
        (folder / name).mkdir(exist_ok=True)
        (folder / name / f"{frame:06d}.png").write_bytes(cv2.imencode(".png", picture)[1].tobytes())


def write_video(folder: Path, size: tuple[int, int], fps: int, pictures: Iterable[Array]) -> None:
    """Like the app, stamp the first RGB picture before time zero, where ordinary decoders hide it."""
    with av.open(str(folder / "rgb.mp4"), "w", options={"avoid_negative_ts": "disabled"}) as container:
        stream = container.add_stream("libx264", fps, {"preset": "ultrafast", "crf": "23", "g": str(fps)})
        stream.codec_context.width, stream.codec_context.height = size
        stream.codec_context.pix_fmt = "yuv420p"
        # The bytes depend on the number of threads.
        stream.codec_context.thread_count = 2
        for n, rgb in enumerate(pictures):
            planes: Array = cv2.cvtColor(rgb, cv2.COLOR_RGB2YUV_I420)
            frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
            frame.pts, frame.time_base = n - 1, Fraction(1, fps)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
