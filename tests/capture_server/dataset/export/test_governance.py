"""Review, masks, and what happens to the folder."""

import shutil
import subprocess
import zipfile

import cv2
import numpy as np
import pytest

from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.run import ExportInputs, export
from capture_server.result.review import FrameRange, Review
from ingest.findings import InputError
from tests.capture_server.dataset.export.readers import assert_complete, frames_of, load, picture, ply_points, table
from tests.service.harness import CAPTURE, eventually

QUICK = ExportOptions(format="nerfstudio", width_px=292, depth=False, only="photos")


@pytest.fixture(scope="module")
def ok(result):
    return [row["name"] for row in table(result / "dslr/frames.csv") if row["status"] == "ok"]


def half_mask(path, size):
    path.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(path), np.tile(np.where(np.arange(size[0]) < size[0] // 2, 0, 255).astype(np.uint8), (size[1], 1)))


def assert_left_half_hidden(image, mask):
    middle = image.shape[1] // 2
    assert not mask[:, : middle - 5].any() and mask[:, middle + 10 :].all()
    assert np.abs(image[:, : middle - 20].astype(int) - (255, 0, 255)).max() < 12
    assert np.abs(image[:, middle + 20 :].astype(int) - (255, 0, 255)).mean() > 40


def test_review_and_masks_reach_every_file(own_result, scannetpp, truth, ok, tmp_path):
    rows = table(scannetpp / "frames.csv")
    frame = int(rows[-1]["source"])
    stem, masks, out = ok[3].removesuffix(".JPG"), tmp_path / "masks", tmp_path / "out"
    half_mask(masks / f"{stem}.png", (438, 292))
    half_mask(masks / f"iphone/frame_{frame:06d}.png", (640, 480))
    half_mask(masks / "Station_001.png", (1536, 640))
    cut = FrameRange(recording="iphone", first=0, last=2)
    review = Review(excluded_photos=ok[:1], test_photos=ok[1:3], excluded_frames=[cut])
    export(ExportInputs(own_result, review, masks=masks, scene_id="a"), out, ExportOptions(width_px=438, depth=False))

    scene = out / "data/a"
    assert (
        not list(out.rglob(ok[0].replace("JPG", "*"))) and ok[0] not in (scene / "dslr/colmap/images.txt").read_text()
    )
    assert load(scene / "dslr/train_test_lists.json") == {"train": ok[3:], "test": ok[1:3], "has_masks": True}
    log = load(scene / "iphone/pose_intrinsic_imu.json")
    assert [entry["status"] == "excluded" for entry in log.values()][:4] == [True, True, True, False]
    assert all(log[name[:-4]]["status"] == "ok" for name in load(scene / "iphone/train_test_lists.json")["train"])
    for images, drawn in (
        (f"dslr/original_images/{ok[3]}", f"dslr/original_anon_masks/{stem}.png"),
        (f"dslr/resized_images/{ok[3]}", f"dslr/resized_anon_masks/{stem}.png"),
        (f"dslr/resized_undistorted_images/{ok[3]}", f"dslr/resized_undistorted_masks/{stem}.png"),
        (f"iphone/undistorted_images/frame_{frame:06d}.jpg", f"iphone/undistorted_masks/frame_{frame:06d}.png"),
        ("panocam/images/0.jpg", "panocam/anon_mask/0.png"),
        ("panocam/resized_images/0.jpg", "panocam/resized_anon_mask/0.png"),
    ):
        assert_left_half_hidden(picture(scene / images), picture(scene / drawn))
    video, video_masks = frames_of(scene / "iphone/rgb.mkv"), frames_of(scene / "iphone/rgb_mask.mkv", "gray")
    assert_left_half_hidden(video[frame], video_masks[frame])
    assert len(video) == len(video_masks) == len(truth.video) and video_masks[frame - 1].all()
    assert np.abs(video[frame - 1].astype(int) - truth.video[frame - 1]).mean() < 3


@pytest.mark.parametrize("zipped", [False, True])
def test_masks_inside_the_capture_need_no_option(result, room, ok, tmp_path, zipped):
    capture = shutil.copytree(room / "capture", tmp_path / "capture")
    half_mask(capture / "masks" / f"{ok[0]}.png", (876, 584))
    if zipped:
        with zipfile.ZipFile(tmp_path / "capture.zip", "w") as archive:
            for path in capture.rglob("*"):
                archive.write(path, path.relative_to(capture))
    export(ExportInputs(result, capture=capture.with_suffix(".zip" * zipped)), tmp_path / "out", QUICK)
    frame = load(tmp_path / "out/transforms.json")["frames"][0]
    assert_left_half_hidden(*(picture(tmp_path / "out" / frame[key]) for key in ("file_path", "mask_path")))


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [("DSC99999.png", (876, 584), "fit no image"), ("frame_9999.png", (64, 48), "fit no"), (None, (584, 876), "shape")],
)
def test_a_mask_that_would_hide_nothing_stops_the_export(result, ok, tmp_path, name, size, cause):
    half_mask(tmp_path / "masks" / (name or f"{ok[0]}.png"), size)
    with pytest.raises(InputError, match=cause):
        export(ExportInputs(result, masks=tmp_path / "masks"), tmp_path / "out", QUICK)
    assert not (tmp_path / "out/manifest.json").exists()


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"review": Review(excluded_photos=["DSC1.JPG"])}, "no photo or recording called DSC1.JPG"),
        ({"review": Review(excluded_frames=[FrameRange(recording="x", first=0, last=1)])}, "called x"),
        ({"test": ["IMG*"]}, "called IMG"),
        ({"test": ["*"]}, "Every usable photo"),
        ({"scene_id": "../up"}, "scene id"),
    ],
)
def test_mistaken_names_are_refused(result, tmp_path, inputs, cause):
    with pytest.raises(InputError, match=cause):
        export(ExportInputs(result, **inputs), tmp_path / "out", QUICK)
    assert not (tmp_path / "out").exists()


