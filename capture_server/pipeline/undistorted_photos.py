"""The stage that writes a result's dslr/undistorted. The verdict does not wait for it."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from calibration.geometry.lens import Lens, fitted_size, resized, size_of
from capture_server.pipeline.photo_stages import WORKING_PX, ReadPhoto
from capture_server.pipeline.progress import Advance
from capture_server.pipeline.store import StageStore
from capture_server.result import Result, layout
from capture_server.result.folder import add_files
from capture_server.result.lenses import common_pinhole
from capture_server.result.tables import PhotoRow
from capture_server.result.undistorting import SharedUndistorter
from ingest.arrays import Bytes
from ingest.parallel import parallel_map

JPEG = [cv2.IMWRITE_JPEG_QUALITY, 95]


def pinhole_of(result: Result, camera_id: int, width_px: int) -> Lens:
    """The one camera of a lens's undistorted photos, which each of them fills whatever its own principal point."""
    own_lenses = [result.lens_of(row) for row in _placed(result, camera_id)]
    return common_pinhole([result.lens(camera_id), *own_lenses], width_px)


def add_undistorted(store: StageStore, result: Result, photos: Sequence[ReadPhoto], width_px: int) -> None:
    by_name = {read.photo.name: read for read in photos}
    for described in result.report.lenses:
        if rows := _placed(result, described.camera_id):
            lenses, pinhole = [result.lens_of(row) for row in rows], pinhole_of(result, described.camera_id, width_px)
            folder = undistort_photos(store, [by_name[row.name] for row in rows], lenses, pinhole)
            add_files(result.folder, folder)


def _placed(result: Result, camera_id: int) -> list[PhotoRow]:
    return [row for row in result.photos if row.status == "ok" and row.camera_id == camera_id]


def undistort_photos(store: StageStore, photos: Sequence[ReadPhoto], lenses: Sequence[Lens], pinhole: Lens) -> Path:
    """A folder that holds JPEGs under the photos' names, as a result does. All photos are of one size."""
    longest_px = max(size_of(pinhole))
    source_size = fitted_size(photos[0].photo.size, longest_px)

    def source(read: ReadPhoto) -> Bytes:
        if longest_px > WORKING_PX:
            return read.photo.read(longest_px)
        bgr = cv2.imdecode(np.fromfile(read.folder / "colour.jpg", np.uint8), cv2.IMREAD_COLOR)
        return cv2.resize(bgr, source_size, interpolation=cv2.INTER_AREA)

    def work(out: Path, advance: Advance) -> None:
        first = SharedUndistorter(resized(lenses[0], source_size), pinhole)

        def write(index: int) -> None:
            undistort = first.through(resized(lenses[index], source_size))
            path = out / layout.UNDISTORTED / _jpeg_name(photos[index].photo.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(cv2.imencode(".jpg", undistort(source(photos[index])), JPEG)[1])

        for _ in parallel_map(write, range(len(photos))):
            advance(1)

    names = [(read.photo.name, read.folder.name) for read in photos]
    inputs = names, [lens.tolist() for lens in lenses], pinhole.tolist()
    return store.run("undistorted", inputs, "Undistorting the photos", len(photos), work)


def _jpeg_name(name: str) -> str:
    return name if name.lower().endswith((".jpg", ".jpeg")) else f"{name}.jpg"
