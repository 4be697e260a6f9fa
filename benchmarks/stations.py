"""Station registration against the truth, checking against reading, and the scan stage at 4 and at 40 stations."""

import argparse
import multiprocessing
import os
import resource
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from calibration.geometry.poses import pose, step_between
from calibration.scan.alignment import align_stations
from calibration.scan.sample import Sample, sample_station
from capture_server.pipeline.check import check
from capture_server.pipeline.scan_stages import build_scan
from capture_server.pipeline.session import opened
from capture_server.pipeline.settings import Settings
from simulation import SIZES, RoomSpec, write_room
from simulation.visit import ONE_OFF

ROOMS_APART_M = 8.0


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """Seconds on the clock, and of CPU with the decoders' processes."""
    start, cpu = time.perf_counter(), sum(os.times()[:4])
    work()
    return time.perf_counter() - start, sum(os.times()[:4]) - cpu


def scanned(folder: Path, spec: RoomSpec) -> Path:
    write_room(replace(spec, photos=0, seconds=0), folder)
    return folder / "capture"


def registration(capture: Path) -> str:
    with opened(capture) as opening:
        samples = [sample_station(station, lambda _: None) for station in opening.stations]
    true = np.array([sample.station.world_from_station for sample in samples])

    def stating(poses: Sequence[np.ndarray]) -> list[Sample]:
        return [
            replace(s, station=replace(s.station, world_from_station=p)) for s, p in zip(samples, poses, strict=True)
        ]

    cases = {"first-only": [true[0], *[np.eye(4)] * (len(true) - 1)], "one-off": [*true[:-1], true[-1] @ ONE_OFF]}
    lines = []
    for name, poses in cases.items():
        found = np.array([each.world_from_station for each in align_stations(stating(poses), Settings().stations)])
        turn_rad, shift_m = np.linalg.norm(step_between(true, found).reshape(-1, 2, 3), axis=2).max(0)
        lines.append(f"{name} {1000 * shift_m:.2f} mm, {np.degrees(turn_rad):.4f} degrees")
    return "; ".join(lines)


def checking(capture: Path) -> str:
    with opened(capture) as opening:
        read_s, read_cpu_s = timed(lambda: sum(1 for _ in opening.stations[0].read()))
    check_s, check_cpu_s = timed(lambda: check(capture, Settings()))
    return f"{check_s:.1f} s, {check_s / read_s:.2f}x its reading ({check_cpu_s / read_cpu_s:.2f}x in CPU)"


def stage(capture: Path, rooms: int) -> tuple[float, float, float]:
    """Seconds, CPU seconds and peak MB for copies of the room, side by side. Needs a process of its own."""
    with opened(capture) as opening, tempfile.TemporaryDirectory() as warm, tempfile.TemporaryDirectory() as out:
        shifts = [pose(np.eye(3), np.array([n * ROOMS_APART_M, 0, 0])) for n in range(rooms)]
        stations = [
            replace(station, name=f"{n} {station.name}", world_from_station=shift @ station.world_from_station)
            for n, shift in enumerate(shifts)
            for station in opening.stations
        ]
        first_run = replace(stations[0], read=lambda: iter([next(stations[0].read())]))
        build_scan([first_run], Settings().stations, Path(warm), lambda _: None)  # Loads the kernels.
        seconds = timed(lambda: build_scan(stations, Settings().stations, Path(out), lambda _: None))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return *seconds, peak / (2**20 if os.uname().sysname == "Darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="stages of full-size stations: 10 minutes, 16 GB of disk")
    size = SIZES["full" if parser.parse_args().full else "small"]
    with tempfile.TemporaryDirectory() as folder:
        for seed, bare in ((11, False), (12, True), (13, False), (14, True)):
            capture = scanned(Path(folder, str(seed)), replace(SIZES["small"], seed=seed, bare=bare))
            print(f"Worst station, {'bare' if bare else 'furnished'} room: {registration(capture)}", flush=True)
        print("One full-size station:", checking(scanned(Path(folder, "one"), replace(SIZES["full"], stations=1))))
        capture = scanned(Path(folder, "room"), replace(size, stations=4))
        for rooms in (1, 10):
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                wall_s, cpu_s, peak_mb = pool.submit(stage, capture, rooms).result()
            print(
                f"Scan stage, {4 * rooms} stations: {wall_s:.1f} s, {cpu_s:.1f} s of CPU, {peak_mb:.0f} MB", flush=True
            )


if __name__ == "__main__":
    main()
