"""The iphone folder of a released ScanNet++ scene: pose_intrinsic_imu.json, rgb.mkv and depth.bin."""

import re
from functools import partial

import numpy as np

from ingest.arrays import Floats, Ints
from ingest.phone import arkit_scanner
from ingest.phone.assemble import Log, assemble
from ingest.phone.depths import open_depth_files
from ingest.phone.packed import open_depth_bin
from ingest.phone.pictures import open_images
from ingest.phone.poses import from_arkit_axes, pinhole
from ingest.phone.recording import Imu, Recording
from ingest.phone.take import NUMBER, Directory, Take
from ingest.phone.text import as_object, as_rows, report_blanks, salvage_object
from ingest.phone.video import open_video

LOG = "pose_intrinsic_imu.json"
FRAME = rf"frame_{NUMBER}"
_EXPORTED = ("confidence", "undistorted_images", "undistorted_masks", "render_depth_undistorted")
"""What `capture export` adds to the released layout."""
FILES = {
    "": r"rgb(_mask)?\.(mkv|mp4)|depth\.bin|(pose_intrinsic_imu|exif)\.json",
    "colmap": r"(cameras|images|points3d)\.txt",
    "nerfstudio": r"transforms(_undistorted)?\.json",
    **dict.fromkeys(("rgb", "rgb_masks", "depth", "render_rgb", "render_depth"), rf"{FRAME}\.(jpg|png)"),
    **dict.fromkeys(_EXPORTED, rf"{FRAME}\.(jpg|png)"),
}


def logs(directory: Directory) -> list[str]:
    names = directory.files.keys()
    lost_log = "depth.bin" in names and names & {"rgb.mkv", "rgb.mp4"} and not arkit_scanner.logs(directory)
    return [LOG] if LOG in names or lost_log else []


def read(take: Take) -> Recording:
    log, numbers = _log(take)
    # The toolkit unpacks the video and the depth into folders, which stand in if the originals were then deleted.
    jpegs = take.directory.below("rgb").numbered(rf"{FRAME}\.jpg")
    pngs = take.directory.below("depth").numbered(rf"{FRAME}\.png")
    video = "rgb.mp4" if take.has("rgb.mp4") and not take.has("rgb.mkv") else "rgb.mkv"
    images = open_images(take, jpegs, "rgb") if jpegs and not take.has(video) else open_video(take, video)
    finish = partial(assemble, take, "ScanNet++", log, images, read_imu=partial(_imu, take))
    if pngs and not take.has("depth.bin"):
        return finish(open_depth_files(take, pngs, {}), numbers)
    return finish(open_depth_bin(take, log.image_size(images), len(log)), numbers)


def _imu(take: Take) -> Imu:
    entries = [as_object(entry) for entry in salvage_object(take, take.file(LOG))[0].values()]
    readings = [as_object(entry.get("imu")) for entry in entries]
    names = sorted({name for reading in readings for name in reading})
    times_s = as_rows([entry.get("timestamp") for entry in entries], 1)[:, 0]
    return times_s, {name: as_rows([reading.get(name) for reading in readings], 3) for name in names}


def _log(take: Take) -> tuple[Log, Ints]:
    file = take.file(LOG)
    content, _ = salvage_object(take, file)
    entries = {int(match[1]): as_object(entry) for key, entry in content.items() if (match := re.fullmatch(FRAME, key))}
    numbers = sorted(entries)

    def column(key: str, count: int) -> Floats:
        # The dataset's documentation has the keys in the plural.
        return as_rows([entries[number].get(key, entries[number].get(f"{key}s")) for number in numbers], count)

    times_s, lenses = column("timestamp", 1)[:, 0], column("intrinsic", 9).reshape(-1, 3, 3)
    poses = _odometry(column("pose", 16).reshape(-1, 4, 4), column("aligned_pose", 16).reshape(-1, 4, 4))
    log = Log(file.name, times_s, poses, pinhole(lenses))
    report_blanks(take, file.name, {"pose": poses, "timestamp": times_s, "intrinsics": lenses})
    return log, np.array(numbers, np.int64)


def _odometry(raw: Floats, aligned: Floats) -> Floats:
    """The phone's own track, which unlike the aligned one has not been scaled.

    Only the aligned poses are known to have OpenCV's camera axes. The two tracks differ by one rotation of the world,
    so they show whether the raw ones have ARKit's.
    """
    if np.isnan(raw).all():
        return aligned
    both = np.isfinite(raw + aligned).all(axis=(1, 2))
    if not both.any():
        return raw
    flipped = from_arkit_axes(raw)
    as_given, as_flipped = (
        (aligned[both, :3, :3] @ poses[both, :3, :3].mT).std(axis=0).max() for poses in (raw, flipped)
    )
    return flipped if 10 * as_flipped + 1e-4 < as_given else raw
