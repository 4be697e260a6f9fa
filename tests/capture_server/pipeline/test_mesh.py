import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from calibration.mesh import blocks
from calibration.mesh.presets import Preset
from capture_server.pipeline import mesh as meshing
from capture_server.pipeline import mesh_stages, store
from capture_server.pipeline.process import process
from capture_server.pipeline.settings import Settings
from capture_server.result import CLOUD, LIGHT_MESH, MESHES, STATIONS, SURFACE
from capture_server.result.tables import StationRow, read_rows, write_rows
from ingest.findings import InputError
from tests.calibration.mesh import shapes
from tests.calibration.mesh.shapes import HALF_M, area_vectors, off_surface_m, open_edges, read_ply
from tests.ingest.scan.writers import SURVEYED_M, write_e57, write_ply

FILES = CLOUD, *MESHES.values(), LIGHT_MESH
SMALL_CHUNKS = Preset(voxel_m=0.01, cell_m=0.02, depth=6, overlap_cells=14, weld_m=0.02)
CLOSET_M2 = 8 * (HALF_M * np.roll(HALF_M, 1)).sum()


def processed(folder, stations, write=write_e57, file="scan.e57", **options):
    (folder / "capture").mkdir()
    write(folder / "capture" / file, stations, **options)
    process(folder / "capture", folder / "result", Settings())
    return folder / "result"


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(meshing, "following", lambda _: SMALL_CHUNKS)


@pytest.fixture(scope="module")
def closet(tmp_path_factory):
    """One station, at surveyed coordinates, with a board's shadow on the wall."""
    cloud, grid = shapes.station("A", (0, 0, 0), shift_m=SURVEYED_M)
    return processed(tmp_path_factory.mktemp("closet"), [cloud], extra=grid)


@pytest.fixture(scope="module")
def meshed(closet, capture_command, tmp_path_factory):
    result = shutil.copytree(closet, tmp_path_factory.mktemp("meshed") / "result")
    run = capture_command("mesh", result)
    assert run.returncode == 0, run.stderr
    assert run.stdout.split() == [str(result / file) for file in FILES]
    return result


def test_the_mesh_lies_on_the_surface_at_surveyed_coordinates_in_its_colours(meshed):
    vertices, mesh = read_ply(meshed / MESHES[0.05])
    xyz_m = mesh.vertices - SURVEYED_M
    areas = np.linalg.norm(area_vectors(mesh), axis=1)
    errors_m = off_surface_m(xyz_m[mesh.faces].mean(axis=1))
    median_m, p95_m = np.percentile(errors_m, [50, 95], weights=areas, method="inverted_cdf")
    assert median_m < 0.001 and p95_m < 0.004
    rgb = np.column_stack([vertices[channel] for channel in ("red", "green", "blue")])
    assert np.abs(rgb - shapes.paint(xyz_m)).mean() < 2


def test_nothing_is_invented_in_the_shadow_or_between_the_board_and_the_wall(meshed):
    shadow_m2 = (2 * shapes.BOARD_HALF_M * HALF_M[0] / shapes.BOARD_X_M) ** 2
    assert off_surface_m(read_ply(meshed / CLOUD)[1].vertices - SURVEYED_M).max() < 0.005
    for file in MESHES.values():
        mesh = read_ply(meshed / file)[1]
        corners_m = mesh.vertices[mesh.faces] - SURVEYED_M
        assert off_surface_m(corners_m.mean(axis=1)).max() < 0.025
        far_wall = (corners_m[..., 0] > HALF_M[0] - 0.03).all(axis=1)
        assert -area_vectors(mesh)[far_wall, 0].sum() == pytest.approx(4 * HALF_M[1:].prod() - shadow_m2, abs=0.06)


def test_the_levels_have_their_shares_and_the_light_one_its_origin(meshed):
    full = [len(read_ply(meshed / file)[1].faces) / share for share, file in MESHES.items()]
    assert max(full) < 1.05 * min(full)
    origin_m = np.load(meshed / SURFACE / "origin_m.npy")
    assert "comment origin_m {} {} {}\n".format(*origin_m).encode() in (meshed / LIGHT_MESH).read_bytes()
    assert np.median(off_surface_m(read_ply(meshed / LIGHT_MESH)[1].vertices + origin_m - SURVEYED_M)) < 0.003


def test_a_closed_room_has_no_crack_between_chunks_or_blocks_and_one_exposure(tmp_path, small_chunks, monkeypatch):
    first, grid = shapes.station("A", (-0.3, 0.1, 0), 1.2, board=False)
    second, _ = shapes.station("B", (0.3, -0.1, 0.1), 1 / 1.2, board=False, seed=1)
    result = processed(tmp_path, [first, second], extra=grid)
    monkeypatch.setattr(blocks, "BLOCK_FACES", 5000)
    monkeypatch.setattr(mesh_stages, "LIGHT_FACES", 300)
    steps = {}

    @contextmanager
    def progress(title, count):
        steps[title] = count
        yield lambda _: None

    meshing.mesh(result, progress=progress)
    assert steps["Reconstructing the surface"] >= 8 and steps["Welding and decimating"] >= 2
    for file in (*MESHES.values(), LIGHT_MESH):
        assert not len(open_edges(read_ply(result / file)[1]))
    assert len(read_ply(result / LIGHT_MESH)[1].faces) == pytest.approx(300, rel=0.05)
    points, cloud = read_ply(result / CLOUD)
    assert np.percentile(np.abs(points["green"] - shapes.paint(cloud.vertices)[:, 1]), 99) < 4


