"""Whether a recording's intrinsics and poses can be a phone's, and their repair where there is only one."""

from dataclasses import dataclass, field

import numpy as np
from pydantic import Field

from ingest.arrays import Bools, Floats
from ingest.findings import Finding
from ingest.settings import SettingsGroup
from sync.timeline import Doubt, Stretch, Timeline, runs

CODE = "intrinsics_implausible"
EXPORT_AGAIN = "Export the recording from the app again, without resizing, rotating or editing it."
LONG_SIDES_PX = np.array([256, 320, 384, 480, 512, 640, 720, 800, 960, 1024, 1280, 1440, 1920, 2560, 2880, 3840])
"""The sizes that phones and their apps give images and depth maps."""
SIZE_TOLERANCE = 0.035
"""Twice a phone's principal point is its image size to about 2%."""
TYPICAL_FOCAL = 0.75
"""Of an iPhone's main camera, over the image's long side."""
MIN_SIDE_PX, MAX_ASPECT = 96, 2.5
"""Far beyond any phone's smallest and widest video."""
BREATHING_PER_S = 0.04
"""Refocusing changes the focal length by up to this share, in about a second."""
BRIEF_S = 0.5
"""No zoom comes and goes this quickly, so such values are wrong."""
RIGID_TOLERANCE = 0.005
"""Allows a rotation matrix that was rounded to three decimals."""
MAX_VALUE = 1e9
"""A larger number of metres or pixels is damage, and counts as missing."""
ASPECT_TOLERANCE = 0.03
"""A depth map's sides are rounded to whole pixels."""


class PhoneLensSettings(SettingsGroup):
    min_focal: float = Field(0.45, gt=0)
    max_focal: float = Field(1.3, gt=0)
    """Over the image's long side: a view of 96 to 42 degrees, which takes in every camera that comes with depth."""
    max_focal_mismatch: float = Field(0.05, gt=0)
    """Between fx and fy. Pixels are square."""
    max_centre_offset: float = Field(0.07, gt=0)
    """Of the principal point, over the image's side. Phones stay within about 0.02."""
    max_change: float = Field(0.02, gt=0)
    """From one frame to the next, over the focal length. Focus breathing reaches 0.005."""


@dataclass
class Repair:
    values: Floats
    findings: list[Finding] = field(default_factory=list)
    doubtful: list[Doubt] = field(default_factory=list)


def check_intrinsics(timeline: Timeline, given: Floats, size: tuple[int, int], settings: PhoneLensSettings) -> Repair:
    """Give (frames, 4) plausible fx, fy, cx, cy for images of `size`, and say what had to be changed."""
    repair = Repair(np.where(np.abs(given) < MAX_VALUE, given, 0.0))
    if _plausible(repair.values, size, settings).mean() < 0.5:
        _reinterpret(repair, timeline, size, settings)
    good = _plausible(repair.values, size, settings)
    if good.any():
        good &= ~_sudden_changes(repair, timeline, good, settings)
        text = f"the intrinsics are missing or cannot be right, so their neighbours' are used. {EXPORT_AGAIN}"
        repair.findings += timeline.findings(CODE, "warning", runs(~good), text)
        frames = np.arange(len(good))
        repair.values = np.stack([np.interp(frames, frames[good], column) for column in repair.values[good].T], 1)
    return repair


def _plausible(intrinsics: Floats, size: tuple[int, int], settings: PhoneLensSettings) -> Bools:
    focal, centre, sides = intrinsics[:, :2], intrinsics[:, 2:], np.array(size)
    return (
        (focal >= settings.min_focal * max(size))
        & (focal <= settings.max_focal * max(size))
        & (np.abs(focal - focal[:, ::-1]) <= settings.max_focal_mismatch * focal)
        & (np.abs(centre - sides / 2) <= settings.max_centre_offset * sides)
    ).all(axis=1)


def _reinterpret(repair: Repair, timeline: Timeline, size: tuple[int, int], settings: PhoneLensSettings) -> None:
    """Find the mistake that makes a whole take's intrinsics implausible, or else put a typical phone's in place."""
    fx, fy, cx, cy = np.median(repair.values, axis=0)
    given = f"the intrinsics (fx {fx:.5g}, fy {fy:.5g}, cx {cx:.5g}, cy {cy:.5g})"
    for values, mistake in _readings(repair.values, size):
        if _plausible(values, size, settings).mean() >= 0.5:
            text = f"{given} {mistake}, and were repaired to fit the {size[0]}x{size[1]} images."
            repair.values = values
            break
    else:
        text = f"{given} cannot belong to {size[0]}x{size[1]} images from a phone, so no pose is trusted."
        typical = [TYPICAL_FOCAL * max(size)] * 2 + [size[0] / 2, size[1] / 2]
        repair.values = np.tile(typical, (len(timeline), 1))
        repair.doubtful.append((*timeline.whole, "implausible intrinsics"))
    repair.findings.append(timeline.finding(CODE, "warning", timeline.whole, f"{text} {EXPORT_AGAIN}"))


