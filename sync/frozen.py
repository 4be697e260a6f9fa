"""Poses that stand still while the picture moves: the phone was not tracking.

Equal poses alone prove nothing, as a phone on a tripod may give them too, so the images are asked.
"""

from collections.abc import Mapping

import numpy as np

from ingest.arrays import Bytes, Floats, Ints
from ingest.findings import Finding
from sync.misfit import picture_shift_px
from sync.timeline import MAX_LISTED, Stretch, Timeline, runs

MIN_FROZEN_S = 0.25
"""An app may repeat a pose for a frame or two."""
PROBES = 8
REACH_S = 0.1
"""From a probe's middle image to the other two. Corners can be followed this far in a brisk pan."""
MIN_SHIFT_PX = 1.5
"""In a picture of about 320 px, so a third of a degree. Noise and refocusing move corners by less."""
MIN_MOVING_SHARE = 0.25
"""Of a stretch's probes. Someone who walks past a still phone carries the corners along in fewer."""


def frozen_probes(timeline: Timeline, odometry_from_cam: Floats, stored: Ints) -> dict[Stretch, Ints]:
    """The longest stretches of equal poses, each with (probes, 3) frames among the `stored` images."""
    repeats = (odometry_from_cam[1:] == odometry_from_cam[:-1]).all(axis=(1, 2))
    stretches = [(first, last + 1) for first, last in runs(repeats)]
    stretches.sort(key=lambda stretch: stretch[0] - stretch[1])
    probes = {}
    for first, last in sorted(stretches[:MAX_LISTED]):
        frames = stored[(stored >= first) & (stored <= last)]
        if timeline.seconds[last] - timeline.seconds[first] < MIN_FROZEN_S or len(frames) < 3:
            continue
        interval_s = timeline.step_s * np.median(np.diff(frames))
        reach = int(np.clip(round(REACH_S / interval_s), 1, (len(frames) - 1) // 2))
        middles = np.unique(np.linspace(reach, len(frames) - 1 - reach, PROBES).astype(int))
        probes[first, last] = frames[middles[:, None] + np.array([-reach, 0, reach])]
    return probes


def untracked(probes: Mapping[Stretch, Ints], images: Mapping[int, Bytes]) -> list[Stretch]:
    """The stretches in which the picture moves. `images` are small copies of the probes' frames that decoded."""

    def moves(probe: Ints) -> bool:
        pictures = [images[frame] for frame in probe if frame in images]
        comparable = len(pictures) == 3 and len({picture.shape for picture in pictures}) == 1
        return comparable and picture_shift_px(pictures) > MIN_SHIFT_PX

    return [stretch for stretch, own in probes.items() if np.mean(list(map(moves, own))) > MIN_MOVING_SHARE]


def untracked_findings(timeline: Timeline, stretches: list[Stretch]) -> list[Finding]:
    text = "the picture moves but the pose does not, so the phone lost its tracking. Film this part again."
    if stretches == [timeline.whole]:
        text = (
            "the picture moves but the pose never does, so the take has no tracking. The front (Face ID) camera "
            "gives none: film again with the LiDAR camera on the back."
        )
    return timeline.findings("tracking_lost", "warning", stretches, text)
