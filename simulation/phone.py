"""An iPhone that films the room with its camera and LiDAR."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from simulation import furniture, stray
from simulation.common import Array, Rng, in_parallel, upright
from simulation.flaws import Flaw
from simulation.layout import Layout
from simulation.lens import Lens
from simulation.materials import clouds
from simulation.motion import Carry, Jump, Wobble, track
from simulation.scanner import FURTHEST_M
from simulation.scene import Scene
from simulation.sensor import Sensor
from simulation.solids import Geometry, Rays
from simulation.spec import RoomSpec
from simulation.truth import Shot

FOCAL_WIDTHS = 0.755
REPORTED_FOCAL = 1.006  # over the true one
BREATHING = 0.003  # spread of the focal length as the focus moves
DISTORTION = (0.07, -0.075, 0.0, 0.0)  # which the phone does not report
READOUT_S = 0.007  # from the first row to the last
WIDEST_RENDER = 960  # wider video is enlarged from this
DEPTH_SIZE = (256, 192)
DEPTH_BIAS, DEPTH_NOISE = 0.004, 0.001  # shares of the distance
TRUE_AT_M, BEND_SPAN_M = 2, 4  # bent depth also gains or loses its whole strength over this span of distance
DEPTH_REACH_M = 8  # no depth is given beyond
BLUR_DELAYS_S = (np.arange(4) - 1.5) / 4 / 60  # the moments of a 1/60 s exposure that are rendered
BOOT_S = 8312.25
# When each fault begins, as a share of the take.
PASSER_BY_AT, JUMP_AT, DROP_AT = 0.2, 0.58, 0.74
# The tracking losses: when, the shift in metres and the turn in radians.
LOSSES = (
    (0.12, (-0.4, 0.15, 0.05), -0.2),
    (0.3, (0.02, -0.02, 0.01), 0.01),
    (0.45, (-0.03, 0.06, 0.0), -0.025),
    (0.65, (0.1, -0.2, 0.03), 0.35),
    (DROP_AT, (0.12, 0.1, -0.02), 0.06),
)
PLAIN_JUMP_M = 0.1  # a smaller jump, like one in a gap, may fairly go unreported
PASSER_BY_M = 0.75  # ahead of the phone
WAITING_DEPTH_M = 10


def passer_by(rng: Rng) -> furniture.Piece:
    """A person who waits below the floor. `Phone` expects these to be the last solids of a scene with faults."""
    return furniture.placed(furniture.person(rng), 0, 0, -WAITING_DEPTH_M)


def _depth_bend(flaw: Flaw) -> tuple[Array, float]:
    """Errors that stay through a take, as shares of the distance: a tilted bowl over the picture, and one per metre."""
    y, x = np.meshgrid(*(np.linspace(-1, 1, count) for count in DEPTH_SIZE[::-1]), indexing="ij")
    shapes = np.stack([x, y, x * y, 2 * x**2, 2 * y**2], -1)
    bowl = shapes @ flaw.rng.standard_normal(5)
    bend = flaw.strength * (bowl - bowl.mean()) / bowl.std()
    return bend.astype(np.float32), float(flaw.rng.choice([-1, 1])) * flaw.strength / BEND_SPAN_M


class Phone:
    def __init__(self, rng: Rng, spec: RoomSpec, layout: Layout, scene: Scene, scanned: Geometry) -> None:
        self._scene, self._scanned, self._fps = scene, scanned, spec.fps
        self._delays_s = BLUR_DELAYS_S if spec.has("motion-blur") else np.zeros(1)
        self.events: dict[str, int | list[int]] = {}
        self.subtle_events: dict[str, list[int]] = {}
        self._passing = range(0)
        ticks, jumps = self._plan_mishaps(spec)
        self._times_s = ticks / spec.fps + rng.normal(0, 2e-5, len(ticks))
        self._carry = Carry(layout.visited[0], layout.route, sway=Wobble(rng, 6, 6), tremor=Wobble(rng, 0.6, 6))
        self._poses = self._carry.poses(self._times_s)
        self._odometry = track(rng, self._times_s, self._poses, jumps, spec.has("drift"))

        width, height = spec.video_width, spec.video_width * 3 // 4
        cx, cy = np.array([width, height]) / 2 + width * rng.uniform(-0.004, 0.004, 2)
        self.lens = Lens("OPENCV", width, height, (*[FOCAL_WIDTHS * width] * 2, float(cx), float(cy), *DISTORTION))
        self._zooms = 1 + BREATHING * Wobble(rng, 7, 1)(self._times_s)[:, 0]
        columns = min(width, WIDEST_RENDER)
        self._bearings, self._depth_bearings = self._at_unit_depth(columns), self._at_unit_depth(DEPTH_SIZE[0])
        self._sensor = Sensor(rng, (width, height), softness_px=0.6, noise_levels=1.3)
        self._gains = self._auto_exposure(rng)
        self._bias_patterns = np.stack([clouds(rng, DEPTH_SIZE[::-1], 70) for _ in range(3)], -1)
        self._bias_weights = (DEPTH_BIAS / np.sqrt(3) * Wobble(rng, 4, 3)(self._times_s)).astype(np.float32)
        self._bend, self._bend_per_m = _depth_bend(spec.flaw("bent-depth"))
        self._rngs = rng.spawn(len(ticks))

    def record(self, folder: Path) -> list[Shot]:
        folder.mkdir(parents=True)
        frames, timestamps_s = range(len(self._times_s)), (BOOT_S + self._times_s).round(6)
        intrinsics_px = np.tile(self.lens.params[:4], (len(frames), 1))
        intrinsics_px[:, :2] *= REPORTED_FOCAL * self._zooms[:, None]
        stray.write_logs(folder, timestamps_s, self._odometry, intrinsics_px)
        stray.write_video(folder, (self.lens.width, self.lens.height), self._fps, self._pictures())
        differences_m = in_parallel(lambda n: self._write_depth(folder, n), frames, batch=256)
        return [
            Shot(self._poses[n], {"frame": n, "timestamp": timestamps_s[n], "depth_diff_m": round(difference_m, 4)})
            for n, difference_m in enumerate(differences_m)
        ]

    def _plan_mishaps(self, spec: RoomSpec) -> tuple[Array, list[Jump]]:
        """Note the events. Returns the ticks of the clock that get a frame, and the tracker's jumps."""
        count = spec.seconds * spec.fps
        losses = [*LOSSES] if spec.has("tracking-losses") else []
        if spec.faults:
            losses.append((JUMP_AT, (0.22, 0.28, -0.06), 0.1))
            enters = int(PASSER_BY_AT * count)
            self._passing = range(enters, enters + min(count // 4, 2 * spec.fps))
        if not losses:
            return np.arange(count), []
        drop, jumps = int(DROP_AT * count), [(int(at * count), shift_m, turn_rad) for at, shift_m, turn_rad in losses]
        plain = [frame for frame, shift_m, _ in jumps if frame != drop and np.linalg.norm(shift_m) > PLAIN_JUMP_M]
        self.events = {"tracking_jump": plain if len(plain) > 1 else plain[0], "dropped_frames": drop}
        self.subtle_events = {"tracking_jump": [frame for frame, *_ in jumps if frame not in plain]}
        return np.delete(np.arange(count), np.s_[drop : drop + spec.fps // 2]), jumps

    def _at_unit_depth(self, columns: int) -> Array:
        """Bearings whose reach is the depth along the optical axis."""
        bearings = self.lens.bearings(columns, columns * 3 // 4)
        return bearings / bearings[..., 2:]

    def _rays(self, n: int, bearings: Array, room_from_cam: Array) -> Rays:
        """Focus breathing scales the image plane, so it folds into the pose and the bearings stay as they are."""
        return Rays(bearings, room_from_cam @ np.diag([1 / self._zooms[n], 1 / self._zooms[n], 1, 1]))

    def _scene_at(self, n: int) -> Scene:
        if n not in self._passing:
            return self._scene
        pose, across_m = self._poses[n], 1.7 * (self._passing.index(n) / len(self._passing) - 0.5)
        facing = upright(np.arctan2(pose[1, 2], pose[0, 2]), (*pose[:2, 3], 0))
        return self._scene.with_last_moved(
            furniture.PERSON_SOLIDS, facing @ upright(0, (PASSER_BY_M, across_m, WAITING_DEPTH_M))
        )

    def _auto_exposure(self, rng: Rng) -> Array:
        """(n, 3) gains that follow the brightness of the view, with a wandering white balance."""
        meter = self._at_unit_depth(16)
        levels = [self._scene_at(n).render(Rays(meter, pose), 0.08)[0].mean() for n, pose in enumerate(self._poses)]
        gains = (135 / gaussian_filter1d(levels, self._fps / 3, mode="nearest")) ** 0.6
        return gains[:, None] * (1 + 0.012 * Wobble(rng, 5, 3)(self._times_s))

    def _pictures(self) -> Iterator[Array]:
        rows, columns = self._bearings.shape[:2]
        row_delays_s = READOUT_S * ((np.arange(rows) + 0.5) / rows - 0.5)

        def instant(n: int, delay_s: float) -> Array:
            rays = self._rays(n, self._bearings, self._carry.poses(self._times_s[n] + delay_s + row_delays_s))
            return self._scene_at(n).render(rays, self.lens.pixel_rad(columns), self._gains[n])[0]

        def picture(n: int) -> Array:
            rgb = instant(n, self._delays_s[0])
            for count, delay_s in enumerate(self._delays_s[1:], 2):
                rgb = cv2.addWeighted(rgb, 1 - 1 / count, instant(n, delay_s), 1 / count, 0)
            return self._sensor.expose(rgb, self._rngs[n])

        return in_parallel(picture, range(len(self._times_s)), batch=8)

    def _write_depth(self, folder: Path, n: int) -> float:
        """Returns the mean distance between this depth map and the room as it was scanned, where both have one."""
        rays = self._rays(n, self._depth_bearings, self._poses[n])
        exact_m = np.minimum(self._scene_at(n).geometry.ranges(rays), DEPTH_REACH_M)
        soft_m = cv2.GaussianBlur(exact_m, (0, 0), 0.9)
        smear_m = np.abs(soft_m - exact_m)
        confidence = (smear_m < 0.07).astype(np.uint8) + ((smear_m < 0.015) & (exact_m < 4.5))
        error = self._bias_patterns @ self._bias_weights[n] + DEPTH_NOISE * clouds(self._rngs[n], exact_m.shape, 3)
        error += self._bend + self._bend_per_m * (soft_m - TRUE_AT_M)
        depth_m, too_far = soft_m * (1 + error), exact_m == DEPTH_REACH_M
        depth_m[too_far] = confidence[too_far] = 0
        stray.write_depth(folder, n, np.round(1000 * depth_m).astype(np.uint16), confidence)
        scanned_m = self._scanned.ranges(rays)
        both = ~too_far & (scanned_m < FURTHEST_M)
        return float(np.abs(depth_m - scanned_m)[both].mean()) if both.any() else np.nan
