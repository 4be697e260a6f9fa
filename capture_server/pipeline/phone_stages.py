"""From one recording to a judged pose for each of its frames."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from pydantic import BaseModel

from calibration.geometry.lens import K1, K2, Lens, fitted_size, ideal_lens, resized
from calibration.registration.judge.changes import NO_VOTES
from calibration.registration.judge.reliability import DepthCheck, breaks_depth_rule, check_depth, too_uncertain
from calibration.registration.refine.bundle import Adjusted
from calibration.registration.refine.keyframes import Keyframe, small_depth, trusted_depth
from calibration.registration.refine.odometry import Odometry
from calibration.registration.refine.terms import ODOMETRY_SCALE, READOUT_S, corrected
from calibration.registration.trajectory import STEPS_PER_KEYFRAME, Take, Track
from calibration.scan.shell import Shell
from calibration.scan.surface import Surface
from calibration.settings import ReliabilitySettings
from capture_server.pipeline.arrays import load_landmarks, load_record, save_landmarks, save_record
from capture_server.pipeline.progress import Advance
from capture_server.pipeline.recording_checks import RecordingCheckSettings, check_recording, repaired
from capture_server.pipeline.scan_stages import ScanMap
from capture_server.pipeline.store import StageStore
from capture_server.result.checks import RecordingCheck
from capture_server.result.report import RecordingReport
from capture_server.result.surface import load_surface
from capture_server.result.tables import FrameRow, pose_cells
from ingest.arrays import Bytes, Floats, Ints
from ingest.parallel import parallel_map
from ingest.phone.recording import DepthMap, Recording

KEYFRAME_PX = 960
"""Half of an iPhone's video, which is about as much as motion blur and compression leave of it."""
_DEPTH_HEADER = struct.Struct("3i")


@dataclass(frozen=True)
class CheckedRecording:
    recording: Recording
    """With its faults undone."""
    check: RecordingCheck
    folder: Path
    """Holds the keyframes' images, named by frame as stored, and a small copy of every depth map."""

    @property
    def images(self) -> dict[int, Path]:
        """The keyframes', by the frame that each shows."""
        return {int(path.stem) - self.check.image_lag: path for path in self.folder.glob("*.npy")}

    def small_depths(self) -> Iterator[tuple[int, Floats]]:
        """In metres, by the frame that each shows."""
        with (self.folder / "depths").open("rb") as file:
            while header := file.read(_DEPTH_HEADER.size):
                frame, rows, columns = _DEPTH_HEADER.unpack(header)
                z_m = np.frombuffer(file.read(4 * rows * columns), np.float32).reshape(rows, columns)
                yield frame - self.check.depth_lag, z_m * self.check.depth_unit_m

    def keyframes(self) -> tuple[Odometry, Ints, list[Keyframe]]:
        """With their rows of the odometry."""
        recording, images, odometry = self.recording, self.images, Odometry.of(self.recording, self.check.jumps)
        rows = np.flatnonzero(np.isin(odometry.frames, list(images)))
        frames, size = odometry.frames[rows].tolist(), fitted_size(recording.image_size, KEYFRAME_PX)
        depths = {frame: trusted_depth(depth) for frame, depth in recording.depths.read(frames)}
        keyframes = [
            Keyframe(partial(np.load, images[f]), resized(_reported_lens(recording, f), size), velocity, depths.get(f))
            for f, velocity in zip(frames, odometry.velocity[rows], strict=True)
        ]
        return odometry, rows, keyframes


class PlacedRecording(NamedTuple):
    """Judged, but not yet adjusted."""

    checked: CheckedRecording
    scan: ScanMap
    folder: Path
    """Holds the keyframes' landmarks."""
    track: Track | None

    @property
    def votes(self) -> Floats:
        return self.track.votes if self.track else NO_VOTES


class RecordingOutcome(BaseModel):
    report: RecordingReport
    frames: list[FrameRow]


def read_recording(store: StageStore, recording: Recording, settings: RecordingCheckSettings) -> CheckedRecording:
    """The only pass over the video and the depth: they are checked, and what registration needs is kept."""

    def work(out: Path, advance: Advance) -> None:
        def keep(frame: int, image: Bytes) -> None:
            size = fitted_size(recording.image_size, KEYFRAME_PX)
            np.save(out / f"{frame}.npy", cv2.resize(image, size, interpolation=cv2.INTER_AREA))

        def keep_depth(frame: int, depth: DepthMap) -> None:
            z_m = small_depth(depth.z_m)
            depths.write(_DEPTH_HEADER.pack(frame, *z_m.shape) + z_m.tobytes())

        rigid = repaired(recording, RecordingCheck(lens=settings.lens))
        track, footage = Odometry.of(rigid, []), recording.footage
        keyframes = track.keyframes(footage.frames, footage.store.fidelity).tolist() if footage else []
        with (out / "depths").open("wb") as depths:
            check = check_recording(recording, settings, keyframes, keep, advance, keep_depth)
        (out / "check.json").write_text(check.model_dump_json(), encoding="utf-8")

    inputs = recording.name, store.hashes(recording.files), settings
    folder = store.run("recording", inputs, f"Checking {recording.name}", len(recording), work)
    check = RecordingCheck.model_validate_json((folder / "check.json").read_bytes())
    return CheckedRecording(repaired(recording, check), check, folder)


