"""Exports as their users read them, and the simulator's truth to hold them against. None of it is the product's."""

import csv
import hashlib
import json

import av
import cv2
import lz4.block
import numpy as np
import pycolmap
from scipy.spatial.transform import Rotation

OPENGL = np.diag([1.0, -1, -1, 1])


def table(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def load(path):
    return json.loads(path.read_bytes())


def picture(path):
    return cv2.imread(str(path), cv2.IMREAD_UNCHANGED)


def frames_of(video, pixels="bgr24"):
    with av.open(str(video), options={"ignore_editlist": "1"}) as container:
        return [frame.to_ndarray(format=pixels) for frame in container.decode(video=0)]


def depth_frames(path):
    frames = []
    with path.open("rb") as file:
        while length := file.read(4):
            block = lz4.block.decompress(file.read(int.from_bytes(length, "little")), 192 * 256 * 2)
            frames.append(np.frombuffer(block, "<u2").reshape(192, 256))
    return frames


def pose_of(row):
    pose = np.eye(4)
    pose[:3, :3] = Rotation.from_quat([float(row[f"q{axis}"]) for axis in "xyzw"]).as_matrix()
    pose[:3, 3] = [float(row[f"t{axis}"]) for axis in "xyz"]
    return pose


def colmap_pose(image):
    return np.linalg.inv(np.r_[image.cam_from_world().matrix(), [[0, 0, 0, 1]]])


def camera_of(entry):
    """From the keys of a transforms.json."""
    extra = {"PINHOLE": [], "OPENCV": ["k1", "k2", "p1", "p2"], "OPENCV_FISHEYE": ["k1", "k2", "k3", "k4"]}
    params = [entry[key] for key in ["fl_x", "fl_y", "cx", "cy", *extra[entry["camera_model"]]]]
    return pycolmap.Camera(model=entry["camera_model"], width=entry["w"], height=entry["h"], params=params)


def ply_points(path, columns="xyz"):
    header, _, body = path.read_bytes().partition(b"end_header\n")
    kinds = {"double": "<f8", "float": "<f4", "uchar": "u1"}
    lines = [line.split() for line in header.decode().splitlines()]
    fields = [(line[2], kinds[line[1]]) for line in lines if line[0] == "property" and line[1] != "list"]
    vertices = np.frombuffer(body, fields, next(int(line[2]) for line in lines if line[0] == "element"))
    return np.column_stack([vertices[column] for column in columns])


def assert_complete(folder):
    """The manifest lists exactly what is there."""
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("[!.]*") if p.is_file()}
    listed = load(files.pop("manifest.json"))["files"]
    found = {name: hashlib.sha256(path.read_bytes()).hexdigest() for name, path in files.items()}
    assert found == {name: entry["sha256"] for name, entry in listed.items()}


def half_mask(path, size):
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), np.tile(np.where(np.arange(size[0]) < size[0] // 2, 0, 255).astype(np.uint8), (size[1], 1)))


def assert_left_half_hidden(image, mask):
    middle = image.shape[1] // 2
    assert not mask[:, : middle - 5].any() and mask[:, middle + 10 :].all()
    assert np.abs(image[:, : middle - 20].astype(int) - (255, 0, 255)).max() < 12
    assert np.abs(image[:, middle + 20 :].astype(int) - (255, 0, 255)).mean() > 40


class Truth:
    def __init__(self, room):
        facts = load(room / "truth/facts.json")
        self.capture, self.video = room / "capture", frames_of(room / "capture/iphone/rgb.mp4")
        self.lens, self.phone_lens = pycolmap.Camera(**facts["lens"]), pycolmap.Camera(**facts["phone_lens"])
        self.rows = {row["name"]: row for row in table(room / "truth/dslr.csv")}
        self.rows |= {row["frame"]: row for row in table(room / "truth/iphone.csv")}

    def misfit_px(self, source, image, camera, world_from_cam, xyz_m, depth_mm=None):
        """How far from their projections the exported image shows the scan's points: the root mean square.

        Each point's look is taken from the capture, at the place where the true camera saw it.
        """
        size = np.array([camera.width, camera.height])
        assert image.shape[1::-1] == tuple(size)
        points = (xyz_m - world_from_cam[:3, 3]) @ world_from_cam[:3, :3]
        pixels = camera.img_from_cam(points) - 0.5
        inside = (points[:, 2] > 0.3 * np.linalg.norm(points, axis=1)) & ((pixels > 12) & (pixels < size - 12)).all(1)
        points, pixels = points[inside], pixels[inside].astype(np.float32)
        columns, rows = pixels.round().astype(int).T
        if depth_mm is None:  # The nearest point around each pixel will do.
            nearest = np.full(size[::-1], 60.0, np.float32)
            np.minimum.at(nearest, (rows, columns), points[:, 2])
            z_m = cv2.erode(nearest, np.ones((9, 9), np.uint8))
        else:
            z_m = depth_mm / 1000
            assert np.median(np.abs(z_m[rows, columns] - points[:, 2])) < 0.01
        expected = self._seen(source, camera, world_from_cam, z_m)
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        expected = np.where(z_m > 0, expected, grey)  # Or a hole in the scan would draw the flow of points near it.
        texture = np.minimum(*(cv2.cornerMinEigenVal(each, 9)[rows, columns] for each in (grey, expected)))
        solid = cv2.erode(z_m, np.ones((15, 15), np.uint8))[rows, columns] > 0.9 * points[:, 2]
        start = pixels[np.argsort(-texture * solid)[:100]]
        found = cv2.calcOpticalFlowPyrLK(expected, grey, start, None, winSize=(15, 15), maxLevel=2)[0]
        return np.sqrt(np.mean(np.sum((found - start) ** 2, axis=1)))

    def _seen(self, source, camera, world_from_cam, z_m):
        is_frame = source.isdigit()
        original = (
            self.video[int(source)]
            if is_frame
            else cv2.imread(str(self.capture / "dslr" / source), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
        )
        grid = np.mgrid[: camera.height, : camera.width][::-1].reshape(2, -1).T + 0.5
        points = np.c_[camera.cam_from_img(grid), np.ones(len(grid))] * z_m.reshape(-1, 1)
        true_from_cam = np.linalg.inv(pose_of(self.rows[source])) @ world_from_cam
        lens = self.phone_lens if is_frame else self.lens
        pixels = lens.img_from_cam(points @ true_from_cam[:3, :3].T + true_from_cam[:3, 3]) - 0.5
        places = np.nan_to_num(pixels).astype(np.float32).reshape(camera.height, camera.width, 2)
        return cv2.remap(cv2.cvtColor(original, cv2.COLOR_BGR2GRAY), places, None, cv2.INTER_LINEAR)

    def assert_lands(self, source, *view):
        assert self.misfit_px(source, *view) < (3 if source.isdigit() else 0.5), source
