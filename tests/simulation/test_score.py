import csv
import json
import sys

import cv2
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from simulation.lens import Lens
from simulation.score import main, score

LENS = {"model": "OPENCV_FISHEYE", "width": 876, "height": 584, "params": [395, 395, 438, 292, -0.03, 0, 0, 0]}
KINDS = ["sharp"] * 4 + ["blurred", "foreign"]
DIFFERENCES_M = [0.02, 0.02, 0.3, 0.6, 0.6]
JUMP = {"code": "tracking_jump", "frames": [99, 100]}


def pose(mm=0.0, deg=0.0):
    quaternion = (Rotation.from_rotvec([0.3, 0.2, 1]) * Rotation.from_euler("x", deg, degrees=True)).as_quat()
    return dict(zip(["tx", "ty", "tz", "qx", "qy", "qz", "qw"], [1 + mm / 1000, 2, 3, *quaternion], strict=True))


def row(mm=0.0, deg=0.0, status="ok", reason="", sigma_mm=1, **cells):
    return {"status": status, "reason": reason, "sigma_mm": sigma_mm, **pose(mm, deg), **cells}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix != ".csv":
        path.write_text(json.dumps(content) if path.suffix == ".json" else content)
        return
    with path.open("w", newline="") as file:
        table = csv.DictWriter(file, content[0])
        table.writeheader()
        table.writerows(content)


@pytest.fixture
def scored(tmp_path):
    """Scores a result made of the given files."""
    truth, result = tmp_path / "truth", tmp_path / "result"
    events = {"events_at_frame": {"tracking_jump": 100}, "other_findings": ["blurred_photo"]}
    write(truth / "facts.json", {"lens": LENS, **events})
    write(truth / "dslr.csv", [{"name": n, "kind": kind, **pose()} for n, kind in enumerate(KINDS)])
    write(truth / "iphone.csv", [{"frame": n, "depth_diff_m": m, **pose()} for n, m in enumerate(DIFFERENCES_M)])
    write(truth / "stations.csv", [{"name": name, **pose()} for name in "ab"])
    write(result / "report.json", {"verdict": "fail", "findings": []})

    def run(name, content):
        write(result / name, content)
        return score(result, truth)

    return run


def test_errors_and_sigmas_are_measured_on_usable_photos(scored):
    rows = [row(mm, mm / 10, sigma_mm=2 * mm, name=n) for n, mm in enumerate([1, 2, 4])]
    photos = scored("dslr/frames.csv", [*rows, row(40, name=4)]).dslr
    assert (photos.usable, photos.placed, photos.wrong_but_ok, photos.blurred_but_ok) == (4, 0.75, 0, 1)
    assert (photos.median_mm, photos.p95_mm, photos.median_deg, photos.p95_deg) == pytest.approx((2, 4, 0.2, 0.4))
    assert (photos.within_3_sigma, photos.sigma_over_error, photos.sigma_rank) == pytest.approx((1, 2, 1))
    assert (photos.rows_missing, photos.rows_extra) == (2, 0)


@pytest.mark.parametrize("wrong", [row(51, name=0), row(0, 2.1, name=0), row(name=5), row(name=0, tx="")])
def test_an_ok_pose_that_is_off_foreign_or_empty_is_wrong(scored, wrong):
    photos = scored("dslr/frames.csv", [wrong, row(1, name=1)]).dslr
    assert (photos.wrong_but_ok, photos.placed) == (1, 0.25)


def test_a_pose_that_is_not_ok_is_not_wrong_but_needs_a_reason(scored):
    rows = [row(900, status="unreliable", name=0), row(status="unregistered", reason="no match", name="other")]
    photos = scored("dslr/frames.csv", rows).dslr
    assert (photos.wrong_but_ok, photos.placed, photos.reasons_missing, photos.rows_extra) == (0, 0, 1, 1)


def test_the_depth_rule_is_judged_on_frames_clearly_past_it(scored):
    rows = [row(frame=n, depth_diff_m=m) for n, m in enumerate([0.03, 0.1, 0.3, 0.6])]
    frames = scored("iphone/frames.csv", [*rows, row(status="unreliable", frame=4, depth_diff_m="")]).iphone
    assert (frames.usable, frames.over_rule, frames.over_rule_but_ok, frames.depth_diff_within_3cm) == (2, 2, 1, 0.6)


