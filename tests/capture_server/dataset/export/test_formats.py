import io
import os
import struct
import sys
from importlib.util import find_spec

import cv2
import lz4.block
import numpy as np
import pycolmap
import pytest
from PIL import Image
from scipy.spatial import KDTree

from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.run import ExportInputs, export
from ingest.capture import open_capture
from ingest.findings import InputError
from tests.capture_server.dataset.export.readers import (
    OPENGL,
    assert_complete,
    camera_of,
    colmap_pose,
    frames_of,
    load,
    picture,
    ply_points,
    pose_of,
    table,
)

RELEASE_AXES = np.array([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1]])
SOME = slice(None, None, 4)


@pytest.fixture(scope="module")
def scene(scannetpp):
    return scannetpp / "data" / (scannetpp / "splits/nvs_sem_train.txt").read_text().strip()


@pytest.fixture(scope="module")
def cloud(scene):
    return ply_points(scene / "scans/pc_aligned.ply")[::5]


def sources(out):
    return {row["image"]: row["source"] for row in table(out / "frames.csv")}


def test_colmap(result, truth, tmp_path):
    export(ExportInputs(result), tmp_path, ExportOptions(format="colmap"))
    assert_complete(tmp_path)
    model, source = pycolmap.Reconstruction(tmp_path / "sparse/0"), sources(tmp_path)
    points = np.array([point.xyz for point in model.points3D.values()])
    assert {camera.model.name for camera in model.cameras.values()} == {"PINHOLE"}
    assert {f"images/{image.name}" for image in model.images.values()} == source.keys()
    ok = {row["name"] for row in table(result / "dslr/frames.csv") if row["status"] == "ok"}
    ok_frames = {row["frame"] for row in table(result / "iphone/frames.csv") if row["status"] == "ok"}
    assert ok < set(source.values()) < ok | ok_frames
    model.update_point_3d_errors()
    assert model.compute_num_observations() > 1000 and model.compute_mean_reprojection_error() < 1e-3
    for _, image in sorted(model.images.items())[SOME]:
        view = picture(tmp_path / "images" / image.name), image.camera, colmap_pose(image), points
        depth = picture((tmp_path / "depth" / image.name).with_suffix(".png"))
        truth.assert_lands(source[f"images/{image.name}"], *view, depth)


def test_nerfstudio(result, truth, tmp_path):
    export(ExportInputs(result), tmp_path, ExportOptions(format="nerfstudio"))
    meta, source = load(tmp_path / "transforms.json"), sources(tmp_path)
    assert "fl_x" not in meta, "it would overrule the frames' own"
    assert sorted(meta["train_filenames"] + meta["test_filenames"]) == sorted(source)
    points = ply_points(tmp_path / meta["ply_file_path"])
    for frame in meta["frames"][1:][SOME]:
        image, depth = picture(tmp_path / frame["file_path"]), picture(tmp_path / frame["depth_file_path"])
        view = image, camera_of(frame), frame["transform_matrix"] @ OPENGL, points, depth
        truth.assert_lands(source[frame["file_path"]], *view)
        assert frame["sigma_mm"] > 0


def test_the_measure_notices_half_a_pixel(scene, cloud, truth):
    image = pycolmap.Reconstruction(scene / "dslr/colmap").images[1]
    camera = pycolmap.Camera(
        **{**image.camera.todict(), "params": image.camera.params + 0.5 * np.isin(range(8), (2, 3))}
    )
    depth = picture((scene / "dslr/render_depth" / image.name).with_suffix(".png"))
    view = picture(scene / "dslr/resized_images" / image.name), camera, colmap_pose(image), cloud, depth
    assert truth.misfit_px(image.name, *view) > 0.5


