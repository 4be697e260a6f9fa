"""Each hard case is looked for in the files, which outside libraries read."""

import json
from dataclasses import replace

import av
import cv2
import numpy as np
import pye57
import pytest
from scipy.spatial.transform import Rotation

from simulation import RoomSpec, write_room
from simulation.layout import lay_out
from simulation.motion import Carry, Wobble
from simulation.solids import Geometry, Rays
from simulation.spec import HARD
from simulation.truth import POSE_COLUMNS, read_table

SPEC = RoomSpec(4, stations=2, scan_columns=240, photos=0, photo_width=192, seconds=0, video_width=96, fps=4)
BOTH = {"photos": 8, "seconds": 4}


@pytest.fixture(scope="module")
def make(tmp_path_factory):
    def write(*hard, **options):
        out = tmp_path_factory.mktemp("hard")
        write_room(replace(SPEC, hard=hard, **options), out)
        return out

    return write


@pytest.fixture(scope="module")
def plain(make):
    return make(**BOTH)


def scan(room):
    with pye57.E57(str(room / "capture/scans/room.e57")) as e57:
        raw = e57.read_scan_raw(0)
    return raw | {"range": np.linalg.norm([raw[f"cartesian{axis}"] for axis in "XYZ"], axis=0)}


def truth(room, name, *columns):
    rows = read_table(room / f"truth/{name}.csv", "frame" if name == "iphone" else "name").values()
    return np.array([[float(row[column]) for column in columns] for row in rows]).squeeze()


def facts(room):
    return json.loads((room / "truth/facts.json").read_text())


def pictures(room, folder):
    return np.array(
        [cv2.imread(str(p), cv2.IMREAD_UNCHANGED) for p in sorted((room / "capture" / folder).iterdir())], float
    )


def poses(room):
    """The phone's tracked and true (n, 7) poses."""
    log = np.loadtxt(room / "capture/iphone/odometry.csv", delimiter=",", skiprows=1, usecols=range(2, 9))
    return log, truth(room, "iphone", *POSE_COLUMNS)


def test_new_light_changes_the_photos_and_not_the_scan(make, plain):
    room = make("relit", photos=8)
    ratios = pictures(room, "dslr") / (pictures(plain, "dslr") + 1)
    assert np.percentile(ratios, 20) < 0.85 and np.percentile(ratios, 99) > 1.1
    assert np.array_equal(scan(room)["colorRed"], scan(plain)["colorRed"])


def test_offset_colour_matches_the_true_colour_three_samples_away(make, plain):
    true, off = (scan(room)["colorGreen"].reshape(240, 100).astype(float) for room in (plain, make("colour-offset")))
    shifts = np.mgrid[-4:5, -4:5].reshape(2, -1).T
    best = min(shifts, key=lambda shift: np.abs(np.roll(off, shift, (0, 1)) - true).mean())
    assert np.hypot(*best) == pytest.approx(3, abs=0.7)


def test_intensity_fades_with_range_and_is_unlike_the_colour(make, plain):
    raw = scan(make("intensity-only"))
    near, far = (raw["intensity"][(raw["range"] > m) & (raw["range"] < m + 1)].mean() for m in (1, 3.5))
    assert "colorRed" not in raw and near > 1.2 * far
    assert abs(np.corrcoef(raw["intensity"], scan(plain)["colorGreen"])[0, 1]) < 0.6


def test_without_colour_only_photos_that_the_video_overlaps_are_expected(make):
    room = make("no-colour", photos=8, seconds=1)
    assert not {"colorRed", "intensity"} & scan(room).keys()
    assert 0 < truth(room, "dslr", "expected").mean() < 0.7


@pytest.mark.parametrize(("case", "size"), [("no-colour", 12), ("intensity-only", 16)])
def test_a_merged_cloud_holds_only_what_was_measured(make, case, size):
    header, body = (make(case, merged_ply=True) / "capture/scans/room.ply").read_bytes().split(b"end_header\n", 1)
    assert len(body) == size * int(header.split(b"vertex")[1].split()[0]) and header.count(b"property") == size // 4


def test_a_window_gives_far_returns_lost_returns_and_holes_in_the_depth(make, plain):
    room = make("windows", seconds=2)
    raw, before = scan(room), scan(plain)
    assert before["range"].max() < 8 < raw["range"].max() < 70
    assert np.mean(raw["range"] == 0) > np.mean(before["range"] == 0) + 0.003
    assert (pictures(room, "iphone/depth") == 0).any() and truth(room, "iphone", "depth_diff_m").max() < 0.05


def test_what_is_seen_behind_a_mirror_is_the_room_reflected():
    room = lay_out(np.random.default_rng(0), replace(SPEC, hard=("mirror",))).rooms[0]
    glass, geometry = room.pose_of("mirror"), Geometry(room.solids)
    eye = glass.copy()
    eye[:3, 3] -= glass[:3, 1]
    ahead, slanted = geometry.ranges(Rays(np.array([[[0, 1, 0], [0, 1, 0.45]]], np.float32), eye))[0]
    behind = geometry.cast(Rays(np.array([[[0, -1, 0]]], np.float32), eye))[0].item()
    assert ahead == pytest.approx(2 * 0.995 + behind, abs=1e-3)
    assert glass[2, 3] + 0.45 * slanted == pytest.approx(room.size_m[2], abs=0.051)


def test_the_scan_and_the_phone_agree_on_the_phantom_room(make, plain):
    room = make("mirror", seconds=16, fps=2)
    assert np.mean(scan(room)["range"] > scan(plain)["range"] + 1) > 0.005
    assert pictures(room, "iphone/depth").max() > 6000 and truth(room, "iphone", "depth_diff_m").max() < 0.1


