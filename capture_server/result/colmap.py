"""Placed images as a COLMAP model."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

import pycolmap

from calibration.geometry.lens import from_camera, to_camera
from calibration.geometry.poses import inverse
from capture_server.result.lenses import photo_lens
from capture_server.result.tables import PhotoRow, poses_of
from ingest.arrays import Floats


def colmap_name(name: str) -> str:
    """COLMAP's text files end a name at the first white space, so that and % are percent-encoded, as in a URL."""
    return re.sub(r"[\s\x00-\x1f%]", lambda match: quote(match[0]), name)


def model_of(
    cameras: Mapping[int, pycolmap.Camera], images: Iterable[tuple[str, int, Floats]]
) -> pycolmap.Reconstruction:
    """Each image is a name, a camera's id and `world_from_cam`. Their ids count from 1."""
    model = pycolmap.Reconstruction()
    for camera_id, camera in cameras.items():
        camera.camera_id = camera_id
        model.add_camera_with_trivial_rig(camera)
    for image_id, (name, camera_id, world_from_cam) in enumerate(images, 1):
        image = pycolmap.Image(name=colmap_name(name), camera_id=camera_id, image_id=image_id)
        model.add_image_with_trivial_frame(image, pycolmap.Rigid3d(inverse(world_from_cam)[:3]))
    return model


def write_model(folder: Path, cameras: Mapping[int, pycolmap.Camera], photos: Sequence[PhotoRow]) -> None:
    """A photo with a principal point of its own gets a camera of its own, after those given."""
    listed, images = dict(cameras), []
    for photo, world_from_cam in zip(photos, poses_of(photos), strict=True):
        camera_id = photo.camera_id or 0
        if photo.cx is not None:
            lens = photo_lens(from_camera(cameras[camera_id]), photo)
            camera_id = max(listed) + 1
            listed[camera_id] = to_camera(lens)
        images.append((photo.name, camera_id, world_from_cam))
    folder.mkdir(parents=True, exist_ok=True)
    model_of(listed, images).write_text(folder)
