import numpy as np
import pytest

from tests.ingest.scan.writers import find, room, write_e57, write_las, write_ptx


def write_short_lined_ptx(path, clouds):
    write_ptx(path, clouds)
    path.write_text(path.read_text().replace("0.5000 0 0 0\n", "0.5\n"))


WRITERS = {
    "a.e57": lambda path, clouds: write_e57(path, clouds, grid=True),
    "grey.e57": lambda path, clouds: write_e57(path, clouds, grid=True, colour_bits=0, intensity=True),
    "a.ptx": write_ptx,
    "short.ptx": write_short_lined_ptx,
}


@pytest.mark.parametrize("file", WRITERS)
def test_each_return_keeps_its_row_and_column_among_lost_ones(tmp_path, file):
    cloud = room()
    lost = np.arange(len(cloud.xyz)) % 7 == 3
    cloud.xyz[lost], cloud.rgb[lost], cloud.intensity[lost] = 0, 0, 0.5
    WRITERS[file](tmp_path / file, [cloud])
    (station,) = find(tmp_path).parts
    runs = list(station.read_grid())
    row, column = np.concatenate([points.row_column for points in runs]).T
    np.testing.assert_array_equal(10 * column + row, np.flatnonzero(~lost))
    np.testing.assert_allclose(np.concatenate([points.xyz_m for points in runs]), cloud.xyz[~lost], atol=1e-4)
    assert all(points.row_column is None for points in station.read())


@pytest.mark.parametrize(("file", "write"), [("a.e57", write_e57), ("a.las", write_las)])
def test_an_unordered_scan_has_no_grid(tmp_path, file, write):
    write(tmp_path / file, [room()])
    assert find(tmp_path).parts[0].read_grid is None
