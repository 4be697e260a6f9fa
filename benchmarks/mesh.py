"""The chunked mesh against one Open3D call on a whole room; or, with --paper, ScanNet++'s preset on a cut-out."""

import argparse
import multiprocessing
import resource
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from calibration.geometry.poses import transform
from calibration.mesh.cloud import Tiles, concatenated
from calibration.mesh.lattice import Lattice, lay_lattice
from calibration.mesh.poisson import load_open3d, trimmed
from calibration.mesh.presets import PAPER, Preset, following
from calibration.mesh.triangles import Mesh, edges_of, unshared
from capture_server.pipeline.mesh import merge_scan, placed_scan
from capture_server.pipeline.mesh_stages import mesh_cloud
from capture_server.pipeline.process import process
from capture_server.pipeline.progress import silent
from capture_server.pipeline.settings import Settings
from capture_server.pipeline.sources import reopened
from capture_server.pipeline.workers import WORKERS
from capture_server.result import MESHES, Result
from ingest.arrays import Floats
from ingest.parallel import CORES
from simulation import SIZES
from simulation.layout import lay_out
from simulation.scan_files import write_e57
from simulation.scanner import Station, Sweep, set_up_stations
from simulation.scene import Scene
from simulation.solids import Rays, Solid

CUT_OUT_M = 0.9
ROOM_M2 = 160
"""Of walls, floor, ceiling and furniture, in a medium room."""
SHARE = 0.05


class Cost(NamedTuple):
    wall_s: float
    cpu_s: float
    peak_mb: float
    """Of the largest process."""

    def __str__(self) -> str:
        return f"{self.wall_s:.1f} s, {self.cpu_s:.1f} CPU s, {self.peak_mb:.0f} MB"


