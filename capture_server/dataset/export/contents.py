"""What an export says of its images: the splits in its manifest, and frames.csv."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel

from capture_server.dataset.export.choose import to_nearest
from capture_server.dataset.export.files import Advance
from capture_server.dataset.export.manifest import MASKS, PIXELS, CameraEntry, ExportManifest, FileEntry
from capture_server.dataset.export.options import SplitEntry
from capture_server.dataset.export.scene import Plan, Scene
from capture_server.result.tables import Measured, Pose, pose_cells, write_rows

CONVENTIONS = {
    "world": "The laser scan's own frame, in metres, less world_offset_m.",
    "pixels": PIXELS,
    "masks": MASKS,
    "frames.csv": "Every posed image, with world_from_cam in OpenCV's camera axes (x right, y down, z forward). "
    "sigma_mm is the expected distance of its position from the true one.",
}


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
