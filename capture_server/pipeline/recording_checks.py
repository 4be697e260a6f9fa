"""Every check of one phone recording, and the recording as it is once the faults found are undone."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from calibration.lens.depth_unit import UNITS_M, Rescaled, check_depth_unit, in_each_unit
from calibration.lens.phone_checks import PhoneLensSettings, check_intrinsics, check_poses, check_sizes
from capture_server.result.checks import RecordingCheck
from ingest.arrays import Bytes, Floats, Ints
from ingest.findings import Finding
from ingest.parallel import parallel_map
from ingest.phone.recording import DepthMap, Recording, Sample, Stream
from ingest.settings import SettingsGroup
from sync.frozen import frozen_probes, untracked, untracked_findings
from sync.lag import Lag, find_lag, lags_to_try
from sync.misfit import depth_misfit, image_misfit, shrink_depth, shrink_image
from sync.pairing import Shifted, check_decoded, check_pairing
from sync.probes import Motion, Track
from sync.timeline import Stretch, Timeline, runs
from sync.timestamps import TimestampSettings, check_timestamps
from sync.tracking import TrackingSettings, check_tracking

IMAGE_PROBES, DEPTH_PROBES = 48, 64
"""However long the take, which bounds time and memory. Depth tells less, and costs less."""
DEPTH_SAMPLES = 16
"""Maps that give the median depth, even if the phone never moves."""
IMAGE_SHARE = 0.8
"""Of the work, for the progress bar."""

Misfit = Callable[[Sequence[Any], Floats, Motion], Floats | None]


class RecordingCheckSettings(SettingsGroup):
    timestamps: TimestampSettings = TimestampSettings()
    tracking: TrackingSettings = TrackingSettings()
    lens: PhoneLensSettings = PhoneLensSettings()


def check_recording(
    recording: Recording,
    settings: RecordingCheckSettings,
    keep: Collection[int] = (),
    on_image: Callable[[int, Bytes], None] | None = None,
    advance: Callable[[int], None] | None = None,
    on_depth: Callable[[int, DepthMap], None] | None = None,
) -> RecordingCheck:
    """Decode each stream once.

    `on_image` is given the images whose frames, as stored, are in `keep`, and `on_depth` every map.
    `advance` counts `len(recording)` steps.
    """
    timeline = Timeline.of(recording.name, recording.timestamps_s)
    lens = check_intrinsics(timeline, recording.intrinsics_px, recording.image_size, settings.lens)
    poses = check_poses(timeline, recording.odometry_from_cam)
    tracking = check_tracking(timeline, poses.values, settings.tracking)
    findings = check_timestamps(timeline, recording, settings.timestamps)
    findings += check_pairing(timeline, recording) + lens.findings + poses.findings + tracking.findings

    on_track = _without(poses.values, tracking.strays)
    track = Track(timeline, on_track, tracking.jumps)
    content = _Content(recording, track, lens.values / np.tile(recording.image_size, 2), findings, advance)
    image_steps = round(IMAGE_SHARE * len(recording))
    still = frozen_probes(timeline, on_track, recording.images.frames)
    image_lag, frozen = content.check_images(still, set(keep), on_image, image_steps)
    depth_lag, depth_unit_m = content.check_depths(on_depth, len(recording) - image_steps)

    doubtful = [(*stretch, "timestamp out of order") for stretch in runs(~timeline.in_order)]
    doubtful += [(*stretch, "the phone's tracking strayed") for stretch in tracking.strays]
    doubtful += [(*stretch, "the phone was not tracking") for stretch in frozen]
    return RecordingCheck(
        findings=findings + untracked_findings(timeline, frozen) + image_lag.findings + depth_lag.findings,
        jumps=tracking.jumps,
        image_lag=image_lag.frames,
        depth_lag=depth_lag.frames,
        doubtful=doubtful + lens.doubtful + poses.doubtful + image_lag.doubtful + depth_lag.doubtful,
        depth_unit_m=depth_unit_m,
        strays=tracking.strays + frozen,
        lens=settings.lens,
    )


def repaired(recording: Recording, check: RecordingCheck) -> Recording:
    """The same rows with lags undone, plausible intrinsics, depth in metres, and poses exactly rigid or NaN."""
    timeline = Timeline.of(recording.name, recording.timestamps_s)
    return replace(
        recording,
        odometry_from_cam=_without(check_poses(timeline, recording.odometry_from_cam).values, check.strays),
        intrinsics_px=check_intrinsics(timeline, recording.intrinsics_px, recording.image_size, check.lens).values,
        images=Shifted(recording.images, check.image_lag),
        depths=Rescaled(Shifted(recording.depths, check.depth_lag), check.depth_unit_m),
    )


def _without(poses: Floats, stretches: list[Stretch]) -> Floats:
    poses = poses.copy()
    for first, last in stretches:
        poses[first : last + 1] = np.nan
    return poses


@dataclass(frozen=True)
class _Content:
    """The checks that need the streams decoded. Only small copies of the probes' frames are held."""

    recording: Recording
    track: Track
    lenses: Floats
    """(frames, 4) intrinsics over the image's width and height."""
    findings: list[Finding]
    advance: Callable[[int], None] | None

    def check_images(
        self, still: Mapping[Stretch, Ints], keep: set[int], on_image: Callable[[int, Bytes], None] | None, steps: int
    ) -> tuple[Lag, list[Stretch]]:
        """The images' lag, and those of the `still` stretches of the track in which the picture moves."""
        probes = self.track.probes(self.recording.images.frames, IMAGE_PROBES)
        wanted, small = set(np.concatenate([probes, *still.values()]).ravel().tolist()), {}
        for frame, image in self._decode("images", self.recording.images, steps):
            if frame in wanted:
                small[frame] = shrink_image(image)
            if on_image and frame in keep:
                on_image(frame, image)
        return self._lag("images", image_misfit, small, probes), untracked(still, small)

    def check_depths(self, on_depth: Callable[[int, DepthMap], None] | None, steps: int) -> tuple[Lag, float]:
        stored, timeline = self.recording.depths.frames, self.track.timeline
        probes = self.track.probes(stored, DEPTH_PROBES)
        wanted = {*probes.ravel().tolist(), *stored[:: len(stored) // DEPTH_SAMPLES + 1].tolist()}
        small, samples, size = {}, [], None
        for frame, depth in self._decode("depth maps", self.recording.depths, steps):
            if on_depth:
                on_depth(frame, depth)
            if frame in wanted:
                small[frame], size = shrink_depth(depth.z_m), depth.z_m.shape[::-1]
                samples.append(depth.z_m[::8, ::8].flatten())
        self.findings.extend(check_sizes(timeline, self.recording.image_size, size))
        if not small:
            return Lag(), 1.0

        in_step = np.zeros(1, int)
        _, misfits = self._fit(depth_misfit, small, probes, lambda at: in_each_unit(self.track.motion(at, in_step)))
        unit_m, findings = check_depth_unit(timeline, np.concatenate(samples), misfits.reshape(-1, len(UNITS_M)))
        self.findings.extend(findings)
        in_metres = {frame: picture / unit_m for frame, picture in small.items()}
        return self._lag("depth maps", depth_misfit, in_metres, probes), unit_m

    def _decode(self, kind: str, stream: Stream[Sample], steps: int) -> Iterator[tuple[int, Sample]]:
        stored, decoded, done = stream.frames, [], 0
        for frame, sample in stream.read(stored.tolist()):
            decoded.append(frame)
            yield frame, sample
            if self.advance and (due := steps * len(decoded) // len(stored)) > done:
                self.advance(due - done)
                done = due
        if self.advance:
            self.advance(steps - done)
        self.findings.extend(check_decoded(self.track.timeline, kind, stream, decoded))

    def _lag(self, kind: str, misfit: Misfit, small: Mapping[int, NDArray[Any]], probes: Ints) -> Lag:
        lags = lags_to_try(self.track.timeline.step_s)
        probes, misfits = self._fit(misfit, small, probes, lambda probe: self.track.motion(probe, lags))
        return find_lag(self.track, kind, probes, lags, misfits) if len(probes) else Lag()

    def _fit(
        self, misfit: Misfit, small: Mapping[int, NDArray[Any]], probes: Ints, motion: Callable[[Ints], Motion]
    ) -> tuple[Ints, Floats]:
        """The probes that have something to tell, and their (probes, candidates) misfits."""

        def fit(probe: Ints) -> Floats | None:
            pictures = [small[frame] for frame in probe if frame in small]
            if len(pictures) < 3 or len({picture.shape for picture in pictures}) > 1:
                return None
            return misfit(pictures, self.lenses[probe[1]].astype(np.float32), motion(probe))

        rows = {index: row for index, row in enumerate(parallel_map(fit, probes)) if row is not None}
        return probes[list(rows)], np.array(list(rows.values()))
