"""Welds the pieces along the chunks' borders. Only their rims are held, never the pieces together.

Two chunks solve for slightly different surfaces. Most vertices along their border have a twin on the other side, and
the two become one. Between twins the rims may differ by a vertex or two, and the slivers there get faces of their own.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from calibration.mesh.lattice import Lattice
from calibration.mesh.triangles import Mesh, components, edges_of, proper, unshared
from ingest.arrays import Floats, Ints

WIDEST_SLIVER_CELLS = 3


class Stitches(NamedTuple):
    """What one piece needs in order to fit its neighbours."""

    moved: Ints
    """(n,) of its vertices."""
    places: Floats
    """(n, 3) where they go."""
    slivers: Floats
    """(m, 3, 3) corners of the faces that it gains."""

    def applied_to(self, piece: Mesh) -> Mesh:
        """Vertices that now coincide are still separate: a `Joiner` makes them one."""
        vertices = np.r_[piece.vertices, self.slivers.reshape(-1, 3)]
        vertices[self.moved] = self.places
        added = np.arange(len(piece.vertices), len(vertices), dtype=np.int32).reshape(-1, 3)
        return Mesh(vertices, np.r_[piece.faces, added])


class Joiner:
    """Numbers the vertices of one mesh after another. Those in the same place on a border get the same number."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice, self.count = lattice, 0
        self._numbers: dict[tuple[float, ...], int] = {}

    def add(self, mesh: Mesh) -> tuple[Ints, Ints]:
        """Which of its vertices are new, in the order of their numbers, and its faces by those numbers."""
        on_border = self._lattice.on_any_border(mesh.vertices)
        inner, rim = np.flatnonzero(~on_border), np.flatnonzero(on_border)
        numbers, new = np.empty(len(mesh.vertices), np.int32), []
        numbers[inner] = self.count + np.arange(len(inner))
        self.count += len(inner)
        for vertex, place in zip(rim.tolist(), mesh.vertices[rim].tolist(), strict=True):
            numbers[vertex] = number = self._numbers.setdefault(tuple(place), self.count)
            if number == self.count:
                new.append(vertex)
                self.count += 1
        return np.r_[inner, np.array(new, int)], proper(numbers[mesh.faces])


def joined(meshes: Iterable[Mesh], lattice: Lattice) -> Mesh:
    joiner, vertices, faces = Joiner(lattice), [], []
    for mesh in meshes:
        new, numbered = joiner.add(mesh)
        vertices.append(mesh.vertices[new])
        faces.append(numbered)
    return Mesh(np.concatenate(vertices), np.concatenate(faces))


def stitch(pieces: Iterable[Mesh], chunks: Ints, lattice: Lattice) -> list[Stitches]:
    rims, rim_places, rim_edges = zip(*(_rim(piece, lattice) for piece in pieces), strict=True)
    starts = np.cumsum([0, *map(len, rims)])
    owner, places = np.repeat(np.arange(len(rims)), np.diff(starts)), np.concatenate(rim_places)
    edges = np.concatenate([each + start for each, start in zip(rim_edges, starts, strict=False)])
    twin = _twins(places, chunks[owner], lattice)
    owners, edges = owner[edges[:, 0]], twin[edges]
    gaping = unshared(edges) & (edges[:, 0] != edges[:, 1])
    owner_of = dict(zip(map(tuple, edges[gaping].tolist()), owners[gaping].tolist(), strict=True))
    slivers: list[list[tuple[int, int, int]]] = [[] for _ in rims]
    for loop in _loops(owner_of):
        sides = {owner_of[edge] for edge in zip(loop, loop[1:] + loop[:1], strict=True)}
        # What is wide, or lies in one piece alone, is a real opening, such as the end of a pipe.
        if len(sides) > 1 and _width(places[loop]) < WIDEST_SLIVER_CELLS:
            slivers[min(sides)] += _filling(loop, places)
    return [
        Stitches(rim, places[twin[start : start + len(rim)]], places[np.array(faces, int).reshape(-1, 3)])
        for rim, start, faces in zip(rims, starts, slivers, strict=False)
    ]


def _rim(piece: Mesh, lattice: Lattice) -> tuple[Ints, Floats, Ints]:
    """The vertices of the open edges that lie in a border, their places, and those edges by their rank among them."""
    on_border, edges = lattice.on_border(piece.vertices), edges_of(piece.faces)
    edges = edges[(on_border[edges[:, 0]] & on_border[edges[:, 1]]).any(axis=1)]
    vertices, ranks = np.unique(edges[unshared(edges)], return_inverse=True)
    return vertices, piece.vertices[vertices], ranks.reshape(-1, 2)


def _twins(places: Floats, chunks: Ints, lattice: Lattice) -> Ints:
    """For each vertex, the one that stands for it. Twins face each other across a border, each the other's nearest."""
    preset, on_border = lattice.preset, lattice.on_border(places)
    pairs = [np.empty((2, 0), int)]
    for axis in range(3):
        above = places[:, axis] == chunks[:, axis] * preset.pitch_cells
        a, b = (np.flatnonzero(on_border[:, axis] & side) for side in (above, ~above))
        if len(a) and len(b):
            distance, a_to_b = KDTree(places[b]).query(places[a])
            b_to_a = KDTree(places[a]).query(places[b])[1]
            mutual = (b_to_a[a_to_b] == np.arange(len(a))) & (distance <= preset.weld_m / preset.cell_m)
            pairs.append(np.array([a[mutual], b[a_to_b[mutual]]]))
    groups = components(np.concatenate(pairs, axis=1).T, len(places))
    # Where borders cross, a vertex on both of them stands for the others, so that none leaves its border.
    order = np.argsort(-on_border.sum(axis=1), kind="stable")
    return order[np.unique(groups[order], return_index=True)[1]][groups]


def _loops(edges: Iterable[tuple[int, ...]]) -> Iterator[list[int]]:
    """The closed walks along directed edges. Those that lead nowhere run into a real hole, and are passed over."""
    onward = defaultdict(list)
    for start, end in edges:
        onward[start].append(end)
    for first in list(onward):
        path = {first: None}  # An ordered set.
        while path:
            last = next(reversed(path))
            if not onward[last]:
                path.popitem()
            elif (step := onward[last].pop()) not in path:
                path[step] = None
            else:
                loop = []
                while next(reversed(path)) != step:
                    loop.append(path.popitem()[0])
                yield [step, *reversed(loop)]


def _width(loop: Floats) -> float:
    """Of a long and narrow strip with the same area and outline."""
    steps = np.roll(loop, -1, axis=0) - loop
    return float(np.linalg.norm(np.cross(loop - loop[0], steps).sum(axis=0)) / np.linalg.norm(steps, axis=1).sum())


def _filling(loop: list[int], places: Floats) -> Iterator[tuple[int, int, int]]:
    """Zips a loop shut, always across its narrowest corner."""
    left = np.array(loop)
    while len(left) > 2:
        before, after = np.roll(left, 1), np.roll(left, -1)
        corner = np.linalg.norm(places[before] - places[after], axis=1).argmin()
        yield after[corner], left[corner], before[corner]
        left = np.delete(left, corner)
