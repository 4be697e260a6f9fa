"""One chunk: Poisson reconstruction of its cube, trimmed to the points and clipped to the chunk."""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from calibration.mesh.cloud import Cloud, Tiles
from calibration.mesh.decimation import decimated
from calibration.mesh.lattice import Lattice
from calibration.mesh.triangles import EMPTY, Mesh, clipped, components, edges_of, save_mesh
from ingest.arrays import Bools, Floats, Ints
from ingest.findings import InputError

FEWEST_POINTS = 20
LEAST_REACH_CELLS = 0.8
"""Vertices lie on the edges of cells, so even the densest points may be this far from one."""
MOST_REACH_CELLS, MOST_REACH_M = 3, 0.015
"""However sparse the points, no surface is kept further from them than the greater of these."""
SPECK_VERTICES = 12
"""A hole this small is a lost return or two, and an island this small is dust."""
PIECE_SHARE = 0.2
"""Of its faces that a chunk hands on: enough over 12.5% that detailed chunks can later keep more than flat ones."""


def mesh_chunk(cloud_folder: Path, lattice: Lattice, chunk: Ints, out: Path) -> None:
    """Saves the piece, with the number of faces that it had before decimation."""
    preset, cloud = lattice.preset, lattice.points(Tiles(cloud_folder), chunk)
    mesh, low = EMPTY, chunk * float(preset.pitch_cells)
    points = lattice.cells(cloud["xyz_m"])
    beside = (points > low - 1) & (points < low + preset.pitch_cells + 1)
    if len(cloud) >= FEWEST_POINTS and beside.all(axis=1).any():
        mesh = trimmed(_poisson(points, cloud["normal"], low - preset.clip_cells, preset.depth), cloud, lattice)
        for axis in range(3):
            mesh = clipped(clipped(mesh, axis, low[axis], 1), axis, low[axis] + preset.pitch_cells, -1)
        mesh = mesh.with_faces(mesh.faces)
    on_border = lattice.on_any_border(mesh.vertices)
    piece = decimated(mesh, PIECE_SHARE * len(mesh.faces) + on_border.sum(), on_border)
    save_mesh(out, piece, full_faces=np.array(len(mesh.faces)))


def face_counts(piece: Path) -> tuple[int, int]:
    """As it is saved, and before decimation."""
    with np.load(piece) as saved:
        return len(saved["faces"]), int(saved["full_faces"])


def load_open3d() -> Any:
    """Only for worker processes: one that has loaded it cannot fork."""
    for unused in ("open3d.ml", "open3d.visualization"):  # They would load Dash, pandas and scikit-learn, for seconds.
        sys.modules.setdefault(unused, ModuleType(unused))
    try:
        import open3d
    except (ImportError, OSError) as error:
        remedy = "On Debian or Ubuntu, install libgl1, libgomp1, libudev1, libusb-1.0-0 and libx11-6."
        raise InputError(f"The mesh needs Open3D, which does not load ({error}). {remedy}") from None
    open3d.utility.set_verbosity_level(open3d.utility.VerbosityLevel.Error)
    return open3d


def _poisson(points: Floats, normals: Ints, low: Floats, depth: int) -> Mesh:
    """Within the cube of 2**depth cells from `low`."""
    open3d = load_open3d()
    cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector((points - low) / 2**depth))
    cloud.normals = open3d.utility.Vector3dVector(normals.astype(float))
    # With no scale it solves in the unit cube, rather than in a cube fitted to the points, so the cells are ours.
    # On one thread the result repeats exactly.
    mesh, _ = open3d.geometry.TriangleMesh.create_from_point_cloud_poisson(
        cloud, depth, scale=0, linear_fit=True, n_threads=1
    )
    return Mesh(np.asarray(mesh.vertices) * 2**depth + low, np.array(mesh.triangles))


def trimmed(mesh: Mesh, cloud: Cloud, lattice: Lattice) -> Mesh:
    """Poisson closes every hole. This keeps the faces that points vouch for."""
    most = max(MOST_REACH_CELLS, MOST_REACH_M / lattice.preset.cell_m)
    points, reach = lattice.cells(cloud["xyz_m"]), np.minimum(cloud["reach_m"] / lattice.preset.cell_m, most)
    near = np.isfinite(_tree(points).query(mesh.vertices, distance_upper_bound=LEAST_REACH_CELLS)[0])
    sparse = reach > LEAST_REACH_CELLS
    if sparse.any():
        distance, nearest = _tree(points[sparse]).query(mesh.vertices[~near], 3, distance_upper_bound=most)
        near[~near] = (distance < reach[sparse].take(nearest, mode="clip")).any(axis=1)
    edges = edges_of(mesh.faces)
    near |= _specks(edges, ~near)
    near &= ~_specks(edges, near)
    return mesh.with_faces(mesh.faces[near[mesh.faces].all(axis=1)])


def _tree(points: Floats) -> KDTree:
    return KDTree(points, leafsize=32, balanced_tree=False, compact_nodes=False)


def _specks(edges: Ints, among: Bools) -> Bools:
    """Which of the chosen vertices are joined to only a few others of them."""
    groups = components(edges.compress(among[edges[:, 0]] & among[edges[:, 1]], axis=0), len(among))
    return among & (np.bincount(groups)[groups] <= SPECK_VERTICES)
