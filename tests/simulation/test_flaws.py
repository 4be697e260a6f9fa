"""Each flaw alone, against the same room without it."""

import json
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pye57
import pytest
from scipy.spatial.transform import Rotation

from simulation import RoomSpec, write_room
from simulation.common import looking
from simulation.developing import developed
from simulation.flaws import FLAWS
from simulation.furniture import box, glossy
from simulation.layout import lay_out
from simulation.lens import Lens
from simulation.lighting import Light
from simulation.materials import plain
from simulation.scanner import registered_poses, set_up_stations
from simulation.scene import Scene
from simulation.solids import Rays
from simulation.stitching import AROUND, TIERS
from simulation.truth import read_table

SPEC = RoomSpec(seed=5, stations=3, scan_columns=480, photos=0, seconds=0)


def only(name, scale=1, **changes):
    spec = replace(SPEC, flaws=scale, only_flaws=(name,), **changes)
    return spec, spec.flaw(name).strength


@cache
def room():
    layout = lay_out(np.random.default_rng(5), SPEC)
    return layout, Scene((layout.rooms[0].solids, layout.rooms[0].lights))


def stations(spec):
    return set_up_stations(np.random.default_rng(6), spec, *room())


def scanned(spec):
    """(stations, columns, rows) ranges, NaN where lost, and grey levels."""
    sweeps = [next(station.sweeps()) for station in stations(spec)]
    ranges_m = np.array([np.where(s.lost, np.nan, np.linalg.norm(s.xyz_m, axis=1)) for s in sweeps])
    greys = np.array([s.values.mean(axis=1) for s in sweeps], np.float32)
    return (values.reshape(spec.stations, spec.scan_columns, -1) for values in (ranges_m, greys))


def detail(grey):
    return grey - cv2.GaussianBlur(grey, (0, 0), 3)


def test_strengths_differ_between_seeds_and_grow_with_the_scale():
    for name, (least, most, _) in FLAWS.items():
        none, one, two = (replace(SPEC, flaws=scale).flaw(name).strength for scale in (0, 1, 2))
        assert (none, two) == (0, 2 * one)
        assert least <= one <= most
        assert one != replace(SPEC, seed=6, flaws=1).flaw(name).strength


