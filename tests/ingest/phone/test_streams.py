import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from ingest.phone import packed
from ingest.phone.take import Directory, File, Take
from ingest.phone.video import open_video
from tests.ingest.phone import writers
from tests.ingest.phone.reading import cut, only, shown


def video_at(path):
    take = Take(Directory("", {path.name: File(path, path.name)}), path.name, alone=True)
    return open_video(take, path.name), take.findings


@pytest.mark.parametrize("name", ["rgb.mp4", "rgb.mkv"])
@pytest.mark.parametrize(
    ("codec", "pixels", "gop"),
    [("libx264", "yuv420p", 12), ("libx264", "yuv444p", 2), ("libx265", "yuv420p", 12), ("libx265", "yuv420p10le", 30)],
)
def test_any_samples_in_any_order_are_the_right_ones(tmp_path, name, codec, pixels, gop):
    original = writers.encode(tmp_path / "source.mp4", range(120), (72, 48), codec, pixels, gop)
    writers.remux(original, tmp_path / name, first_s=-1 / 60)
    video, findings = video_at(tmp_path / name)
    assert (len(video.numbers), findings) == (120, [])
    rng = np.random.default_rng(0)
    for numbers in (range(120), rng.permutation(120), [119, 0, 0, 119], np.sort(rng.choice(120, 5))):
        assert [writers.number_in(image) for image in video.load(list(numbers))] == list(numbers)
    (image,) = video.load([1])
    assert (image.shape, image.dtype) == ((48, 72), np.uint8)
    assert image[24, [4, 40]] == pytest.approx(16 + np.array([200, 50]) * 219 / 255, abs=5)


def test_a_video_whose_tags_are_not_utf8_is_read(tmp_path):
    path = writers.encode(tmp_path / "rgb.mp4", range(5))
    original = path.read_bytes()
    assert b"VideoHandler" in original and b"Lavf" in original
    path.write_bytes(original.replace(b"VideoHandler", b"Vid\xe9oHandler").replace(b"Lavf", b"L\xe0vf"))
    video, findings = video_at(path)
    assert ([writers.number_in(image) for image in video.load([1, 4])], findings) == ([1, 4], [])


def test_a_video_without_a_luma_plane_is_converted(tmp_path):
    video, _ = video_at(writers.encode(tmp_path / "rgb.mkv", range(5), codec="ffv1", pixels="bgr0"))
    assert [writers.number_in(image) for image in video.load([1, 4])] == [1, 4]


@pytest.mark.parametrize("name", ["rgb.mp4", "rgb.mkv"])
def test_a_cut_video_keeps_its_start_and_mislabels_nothing(tmp_path, name):
    original = writers.encode(tmp_path / "source.mp4", range(120), gop=30)
    for share in np.linspace(0.6, 0.85, 25):
        writers.remux(original, tmp_path / name)
        cut(tmp_path / name, share)
        video, (finding,) = video_at(tmp_path / name)
        assert "cut off" in finding.message
        numbers = video.numbers.tolist()
        assert 5 < len(numbers) < 120
        assert [writers.number_in(image) for image in video.load(numbers)] == numbers


@pytest.mark.parametrize("lost", [[5], [0], [0, 1, 14, 15, 23]])
@pytest.mark.parametrize("app", ["multiscan", "stray"])
def test_capture_times_show_which_frames_the_encoder_lost(source, tmp_path, app, lost):
    writers.WRITERS[app](source, tmp_path / "take")
    kept = np.delete(source.frames, lost)
    video = writers.encode(tmp_path / "short.mp4", kept)
    writers.remux(video, next((tmp_path / "take").glob("*.mp4")), source.times_s[kept])
    assert shown(only(tmp_path / "take")) == {frame: frame for frame in kept}


def test_an_evenly_stamped_video_is_paired_by_position(source, tmp_path):
    short = replace(source, video=writers.encode(tmp_path / "short.mp4", range(20)))
    writers.stray(short, tmp_path / "take")
    assert shown(only(tmp_path / "take")) == {frame: frame for frame in range(20)}


def test_stray_rows_stay_in_order_and_join_by_frame_number(source, tmp_path):
    writers.stray(source, tmp_path)
    header, *rows = (tmp_path / "odometry.csv").read_text().splitlines()
    order = [0, 1, 3, 2, 4, 4, 20, 5, 6, 7, *range(9, 20), 21, 22, 23]
    writers.save(tmp_path / "odometry.csv", "\n".join([header, *(rows[row] for row in order)]))
    (tmp_path / "depth/000003.png").unlink()
    recording = only(tmp_path)
    np.testing.assert_array_equal(recording.timestamps_s, source.times_s[order])
    assert shown(recording) == dict(enumerate(order))
    depths = {frame: round(depth.z_m[5, 5] * 1000) for frame, depth in recording.depths.read(range(24))}
    assert depths == {frame: source.depth_mm(row)[5, 5] for frame, row in enumerate(order) if row != 3}
    assert recording.depths.file(3) == "depth/000002.png"


def test_an_empty_depth_record_keeps_its_place(source, tmp_path):
    writers.arkit_scanner(source, tmp_path)
    data = (tmp_path / "depth.bin").read_bytes()
    writers.save(tmp_path / "depth.bin", bytes(4) + data[4 + int.from_bytes(data[:4], "little") :])
    frame, depth = next(only(tmp_path).depths.read(range(24)))
    assert frame == 1
    np.testing.assert_allclose(depth.z_m[1:], source.depth_m(1)[1:], rtol=1e-6)


def test_one_deflate_stream_is_read_in_any_order_without_being_held(tmp_path, monkeypatch):
    monkeypatch.setattr(packed, "RESUME_EVERY_BYTES", 2**22)
    rng = np.random.default_rng(0)
    base = rng.integers(0, 16, (192, 256)).astype("<u2")
    writers.deflate(tmp_path / "maps", (base + number for number in range(200)))
    numbers = [*range(200), *rng.choice(200, 8).tolist(), 7, 7]
    tracemalloc.start()
    stream = packed.Deflated(File(tmp_path / "maps", "maps"))
    for number, values in zip(numbers, stream.rasters(numbers, base.shape, "<u2"), strict=True):
        assert np.array_equal(values, base + number)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < stream.length / 8
