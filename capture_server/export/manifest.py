"""manifest.json and frames.csv: what an export holds, and how to read it."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from calibration.lens.model import CX, CY, Lens, half_angle, rays_of, size_of, to_camera
from capture_server.export.choose import to_nearest
from capture_server.export.options import ExportOptions, SplitEntry
from capture_server.export.scene import Advance, Plan, Scene
from capture_server.result.tables import Measured, Pose, pose_cells, write_rows

PIXELS = "The centre of the first pixel is (0.5, 0.5), as in COLMAP. Subtract 0.5 from cx and cy for OpenCV."
MASKS = "255 is usable. 0 is hidden by a supplied mask and painted magenta, or was not seen by the lens and is black."
CONVENTIONS = {
    "world": "The laser scan's own frame, in metres, less world_offset_m.",
    "pixels": PIXELS,
    "masks": MASKS,
    "frames.csv": "Every posed image, with world_from_cam in OpenCV's camera axes (x right, y down, z forward). "
    "sigma_mm is the expected distance of its position from the true one.",
}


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


class _Image(BaseModel):
    image: str
    camera: str
    source: str
    split: str
    sigma_mm: Measured


class ImageRow(Pose, _Image):
    """A row of frames.csv."""


def manifest_of(scene: Scene, plan: Plan, notes: list[str], files: Mapping[str, FileEntry]) -> ExportManifest:
    splits = []
    for series in scene.series:
        train, test = ([view for view in series.views if view.test == wanted] for wanted in (False, True))
        splits += [
            SplitEntry(camera=series.name, split=name, images=len(views), **to_nearest(views, train))
            for name, views in (("train", train), ("test", test))
            if views
        ]
    return ExportManifest(
        scene_id=scene.id,
        options=scene.options,
        conventions=CONVENTIONS | plan.conventions,
        world_offset_m=plan.offset_m.tolist(),
        cameras={name: CameraEntry.of(lens) for name, lens in plan.cameras.items()},
        splits=splits,
        notes=notes + plan.notes,
        files=dict(files),
    )


def write_frames(scene: Scene, plan: Plan, out: Path, _: Advance) -> None:
    rows = [
        ImageRow(
            image=plan.image_path(series, view),
            camera=series.name,
            source=str(view.source),
            split="test" if view.test else "train",
            sigma_mm=view.sigma_mm,
            **pose_cells(view.world_from_cam[None], -plan.offset_m)[0],
        )
        for series, view in scene.views
    ]
    write_rows(out / "frames.csv", ImageRow, rows)
