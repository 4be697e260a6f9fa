from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import KDTree

from calibration.geometry.poses import inverse, transform
from calibration.scan import stations as merging
from calibration.scan.surface import build_surface
from calibration.scan.voxels import LEVELS, joined
from ingest.findings import UnreadableFileError
from tests.calibration.scan.boxes import SPOTS, WORLD_FROM_ROOM, Room, edited, points_of, shifted


def merged(stations, folder, truth=None):
    folder.mkdir(exist_ok=True)
    thinned = [merging.thin_station(station, folder, lambda _: None) for station in stations]
    return merging.merge_stations(thinned, np.array([each.world_from_station for each in truth or stations]), folder)


def test_the_surface_lies_at_the_final_poses_with_one_exposure(tmp_path):
    room = Room(boxes=())
    truth = [room.scan(SPOTS[0], gain=0.8), room.scan(SPOTS[3], 2.0, gain=1.2)]
    origin_m, parts = merged([truth[0], shifted(truth[1], (3, 1, 0.2), 1.0)], tmp_path, truth)
    voxels = joined(part.read() for part in parts)
    xyz_m = transform(inverse(WORLD_FROM_ROOM), voxels.xyz_m + origin_m)
    assert np.abs(np.c_[xyz_m, xyz_m - room.size]).min(1).max() < 0.003
    assert np.ptp(voxels.rgb[xyz_m[:, 2] < 0.001, 0]) <= 3


def test_a_person_in_one_station_is_left_out_and_furniture_that_one_alone_sees_stays(tmp_path):
    person = ((2.0, 0.6, 0.0), (2.3, 1.0, 1.8))
    with_person = replace(Room(), boxes=(*Room().boxes, person))
    stations = [with_person.scan(SPOTS[0]), Room().scan(SPOTS[1]), Room().scan(SPOTS[2])]
    origin_m, parts = merged(stations, tmp_path)
    kept_m = transform(inverse(WORLD_FROM_ROOM), joined(part.read() for part in parts).xyz_m + origin_m)

    def on_person(xyz_m):
        return ((xyz_m > (1.99, 0.59, 0.3)) & (xyz_m < (2.31, 1.01, 1.81))).all(1)

    scanned_m = transform(inverse(WORLD_FROM_ROOM), points_of(*stations, in_world=True).xyz_m)[::20]
    assert on_person(scanned_m).sum() > 500 and not on_person(kept_m).any()
    rest_m = scanned_m[~on_person(scanned_m) & (scanned_m[:, 2] > 0.3)]
    assert KDTree(kept_m).query(rest_m)[0].max() < 0.1


def test_working_in_pieces_changes_nothing(tmp_path, monkeypatch):
    stations = Room().stations(2)
    _, whole = merged(stations, tmp_path / "whole")
    monkeypatch.setattr(merging, "PIECE_VOXELS", 30_000)
    _, parts = merged(stations, tmp_path / "parts")
    assert len(whole) == 1 and len(parts) > 10
    one, other = build_surface(*whole), build_surface(*parts)
    assert (one.first_child == other.first_child).all()
    assert np.allclose(one.xyz_m, other.xyz_m, atol=1e-5) and np.allclose(one.area_m2, other.area_m2, rtol=1e-3)
    assert other.level(LEVELS) == slice(0, 1)
    assert other.area_m2[0] == pytest.approx(other.area_m2[other.level(0)].sum(), rel=1e-3)
    assert other.area_m2[0] == pytest.approx(2 * (30 + 11 * 2.7), rel=0.1)


def test_a_station_without_colour_does_not_wash_out_the_others(tmp_path):
    coloured, plain = Room(boxes=()).stations(2)
    _, parts = merged([coloured, edited(plain, lambda xyz, _: (xyz, None))], tmp_path)
    rgb = joined(part.read() for part in parts).rgb.astype(int)
    assert (rgb[:, 0] - rgb[:, 2] > 30).mean() > 0.85


def test_a_station_in_millimetres_is_refused(tmp_path):
    with pytest.raises(UnreadableFileError, match="Export it in metres"):
        merged([edited(Room().scan(SPOTS[0]), lambda xyz, rgb: (1000 * xyz, rgb))], tmp_path)


def test_the_number_of_threads_changes_no_bit(tmp_path, monkeypatch):
    stations, surfaces = Room().stations(2, columns=480), []
    monkeypatch.setattr(merging, "PIECE_VOXELS", 20_000)
    for cores in (1, 5):
        monkeypatch.setattr("ingest.parallel.CORES", cores)
        surfaces.append(build_surface(*merged(stations, tmp_path / str(cores))[1]))
    assert all((one == other).all() for one, other in zip(*surfaces, strict=True))
