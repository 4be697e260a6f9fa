from datetime import datetime, timedelta, timezone
from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL.TiffImagePlugin import IFDRational

from ingest.findings import UnreadableFileError
from ingest.photo.exif import Exif
from ingest.photo.formats import open_photo
from tests.ingest.photo.writers import HARMLESS, SHOT, arw, difference, exif_bytes, heif, jpeg, picture, save

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("photos")
    return lambda data, name="a.jpg": open_photo(save(folder / name, data), name)


@cache
def whole(name):
    exif = exif_bytes(6, note={0xB026: 1}, held=6, ExposureTime=IFDRational(1, 100), **SHOT)
    return {"a.jpg": jpeg(picture(), exif), "a.hif": heif(picture(), exif), "a.arw": arw(picture())}[name]


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("write", [jpeg, heif])
def test_pixels_stay_in_sensor_orientation(opened, write, orientation):
    photo = opened(write(picture(), exif_bytes(orientation)))
    assert photo.size == (96, 64)
    assert difference(photo.read(1000), picture()) < 3


@pytest.mark.parametrize(("held", "turns"), [(1, 0), (3, 2), (6, -1), (8, 1)])
@pytest.mark.parametrize("write", [jpeg, heif])
def test_an_editors_turn_is_undone_from_the_maker_note(opened, write, held, turns):
    photo = opened(write(np.rot90(picture(), turns), exif_bytes(held=held)))
    assert photo.size == (96, 64)
    assert difference(photo.read(1000), picture()) < 3


def test_a_cameras_upside_down_photo_is_not_turned(opened):
    assert difference(opened(jpeg(picture(), exif_bytes(3, held=3))).read(1000), picture()) < 3


@pytest.mark.parametrize("longest_px", [96, 48, 24])
@pytest.mark.parametrize("orientation", [1, 6])
def test_raw_is_cropped_like_the_jpeg_and_not_turned(opened, orientation, longest_px):
    grey = np.dstack([picture()[..., 0]] * 3)
    photo = opened(arw(grey, orientation), "a.ARW")
    assert (photo.size, photo.exif.taken_at) == ((96, 64), datetime(2026, 11, 3, 10, 15))
    image = photo.read(longest_px)
    assert difference(image, cv2.resize(grey, image.shape[1::-1], interpolation=cv2.INTER_AREA)) < 5


def test_raw_comes_out_as_bgr(opened):
    blue, _, red = opened(arw(np.full((64, 96, 3), (40, 40, 200), np.uint8))).read(48)[16, 24]
    assert red > 150 > 80 > blue


@SEEDED
@given(st.integers(200, 420), st.integers(200, 420), st.sampled_from([1, 8]), st.integers(50, 500))
def test_shrinking_keeps_a_spot_in_place(opened, width, height, multiple, longest_px):
    size = np.array([width, height]) // multiple * multiple
    y, x = np.indices(size[::-1]) + 0.5
    spot = np.uint8(250 * np.exp(-((x - 0.7 * size[0]) ** 2 + (y - 0.6 * size[1]) ** 2) / 400))
    image = opened(jpeg(spot)).read(longest_px)
    assert max(image.shape) == min(longest_px, size.max())
    moments = cv2.moments(np.maximum(image[..., 0] - 10.0, 0))
    centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"] + 0.5
    assert centre == pytest.approx(np.multiply((0.7, 0.6), image.shape[1::-1]), abs=0.05)


@pytest.mark.parametrize("options", [{"progressive": True}, {"subsampling": 1}, {"restart_marker_rows": 1}])
def test_kinds_of_jpeg_with_a_preview_appended(opened, options):
    assert difference(opened(jpeg(picture(), **options) + jpeg(picture(1))).read(96), picture()) < 3


