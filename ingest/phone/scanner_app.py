"""3D Scanner App's "All Data" export: a JSON file for each keyframe, and images and depth maps for some of them."""

import numpy as np

from ingest.phone.assemble import Log, assemble
from ingest.phone.depths import open_depth_files
from ingest.phone.pictures import open_images
from ingest.phone.poses import from_arkit_axes, pinhole
from ingest.phone.recording import Recording
from ingest.phone.take import NUMBER, Directory, Take
from ingest.phone.text import mentions, read_frame_files

FILES = {
    "": r"frame_\d+\.(json|jpg)|(depth|conf)_\d+\.png|thumb_\d+\.jpg|(info|annotations)\.json|world_map\.arkit"
    r"|export(_refined)?\.obj|textured_output\.(obj|mtl|jpg|png|usdz|glb)",
    # They are refined for the app's own mesh. Registration wants the phone's odometry as it was.
    "optimized_poses": r"frame_\d+\.json",
}
JSON, JPEG = rf"frame_{NUMBER}\.json", rf"frame_{NUMBER}\.jpg"
DEPTH, CONFIDENCE = rf"depth_{NUMBER}\.png", rf"conf_{NUMBER}\.png"
POSE = "cameraPoseARFrame"
NO_DEPTH = "3D Scanner App saves none in its high-res mode. Film again in its low-res LiDAR mode."


def logs(directory: Directory) -> list[str]:
    has_maps = directory.numbered(DEPTH) and directory.numbered(CONFIDENCE)
    return ["info.json"] if has_maps or any(mentions(file, POSE) for file in directory.numbered(JSON).values()) else []


def read(take: Take) -> Recording:
    cameras, jpegs, depth, confidence = map(take.directory.numbered, (JSON, JPEG, DEPTH, CONFIDENCE))
    numbers = np.array(sorted(cameras.keys() | jpegs.keys() | depth.keys()), np.int64)
    columns = read_frame_files(
        take,
        cameras,
        numbers,
        lambda number: take.directory.name_of(f"frame_{number:05d}.json"),
        {"time": 1, POSE: 16, "intrinsics": 9},
    )
    poses, lenses = columns[POSE].reshape(-1, 4, 4), columns["intrinsics"].reshape(-1, 3, 3)
    log = Log(take.name, columns["time"][:, 0], from_arkit_axes(poses), pinhole(lenses))
    images = open_images(take, jpegs, "frame_00000.jpg")
    depths = open_depth_files(take, depth, confidence)
    # The maps lie among the images, so a bad copy does not lose every one of them and nothing else.
    why_no_depth = None if depth or confidence else NO_DEPTH
    return assemble(take, "3D Scanner App", log, images, depths, numbers, why_no_depth=why_no_depth)
