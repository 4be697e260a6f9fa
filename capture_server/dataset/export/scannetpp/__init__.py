"""The layout in which ScanNet++ is released."""

from functools import partial

import numpy as np

from calibration.geometry.lens import Lens
from capture_server.dataset.export.scannetpp import dslr, iphone, scans
from capture_server.dataset.export.scene import PhotoSeries, Plan, Scene, Series, View

CONVENTIONS = {
    "colmap": "cam_from_world with OpenCV's camera axes, for resized_images and for the frames of rgb.mkv.",
    "original_intrinsics.json": "Each original image's own camera. Its principal point moves with a stabilised sensor. "
    "All other images are resampled to the one camera of the model.",
    "nerfstudio": "As in the release, transform_matrix is A @ world_from_cam @ diag(1, -1, -1, 1), where A takes "
    "(x, y, z) to (y, x, -z). So these poses do not overlay the mesh.",
    "render_depth": "The scan's distance along the optical axis as 16-bit PNG in millimetres; 0 is no surface. "
    "render_depth_undistorted is the same for the undistorted images.",
    "pose_intrinsic_imu.json": "One entry for each frame of rgb.mkv. Use only those whose status is ok. aligned_pose "
    "(refined) and pose (the phone's own) are world_from_cam with OpenCV's camera axes, or null. Only here is the "
    "centre of the first pixel (0, 0), as in ARKit.",
    "depth.bin": "For each frame a 4-byte little-endian length, then a raw LZ4 block of 192 x 256 uint16 millimetres.",
    "confidence": "The phone's confidence in its depth: 0 low, 1 medium, 2 high.",
    "panocam": "Thousandths of: range in metres, azimuth from +x towards +y, and elevation from +z, both in radians, "
    "in the frame of the station whose place in scanner_poses.json is the file's name.",
}


def scannetpp(scene: Scene) -> Plan:
    parts = scans.parts(scene)
    cameras: dict[str, Lens] = {}
    for series in scene.series:
        lens, pinhole = dslr.lenses(scene, series)
        cameras |= {f"{series.name} as shot": series.lens, series.name: lens, f"{series.name} undistorted": pinhole}
        if isinstance(series, PhotoSeries):
            parts += dslr.image_parts(scene, series)
        else:
            parts += [*iphone.stream_parts(scene, series), dslr.undistorted_images(scene, series)]
        parts += dslr.posed_parts(scene, series)
    folder = f"data/{scene.id}"
    parts = [part.inside(folder) for part in parts]
    return Plan(parts, cameras, partial(_image, scene), CONVENTIONS, np.zeros(3), folder=folder)


def _image(scene: Scene, series: Series, view: View) -> str:
    return f"data/{scene.id}/{dslr.undistorted_folder(series)}_images/{view.stem}{series.suffix}"
