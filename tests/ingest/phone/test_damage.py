import json
import re

import numpy as np
import pytest

from ingest.phone import text
from tests.ingest.phone import writers
from tests.ingest.phone.reading import cut, find, shown, unreadable
from tests.ingest.phone.test_formats import FORMS
from tests.ingest.phone.writers import MULTISCAN_ID, WRITERS, save

PARTS = [
    ("stray", "rgb.mp4"),
    ("stray", "depth/000003.png"),
    ("stray", "confidence/000003.png"),
    ("arkit_scanner", "depth.bin"),
    ("arkit_scanner", "trans.json"),
    ("arkit_scanner", "intri.json"),
    ("arkit_scanner", "imu.json"),
    ("arkit_scanner", "metadata.json"),
    ("scannetpp", "depth.bin"),
    ("record3d", "rgbd/3.jpg"),
    ("record3d", "rgbd/3.depth"),
    ("multiscan", f"{MULTISCAN_ID}.mp4"),
    ("multiscan", f"{MULTISCAN_ID}.depth.zlib"),
    ("multiscan", f"{MULTISCAN_ID}.confidence.zlib"),
    ("polycam", "keyframes/cameras/9999900000.json"),
    ("polycam", "keyframes/images/9999900000.jpg"),
    ("scanner_app", "frame_00003.json"),
    ("scanner_app", "depth_00003.png"),
]


@pytest.mark.parametrize("share", [0, 0.61])
@pytest.mark.parametrize(("app", "name"), PARTS)
def test_a_cut_part_is_named_and_the_rest_is_used(source, tmp_path, app, name, share):
    kept = WRITERS[app](source, tmp_path)
    cut(tmp_path / name, share)
    found = find(tmp_path)
    assert unreadable(found) == [name]
    (recording,) = found.parts
    np.testing.assert_allclose(np.diff(recording.timestamps_s), np.diff(source.times_s[kept]), atol=1e-6)
    images, depths = shown(recording), dict(recording.depths.read(range(len(kept))))
    assert images.items() <= dict(enumerate(kept)).items()
    assert max(len(images), len(depths)) == len(kept)
    for frame, depth in depths.items():
        np.testing.assert_allclose(depth.z_m[1:], source.depth_m(kept[frame])[1:], rtol=1e-6)


@pytest.mark.parametrize(
    ("app", "name"),
    [("stray", "odometry.csv"), ("scannetpp", "pose_intrinsic_imu.json"), ("multiscan", f"{MULTISCAN_ID}.jsonl")],
)
def test_a_cut_log_keeps_its_first_poses(source, tmp_path, app, name):
    WRITERS[app](source, tmp_path)
    cut(tmp_path / name, 0.515)
    found = find(tmp_path)
    assert unreadable(found) == [name]
    poses = found.parts[0].odometry_from_cam
    known = np.isfinite(poses).all(axis=(1, 2))
    assert known[:11].all()
    np.testing.assert_allclose(poses[known], source.poses[: len(poses)][known], atol=1e-9)


@pytest.mark.parametrize(
    ("app", "lost"),
    [
        ("stray", ["odometry.csv"]),
        ("arkit_scanner", ["trans.json", "intri.json"]),
        ("scannetpp", ["pose_intrinsic_imu.json"]),
        ("record3d", ["metadata"]),
        ("multiscan", [f"{MULTISCAN_ID}.jsonl"]),
    ],
)
def test_a_lost_log_is_named_and_the_other_files_stay_claimed(source, tmp_path, app, lost):
    WRITERS[app](source, tmp_path)
    for name in lost:
        (tmp_path / name).unlink()
    found = find(tmp_path)
    assert (found.parts, [name.lower() for name in unreadable(found)]) == ([], [lost[0].lower()])
    assert found.claimed == {path for path in tmp_path.rglob("*") if path.is_file()}


