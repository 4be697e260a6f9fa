"""Which images enter an export, and which of them are held out for testing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pycolmap

from calibration.geometry.lens import CX, CY, FX, K1, K2, Lens, from_camera, ideal_lens
from calibration.registration.refine.odometry import Odometry
from capture_server.dataset.export.files import numbered, safe_stems
from capture_server.dataset.export.scene import PhoneSeries, PhotoSeries, Series, View
from capture_server.dataset.privacy.masks import Masks
from capture_server.result.report import LensReport, RecordingReport
from capture_server.result.review import Review
from capture_server.result.tables import FrameRow, PhotoRow, poses_of
from ingest.arrays import Floats
from ingest.findings import InputError
from ingest.phone.recording import Recording
from ingest.photo.photo import Photo

FRAME_STEP = np.array([0.1, 7.5])
"""Metres and degrees between chosen phone frames: neighbours share about nine tenths of what they see."""
CHOICE_STEPS = 0.8
"""The next frame is the sharpest in a stretch of this length, which starts one step from the last."""
EXPOSURE_S = 0.01
"""Usual indoors. It weighs a frame's blur against how far its focus has moved from the recording's one lens."""
USUAL_DEPTH_M = 2.0
TEST_STEP = np.array([0.4, 42.7])
"""Metres and degrees by which ScanNet++'s test views lie off its training path, on average."""
TEST_SHARE, MOST_TEST_VIEWS = 0.1, 20


def lens_of(report: LensReport) -> Lens:
    return from_camera(pycolmap.Camera(**report.model_dump(include={"model", "width", "height", "params"})))


def photo_series(
    lenses: Sequence[LensReport], rows: Sequence[PhotoRow], photos: Sequence[Photo], review: Review, masks: Masks
) -> list[PhotoSeries]:
    stems, excluded, test = safe_stems(row.name for row in rows), set(review.excluded_photos), set(review.test_photos)
    fit = [row for row in rows if row.status == "ok" and row.name not in excluded]
    found = []
    for report in lenses:
        lens, ours = lens_of(report), [row for row in fit if row.camera_id == report.camera_id]
        views = [
            View(stems[row.name], row.name, lens, pose, row.sigma_mm, masks.photos.get(row.name), test=row.name in test)
            for row, pose in zip(ours, poses_of(ours), strict=True)
        ]
        found += [PhotoSeries("dslr", lens, views, {photo.name: photo for photo in photos})] if views else []
    return found


def phone_series(
    report: RecordingReport,
    rows: Sequence[FrameRow],
    recording: Recording,
    undecodable: Collection[int],
    review: Review,
    masks: Masks,
) -> list[PhoneSeries]:
    """None, if no frame is fit. `undecodable` are frames as stored."""
    if (footage := recording.footage) is None:
        return []
    frames = footage.frames - report.image_lag
    excluded = frozenset(row.frame for row in rows if review.excludes_frame(recording.name, row.frame))
    place = {frame: n for n, frame in enumerate(frames.tolist()) if frame + report.image_lag not in undecodable}
    fit = [row for row in rows if row.status == "ok" and row.frame in place and row.frame not in excluded]
    if not fit:
        return []
    lenses = np.tile(ideal_lens(recording.image_size, 0), (len(fit), 1))
    lenses[:, :K1] = [(row.fx, row.fy, row.cx, row.cy) for row in fit]
    lenses[:, [K1, K2]] = report.k1 or 0, report.k2 or 0
    lens, poses, velocity = np.median(lenses, axis=0), poses_of(fit), _velocity(recording, rows, fit)
    speed_rad_s = np.linalg.norm(velocity[:, :3], axis=1) + np.linalg.norm(velocity[:, 3:], axis=1) / USUAL_DEPTH_M
    refocus_px = np.abs(lenses[:, FX] / lens[FX] - 1) * np.hypot(lens[CX], lens[CY])
    drawn, numbers = masks.frames.get(recording.name, {}), footage.store.numbers
    views = []
    for index in spaced_frames(poses, speed_rad_s * EXPOSURE_S * lens[FX] + refocus_px):
        row, turn_rad = fit[index], velocity[index, :3] * (report.readout_ms or 0) / 1000
        stem, mask = frame_stem(place[row.frame]), drawn.get(int(numbers[place[row.frame]]))
        views.append(View(stem, row.frame, lenses[index], poses[index], row.sigma_mm, mask, turn_rad))
    return [PhoneSeries("iphone", lens, views, recording, footage, frames, rows, excluded, drawn)]