def test_stitched_colour_is_turned_and_exposed_picture_by_picture():
    spec, turn_rad = only("stitched-colour", 3, stations=1, scan_columns=960)
    (true_m, (true,)), (ranges_m, (stitched,)) = scanned(replace(spec, flaws=0, only_flaws=())), scanned(spec)
    np.testing.assert_array_equal(ranges_m, true_m)
    slides_rad, gains = [], []
    for column in range(AROUND):
        # At the horizon a sample is as wide as it is high.
        picture = np.s_[96 * column + 4 : 96 * (column + 1) - 4, 2 * 400 // TIERS + 4 : 3 * 400 // TIERS - 4]
        _, warp = cv2.findTransformECC(detail(true[picture]), detail(stitched[picture]), None, cv2.MOTION_TRANSLATION)
        slides_rad.append(warp[:, 2] * 2 * np.pi / 960)
        gains.append(stitched[picture].mean() / true[picture].mean())
    assert np.std(slides_rad, axis=0).mean() == pytest.approx(turn_rad, rel=0.35)
    assert np.std(2.2 * np.log2(gains)) == pytest.approx(120 * turn_rad, rel=0.5)


def test_stations_differ_in_exposure_by_the_stated_stops():
    spec, stops = only("station-exposure")
    (_, true), (_, exposed) = scanned(SPEC), scanned(spec)
    gains = np.median(exposed / np.maximum(true, 1), axis=(1, 2))
    assert np.ptp(2.2 * np.log2(gains)) == pytest.approx(stops, rel=0.25)


def test_range_noise_grows_with_the_range_and_on_dark_surfaces():
    spec, share = only("range-noise")
    (true_m, grey), (noisy_m, _) = scanned(SPEC), scanned(spec)
    shares = (noisy_m - true_m) / true_m
    for part in (true_m < 1.5, true_m > 3):
        assert np.nanstd(shares[part & (abs(grey - 128) < 15)]) == pytest.approx(share, rel=0.1)
    assert np.nanstd(shares[grey < 60]) > 1.4 * share


def test_a_bystander_stands_near_some_stations_and_hides_part_of_the_room():
    spec, share = only("bystander", 2, stations=6)
    (true_m, true), (ranges_m, grey) = scanned(replace(SPEC, stations=6)), scanned(spec)
    hidden = ranges_m < true_m - 0.1
    assert np.count_nonzero(hidden.mean(axis=(1, 2)) > 0.002) == np.ceil(6 * share)
    assert 0.7 < np.median(ranges_m[hidden]) < 1.5
    # A person has moved on by the time of the colour, which so lands on the room behind.
    assert np.mean((ranges_m == true_m) & (abs(grey - true) > 30)) > 0.001


def test_the_file_misplaces_every_station_but_the_first(tmp_path):
    spec, error_m = only("station-error", scan_columns=96)
    write_room(spec, tmp_path)
    true = read_table(tmp_path / "truth/stations.csv", "name").values()
    with pye57.E57(str(tmp_path / "capture/scans/room.e57")) as e57:
        stated = [(e57.get_header(n).translation, e57.get_header(n).rotation_matrix) for n in range(3)]
    for (position_m, rotation), row, off_m in zip(stated, true, (0, error_m, error_m), strict=True):
        turn = Rotation.from_quat([float(row[f"q{k}"]) for k in "xyzw"]).inv() * Rotation.from_matrix(rotation)
        assert np.linalg.norm(position_m - [float(row[f"t{k}"]) for k in "xyz"]) == pytest.approx(off_m, abs=1e-7)
        assert 5 * turn.magnitude() == pytest.approx(off_m, abs=1e-6)


def test_a_merged_cloud_is_right_on_average():
    spec, error_m = only("station-error", merged_ply=True)
    true = np.array([station.room_from_station for station in stations(spec)])
    errors_m = (registered_poses(spec, stations(spec)) - true)[:, :3, 3]
    np.testing.assert_allclose(errors_m.mean(axis=0), 0, atol=1e-12)
    assert np.linalg.norm(errors_m[1] - errors_m[0]) == pytest.approx(error_m)


def test_gloss_shows_a_lamp_where_a_mirror_would():
    floor, lamp = glossy(box((0, 0, -0.1), (20, 20, 0.1), plain(60, 60, 60))), Light(np.array([3, 0.5, 2]), np.ones(3))
    lens, pose = Lens("PINHOLE", 200, 200, (100, 100, 100, 100)), looking((0, 0, 1), 0, -0.8, 0)
    matt, shiny = (
        Scene(([floor], [lamp]), gloss=gloss).render(Rays(lens.bearings(200, 200), pose), 0.01)[0][..., 1] / 255
        for gloss in (0, 0.4)
    )
    added = shiny**2 - matt**2
    mirrored = (lamp.position_m * (1, 1, -1) - pose[:3, 3]) @ pose[:3, :3]
    brightest_px = np.argwhere(added > 0.38).mean(axis=0)[::-1] + 0.5
    np.testing.assert_allclose(brightest_px, lens.project(mirrored[None])[0], atol=1)
    assert added.max() == pytest.approx(0.4, abs=0.01)


def test_a_cameras_processing_adds_halos_and_erases_faint_grain():
    grain = np.random.default_rng(0).normal(0, 2, (200, 300, 1))
    picture = (np.where(np.arange(300) < 150, 90, 170)[:, None] + grain).repeat(3, -1).round().astype(np.uint8)
    processed = developed(picture, 1)[..., 1].astype(float)
    profile = processed.mean(axis=0)
    assert profile[149] < profile[145] - 10
    assert profile[150] > profile[154] + 10
    assert processed[:, :100].std() < 0.8 * picture[:, :100].std()


@pytest.fixture(scope="module")
def visits(tmp_path_factory):
    """Without flaws, and with a stabiliser and bent depth."""
    clean = replace(SPEC, stations=0, photos=8, photo_width=300, lens="ordinary", seconds=2, fps=2, video_width=96)
    folders = [tmp_path_factory.mktemp("room") for _ in range(2)]
    write_room(clean, folders[0])
    write_room(replace(clean, flaws=3, only_flaws=("stabiliser", "bent-depth")), folders[1])
    return *folders, json.loads((folders[1] / "truth/facts.json").read_text())


def test_a_stabilised_photo_is_shifted_to_the_principal_point_in_its_truth(visits):
    *folders, facts = visits
    flags, shifts_px = cv2.IMREAD_GRAYSCALE | cv2.IMREAD_IGNORE_ORIENTATION, []
    for name, row in read_table(folders[1] / "truth/dslr.csv", "name").items():
        still, shifted = (cv2.imread(str(folder / "capture/dslr" / name), flags) for folder in folders)
        _, warp = cv2.findTransformECC(still, shifted, None, cv2.MOTION_TRANSLATION)
        shifts_px.append(np.subtract([float(row["cx"]), float(row["cy"])], facts["lens"]["params"][2:4]))
        np.testing.assert_allclose(warp[:, 2], shifts_px[-1], atol=0.2)
    assert np.std(shifts_px) == pytest.approx(300 * facts["flaws"]["stabiliser"], rel=0.4)


def test_bent_depth_errs_alike_in_every_frame(visits):
    *folders, facts = visits

    def bend(frame):
        paths = (folder / f"capture/iphone/depth/{frame:06d}.png" for folder in folders)
        true_mm, bent_mm = (cv2.imread(str(path), cv2.IMREAD_UNCHANGED) for path in paths)
        return (bent_mm / true_mm - 1).ravel()

    assert bend(0).std() == pytest.approx(facts["flaws"]["bent-depth"], rel=0.3)
    assert np.corrcoef(bend(0), bend(3))[0, 1] > 0.9


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"flaws": -1}, "from 0 to 4"),
        ({"flaws": np.nan}, "from 0 to 4"),
        ({"only_flaws": ("gloss",)}, "above 0"),
        ({"flaws": 1, "only_flaws": ("dust",)}, "not one of"),
    ],
)
def test_impossible_flaws_are_refused(changes, cause):
    with pytest.raises(ValueError, match=cause):
        RoomSpec(**changes)
