"""Decimation of the welded mesh, in blocks of neighbouring pieces that are each small enough to hold."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from calibration.mesh.cloud import Tiles
from calibration.mesh.decimation import decimated
from calibration.mesh.lattice import Lattice
from calibration.mesh.seams import Stitches, joined
from calibration.mesh.triangles import load_mesh, save_mesh
from calibration.scan.stations import NO_COLOUR
from ingest.arrays import Bytes, Floats, Ints

BLOCK_FACES = 500_000
"""Decimating this many takes less memory than one chunk's reconstruction."""
COLOUR_POINTS = 4


def group_chunks(chunks: Ints, faces: Ints, among: Ints) -> Iterator[Ints]:
    """Halves `among`, which indexes the other two, across its longest side until each part is a block."""
    if len(among) == 1 or faces[among].sum() <= BLOCK_FACES:
        yield among
        return
    along = chunks[among, np.ptp(chunks[among], axis=0).argmax()]
    lower = along <= (along.min() + along.max()) // 2
    yield from group_chunks(chunks, faces, among[lower])
    yield from group_chunks(chunks, faces, among[~lower])


def decimate_block(
    cloud_folder: Path, lattice: Lattice, pieces: Sequence[tuple[Path, Stitches]], faces: Mapping[Path, float]
) -> None:
    """Saves the block with each of the numbers of `faces`, and its vertices' colours."""
    mesh = joined((stitches.applied_to(load_mesh(piece)) for piece, stitches in pieces), lattice)
    levels = {}
    for path in sorted(faces, key=lambda path: -faces[path]):
        levels[path] = mesh = decimated(mesh, faces[path], lattice.on_any_border(mesh.vertices))
    rgb = _colours(np.concatenate([level.vertices for level in levels.values()]), Tiles(cloud_folder), lattice)
    for path, level in levels.items():
        own, rgb = np.split(rgb, [len(level.vertices)])
        save_mesh(path, level, rgb=own)


def lighten(parts: Sequence[Path], lattice: Lattice, faces: int, out: Path) -> None:
    """Joins the blocks, whose borders may have held them above their share of `faces`."""
    meshes = list(map(load_mesh, parts))
    whole = joined(meshes, lattice)
    light = decimated(whole, faces, np.zeros(len(whole.vertices), bool))
    nearest = KDTree(np.concatenate([mesh.vertices for mesh in meshes])).query(light.vertices)[1]
    save_mesh(out, light, rgb=np.concatenate(list(map(load_colours, parts)))[nearest])


def load_colours(path: Path) -> Bytes:
    with np.load(path) as saved:
        return saved["rgb"]


def _colours(vertices: Floats, tiles: Tiles, lattice: Lattice) -> Bytes:
    rgb = np.full(vertices.shape, NO_COLOUR, np.uint8)
    chunks = lattice.chunk_of(vertices)
    order = np.lexsort(chunks.T)
    for inside in np.split(order, 1 + np.flatnonzero(np.diff(chunks[order], axis=0).any(axis=1))):
        if len(inside) and len(cloud := lattice.points(tiles, chunks[inside[0]])):
            tree = KDTree(cloud["xyz_m"], leafsize=32, balanced_tree=False, compact_nodes=False)
            near = cloud.take(
                tree.query(lattice.metres(vertices[inside]), range(1, min(COLOUR_POINTS, len(cloud)) + 1))[1]
            )
            weight = near["weight"] / near["weight"].sum(axis=1, keepdims=True)
            rgb[inside] = np.einsum("ik,ikc->ic", weight, near["rgb"]).round()
    return rgb
