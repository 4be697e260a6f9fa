"""A simulated scan's colours are displaced by known amounts, and must come back."""

import cv2
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from calibration.scan.alignment import align_stations
from calibration.scan.recolour import recoloured
from calibration.scan.settings import StationSettings
from calibration.scan.stations import thin_station
from calibration.scan.voxels import merge
from capture_server.qa.stations import review_scan
from ingest.capture import open_capture
from ingest.scan.station import Points
from simulation import SIZES
from tests.calibration.scan.boxes import SPOTS, Room, edited, points_of, sampled, station_of

COLUMNS = SIZES["tiny"].scan_columns
STEP_RAD = 2 * np.pi / COLUMNS


@pytest.fixture(scope="module")
def stations(room, tmp_path_factory):
    return open_capture(room / "capture", tmp_path_factory.mktemp("scratch")).stations


def displaced(station, turn=(0, 0, 0), down=0):
    """Each point takes the colour that belongs this many steps of the scanner's grid before it."""
    runs = list(station.read_grid())
    xyz_m, rgb, place = (
        np.concatenate([getattr(run, name) for run in runs]) for name in ("xyz_m", "rgb", "row_column")
    )
    picture = np.zeros((place[:, 0].max() + 1, COLUMNS, 3), np.uint8)
    picture[*place.T] = rgb
    x, y, z = Rotation.from_rotvec(np.multiply(turn, -STEP_RAD)).apply(xyz_m).T
    maps = np.zeros((*picture.shape[:2], 2), np.float32)
    maps[*place.T] = np.c_[-np.arctan2(y, x) / STEP_RAD, np.arctan2(np.hypot(x, y), z) / STEP_RAD - 0.5 - down]
    moved = cv2.remap(picture, maps, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    return station_of(Points(xyz_m, moved[*place.T]), station.world_from_station, station.name)


def colour_error(station, true):
    return np.abs(points_of(station).rgb.astype(int) - points_of(true).rgb).mean()


def findings(samples):
    review = review_scan(align_stations(samples, StationSettings()), [], StationSettings())
    return review.figures, [each for each in review.findings if each.code == "scan_colour_offset"]


def test_aligned_stations_are_left_alone(stations):
    samples = sampled(stations)
    assert all(recoloured(sample)[0] is sample.station for sample in samples)
    figures, found = findings(samples)
    assert not found and all(each.colour_offset_deg is None for each in figures)


@pytest.mark.parametrize("move", [(0, 0, 2.5, 0), (0, 0, 0, -1.5), (0, 0, -2, 2), (2, -1.5, 0.5, 0)])
def test_shifts_and_turns_are_measured_and_undone(stations, move):
    off = displaced(stations[0], move[:3], move[3])
    mended, offset = recoloured(*sampled([off]))
    assert offset.move_rad / STEP_RAD == pytest.approx(move, abs=0.4)
    assert colour_error(mended, stations[0]) < 0.45 * colour_error(off, stations[0])
    assert np.array_equal(points_of(mended).xyz_m, points_of(off).xyz_m)


def test_shuffled_points_with_the_pose_applied_are_mended_too(stations):
    def exported(station):
        order = np.random.default_rng(0).permutation(len(points_of(station).rgb))
        return edited(station, lambda xyz_m, rgb: (xyz_m[order] + (30, -12, 4), rgb[order]))

    true, off = exported(stations[0]), exported(displaced(stations[0], (0, 0, 2), 2))
    mended, _ = recoloured(*sampled([off]))
    assert colour_error(mended, true) < 0.45 * colour_error(off, true)


def test_the_voxels_get_the_mended_colours_and_the_crew_is_told(stations, tmp_path):
    off, read = displaced(stations[0], down=3), []
    true, mended = (thin_station(station, tmp_path, read.append) for station in (displaced(stations[0]), off))
    assert sum(read) == 2 * off.point_count and mended.sample.station is off
    assert set(tmp_path.glob("*/*")) == {piece.path for piece in true.pieces + mended.pieces}
    true_rgb, mended_rgb = (merge([piece.read() for piece in each.pieces]).rgb.astype(int) for each in (true, mended))
    assert np.abs(true_rgb - mended_rgb).mean() < 0.45 * colour_error(off, stations[0])
    (figures,), (finding,) = findings([mended.sample])
    assert figures.colour_offset_deg == pytest.approx(np.degrees(3 * STEP_RAD), rel=0.12)
    assert finding.severity == "info" and f"{figures.colour_offset_deg:.2f} degrees" in finding.message


def test_colours_that_tell_nothing_of_the_edges_give_no_offset(stations):
    rng = np.random.default_rng(0)
    noise = edited(stations[0], lambda xyz_m, rgb: (xyz_m, rng.permutation(rgb)))
    half_a_turn = edited(stations[0], lambda xyz_m, rgb: (xyz_m, np.roll(rgb, len(rgb) // 2, 0)))
    one_paint = Room(boxes=()).scan(SPOTS[0])
    few = edited(stations[0], lambda xyz_m, rgb: (xyz_m[::5000], rgb[::5000]))
    samples = sampled([noise, half_a_turn, one_paint, few])
    assert [sample.colour_offset for sample in samples] == [None] * 4