def test_scannetpp_photos(scannetpp, scene, cloud, truth):
    assert_complete(scannetpp)
    folder = scene / "dslr"
    model, lists = pycolmap.Reconstruction(folder / "colmap"), load(folder / "train_test_lists.json")
    assert [line[0] for line in (folder / "colmap/cameras.txt").read_text().splitlines()] == list("###1")
    assert lists["test"] and sorted(lists["train"] + lists["test"]) == sorted(i.name for i in model.images.values())
    for file, images, depths in (
        ("transforms", "resized_images", "render_depth"),
        ("transforms_undistorted", "resized_undistorted_images", "render_depth_undistorted"),
    ):
        meta = load(folder / f"nerfstudio/{file}.json")
        assert [frame["file_path"] for frame in meta["test_frames"]] == lists["test"]
        for frame in meta["test_frames"] + meta["frames"][SOME]:
            name, pose = frame["file_path"], RELEASE_AXES @ frame["transform_matrix"] @ OPENGL
            np.testing.assert_allclose(pose, colmap_pose(model.find_image_with_name(name)), atol=1e-6)
            depth = picture(folder / depths / frame["mask_path"])
            truth.assert_lands(name, picture(folder / images / name), camera_of(meta), pose, cloud, depth)
            for masks in ("original_anon_masks", "resized_anon_masks", "resized_undistorted_masks"):
                assert picture(folder / masks / frame["mask_path"]).min() == 255
    np.testing.assert_allclose(camera_of(load(folder / "nerfstudio/transforms.json")).params, model.cameras[1].params)
    for name in lists["train"]:
        assert np.array_equal(
            cv2.imread(str(folder / "original_images" / name)), picture(truth.capture / "dslr" / name)
        )


def test_undistorted_photos_are_the_toolkits(scannetpp, scene):
    """The steps of its dslr/undistort.py, which reads the split lists that its stock config names."""
    listed = [(scannetpp / f"splits/{split}.txt").read_text().split() for split in ("nvs_sem_train", "nvs_sem_val")]
    assert listed == [[scene.name], []]
    shot, ours = (load(scene / f"dslr/nerfstudio/transforms{kind}.json") for kind in ("", "_undistorted"))
    matrix = np.array([[shot["fl_x"], 0, shot["cx"]], [0, shot["fl_y"], shot["cy"]], [0, 0, 1]])
    distortion, size = np.array([shot[f"k{n}"] for n in range(1, 5)]), (shot["w"], shot["h"])
    new = cv2.fisheye.estimateNewCameraMatrixForUndistortRectify(matrix, distortion, size, np.eye(3), balance=0.0)
    new[:2, 2] = np.divide(size, 2)
    assert [ours[key] for key in ("fl_x", "fl_y", "cx", "cy")] == pytest.approx([*new.diagonal()[:2], *new[:2, 2]])
    maps = cv2.fisheye.initUndistortRectifyMap(matrix, distortion, np.eye(3), new, size, cv2.CV_32FC1)
    for frame in shot["frames"][SOME]:
        resized, exported = (
            picture(scene / f"dslr/resized{kind}_images" / frame["file_path"]) for kind in ("", "_undistorted")
        )
        assert cv2.PSNR(exported, cv2.remap(resized, *maps, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT_101)) > 35


def test_scannetpp_phone(scene, cloud, result, truth):
    folder, rows = scene / "iphone", table(result / "iphone/frames.csv")
    video, log = frames_of(folder / "rgb.mkv"), load(folder / "pose_intrinsic_imu.json")
    assert np.array_equal(video, truth.video)
    assert [(key, entry["status"]) for key, entry in log.items()] == [
        (f"frame_{n:06d}", row["status"]) for n, row in enumerate(rows)
    ]
    assert list(map(float, load(folder / "exif.json"))) == [entry["timestamp"] for entry in log.values()]
    assert np.array_equal(frames_of(folder / "rgb_mask.mkv", "gray"), np.full(np.shape(video)[:3], 255))
    for _, image in sorted(pycolmap.Reconstruction(folder / "colmap").images.items())[SOME]:
        stem = image.name.removesuffix(".jpg")
        frame, entry, depth = int(stem[6:]), log[stem], picture(folder / f"render_depth/{stem}.png")
        truth.assert_lands(str(frame), video[frame], image.camera, colmap_pose(image), cloud, depth)
        np.testing.assert_allclose(entry["aligned_pose"], colmap_pose(image), atol=1e-6)
        assert entry["status"] == "ok" and entry["intrinsic"][0][2] == pytest.approx(float(rows[frame]["cx"]) - 0.5)
    with (folder / "depth.bin").open("rb") as file:
        for frame in range(len(video)):
            block = lz4.block.decompress(file.read(*struct.unpack("<I", file.read(4))), 192 * 256 * 2)
            assert block == picture(truth.capture / f"iphone/depth/{frame:06d}.png").tobytes()
        assert not file.read()
    confidence = picture(truth.capture / "iphone/confidence/000007.png")
    assert np.array_equal(picture(folder / "confidence/frame_000007.png"), confidence)


def test_an_export_is_a_capture_again(scene, truth, tmp_path):
    capture = open_capture(scene, tmp_path)
    assert {photo.path.parent.name for photo in capture.photos} == {"original_images"}
    assert [len(recording) for recording in capture.recordings] == [len(truth.video)]