def test_a_phone_alone_is_tested_on_its_own_frames(result, tmp_path):
    export(ExportInputs(result), tmp_path, QUICK.model_copy(update={"only": "phone"}))
    meta = load(tmp_path / "transforms.json")
    assert (
        meta["w"] == 640 and meta["test_filenames"] and not set(meta["test_filenames"]) & set(meta["train_filenames"])
    )


def test_surveyed_coordinates_are_brought_within_reach_of_float32(result, tmp_path):
    far, offset_m = shutil.copytree(result, tmp_path / "far", ignore=shutil.ignore_patterns(".stages")), 5e6
    np.save(
        far / "scans/surface/origin_m.npy", np.load(far / "scans/surface/origin_m.npy") + np.array([offset_m, 0, 0])
    )
    rows = table(far / "dslr/frames.csv")
    for row in rows:
        row["tx"] = row["tx"] and str(float(row["tx"]) + offset_m)
    (far / "dslr/frames.csv").write_text(
        "\n".join(",".join(f'"{c}"' for c in r) for r in [rows[0], *map(dict.values, rows)])
    )
    shift_m = np.array(export(ExportInputs(far), tmp_path / "out", QUICK).world_offset_m)
    place_m = np.array(load(tmp_path / "out/transforms.json")["frames"][0]["transform_matrix"])[:3, 3]
    first = next(row for row in rows if row["status"] == "ok")
    np.testing.assert_allclose(place_m + shift_m, [float(first[f"t{axis}"]) for axis in "xyz"], rtol=0, atol=1e-6)
    assert np.abs(ply_points(tmp_path / "out/points.ply") - place_m).max() < 20


def test_a_new_export_replaces_only_the_old_ones_files(result, ok, tmp_path):
    export(ExportInputs(result), tmp_path, QUICK)
    (tmp_path / "images/mine.txt").write_text("kept")
    export(ExportInputs(result, Review(excluded_photos=ok[:1])), tmp_path, QUICK)
    assert (tmp_path / "images/mine.txt").read_text() == "kept"
    (tmp_path / "images/mine.txt").unlink()
    assert_complete(tmp_path)
    assert len(list(tmp_path.glob("images/*"))) == len(ok) - 1


def test_other_folders_are_never_written_to(result, room, tmp_path):
    (tmp_path / "thesis.tex").touch()
    for out, cause in ((tmp_path, "is no export"), (result, "is no export"), (room / "capture/out", "lies inside")):
        with pytest.raises(InputError, match=cause):
            export(ExportInputs(result), out, QUICK)


def test_a_killed_export_is_not_complete_and_is_finished_by_running_it_again(result, capture_command, tmp_path):
    arguments = ["export", result, "--format", "nerfstudio", "--only", "photos", "--width", "438", "--out", tmp_path]
    with subprocess.Popen([CAPTURE, *arguments], stderr=subprocess.DEVNULL) as process:
        finished = eventually(lambda: list(tmp_path.glob(".unfinished/part-*/images/*")))[0]
        process.kill()
    assert not list(tmp_path.glob("[!.]*"))
    written_ns = finished.stat().st_mtime_ns
    run = capture_command(*arguments)
    assert run.returncode == 0 and "from the nearest training pose" in run.stdout
    assert_complete(tmp_path)
    assert (tmp_path / "images" / finished.name).stat().st_mtime_ns == written_ns
