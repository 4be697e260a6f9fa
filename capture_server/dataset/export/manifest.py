"""manifest.json: what an export holds, and how to read it."""

from importlib.metadata import version
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from calibration.geometry.lens import CX, CY, Lens, half_angle, rays_of, size_of, to_camera
from capture_server.dataset.export.options import ExportOptions, SplitEntry
from capture_server.pipeline.store import sha256_of

PIXELS = "The centre of the first pixel is (0.5, 0.5), as in COLMAP. Subtract 0.5 from cx and cy for OpenCV."
MASKS = "255 is usable. 0 is hidden, painted magenta and without depth, or was not seen by the lens and is black."


class CameraEntry(BaseModel):
    model: str
    width: int
    height: int
    params: list[float]
    """In COLMAP's order."""
    fov_deg: dict[str, float]

    @classmethod
    def of(cls, lens: Lens) -> "CameraEntry":
        camera, (width, height) = to_camera(lens), size_of(lens)
        edges = np.array([(0, lens[CY]), (width, lens[CY]), (lens[CX], 0), (lens[CX], height)])
        corners = np.array([(0, 0), (width, height)], float)
        angles = np.arccos(rays_of(lens, np.r_[edges, corners])[:, 2])
        across = np.degrees(np.nan_to_num(angles, nan=half_angle(lens))).reshape(3, 2).sum(1).round(2).tolist()
        fov_deg = dict(zip(("horizontal", "vertical", "diagonal"), across, strict=True))
        return cls(model=camera.model.name, width=width, height=height, params=camera.params.tolist(), fov_deg=fov_deg)


class FileEntry(BaseModel):
    bytes: int
    sha256: str

    @classmethod
    def of(cls, path: Path) -> "FileEntry":
        return cls(bytes=path.stat().st_size, sha256=sha256_of(path))


class Listing(BaseModel):
    """Written last: a folder without one is unfinished."""

    software_version: str = version("capture-server")
    conventions: dict[str, str]
    cameras: dict[str, CameraEntry]
    notes: list[str] = []
    files: dict[str, FileEntry] = {}


class ExportManifest(Listing):
    scene_id: str
    options: ExportOptions
    world_offset_m: list[float]
    splits: list[SplitEntry]
