"""Review, masks, and what happens to the folder."""

import shutil
import subprocess
import zipfile

import numpy as np
import pytest
from scipy.spatial import KDTree

from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.run import ExportInputs, export
from capture_server.result.review import FrameRange, Review
from ingest.findings import InputError
from tests.capture_server.dataset.export.readers import (
    assert_complete,
    assert_left_half_hidden,
    depth_frames,
    frames_of,
    half_mask,
    load,
    picture,
    ply_points,
    table,
)
from tests.service.harness import CAPTURE, eventually

QUICK = ExportOptions(format="nerfstudio", width_px=292, depth=False, only="photos")


def test_review_and_masks_reach_every_file(own_result, scannetpp, truth, ok, tmp_path):
    rows = table(scannetpp / "frames.csv")
    frame = int(rows[-1]["source"])
    stem, masks, out = ok[3].removesuffix(".JPG"), tmp_path / "masks", tmp_path / "out"
    half_mask(masks / f"{stem}.png", (438, 292))
    half_mask(masks / f"iphone/frame_{frame:06d}.png", (640, 480))
    half_mask(masks / "Station_001.png", (1536, 640))
    cut = FrameRange(recording="iphone", first=0, last=2)
    review = Review(excluded_photos=ok[:1], test_photos=ok[1:3], excluded_frames=[cut])
    export(ExportInputs(own_result, review, masks=masks, scene_id="a"), out, ExportOptions(width_px=438))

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

    depths, shown = depth_frames(scene / "iphone/depth.bin"), f"frame_{frame:06d}.png"
    for excluded in range(3):
        assert np.abs(video[excluded].astype(int) - (255, 0, 255)).max() < 8 and not video_masks[excluded].any()
        assert not depths[excluded].any() and not picture(scene / f"iphone/confidence/frame_{excluded:06d}.png").any()
    assert depths[3].mean() > 500 and video_masks[3].all()
    files = [f"dslr/render_depth{kind}/{stem}.png" for kind in ("", "_undistorted")]
    files += [f"iphone/{kind}/{shown}" for kind in ("render_depth", "render_depth_undistorted", "confidence")]
    files += [f"panocam/{size}{kind}/0.png" for size in ("", "resized_") for kind in ("depth", "azim", "elev")]
    for depth in (depths[frame], *(picture(scene / file) for file in files)):
        middle = depth.shape[1] // 2
        assert not depth[:, : middle - 5].any() and (depth[:, middle + 10 :] > 0).mean() > 0.5

    hidden = left_half_of_station(scannetpp)
    for model in ("pc_aligned", "mesh_aligned_0.05"):
        listed = np.loadtxt(scene / f"scans/{model}_mask.txt", int)
        assert np.array_equal(listed, assert_points_hidden(scene / f"scans/{model}.ply", hidden))


def left_half_of_station(plain):
    """The points of the left half of the first panorama, from an unmasked export."""
    (scene,) = plain.glob("data/*")
    r, a, e = (picture(scene / f"panocam/{kind}/0.png") / 1000 for kind in ("depth", "azim", "elev"))
    pose, middle = np.array(load(scene / "scans/scanner_poses.json")[0]), r.shape[1] // 2
    points = np.stack([r * np.sin(e) * np.cos(a), r * np.sin(e) * np.sin(a), r * np.cos(e)], -1)
    points = points @ pose[:3, :3].T + pose[:3, 3]
    return KDTree(points[:, :middle][r[:, :middle] > 0])


def assert_points_hidden(ply, hidden):
    """Returns the numbers of the painted points."""
    xyz_m, is_painted = ply_points(ply), (ply_points(ply, ("red", "green", "blue")) == (255, 0, 255)).all(1)
    some = slice(None, None, 1 + len(xyz_m) // 20_000)
    distance_m = hidden.query(xyz_m[some], distance_upper_bound=0.3)[0]
    assert (distance_m < 0.03).mean() > 0.1 and is_painted[some][distance_m < 0.03].all()
    assert (distance_m > 0.3).mean() > 0.1 and not is_painted[some][distance_m > 0.3].any()
    return np.flatnonzero(is_painted)


def test_a_stations_mask_reaches_the_points_that_trainers_start_from(result, scannetpp, tmp_path):
    half_mask(tmp_path / "masks/Station_001.png", (1536, 640))
    export(ExportInputs(result, masks=tmp_path / "masks"), tmp_path / "out", QUICK)
    assert_points_hidden(tmp_path / "out/points.ply", left_half_of_station(scannetpp))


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
