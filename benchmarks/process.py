"""`capture process` and `capture check` on simulated rooms: accuracy, time against decoding alone, and memory."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil

from capture_server.pipeline.session import opened
from capture_server.qa.sharpness import MEASURED_PX
from ingest.parallel import parallel_map
from simulation import SIZES, RoomSpec, write_room
from simulation.score import Poses, score

SMALL = replace(SIZES["small"], faults=True)
ROOM = replace(SIZES["demo"], seed=41, seconds=25, fps=30)
SETS: dict[str, dict[str, RoomSpec]] = {
    "small": {
        "furnished": replace(SMALL, seed=21),
        "bare, wide lens": replace(SMALL, seed=22, bare=True, lens="wide"),
    },
    "full": {"full": replace(SIZES["full"], seed=23, faults=True)},
    "scaling": {
        "one room": ROOM,
        "10x the photos": replace(ROOM, photos=10 * ROOM.photos),
        "10x the frames": replace(ROOM, seconds=10 * ROOM.seconds),
        "10x the stations": replace(ROOM, rooms=10, stations=10 * ROOM.stations),
        "10 rooms, 10x all": replace(
            ROOM, rooms=10, stations=10 * ROOM.stations, photos=10 * ROOM.photos, seconds=10 * ROOM.seconds
        ),
    },
}


def command(*arguments: object) -> tuple[float, float]:
    """Seconds, and the peak GB of all its processes together."""
    start, peak = time.perf_counter(), 0
    program = Path(sys.executable).with_name("capture")
    run = psutil.Popen([program, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while run.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (run, *run.children(recursive=True))))
        time.sleep(0.1)
    if run.returncode not in (0, 1):
        raise SystemExit(f"capture {arguments} ended with {run.returncode}")
    return time.perf_counter() - start, peak / 1e9


def decoding_s(source: Path) -> float:
    start = time.perf_counter()
    with opened(source) as capture:
        list(parallel_map(lambda station: sum(1 for _ in station.read()), capture.stations))
        list(parallel_map(lambda photo: photo.read(MEASURED_PX).shape, capture.photos))
        for recording in capture.recordings:
            for stream in (recording.images, recording.depths):
                sum(1 for _ in stream.read(stream.frames.tolist()))
    return time.perf_counter() - start


def accuracy(poses: Poses | None) -> str:
    if poses is None or not poses.placed > 0:
        return f"none placed, {poses.wrong_but_ok if poses else 0} wrong"
    return (
        f"{poses.placed:.2f} placed, {poses.wrong_but_ok} wrong, {poses.median_mm:.1f} / {poses.p95_mm:.1f} mm, "
        f"{poses.median_deg:.3f}°, {poses.within_3_sigma:.2f} in 3 sigma"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=SETS, nargs="?", default="small")
    parser.add_argument("--keep", type=Path, help="A folder in which rooms are kept for the next run.")
    arguments = parser.parse_args()
    print("| Room | Verdict | Photos | Phone frames | process | check |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        result = Path(scratch, "result")
        write_room(replace(SIZES["tiny"], seconds=1, photos=6), Path(scratch, "warm"))
        command("process", Path(scratch, "warm/capture"), "--out", result)  # Compiles the kernels.
        for name, spec in SETS[arguments.set].items():
            room = Path(arguments.keep or scratch, name)
            if not (room / "truth/facts.json").exists():
                write_room(spec, room)
            shutil.rmtree(result)
            floor_s, (check_s, _) = decoding_s(room / "capture"), command("check", room / "capture")
            process_s, peak_gb = command("process", room / "capture", "--out", result)
            found = score(result, room / "truth")
            times = f"{process_s:.1f} s, {process_s / floor_s:.1f}x, {peak_gb:.1f} GB | {check_s / floor_s:.1f}x"
            print(
                f"| {name} | {found.findings.verdict} | {accuracy(found.dslr)} | {accuracy(found.iphone)} | {times} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