def apart(work: Callable[..., Any], *arguments: Any) -> Any:
    """In a fresh process, so that its memory is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, Cost]:
    def used() -> tuple[float, float]:
        usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
        return sum(each.ru_utime + each.ru_stime for each in usages), max(each.ru_maxrss for each in usages) / 1024

    started_s, before_s = time.perf_counter(), used()[0]
    value = work(*arguments, **options)
    return value, Cost(time.perf_counter() - started_s, used()[0] - before_s, used()[1])


@dataclass(frozen=True)
class CutOut(Station):
    def sweeps(self) -> Iterator[Sweep]:
        """Only a cube around the nearest wall, where the points are dense enough to fill every voxel."""
        azimuth = -2 * np.pi * np.arange(self.columns) / self.columns
        bearings = np.c_[np.cos(azimuth), np.sin(azimuth), 0 * azimuth].astype(np.float32)
        range_m = self.scene.geometry.cast(Rays(bearings[None], self.room_from_station))[0][0]
        centre_m = bearings[range_m.argmin()] * range_m.min()
        facing = np.flatnonzero(np.linalg.norm(bearings * range_m[:, None] - centre_m, axis=1) < CUT_OUT_M)
        for columns in np.array_split(facing, len(facing) // 100):
            sweep = self._sweep(columns)
            yield replace(sweep, lost=sweep.lost | (np.abs(sweep.xyz_m - centre_m) > CUT_OUT_M / 2).any(axis=1))


def scan_room(folder: Path, size: str, paper: bool) -> tuple[list[Solid], Floats]:
    """Simulates and processes a scan. Returns the room, and a sample of the returns with their noise."""
    spec, rng = replace(SIZES["full" if paper else size], photos=0, seconds=0), np.random.default_rng(1)
    layout = lay_out(rng, spec)
    room = layout.spaces[0]
    stations = set_up_stations(rng, spec, layout, Scene((room.solids, room.lights)))
    stations = [CutOut(**vars(stations[0]))] if paper else stations
    write_e57(folder / "room.e57", stations, [station.room_from_station for station in stations])
    process(folder / "room.e57", folder / "result", Settings())
    seen = [transform(s.room_from_station, sweep.xyz_m[~sweep.lost][::101]) for s in stations for sweep in s.sweeps()]
    return room.solids, np.concatenate(seen)


def merge(folder: Path, paper: bool) -> tuple[Path, Preset, Floats]:
    result = Result(folder / "result")
    with reopened(result) as sources:
        scan = placed_scan(result, sources.capture.stations)
        preset = PAPER if paper else following(scan.surface)
        return merge_scan(folder / "stages", scan, preset, silent), preset, scan.origin_m


def in_one_call(cloud_folder: Path, lattice: Lattice) -> tuple[Mesh, Cost, Cost, int]:
    """On the same cells, on all cores. Its trimming is not timed, and it makes one level and no colours or files."""
    open3d, cloud = load_open3d(), concatenated(Tiles(cloud_folder))
    cells = lattice.cells(cloud["xyz_m"])
    low = cells.min(axis=0) // 8 * 8 - 8
    depth = int(np.ceil(np.log2((cells - low).max() + 8)))
    points = open3d.geometry.PointCloud(open3d.utility.Vector3dVector((cells - low) / 2**depth))
    points.normals = open3d.utility.Vector3dVector(cloud["normal"].astype(float))
    del cells
    poisson = open3d.geometry.TriangleMesh.create_from_point_cloud_poisson
    (whole, _), solving = timed(poisson, points, depth, scale=0, n_threads=CORES)
    mesh = trimmed(Mesh(np.asarray(whole.vertices) * 2**depth + low, np.array(whole.triangles)), cloud, lattice)
    del whole, points
    dense = _to_open3d(Mesh(lattice.metres(mesh.vertices), mesh.faces))
    light, decimating = timed(dense.simplify_quadric_decimation, round(SHARE * len(mesh.faces)))
    return (
        Mesh(np.array(light.vertices), np.array(light.triangles)),
        solving,
        decimating,
        open_on_borders(mesh, lattice),
    )


def _to_open3d(mesh: Mesh) -> Any:
    open3d = load_open3d()
    return open3d.geometry.TriangleMesh(
        open3d.utility.Vector3dVector(mesh.vertices), open3d.utility.Vector3iVector(mesh.faces)
    )


def open_on_borders(mesh: Mesh, lattice: Lattice) -> int:
    on_border, edges = lattice.on_border(mesh.vertices.round(3)), edges_of(mesh.faces)
    return int(on_border[edges[unshared(edges)]].all(axis=1).any(axis=1).sum())


def distance_mm(solids: list[Solid], xyz_m: Floats) -> Floats:
    nearest_m = np.full(len(xyz_m), np.inf)
    for solid in solids:
        local_m = np.abs(transform(np.linalg.inv(solid.room_from_solid), xyz_m))
        beyond_m = local_m - solid.size_m / 2
        if solid.cylinder:
            beyond_m = np.c_[np.hypot(local_m[:, 0], local_m[:, 1]) - solid.size_m[0] / 2, beyond_m[:, 2]]
        signed_m = np.linalg.norm(np.maximum(beyond_m, 0), axis=1) + np.minimum(beyond_m.max(axis=1), 0)
        nearest_m = np.minimum(nearest_m, np.abs(signed_m))
    return 1000 * nearest_m


def accuracy(mesh: Mesh, solids: list[Solid], seen_m: Floats) -> str:
    open3d = load_open3d()
    open3d.utility.random.seed(0)
    errors_mm = distance_mm(solids, np.asarray(_to_open3d(mesh).sample_points_uniformly(50_000).points))
    scene = open3d.t.geometry.RaycastingScene()
    scene.add_triangles(mesh.vertices.astype(np.float32), mesh.faces.astype(np.uint32))
    complete = np.mean(scene.compute_distance(seen_m.astype(np.float32)).numpy() < 0.005)
    median, p95 = np.percentile(errors_mm, [50, 95])
    return f"{len(mesh.faces):,} faces, median {median:.2f} mm, p95 {p95:.2f} mm, complete {complete:.3f}"


def whole_room(mesh: Mesh, cloud: Path, merging: Cost, meshing: Cost) -> str:
    """The overlap makes a room's points count (512 / 362)**2 times, but a cut-out's less: its rim has no neighbours."""
    tiles = Tiles(cloud)
    lattice, chunks = lay_lattice(tiles, PAPER)
    solved = sum(len(lattice.points(tiles, chunk)) for chunk in chunks) / len(tiles)
    area_m2 = _to_open3d(mesh).get_surface_area()
    overlap = (2**PAPER.depth / PAPER.pitch_cells) ** 2
    hours = (merging.cpu_s + meshing.cpu_s * overlap / solved) * ROOM_M2 / area_m2 / 3600
    return (
        f"{area_m2:.2f} m2 in {len(chunks)} chunks, each point solved {solved:.2f} times. A room of {ROOM_M2} m2: "
        f"{hours:.1f} CPU hours, {hours / WORKERS:.1f} hours on {WORKERS} workers of {meshing.peak_mb:.0f} MB each"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=["tiny", "demo", "small"], default="small")
    parser.add_argument("--paper", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        solids, seen_m = apart(scan_room, folder, options.size, options.paper)
        (cloud, preset, origin_m), merging = apart(timed, merge, folder, options.paper)
        print(f"Merging: {len(Tiles(cloud)):,} points, for cells of {1000 * preset.cell_m:.2f} mm: {merging}")
        _, ours = apart(timed, mesh_cloud, folder / "stages", cloud, preset, origin_m, folder / "result", silent)
        print(f"In chunks, welded, all levels written: {ours}", flush=True)
        lattice = lay_lattice(Tiles(cloud), preset)[0]
        read = load_open3d().io.read_triangle_mesh(str(folder / "result" / MESHES[SHARE]))
        mesh = Mesh(np.array(read.vertices), np.array(read.triangles))
        cracks = open_on_borders(Mesh(lattice.cells(mesh.vertices - origin_m), mesh.faces), lattice)
        print(f"  {accuracy(mesh, solids, seen_m)}; {cracks} open edges in the chunks' borders", flush=True)
        if options.paper:
            print(whole_room(mesh, cloud, merging, ours))
            return
        mesh, solving, decimating, rims = apart(in_one_call, cloud, lattice)
        print(f"One Poisson call: {solving}; Open3D's decimation: {decimating}")
        mesh = Mesh(mesh.vertices + origin_m, mesh.faces)
        print(f"  {accuracy(mesh, solids, seen_m)}; {rims} open edges in the same planes, from scan shadows")
        speed = (solving.wall_s + decimating.wall_s) / ours.wall_s
        print(f"Chunks: {speed:.2f}x as fast, in {ours.peak_mb / decimating.peak_mb:.2f} of the memory a worker")


if __name__ == "__main__":
    main()
