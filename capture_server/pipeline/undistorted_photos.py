"""The stage that writes a result's dslr/undistorted."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from calibration.geometry.lens import Lens, fitted_size, resized, size_of
from capture_server.pipeline.photo_stages import WORKING_PX, ReadPhoto
from capture_server.pipeline.progress import Advance
from capture_server.pipeline.store import StageStore
from capture_server.result.undistorting import SharedUndistorter
from ingest.arrays import Bytes
from ingest.parallel import parallel_map

JPEG = [cv2.IMWRITE_JPEG_QUALITY, 95]


def undistort_photos(store: StageStore, photos: Sequence[ReadPhoto], lenses: Sequence[Lens], pinhole: Lens) -> Path:
    """A folder of JPEGs under the photos' names. Each photo has its own lens, and all are of one size."""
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
            path = out / _jpeg_name(photos[index].photo.name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(cv2.imencode(".jpg", undistort(source(photos[index])), JPEG)[1])

        for _ in parallel_map(write, range(len(photos))):
            advance(1)

    names = [(read.photo.name, read.folder.name) for read in photos]
    inputs = names, [lens.tolist() for lens in lenses], pinhole.tolist()
    return store.run("undistorted", inputs, "Undistorting the photos", len(photos), work)


def _jpeg_name(name: str) -> str:
    return name if name.lower().endswith((".jpg", ".jpeg")) else f"{name}.jpg"
