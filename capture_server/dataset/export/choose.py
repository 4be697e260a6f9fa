"""Which images enter an export, and which of them are held out for testing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from calibration.geometry.lens import CX, CY, FX
from calibration.registration.refine.odometry import Odometry
from capture_server.dataset.export.files import numbered, safe_stems
from capture_server.dataset.export.scene import PhoneSeries, PhotoSeries, Series, View
from capture_server.dataset.privacy.pictures import OutgoingPhoto
from capture_server.dataset.privacy.recording import OutgoingRecording
from capture_server.result import Result
from capture_server.result.report import RecordingReport
from capture_server.result.tables import FrameRow, poses_of
from ingest.arrays import Floats
from ingest.findings import InputError
from ingest.phone.recording import Recording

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


def photo_series(result: Result, photos: Mapping[str, OutgoingPhoto], test: Collection[str]) -> list[PhotoSeries]:
    """One for each lens that has a photo that is fit."""
    stems = safe_stems(row.name for row in result.photos)
    views: dict[int | None, list[View]] = {lens.camera_id: [] for lens in result.report.lenses}
    for row in result.photos:
        if row.status == "ok" and row.name in photos:
            view = View(
                stem=stems[row.name],
                source=row.name,
                lens=result.lens_of(row),
                world_from_cam=row.matrix(),
                sigma_mm=row.sigma_mm,
                cover=photos[row.name].cover,
                test=row.name in test,
            )
            views[row.camera_id].append(view)
    return [PhotoSeries("dslr", result.lens(camera_id), ours, photos) for camera_id, ours in views.items() if ours]


def phone_series(result: Result, recordings: Mapping[str, OutgoingRecording]) -> list[PhoneSeries]:
    """One for each recording that has a frame that is fit."""
    reports = [report for report in result.report.recordings if report.name in recordings]
    found = (_chosen_frames(result, report, recordings[report.name]) for report in reports)
    return [series for series in found if series]


def _chosen_frames(result: Result, report: RecordingReport, recording: OutgoingRecording) -> PhoneSeries | None:
    rows, findings = result.frames_of(report.name), result.recording_checks[report.name].findings
    damage = [finding.frames for finding in findings if finding.code == "unreadable_file" and finding.frames]
    undecodable = {stored - report.image_lag for first, last in damage for stored in range(first, last + 1)}
    places = {
        frame: place
        for place, frame in enumerate(recording.frames.tolist())
        if frame not in undecodable and not recording.covers[place].whole
    }
    fit = [row for row in rows if row.status == "ok" and row.frame in places]
    if not fit:
        return None
    lenses, poses = np.array([result.lens_of(row) for row in fit]), poses_of(fit)
    lens, velocity = np.median(lenses, axis=0), _velocity(recording.log, rows, fit)
    speed_rad_s = np.linalg.norm(velocity[:, :3], axis=1) + np.linalg.norm(velocity[:, 3:], axis=1) / USUAL_DEPTH_M
    blur_px = speed_rad_s * EXPOSURE_S * lens[FX]
    refocus_px = np.abs(lenses[:, FX] / lens[FX] - 1) * np.hypot(lens[CX], lens[CY])
    views = []
    for index in spaced_frames(poses, blur_px + refocus_px):
        row = fit[index]
        view = View(
            stem=frame_stem(places[row.frame]),
            source=row.frame,
            lens=lenses[index],
            world_from_cam=poses[index],
            sigma_mm=row.sigma_mm,
            cover=recording.covers[places[row.frame]],
            turn_rad=velocity[index, :3] * (report.readout_ms or 0) / 1000,
        )
        views.append(view)
    return PhoneSeries("iphone", lens, views, recording, rows, places)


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
    ranked = [sorted(sensor, key=lambda series: -len(series.views)) for sensor in sensors]
    named = [replace(series, name=numbered(series.name, n)) for sensor in ranked for n, series in enumerate(sensor, 1)]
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
