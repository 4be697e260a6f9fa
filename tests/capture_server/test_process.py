"""`capture process` and `capture check`, as a user runs them."""

import json
import os
import shutil
import subprocess
import sys
import tomllib

import cv2
import numpy as np
import pycolmap
import pytest
from click.testing import CliRunner

from capture_server.cli import main
from capture_server.pipeline.process import process
from capture_server.pipeline.settings import Settings
from capture_server.result import Result
from capture_server.result.tables import FrameRow, PhotoRow, read_rows
from simulation.score import score


@pytest.fixture
def capture(room, tmp_path):
    return shutil.copytree(room / "capture", tmp_path / "capture")


def codes(run):
    return {finding["code"] for finding in json.loads(run.stdout)["findings"]}


def test_a_room_with_faults_is_placed_and_every_fault_is_named(room, result):
    found = score(result, room / "truth")
    for poses in (found.dslr, found.iphone):
        assert poses.placed >= 0.99
        assert poses.wrong_but_ok == poses.rows_missing == poses.rows_extra == poses.reasons_missing == 0
        assert poses.within_3_sigma >= 0.9
    assert found.dslr.median_mm < 1.5
    assert found.dslr.lens_px < 0.6
    assert found.iphone.median_mm < 5
    assert found.iphone.over_rule > 0
    assert found.dslr.blurred_but_ok == found.iphone.over_rule_but_ok == 0
    assert (found.findings.verdict, found.findings.missed, found.findings.false) == ("review", [], [])


def test_undistorted_photos_show_what_the_originals_do(room, result):
    model = pycolmap.Reconstruction(result / "dslr/colmap")
    placed = {row.name for row in read_rows(result / "dslr/frames.csv", PhotoRow) if row.status == "ok"}
    assert {image.name for image in model.images.values()} == placed
    assert {path.name for path in (result / "dslr/undistorted").iterdir()} == placed
    lens, pinhole = model.cameras[1], model.cameras[2]
    assert (lens.model.name, pinhole.model.name, pinhole.width) == ("OPENCV_FISHEYE", "PINHOLE", 1752)

    flags = cv2.IMREAD_GRAYSCALE | cv2.IMREAD_IGNORE_ORIENTATION
    original, flat = (
        cv2.imread(folder / min(placed), flags) for folder in (room / "capture/dslr", result / "dslr/undistorted")
    )
    pixels = np.random.default_rng(0).integers((0, 0), (pinhole.width, pinhole.height), (20000, 2))
    places = lens.img_from_cam(np.c_[pinhole.cam_from_img(pixels + 0.5), np.ones(len(pixels))]) - 0.5

    def difference(shift):
        seen = cv2.remap(
            original, np.float32(places + shift)[None], None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )
        return np.abs(seen[0].astype(int) - flat[pixels[:, 1], pixels[:, 0]]).mean()

    assert difference(0) < min(2, *map(difference, [(0.3, 0), (-0.3, 0), (0, 0.3), (0, -0.3)]))


def test_a_zip_gives_the_same_result_as_its_folder(room, result, capture_command, tmp_path):
    archive = shutil.make_archive(tmp_path / "visit", "zip", room / "capture")
    run = capture_command("process", archive, "--out", tmp_path / "again")
    assert run.returncode == 0
    assert "REVIEW" in run.stdout
    for table in ("dslr/frames.csv", "iphone/frames.csv", "scans/stations.csv"):
        assert (tmp_path / "again" / table).read_text().replace("visit/", "") == (result / table).read_text()


def test_a_damaged_photo_keeps_its_row_and_the_rest_is_reused(capture, result, capture_command, tmp_path):
    again = shutil.copytree(result, tmp_path / "again")
    kept = {path for path in (again / ".stages").iterdir() if path.name.startswith(("scan", "trajectory"))}
    before = read_rows(result / "dslr/frames.csv", PhotoRow)
    name = next(row.name for row in before if row.status == "ok")
    (capture / "dslr" / name).write_bytes((capture / "dslr" / name).read_bytes()[:9000])
    run = capture_command("process", capture, "--out", again, "--json")
    assert "unreadable_file" in codes(run)
    rows = {row.name: row for row in read_rows(again / "dslr/frames.csv", PhotoRow)}
    assert (len(rows), rows[name].status, rows[name].reason) == (len(before), "unregistered", "it cannot be read")
    assert not (again / "dslr/undistorted" / name).exists()
    assert len(kept) == 2
    assert all(path.exists() for path in kept)