def test_moved_furniture_shows_in_the_depth_and_nudged_furniture_barely(make, plain):
    rooms = make("moved-furniture", seconds=4), make("nudged-furniture", seconds=4), plain
    moved, nudged, still = (truth(room, "iphone", "depth_diff_m").mean() for room in rooms)
    assert moved > 3 * still
    assert moved > nudged > still


@pytest.mark.parametrize(("case", "visited"), [("twins", {0, 1}), ("twins-one", {1})])
def test_twins_are_both_scanned_and_one_or_both_are_visited(make, case, visited):
    room = make(case, photos=8, seconds=30, fps=2)
    stations, photos, frames = (truth(room, name, "tx", "ty") for name in ("stations", "dslr", "iphone"))
    for shots in (photos, frames[[0, -1]]):
        assert set(np.linalg.norm(shots[:, None] - stations, axis=-1).argmin(axis=1)) == visited


def test_a_recording_leaves_the_scan_and_returns(make):
    expected = truth(make("leaves-scan", seconds=30, fps=2), "iphone", "expected")
    assert expected[:4].all() and expected[-4:].all() and np.count_nonzero(expected == 0) > 10


@pytest.mark.parametrize("options", [{"rooms": 3, "stations": 3}, {"hard": ("corridor",)}, {"hard": ("leaves-scan",)}])
def test_the_phone_walks_through_no_wall_or_furniture(options):
    rng = np.random.default_rng(1)
    layout = lay_out(rng, replace(SPEC, **options))
    walk = Carry(layout.visited[0], layout.route, Wobble(rng, 6, 6), Wobble(rng, 0.6, 6)).poses(np.arange(0, 150, 0.1))
    around = np.tile(np.r_[np.eye(3), -np.eye(3)].astype(np.float32), (len(walk), 1, 1))
    reach_m, _ = Geometry([solid for room in layout.spaces for solid in room.solids]).cast(Rays(around, walk))
    assert reach_m.min() > 0.15


def test_every_tracking_loss_is_in_the_truth(make):
    room = make("tracking-losses", seconds=4, fps=15)
    tracked, true = (Rotation.from_quat(p[:-1, 3:]).inv().apply(np.diff(p[:, :3], axis=0)) for p in poses(room))
    plain, subtle = (facts(room)[key]["tracking_jump"] for key in ("events_at_frame", "subtle_events_at_frame"))
    assert list(np.flatnonzero(np.linalg.norm(tracked - true, axis=1) > 0.015) + 1) == sorted(plain + subtle)
    assert len(plain) == 2 and facts(room)["events_at_frame"]["dropped_frames"] in subtle


def test_drift_and_motion_blur_change_the_odometry_and_the_video(make, plain):
    def crispness(room):
        with av.open(str(room / "capture/iphone/rgb.mp4")) as video:
            return np.mean([np.diff(f.to_ndarray(format="gray").astype(float)).var() for f in video.decode(video=0)])

    blurred, sharp = (make(*hard, seconds=4, stations=0, video_width=480) for hard in (("drift", "motion-blur"), ()))
    creep_m = np.linalg.norm((poses(blurred)[0] - poses(sharp)[0])[:, :3], axis=1)
    assert np.all(np.diff(creep_m) > 0) and 0.3 < creep_m[-1] * 600 / 4 < 1
    assert crispness(blurred) < 0.95 * crispness(sharp)


def test_the_wrong_room_is_another_and_nothing_in_it_is_expected(make, plain):
    room = make("wrong-photos", "wrong-recording", **BOTH)
    for name, key in (("dslr", "name"), ("iphone", "frame")):
        rows = read_table(room / f"truth/{name}.csv", key).values()
        assert {(row["kind"], row["expected"]) for row in rows} == {("foreign", "0")}
    assert 5 < np.abs(pictures(room, "dslr") - pictures(plain, "dslr")).mean() < 40


@pytest.mark.parametrize(("kind", "findings"), [("one-off", ["station_misaligned"]), ("first-only", [])])
def test_the_file_misstates_station_poses_and_the_truth_does_not(make, plain, kind, findings):
    room = make(station_poses=kind)
    true = truth(room, "stations", "tx", "ty", "tz")
    with pye57.E57(str(room / "capture/scans/room.e57")) as e57:
        errors_m = np.linalg.norm([e57.get_header(n).translation for n in range(2)] - true, axis=1)
    assert errors_m == pytest.approx([0, 0.03 if findings else np.linalg.norm(true[1])], abs=1e-6)
    assert np.array_equal(true, truth(plain, "stations", "tx", "ty", "tz"))
    assert facts(room)["other_findings"] == findings


def test_cases_combine(make):
    hard = HARD.keys() - {"colour-offset", "no-colour", "twins-one", "wrong-photos", "wrong-recording"}
    room = make(*sorted(hard), faults=True, rooms=3, stations=4, photos=8, seconds=30, fps=2)
    assert 0 < truth(room, "iphone", "expected").mean() < 1 and len(truth(room, "dslr", "tx")) == 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hard": ("fog",)}, "not one of"),
        ({"hard": ("no-colour", "intensity-only")}, "only one"),
        ({"hard": ("leaves-scan",), "seconds": 5}, "30 seconds"),
        ({"rooms": 3}, "as many stations"),
        ({"station_poses": "one-off", "stations": 1}, "2 stations"),
    ],
)
def test_what_cannot_be_simulated_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        replace(SPEC, **options)
