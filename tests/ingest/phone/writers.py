"""One take, written as each app writes it. Nothing here uses the readers."""

import json
import shutil
import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av
import cv2
import lz4.block
import lzfse
import numpy as np
import OpenEXR
from scipy.spatial.transform import Rotation

ARKIT_AXES = np.diag([1.0, -1, -1, 1])
MULTISCAN_ID = "20240101T101010+0100_0A1B2C3D"


@dataclass(frozen=True)
class Source:
    times_s: np.ndarray
    poses: np.ndarray
    """Camera to world, with OpenCV's axes."""
    lenses: np.ndarray
    """fx, fy, cx, cy, with the first pixel's centre at (0, 0)."""
    size: tuple[int, int]
    video: Path
    depth_mm: Callable[[int], np.ndarray]
    confidence: Callable[[int], np.ndarray]

    @property
    def frames(self):
        return range(len(self.times_s))

    def matrix(self, frame):
        fx, fy, cx, cy = self.lenses[frame]
        return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]])

    def arkit_pose(self, frame):
        return self.poses[frame] @ ARKIT_AXES

    def depth_m(self, frame, dtype="<f4"):
        return (self.depth_mm(frame) / 1000).astype(dtype)

    def jpegs(self, frames):
        with open_video(self.video) as container:
            for frame, picture in enumerate(container.decode(video=0)):
                if frame in frames:
                    yield frame, cv2.imencode(".jpg", picture.to_ndarray(format="bgr24"))[1].tobytes()


def open_video(path):
    return av.open(str(path), options={"ignore_editlist": "1"})


def numbered_image(frame, size):
    """Eight upright bars that spell the frame's number."""
    bits = (frame >> np.arange(8)) & 1
    return cv2.resize((50 + 150 * bits[None]).astype(np.uint8), size, interpolation=cv2.INTER_NEAREST)


def number_in(image):
    bars = cv2.resize(image, (8, 1), interpolation=cv2.INTER_AREA)[0]
    return int((bars > 125) @ (1 << np.arange(8)))


def encode(path, frames, size=(64, 48), codec="libx264", pixels="yuv420p", gop=8):
    """With reordered frames and open groups of pictures, which make seeking hard."""
    params = f"keyint={gop}:scenecut=0:bframes=3:b-adapt=0:open-gop=1"
    options = {"libx264": {"x264-params": params}, "libx265": {"x265-params": f"{params}:log-level=none:pools=none"}}
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, 60, options.get(codec, {}), width=size[0], height=size[1], pix_fmt=pixels)
        for frame in frames:
            colour = cv2.cvtColor(numbered_image(frame, size), cv2.COLOR_GRAY2RGB)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(colour, format="rgb24")))
        container.mux(stream.encode())
    return path


def remux(video, path, times_s=None, first_s=0.0):
    """Stamp the samples anew, by default at 60 FPS. The index comes first, so that a cut file still opens."""
    with open_video(video) as container:
        stamps = np.sort([packet.pts for packet in container.demux(video=0) if packet.size])
    times_s = np.arange(len(stamps)) / 60 if times_s is None else times_s - times_s[0]
    ticks = np.round((times_s + first_s) * 600).astype(int)
    decoding_ticks = np.r_[ticks[0] - [40, 30, 20, 10], ticks]
    options = {"movflags": "faststart"} if path.suffix == ".mp4" else {}
    with open_video(video) as container, av.open(str(path), "w", options=options) as out:
        stream = out.add_stream_from_template(container.streams.video[0])
        for index, packet in enumerate(packet for packet in container.demux(video=0) if packet.size):
            packet.pts, packet.dts = int(ticks[stamps.searchsorted(packet.pts)]), int(decoding_ticks[index])
            packet.time_base, packet.duration, packet.stream = Fraction(1, 600), 10, stream
            out.mux(packet)