@pytest.mark.parametrize(
    ("camera", "error_px"),
    [
        ("OPENCV_FISHEYE 876 584 395 395 438 292 -0.03 0 0 0", 0),
        ("SIMPLE_RADIAL_FISHEYE 1752 1168 790 876 584 -0.03", 0),
        ("OPENCV_FISHEYE 876 584 395 395 438.5 292 -0.03 0 0 0", 1),
    ],
)
def test_lens_error_is_in_pixels_at_1752(scored, camera, error_px):
    assert scored("dslr/colmap/cameras.txt", f"# list\n1 {camera}\n").dslr.lens_px == pytest.approx(error_px, abs=1e-6)


def test_tangential_distortion_follows_opencv():
    directions = np.random.default_rng(0).uniform((-1, -1, 2), (1, 1, 3), (20, 3))
    matrix, distortion = np.array([[500.0, 0, 320], [0, 510, 240], [0, 0, 1]]), np.array([0.1, -0.05, 0.01, -0.02])
    expected = cv2.projectPoints(directions, np.zeros(3), np.zeros(3), matrix, distortion)[0].reshape(-1, 2)
    np.testing.assert_allclose(
        Lens("OPENCV", 640, 480, (500, 510, 320, 240, *distortion)).project(directions), expected
    )


def test_the_worst_station_counts_and_a_missing_one_is_infinitely_wrong(scored):
    rows = [{"name": "a", **pose(3)}, {"name": "b", **pose(1, 0.5)}]
    stations = scored("scans/stations.csv", rows).stations
    assert (stations.worst_mm, stations.worst_deg) == pytest.approx((3, 0.5))
    assert scored("scans/stations.csv", rows[:1]).stations.worst_mm == np.inf


@pytest.mark.parametrize(
    ("given", "missed", "false"),
    [
        ([JUMP, {"code": "blurred_photo"}, {"code": "few_photos"}], [], []),
        ([JUMP, {"code": "stream_offset"}], ["blurred_photo"], ["stream_offset"]),
        ([JUMP | {"frames": [0, 200]}, {"code": "blurred_photo"}], ["tracking_jump"], ["tracking_jump"]),
        ([JUMP, JUMP | {"frames": [7, 8]}, {"code": "blurred_photo"}], [], ["tracking_jump"]),
    ],
)
def test_a_finding_must_name_the_right_fault_at_the_right_frames(scored, given, missed, false):
    findings = scored("report.json", {"verdict": "review", "findings": given}).findings
    assert (findings.missed, findings.false) == (missed, false)


def test_what_is_not_expected_need_not_be_placed_but_must_not_be_wrong(scored, tmp_path):
    cells = [("", 1), ("", 0), ("", 0), ("foreign", 0)]
    true = [
        {"frame": n, "kind": k, "expected": e, "depth_diff_m": "" if k else 0, **pose()}
        for n, (k, e) in enumerate(cells)
    ]
    write(tmp_path / "truth/iphone.csv", true)
    frames = scored("iphone/frames.csv", [row(frame=0), row(frame=1), row(60, frame=2), row(frame=3)]).iphone
    assert (frames.usable, frames.placed, frames.wrong_but_ok) == (1, 1, 2)


def test_each_plain_jump_must_be_found_and_a_subtle_one_may_be(scored, tmp_path):
    events = {"events_at_frame": {"tracking_jump": [100, 200]}, "subtle_events_at_frame": {"tracking_jump": [7, 50]}}
    write(tmp_path / "truth/facts.json", {"lens": LENS, "other_findings": [], **events})
    findings = scored("report.json", {"verdict": "review", "findings": [JUMP, JUMP | {"frames": [7, 8]}]}).findings
    assert (findings.missed, findings.false) == (["tracking_jump"], [])


def test_the_command_prints_json_or_names_the_missing_file(scored, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["score", str(tmp_path / "result"), str(tmp_path / "truth")])
    main()
    photos = json.loads(capsys.readouterr().out)["dslr"]
    assert (photos["placed"], photos["median_mm"]) == (0, None)
    (tmp_path / "result/report.json").unlink()
    with pytest.raises(SystemExit, match="2"):
        main()
    assert "report.json is missing" in capsys.readouterr().err
