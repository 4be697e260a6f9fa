"""How a hand carries the phone, and what the phone's tracker makes of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import PchipInterpolator
from scipy.spatial.transform import Rotation

from simulation.common import Array, Rng, looking, rigid, upright
from simulation.room import Room

HEIGHT_M = 1.42
LAP_S = 24.0
TURN_RAD_S = 0.4
SCALE_ERROR = 0.01
DRIFT_M_S = 0.005
DRIFT_RAD_S = 0.002
CREEP_M_S, CREEP_RAD_S = (0.0008, -0.0005, 0.0002), 0.00015  # 0.6 m and 5 degrees in ten minutes
WALK_M_S, WALK_TURN_RAD_S = 0.8, 0.8

Jump = tuple[int, tuple[float, float, float], float]  # the frame, the shift in metres and the turn in radians


class Wobble:
    """Smooth noise with a spread of 1, as a function of time: a sum of sines with periods around `period_s`."""

    def __init__(self, rng: Rng, period_s: float, channels: int) -> None:
        self._rates = 2 * np.pi / (period_s * rng.uniform(0.6, 1.7, (channels, 4)))
        self._phases = rng.uniform(0, 2 * np.pi, (channels, 4))

    def __call__(self, times_s: Array) -> Array:
        """(n, channels)."""
        return np.sin(times_s[:, None, None] * self._rates + self._phases).sum(-1) / np.sqrt(2)


@dataclass(frozen=True)
class Carry:
    """A slow lap of the room that starts facing the chair and pans all the while, or else a walk along a route."""

    room: Room
    route: Array | None
    """(n, 3) x, y and heading. At its end, the walk is retraced."""
    sway: Wobble
    tremor: Wobble

    def poses(self, times_s: Array) -> Array:
        """(n, 4, 4) room_from_cam."""
        position_m, heading_rad = self._lap(times_s) if self.route is None else _walk(self.route, times_s)
        noise = self.sway(times_s) * (0.04, 0.04, 0.05, 0.12, 0.09, 0.03) + 0.002 * self.tremor(times_s)
        return looking(position_m + noise[:, :3], heading_rad + noise[:, 3], noise[:, 4] - 0.3, noise[:, 5])

    def _lap(self, times_s: Array) -> tuple[Array, Array]:
        chair = self.room.pose_of("chair")
        chair_rad = 0 if chair is None else np.arctan2(*(chair[:3, 3] - self.room.centre_m)[1::-1])
        position_m = self.room.path_m(chair_rad + 2.2 + 2 * np.pi * times_s / LAP_S, HEIGHT_M)
        return position_m, chair_rad - 0.4 + TURN_RAD_S * times_s


def _walk(route: Array, times_s: Array) -> tuple[Array, Array]:
    steps = np.diff(route, axis=0)
    lasting_s = np.maximum(np.hypot(*steps[:, :2].T) / WALK_M_S, np.abs(steps[:, 2]) / WALK_TURN_RAD_S)
    arrivals_s = np.cumsum([0, *lasting_s, *lasting_s[::-1]])
    x, y, heading_rad = PchipInterpolator(arrivals_s, [*route, *route[-2::-1]])(times_s % arrivals_s[-1]).T
    return np.c_[x, y, np.full_like(x, HEIGHT_M)], heading_rad


def track(rng: Rng, times_s: Array, room_from_cam: Array, jumps: Sequence[Jump], creeping: bool) -> Array:
    """(n, 4, 4) odometry_from_cam, in a y-up frame that starts at the first camera, with scale error and drift."""
    steps_s = np.diff(times_s, prepend=times_s[0])[:, None]
    drift = np.cumsum(Wobble(rng, 8, 4)(times_s) * steps_s, axis=0)
    # Gravity holds the tilt, so only the heading's error adds up.
    errors_rad = np.c_[0.0015 * Wobble(rng, 10, 2)(times_s), DRIFT_RAD_S * drift[:, 3]]
    steps_m = np.diff(room_from_cam[:, :3, 3], axis=0, prepend=room_from_cam[:1, :3, 3])
    steps_m *= 1 + rng.choice([-SCALE_ERROR, SCALE_ERROR])
    for frame, shift_m, turn_rad in jumps:
        errors_rad[frame:, 2] += turn_rad
        steps_m[frame] += shift_m
    if creeping:
        errors_rad[:, 2] += CREEP_RAD_S * times_s
        steps_m += steps_s * CREEP_M_S
    errors = Rotation.from_rotvec(errors_rad)
    positions_m = np.cumsum(errors.apply(steps_m), axis=0) + DRIFT_M_S * drift[:, :3]
    y_up_from_z_up = rigid(Rotation.from_rotvec([-np.pi / 2, 0, 0]), 0) @ upright(rng.uniform(0, 2 * np.pi), 0)
    return y_up_from_z_up @ rigid(errors * Rotation.from_matrix(room_from_cam[:, :3, :3]), positions_m)