@pytest.mark.parametrize("prefix", ["", "resized_"])
def test_panoramas_lie_on_the_cloud(scene, cloud, prefix):
    surface = KDTree(cloud)
    for number, pose in enumerate(np.array(load(scene / "scans/scanner_poses.json"))):
        r, a, e = (picture(scene / f"panocam/{prefix}{kind}/{number}.png") / 1000 for kind in ("depth", "azim", "elev"))
        assert picture(scene / f"panocam/{prefix}images/{number}.jpg").shape == (*r.shape, 3)
        assert np.median(np.diff(e, axis=0)) > 0 > np.median(np.diff(a, axis=1)), "upside down or mirrored"
        points = np.stack([r * np.sin(e) * np.cos(a), r * np.sin(e) * np.sin(a), r * np.cos(e)], -1)[r > 0][::97]
        assert np.percentile(surface.query(points @ pose[:3, :3].T + pose[:3, 3])[0], 90) < 0.03


def test_the_manifest_states_splits_and_fields_of_view(scannetpp):
    manifest, rows = load(scannetpp / "manifest.json"), table(scannetpp / "frames.csv")
    train, test = (
        np.array([pose_of(row) for row in rows if (row["camera"], row["split"]) == ("dslr", split)])
        for split in ("train", "test")
    )
    distances_m, nearest = KDTree(train[:, :3, 3]).query(test[:, :3, 3])
    angles = [
        np.linalg.norm(cv2.Rodrigues(a[:3, :3].T @ b[:3, :3])[0]) for a, b in zip(test, train[nearest], strict=True)
    ]
    stated = next(each for each in manifest["splits"] if each["split"] == "test")
    assert stated["distance_m"] == pytest.approx(distances_m.mean(), abs=1e-3)
    assert stated["angle_deg"] == pytest.approx(np.degrees(angles).mean(), abs=1e-2)
    pinhole = manifest["cameras"]["dslr undistorted"]
    across = 2 * np.degrees(np.arctan(pinhole["width"] / 2 / pinhole["params"][0]))
    assert pinhole["fov_deg"]["horizontal"] == pytest.approx(across, abs=0.01)


@pytest.mark.skipif(not find_spec("torch") and os.environ.get("CI") != "true", reason="needs the mvsplat extra")
def test_mvsplat(result, cloud, truth, tmp_path):
    import torch

    export(ExportInputs(result), tmp_path, ExportOptions(format="mvsplat"))
    rows, index, used = table(tmp_path / "frames.csv"), load(tmp_path / "evaluation_index.json"), 0
    for split in ("train", "test"):
        for key, chunk in load(tmp_path / split / "index.json").items():
            (example,) = [each for each in torch.load(tmp_path / split / chunk) if each["key"] == key]
            assert example["cameras"].dtype == torch.float32
            views = []
            for jpeg, numbers, row in zip(*(example[k] for k in ("images", "cameras", "timestamps")), strict=True):
                image = np.array(Image.open(io.BytesIO(jpeg.numpy().tobytes())))[..., ::-1].copy()
                fx, fy, cx, cy = numbers[:4].tolist()
                assert (cx, cy) == (0.5, 0.5) and 2 * np.degrees(np.arctan(0.5 / fx)) < 100
                camera = pycolmap.Camera(model="PINHOLE", width=640, height=360, params=[640 * fx, 360 * fy, 320, 180])
                pose = np.linalg.inv(np.r_[numbers[6:].numpy().reshape(3, 4), [[0, 0, 0, 1]]])
                views.append((rows[row]["source"], image, camera, pose, cloud))
            for view in views[SOME]:
                truth.assert_lands(*view)
            splits = [rows[row]["split"] for row in example["timestamps"]]
            if split == "train":
                assert set(splits) == {"train"}
            elif index[key]:
                assert [splits[n] for n in index[key]["context"] + index[key]["target"]] == ["train", "train", "test"]
                a, b = (in_view(*views[n][2:]) for n in index[key]["context"])
                assert (a & b).sum() > 0.4 * max(a.sum(), b.sum())
                used += 1
    assert used


def in_view(camera, pose, cloud):
    pixels = camera.img_from_cam((cloud - pose[:3, 3]) @ pose[:3, :3])
    return ((pixels > 0) & (pixels < (camera.width, camera.height))).all(1)


def test_mvsplat_without_pytorch_names_the_extra(result, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=r"\.\[mvsplat\]"):
        export(ExportInputs(result), tmp_path / "out", ExportOptions(format="mvsplat"))
    assert not (tmp_path / "out").exists()
