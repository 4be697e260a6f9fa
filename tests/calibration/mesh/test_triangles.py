import numpy as np
import pytest

from calibration.mesh.decimation import decimated
from calibration.mesh.lattice import Lattice
from calibration.mesh.presets import PAPER, Preset
from calibration.mesh.seams import joined, stitch
from calibration.mesh.triangles import clipped
from tests.calibration.mesh.shapes import area_vectors, open_edges, sheet

LATTICE = Lattice(Preset(voxel_m=0.5, cell_m=1, depth=5, overlap_cells=12, weld_m=1), np.zeros(3))


def test_the_paper_preset_is_the_papers():
    assert (PAPER.voxel_m, PAPER.cell_m * 2**PAPER.depth, PAPER.depth, PAPER.weld_m) == (0.001, 0.5, 9, 0.001)
    assert (PAPER.overlap_cells, PAPER.clip_cells) == (150, 75)


@pytest.mark.parametrize(("axis", "at", "above"), [(0, 3.0, 70), (0, 3.25, 67.5), (2, 0.3, 100), (1, 11.0, 0)])
def test_the_two_sides_of_a_cut_make_up_the_whole(axis, at, above):
    whole = sheet(range(11), range(11))
    areas = [area_vectors(clipped(whole, axis, at, side))[:, 2].sum() for side in (1, -1)]
    assert areas == pytest.approx([above, 100 - above])


@pytest.mark.parametrize("seed", range(8))
def test_four_pieces_that_disagree_weld_into_one_sheet(seed):
    rng = np.random.default_rng(seed)

    def marks(start):
        return np.r_[start, start + np.sort(rng.uniform(0.1, 19.9, rng.integers(8, 30))), start + 20]

    chunks = np.array([(0, 0, 0), (0, 1, 0), (1, 0, 0), (1, 1, 0)])
    pieces = [sheet(marks(20 * i), marks(20 * j), lambda x, _: rng.normal(5, 0.05, len(x))) for i, j, _ in chunks]
    stitches = stitch(pieces, chunks, LATTICE)
    whole = joined([each.applied_to(piece) for each, piece in zip(stitches, pieces, strict=True)], LATTICE)
    assert np.isin(open_edges(whole)[..., :2], (0, 40)).all(axis=1).any(axis=1).all()
    assert area_vectors(whole)[:, 2].sum() == pytest.approx(1600)


def test_a_real_hole_across_a_border_stays_open():
    pieces = [sheet(range(start, start + 21), range(1, 20)) for start in (0, 20)]
    pieces = [p.with_faces(p.faces[np.abs(p.vertices[p.faces].mean(1) - (20, 10, 0)).max(1) > 2]) for p in pieces]
    stitches = stitch(pieces, np.array([(0, 0, 0), (1, 0, 0)]), LATTICE)
    whole = joined([each.applied_to(piece) for each, piece in zip(stitches, pieces, strict=True)], LATTICE)
    assert area_vectors(whole)[:, 2].sum() == pytest.approx(40 * 18 - 16)


def test_decimation_reaches_its_target_and_keeps_holes_and_fixed_rims():
    rng = np.random.default_rng(0)
    full = sheet(range(161), range(161), lambda x, _: rng.normal(0, 0.02, len(x)))
    full = full.with_faces(full.faces[(np.abs(full.vertices[full.faces].mean(1)[:, :2] % 40 - 20) > 8).any(axis=1)])
    light = decimated(full, 0.05 * len(full.faces), full.vertices[:, 0] == 0)
    assert len(light.faces) == pytest.approx(0.05 * len(full.faces), rel=0.05)
    assert len(open_edges(light)) < 0.9 * len(open_edges(full))
    assert area_vectors(light)[:, 2].sum() == pytest.approx(160**2 - 16 * 16**2, rel=0.01)
    assert set(map(tuple, full.vertices[full.vertices[:, 0] == 0])) <= set(map(tuple, light.vertices))
