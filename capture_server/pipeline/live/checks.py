"""The checks of a whole recording that need nothing decoded, run on one segment among its neighbours."""

from dataclasses import replace

import numpy as np

from calibration.lens.phone_checks import check_intrinsics, check_poses, check_sizes
from capture_server.pipeline.live.format import Description
from capture_server.pipeline.live.segment import TRACK, Contents
from capture_server.pipeline.recording_checks import RecordingCheckSettings
from ingest.arrays import Bytes
from ingest.findings import Finding
from ingest.phone.recording import DepthMap, Recording
from ingest.phone.streams import StoredStream
from sync.pairing import check_pairing
from sync.timeline import Timeline
from sync.timestamps import check_timestamps
from sync.tracking import check_tracking


def check_segment(
    name: str, description: Description, own: Contents, before: bytes, after: bytes, settings: RecordingCheckSettings
) -> list[Finding]:
    """`before` and `after` are the adjoining rows of the track. Frames and seconds count from the take's start."""
    earlier = np.frombuffer(before, TRACK)
    around = _recording(np.concatenate([earlier, own.track, np.frombuffer(after, TRACK)]), description)
    timeline = Timeline.of("", around.timestamps_s)
    poses = check_poses(timeline, around.odometry_from_cam)
    # A few seconds say nothing about what share of the take is too fast.
    tracking = settings.tracking.model_copy(update={"max_fast_share": 1.0})
    findings = [
        *check_timestamps(timeline, around, settings.timestamps),
        *check_intrinsics(timeline, around.intrinsics_px, around.image_size, settings.lens).findings,
        *poses.findings,
        *check_tracking(timeline, poses.values, tracking).findings,
    ]
    start = own.first_frame - len(earlier)
    # Any one timestamp may be the faulty one.
    start_s = max(float(np.median(around.timestamps_s - timeline.seconds)) - description.first_timestamp_s, 0.0)
    in_take = replace(timeline, name=name, seconds=np.pad(timeline.seconds + start_s, (start, 0)))
    placed = [_moved(each, in_take, start) for each in findings]
    placed += [_moved(each, in_take, own.first_frame) for each in _check_alone(own, description)]
    last = own.first_frame + len(own.track) - 1
    return [each for each in placed if each.frames and each.frames[0] <= last and each.frames[1] >= own.first_frame]


def _check_alone(own: Contents, description: Description) -> list[Finding]:
    frames = np.array(list(own.depth_sizes), int)
    depths = StoredStream[DepthMap](None, frames, frames)
    alone = replace(_recording(own.track, description), depths=depths, imu_timestamps_s=own.imu_timestamps_s)
    timeline = Timeline.of("", alone.timestamps_s)
    depth_size = next(iter(own.depth_sizes.values()), None)
    return check_pairing(timeline, alone) + check_sizes(timeline, alone.image_size, depth_size)


def _recording(track: np.ndarray, description: Description) -> Recording:
    frames = np.arange(len(track))
    return Recording(
        name="",
        format="live",
        files=(),
        timestamps_s=track["timestamp_s"],
        odometry_from_cam=track["odometry_from_cam"],
        intrinsics_px=track["intrinsics_px"] + np.array([0, 0, 0.5, 0.5]),
        image_size=(description.width, description.height),
        images=StoredStream[Bytes](None, frames, frames),
        depths=StoredStream[DepthMap](None, frames, frames),
        nominal_fps=description.fps,
    )


def _moved(finding: Finding, timeline: Timeline, by: int) -> Finding:
    """The finding is of a timeline with no name, so its place ends at the first colon."""
    assert finding.frames
    stretch = finding.frames[0] + by, finding.frames[1] + by
    return timeline.finding(finding.code, finding.severity, stretch, finding.message.partition(": ")[2])
