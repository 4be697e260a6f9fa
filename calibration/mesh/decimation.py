"""Quadric decimation that keeps holes open, and the borders between chunks in place.

The library either freezes every rim, which costs more faces than a 1.5% mesh has, or lets rims drift until holes
close. So it is told to freeze them, and those that may be simplified are first hidden under fins: faces that stand
upright on the rim, and whose quadrics hold it to its outline.
"""

import fast_simplification
import numpy as np

from calibration.mesh.triangles import Mesh, components, edges_of, unshared
from ingest.arrays import Bools, Ints

FACES_PER_FIXED_EDGE = 1.5
"""Each needs a face. Asking for fewer faces than this would flatten all the others."""
FIN_SPAN_CELLS = 48
"""The fins of a rim meet in one tip for each cube of this width."""
TOLERANCE, ROUNDS = 1.02, 5


def decimated(mesh: Mesh, faces: float, fixed: Bools) -> Mesh:
    """`fixed` says which vertices must stay exactly as they are, if they lie on a rim."""
    if len(mesh.faces) <= faces:
        return mesh
    edges = edges_of(mesh.faces)
    rim = np.flatnonzero(unshared(edges))
    free = rim[~fixed[edges[rim]].any(axis=1)]
    middle, size = mesh.vertices.mean(axis=0), np.linalg.norm(np.ptp(mesh.vertices, axis=0)) + FIN_SPAN_CELLS
    finned, tips = _with_fins(mesh, edges[free], free // 3, 10 * size)
    faces = max(faces, FACES_PER_FIXED_EDGE * (len(rim) - len(free)) + 4 * tips)
    for _ in range(ROUNDS):  # Fins go too, and each one that does leaves a face too many.
        if len(mesh.faces) <= TOLERANCE * faces:
            break
        target = round(faces) + len(finned.faces) - len(mesh.faces)
        finned = Mesh(*fast_simplification.simplify(*finned, target_count=target, preserve_border=True))
        is_tip = np.linalg.norm(finned.vertices - middle, axis=1) > 5 * size
        mesh = finned.with_faces(finned.faces[~is_tip[finned.faces].any(axis=1)])
    return mesh


def _with_fins(mesh: Mesh, edges: Ints, their_faces: Ints, height: float) -> tuple[Mesh, int]:
    """With the number of tips."""
    count, starts = len(mesh.vertices), mesh.vertices[edges[:, 0]]
    stretches = np.c_[components(edges, count)[edges[:, 0]], starts // FIN_SPAN_CELLS]
    _, first, tip = np.unique(stretches, axis=0, return_index=True, return_inverse=True)
    a, b, c = mesh.vertices[mesh.faces[their_faces].T]
    upright = np.full((len(first), 3), 1e-9)
    np.add.at(upright, tip, np.cross(b - a, c - a))
    tips = starts[first] + height * upright / np.linalg.norm(upright, axis=1, keepdims=True)
    # A loose face on each tip puts it on a rim, so that it is frozen and cannot be drawn into the surface.
    loose = count + np.arange(3 * len(tips)).reshape(3, -1).T
    vertices = np.r_[mesh.vertices, tips, np.add(tips, (1, 0, 0)), np.add(tips, (0, 1, 0))]
    return Mesh(vertices, np.r_[mesh.faces, np.c_[edges[:, ::-1], count + tip], loose].astype(np.int32)), len(tips)
