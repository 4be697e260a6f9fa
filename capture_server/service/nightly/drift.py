"""Whether a lens's calibration has moved, by how far it moves the picture.

Parameters are no guide: focal length trades against distortion, and the principal point against the camera's turn.
"""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from statistics import median
from typing import NamedTuple

import numpy as np
import pycolmap

from calibration.geometry.lens import Lens, from_camera, pixels_of, rays_of
from capture_server.service.nightly.devices import grouped, lens_of
from capture_server.service.nightly.entry import Drift, Entry, LensUse
from ingest.arrays import Floats

WIDTH_PX = 1752
"""Photos are registered at this size at most, so it is what a pixel of residual means."""
LEAST_DRIFT_PX = 1.0
"""Less is within what a lens does as it warms up or is mounted again."""
NOISE_FACTOR = 3
ENOUGH_PHOTOS, LEAST_PHOTOS = 30, 8
"""From the first, a recovered lens is off by less than its photos' residual. Below the second it is not judged."""
REFERENCE_SESSIONS = 5
"""The reference is the median of the first few, and then stays, so that slow creep adds up."""
SETTLED_AFTER = timedelta(days=30)
"""A lens that has stayed away from its reference for this long gets a new one."""
_WIDEST_DEG, _MARGIN = 80, 0.08
"""Few patches lie further out, so any two recoveries differ there."""


class _Sample(NamedTuple):
    pixels: Floats
    """(2 * rays,) where this calibration shows the group's rays, less what a turn of the camera explains."""
    noise_px: float


def mark_drift(entries: Iterable[Entry]) -> None:
    """`entries` are oldest first. Each is judged by earlier ones alone, so that later sessions do not change it."""
    for group in grouped(filter(_is_sound, entries), lens_of).values():
        uses = [entry.lens for entry in group if entry.lens]
        history = _History()
        for entry, use, pixels in zip(group, uses, pictures(uses), strict=True):
            use.drift = history.judge(_Sample(pixels, _noise_px(entry, use)), entry.created_at)


class _History:
    def __init__(self) -> None:
        self._members: list[_Sample] = []
        self._reference = _Sample(np.zeros(0), 0)
        self._last: Floats | None = None
        self._steps_px: deque[float] = deque(maxlen=30)
        self._away_since: datetime | None = None

    def judge(self, sample: _Sample, at: datetime) -> Drift | None:
        drift = self._against_reference(sample) if self._members else None
        if drift and drift.is_real:
            self._away_since = self._away_since or at
            if at - self._away_since > SETTLED_AFTER:
                self._members, self._away_since, drift = [], None, None
        else:
            self._away_since = None
        if not self._away_since and len(self._members) < REFERENCE_SESSIONS:
            self._members.append(sample)
            pixels, noises_px = [each.pixels for each in self._members], [each.noise_px for each in self._members]
            self._reference = _Sample(np.median(pixels, axis=0), median(noises_px))
        if self._last is not None:
            self._steps_px.append(apart_px(sample.pixels, self._last))
        self._last = sample.pixels
        return drift

    def _against_reference(self, sample: _Sample) -> Drift:
        # The median step from one session to the next is this lens's own scatter: one jump does not move it.
        scatter_px = median(self._steps_px) if len(self._steps_px) >= 3 else 0
        noise_px = max(math.hypot(sample.noise_px, self._reference.noise_px), scatter_px)
        return Drift(
            moved_px=round(apart_px(sample.pixels, self._reference.pixels), 2),
            limit_px=round(max(LEAST_DRIFT_PX, NOISE_FACTOR * noise_px), 2),
        )


def pictures(uses: Sequence[LensUse]) -> Floats:
    """(lenses, 2 * rays) in pixels at `WIDTH_PX`: where each shows one spread of rays, less a turn of the camera."""
    lenses, first = list(map(_lens, uses)), uses[0]
    across = np.linspace(_MARGIN, 1 - _MARGIN, 12)
    rays = rays_of(lenses[0], np.array([(u * first.width, v * first.height) for u in across for v in across]))
    rays = rays[rays[:, 2] > math.cos(math.radians(_WIDEST_DEG))]
    pixels = np.array([pixels_of(lens, rays).ravel() for lens in lenses])
    turned = [pixels_of(lenses[0], rays + 1e-4 * np.cross(axis, rays)).ravel() for axis in np.eye(3)]
    turns = np.linalg.qr((turned - pixels[0]).T).Q
    return (pixels - pixels @ turns @ turns.T) * WIDTH_PX / max(first.width, first.height)


def apart_px(one: Floats, other: Floats) -> float:
    difference = one - other
    return math.sqrt(2 * (difference @ difference) / max(len(difference), 1))


def _lens(use: LensUse) -> Lens:
    return from_camera(pycolmap.Camera(model=use.model, width=use.width, height=use.height, params=use.params))


def _placed(entry: Entry) -> int:
    return round(entry.figures.photos * (entry.figures.photos_placed_share or 0)) if entry.figures else 0


def _is_sound(entry: Entry) -> bool:
    return bool(entry.figures and _placed(entry) >= max(LEAST_PHOTOS, entry.figures.photos / 2))


def _noise_px(entry: Entry, use: LensUse) -> float:
    residual_px = (entry.figures and entry.figures.photo_residual_px) or 0
    enlarged = max(1, WIDTH_PX / max(use.width, use.height))
    return residual_px * enlarged * max(1, math.sqrt(ENOUGH_PHOTOS / _placed(entry)))
