"""From the photos to their lenses and judged poses."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import pycolmap
from pydantic import BaseModel

from calibration.geometry.lens import CX, CY, from_camera, resized
from calibration.lens.photo_checks import calibrations_for
from calibration.lens.residuals import rings
from calibration.registration.judge.changes import NO_VOTES, ChangeMap
from calibration.registration.judge.reliability import too_uncertain
from calibration.registration.photos import NO_MATCH, STEPS_PER_PHOTO, PlacedPhotos, place_photos
from calibration.registration.refine.bundle import Adjusted, Device
from calibration.registration.refine.terms import ImageTerm, corrected
from calibration.scan.shell import Shell
from calibration.settings import ReliabilitySettings
from capture_server.pipeline.arrays import load_landmarks, load_record, save_record
from capture_server.pipeline.phone_stages import PlacedRecording
from capture_server.pipeline.progress import Advance
from capture_server.pipeline.scan_stages import ScanMap
from capture_server.pipeline.store import StageStore
from capture_server.qa.sharpness import MEASURED_PX, PhotoQuality, measure_photo
from capture_server.result.report import Ring
from capture_server.result.surface import load_surface
from capture_server.result.tables import PhotoRow, pose_cells
from ingest.arrays import Bytes, Floats
from ingest.findings import Finding, UnreadableFileError
from ingest.parallel import parallel_map
from ingest.photo.photo import Photo

WORKING_PX = MEASURED_PX
JPEG = [cv2.IMWRITE_JPEG_QUALITY, 95]


class _Decoded(BaseModel):
    quality: PhotoQuality | None = None
    failure: Finding | None = None


@dataclass(frozen=True)
class ReadPhoto:
    photo: Photo
    quality: PhotoQuality
    folder: Path
    """Holds it at the working size, in grey and in colour."""

    def grey(self) -> Bytes:
        return np.load(self.folder / "grey.npy")


class PlacedGroup(NamedTuple):
    """The photos that share one lens, judged but not yet adjusted."""

    photos: Sequence[ReadPhoto]
    scan: ScanMap
    folder: Path
    placed: PlacedPhotos | None

    @property
    def trusted(self) -> int:
        return 0 if self.placed is None else int((self.placed.doubts == "").sum())


class LensOutcome(BaseModel):
    """The photos that share one lens."""

    lens: list[float] | None
    """At the size of the photos as shot."""
    supplied: bool
    photos: list[PhotoRow]
    residuals: list[Ring] = []


def read_photos(store: StageStore, photos: Sequence[Photo], advance: Advance) -> tuple[list[ReadPhoto], list[Finding]]:
    """The only decoding of the originals. Each is a stage of its own, so a retake decodes only the new ones."""

    def decode(photo: Photo, out: Path, _: Advance) -> None:
        try:
            bgr = photo.read(WORKING_PX)
        except UnreadableFileError as error:
            decoded = _Decoded(failure=error.finding().model_copy(update={"photos": (photo.name,)}))
        else:
            decoded = _Decoded(quality=measure_photo(bgr))
            np.save(out / "grey.npy", cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY))
            _write_jpeg(out / "colour.jpg", bgr)
        (out / "decoded.json").write_text(decoded.model_dump_json(), encoding="utf-8")

    def stage(photo: Photo) -> Path:
        advance(1)
        return store.run("photo", (photo.name, photo.file, store.hashes([photo.path])), "", 0, partial(decode, photo))

    read, failures = [], []
    for photo, folder in zip(photos, parallel_map(stage, photos), strict=True):
        decoded = _Decoded.model_validate_json((folder / "decoded.json").read_bytes())
        read += [ReadPhoto(photo, decoded.quality, folder)] if decoded.quality else []
        failures += [decoded.failure] if decoded.failure else []
    return read, failures


def by_lens(photos: Sequence[ReadPhoto]) -> list[list[ReadPhoto]]:
    """The largest group first."""
    groups: dict[Hashable, list[ReadPhoto]] = defaultdict(list)
    for each in photos:
        groups[each.photo.lens_key].append(each)
    return sorted(groups.values(), key=len, reverse=True)


def place_group(
    store: StageStore,
    recordings: Sequence[PlacedRecording],
    calibrations: Sequence[pycolmap.Camera],
    settings: ReliabilitySettings,
    group: Sequence[ReadPhoto],
    scan: ScanMap,
) -> PlacedGroup:
    """The recordings lend their landmarks, and what they saw of moved furniture."""
    size = group[0].photo.size
    known = [resized(from_camera(camera), size) for camera in calibrations_for(size, calibrations)]
    indexes = [scan.index, *(recording.folder for recording in recordings)]

    def work(out: Path, advance: Advance) -> None:
        surface, _ = load_surface(scan.surface)
        index = [picture for folder in indexes for picture in load_landmarks(folder)]
        changes = ChangeMap(Shell(surface), np.concatenate([NO_VOTES, *(placed.votes for placed in recordings)]))
        images = [read.grey for read in group]
        save_record(out, place_photos(surface, index, changes, images, known, settings, advance))

    folders = [folder.name for folder in (*indexes, *(read.folder for read in group))]
    inputs = folders, [lens.tolist() for lens in known], settings
    folder = store.run("poses", inputs, "Placing the photos", STEPS_PER_PHOTO * len(group), work)
    return PlacedGroup(group, scan, folder, load_record(folder, PlacedPhotos))


def unplaced_photos(group: Sequence[ReadPhoto], reason: str = NO_MATCH) -> LensOutcome:
    rows = [PhotoRow(name=r.photo.name, file=r.photo.file, status="unregistered", reason=reason) for r in group]
    return LensOutcome(lens=None, supplied=False, photos=rows)


def photo_outcome(
    group: PlacedGroup, device: Device, adjusted: Adjusted, origin_m: Floats, settings: ReliabilitySettings
) -> LensOutcome:
    """The device holds the photos that the judge trusts. The others keep the poses that they were judged at."""
    placed, outcome, size = group.placed, unplaced_photos(group.photos), group.photos[0].photo.size
    assert placed is not None
    (poses, shared, own), sigmas = adjusted
    trusted = np.flatnonzero(placed.doubts == "")
    world_from_cam, doubts = placed.world_from_cam.copy(), placed.doubts.tolist()
    world_from_cam[trusted] = poses

    measured, residuals = {}, []
    for i, (photo, term) in enumerate(zip(trusted.tolist(), device.problem.terms, strict=True)):
        assert isinstance(term, ImageTerm)
        lens = corrected(placed.ideal_lens, shared + own[i])
        errors = term.observations.residuals(lens, poses[i])
        measured[photo] = {"sigma_mm": 1000 * sigmas[i, 1], "residual_px": errors.median_px}
        if own.any():
            measured[photo] |= dict(zip(("cx", "cy"), resized(lens, size)[[CX, CY]], strict=True))
        doubts[photo] = too_uncertain(sigmas[i], settings)
        residuals += [] if doubts[photo] else [errors]

    for photo in np.flatnonzero(np.isfinite(placed.agreement)).tolist():
        outcome.photos[photo] = PhotoRow(
            name=group.photos[photo].photo.name,
            file=group.photos[photo].photo.file,
            status="unreliable" if doubts[photo] else "ok",
            reason=doubts[photo],
            agreement=placed.agreement[photo],
            **measured.get(photo, {}),
            **pose_cells(world_from_cam[photo, None], origin_m)[0],
        )
    if residuals:
        lens = corrected(placed.ideal_lens, shared)
        outcome.lens, outcome.supplied = resized(lens, size).tolist(), not placed.shared_sigma.any()
        outcome.residuals = list(map(Ring.model_validate, rings(lens, residuals)))
    return outcome


def _write_jpeg(path: Path, bgr: Bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".jpg", bgr, JPEG)[1])
