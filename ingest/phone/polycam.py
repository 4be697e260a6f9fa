"""Polycam's raw export: an image, a camera and a depth map for each keyframe, named by its time in microseconds."""

import numpy as np

from ingest.phone.assemble import Log, assemble
from ingest.phone.depths import open_depth_files
from ingest.phone.pictures import open_images
from ingest.phone.poses import from_arkit_axes
from ingest.phone.recording import Recording
from ingest.phone.take import NUMBER, Directory, Take
from ingest.phone.text import mentions, read_frame_files

KINDS = ("images", "cameras", "corrected_images", "corrected_cameras", "depth", "confidence")
FILES = {"": r"raw\.glb|mesh_info\.json|polycam\.mp4|thumbnail\.jpg"}
JSON, JPEG, PNG = rf"{NUMBER}\.json", rf"{NUMBER}\.jpe?g", rf"{NUMBER}\.png"
POSE = [f"t_{row}{column}" for row in range(3) for column in range(4)]
LENS = ["fx", "fy", "cx", "cy"]


def logs(directory: Directory) -> list[str]:
    keyframes = directory.below("keyframes")
    signs = {"cameras": JSON, "corrected_cameras": JSON, "depth": PNG}
    if any(keyframes.below(kind).numbered(pattern) for kind, pattern in signs.items()):
        return ["keyframes"]
    # The keyframes folder may have been handed over alone, or under another name.
    cameras = directory.below("cameras").numbered(JSON).values()
    is_part = directory.name.lower().rpartition("/")[2] == "keyframes"
    return ["cameras"] if not is_part and any(mentions(file, *POSE) for file in cameras) else []


def read(take: Take) -> Recording:
    top = "keyframes/" if take.log == "keyframes" else ""
    take.claim({top + kind: r"\d+\.(jpe?g|json|png)" for kind in KINDS})
    keyframes = take.directory.below(top)
    # The corrected set is often incomplete and lies in another world, so it is used only in place of the raw one.
    has_raw, has_corrected = (
        keyframes.below(f"{prefix}cameras").files and keyframes.below(f"{prefix}images").files
        for prefix in ("", "corrected_")
    )
    prefix = "corrected_" if has_corrected and not has_raw else ""
    folder = keyframes.below(f"{prefix}cameras")
    cameras, jpegs = folder.numbered(JSON), keyframes.below(f"{prefix}images").numbered(JPEG)
    times_us = np.array(sorted(cameras.keys() | jpegs.keys()), np.int64)
    columns = read_frame_files(
        take, cameras, times_us, lambda time_us: folder.name_of(f"{time_us}.json"), dict.fromkeys(POSE + LENS, 1)
    )
    poses = np.tile(np.eye(4), (len(times_us), 1, 1))
    poses[:, :3] = np.hstack([columns[key] for key in POSE]).reshape(-1, 3, 4)
    log = Log(folder.name, times_us / 1e6, from_arkit_axes(poses), np.hstack([columns[key] for key in LENS]))
    depth, confidence = (keyframes.below(kind).numbered(PNG) for kind in ("depth", "confidence"))
    images = open_images(take, jpegs, f"{top}images")
    depths = open_depth_files(take, depth, confidence, highest_confidence=255)
    return assemble(take, "Polycam", log, images, depths, times_us)
