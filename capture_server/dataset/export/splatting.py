"""The colmap and nerfstudio formats: the same undistorted images, described in two ways."""

from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath

from calibration.geometry.lens import Lens
from capture_server.dataset.export.files import Advance, Part, save_json, save_lines
from capture_server.dataset.export.models import colmap_model, frame_entry, intrinsics, shifted
from capture_server.dataset.export.pictures import depth_parts, pinhole_for, undistorted_part, width_for
from capture_server.dataset.export.scene import PhotoSeries, Plan, Scene, Series, View
from capture_server.result.ply import write_cloud

POINTS = 200_000
"""To start a splatting model from: about as many as COLMAP finds in a well-textured room."""
DEPTH = "depth/ holds the scan's distance along the optical axis as 16-bit PNG in millimetres; 0 is no surface."


def colmap(scene: Scene) -> Plan:
    poses = "sparse/0 holds cam_from_world with OpenCV's camera axes. test.txt there names the test images."
    return _plan(scene, _write_sparse, "masks/{}.jpg.png", poses)


def nerfstudio(scene: Scene) -> Plan:
    poses = "transform_matrix is world_from_cam with OpenGL's camera axes (y up, z back), in the world of points.ply."
    return _plan(scene, _write_transforms, "masks/{}.png", poses)


def _plan(
    scene: Scene, describe: Callable[[Scene, dict[str, Lens], Path, Advance], None], masks: str, poses: str
) -> Plan:
    pinholes = {series.name: pinhole_for(series, width_for(series, scene)) for series in scene.series}
    parts = []
    for series in scene.series:
        pinhole, stem = pinholes[series.name], _prefix(series) + "{}"
        parts.append(
            undistorted_part(series, pinhole, f"images/{stem}.jpg", masks.format(stem) if scene.masked else None)
        )
        parts += depth_parts(scene, series, {f"depth/{stem}.png": pinhole})
    parts.append(Part("Writing the cameras and points", 1, partial(describe, scene, pinholes)))
    conventions = {"poses": poses} | ({"depth": DEPTH} if scene.options.depth else {})
    # These trainers take one scene from one folder.
    folder = "." if scene.is_first else f"scenes/{scene.id}"

    def image_path(series: Series, view: View) -> str:
        return PurePosixPath(folder, _image(series, view)).as_posix()

    parts = [part.inside(folder) for part in parts]
    return Plan(parts, pinholes, image_path, conventions, scene.scan.trainer_offset_m, folder=folder)


def _prefix(series: Series) -> str:
    """Trainers tell images apart by their bare names, and a photo's stem has no dot."""
    return "" if isinstance(series, PhotoSeries) else f"{series.name}."


def _stem(series: Series, view: View) -> str:
    return _prefix(series) + view.stem


def _image(series: Series, view: View) -> str:
    return f"images/{_stem(series, view)}.jpg"


def _write_sparse(scene: Scene, pinholes: dict[str, Lens], out: Path, _: Advance) -> None:
    cameras = [
        (pinholes[series.name], {f"{_stem(series, view)}.jpg": view for view in series.views})
        for series in scene.series
    ]
    model, folder = colmap_model(scene.scan, cameras, POINTS, scene.scan.trainer_offset_m), out / "sparse/0"
    save_lines(folder / "test.txt", [name for _, views in cameras for name, view in views.items() if view.test])
    model.write_binary(folder)
    model.write_text(folder)


def _write_transforms(scene: Scene, pinholes: dict[str, Lens], out: Path, _: Advance) -> None:
    offset_m, masked, frames = scene.scan.trainer_offset_m, scene.masked, []
    for series, view in scene.views:
        frame = frame_entry(_image(series, view), view, shifted(view.world_from_cam, offset_m))
        frame |= {"depth_file_path": f"depth/{_stem(series, view)}.png"} if scene.options.depth else {}
        frame |= {"mask_path": f"masks/{_stem(series, view)}.png"} if masked else {}
        frames.append(frame | intrinsics(pinholes[series.name]))
    train = [_image(series, view) for series, view in scene.views if not view.test]
    test = [_image(series, view) for series, view in scene.views if view.test]
    # nerfstudio lets intrinsics at the top overrule each frame's own.
    shared = intrinsics(*pinholes.values()) if len(pinholes) == 1 else {"camera_model": "PINHOLE"}
    lists = {"train_filenames": train, "val_filenames": test or train, "test_filenames": test or train}
    save_json(out / "transforms.json", shared | lists | {"ply_file_path": "points.ply", "frames": frames})
    xyz_m, normal, rgb = scene.scan.points(POINTS)
    write_cloud(out / "points.ply", len(xyz_m), [(xyz_m - offset_m, normal, rgb)])
