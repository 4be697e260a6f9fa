"""A scan without colour, painted from the recordings, for the photos to be placed in."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from calibration.geometry.poses import spaced
from calibration.registration.judge.changes import ChangeMap
from calibration.registration.painting import landmarks_of, paint
from calibration.registration.refine.bundle import adjust
from calibration.registration.refine.keyframes import Keyframe
from calibration.registration.refine.terms import corrected
from calibration.registration.trajectory import Take, Track
from calibration.scan.shell import Shell
from calibration.scan.surface import Surface
from calibration.settings import ReliabilitySettings
from capture_server.pipeline.arrays import load_record, save_landmarks, save_record
from capture_server.pipeline.phone_stages import PlacedRecording
from capture_server.pipeline.progress import Advance
from capture_server.pipeline.scan_stages import ScanMap
from capture_server.pipeline.store import StageStore
from capture_server.result.surface import load_surface, save_surface
from ingest.arrays import Floats
from ingest.parallel import parallel_map

SPACING_M = 0.4
"""By `apart_m`: each place is then painted from about five frames."""


class Painted(NamedTuple):
    scan: ScanMap
    recordings: list[PlacedRecording]
    """Those that depth alone had placed now belong to the painted scan."""


def painted_scan(
    store: StageStore, scan: ScanMap, recordings: Sequence[PlacedRecording], settings: ReliabilitySettings
) -> Painted | None:
    """None if no frame is placed. The first coat ties the frames to each other, which gives a sharper second."""

    def work(out: Path, advance: Advance) -> None:
        surface, origin_m = load_surface(scan.surface)
        tracks = {i: placed.track for i, placed in enumerate(recordings) if placed.track}
        takes = {i: Take(surface, *recordings[i].checked.keyframes(), settings, advance) for i in tracks}

        def coat() -> Surface | None:
            return paint(surface, [view for i in tracks for view in _views(takes[i], tracks[i])])

        if first := coat():
            rough = [i for i in tracks if tracks[i].by_depth_alone]
            changes = ChangeMap(Shell(surface))
            devices = [replace(takes[i], surface=first).device(tracks[i], changes) for i in rough]
            for i, (estimate, _) in zip(rough, adjust(devices, painted=True) if rough else [], strict=True):
                tracks[i] = tracks[i]._replace(world_from_cam=estimate.world_from_cam, shared=estimate.shared)
                (out / str(i)).mkdir()
                save_record(out / str(i), tracks[i])
        if second := coat():
            save_surface(out / "surface", second, origin_m)
            views = [view for i in tracks for view in _views(takes[i], tracks[i])]
            save_landmarks(out, list(parallel_map(lambda view: landmarks_of(surface, *view), views)))

    steps = sum(len(placed.checked.images) for placed in recordings)
    inputs = [placed.folder.name for placed in recordings]
    folder = store.run("painted", inputs, "Colouring the scan from the video", steps, work)
    if not (folder / "surface").exists():
        return None
    painted = replace(scan, surface=folder / "surface", index=folder)
    tracks = [load_record(folder / str(i), Track) for i in range(len(recordings))]
    moved = [p._replace(scan=painted, track=t) if t else p for p, t in zip(recordings, tracks, strict=True)]
    return Painted(painted, moved)


def _views(take: Take, track: Track) -> list[tuple[Keyframe, Floats]]:
    trusted = np.flatnonzero(track.trusted)
    chosen = trusted[spaced(track.world_from_cam[trusted], SPACING_M)]
    keyframes = [take.keyframes[k]._replace(lens=corrected(take.keyframes[k].lens, track.shared)) for k in chosen]
    return list(zip(keyframes, track.world_from_cam[chosen], strict=True))
