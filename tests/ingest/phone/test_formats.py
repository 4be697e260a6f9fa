import json
import shutil
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest

from tests.ingest.phone import writers
from tests.ingest.phone.reading import find, only, shown, unreadable
from tests.ingest.phone.writers import WRITERS, save
from tests.ingest.photo.writers import HARMLESS

FORMS = [
    *((app, {}) for app in WRITERS),
    ("stray", {"npy": True, "real_times": True}),
    ("arkit_scanner", {"form": "deflate"}),
    ("arkit_scanner", {"form": "stream"}),
    ("scannetpp", {"form": "deflate", "video": "rgb.mp4"}),
    ("scannetpp", {"form": "stream", "raw_has_arkit_axes": True}),
    ("record3d", {"exr": True}),
    ("multiscan", {"android": True}),
    ("polycam", {"prefix": "corrected_"}),
]


@pytest.fixture(scope="module")
def portrait(tmp_path_factory):
    return writers.synthetic(tmp_path_factory.mktemp("portrait"), 14, (72, 128), seed=1, codec="libx265")


def assert_same(recording, source, kept):
    assert recording.image_size == source.size
    np.testing.assert_allclose(np.diff(recording.timestamps_s), np.diff(source.times_s[kept]), atol=1e-6)
    poses = recording.odometry_from_cam
    expected = np.linalg.inv(source.poses[0]) @ source.poses[kept]
    np.testing.assert_allclose(np.linalg.inv(poses[0]) @ poses, expected, atol=1e-6)
    np.testing.assert_allclose(recording.intrinsics_px, source.lenses[kept] + [0, 0, 0.5, 0.5])
    assert shown(recording) == dict(enumerate(kept))
    depths = dict(recording.depths.read(range(len(kept))))
    assert list(depths) == recording.depths.frames.tolist() == recording.images.frames.tolist()
    for frame, depth in depths.items():
        expected = source.depth_m(kept[frame])
        assert depth.z_m.dtype == np.float32
        np.testing.assert_allclose(depth.z_m, np.where(expected > 0, expected, np.nan), rtol=1e-6)
        if depth.confident is not None:
            np.testing.assert_array_equal(depth.confident, source.confidence(kept[frame]) == 2)


@pytest.mark.parametrize("take", ["source", "portrait"])
@pytest.mark.parametrize(("app", "options"), FORMS, ids=str)
def test_round_trip(request, tmp_path, take, app, options):
    source = request.getfixturevalue(take)
    kept = WRITERS[app](source, tmp_path / "Salle à manger", **options)
    recording = only(tmp_path)
    assert recording.name == "Salle à manger"
    assert set(recording.files) == {path for path in tmp_path.rglob("*") if path.is_file()}
    assert_same(recording, source, kept)
    saves_confidence = app not in ("arkit_scanner", "scannetpp") and "exr" not in options
    assert (next(recording.depths.read([0]))[1].confident is not None) == saves_confidence


@pytest.mark.parametrize("app", WRITERS)
def test_any_letter_case(source, tmp_path, app):
    kept = WRITERS[app](source, tmp_path)
    for path in sorted(tmp_path.rglob("*"), reverse=True):
        path.rename(path.with_name(path.name.upper()))
    assert_same(only(tmp_path), source, kept)


@pytest.mark.parametrize("app", WRITERS)
def test_photos_and_scans_beside_a_recording_are_left(source, tmp_path, app):
    WRITERS[app](source, tmp_path)
    own = find(tmp_path).claimed
    others = ["DSC00001.JPG", "0001.jpg", "scan.ply", "cameras.txt", "dslr/0.jpg", "rgb/DSC00002.JPG", "depth/a.e57"]
    for name in (*others, f"{writers.MULTISCAN_ID}.e57", "scans/metadata.json", "dslr/frame_00000.jpg"):
        save(tmp_path / name, "{}")
    found = find(tmp_path)
    assert (found.claimed, len(found.parts), found.findings) == (own, 1, [])


def test_several_recordings_in_a_session(source, tmp_path):
    for app, write in WRITERS.items():
        write(source, tmp_path / app)
    writers.stray(source, tmp_path / "stray/retake")
    writers.multiscan(source, tmp_path / "multiscan", stem="second")
    found = find(tmp_path)
    takes = {f"multiscan/{writers.MULTISCAN_ID}.jsonl", "multiscan/second.jsonl", "stray/retake"}
    assert {recording.name for recording in found.parts} == WRITERS.keys() - {"multiscan"} | takes
    assert sum(len(recording.files) for recording in found.parts) == len(found.claimed)
    assert found.findings == []


def test_wall_clocks_rates_and_imu(source, tmp_path):
    writers.arkit_scanner(source, tmp_path / "hall_2023-04-05_06-07-08")
    writers.multiscan(source, tmp_path / "multiscan")
    writers.stray(source, tmp_path / "stray")
    arkit, multiscan, stray = find(tmp_path).parts
    assert arkit.started_at == datetime(2023, 4, 5, 6, 7, 8)
    assert (multiscan.started_at.isoformat(), multiscan.nominal_fps) == ("2024-01-01T10:10:10+01:00", 60)
    np.testing.assert_allclose(arkit.imu_timestamps_s, source.times_s + 0.002)
    np.testing.assert_allclose(np.diff(stray.imu_timestamps_s), 0.01)


def test_older_stray_has_one_lens_and_may_lack_confidence_and_imu(source, tmp_path):
    kept = writers.stray(source, tmp_path, lens_columns=False)
    shutil.rmtree(tmp_path / "confidence")
    (tmp_path / "imu.csv").unlink()
    assert_same(only(tmp_path), replace(source, lenses=source.lenses[[-1] * len(kept)]), kept)


