"""Originals and video are copied undecoded, in order, and without personal details."""

import io
import os
import shutil
import subprocess
from types import SimpleNamespace

import av
import lz4.block
import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import IFD, Base

from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.scannetpp import iphone
from capture_server.dataset.export.scene import PhoneSeries
from capture_server.dataset.privacy.recording import OutgoingRecording
from capture_server.result.review import FrameRange, Review
from capture_server.result.tables import FrameRow
from ingest.jpeg import with_exif
from ingest.photo.exif import write_exif
from ingest.photo.formats import open_photo
from tests.capture_server.dataset.export.readers import depth_frames, frames_of, load, picture
from tests.ingest.phone import writers
from tests.ingest.phone.reading import only
from tests.ingest.photo.writers import jpeg, save
from tests.ingest.photo.writers import picture as pattern

SECRETS = b"Ada Owner", b"SN-4711", b"secret note"


def series_of(folder, lag=0, excluded=()):
    recording = only(folder)
    rows = [FrameRow(recording="r", frame=n, timestamp=0, status="unregistered") for n in range(len(recording))]
    cuts = [FrameRange(recording=recording.name, first=first, last=last) for first, last in excluded]
    return PhoneSeries(
        "iphone", None, [], OutgoingRecording(recording, lag, {}, Review(excluded_frames=cuts)), rows, {}
    )


def write_video(folder, out, keep_metadata=False):
    series_of(folder).recording.write_video(out / "iphone/rgb.mkv", 60, keep_metadata, lambda _: None)
    return out / "iphone/rgb.mkv"


def packets(path):
    with writers.open_video(path) as container:
        return [bytes(packet) for packet in container.demux(video=0) if packet.size]


@pytest.mark.parametrize("codec", ["libx264", "libx265"])
def test_video_is_remuxed_with_its_first_frame(tmp_path, codec):
    writers.stray(writers.synthetic(tmp_path, codec=codec), tmp_path / "take")
    written = write_video(tmp_path / "take", tmp_path / "out")
    assert packets(written) == packets(tmp_path / "take/rgb.mp4")
    assert list(map(writers.number_in, frames_of(written, "gray"))) == list(range(24))


def test_a_recording_of_jpegs_becomes_a_video_of_the_same_jpegs(tmp_path):
    writers.polycam(writers.synthetic(tmp_path), tmp_path / "take")
    written = write_video(tmp_path / "take", tmp_path / "out")
    assert list(map(writers.number_in, frames_of(written, "gray"))) == list(range(0, 24, 2))


def test_video_loses_its_place_and_its_turn(tmp_path):
    source = writers.synthetic(tmp_path)
    writers.stray(source, tmp_path / "take")
    with writers.open_video(source.video) as plain, av.open(str(tmp_path / "take/rgb.mp4"), "w") as tagged:
        stream = tagged.add_stream_from_template(plain.streams.video[0])
        tagged.metadata["location"] = "+48.2620+011.6680/"
        stream.set_display_rotation(90)
        for packet in (packet for packet in plain.demux(video=0) if packet.size):
            packet.stream = stream
            tagged.mux(packet)
    assert b"48.2620" in write_video(tmp_path / "take", tmp_path / "kept", keep_metadata=True).read_bytes()
    written = write_video(tmp_path / "take", tmp_path / "out")
    assert b"48.2620" not in written.read_bytes()
    with av.open(str(written)) as container:
        assert next(container.decode(video=0)).rotation == 0


@pytest.mark.skipif(not shutil.which("ffmpeg") and os.environ.get("CI") != "true", reason="needs ffmpeg")
def test_the_toolkits_ffmpeg_command_numbers_frames_alike_across_a_gap(tmp_path):
    writers.stray(writers.synthetic(tmp_path), tmp_path / "take", real_times=True)
    written = write_video(tmp_path / "take", tmp_path)
    command = ["ffmpeg", "-i", written, "-start_number", "0", "-q:v", "1", tmp_path / "frame_%06d.jpg"]
    subprocess.run(command, check=True, capture_output=True)
    assert [writers.number_in(picture(path)[..., 1]) for path in sorted(tmp_path.glob("*.jpg"))] == list(range(24))


