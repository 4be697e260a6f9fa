"""From the merged cloud to the mesh files. Each chunk and each block is a stage, so a run resumes at any of them."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from calibration.mesh.blocks import decimate_block, group_chunks, lighten, load_colours
from calibration.mesh.cloud import Tiles
from calibration.mesh.lattice import Lattice, lay_lattice
from calibration.mesh.poisson import face_counts, mesh_chunk
from calibration.mesh.presets import Preset
from calibration.mesh.seams import Joiner, stitch
from calibration.mesh.triangles import load_mesh
from capture_server.pipeline.progress import Progress, silent
from capture_server.pipeline.store import StageStore
from capture_server.pipeline.workers import WORKERS, worker_processes
from capture_server.result import LIGHT_MESH, MESHES
from capture_server.result.ply import write_mesh
from ingest.arrays import Bytes, Floats, Ints
from ingest.findings import InputError

LIGHT_FACES = 200_000
"""About 4 MB, which a tablet loads and turns with ease."""
PIECE, LIGHT = "piece.npz", "light.npz"


def mesh_cloud(folder: Path, cloud: Path, preset: Preset, origin_m: Floats, out: Path, progress: Progress) -> None:
    """Writes the meshes under `out`, and keeps its stages in `folder`."""
    store = StageStore(folder, silent)
    lattice, chunks = lay_lattice(Tiles(cloud), preset)

    def each(stage: str, title: str, count: int, work: Callable[[int, Path], None]) -> list[Path]:
        def run(n: int) -> Path:
            done = store.run(stage, n, title, 0, lambda draft, _: work(n, draft))
            advance(1)
            return done

        with progress(title, count) as advance, ThreadPoolExecutor(WORKERS) as waiting:
            return list(waiting.map(run, range(count)))

    with worker_processes() as workers:

        def reconstruct(n: int, draft: Path) -> None:
            workers.submit(mesh_chunk, cloud, lattice, chunks[n], draft / PIECE).result()

        pieces = [done / PIECE for done in each("chunk", "Reconstructing the surface", len(chunks), reconstruct)]
        faces, full_faces = np.array(list(map(face_counts, pieces))).reshape(-1, 2).T
        if not faces.any():
            raise InputError("The scan's points are too few or too far apart to form a surface. Export all of them.")
        stitches = stitch(map(load_mesh, pieces), chunks, lattice)
        # The largest first, so that no worker is left alone with one at the end.
        groups = sorted(group_chunks(chunks, faces, np.flatnonzero(faces)), key=lambda group: -faces[group].sum())
        shares = {f"{share}.npz": share for share in MESHES} | {LIGHT: min(max(MESHES), LIGHT_FACES / full_faces.sum())}

        def decimate(n: int, draft: Path) -> None:
            targets = {draft / name: share * full_faces[groups[n]].sum() for name, share in shares.items()}
            own = [(pieces[chunk], stitches[chunk]) for chunk in groups[n]]
            workers.submit(decimate_block, cloud, lattice, own, targets).result()

        blocks = each("block", "Welding and decimating", len(groups), decimate)
        light = folder / LIGHT
        lightening = workers.submit(lighten, [block / LIGHT for block in blocks], lattice, LIGHT_FACES, light)
        for share, path in MESHES.items():
            write_mesh(out / path, _parts([block / f"{share}.npz" for block in blocks], lattice, origin_m))
        lightening.result()
    write_mesh(out / LIGHT_MESH, _parts([light], lattice, np.zeros(3)), origin_m)
    light.unlink()


def _parts(paths: Sequence[Path], lattice: Lattice, shift_m: Floats) -> Iterator[tuple[Floats, Bytes, Ints]]:
    joiner = Joiner(lattice)
    for path in paths:
        mesh = load_mesh(path)
        new, faces = joiner.add(mesh)
        yield lattice.metres(mesh.vertices[new]) + shift_m, load_colours(path)[new], faces