def test_record3d_of_2022_has_one_lens_and_only_a_rate(portrait, tmp_path):
    kept = writers.record3d(portrait, tmp_path, from_2022=True)
    expected = replace(portrait, lenses=portrait.lenses[[0] * len(kept)], times_s=np.array(kept) / 60)
    assert_same(only(tmp_path), expected, kept)


def test_stray_without_timestamps_gets_the_reason(source, tmp_path):
    writers.stray(source, tmp_path)
    save(tmp_path / "odometry.csv", "x, y, z, qx, qy, qz, qw\n0, 0, 0, 0, 0, 0, 1\n")
    found = find(tmp_path)
    assert (found.parts, unreadable(found)) == ([], ["odometry.csv"])
    assert "no timestamp column" in found.findings[0].message


def test_arkit_scanner_without_timestamps_gets_the_reason(source, tmp_path):
    writers.arkit_scanner(source, tmp_path)
    (tmp_path / "intri.json").unlink()
    save(tmp_path / "trans.json", {str(frame): str([0] * 16) for frame in source.frames})
    found = find(tmp_path)
    assert (found.parts, unreadable(found)) == ([], ["trans.json"])
    assert "keyed by frame number" in found.findings[0].message


def test_scanner_app_with_few_images_and_no_depth(source, tmp_path):
    writers.scanner_app(source, tmp_path, every=1, image_every=3, depth=False)
    recording = only(tmp_path)
    assert (len(recording), len(recording.depths.frames)) == (24, 0)
    assert shown(recording) == {frame: frame for frame in range(0, 24, 3)}
    assert "low-res" in recording.why_no_depth


def test_scanner_app_that_lost_its_depth_in_copying_is_not_blamed_on_the_mode(source, tmp_path):
    writers.scanner_app(source, tmp_path)
    for path in tmp_path.glob("depth_*"):
        path.unlink()
    assert only(tmp_path).why_no_depth is None


def test_multiscan_without_a_depth_sensor_says_so(source, tmp_path):
    writers.multiscan(source, tmp_path, stem="take")
    assert only(tmp_path).why_no_depth is None
    for path in tmp_path.glob("*.zlib"):
        path.unlink()
    save(tmp_path / "take.json", {"streams": [{"type": "color_camera", "frequency": 60}]})
    assert "LiDAR mode" in only(tmp_path).why_no_depth


def test_scanner_app_optimized_poses_are_no_second_recording(source, tmp_path):
    kept = writers.scanner_app(source, tmp_path)
    for path in list(tmp_path.glob("frame_*.json")):
        camera = json.loads(path.read_text()) | {"cameraPoseARFrame": np.eye(4).ravel().tolist()}
        save(tmp_path / "optimized_poses" / path.name, camera)
    np.testing.assert_allclose(only(tmp_path).odometry_from_cam, source.poses[kept])
    assert find(tmp_path).claimed >= set((tmp_path / "optimized_poses").iterdir())


def test_polycam_does_not_mix_in_the_corrected_poses(source, tmp_path):
    kept = writers.polycam(source, tmp_path)
    writers.polycam(replace(source, poses=source.poses[::-1]), tmp_path, every=4, prefix="corrected_")
    assert_same(only(tmp_path), source, kept)


def test_polycams_keyframes_folder_alone(source, tmp_path):
    kept = writers.polycam(source, tmp_path)
    assert_same(only(tmp_path / "keyframes"), source, kept)


def test_scannetpp_claims_the_toolkits_files_and_can_do_with_them_alone(source, tmp_path):
    kept = writers.scannetpp(source, tmp_path)
    for frame, jpeg in source.jpegs(kept):
        save(tmp_path / f"rgb/frame_{frame:06d}.jpg", jpeg)
        save(tmp_path / f"depth/frame_{frame:06d}.png", source.depth_mm(frame))
        save(tmp_path / f"rgb_masks/frame_{frame:06d}.png", source.confidence(frame))
    (tmp_path / "rgb.mkv").rename(tmp_path / "rgb_mask.mkv")
    (tmp_path / "depth.bin").unlink()
    recording = only(tmp_path)
    assert set(recording.files) == {path for path in tmp_path.rglob("*") if path.is_file()}
    assert_same(recording, source, kept)


def test_samples_past_the_last_pose_are_counted(source, tmp_path):
    writers.scannetpp(source, tmp_path)
    log = tmp_path / "pose_intrinsic_imu.json"
    save(log, dict(list(json.loads(log.read_text()).items())[:-1]))
    recording = only(tmp_path)
    assert (len(recording), len(recording.images.frames), len(recording.depths.frames)) == (23, 24, 24)


def test_multiscan_log_alone_is_no_fault(source, tmp_path):
    writers.multiscan(source, tmp_path)
    for path in [*tmp_path.glob("*.zlib"), *tmp_path.glob("*.mp4")]:
        path.unlink()
    (tmp_path / f"{writers.MULTISCAN_ID}.json").rename(tmp_path / "renamed.json")
    recording = only(tmp_path)
    assert (len(recording), recording.nominal_fps) == (24, 60)


@pytest.mark.parametrize("quirk", HARMLESS)
def test_a_harmless_quirk_of_the_jpegs_loses_no_image(source, tmp_path, quirk):
    kept = writers.scanner_app(source, tmp_path)
    for path in tmp_path.glob("frame_*.jpg"):
        path.write_bytes(HARMLESS[quirk](path.read_bytes()))
    assert shown(only(tmp_path)) == dict(enumerate(kept))