@pytest.mark.parametrize(
    ("app", "reading"),
    [(writers.stray, "rotate_rate"), (writers.arkit_scanner, "gravity"), (writers.scannetpp, "gravity")],
)
@pytest.mark.parametrize("lag", [-2, 2])
def test_log_and_depth_follow_a_video_that_lags(tmp_path, app, reading, lag):
    source = writers.synthetic(tmp_path)
    app(source, tmp_path / "take")
    scene = SimpleNamespace(options=ExportOptions(depth=False))
    series = series_of(tmp_path / "take", lag)
    for part in iphone.stream_parts(scene, series):
        part.write(tmp_path, lambda _: None)
    log = list(load(tmp_path / "iphone/pose_intrinsic_imu.json").values())
    assert [entry["source_frame"] for entry in log] == [n - lag if 0 <= n - lag < 24 else None for n in range(24)]
    assert np.diff([entry["timestamp"] for entry in log]).min() > 0
    np.testing.assert_allclose(log[5]["pose"], source.poses[5 - lag], atol=1e-5)
    assert log[5]["aligned_pose"] is None and len(log[5]["imu"][reading]) == 3
    with (tmp_path / "iphone/depth.bin").open("rb") as file:
        for entry in log:
            block = lz4.block.decompress(file.read(int.from_bytes(file.read(4), "little")), 192 * 256 * 2)
            depth_mm = np.frombuffer(block, "<u2").reshape(192, 256)[4::8, 4::8]
            assert (depth_mm == (0 if entry["source_frame"] is None else source.depth_mm(entry["source_frame"]))).all()


@pytest.mark.parametrize(("lag", "blank"), [(2, [0, 1, 2, 3, 12, 13, 14]), (-2, [8, 9, 10, 21, 22, 23])])
def test_excluded_frames_are_blank_wherever_their_pictures_lie(tmp_path, lag, blank):
    writers.stray(writers.synthetic(tmp_path), tmp_path / "take")
    series = series_of(tmp_path / "take", lag, excluded=[(0, 1), (10, 12), (23, 23)])
    for part in iphone.stream_parts(SimpleNamespace(options=ExportOptions()), series):
        part.write(tmp_path, lambda _: None)
    video, depths = frames_of(tmp_path / "iphone/rgb.mkv"), depth_frames(tmp_path / "iphone/depth.bin")
    assert [n for n, image in enumerate(video) if np.abs(image - np.array([255, 0, 255])).max() < 8] == blank
    assert [n for n, mask in enumerate(frames_of(tmp_path / "iphone/rgb_mask.mkv", "gray")) if not mask.any()] == blank
    shown = [n for n in range(24) if n not in blank]
    assert [writers.number_in(video[n][..., 1]) for n in shown] == shown
    assert [n for n, depth in enumerate(depths) if depth.any()] == [n for n in shown if 0 <= n - lag < 24]


@pytest.mark.parametrize("progressive", [False, True])
def test_originals_keep_their_pixels_and_lose_their_owner(tmp_path, progressive):
    exif = Image.Exif()
    exif.update({Base.Artist: "Ada Owner", Base.Orientation: 6, Base.Model: "ILCE-7M4"})
    exif.get_ifd(IFD.Exif).update({Base.BodySerialNumber: "SN-4711", Base.ISOSpeedRatings: 800})
    exif.get_ifd(IFD.GPSInfo).update({1: "N", 2: (48.0, 15.0, 43.0)})
    notes = {"comment": SECRETS[2], "xmp": SECRETS[0], "progressive": progressive, "restart_marker_rows": 1}
    data = jpeg(pattern(), exif.tobytes(), **notes) + jpeg(pattern(1), exif.tobytes())
    photo = open_photo(save(tmp_path / "a.jpg", data), "a.jpg")
    plain, full = (with_exif(data, write_exif(photo.exif, personal)) for personal in (False, True))
    assert photo.plain_jpeg and not any(secret in plain for secret in SECRETS)
    for copy, personal in ((plain, False), (full, True)):
        image = Image.open(io.BytesIO(copy))
        tags = image.getexif()
        assert np.array_equal(image, Image.open(io.BytesIO(data)))
        assert Base.Orientation not in tags and tags.get_ifd(IFD.Exif)[Base.ISOSpeedRatings] == 800
        assert (tags.get_ifd(IFD.GPSInfo).get(2) == (48, 15, 43)) == (SECRETS[1] in copy) == personal
