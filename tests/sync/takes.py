"""Recordings built in memory: a shaky walk through an empty, patterned room."""

from dataclasses import dataclass, field, replace
from functools import cache

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.spatial.transform import Rotation

from capture_server.pipeline.recording_checks import RecordingCheckSettings, check_recording
from ingest.phone.recording import DepthMap, Recording

SIZE, INTRINSICS = (1920, 1440), np.array([1440.0, 1440.0, 952.0, 727.0])
HALF_ROOM_M = np.array([2.0, 1.2, 2.5])


@dataclass
class Samples:
    """A stream whose samples are made on demand. Those that come out as None do not decode."""

    frames: np.ndarray
    make: object
    passes: list = field(default_factory=list)

    def read(self, frames):
        self.passes.append(frames)
        made = ((frame, self.make(frame)) for frame in np.intersect1d(frames, self.frames).tolist())
        return ((frame, sample) for frame, sample in made if sample is not None)


@cache
def walk(seed, count):
    rng = np.random.default_rng(seed)
    shake = gaussian_filter1d(rng.standard_normal((count, 6)), 6, axis=0) * 4.6
    seconds = np.arange(count)[:, None] / 60
    poses = np.tile(np.eye(4), (count, 1, 1))
    poses[:, :3, :3] = Rotation.from_euler(
        "YXZ", seconds * (0.3, 0, 0) + (0.3, -0.3, 0) + 0.005 * shake[:, :3]
    ).as_matrix()
    poses[:, :3, 3] = np.sin(seconds * (0.4, 0.3, 0.3) - 1) * (0.9, 0.1, 0.7) + 0.002 * shake[:, 3:]
    return poses


@cache
def pattern():
    noise = np.random.default_rng(0).standard_normal((1024, 1024), np.float32)
    return np.clip(128 + 400 * cv2.GaussianBlur(noise, (0, 0), 3), 0, 255).astype(np.uint8)


def cast(pose, width):
    fx, fy, cx, cy = INTRINSICS * width / SIZE[0]
    x, y = np.meshgrid((np.arange(width) + 0.5 - cx) / fx, (np.arange(width * 3 // 4) + 0.5 - cy) / fy)
    rays = np.tensordot(pose[:3, :3], [x, y, np.ones_like(x)], 1)
    centre = pose[:3, 3, None, None]
    z = ((np.copysign(HALF_ROOM_M[:, None, None], rays) - centre) / rays).min(axis=0)
    return z.astype(np.float32), centre + rays * z


@cache
def image(seed, count, row):
    x, y, z = cast(walk(seed, count)[row], 160)[1]
    u, v = (np.float32(512 + 100 * axis) for axis in (x + 0.7 * z, y + 0.4 * z - 0.3 * x))
    return cv2.remap(pattern(), u, v, cv2.INTER_LINEAR)


@cache
def depth(seed, count, row):
    z = cast(walk(seed, count)[row], 64)[0]
    return z * (1 + 0.001 * np.random.default_rng(row).standard_normal(z.shape, np.float32))


def take(rows=None, seed=0, count=360, image_lag=0, depth_lag=0, depth_factor=1):
    """Some `rows` of a take at 60 FPS. A lag is one number, or one for each row."""
    rows = np.arange(count) if rows is None else np.asarray(rows)
    frames = np.arange(len(rows))
    shown, measured = (rows.take(frames - lag, mode="clip").tolist() for lag in (image_lag, depth_lag))
    return Recording(
        name="iphone",
        format="Stray Scanner",
        files=(),
        timestamps_s=5000 + rows / 60 + np.random.default_rng(seed).normal(0, 2e-5, len(rows)),
        odometry_from_cam=walk(seed, count)[rows],
        intrinsics_px=np.tile(INTRINSICS, (len(rows), 1)),
        image_size=SIZE,
        images=Samples(frames, lambda frame: image(seed, count, shown[frame])),
        depths=Samples(frames, lambda frame: DepthMap(depth(seed, count, measured[frame]) * depth_factor, None)),
    )


def log(rows=None, **options):
    """A take with no images or depth, which is quicker to check."""
    nothing = Samples(np.arange(0), None)
    return replace(take(rows, **options), images=nothing, depths=nothing)


def check(recording, **options):
    return check_recording(recording, RecordingCheckSettings(), **options)


def places(result):
    """The code and frames of each finding, apart from the one that every `log` gets."""
    return [(finding.code, finding.frames) for finding in result.findings if finding.code != "poses_only"]
