"""Captures that are hardly captures still end in a true report."""

import json
import os
import shutil
import sys

import numpy as np
import pytest

from capture_server.pipeline.check import check
from capture_server.pipeline.settings import Settings
from capture_server.result.tables import FrameRow, read_rows
from tests.ingest.photo import writers


def write_dozen_points(path):
    rng = np.random.default_rng(0)
    np.savetxt(path, np.c_[3 * rng.random((12, 3)), rng.integers(0, 255, (12, 3))], ["%f"] * 3 + ["%d"] * 3)


def test_a_dozen_points_are_no_good_scan(tmp_path):
    write_dozen_points(tmp_path / "room.xyz")
    assert "station_sparse" in {finding.code for finding in check(tmp_path, Settings()).findings}


def test_photos_that_open_but_do_not_decode_are_not_usable(tmp_path):
    writers.save(tmp_path / "cut.jpg", writers.jpeg(writers.picture(size=(600, 400)))[:2000])
    report = check(tmp_path, Settings())
    assert (report.verdict, report.findings[0].code) == ("fail", "nothing_readable")


@pytest.mark.skipif(sys.platform != "linux", reason="Other file systems refuse such names")
def test_folders_whose_names_are_not_utf8(capture_command, tmp_path):
    capture, out = tmp_path / os.fsdecode(b"caf\xe9"), tmp_path / os.fsdecode(b"r\xe9sultat")
    writers.save(capture / "one.jpg", writers.jpeg(writers.picture()))
    run = capture_command("process", capture, "--out", out, env={"PYTHONIOENCODING": "utf-8:strict"})
    assert "r?sultat" in run.stdout, run.stderr
    assert json.loads((out / "manifest.json").read_bytes())["capture"].endswith(r"caf\xe9")


def test_frames_without_a_video_say_so(room, capture_command, tmp_path):
    capture = shutil.copytree(room / "capture/iphone", tmp_path / "capture", ignore=shutil.ignore_patterns("*.mp4"))
    write_dozen_points(capture.parent / "room.xyz")
    assert capture_command("process", tmp_path, "--out", tmp_path / "inside").returncode == 1
    reasons = {row.reason for row in read_rows(tmp_path / "inside/iphone/frames.csv", FrameRow)}
    assert reasons == {"it has no readable image with a pose"}
