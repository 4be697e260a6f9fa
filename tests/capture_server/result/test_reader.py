import csv
import re
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import cv2
import numpy as np
import pycolmap
import pytest

from calibration.geometry.lens import CX, CY, K1, K2, ideal_lens, pixels_of, to_camera
from calibration.lens.undistort import Undistorter, pinhole_of
from capture_server.pipeline.devices import shot_of
from capture_server.pipeline.photo_stages import ReadPhoto
from capture_server.pipeline.progress import silent
from capture_server.pipeline.store import StageStore
from capture_server.pipeline.undistorted_photos import undistort_photos
from capture_server.result import Result
from capture_server.result.colmap import write_model
from capture_server.result.lenses import common_pinhole
from capture_server.result.review import read_review
from capture_server.result.tables import PhotoRow, read_rows
from capture_server.result.undistorting import SharedUndistorter
from ingest.photo.exif import Exif
from ingest.photo.photo import Photo

DOCS = Path(__file__).parents[3] / "docs/results.md"


def test_the_example_in_the_docs_runs(result, tmp_path, monkeypatch, capsys):
    (tmp_path / "result").symlink_to(result)
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", DOCS.read_text(), re.DOTALL)[1], {})
    verdict, camera, distance = capsys.readouterr().out.splitlines()
    assert verdict == Result(result).report.verdict and "OPENCV_FISHEYE" in camera
    assert 0.5 < float(distance.split()[3]) < 6


def test_rows_and_report_load_nothing_heavy(result):
    code = (
        f"import sys; from capture_server.result import Result; r = Result({str(result)!r}); "
        "r.report, r.photos, r.frames, r.stations, r.files(), r.mesh(); "
        "print({'cv2', 'numba', 'pycolmap', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_files_are_those_that_users_see(result):
    files = Result(result).files()
    assert {Path("report.json"), Path("dslr/colmap/cameras.txt")} < set(files)
    assert not any(part.startswith(".") for file in files for part in file.parts)


def test_a_frames_lens_has_its_distortion(result):
    opened = Result(result)
    recording, row = opened.report.recordings[0], next(row for row in opened.frames if row.status == "ok")
    assert recording.k1 and opened.lens_of(row)[[CX, K1, K2]].tolist() == [row.cx, recording.k1, recording.k2]


def test_a_photo_has_its_own_principal_point_in_its_lens_and_in_the_model(result, tmp_path):
    opened = Result(result)
    first, second = [row for row in opened.photos if row.status == "ok"][:2]
    rows = [first.model_copy(update={"cx": 400.5, "cy": 300.25}), second.model_copy(update={"cx": None, "cy": None})]
    write_model(tmp_path, {1: to_camera(opened.lens(1))}, rows)
    model = pycolmap.Reconstruction(tmp_path)
    assert opened.lens_of(rows[0])[[CX, CY]].tolist() == [400.5, 300.25]
    assert model.images[2].camera_id == 1
    for image_id, row in enumerate(rows, 1):
        np.testing.assert_allclose(model.images[image_id].camera.params, to_camera(opened.lens_of(row)).params)


def test_undistorted_photos_agree_however_the_sensor_shifted(tmp_path):
    photos, lenses = [], []
    for shift_px in (0, 6):
        lens = ideal_lens((300, 200), 150, fisheye=True)
        lens[[CX, CY]] += shift_px
        spot = pixels_of(lens, np.array([[0.3, 0.2, 1]]))[0].astype(int).tolist()
        (folder := tmp_path / str(shift_px)).mkdir()
        cv2.imwrite(
            str(folder / "colour.jpg"), cv2.circle(np.full((200, 300, 3), 100, np.uint8), spot, 4, [255] * 3, -1)
        )
        photos.append(ReadPhoto(Photo(f"{shift_px}.jpg", "", folder, (300, 200), None, None), None, folder))
        lenses.append(lens)
    out = undistort_photos(StageStore(tmp_path / "stages", silent), photos, lenses, common_pinhole(lenses, 300))
    still, shifted = (cv2.imread(str(out / "dslr/undistorted" / name), 0).astype(int) for name in ("0.jpg", "6.jpg"))
    assert still.max() > 240 and np.abs(still - shifted).max() < 30


@pytest.mark.parametrize("fov_deg", [70, 90, 150])
def test_a_moved_map_equals_one_made_for_the_photo(fov_deg):
    shared, pinhole = ideal_lens((600, 400), 300, fisheye=True), pinhole_of((150, 100), fov_deg)
    own = shared.copy()
    own[[CX, CY]] += 21.3, -40.6
    image = cv2.resize(np.random.default_rng(0).integers(0, 256, (40, 60, 3), np.uint8), (600, 400))
    moved, made = SharedUndistorter(shared, pinhole).through(own), Undistorter(own, pinhole)
    assert np.array_equal(moved.valid, made.valid) and made.valid.all() == (fov_deg == 70)
    assert np.abs(moved(image).astype(int) - made(image)).max() <= 1


def test_a_table_without_the_newer_columns_opens(result, tmp_path):
    with (result / "dslr/frames.csv").open() as new, (tmp_path / "old.csv").open("w") as old:
        table = list(csv.reader(new))
        csv.writer(old).writerows(row[: table[0].index("file") + 1] for row in table)
    emptied = [row.model_copy(update={"cx": None, "cy": None, "shot": ""}) for row in Result(result).photos]
    assert read_rows(tmp_path / "old.csv", PhotoRow) == emptied


def test_every_photo_of_a_result_is_a_shot_of_its_own(result):
    shots = [row.shot for row in Result(result).photos if row.tx is not None]
    assert all(shots) and len(set(shots)) == len(shots)


@pytest.mark.parametrize("microsecond", [0, 120_000])
def test_a_shot_follows_the_exposure_and_not_the_file(microsecond):
    exif = Exif(body="ILCE-7M4", serial="4711", taken_at=datetime(2026, 3, 1, 12, 0, 5, microsecond))

    def shot(file, **changes):
        return shot_of(Photo(file, file, Path(file), (4, 3), None, None, replace(exif, **changes)))

    jpeg = shot("dslr/DSC00012.JPG")
    assert jpeg == shot("raw/DSC00012.ARW", taken_at=exif.taken_at.replace(tzinfo=UTC)) == shot("DSC00012 (2).jpg")
    assert jpeg != shot("retake/DSC00012.JPG", taken_at=exif.taken_at + timedelta(days=1))
    assert jpeg != shot("dslr/DSC00013.JPG", taken_at=exif.taken_at.replace(microsecond=2 * microsecond))
    assert shot("dslr/DSC00012.JPG", taken_at=None) == ""
    # No search can find the serial number or the date: others give the same tag.
    assert jpeg == shot("dslr/DSC00012.JPG", serial="1", taken_at=exif.taken_at + timedelta(seconds=100_003 * 40))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_review_saved_with_a_byte_order_mark_is_read(tmp_path, encoding):
    (tmp_path / "review.json").write_text('{"excluded_photos": ["ä.JPG"]}', encoding=encoding)
    assert read_review(tmp_path / "review.json").excluded_photos == ["ä.JPG"]
