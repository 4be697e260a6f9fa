from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest

from calibration.geometry.poses import inverse, step_between
from calibration.scan.alignment import align_stations
from calibration.scan.settings import StationSettings
from ingest.scan.station import Points
from tests.calibration.scan.boxes import (
    SOFA,
    SPOTS,
    TABLE,
    WARDROBE,
    WORLD_FROM_ROOM,
    Room,
    as_cloud,
    points_of,
    sampled,
    shifted,
    station_of,
    unposed,
)


@pytest.fixture(scope="module")
def true():
    return Room().stations(4)


def aligned(stations, truth):
    """The outcomes, once every kept pose is shown to be right, and every given one untouched."""
    placed = align_stations(sampled(stations), StationSettings())
    for each, given, right in zip(placed, stations, truth, strict=True):
        if each.outcome == "given":
            assert (each.world_from_station == given.world_from_station).all()
        if each.kept:
            error = step_between(right.world_from_station, each.world_from_station)
            assert np.linalg.norm(error[3:]) < 0.001 and np.degrees(np.linalg.norm(error[:3])) < 0.02
    return [each.outcome for each in placed]


@pytest.mark.parametrize("noise_m", [0.0005, 0.003])
def test_aligned_stations_keep_their_poses(noise_m):
    stations = Room().stations(noise_m=noise_m)
    assert aligned(stations, stations) == ["given"] * 3


def test_what_survey_software_leaves_is_no_error(true):
    stations = [*true[:2], shifted(true[2], (0.001, -0.001, 0.0005))]
    assert aligned(stations, stations) == ["given"] * 3


@pytest.mark.parametrize(
    ("which", "shift_m", "yaw"),
    [
        (2, (0.02, -0.02, 0.01), 0.005),
        (0, (0.02, -0.02, 0.01), 0.005),
        (1, (0.006, 0, 0), 0),
        (1, (0, 0, 0), 0.003),
        (1, (0.05, 0.01, 0.04), 0),
        (2, (1.0, 0.5, 0), 1.0),
        (2, (40, 0, 9), 2.0),
    ],
)
def test_one_that_is_off_is_corrected(true, which, shift_m, yaw):
    stations = [shifted(each, shift_m, yaw) if n == which else each for n, each in enumerate(true[:3])]
    assert aligned(stations, true[:3]) == ["corrected" if n == which else "given" for n in range(3)]


def test_stations_without_poses_are_registered_to_the_first(true):
    leaning = Room().scan(SPOTS[3], 4.0, tilt=0.1)
    truth = [*true[:3], leaning]
    assert aligned([true[0], *map(unposed, truth[1:])], truth) == ["given", *["registered"] * 3]


def test_a_first_station_at_the_origin_is_the_world(true):
    first_from_world = inverse(true[0].world_from_station)
    truth = [replace(each, world_from_station=first_from_world @ each.world_from_station) for each in true[:3]]
    assert aligned([unposed(truth[0]), truth[1], unposed(truth[2])], truth) == ["given", "given", "registered"]
    off = [
        replace(
            each, world_from_station=shifted(unposed(each), (0.03, 0, 0)).world_from_station @ each.world_from_station
        )
        for each in truth
    ]
    assert aligned([unposed(truth[0]), *off[1:]], off) == ["corrected", "given", "given"]


@pytest.mark.parametrize("place", ["unposed", "in the room", "far away", "first"])
def test_a_station_of_another_room_is_left_out(true, place):
    other = Room((6.4, 4.7, 2.7), (TABLE,)).scan(SPOTS[2])
    other = {"unposed": unposed(other), "far away": shifted(other, (30, 0, 0))}.get(place, other)
    stations = [other, *true[:2]] if place == "first" else [*true[:2], other]
    assert aligned(stations, stations) == ["foreign" if each is other else "given" for each in stations]


@pytest.mark.parametrize("room", [Room(boxes=()), Room((6.0, 6.0, 2.7), (((2.5, 2.5, 0), (3.5, 3.5, 0.7)),))])
def test_a_symmetric_room_is_not_guessed(room):
    truth = room.stations(2)
    assert aligned([truth[0], unposed(truth[1])], truth) == ["given", "ambiguous"]
    assert aligned(truth, truth) == ["given", "given"]
    assert aligned([truth[0], shifted(truth[1], (0.03, 0, 0))], truth) == ["given", "corrected"]


def test_one_picture_tells_the_ends_of_a_bare_room_apart():
    truth = Room(boxes=(), picture=((1, -1, 1), (2.5, 0.01, 2))).stations(2)
    assert aligned([truth[0], unposed(truth[1])], truth) == ["given", "registered"]


def test_a_station_registered_back_to_front_is_turned_round(true):
    half_turn = np.array([[-1, 0, 0, 6], [0, -1, 0, 5], [0, 0, 1, 0], [0, 0, 0, 1]])
    flipped = replace(
        true[2], world_from_station=WORLD_FROM_ROOM @ half_turn @ inverse(WORLD_FROM_ROOM) @ true[2].world_from_station
    )
    assert aligned([*true[:2], flipped], true[:3]) == ["given", "given", "corrected"]


def test_furniture_that_moved_between_scans_is_no_misalignment(true):
    later = Room(boxes=(((3.2, 0.4, 0), (4.0, 1.0, 1.8)), WARDROBE, SOFA)).scan(SPOTS[2])
    assert aligned([*true[:2], later], [*true[:2], later]) == ["given"] * 3


def test_an_identical_room_next_door_stays_there(true):
    stations = [true[0], shifted(Room().scan(SPOTS[1]), (6.2, 0, 0))]
    assert aligned(stations, stations) == ["given", "given"]