def _readings(intrinsics: Floats, size: tuple[int, int]) -> list[tuple[Floats, str]]:
    """What the intrinsics would be after each mistake that their principal point suggests, and that mistake."""
    sides, centre = np.array(size), np.median(intrinsics[:, 2:], axis=0)
    if np.abs(centre).max() <= 1:
        centred = np.hstack([intrinsics[:, :2], np.broadcast_to(sides / 2, (len(intrinsics), 2))])
        return [(centred, "lack a principal point, as a transposed matrix does (the image's centre stands in)")]
    readings = []
    for order, turned in (([0, 1, 2, 3], ""), ([1, 0, 3, 2], " with x and y transposed")):
        for side in sorted({*LONG_SIDES_PX.tolist(), max(size)}, key=lambda side: abs(side - 2 * centre.max())):
            other = sides * side / max(size)
            if (np.abs(2 * centre[order[:2]] - other) <= SIZE_TOLERANCE * other).all():
                mistake = f"were given for {other[0]:.0f}x{other[1]:.0f} pixels{turned}"
                readings.append((intrinsics[:, order] * max(size) / side, mistake))
    return readings


def _sudden_changes(repair: Repair, timeline: Timeline, good: Bools, settings: PhoneLensSettings) -> Bools:
    """Report the changes that last, and return the frames of those that do not."""
    rows = np.flatnonzero(good)
    values, seconds = repair.values[rows], timeline.seconds[rows]
    changes = np.abs(np.diff(values, axis=0)).max(axis=1) / values[:-1, 0]
    cuts = np.flatnonzero(changes > settings.max_change + BREATHING_PER_S * np.minimum(np.diff(seconds), 1)) + 1
    parts = np.split(np.arange(len(rows)), cuts)
    usual = np.median(values[max(parts, key=len)], axis=0)
    brief = np.zeros(len(good), bool)
    lasting: list[Stretch] = []
    for part in parts:
        first, last = int(rows[part[0]]), int(rows[part[-1]])
        if np.abs(np.median(values[part], axis=0) - usual).max() <= settings.max_change * usual[0]:
            continue
        if seconds[part[-1]] - seconds[part[0]] < BRIEF_S:
            brief[first : last + 1] = True
        else:
            lasting.append((int(rows[part[0] - 1]), first) if part[0] else (last, int(rows[part[-1] + 1])))
            repair.doubtful.append((first, last, "the intrinsics changed suddenly"))
    text = (
        "the intrinsics change suddenly, as with a zoom or another lens. Frames that differ from most of the take "
        "are not trusted. Film them again without zooming."
    )
    repair.findings += timeline.findings(CODE, "warning", lasting, text)
    return brief


def check_poses(timeline: Timeline, odometry_from_cam: Floats) -> Repair:
    """Give (frames, 4, 4) poses that are exactly rigid, and NaN for those that are missing or beyond repair."""
    present = np.asarray((np.abs(odometry_from_cam) < MAX_VALUE).all(axis=(1, 2)))
    poses = np.where(present[:, None, None], odometry_from_cam, np.eye(4)).astype(np.float64)
    left, stretches, right = np.linalg.svd(poses[:, :3, :3])
    poses[:, :3, :3] = left @ right
    proper = (np.linalg.det(poses[:, :3, :3]) > 0) & (np.abs(poses[:, 3] - (0, 0, 0, 1)) < RIGID_TOLERANCE).all(axis=1)
    # A rotation that is only scaled is still one rotation; a sheared or mirrored one is not.
    usable = proper & (np.ptp(stretches, axis=1) < 2 * RIGID_TOLERANCE * stretches[:, 0])
    scaled = usable & (np.abs(stretches.mean(axis=1) - 1) > RIGID_TOLERANCE)
    poses[:, 3] = 0, 0, 0, 1
    poses[~(present & usable)] = np.nan

    repair = Repair(poses)
    text = "the phone gave no pose. Keep the camera uncovered and the room lit, and film this part again."
    repair.findings += timeline.findings("tracking_lost", "warning", runs(~present), text)
    text = f"the poses are not rigid (sheared, mirrored or transposed) and are left out. {EXPORT_AGAIN}"
    repair.findings += timeline.findings(CODE, "warning", runs(~usable), text)
    text = f"the poses are not rigid: their rotations are scaled, which was repaired. {EXPORT_AGAIN}"
    repair.findings += timeline.findings(CODE, "warning", runs(scaled), text)
    repair.doubtful += [(first, last, "the phone gave no pose") for first, last in runs(~present)]
    repair.doubtful += [(first, last, "the phone's pose is not rigid") for first, last in runs(~usable)]
    return repair


def check_sizes(timeline: Timeline, size: tuple[int, int], depth_size: tuple[int, int] | None) -> list[Finding]:
    """Sizes are width and height."""
    images = f"{size[0]}x{size[1]} images"
    if min(size) < MIN_SIDE_PX or max(size) > MAX_ASPECT * min(size):
        text = f"no phone films {images}."
    elif depth_size and abs(depth_size[0] * size[1] / (depth_size[1] * size[0]) - 1) > ASPECT_TOLERANCE:
        text = f"{depth_size[0]}x{depth_size[1]} depth maps cannot show the same view as {images}."
    else:
        return []
    return [timeline.finding(CODE, "warning", timeline.whole, f"{text} {EXPORT_AGAIN}")]