def synthetic(folder, frames=24, size=(64, 48), seed=0, codec="libx264"):
    """Half a second is dropped after the tenth frame, and the lens breathes."""
    rng = np.random.default_rng(seed)
    poses = np.tile(np.eye(4), (frames, 1, 1))
    poses[:, :3, :3] = Rotation.random(frames, rng=rng).as_matrix()
    poses[:, :3, 3] = rng.normal(size=(frames, 3))
    ticks = np.arange(frames) + 30 * (np.arange(frames) >= 10)
    lenses = np.array([50, 51, size[0] / 2 - 0.3, size[1] / 2 + 0.2]) + rng.normal(0, 0.1, (frames, 4))
    shape = (frames, size[1] // 4, size[0] // 4)
    depth_mm = rng.integers(3, 40, shape).astype(np.uint16).repeat(2, 1).repeat(2, 2) * 125  # Exact in float16.
    depth_mm[:, 0, 0] = 0
    confidence = rng.integers(0, 3, depth_mm.shape, np.uint8)
    video = encode(folder / "source.mp4", range(frames), size, codec)
    # The clock gains a digit on the way, which upsets any sorting as text.
    times_s = (9999.9 + ticks * 0.01667).round(6)
    return Source(times_s, poses, lenses, size, video, depth_mm.__getitem__, confidence.__getitem__)


def from_stray(folder):
    """A whole 15-column Stray Scanner recording, to be written again in another format."""
    table = np.loadtxt(folder / "odometry.csv", delimiter=",", skiprows=1, usecols=range(13))
    poses = np.tile(np.eye(4), (len(table), 1, 1))
    poses[:, :3, :3], poses[:, :3, 3] = Rotation.from_quat(table[:, 5:9]).as_matrix(), table[:, 2:5]
    with open_video(folder / "rgb.mp4") as container:
        decoder = container.streams.video[0].codec_context
        size = decoder.width, decoder.height

    def maps(kind):
        return lambda frame: cv2.imread(str(folder / kind / f"{frame:06d}.png"), cv2.IMREAD_UNCHANGED)

    return Source(table[:, 0], poses, table[:, 9:], size, folder / "rgb.mp4", maps("depth"), maps("confidence"))


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, np.ndarray):
        content = cv2.imencode(".png", content)[1].tobytes()
    if isinstance(content, dict):
        content = json.dumps(content)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def deflate(path, arrays):
    state = zlib.compressobj(1, wbits=-15)
    with path.open("wb") as out:
        out.writelines(state.compress(array.tobytes()) for array in arrays)
        out.write(state.flush())


def depth_bin(source, path, form):
    if form == "stream":
        return deflate(path, map(source.depth_m, source.frames))
    with path.open("wb") as out:
        for frame in source.frames:
            if form == "lz4":
                payload = lz4.block.compress(source.depth_mm(frame).tobytes(), store_size=False)
            else:
                payload = zlib.compress(source.depth_m(frame).tobytes(), 1, wbits=-15)
            out.write(struct.pack("<I", len(payload)) + payload)
    return None


def stray(source, folder, lens_columns=True, npy=False, real_times=False):
    lines = ["timestamp, frame, x, y, z, qx, qy, qz, qw"]
    lines[0] += ", fx, fy, cx, cy, distortion_center_x, distortion_center_y" * lens_columns
    for frame, pose in enumerate(source.poses):
        cells = [source.times_s[frame], f"{frame:06d}", *pose[:3, 3], *Rotation.from_matrix(pose[:3, :3]).as_quat()]
        lines.append(", ".join(map(str, cells + [*source.lenses[frame], "", ""] * lens_columns)))
        save(folder / f"confidence/{frame:06d}.png", source.confidence(frame))
        if npy:
            (folder / "depth").mkdir(exist_ok=True)
            np.save(folder / f"depth/{frame:06d}.npy", source.depth_mm(frame))
        else:
            save(folder / f"depth/{frame:06d}.png", source.depth_mm(frame))
    save(folder / "odometry.csv", "\n".join(lines) + "\n")
    save(folder / "camera_matrix.csv", "\n".join(", ".join(map(str, row)) for row in source.matrix(-1)))
    imu = [f"{time_s:.6f}, 0, 1, 0, 0, 0, 0\n" for time_s in np.arange(source.times_s[0], source.times_s[-1], 0.01)]
    save(folder / "imu.csv", "timestamp, a_x, a_y, a_z, alpha_x, alpha_y, alpha_z\n" + "".join(imu))
    remux(source.video, folder / "rgb.mp4", *((source.times_s, 0) if real_times else (None, -1 / 60)))
    return list(source.frames)


