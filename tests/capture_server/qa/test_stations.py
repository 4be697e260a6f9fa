from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from calibration.geometry.lens import ideal_lens
from calibration.geometry.poses import inverse, pose, transform
from calibration.scan.alignment import align_stations
from calibration.scan.settings import StationSettings
from calibration.scan.surface import build_surface
from calibration.scan.voxels import voxelise
from capture_server.qa.coverage import coverage_findings, sensor_coverage
from capture_server.qa.stations import review_scan
from capture_server.result.coverage import Cell
from capture_server.result.surface import ScanSurface
from ingest.scan.station import Points
from tests.calibration.scan.boxes import (
    SOFA,
    SPOTS,
    TABLE,
    WARDROBE,
    WORLD_FROM_ROOM,
    Room,
    edited,
    points_of,
    sampled,
    shifted,
    station_of,
    unposed,
)


@pytest.fixture(scope="module")
def true():
    return Room().stations(columns=1320)


def reviewed(*stations):
    return review_scan(align_stations(sampled(stations), StationSettings()), [], StationSettings())


def warnings(review):
    return [finding.code for finding in review.findings if finding.severity != "info"]


def cell_at(plan, *in_room):
    i, j, _ = plan.on_plan(transform(WORLD_FROM_ROOM, np.array([*in_room, 0]))) // plan.cell_m
    return plan.rows[int(j)][int(i)]


def test_a_clean_scan_has_figures_and_no_warning(true):
    review = reviewed(*true)
    assert warnings(review) == []
    for figures in review.figures:
        assert figures.spacing_mm == pytest.approx(10_000 * 2 * np.pi / 1320, rel=0.02)
        assert figures.lost_share < 0.02 and figures.tilt_deg < 0.05
        assert figures.overlap > 0.75 and 0.05 < figures.residual_mm < 0.5


def without(where):
    """Drops the returns in some directions, given in degrees."""

    def change(xyz, rgb):
        x, y, z = xyz.T
        kept = ~where(np.degrees(np.arctan2(y, x)), np.degrees(np.arctan2(z, np.hypot(x, y))))
        return xyz[kept], rgb[kept]

    return change


def painted(level):
    return lambda xyz, rgb: (xyz, np.where(xyz[:, :1] > 0, np.uint8(level), rgb))


@pytest.mark.parametrize(
    ("change", "code", "figure", "value"),
    [
        (lambda xyz, rgb: (xyz[::5], rgb[::5]), "station_sparse", "spacing_mm", pytest.approx(106, abs=3)),
        (
            without(lambda azimuth, elevation: (np.abs(azimuth) < 102) & (np.abs(elevation - 7.5) < 45)),
            "station_lost_returns",
            "lost_share",
            pytest.approx(0.34, abs=0.02),
        ),
        (painted(255), "station_overexposed", "overexposed_share", pytest.approx(0.5, abs=0.02)),
        (painted(0), "station_colour_missing", "uncoloured_share", pytest.approx(0.5, abs=0.02)),
        (lambda xyz, rgb: (xyz, None), "station_colour_missing", "colour", "none"),
        (lambda xyz, rgb: (xyz, rgb[:, [0, 0, 0]]), "station_colour_missing", "colour", "grey"),
    ],
)
def test_each_fault_is_measured_and_named(true, change, code, figure, value):
    review = reviewed(true[0], edited(true[1], change))
    assert warnings(review) == [code]
    assert getattr(review.figures[1], figure) == value


def test_returns_that_the_file_marks_as_lost_are_counted(true):
    [figures] = reviewed(replace(true[0], point_count=2 * true[0].point_count)).figures
    assert figures.lost_share == 0.5


@pytest.mark.parametrize("keeps_unshot_rays", [False, True])
def test_a_limited_scan_area_is_no_loss(true, keeps_unshot_rays):
    def outside(azimuth, elevation):
        return (np.abs(azimuth - 3) > 61) | (np.abs(elevation) > 48 + 42 * keeps_unshot_rays)

    station = edited(true[1], without(outside))
    review = reviewed(replace(station, point_count=true[1].point_count) if keeps_unshot_rays else station)
    assert warnings(review) == [] and review.figures[0].lost_share < 0.08
    assert "station_partial_sweep" in {finding.code for finding in review.findings}


@pytest.mark.parametrize(("shifts_m", "apart"), [((0, 6.2, 12.4), 0), ((0, 15), 1), ((0, 6.2, 30, 36.2), 2)])
def test_merged_clouds_that_neither_overlap_nor_touch_are_pointed_out(true, shifts_m, apart):
    merged = points_of(*true, in_world=True)
    along = WORLD_FROM_ROOM[:3, 0]
    clouds = [
        station_of(Points(merged.xyz_m[::37] + shift_m * along, merged.rgb[::37]), np.eye(4), str(shift_m), False)
        for shift_m in shifts_m
    ]
    assert warnings(reviewed(*clouds)) == ["station_low_overlap"] * apart