def test_a_retake_does_not_move_the_world(true):
    assert aligned([unposed(true[2], file="a.e57"), true[0]], [true[2], true[0]]) == ["registered", "given"]
    retake = replace(shifted(true[2], (0.03, 0, 0)), file="a.e57")
    assert aligned([retake, *true[:2]], [true[2], *true[:2]]) == ["corrected", "given", "given"]


def test_a_larger_retake_in_its_own_frame_joins_the_older_scan(true):
    own_from_world = inverse(true[1].world_from_station)
    retake = [replace(each, world_from_station=own_from_world @ each.world_from_station) for each in true[1:]]
    retake[0] = unposed(retake[0])
    stations = [replace(each, file="a.e57", started_at=datetime(2026, 5, 2, tzinfo=UTC)) for each in retake]
    stations.append(replace(true[0], started_at=datetime(2026, 5, 1, tzinfo=UTC)))
    assert aligned(stations, [*true[1:], true[0]]) == [*["registered"] * 3, "given"]


def test_stations_with_the_pose_in_their_points_are_compared_too(true):
    baked = [station_of(points_of(each, in_world=True), np.eye(4)) for each in true[:3]]
    for sample, right in zip(sampled(baked), true, strict=False):
        assert sample.scanner_known
        assert np.linalg.norm(sample.viewpoint_m - right.world_from_station[:3, 3]) < 0.05
    assert aligned(baked, baked) == ["given"] * 3
    off = station_of(points_of(shifted(true[2], (0.03, 0, 0)), in_world=True), np.eye(4))
    *_, last = align_stations(sampled([*baked[:2], off]), StationSettings())
    assert last.outcome == "corrected" and last.error[0] == pytest.approx(0.03, abs=0.001)


def test_the_points_and_not_the_header_say_where_the_scanner_was(true):
    merged, own = points_of(*true[:3], in_world=True), points_of(true[0])
    first_from_world = inverse(true[0].world_from_station)
    around_first = Points(merged.xyz_m @ first_from_world[:3, :3].T + first_from_world[:3, 3], merged.rgb)
    kept = np.unique(np.floor(own.xyz_m / 0.02), axis=0, return_index=True)[1]
    stations = [
        station_of(around_first, true[0].world_from_station),
        station_of(own, np.eye(4), scanner_at_origin=False),
        station_of(Points(own.xyz_m[kept], None), true[0].world_from_station),
    ]
    assert [sample.scanner_known for sample in sampled(stations)] == [False, True, True]


def test_tiles_of_a_merged_cloud_stay_as_they_are(true):
    merged = points_of(*true, in_world=True)
    x = merged.xyz_m[:, 0] - np.median(merged.xyz_m[:, 0])
    tiles = [station_of(Points(merged.xyz_m[part], None), np.eye(4), "tile", False) for part in (x < 0.5, x > -0.5)]
    assert aligned(tiles, tiles) == ["given", "given"]
    assert aligned([tiles[0], true[1]], [tiles[0], true[1]]) == ["given", "given"]


@pytest.mark.parametrize("sweep", ["nodding", "thinned"])
def test_unposed_stations_with_an_uneven_sweep_are_not_believed(sweep):
    spots = (0.9, 3.0, 1.4), (2.0, 3.2, 1.4)
    scans = [Room().scan(spot, nodding=sweep == "nodding") for spot in spots]
    first_from_world = inverse(scans[0].world_from_station)
    truth = [replace(each, world_from_station=first_from_world @ each.world_from_station) for each in scans]
    clouds = [as_cloud(unposed(each), 0.02 if sweep == "thinned" else None) for each in scans]
    assert aligned(clouds, truth) == ["given", "registered"]


def test_clouds_of_a_bare_room_that_share_their_origin_are_not_taken_for_stations():
    first, second = Room(boxes=()).stations(2)
    in_first = replace(second, world_from_station=inverse(first.world_from_station) @ second.world_from_station)
    moved = station_of(points_of(in_first, in_world=True), np.eye(4))
    clouds = [as_cloud(each, 0.03) for each in (unposed(first), moved)]
    assert all(sample.from_origin for sample in sampled(clouds))
    assert aligned(clouds, clouds) == ["given", "given"]


def merged_cloud(stations, shift_m=(0, 0, 0), yaw=0.0):
    """In the room's own frame, or off it."""
    own_from_world = shifted(unposed(stations[0]), shift_m, yaw).world_from_station @ inverse(WORLD_FROM_ROOM)
    moved = [replace(each, world_from_station=own_from_world @ each.world_from_station) for each in stations]
    return as_cloud(station_of(points_of(*moved, in_world=True), np.eye(4)), 0.03)


@pytest.mark.parametrize(("shift_m", "yaw"), [((1.2, 0, 0), 0), ((2, 3, 0), 0), ((0, 0, 0), 0.5)])
def test_a_merged_cloud_that_cuts_through_another_is_left_out(true, shift_m, yaw):
    clouds = [merged_cloud(true[:2]), merged_cloud(true[2:], shift_m, yaw)]
    assert aligned(clouds, clouds) == ["given", "foreign"]


@pytest.mark.parametrize("shift_m", [(0, 0, 0), (6.25, 0, 0), (0, 0, 3)], ids=["same room", "next door", "upstairs"])
def test_merged_clouds_of_one_site_stay(true, shift_m):
    clouds = [merged_cloud(true[:2]), merged_cloud(true[2:], shift_m)]
    assert aligned(clouds, clouds) == ["given", "given"]
