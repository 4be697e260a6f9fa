"""The placed photos as a COLMAP model."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pycolmap

from calibration.poses import inverse
from capture_server.result.tables import PhotoRow, poses_of


def write_model(folder: Path, cameras: Mapping[int, pycolmap.Camera], photos: Sequence[PhotoRow]) -> None:
    model = pycolmap.Reconstruction()
    for camera_id, camera in cameras.items():
        camera.camera_id = camera_id
        model.add_camera_with_trivial_rig(camera)
    for image_id, (photo, cam_from_world) in enumerate(zip(photos, inverse(poses_of(photos)), strict=True), 1):
        image = pycolmap.Image(name=photo.name, camera_id=photo.camera_id, image_id=image_id)
        model.add_image_with_trivial_frame(image, pycolmap.Rigid3d(cam_from_world[:3]))
    folder.mkdir(parents=True, exist_ok=True)
    model.write_text(folder)
