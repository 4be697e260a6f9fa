"""How a hand carries the phone, and what the phone's tracker makes of it."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from simulation.common import Array, Rng, looking, rigid, upright
from simulation.room import Room

LAP_S = 24.0
TURN_RAD_S = 0.4
SCALE_ERROR = 0.01
DRIFT_M_S = 0.005
DRIFT_RAD_S = 0.002
JUMP_M, JUMP_RAD = (0.22, 0.28, -0.06), 0.1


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
    """A slow lap of the room, panning all the while. It starts facing the chair."""

    room: Room
    sway: Wobble
    tremor: Wobble

    def poses(self, times_s: Array) -> Array:
        """(n, 4, 4) room_from_cam."""
        chair_rad = np.arctan2(self.room.chair_position_m[1], self.room.chair_position_m[0])
        noise = self.sway(times_s) * (0.04, 0.04, 0.05, 0.12, 0.09, 0.03) + 0.002 * self.tremor(times_s)
        position_m = self.room.path_m(chair_rad + 2.2 + 2 * np.pi * times_s / LAP_S, 1.42) + noise[:, :3]
        return looking(position_m, chair_rad - 0.4 + TURN_RAD_S * times_s + noise[:, 3], noise[:, 4] - 0.3, noise[:, 5])


def track(rng: Rng, times_s: Array, room_from_cam: Array, jump_frame: int | None) -> Array:
    """(n, 4, 4) odometry_from_cam, in a y-up frame that starts at the first camera, with scale error and drift."""
    steps_s = np.diff(times_s, prepend=times_s[0])[:, None]
    drift = np.cumsum(Wobble(rng, 8, 4)(times_s) * steps_s, axis=0)
    # Gravity holds the tilt, so only the heading's error adds up.
    errors_rad = np.c_[0.0015 * Wobble(rng, 10, 2)(times_s), DRIFT_RAD_S * drift[:, 3]]
    steps_m = np.diff(room_from_cam[:, :3, 3], axis=0, prepend=room_from_cam[:1, :3, 3])
    steps_m *= 1 + rng.choice([-SCALE_ERROR, SCALE_ERROR])
    if jump_frame is not None:
        errors_rad[jump_frame:, 2] += JUMP_RAD
        steps_m[jump_frame] += JUMP_M
    errors = Rotation.from_rotvec(errors_rad)
    positions_m = np.cumsum(errors.apply(steps_m), axis=0) + DRIFT_M_S * drift[:, :3]
    y_up_from_z_up = rigid(Rotation.from_rotvec([-np.pi / 2, 0, 0]), 0) @ upright(rng.uniform(0, 2 * np.pi), 0)
    return y_up_from_z_up @ rigid(errors * Rotation.from_matrix(room_from_cam[:, :3, :3]), positions_m)