def test_without_a_scan_it_fails_with_every_row_unregistered(capture, result, capture_command, tmp_path):
    shutil.rmtree(capture / "scans")
    run = capture_command("process", capture, "--out", tmp_path / "out", "--json")
    assert (run.returncode, "missing_scan" in codes(run)) == (1, True)
    frames = read_rows(tmp_path / "out/iphone/frames.csv", FrameRow)
    assert len(frames) == len(read_rows(result / "iphone/frames.csv", FrameRow))
    assert {(row.status, row.reason, row.tx) for row in frames} == {("unregistered", "there is no scan", None)}


def test_check_names_the_faults_of_any_part_alone(room, capture_command):
    run = capture_command("check", room / "capture", "--json")
    assert run.returncode == 0
    assert codes(run) >= {"blurred_photo", "dropped_frames", "tracking_jump"}
    assert json.loads(capture_command("check", room / "capture/scans", "--json").stdout)["verdict"] == "pass"


def test_settings_go_round_and_take_effect(room, capture_command, tmp_path):
    printed = capture_command("settings").stdout
    assert tomllib.loads(printed)["reliability"]["max_depth_diff_m"] == 0.3
    (tmp_path / "lax.toml").write_text(printed.replace("max_blur_px = ", "max_blur_px = 9"))
    run = capture_command("check", room / "capture/dslr", "--json", "--settings", tmp_path / "lax.toml")
    assert "blurred_photo" not in codes(run)


def test_work_that_cannot_be_done_says_why_without_a_traceback(room, capture_command, tmp_path):
    (tmp_path / "typo.toml").write_text("[reliability]\nmax_depht_diff_m = 1\n")
    for arguments, cause in (
        (("process", tmp_path / "nowhere", "--out", tmp_path / "out"), "nowhere"),
        (("process", room / "capture", "--out", tmp_path), "is no result"),
        (("check", room / "capture", "--settings", tmp_path / "typo.toml"), "reliability.max_depht_diff_m"),
    ):
        run = capture_command(*arguments)
        assert (run.returncode, cause in run.stderr, "Traceback" in run.stderr) == (2, True, False)
    assert [path.name for path in tmp_path.iterdir()] == ["typo.toml"]


def test_it_works_with_no_folder_to_keep_its_kernels_in():
    nowhere = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": ""}
    program = "from calibration.geometry.lens import *; print(half_angle(ideal_lens((8, 6), 5)))"
    run = subprocess.run([sys.executable, "-c", program], env=os.environ | nowhere, capture_output=True, check=True)
    assert float(run.stdout) == pytest.approx(np.pi / 4, abs=0.01)


def test_a_fault_of_the_program_is_not_taken_for_a_verdict(monkeypatch, tmp_path):
    monkeypatch.setattr("capture_server.pipeline.check.check", lambda *_: 1 / 0)
    run = CliRunner().invoke(main, ["check", str(tmp_path)])
    assert (run.exit_code, "ZeroDivisionError" in run.stderr) == (2, True)


def test_the_verdict_does_not_wait_for_the_undistorted_photos(room, result, tmp_path):
    again, when_told = shutil.copytree(result, tmp_path / "again"), []

    def on_verdict(report):
        when_told.append((Result(again).report.verdict == report.verdict, (again / "dslr/undistorted").exists()))

    process(room / "capture", again, Settings(undistorted_width_px=292), on_verdict=on_verdict)
    assert when_told == [(True, False)]
    assert len(list((again / "dslr/undistorted").iterdir())) == Result(again).report.photos.ok


def test_settings_that_are_retired_are_accepted_only_at_their_old_defaults():
    assert Settings(reliability={"convincing_agreement": 0.75, "least_agreement": 0.45}) == Settings()
    with pytest.raises(ValueError, match="min_score"):
        Settings(reliability={"convincing_agreement": 0.9})
