import json
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.geometry.poses import step_between
from calibration.scan.settings import StationSettings
from capture_server.pipeline.progress import silent
from capture_server.pipeline.scan_stages import map_scan
from capture_server.pipeline.store import StageStore
from capture_server.result import STATIONS
from capture_server.result.report import Report
from capture_server.result.tables import StationRow, poses_of, read_rows
from simulation import RoomSpec, write_room
from tests.calibration.scan.boxes import SPOTS, Room, edited, unposed

SCAN_ONLY = RoomSpec(seed=4, bare=True, stations=2, scan_columns=1320, photos=0, seconds=0)


@pytest.mark.parametrize(("poses", "code"), [("first-only", "station_registered"), ("one-off", "station_misaligned")])
def test_check_and_process_agree_and_write_the_true_poses(tmp_path, capture_command, poses, code):
    write_room(replace(SCAN_ONLY, station_poses=poses), tmp_path)
    checked = json.loads(capture_command("check", tmp_path / "capture", "--json").stdout)
    report = json.loads(capture_command("process", tmp_path / "capture", "--out", tmp_path / "out", "--json").stdout)
    assert (checked["stations"], checked["coverage"]) == (report["stations"], report["coverage"])
    codes = {finding["code"] for finding in report["findings"] if finding["code"].startswith("station")}
    assert codes == {code, "station_points_low"}
    found = poses_of(read_rows(tmp_path / "out" / STATIONS, StationRow))
    truth = np.genfromtxt(tmp_path / "truth/stations.csv", delimiter=",", names=True)
    true = poses_of([StationRow(name="", file="", **{k: row[k] for k in truth.dtype.names[1:]}) for row in truth])
    error = np.linalg.norm(step_between(true, found).reshape(-1, 2, 3), axis=2)
    assert (error < (np.radians(0.02), 0.001)).all()


def test_check_draws_the_plan_and_loads_no_compiler(room, tmp_path):
    script = (
        "import atexit, sys; from capture_server.cli import main; "
        "atexit.register(lambda: print({'numba', 'scipy', 'pycolmap'} & set(sys.modules))); main()"
    )
    command = [sys.executable, "-c", script, "check", room / "capture/scans", "--plan", tmp_path / "plan.png"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.endswith("set()\n")
    assert len(np.unique(cv2.imread(str(tmp_path / "plan.png")).reshape(-1, 3), axis=0)) > 5


def test_the_plan_never_overwrites_another_kind_of_file(room, capture_command, tmp_path):
    run = capture_command("check", room / "capture/scans", "--plan", tmp_path / "room.e57")
    assert run.returncode == 2 and ".png" in run.stderr and not (tmp_path / "room.e57").exists()


def test_a_result_tells_what_each_sensor_missed(result):
    coverage = Report.model_validate_json((result / "report.json").read_bytes()).coverage
    assert coverage.photos.seen_share > 0.8 > coverage.frames.seen_share > 0.1
    assert "ceiling" in {hole.kind for hole in coverage.frames.holes}


def test_a_scan_without_colour_is_known_as_such_and_a_stray_station_is_left_out(tmp_path):
    plain = [edited(each, lambda xyz, _: (xyz, None)) for each in Room().stations(2, columns=480)]
    stray = unposed(Room((9.0, 4.0, 3.2), ()).scan(SPOTS[2], columns=480))
    outcome, scan = map_scan(StageStore(tmp_path, silent), [*plain, stray], StationSettings())
    assert scan.colours == {"none"}
    assert [row.name for row in outcome.stations] == [each.name for each in plain]
    assert "station_left_out" in {finding.code for finding in outcome.review.findings}
    assert {path.name for path in scan.surface.parent.iterdir()} == {"surface", "outcome.json"}