def place_recording(
    store: StageStore, scan: ScanMap, checked: CheckedRecording, settings: ReliabilitySettings
) -> PlacedRecording:
    def work(out: Path, advance: Advance) -> None:
        surface, _ = load_surface(scan.surface)
        take = Take(surface, *checked.keyframes(), settings, advance)
        track = _place(take, scan)
        save_record(out, track)
        save_landmarks(out, take.landmarks(track) if track else [])

    inputs = scan.index.name, checked.folder.name, settings
    steps = STEPS_PER_KEYFRAME * len(checked.images)
    folder = store.run("trajectory", inputs, f"Placing {checked.recording.name}", steps, work)
    return PlacedRecording(checked, scan, folder, load_record(folder, Track))


def _reported_lens(recording: Recording, frame: int) -> Lens:
    lens = ideal_lens(recording.image_size, 0)
    lens[:K1] = recording.intrinsics_px[frame]
    return lens


def _place(take: Take, scan: ScanMap) -> Track | None:
    """Depth alone fits any room of the same plan, so it is relied on only where the scan has no true colour."""
    shell = Shell(take.surface)
    tries = [take.place_by_images(shell, load_landmarks(scan.index))] if scan.colours != {"none"} else []
    if "colour" not in scan.colours and not any(track and track.trusted.all() for track in tries):
        tries.append(take.place_by_depth(shell, np.array(scan.up)))
    return max(filter(None, tries), key=lambda track: int(track.trusted.sum()), default=None)


def unplaced_recording(checked: CheckedRecording, reason: str = "") -> RecordingOutcome:
    reason = reason or ("no frame of it matches the scan" if checked.images else "it has no readable image with a pose")
    recording, (width, height) = checked.recording, checked.recording.image_size
    report = RecordingReport(
        name=recording.name,
        format=recording.format,
        frames=len(recording),
        width=width,
        height=height,
        image_lag=checked.check.image_lag,
        depth_lag=checked.check.depth_lag,
    )
    frames = [
        FrameRow(recording=recording.name, frame=frame, timestamp=timestamp, status="unregistered", reason=reason)
        for frame, timestamp in enumerate(recording.timestamps_s.tolist())
    ]
    return RecordingOutcome(report=report, frames=frames)


def recording_outcome(
    placed: PlacedRecording, take: Take, adjusted: Adjusted, surface: Surface, origin_m: Floats
) -> RecordingOutcome:
    """The keyframes' poses and doubts spread to every frame, which is then put to the depth rule."""
    checked, odometry, settings = placed.checked, take.odometry, take.settings
    assert placed.track is not None
    keyframe_poses, shared, _ = adjusted.estimate
    poses, all_sigmas = odometry.spread(take.rows, keyframe_poses, adjusted.sigmas, 1 + shared[ODOMETRY_SCALE])
    before, after, share = odometry.between(take.rows)
    track_doubts = placed.track.doubts[np.where(share < 0.5, before, after)].tolist()

    recording, frames = checked.recording, odometry.frames.tolist()
    row_of = {frame: row for row, frame in enumerate(frames)}
    lenses = [corrected(_reported_lens(recording, frame), shared) for frame in frames]

    def against_scan(sample: tuple[int, Floats]) -> tuple[int, DepthCheck]:
        frame, row = sample[0], row_of[sample[0]]
        return frame, check_depth(surface, lenses[row], poses[row], sample[1])

    depths = dict(parallel_map(against_scan, (each for each in checked.small_depths() if each[0] in row_of)))
    doubts = {frame: reason for first, last, reason in checked.check.doubtful for frame in range(first, last + 1)}
    outcome = unplaced_recording(checked, "the phone gave no usable pose")
    for row, (frame, cells) in enumerate(zip(frames, pose_cells(poses, origin_m), strict=True)):
        depth, sigmas = depths.get(frame), all_sigmas[row]
        reason = (
            breaks_depth_rule(depth, settings)
            or doubts.get(frame, "")
            or track_doubts[row]
            or too_uncertain(sigmas, settings)
        )
        outcome.frames[frame] = FrameRow(
            recording=recording.name,
            frame=frame,
            timestamp=recording.timestamps_s[frame],
            status="unreliable" if reason else "ok",
            reason=reason,
            depth_diff_m=depth and depth.diff_m,
            sigma_mm=1000 * sigmas[1],
            **cells,
            **dict(zip(("fx", "fy", "cx", "cy"), lenses[row], strict=False)),
        )
    outcome.report.k1, outcome.report.k2 = lenses[0][[K1, K2]].round(6).tolist()
    outcome.report.readout_ms = round(1000 * shared[READOUT_S], 2)
    outcome.report.odometry_scale = round(1 + shared[ODOMETRY_SCALE], 5)
    return outcome