def frame_stem(place: int) -> str:
    return f"frame_{place:06d}"


def _velocity(recording: Recording, rows: Sequence[FrameRow], wanted: Sequence[FrameRow]) -> Floats:
    """(wanted, 6) from the refined poses, which unlike the phone's own have no jumps."""
    placed = [row for row in rows if row.tx is not None]
    track = np.full_like(recording.odometry_from_cam, np.nan)
    track[[row.frame for row in placed]] = poses_of(placed)
    odometry = Odometry.of(replace(recording, odometry_from_cam=track), [])
    return odometry.velocity[odometry.frames.searchsorted([row.frame for row in wanted])]


def spaced_frames(poses: Floats, error_px: Floats) -> list[int]:
    """A phone that rests gives one frame, and one that sweeps gives many."""
    chosen: list[int] = []
    first = 0
    while first < len(poses):
        ahead = (n for n in range(first + 1, len(poses)) if _steps(poses[first], poses[n]) > CHOICE_STEPS)
        chosen.append(first + int(error_px[first : next(ahead, None)].argmin()))
        ahead = (n for n in range(chosen[-1], len(poses)) if _steps(poses[chosen[-1]], poses[n]) >= 1)
        first = next(ahead, len(poses))
    return chosen


def _steps(a: Floats, b: Floats) -> float:
    return float(np.linalg.norm(apart(a, b) / FRAME_STEP))


def apart(a: Floats, b: Floats) -> Floats:
    """(..., 2) metres and degrees between poses, broadcast."""
    cosine = (np.einsum("...ij,...ij->...", a[..., :3, :3], b[..., :3, :3]) - 1) / 2
    distance_m = np.linalg.norm(a[..., :3, 3] - b[..., :3, 3], axis=-1)
    return np.stack([distance_m, np.degrees(np.arccos(np.clip(cosine, -1, 1)))], -1)


def arranged(*sensors: Sequence[Series]) -> list[Series]:
    """Each sensor's largest series first and under its plain name, and with test views in the very first."""
    ranked = [sorted(series, key=lambda each: -len(each.views)) for series in sensors]
    named = [replace(each, name=numbered(each.name, n)) for series in ranked for n, each in enumerate(series, 1)]
    if not named:
        raise InputError(
            "There is no image to export: none is `ok` and left in by the review. See the result's report.html."
        )
    views = named[0].views
    if all(view.test for view in views):
        raise InputError("Every usable photo is marked as a test photo. Leave some of them to train on.")
    if not any(view.test for view in views):
        named[0] = held_out(named[0], far_views(np.array([view.world_from_cam for view in views])))
    return named


def held_out(series: Series, test: Collection[int]) -> Series:
    return replace(series, views=[replace(view, test=view.test or n in test) for n, view in enumerate(series.views)])


def far_views(poses: Floats) -> set[int]:
    """One by one, the view furthest from all that are left. Each keeps its nearest neighbour as a training view."""
    gaps = (apart(pose, poses) / TEST_STEP for pose in poses)
    # Looking another way counts for at most as much again: a camera that only turned is still on the path.
    steps = np.array([gap[:, 0] * (1 + gap[:, 1].clip(max=1)) for gap in gaps])
    np.fill_diagonal(steps, np.inf)
    test: set[int] = set()
    free = np.ones(len(poses), bool)
    while len(test) < min(MOST_TEST_VIEWS, max(1, round(TEST_SHARE * len(poses))), len(poses) - 1):
        view = int(np.where(free, steps.min(1), -1).argmax())
        test.add(view)
        free[[view, steps[view].argmin()]], steps[:, view] = False, np.inf
    return test


def to_nearest(views: Sequence[View], training: Sequence[View]) -> Mapping[str, float]:
    """The mean distance to the nearest other training camera, and the mean angle to that camera."""
    poses, found = np.array([view.world_from_cam for view in training]).reshape(-1, 4, 4), []
    for view in views:
        gaps = apart(view.world_from_cam, poses)[[other is not view for other in training]]
        found += [gaps[gaps[:, 0].argmin()]] if len(gaps) else []
    means = np.mean(found, axis=0).round(3).tolist() if found else []
    return dict(zip(("distance_m", "angle_deg"), means, strict=False))
