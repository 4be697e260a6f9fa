"""What the 3D view draws: the scan as PLY, and the cameras in the floor plan's frame."""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from calibration.geometry.poses import inverse
from calibration.scan.voxels import LEVELS
from capture_server.qa.chart import Shot
from capture_server.qa.overlay import Scene
from capture_server.result import Result
from capture_server.result.coverage import FloorPlan
from capture_server.result.ply import write_mesh
from capture_server.result.tables import poses_of
from capture_server.service.web.viewer import Viewer

MOST_POINTS = 400_000
"""Six megabytes, which a phone still turns smoothly."""


def model_ply(result: Result, scene: Scene) -> bytes:
    """The light mesh, or until there is one the surface's points in the same form."""
    if result.light_mesh:
        return result.light_mesh.read_bytes()
    surface = scene.scan.surface
    nodes = next(nodes for nodes in map(surface.level, range(LEVELS)) if nodes.stop - nodes.start <= MOST_POINTS)
    with TemporaryDirectory() as folder:
        points = surface.xyz_m[nodes], surface.rgb[nodes], np.empty((0, 3), int)
        write_mesh(path := Path(folder, "points.ply"), [points], scene.scan.origin_m)
        return path.read_bytes()


def layout_of(viewer: Viewer, scene: Scene, plan: FloorPlan, link: Callable[[Shot], str]) -> dict[str, Any]:
    plan_from_world = inverse(np.array(plan.world_from_plan))
    photos = [row for row in viewer.photos if row.tx is not None]
    cameras = (plan_from_world @ poses_of(photos))[:, :3].round(3)
    tracks = []
    for take in viewer.takes.values():
        for piece in take.pieces():
            row, title, shot = take.describe(piece)
            frames = np.linspace(max(piece[0] - 1, 0), piece[-1], 6).round().astype(int)
            if rows := [take.rows[frame] for frame in frames if take.rows[frame].tx is not None]:
                points = plan.on_plan(poses_of(rows)[:, :3, 3]).round(3).tolist()
                tracks.append({"points": points, "ok": row.status == "ok", "title": title, "url": link(shot)})
    return {
        "planFromWorld": plan_from_world[:3].tolist(),
        "sizeM": [len(plan.rows[0]) * plan.cell_m, len(plan.rows) * plan.cell_m],
        "areaM2": float(scene.scan.surface.area_m2[0]),
        "stations": [plan.on_plan(np.array(spot.xyz_m)).round(3).tolist() for spot in plan.stations],
        "photos": [
            {"pose": pose.tolist(), "ok": row.status == "ok", "title": row.name, "url": link(Shot(row.name))}
            for row, pose in zip(photos, cameras, strict=True)
        ],
        "tracks": tracks,
    }
