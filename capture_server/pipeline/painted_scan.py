"""A scan without colour, painted from the recordings, for the photos to be placed in."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from calibration.geometry.poses import spaced
from calibration.registration.painting import paint
from capture_server.pipeline.arrays import save_landmarks
from capture_server.pipeline.phone_stages import CheckedRecording, RecordingOutcome
from capture_server.pipeline.progress import Advance
from capture_server.pipeline.scan_stages import ScanMap
from capture_server.pipeline.store import StageStore
from capture_server.result.surface import load_surface, save_surface
from capture_server.result.tables import poses_of

SPACING_M = 0.4
"""By `apart_m`: each place is then painted from about five frames."""


def painted_scan(
    store: StageStore,
    scan: ScanMap,
    recordings: Sequence[CheckedRecording],
    placed: Sequence[tuple[RecordingOutcome, Path]],
) -> ScanMap | None:
    """None if no frame is placed."""

    def work(out: Path, _: Advance) -> None:
        (surface, origin_m), views = load_surface(scan.surface), []
        for checked, (outcome, _folder) in zip(recordings, placed, strict=True):
            odometry, rows, keyframes = checked.keyframes()
            frames = [outcome.frames[frame] for frame in odometry.frames[rows]]
            good = [k for k, frame in enumerate(frames) if frame.status == "ok"]
            poses = poses_of([frames[k] for k in good])
            poses[:, :3, 3] -= origin_m
            views += [(keyframes[good[i]], poses[i]) for i in spaced(poses, SPACING_M)]
        if painted := paint(surface, views):
            save_surface(out / "surface", painted[0], origin_m)
            save_landmarks(out, painted[1])

    folder = store.run("painted", [folder.name for _, folder in placed], "Colouring the scan from the video", 1, work)
    if not (folder / "surface").exists():
        return None
    sigma_mm = median(row.sigma_mm or 0 for outcome, _ in placed for row in outcome.frames if row.status == "ok")
    return replace(scan, surface=folder / "surface", index=folder, sigma_m=sigma_mm / 1000)
