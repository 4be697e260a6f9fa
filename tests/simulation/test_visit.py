"""The files are read with outside libraries alone, and held against each other through the truth."""

import csv
import json
import subprocess
import sys
from dataclasses import replace

import av
import cv2
import numpy as np
import pye57
import pytest
from PIL import Image
from scipy.ndimage import map_coordinates
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from simulation import RoomSpec, write_room
from simulation.__main__ import main
from simulation.camera import choose_lens

SPEC = RoomSpec(4, faults=True, stations=2, scan_columns=960, photos=8, photo_width=480, seconds=3, video_width=320)


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    out = tmp_path_factory.mktemp("room")
    write_room(SPEC, out)
    return out


@pytest.fixture(scope="module")
def facts(room):
    return json.loads((room / "truth/facts.json").read_text())


@pytest.fixture(scope="module")
def cloud(room):
    """World points and their grey levels."""
    with pye57.E57(str(room / "capture/scans/room.e57")) as e57:
        scans = [e57.read_scan(n, colors=True) for n in range(e57.scan_count)]
    points = np.concatenate([np.c_[s["cartesianX"], s["cartesianY"], s["cartesianZ"]] for s in scans])
    return points, np.concatenate([s["colorGreen"] for s in scans]).astype(float)


def table(path):
    return list(csv.DictReader(path.read_text().splitlines(), skipinitialspace=True))


def pose(row, position=("tx", "ty", "tz")):
    return Rotation.from_quat([float(row[f"q{k}"]) for k in "xyzw"]), np.array([float(row[k]) for k in position])


def agreement(picture, lens, row, cloud, shift_px=(0, 0)):
    """Correlation of the scan's colours with the picture's, where OpenCV projects them."""
    rotation, position = pose(row)
    points = rotation.inv().apply(cloud[0][::5] - position)
    ahead = points[:, 2] > 0.75 * np.linalg.norm(points, axis=1)
    fx, fy, cx, cy, *distortion = lens["params"]
    matrix = np.array([[fx, 0, cx - 0.5], [0, fy, cy - 0.5], [0, 0, 1]])
    project = cv2.fisheye.projectPoints if "FISHEYE" in lens["model"] else cv2.projectPoints
    pixels = project(points[ahead][:, None], np.zeros(3), np.zeros(3), matrix, np.array(distortion))[0].reshape(-1, 2)
    inside = np.all((pixels > 3) & (pixels < np.array(picture.shape[1::-1]) - 4), axis=1)
    seen = map_coordinates(picture[..., 1], (pixels[inside] + shift_px).T[::-1], float, order=1)
    return np.corrcoef(seen, cloud[1][::5][ahead][inside])[0, 1]


def assert_aligned_to_a_quarter_pixel(views, lens, cloud):
    def mean_agreement(shift_px):
        return np.mean([agreement(picture, lens, row, cloud, shift_px) for picture, row in views])

    assert mean_agreement((0, 0)) > max(0.7, *map(mean_agreement, [(0.5, 0), (-0.5, 0), (0, 0.5), (0, -0.5)]))


def photos(room, kind):
    flags = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
    rows = [row for row in table(room / "truth/dslr.csv") if row["kind"] == kind]
    return [(cv2.imread(str(room / "capture/dslr" / row["name"]), flags), row) for row in rows]


def decoded(room, options):
    with av.open(str(room / "capture/iphone/rgb.mp4"), options=options) as video:
        return [frame.to_ndarray(format="bgr24") for frame in video.decode(video=0)]


def test_stations_are_full_grids_with_their_true_poses_and_some_lost_returns(room):
    with pye57.E57(str(room / "capture/scans/room.e57")) as e57:
        for n, row in enumerate(table(room / "truth/stations.csv")):
            header, raw = e57.get_header(n), e57.read_scan_raw(n)
            assert header["name"].value() == row["name"]
            np.testing.assert_allclose(header.rotation_matrix, pose(row)[0].as_matrix(), atol=1e-7)
            np.testing.assert_allclose(header.translation, pose(row)[1], atol=1e-7)
            assert np.array_equal(raw["columnIndex"].astype(int) * 400 + raw["rowIndex"], np.arange(960 * 400))
            assert 0 < np.mean(raw["cartesianInvalidState"] == 2) < 0.02


def test_photos_show_the_scan_at_their_true_poses(room, facts, cloud):
    assert_aligned_to_a_quarter_pixel(photos(room, "sharp"), facts["lens"], cloud)
    orientations = set()
    for path in (room / "capture/dslr").iterdir():
        with Image.open(path) as image:
            assert image.size == (480, 320)
            orientations.add(image.getexif()[0x0112])
    assert orientations == {1, 6}


def test_two_photos_are_shaken_and_two_show_another_room(room, facts, cloud):
    def crispness(picture):
        return np.percentile(np.abs(cv2.Laplacian(picture[..., 1], cv2.CV_32F)), 99)

    sharp, blurred, foreign = (photos(room, kind) for kind in ("sharp", "blurred", "foreign"))
    assert len(blurred) == len(foreign) == 2
    assert max(crispness(picture) for picture, _ in blurred) < min(crispness(picture) for picture, _ in sharp)
    matches = [[agreement(picture, facts["lens"], row, cloud) for picture, row in views] for views in (foreign, sharp)]
    assert max(matches[0]) < min(matches[1])


