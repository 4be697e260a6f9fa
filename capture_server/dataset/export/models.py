"""Cameras and poses as COLMAP and nerfstudio store them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pycolmap

from calibration.geometry.lens import (
    CX,
    CY,
    FISHEYE,
    FX,
    FY,
    K1,
    K2,
    K3,
    K4,
    P1,
    P2,
    WIDTH,
    Lens,
    pixels_of,
    size_of,
    to_camera,
)
from calibration.geometry.poses import inverse, transform
from capture_server.dataset.export.scene import View
from capture_server.dataset.privacy.scan import OutgoingScan
from capture_server.result.colmap import model_of
from ingest.arrays import Floats
from ingest.parallel import parallel_map

TRACKED_POINTS = 5000
"""Points whose sightings are listed, for tools that pair images by them. All would make the files a gigabyte."""
OPENCV_FROM_OPENGL = np.diag([1.0, -1, -1, 1])

Placed = tuple[Lens, dict[str, View]]
"""A camera, and its views by the names of their images."""


def colmap_model(
    scan: OutgoingScan, cameras: Sequence[Placed], points: int, offset_m: Floats
) -> pycolmap.Reconstruction:
    """With up to so many points of the scan."""
    images = [(name, n, lens, view) for n, (lens, views) in enumerate(cameras, 1) for name, view in views.items()]
    model = model_of(
        {n: to_camera(lens) for n, (lens, _) in enumerate(cameras, 1)},
        [(name, n, shifted(view.world_from_cam, offset_m)) for name, n, _, view in images],
    )
    xyz_m, _, rgb = scan.points(points)
    tracked, tracks = xyz_m[:TRACKED_POINTS], [pycolmap.Track() for _ in xyz_m]
    sightings = parallel_map(lambda image: scan.glimpse(image[2], image[3].world_from_cam).sees(tracked), images)
    for image_id, ((_, _, lens, view), seen) in enumerate(zip(images, sightings, strict=True), 1):
        ahead = transform(inverse(view.world_from_cam), tracked)
        seen &= ahead[:, 2] > 0  # COLMAP's models see nothing else.
        model.image(image_id).points2D = [pycolmap.Point2D(pixel) for pixel in pixels_of(lens, ahead[seen])]
        for index, point in enumerate(np.flatnonzero(seen).tolist()):
            tracks[point].add_element(image_id, index)
    for place, track, colour in zip(xyz_m - offset_m, tracks, rgb, strict=True):
        model.point3D(model.add_point3D(place, track, colour)).error = 0
    return model


def shifted(world_from_cam: Floats, offset_m: Floats) -> Floats:
    """The pose in the export's coordinates, which are the world's less `offset_m`."""
    pose = world_from_cam.copy()
    pose[:3, 3] -= offset_m
    return pose


def intrinsics(lens: Lens) -> dict[str, Any]:
    """As transforms.json names them."""
    model = "OPENCV_FISHEYE" if lens[FISHEYE] else "OPENCV" if lens[K1:WIDTH].any() else "PINHOLE"
    slots = {"fl_x": FX, "fl_y": FY, "cx": CX, "cy": CY, "k1": K1, "k2": K2, "k3": K3, "k4": K4}
    slots |= {"p1": P1, "p2": P2} if model == "OPENCV" else {}
    width, height = size_of(lens)
    return {name: float(lens[slot]) for name, slot in slots.items()} | {"w": width, "h": height, "camera_model": model}


def frame_entry(file: str, view: View, world_from_cam: Floats) -> dict[str, Any]:
    matrix = world_from_cam @ OPENCV_FROM_OPENGL
    return {"file_path": file, "transform_matrix": matrix.tolist(), "sigma_mm": view.sigma_mm}
