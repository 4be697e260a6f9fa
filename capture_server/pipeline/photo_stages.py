"""From the photos to their lenses and judged poses."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import pycolmap
from pydantic import BaseModel

from calibration.geometry.lens import from_camera, resized
from calibration.lens.photo_checks import calibrations_for
from calibration.registration.photos import STEPS_PER_PHOTO, PhotoPose, register_photos
from calibration.settings import ReliabilitySettings
from capture_server.pipeline.arrays import load_landmarks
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


class LensOutcome(BaseModel):
    """The photos that share one lens."""

    lens: list[float] | None
    """At the size of the photos as shot."""
    supplied: bool
    photos: list[PhotoRow]
    residuals: list[Ring] = []

    @property
    def placed(self) -> int:
        return sum(row.status == "ok" for row in self.photos)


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


def place_photos(
    store: StageStore,
    neighbours: Sequence[Path],
    calibrations: Sequence[pycolmap.Camera],
    settings: ReliabilitySettings,
    group: Sequence[ReadPhoto],
    scan: ScanMap | None,
) -> LensOutcome:
    """`neighbours` are the recordings' stages, with further landmarks and what they saw of moved furniture."""
    if scan is None:
        nothing = PhotoPose(None, np.nan, np.nan, np.nan, "there is no scan")
        return LensOutcome(lens=None, supplied=False, photos=[_row(each.photo, nothing, np.zeros(3)) for each in group])
    size = group[0].photo.size
    known = [resized(from_camera(camera), size) for camera in calibrations_for(size, calibrations)]

    def work(out: Path, advance: Advance) -> None:
        surface, origin_m = load_surface(scan.surface)
        index = [picture for folder in (scan.index, *neighbours) for picture in load_landmarks(folder)]
        images = [partial(np.load, each.folder / "grey.npy") for each in group]
        moved_m = np.concatenate([np.empty((0, 3)), *(np.load(folder / "moved.npy") for folder in neighbours)])
        poses, lens, supplied, rings = register_photos(
            surface, index, images, known, settings, advance, scan.sigma_m, moved_m
        )
        rows = [_row(each.photo, pose, origin_m) for each, pose in zip(group, poses, strict=True)]
        outcome = LensOutcome(
            lens=None if lens is None else resized(lens, size).tolist(),
            supplied=supplied,
            photos=rows,
            residuals=list(map(Ring.model_validate, rings)),
        )
        (out / "outcome.json").write_text(outcome.model_dump_json(), encoding="utf-8")

    folders = [folder.name for folder in (scan.index, *neighbours, *(each.folder for each in group))]
    inputs = folders, [lens.tolist() for lens in known], settings
    folder = store.run("poses", inputs, "Placing the photos", STEPS_PER_PHOTO * len(group), work)
    return LensOutcome.model_validate_json((folder / "outcome.json").read_bytes())


def _write_jpeg(path: Path, bgr: Bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(cv2.imencode(".jpg", bgr, JPEG)[1])


def _row(photo: Photo, pose: PhotoPose, origin_m: Floats) -> PhotoRow:
    if pose.world_from_cam is None:
        return PhotoRow(name=photo.name, file=photo.file, status="unregistered", reason=pose.doubt)
    return PhotoRow(
        name=photo.name,
        file=photo.file,
        status="unreliable" if pose.doubt else "ok",
        reason=pose.doubt,
        sigma_mm=1000 * pose.sigma_m,
        agreement=pose.agreement,
        residual_px=pose.residual_px,
        **pose_cells(pose.world_from_cam[None], origin_m)[0],
    )
