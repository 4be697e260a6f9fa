"""Whether every pose has its image, its depth map and an IMU sample."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Generic

import numpy as np

from ingest.arrays import Floats, Ints
from ingest.findings import Finding
from ingest.phone.recording import Recording, Sample, Stream
from ingest.phone.streams import StoredStream
from sync.timeline import Timeline, runs

IMU_REACH_S = 0.25
"""IMUs run at 60 Hz or more, but start and stop a moment apart from the camera."""
COPY_AGAIN = "Copy the recording from the phone again; if that does not help, film this part again."


@dataclass(frozen=True)
class Shifted(Generic[Sample]):
    """A stream with its lag undone: the sample stored as frame f belongs to frame f - lag."""

    stream: Stream[Sample]
    lag: int

    @property
    def frames(self) -> Ints:
        stored = self.stream.frames
        return stored[stored >= self.lag] - self.lag

    def read(self, frames: Sequence[int]) -> Iterator[tuple[int, Sample]]:
        for frame, sample in self.stream.read([frame + self.lag for frame in frames if frame + self.lag >= 0]):
            yield frame - self.lag, sample


def check_pairing(timeline: Timeline, recording: Recording) -> list[Finding]:
    images, depths = recording.images.frames, recording.depths.frames
    if not len(images) and not len(depths):
        text = "there are no images and no depth maps, so only the poses were checked. Copy the whole recording."
        return [timeline.finding("poses_only", "info", timeline.whole, text)]
    # Some apps save an image for every few poses, and do not keep strictly to their stride.
    stride = int(np.median(np.diff(images))) if len(images) > 1 else 1
    findings = _unpaired(timeline, "images", images, 3 * stride if stride > 1 else 1)
    if recording.why_no_depth and not len(depths):
        text = f"the take has no depth maps. {recording.why_no_depth}"
        findings.append(timeline.finding("no_depth", "warning", timeline.whole, text))
    else:
        findings += _unpaired(timeline, "depth maps", depths, 1)
    if recording.imu_timestamps_s is not None and len(recording.imu_timestamps_s):
        findings += _check_imu(timeline, recording.timestamps_s, recording.imu_timestamps_s)
    return findings


def check_decoded(timeline: Timeline, kind: str, stream: Stream[Sample], decoded: Sequence[int]) -> list[Finding]:
    """Name the frames whose samples are stored but did not decode."""
    stored, findings = stream.frames, []
    for first, last in runs(~np.isin(stored, decoded)):
        ends = [
            stream.file(stored[end]) if isinstance(stream, StoredStream) else timeline.name for end in (first, last)
        ]
        text = f"the {kind} in {' to '.join(dict.fromkeys(ends))} are damaged and cannot be read. {COPY_AGAIN}"
        finding = timeline.finding("unreadable_file", "warning", (stored[first], stored[last]), text)
        findings.append(finding.model_copy(update={"file": ends[0]}))
    return timeline.shortened(findings)


def _unpaired(timeline: Timeline, kind: str, stored: Ints, min_hole: int) -> list[Finding]:
    count = len(timeline)
    counts = f"{len(stored)} {kind} for {count} poses"
    holes = [(a, b) for a, b in runs(~np.isin(np.arange(count), stored)) if b - a + 1 >= min_hole]
    text = f"{kind} are missing ({counts}). {COPY_AGAIN}"
    findings = timeline.findings("frame_count_mismatch", "warning", holes, text)
    if len(extra := stored[stored >= count]):
        text = f"{kind} go on after the last pose ({counts}). {COPY_AGAIN}"
        findings.append(timeline.finding("frame_count_mismatch", "warning", (extra[0], extra[-1]), text))
    return findings


def _check_imu(timeline: Timeline, frames_s: Floats, imu_s: Floats) -> list[Finding]:
    ordered = np.sort(imu_s)
    alone = np.searchsorted(ordered, frames_s - IMU_REACH_S) == np.searchsorted(ordered, frames_s + IMU_REACH_S)
    text = f"the IMU log has no samples at this time; it is cut short or from another take. {COPY_AGAIN}"
    findings = timeline.findings("frame_count_mismatch", "warning", runs(alone & timeline.in_order), text)
    if len(back := np.flatnonzero(np.diff(imu_s) < 0)):
        first, last = np.searchsorted(frames_s, imu_s[back[[0, -1]]]).clip(0, len(timeline) - 1)
        text = "the IMU log's timestamps run backwards. Registration does not use them; sort them for any other use."
        findings.append(timeline.finding("timestamp_order", "info", (min(first, last), max(first, last)), text))
    return findings