@pytest.mark.parametrize("kind", ["merged", "no grid and no colour"])
def test_unordered_points_get_normals_that_face_the_room(tmp_path, small_chunks, kind):
    cloud = shapes.station("A", (0, 0, 0), board=False)[0]
    order = np.random.default_rng(0).permutation(len(cloud.xyz))
    cloud = replace(cloud, xyz=cloud.xyz[order], rgb=cloud.rgb[order])
    if kind == "merged":
        result = processed(tmp_path, [cloud], write_ply, "scan.ply")
    else:
        result = processed(tmp_path, [cloud], spherical=True, colour_bits=0)
    meshing.mesh(result)
    mesh = read_ply(result / MESHES[0.05])[1]
    assert np.linalg.norm(area_vectors(mesh), axis=1).sum() == pytest.approx(CLOSET_M2, rel=0.03)
    volume_m3 = -(area_vectors(mesh) * mesh.vertices[mesh.faces[:, 0]]).sum() / 3
    assert volume_m3 == pytest.approx(8 * HALF_M.prod(), rel=0.02)


def test_only_the_results_stations_are_used_at_the_results_poses(tmp_path, small_chunks):
    (first, grid), (second, _) = (shapes.station(*each, board=False) for each in (("A", (0, 0, 0)), ("B", (0.3, 0, 0))))
    result = processed(tmp_path, [first, second], extra=grid)
    row = read_rows(result / STATIONS, StationRow)[1]
    write_rows(result / STATIONS, StationRow, [row.model_copy(update={"tz": row.tz + 0.25})])
    meshing.mesh(result, capture=(tmp_path / "capture").rename(tmp_path / "moved"), stages=tmp_path / "stages")
    assert off_surface_m(read_ply(result / CLOUD)[1].vertices - (0, 0, 0.25)).max() < 0.005


def test_a_killed_run_keeps_its_chunks_and_ends_in_the_same_files(closet, tmp_path, small_chunks, monkeypatch):
    monkeypatch.setattr(store, "_code_hash", str)  # The test also passes while the source is being edited.
    killed, straight = (shutil.copytree(closet, tmp_path / name) for name in ("killed", "straight"))
    script = (
        "import sys, pathlib; from capture_server.pipeline import mesh, mesh_stages, store; store._code_hash = str; "
        f"from calibration.mesh.presets import Preset; mesh.following = lambda _: {SMALL_CHUNKS}; "
        "mesh_stages.stitch = lambda *_: input(); mesh.mesh(pathlib.Path(sys.argv[1]))"
    )
    with subprocess.Popen([sys.executable, "-c", script, killed], stdin=subprocess.PIPE) as child:
        while child.poll() is None and len(list(killed.glob(".stages/mesh-*/chunk-*"))) < 2:
            time.sleep(0.05)
        child.kill()
    kept = {path: path.stat().st_mtime_ns for path in killed.glob(".stages/mesh-*/chunk-*/*")}
    assert len(kept) >= 2 and not (killed / CLOUD).exists()

    @contextmanager
    def progress(title, _):
        if title == "Welding and decimating":
            assert {path: path.stat().st_mtime_ns for path in kept} == kept
            assert len(list(killed.glob(".stages/mesh-*/cloud-*"))) == 1
        yield lambda _: None

    meshing.mesh(killed, progress=progress)
    meshing.mesh(straight)
    assert all((killed / file).read_bytes() == (straight / file).read_bytes() for file in FILES)
    assert [path.name.partition("-")[0] for path in killed.glob(".stages/mesh-*/*")] == ["files"]
    assert "open3d" not in sys.modules


def test_a_folder_that_is_no_result_is_refused_and_left_alone(tmp_path, capture_command):
    run = capture_command("mesh", tmp_path / "typo")
    assert run.returncode == 2 and "capture process" in run.stderr and "Traceback" not in run.stderr
    assert not (tmp_path / "typo").exists()


def test_a_changed_scan_is_refused(closet, tmp_path):
    write_e57(tmp_path / "scan.e57", [shapes.station("A", (0.1, 0, 0), columns=40)[0]])
    with pytest.raises(InputError, match="Changed since"):
        meshing.mesh(closet, capture=tmp_path)


def test_a_result_without_stations_is_refused(closet, tmp_path):
    result = Path(shutil.copytree(closet, tmp_path / "result"))
    write_rows(result / STATIONS, StationRow, [])
    with pytest.raises(InputError, match="no scan to mesh"):
        meshing.mesh(result)