def test_tilt_is_measured_against_the_room():
    review = reviewed(unposed(Room().scan(SPOTS[0], tilt=np.radians(4), columns=1320)))
    assert warnings(review) == ["station_tilted"]
    assert review.figures[0].tilt_deg == pytest.approx(4, abs=0.05)


def test_the_size_of_a_misalignment_is_told(true):
    [finding] = [
        f for f in reviewed(*true[:2], shifted(true[2], (0.02, -0.02, 0.01), 0.005)).findings if f.severity != "info"
    ]
    assert finding.code == "station_misaligned" and "at 2.4 is 30.0 mm and 0.29 degrees off" in finding.message


def test_a_look_alike_room_is_not_taken_on_trust(true):
    assert warnings(reviewed(true[0], unposed(true[1]))) == []
    twin = Room(picture=((1, -1, 1), (2.2, 0.01, 2))).scan(SPOTS[1], columns=1320)
    assert warnings(reviewed(true[0], unposed(twin))) == ["station_unconfirmed"]


def test_a_station_that_nothing_confirms_is_pointed_out(true):
    next_door = shifted(Room().scan(SPOTS[1], columns=1320), (6.2, 0, 0))
    assert warnings(reviewed(*true[:2], next_door)) == ["station_low_overlap"]


def test_the_suggested_station_clears_the_shadow():
    room = Room(boxes=(((2.9, 0, 0), (3.1, 3.2, 1.3)), WARDROBE))
    first = room.scan(SPOTS[0])
    plan = reviewed(first).coverage.plan
    assert Cell.WALL in {cell_at(plan, x, 1.5) for x in (0.55, 0.6, 0.65)}
    assert Cell.FURNITURE in {cell_at(plan, x, 1.5) for x in (2.85, 2.9, 2.95)}
    assert [cell_at(plan, *at) for at in ((2, 3), (4.5, 1.5), (6.2, 2))] == [Cell.SEEN, Cell.SHADOW, Cell.OUTSIDE]
    spot = transform(inverse(WORLD_FROM_ROOM), np.array(plan.next_station.xyz_m))
    assert spot[2] == pytest.approx(1.4, abs=0.02)
    assert reviewed(first, room.scan(tuple(spot))).coverage.plan.shadow_m2 < plan.shadow_m2 / 2


@pytest.mark.parametrize(("turn_deg", "known"), [(0, True), (90, False), (-70, False)])
def test_a_merged_cloud_is_stood_upright(true, turn_deg, known):
    merged, turn = points_of(*true, in_world=True), Rotation.from_euler("x", turn_deg, degrees=True).as_matrix()
    plan = reviewed(station_of(Points(merged.xyz_m @ turn.T, merged.rgb), np.eye(4))).coverage.plan
    assert np.array(plan.world_from_plan)[:3, 2] @ turn[:, 2] > 0.999
    assert (plan.up_known, plan.stations, plan.shadow_m2) == (known, [], None)
    furniture_m2 = sum(np.prod(np.subtract(high, low)[:2]) for low, high in (TABLE, WARDROBE, SOFA))
    assert plan.seen_m2 == pytest.approx(30 - furniture_m2, rel=0.15)


@pytest.mark.parametrize("count", [1, 2, 5, 40, 3000])
def test_a_handful_of_points_breaks_nothing(true, count):
    few = edited(true[1], lambda xyz, rgb: (xyz[:: len(xyz) // count][:count], rgb[:count]))
    assert reviewed(few).figures[0].points == count
    assert reviewed(true[0], few).figures[0].pose == "given"
    assert reviewed(true[0], unposed(few)).figures[0].pose == "given"


def test_what_lies_behind_the_camera_or_behind_furniture_is_a_hole(true):
    plan, origin_m = reviewed(*true).coverage.plan, WORLD_FROM_ROOM[:3, 3]
    merged = points_of(*true, in_world=True)
    xyz_m = (merged.xyz_m - origin_m).astype(np.float32)
    surface = build_surface(voxelise(xyz_m, merged.rgb, np.ones(len(xyz_m), np.float32)))

    def holes(*headings_deg):
        turns = [Rotation.from_euler("yz", (90, heading), degrees=True).as_matrix() for heading in headings_deg]
        poses = [pose(WORLD_FROM_ROOM[:3, :3], np.zeros(3)) @ pose(turn, np.array([2, 2.4, 1.2])) for turn in turns]
        coverage = sensor_coverage(
            ScanSurface(surface, origin_m), plan, [(ideal_lens((99, 99), 30, True), at) for at in poses]
        )
        return coverage, [(h.kind, *transform(inverse(WORLD_FROM_ROOM), np.array(h.xyz_m))) for h in coverage.holes]

    ahead, behind = holes(0)
    assert 0.5 < ahead.seen_share < 0.7 and all(x < 2 for _, x, _, _ in behind[:2])
    assert "m² of wall" in coverage_findings("photos", ahead, plan)[0].message
    around, hidden = holes(0, 180)
    assert around.seen_share > 0.85 and any(kind == "floor" and x > 3.7 for kind, x, _, _ in hidden)