def arkit_scanner(source, folder, form="lz4"):
    shuffled = np.random.default_rng(0).permutation(len(source.frames))
    for name, matrix in (("trans", source.arkit_pose), ("intri", source.matrix)):
        save(folder / f"{name}.json", {str(source.times_s[n]): str(matrix(n).T.ravel().tolist()) for n in shuffled})
    save(folder / "imu.json", {str(source.times_s[n] + 0.002): str([0.0] * 15) for n in shuffled})
    save(folder / "offset.json", {str(source.times_s[n]): "0.0" for n in shuffled})
    sizes = (*source.size, *source.depth_mm(0).shape[::-1])
    names = ("color_width", "color_height", "depth_width", "depth_height")
    save(folder / "metadata.json", {"scene_name": "room", **dict(zip(names, map(str, sizes), strict=True))})
    depth_bin(source, folder / "depth.bin", form)
    remux(source.video, folder / "rgb.mp4")
    return list(source.frames)


def scannetpp(source, folder, form="lz4", video="rgb.mkv", raw_has_arkit_axes=False):
    mesh_from_odometry = np.array([[1.0, 0, 0, 2], [0, 0, -1, 3], [0, 1, 0, 1], [0, 0, 0, 1]])
    entries = {
        f"frame_{frame:06d}": {
            "timestamp": source.times_s[frame],
            "intrinsic": source.matrix(frame).tolist(),
            "pose": (source.arkit_pose(frame) if raw_has_arkit_axes else pose).tolist(),
            "aligned_pose": (mesh_from_odometry @ pose).tolist(),
            "imu": {"gravity": [0, -1, 0]},
        }
        for frame, pose in enumerate(source.poses)
    }
    save(folder / "pose_intrinsic_imu.json", entries)
    save(folder / "colmap/cameras.txt", "1 OPENCV 1920 1440 1435 1436 963 722 0.067 -0.081 0 0\n")
    depth_bin(source, folder / "depth.bin", form)
    remux(source.video, folder / video)
    return list(source.frames)


def record3d(source, folder, from_2022=False, exr=False):
    """The inside of the .r3d file. Its world is the first camera's."""
    poses = np.linalg.inv(source.arkit_pose(0)) @ source.poses @ ARKIT_AXES
    metadata = {
        "w": source.size[0],
        "h": source.size[1],
        "fps": 60,
        "K": source.matrix(0).T.ravel().tolist(),
        "poses": np.c_[Rotation.from_matrix(poses[:, :3, :3]).as_quat(), poses[:, :3, 3]].tolist(),
    }
    if not from_2022:
        metadata["dh"], metadata["dw"] = source.depth_mm(0).shape
        metadata["frameTimestamps"] = (source.times_s - source.times_s[0]).tolist()
        metadata["perFrameIntrinsicCoeffs"] = source.lenses.tolist()
    save(folder / ("metadata.json" if exr else "metadata"), metadata)
    for frame, jpeg in source.jpegs(source.frames):
        save(folder / ("rgb" if exr else "rgbd") / f"{frame}.jpg", jpeg)
        if exr:
            (folder / "depth").mkdir(exist_ok=True)
            OpenEXR.File({}, {"R": source.depth_m(frame)}).write(str(folder / f"depth/{frame}.exr"))
        else:
            save(folder / f"rgbd/{frame}.depth", lzfse.compress(source.depth_m(frame).tobytes()))
            save(folder / f"rgbd/{frame}.conf", lzfse.compress(source.confidence(frame).tobytes()))
    if not exr:
        shutil.copy(folder / "rgbd/0.jpg", folder / "icon")
    return list(source.frames)


