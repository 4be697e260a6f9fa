"""A triangle mesh in a lattice's cells, and what can be done to one."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ingest.arrays import Bools, Floats, Ints

ON_PLANE_CELLS = 0.002
"""More than the rounding of Poisson's single precision."""


class Mesh(NamedTuple):
    vertices: Floats
    """(n, 3) float64."""
    faces: Ints
    """(m, 3) int32, anticlockwise from the open air."""

    def with_faces(self, faces: Ints) -> "Mesh":
        """Drops the vertices that they do not use."""
        used = np.zeros(len(self.vertices), bool)
        used[faces] = True
        return Mesh(self.vertices[used], (np.cumsum(used, dtype=np.int32) - 1)[faces])


EMPTY = Mesh(np.empty((0, 3)), np.empty((0, 3), np.int32))


def save_mesh(path: Path, mesh: Mesh, **more: np.ndarray) -> None:
    np.savez(path, allow_pickle=False, vertices=mesh.vertices, faces=mesh.faces, **more)


def load_mesh(path: Path) -> Mesh:
    with np.load(path) as saved:
        return Mesh(saved["vertices"], saved["faces"])


def edges_of(faces: Ints) -> Ints:
    """(3 m, 2), in the direction in which their faces run."""
    return faces[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2)


def unshared(edges: Ints) -> Bools:
    """Which edges occur once, whatever their direction."""
    a, b = edges.astype(np.int64).T
    keys = np.minimum(a, b) << 32 | np.maximum(a, b)
    order = np.argsort(keys)
    differs = np.diff(keys[order], prepend=-1, append=-1) != 0
    alone = np.empty(len(keys), bool)
    alone[order] = differs[:-1] & differs[1:]
    return alone


def proper(faces: Ints) -> Ints:
    """Without those that have lost a corner."""
    a, b, c = faces.T
    return faces[(a != b) & (b != c) & (c != a)]


def clipped(mesh: Mesh, axis: int, at: float, side: int) -> Mesh:
    """The part above a plane (`side` 1) or below it (-1). The vertices along the cut lie exactly on the plane."""
    vertices = mesh.vertices.copy()
    vertices[np.abs(vertices[:, axis] - at) < ON_PLANE_CELLS, axis] = at
    height = side * (vertices[:, axis] - at)
    a, b, c = np.sign(height).astype(np.int8)[mesh.faces.T]
    highest, lowest = np.maximum(np.maximum(a, b), c), np.minimum(np.minimum(a, b), c)
    whole = mesh.faces[(lowest >= 0) & ((highest > 0) | (side > 0))]
    crossings: dict[tuple[int, int], int] = {}
    parts = []
    # Few faces cross: the plane runs between the cells that they were extracted from.
    for face in mesh.faces[(highest > 0) & (lowest < 0)].tolist():
        corners = []
        for start, end in zip(face, face[1:] + face[:1], strict=True):
            if height[start] >= 0:
                corners.append(start)
            if height[start] * height[end] < 0:
                corners.append(crossings.setdefault((min(start, end), max(start, end)), len(vertices) + len(crossings)))
        parts += [(corners[0], corners[n - 1], corners[n]) for n in range(2, len(corners))]
    starts, ends = np.array(list(crossings), int).reshape(-1, 2).T
    share = height[starts] / (height[starts] - height[ends])
    added = vertices[starts] + share[:, None] * (vertices[ends] - vertices[starts])
    added[:, axis] = at
    return Mesh(np.r_[vertices, added], np.r_[whole, np.array(parts, np.int32).reshape(-1, 3)])


def components(edges: Ints, count: int) -> Ints:
    """(count,) labels that are equal for vertices that (n, 2) `edges` connect."""
    graph = coo_array((np.ones(len(edges), bool), tuple(edges.T)), shape=(count, count))
    return connected_components(graph, directed=False)[1]
