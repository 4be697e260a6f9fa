"""The stages of registration: each recording and each lens is placed and judged, then all are adjusted together."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pycolmap
from pydantic import BaseModel

from calibration.registration.judge.changes import NO_VOTES, ChangeMap
from calibration.registration.photos import photo_device
from calibration.registration.refine.bundle import adjust
from calibration.registration.trajectory import Take
from calibration.scan.shell import Shell
from calibration.settings import ReliabilitySettings
from capture_server.pipeline.painted_scan import painted_scan
from capture_server.pipeline.phone_stages import (
    CheckedRecording,
    PlacedRecording,
    RecordingOutcome,
    place_recording,
    recording_outcome,
    unplaced_recording,
)
from capture_server.pipeline.photo_stages import (
    LensOutcome,
    PlacedGroup,
    ReadPhoto,
    photo_outcome,
    place_group,
    unplaced_photos,
)
from capture_server.pipeline.progress import Advance
from capture_server.pipeline.scan_stages import ScanMap
from capture_server.pipeline.store import StageStore
from capture_server.result.surface import load_surface

NO_SCAN = "there is no scan"


class _Outcomes(BaseModel):
    """By the name of the stage that placed each."""

    lenses: dict[str, LensOutcome] = {}
    recordings: dict[str, RecordingOutcome] = {}


def register(
    store: StageStore,
    scan: ScanMap | None,
    groups: Sequence[Sequence[ReadPhoto]],
    recordings: Sequence[CheckedRecording],
    calibrations: Sequence[pycolmap.Camera],
    settings: ReliabilitySettings,
) -> tuple[list[LensOutcome], list[RecordingOutcome]]:
    if scan is None:
        unplaced = [unplaced_recording(checked, NO_SCAN) for checked in recordings]
        return [unplaced_photos(group, NO_SCAN) for group in groups], unplaced

    filmed = [place_recording(store, scan, checked, settings) for checked in recordings]
    maps = [scan]
    if "colour" not in scan.colours and (painted := painted_scan(store, scan, filmed, settings)):
        maps, filmed = [scan, painted.scan], painted.recordings
    place = partial(place_group, store, filmed, calibrations, settings)
    shot = [max((place(group, colours) for colours in maps), key=lambda placed: placed.trusted) for group in groups]

    def work(out: Path, advance: Advance) -> None:
        outcomes = _Outcomes()
        for colours in maps:
            on_groups, on_recordings = [p for p in shot if p.scan is colours], [p for p in filmed if p.scan is colours]
            _adjust(scan, colours, on_groups, on_recordings, settings, advance, outcomes)
        (out / "outcomes.json").write_text(outcomes.model_dump_json(), encoding="utf-8")

    inputs = [placed.folder.name for placed in filmed], [placed.folder.name for placed in shot]
    steps = sum(placed.trusted for placed in shot) + sum(len(checked.images) for checked in recordings)
    folder = store.run("adjusted", inputs, "Adjusting all poses together", steps, work)
    found = _Outcomes.model_validate_json((folder / "outcomes.json").read_bytes())
    return (
        [found.lenses.get(placed.folder.name) or unplaced_photos(placed.photos) for placed in shot],
        [found.recordings.get(placed.folder.name) or unplaced_recording(placed.checked) for placed in filmed],
    )


def _adjust(
    scan: ScanMap,
    colours: ScanMap,
    groups: Sequence[PlacedGroup],
    recordings: Sequence[PlacedRecording],
    settings: ReliabilitySettings,
    advance: Advance,
    outcomes: _Outcomes,
) -> None:
    """Adds the outcomes of all that was placed on one colouring of the scan."""
    photos = [(group, group.placed) for group in groups if group.placed]
    tracks = [(recording, recording.track) for recording in recordings if recording.track]
    if not (photos or tracks):
        return
    surface, origin_m = load_surface(colours.surface)
    votes = [*(placed.votes for _, placed in photos), *(track.votes for _, track in tracks)]
    changes = ChangeMap(Shell(surface), np.concatenate([NO_VOTES, *votes]))

    devices = [photo_device(surface, changes, [r.grey for r in g.photos], placed, advance) for g, placed in photos]
    takes = [Take(surface, *recording.checked.keyframes(), settings, advance) for recording, _ in tracks]
    devices += [take.device(track, changes) for take, (_, track) in zip(takes, tracks, strict=True)]
    adjusted = adjust(devices, painted=colours is not scan)

    for (group, _), device, result in zip(photos, devices, adjusted, strict=False):
        outcomes.lenses[group.folder.name] = photo_outcome(group, device, result, origin_m, settings)
    whole, _ = load_surface(scan.surface)
    for (recording, _), take, result in zip(tracks, takes, adjusted[len(photos) :], strict=True):
        outcomes.recordings[recording.folder.name] = recording_outcome(recording, take, result, whole, origin_m)