def multiscan(source, folder, android=False, stem=MULTISCAN_ID):
    rows = (
        {
            "timestamp": round(source.times_s[frame] * 1e9),
            "intrinsics": source.matrix(frame).T.ravel().tolist(),
            "transform": source.arkit_pose(frame).T.ravel().tolist(),
            "quaternion": [1, 0, 0, 0],
        }
        for frame in source.frames
    )
    save(folder / f"{stem}.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    encoding = "uint16_zlib" if android else "float16_zlib"
    streams = [
        {"type": "color_camera", "frequency": 60, "resolution": source.size[::-1], "encoding": "h264"},
        {"type": "lidar_sensor", "frequency": 60, "resolution": source.depth_mm(0).shape, "encoding": encoding},
    ]
    save(folder / f"{stem}.json", {"streams": streams})
    depths = (source.depth_mm(frame) if android else source.depth_m(frame, "<f2") for frame in source.frames)
    deflate(folder / f"{stem}.depth.zlib", depths)
    deflate(
        folder / f"{stem}.confidence.zlib",
        (full_range(source, n) if android else source.confidence(n) for n in source.frames),
    )
    remux(source.video, folder / f"{stem}.mp4", source.times_s)
    return list(source.frames)


def full_range(source, frame):
    return np.array([0, 127, 255], np.uint8)[source.confidence(frame)]


def polycam(source, folder, every=2, prefix=""):
    kept = source.frames[::every]
    for frame, jpeg in source.jpegs(kept):
        time_us, keyframes = round(source.times_s[frame] * 1e6), folder / "keyframes"
        camera = dict(zip(("fx", "fy", "cx", "cy"), source.lenses[frame], strict=True))
        camera |= {f"t_{i}{j}": value for (i, j), value in np.ndenumerate(source.arkit_pose(frame)[:3])}
        camera |= {"width": source.size[0], "height": source.size[1], "blur_score": 200.0}
        save(keyframes / f"{prefix}cameras/{time_us}.json", camera)
        save(keyframes / f"{prefix}images/{time_us}.jpg", jpeg)
        save(keyframes / f"depth/{time_us}.png", source.depth_mm(frame))
        save(keyframes / f"confidence/{time_us}.png", full_range(source, frame))
    save(folder / "thumbnail.jpg", jpeg)
    return list(kept)


def scanner_app(source, folder, every=2, image_every=1, depth=True):
    kept = source.frames[::every]
    for index, frame in enumerate(kept):
        camera = {
            "time": source.times_s[frame],
            "frame_index": index,
            "cameraPoseARFrame": source.arkit_pose(frame).ravel().tolist(),
            "intrinsics": source.matrix(frame).ravel().tolist(),
        }
        save(folder / f"frame_{index:05d}.json", camera)
        if depth:
            save(folder / f"depth_{index:05d}.png", source.depth_mm(frame))
            save(folder / f"conf_{index:05d}.png", source.confidence(frame))
    for frame, jpeg in source.jpegs(kept[::image_every]):
        save(folder / f"frame_{kept.index(frame):05d}.jpg", jpeg)
    save(folder / "info.json", {"numImages": len(kept)})
    save(folder / "thumb_00000.jpg", jpeg)
    save(folder / "textured_output.jpg", jpeg)
    return list(kept)


WRITERS = {app.__name__: app for app in (stray, arkit_scanner, scannetpp, record3d, multiscan, polycam, scanner_app)}
"""Each takes a source and a folder, and returns the source's frame for each frame that it wrote."""
