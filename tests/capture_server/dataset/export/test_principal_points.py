"""A photo whose sensor was shifted exports like the same photo without the shift."""

import hashlib

import cv2
import numpy as np
import pytest

from calibration.geometry.lens import CX, CY
from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.run import ExportInputs, export
from capture_server.dataset.export.undistort import Target, undistort
from capture_server.result import Result
from capture_server.result.folder import link_tree
from capture_server.result.review import Review
from capture_server.result.tables import PhotoRow, write_rows
from tests.capture_server.dataset.export.readers import camera_of, load, picture, ply_points

SHIFT_PX = np.array([9, -6])


@pytest.fixture(scope="module")
def shifted(own_result, scannetpp, room, ok, tmp_path_factory):
    """A result and capture in which the second photo, and a mask of its top left corner, moved with the sensor."""
    top = tmp_path_factory.mktemp("shifted")
    link_tree(room / "capture", top / "capture")
    link_tree(own_result, top / "result")
    result, path = Result(own_result), top / "capture/dslr" / ok[1]
    image = cv2.warpAffine(picture(path), np.c_[np.eye(2), SHIFT_PX], None, borderMode=cv2.BORDER_REPLICATE)
    jpeg = cv2.imencode(".jpg", image)[1].tobytes()
    mask = np.full(image.shape[:2], 255, np.uint8)
    mask[: 150 + SHIFT_PX[1], : 240 + SHIFT_PX[0]] = 0
    (top / "capture/masks").mkdir()
    cv2.imwrite(str(top / f"capture/masks/{ok[1]}.png"), mask)
    row = next(row for row in result.photos if row.name == ok[1])
    row.cx, row.cy = (result.lens_of(row)[[CX, CY]] + SHIFT_PX).tolist()
    next(source for source in result.manifest.sources if source.file == row.file).sha256 = hashlib.sha256(
        jpeg
    ).hexdigest()
    result.manifest.capture = top / "capture"
    for linked in (path, top / "result/dslr/frames.csv", top / "result/manifest.json"):
        linked.unlink()
    path.write_bytes(jpeg)
    write_rows(top / "result/dslr/frames.csv", PhotoRow, result.photos)
    (top / "result/manifest.json").write_text(result.manifest.model_dump_json())
    return top / "result", row


def offset_px(image, reference):
    """Of the lower right part, which no mask hides."""
    height, width = image.shape[:2]
    parts = [grey[height // 3 : -9, width // 3 : -9, 1].astype(np.float32) for grey in (reference, image)]
    return np.hypot(*cv2.findTransformECC(*parts, np.eye(2, 3, dtype=np.float32), cv2.MOTION_TRANSLATION)[1][:, 2])


def test_scannetpp_has_one_camera_for_all_but_the_originals(shifted, scannetpp, ok, tmp_path):
    (result, row), stem = shifted, ok[1].removesuffix(".JPG")
    inputs = ExportInputs(result, Review(excluded_photos=ok[2:]), scene_id="a")
    export(inputs, tmp_path, ExportOptions(width_px=584, only="photos"))
    ours, (plain,) = tmp_path / "data/a/dslr", scannetpp.glob("data/*/dslr")
    assert (ours / "colmap/cameras.txt").read_text() == (plain / "colmap/cameras.txt").read_text()
    for images, masks, depths in (
        ("resized_images", "resized_anon_masks", "render_depth"),
        ("resized_undistorted_images", "resized_undistorted_masks", "render_depth_undistorted"),
    ):
        image, shown = picture(ours / images / ok[1]), picture(ours / masks / f"{stem}.png") > 0
        assert offset_px(image, picture(plain / images / ok[1])) < 0.1
        depth, whole = (picture(folder / depths / f"{stem}.png") for folder in (ours, plain))
        assert not depth[cv2.erode(~shown * np.uint8(1), np.ones((3, 3))) > 0].any()
        assert np.array_equal(depth[200:], whole[200:])
    hidden, scale = picture(ours / f"resized_anon_masks/{stem}.png") == 0, 584 / Result(result).report.lenses[0].width
    beyond_px = np.array([hidden[10].sum(), hidden[:, 10].sum()]) - scale * np.array([240, 150])
    assert (beyond_px >= -1).all() and (beyond_px < 4).all()
    original = load(ours / "original_intrinsics.json")[ok[1]]
    assert (original["cx"], original["cy"]) == pytest.approx((row.cx, row.cy), abs=1e-3)


def test_a_pinhole_is_filled_and_lands(shifted, truth, scannetpp, ok, tmp_path):
    result, row = shifted
    inputs = ExportInputs(result, Review(excluded_photos=ok[2:]))
    export(inputs, tmp_path / "export", ExportOptions(format="nerfstudio", width_px=584, only="photos"))
    undistort(result, tmp_path / "alone", Target(584))
    frame = load(tmp_path / "export/transforms.json")["frames"][1]
    image, mask = (picture(tmp_path / "export" / frame[key]) for key in ("file_path", "mask_path"))
    assert mask[200:].all() and mask[:, 300:].all()
    depth = picture(tmp_path / "export" / frame["depth_file_path"])
    points = ply_points(tmp_path / "export/points.ply")
    in_camera = (points - row.matrix()[:3, 3]) @ row.matrix()[:3, :3]
    in_lower_half = points[in_camera[:, 1] > 0]
    truth.assert_lands(row.name, image, camera_of(frame), row.matrix(), in_lower_half, depth)
    assert offset_px(picture(tmp_path / "alone" / frame["file_path"]), image) < 0.5
