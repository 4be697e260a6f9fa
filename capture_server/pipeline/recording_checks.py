"""Every check of one phone recording, and the recording as it is once the faults found are undone."""

from collections.abc import Callable, Collection
from dataclasses import replace

import numpy as np
from pydantic import BaseModel

from calibration.lens.phone_checks import PhoneLensSettings, check_intrinsics, check_poses
from ingest.arrays import Bytes
from ingest.findings import Finding
from ingest.phone.recording import Recording
from ingest.settings import SettingsGroup
from sync.pairing import Shifted, check_decoded, check_pairing
from sync.timeline import Doubt, Stretch, Timeline, runs
from sync.timestamps import TimestampSettings, check_timestamps
from sync.tracking import TrackingSettings, check_tracking


class RecordingCheckSettings(SettingsGroup):
    timestamps: TimestampSettings = TimestampSettings()
    tracking: TrackingSettings = TrackingSettings()
    lens: PhoneLensSettings = PhoneLensSettings()


class RecordingCheck(BaseModel):
    findings: list[Finding] = []
    jumps: list[int] = []
    """Frames whose pose does not continue from the last pose before it."""
    image_lag: int = 0
    """The image stored as frame f shows the moment of pose f - image_lag."""
    depth_lag: int = 0
    doubtful: list[Doubt] = []
    """First and last frame whose pose must not be called ok, and why."""
    strays: list[Stretch] = []
    """Frames whose poses are off the track, and are left out."""
    lens: PhoneLensSettings = PhoneLensSettings()
    """What the intrinsics were judged by, so that the repair comes to the same result."""


def check_recording(
    recording: Recording,
    settings: RecordingCheckSettings,
    keep: Collection[int] = (),
    on_image: Callable[[int, Bytes], None] | None = None,
    advance: Callable[[int], None] | None = None,
) -> RecordingCheck:
    timeline = Timeline.of(recording.name, recording.timestamps_s)
    lens = check_intrinsics(timeline, recording.intrinsics_px, recording.image_size, settings.lens)
    poses = check_poses(timeline, recording.odometry_from_cam)
    tracking = check_tracking(timeline, poses.values, settings.tracking)
    decoded, wanted = [], set(keep)
    for frame, image in recording.images.read(recording.images.frames.tolist()):
        decoded.append(frame)
        if on_image and frame in wanted:
            on_image(frame, image)
    if advance:
        advance(len(recording))
    findings = check_timestamps(timeline, recording.nominal_fps, settings.timestamps)
    findings += check_pairing(timeline, recording) + lens.findings + poses.findings + tracking.findings
    findings += check_decoded(timeline, "images", recording.images.frames, decoded)
    doubtful = [(*stretch, "timestamp out of order") for stretch in runs(~timeline.in_order)]
    doubtful += [(*stretch, "the phone's tracking strayed") for stretch in tracking.strays]
    doubtful += lens.doubtful + poses.doubtful
    return RecordingCheck(
        findings=findings, jumps=tracking.jumps, doubtful=doubtful, strays=tracking.strays, lens=settings.lens
    )


def repaired(recording: Recording, check: RecordingCheck) -> Recording:
    """The same rows with lags undone, plausible intrinsics, depth in metres, and poses exactly rigid or NaN."""
    timeline = Timeline.of(recording.name, recording.timestamps_s)
    poses = check_poses(timeline, recording.odometry_from_cam).values
    for first, last in check.strays:
        poses[first : last + 1] = np.nan
    return replace(
        recording,
        odometry_from_cam=poses,
        intrinsics_px=check_intrinsics(timeline, recording.intrinsics_px, recording.image_size, check.lens).values,
        images=Shifted(recording.images, check.image_lag),
        depths=Shifted(recording.depths, check.depth_lag),
    )