def test_exif_and_maker_note(opened):
    tags = {"SubsecTimeOriginal": "048", "OffsetTimeOriginal": "+08:00", "ExposureTime": IFDRational(1, 100)}
    tags |= {"FNumber": IFDRational(63, 10), "ISOSpeedRatings": 8000, "WhiteBalance": 1, "LensModel": "16mm"}
    exif = opened(jpeg(picture(), exif_bytes(note={0xB026: 1, 0x2013: 2, 0x201B: 0}, **SHOT, **tags))).exif
    assert exif.taken_at == datetime(2026, 11, 3, 10, 15, 0, 48000, timezone(timedelta(hours=8)))
    assert (exif.body, exif.lens, exif.exposure_s, exif.f_number, exif.iso) == ("ILCE-7M4", "16mm", 0.01, 6.3, 8000)
    assert (exif.auto_white_balance, exif.autofocus) == (False, False)
    assert (exif.stabilised, exif.distortion_corrected) == (True, True)


def test_placeholders_count_as_unknown(opened):
    tags = {"DateTimeOriginal": "0000:00:00 00:00:00", "LensModel": "----", "FocalLength": IFDRational(0, 1)}
    assert opened(jpeg(picture(), exif_bytes(FNumber=IFDRational(0, 0), **tags))).exif == Exif(body="ILCE-7M4")
    assert opened(jpeg(picture())).exif == Exif()


def test_lens_key_tells_set_ups_apart_but_not_shots(opened):
    def key(size=(96, 64), **tags):
        return opened(jpeg(picture(size=size), exif_bytes(**tags))).lens_key

    assert key() == key(orientation=6, ISOSpeedRatings=100, DigitalZoomRatio=1.0, **SHOT)
    others = [{"model": "ILCE-1"}, {"BodySerialNumber": "7"}, {"LensModel": "24mm"}, {"FocalLength": 24.0}]
    others += [{"DigitalZoomRatio": 1.5}, {"size": (48, 32)}, {"note": {0x2013: 2}}, {}]
    assert len({key(**tags) for tags in others}) == len(others)


@SEEDED
@given(st.sampled_from(["a.jpg", "a.hif", "a.arw"]), st.floats(0, 0.97))
def test_a_cut_off_file_raises(opened, name, share):
    with pytest.raises(UnreadableFileError, match=name):
        opened(whole(name)[: int(share * len(whole(name)))], name).read(96)


@pytest.mark.parametrize("ending", [b"\xff\xd9", bytes(5000)], ids=["closed", "zero-filled"])
def test_a_cut_off_jpeg_that_was_patched_up_raises(opened, ending):
    with pytest.raises(UnreadableFileError):
        opened(whole("a.jpg")[:-500] + ending).read(24)


@pytest.mark.parametrize("quirk", HARMLESS)
def test_a_harmless_quirk_changes_no_pixel_and_hides_no_cut(opened, quirk):
    # A flat picture's code can end in zero bytes, which are no padding.
    flat = [np.full((16, 16 * blocks, 3), 128 + blocks, np.uint8) for blocks in range(1, 17)]
    for clean in map(jpeg, [picture(), *flat]):
        expected = opened(clean).read(999)
        np.testing.assert_array_equal(opened(HARMLESS[quirk](clean)).read(999), expected)
    with pytest.raises(UnreadableFileError, match="cut off"):
        opened(HARMLESS[quirk](jpeg(picture())[:-500] + b"\xff\xd9")).read(999)


@settings(SEEDED, max_examples=150)
@given(st.sampled_from(["a.jpg", "a.hif", "a.arw"]), st.integers(0, 2**32))
def test_damage_gives_a_picture_of_the_stated_size_or_an_error(opened, name, seed):
    rng, data = np.random.default_rng(seed), np.frombuffer(whole(name), np.uint8).copy()
    data[rng.choice(np.flatnonzero(data[:2100]), 3)] = rng.integers(0, 256, 3)
    try:
        photo = opened(data.tobytes(), name)
        assert photo.read(10**6).shape == (*photo.size[::-1], 3)
    except UnreadableFileError as error:
        assert error.file == name


def test_too_many_pixels_are_refused_from_the_header(opened):
    data = jpeg(picture()).replace(b"\x08\x00\x40\x00\x60", b"\x08\xea\x60\xea\x60")
    with pytest.raises(UnreadableFileError, match="60000x60000 pixels"):
        opened(data)
