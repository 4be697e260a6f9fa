"""The one reader of a result folder.

A web process reads rows and reports through it, so whatever needs OpenCV, Numba or COLMAP is imported on first use.
"""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from capture_server.result import layout
from capture_server.result.manifest import Manifest
from capture_server.result.report import Report
from capture_server.result.tables import FrameRow, PhotoRow, StationRow, read_rows
from ingest.findings import InputError
from ingest.folder import is_junk

if TYPE_CHECKING:
    from calibration.geometry.lens import Lens
    from capture_server.result.checks import RecordingCheck
    from capture_server.result.surface import ScanSurface


class Result:
    """What `capture process` wrote. The manifest is read at once, and every other file when it is first needed."""

    def __init__(self, folder: Path | str) -> None:
        """Raises `InputError` unless the folder is a finished result in a format that this version knows."""
        self.folder = Path(folder)
        try:
            self.manifest = Manifest.model_validate_json((self.folder / layout.MANIFEST).read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValidationError):
            raise InputError(f"{folder} is no finished result. Make one with `capture process`.") from None
        if self.manifest.format_version > layout.FORMAT_VERSION:
            version = self.manifest.software_version
            raise InputError(f"{folder} was written by a newer version ({version}). Upgrade to open it.")

    @cached_property
    def report(self) -> Report:
        return Report.model_validate_json((self.folder / layout.REPORT).read_bytes())

    @cached_property
    def photos(self) -> list[PhotoRow]:
        """A row for every photo given, whatever its status."""
        return read_rows(self.folder / layout.PHOTOS, PhotoRow)

    @cached_property
    def frames(self) -> list[FrameRow]:
        """A row for every frame given, recording after recording."""
        return read_rows(self.folder / layout.FRAMES, FrameRow)

    def frames_of(self, recording: str) -> list[FrameRow]:
        """One recording's rows. A frame's number is its place in the list."""
        return [row for row in self.frames if row.recording == recording]

    @cached_property
    def stations(self) -> list[StationRow]:
        return read_rows(self.folder / layout.STATIONS, StationRow)

    @cached_property
    def recording_checks(self) -> "dict[str, RecordingCheck]":
        """By the recording's name."""
        from capture_server.result.checks import RecordingCheck

        return TypeAdapter(dict[str, RecordingCheck]).validate_json(
            (self.folder / layout.RECORDING_CHECKS).read_bytes()
        )

    @property
    def depth_rule_m(self) -> float:
        """The most that an `ok` frame's depth was allowed to differ from the scan's."""
        return self.manifest.settings["reliability"]["max_depth_diff_m"]

    @cached_property
    def scan(self) -> "ScanSurface | None":
        """None if the capture had no scan."""
        from capture_server.result.surface import load_surface

        folder = self.folder / layout.SURFACE
        return load_surface(folder) if folder.exists() else None

    def lens(self, camera_id: int | None) -> "Lens":
        """The lens that the photos with this `camera_id` share, at their size as shot."""
        from capture_server.result.lenses import shared_lens

        return shared_lens({report.camera_id: report for report in self.report.lenses}[camera_id or 0])

    def lens_of(self, row: PhotoRow | FrameRow) -> "Lens":
        """The lens of a photo or frame that has a pose, with its own principal point and its distortion."""
        from capture_server.result.lenses import frame_lens, photo_lens

        if isinstance(row, PhotoRow):
            return photo_lens(self.lens(row.camera_id), row)
        return frame_lens({report.name: report for report in self.report.recordings}[row.recording], row)

    @property
    def cloud(self) -> Path | None:
        """The merged cloud's file. None, like the meshes, until `capture mesh` has run."""
        return self._if_present(layout.CLOUD)

    def mesh(self, share: float = 0.05) -> Path | None:
        """The file of the mesh that keeps this share of the faces: 0.125, 0.05 or 0.015."""
        return self._if_present(layout.MESHES[share])

    @property
    def light_mesh(self) -> Path | None:
        return self._if_present(layout.LIGHT_MESH)

    def files(self) -> list[Path]:
        """Every file but the hidden ones, relative to the folder."""
        found = []
        for entry in self.folder.iterdir():
            if not is_junk(entry.name):
                found += [path for path in (entry, *entry.rglob("*")) if path.is_file()]
        return sorted(path.relative_to(self.folder) for path in found)

    def _if_present(self, file: Path) -> Path | None:
        path = self.folder / file
        return path if path.exists() else None
