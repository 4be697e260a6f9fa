"""A closet with a board hanging in it, scanned exactly; and what tests measure on a mesh."""

import numpy as np

from calibration.mesh.triangles import Mesh, edges_of, unshared
from tests.ingest.scan.writers import Cloud

HALF_M = np.array([0.8, 0.7, 0.6])
BOARD_X_M, BOARD_HALF_M = 0.4, 0.15
"""The board is a square that faces -x, in the middle of the closet's section."""


def sweep(scanner_m=(0, 0, 0), columns=360, board=True, seed=0):
    """Returns from the scanner, their rows and columns, and which are mixed pixels at the board's edge."""
    rng, rows = np.random.default_rng(seed), columns // 2
    column, row = np.divmod(np.arange(columns * rows), rows)
    azimuth, zenith = 2 * np.pi * (column + 0.3) / columns, np.pi * (row + 0.5) / rows
    rays = np.c_[np.sin(zenith) * np.cos(azimuth), np.sin(zenith) * np.sin(azimuth), np.cos(zenith)]
    wall_m = ((np.sign(rays) * HALF_M - scanner_m) / rays).min(axis=1)
    board_m = (BOARD_X_M - scanner_m[0]) / rays[:, 0]
    hit = board & (board_m > 0) & (np.abs(scanner_m + rays * board_m[:, None])[:, 1:] < BOARD_HALF_M).all(axis=1)
    mixed = hit & ~np.roll(hit, 1) & (rng.random(len(hit)) < 0.5)
    range_m = np.where(hit, board_m + mixed * rng.uniform(0.2, 0.8, len(hit)) * (wall_m - board_m), wall_m)
    return rays * (range_m + rng.normal(0, 0.0003, len(rays)))[:, None], np.c_[row, column], mixed


def paint(xyz_m):
    """Changes smoothly, and differently in each channel."""
    return 120 + 60 * xyz_m / HALF_M


def station(name, scanner_m, gain=1.0, shift_m=0.0, **options):
    """What `write_e57` takes: the cloud, and its grid as extra fields."""
    xyz_m, row_column, _ = sweep(scanner_m, **options)
    pose = np.eye(4)
    pose[:3, 3] = np.add(scanner_m, shift_m)
    cloud = Cloud(xyz_m, (gain * paint(xyz_m + scanner_m)).astype(np.uint8), np.ones(len(xyz_m)), pose, name)
    return cloud, dict(zip(("rowIndex", "columnIndex"), row_column.T.astype(np.uint16, "C"), strict=True))


def off_surface_m(xyz_m):
    beside_board = np.c_[xyz_m[:, 0] - BOARD_X_M, np.maximum(np.abs(xyz_m[:, 1:]) - BOARD_HALF_M, 0)]
    return np.minimum(np.abs((np.abs(xyz_m) - HALF_M).max(axis=1)), np.linalg.norm(beside_board, axis=1))


def sheet(xs, ys, height=lambda x, y: 0.3 + 0 * x):
    """A mesh that faces up."""
    x, y = (each.ravel().astype(float) for each in np.meshgrid(xs, ys, indexing="ij"))
    corner = np.arange(len(x)).reshape(len(xs), len(ys))[:-1, :-1].reshape(-1, 1)
    faces = corner + np.array([0, len(ys), len(ys) + 1, 0, len(ys) + 1, 1])
    return Mesh(np.c_[x, y, height(x, y)], faces.reshape(-1, 3).astype(np.int32))


def open_edges(mesh):
    """(n, 2, 3) their ends."""
    edges = edges_of(mesh.faces)
    return mesh.vertices[edges[unshared(edges)]]


def area_vectors(mesh):
    a, b, c = mesh.vertices[mesh.faces.T]
    return np.cross(b - a, c - a) / 2


def read_ply(path):
    """The vertices as records, and the mesh."""
    header, _, body = path.read_bytes().partition(b"end_header\n")
    lines = [line.split() for line in header.decode().splitlines()]
    kinds = {"double": "<f8", "float": "<f4", "uchar": "u1"}
    fields = [(line[2], kinds[line[1]]) for line in lines if line[0] == "property" and line[1] != "list"]
    counts = {line[1]: int(line[2]) for line in lines if line[0] == "element"}
    vertices = np.frombuffer(body, fields, counts["vertex"])
    faces = np.frombuffer(body[vertices.nbytes :], [("count", "u1"), ("corners", "<i4", 3)])
    assert len(faces) == counts.get("face", 0)
    return vertices, Mesh(np.column_stack([vertices[axis] for axis in "xyz"]), faces["corners"])