def test_a_pose_missing_from_the_middle_shifts_nothing(source, tmp_path):
    writers.arkit_scanner(source, tmp_path)
    poses = json.loads((tmp_path / "trans.json").read_text())
    del poses[str(source.times_s[4])]
    save(tmp_path / "trans.json", poses)
    found = find(tmp_path)
    assert "no pose for frame 4" in found.findings[0].message
    expected = np.where(np.arange(24)[:, None, None] == 4, np.nan, source.poses)
    np.testing.assert_allclose(found.parts[0].odometry_from_cam, expected)


def test_multiscan_lines_keep_their_frames(source, tmp_path):
    writers.multiscan(source, tmp_path, stem="take")
    lines = (tmp_path / "take.jsonl").read_text().splitlines()
    lines[4] = lines[4][:70]
    save(tmp_path / "take.jsonl", "\r\n".join(["# 1st floor", *lines]))
    cut(tmp_path / "take.json", 0.5)
    found = find(tmp_path)
    assert unreadable(found) == ["take.jsonl", "take.json"]
    expected = np.where(np.arange(24)[:, None, None] == 4, np.nan, source.poses)
    np.testing.assert_allclose(found.parts[0].odometry_from_cam, expected)
    np.testing.assert_allclose(found.parts[0].timestamps_s, source.times_s)
    assert len(found.parts[0].depths.frames) == 24


def test_many_cut_files_give_one_finding(source, tmp_path):
    writers.stray(source, tmp_path)
    for path in (tmp_path / "depth").iterdir():
        cut(path, 0.5)
    (finding,) = find(tmp_path).findings
    assert "23 more, up to depth/000023.png" in finding.message


def test_a_log_past_the_limit_is_refused(source, tmp_path, monkeypatch):
    writers.stray(source, tmp_path)
    monkeypatch.setattr(text, "MAX_TEXT_BYTES", 1000)
    assert unreadable(find(tmp_path)) == ["odometry.csv"]


def damaged(data, rng):
    kind, at = rng.integers(4), rng.integers(len(data))
    if kind == 0:
        return data[:at]
    if kind == 1:
        return data[:at] + rng.bytes(3) + data[at + 3 :]
    if kind == 2:
        return data[:at] + bytes(len(data) - at)
    words = list(re.finditer(rb'"[^"]*"|[-\d.]+', data)) or [re.match(b"", data)]
    start, end = words[rng.integers(len(words))].span()
    odd = [b"null", b"1e999", b"-1e300", b"NaN", b"0", b"-1", b"[]", b'{"a":1}', b'"x"', b"9" * 400]
    return data[:start] + odd[rng.integers(len(odd))] + data[end:]


def survives_damage(folder, rng, rounds):
    """Returns how many of the rounds gave a finding."""
    kinds = {}
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        kinds.setdefault(re.sub(r"\d+", "", str(path)), []).append(path)
    reported = 0
    for _ in range(rounds):
        paths = list(kinds.values())[rng.integers(len(kinds))]
        path = paths[rng.integers(len(paths))]
        original = path.read_bytes()
        path.write_bytes(damaged(original, rng))
        found = find(folder)
        assert found.parts or found.findings
        reported += bool(found.findings)
        for recording in found.parts:
            frames = len(recording)
            assert np.isfinite(recording.timestamps_s).all()
            assert (recording.odometry_from_cam.shape, recording.intrinsics_px.shape) == ((frames, 4, 4), (frames, 4))
            for stream in (recording.images, recording.depths):
                assert (np.diff(stream.frames) > 0).all()
                assert {frame for frame, _ in stream.read(range(frames))} <= set(stream.frames)
        path.write_bytes(original)
    return reported


@pytest.mark.parametrize(("app", "options"), FORMS, ids=str)
def test_damage_never_raises_or_prints(source, tmp_path, capfd, app, options):
    WRITERS[app](source, tmp_path, **options)
    assert survives_damage(tmp_path, np.random.default_rng(0), 25) > 0
    assert capfd.readouterr().out == ""
