"""The files of one photo or one recording, opened without the rest of the capture."""

import posixpath
import shutil
import tempfile
import weakref
from collections.abc import Collection, Mapping
from pathlib import Path

from capture_server.pipeline.recording_checks import repaired
from capture_server.result import Result
from capture_server.service.context import Service
from capture_server.service.jobs.folders import link_files
from ingest.arrays import Bytes, Floats
from ingest.capture import open_capture
from ingest.findings import UnreadableFileError


def files_of(name: str, paths: Collection[str], is_recording: bool) -> tuple[str, ...]:
    """Those of a run's files that hold a photo's file or a recording: itself, its zip, or its folder."""
    steps = name.split("/")
    holders = ("/".join(steps[:count]) for count in range(1, len(steps) + (not is_recording)))
    if holder := next(filter(paths.__contains__, holders), None):
        return (holder,)
    if name in paths and name.lower().endswith((".zip", ".r3d")):
        return (name,)
    # A recording that shares its folder goes by the name of its log.
    folder = posixpath.dirname(name) if name in paths else name
    return tuple(sorted(path for path in paths if not folder or path.startswith(f"{folder}/")))


class Originals:
    """Laid out under the run's prefix, where erasure reaches them, for as long as this object lives."""

    def __init__(self, service: Service, prefix: str, files: Mapping[str, str], result: Result) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=service.storage.path(f"{prefix}viewed").parent, prefix="viewed-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        link_files(service, files.items(), self.folder / "capture")
        capture = open_capture(self.folder / "capture", self.folder / "unpacked")
        self._checks = result.recording_checks
        self._photos = {photo.file: photo for photo in capture.photos}
        self._recordings = {
            r.name: repaired(r, self._checks[r.name]) for r in capture.recordings if r.name in self._checks
        }

    def photo(self, file: str, longest_px: int) -> Bytes | None:
        try:
            return self._photos[file].read(longest_px) if file in self._photos else None
        except UnreadableFileError:
            return None

    def image(self, recording: str, frame: int) -> Bytes | None:
        if (footage := self._recordings[recording].footage) is None:
            return None
        numbers = footage.store.numbers[footage.frames == frame + self._checks[recording].image_lag]
        return next(footage.store.colours(numbers[:1].tolist()), None) if len(numbers) else None

    def depth(self, recording: str, frame: int) -> Floats | None:
        return next((depth.z_m for _, depth in self._recordings[recording].depths.read([frame])), None)