def test_video_shows_the_scan_at_its_true_poses_once_the_hidden_frame_is_counted(room, facts, cloud):
    rows, pictures = table(room / "truth/iphone.csv"), decoded(room, {"ignore_editlist": "1"})
    assert len(pictures) == len(rows) == len(decoded(room, {})) + 1 == 150
    assert_aligned_to_a_quarter_pixel([(pictures[n], rows[n]) for n in (0, 20, 100, 149)], facts["phone_lens"], cloud)


def test_depth_lies_on_the_scan_except_for_the_passer_by(room, cloud):
    rows, log, tree = table(room / "truth/iphone.csv"), table(room / "capture/iphone/odometry.csv"), KDTree(cloud[0])

    def distances_m(n):
        depth_m = cv2.imread(str(room / f"capture/iphone/depth/{n:06d}.png"), cv2.IMREAD_UNCHANGED)[::8, ::8] / 1000
        fx, fy, cx, cy = (float(log[n][k]) for k in ("fx", "fy", "cx", "cy"))
        y, x = (np.mgrid[:192:8, :256:8] + 0.5) * 320 / 256 - 0.5
        rotation, position = pose(rows[n])
        points = np.stack([(x - cx) / fx * depth_m, (y - cy) / fy * depth_m, depth_m], -1).reshape(-1, 3)
        return tree.query(rotation.apply(points) + position, distance_upper_bound=0.2)[0]

    differences_m = np.array([float(row["depth_diff_m"]) for row in rows])
    assert max(np.median(distances_m(n)) for n in (0, 100, 149)) < 0.015
    assert np.median(differences_m) < 0.1
    assert 15 < np.count_nonzero(differences_m > 0.35) < 45
    assert np.mean(distances_m(differences_m.argmax()) > 0.1) > 0.3


def test_odometry_is_y_up_and_follows_the_truth_but_for_the_stated_jump_and_gap(room, facts):
    log, rows = table(room / "capture/iphone/odometry.csv"), table(room / "truth/iphone.csv")
    tracked, true = [pose(row, "xyz") for row in log], [pose(row) for row in rows]
    for (a, _), (b, _) in zip(tracked, true, strict=True):
        np.testing.assert_allclose(a.inv().apply([0, 1, 0]), b.inv().apply([0, 0, 1]), atol=0.01)

    def steps_m(poses):
        return np.array([poses[n - 1][0].inv().apply(poses[n][1] - poses[n - 1][1]) for n in range(1, len(poses))])

    slips_m = np.linalg.norm(steps_m(tracked) - steps_m(true), axis=1)
    gaps_s = np.diff([float(row["timestamp"]) for row in log])
    assert list(np.flatnonzero(slips_m > 0.01) + 1) == [facts["events_at_frame"]["tracking_jump"]]
    assert list(np.flatnonzero(gaps_s > 0.017) + 1) == [facts["events_at_frame"]["dropped_frames"]]
    assert np.median(slips_m) > 1e-5


def test_the_merged_cloud_holds_the_stations_points(tmp_path, cloud):
    write_room(replace(SPEC, merged_ply=True, faults=False, photos=0, seconds=0), tmp_path)
    header, body = (tmp_path / "capture/scans/room.ply").read_bytes().split(b"end_header\n", 1)
    vertices = np.frombuffer(body, [("xyz", "<f4", 3), ("rgb", "u1", 3)])
    assert int(header.split(b"element vertex")[1].split()[0]) == len(vertices)
    np.testing.assert_allclose(vertices["xyz"], cloud[0], atol=1e-5)
    assert np.array_equal(vertices["rgb"][:, 1], cloud[1])


def test_the_command_repeats_a_clean_room_byte_for_byte(tmp_path, monkeypatch):
    options = "--bare --ordinary-lens --scan-columns 96 --photos 2 --photo-width 96 --seconds 1 --video-width 96"
    contents = []
    for out in (tmp_path / "a", tmp_path / "b"):
        monkeypatch.setattr(sys, "argv", ["simulation", str(out), *options.split()])
        main()
        contents.append({path.relative_to(out): path.read_bytes() for path in out.rglob("*.*")})
    facts = json.loads((out / "truth/facts.json").read_text())
    assert contents[0] == contents[1]
    assert (facts["lens"]["model"], facts["events_at_frame"], facts["other_findings"]) == ("OPENCV", {}, [])
    assert max(float(row["depth_diff_m"]) for row in table(out / "truth/iphone.csv")) < 0.05


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "exists already"),
        ("--photos -1", "at least 0"),
        ("--video-width 101", "of 8"),
        ("--faults --seconds 1", "3"),
    ],
)
def test_the_command_refuses_with_a_reason(room, options, cause, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["simulation", str(room), *options.split()])
    with pytest.raises(SystemExit, match="2"):
        main()
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["fisheye", "wide", "ordinary"])
def test_bearings_project_back_to_their_pixels_and_only_the_wide_lens_sees_behind_itself(kind):
    lens = choose_lens(np.random.default_rng(0), kind, 900)
    bearings = lens.bearings(90, 60)
    pixels = lens.project(bearings.reshape(-1, 3)).reshape(60, 90, 2)
    np.testing.assert_allclose(pixels, np.dstack(np.mgrid[5:600:10, 5:900:10][::-1]), atol=0.01)
    assert (bearings[..., 2].min() < 0) == (kind == "wide")


def test_the_simulator_imports_nothing_from_the_product(request):
    code = "import sys, simulation.__main__, simulation.score; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=request.config.rootpath)
    loaded = set(run.stdout.split())
    assert "simulation.visit" in loaded
    assert not loaded & {"capture_server", "calibration", "sync", "ingest"}
