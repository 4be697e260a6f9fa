"""Every feature that works on one capture, as a command and through the service, against decoding that capture."""

import argparse
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from benchmarks.process import command, decoding_s
from simulation import SIZES, write_room
from tests.service.harness import Deployment, eventually

FORMATS = ["colmap", "scannetpp", *(["mvsplat"] if find_spec("torch") else [])]
"""`nerfstudio` does the work of `colmap`."""
PATIENCE_S = 3600

Note = Callable[[str, float, float | None], None]


@contextmanager
def timing(title: str, note: Note) -> Iterator[None]:
    start = time.perf_counter()
    yield
    note(title, time.perf_counter() - start, None)


def commands(capture: Path, scratch: Path, note: Note) -> None:
    result, out = scratch / "result", scratch / "out"
    note("`check`", *command("check", capture))
    note("`process`", *command("process", capture, "--out", result))
    note("`process` again", *command("process", capture, "--out", result))
    note("`mesh`", *command("mesh", result))
    note("`undistort` to 1752 px", *command("undistort", result, "--width", 1752, "--out", out))
    for name in FORMATS:
        shutil.rmtree(out)
        note(f"`export` as {name}", *command("export", result, "--format", name, "--out", out))
    for folder in (result, out):
        shutil.rmtree(folder)


def service(capture: Path, scratch: Path, note: Note) -> None:
    with Deployment(scratch / "service") as deployment:
        deployment.start()
        os.environ.update(deployment.crew_env)
        note("`upload --wait`", command("upload", capture, "--scene", "Room", "--wait")[0], None)
        api = deployment.api
        [session] = api.get("/sessions").raise_for_status().json()["items"]
        with timing("API: export as colmap", note):
            export = api.post(f"/sessions/{session['id']}/exports", json={"format": "colmap"}).raise_for_status()
            url = f"/exports/{export.json()['id']}"
            eventually(lambda: api.get(url).json()["state"] not in ("queued", "running"), PATIENCE_S)
        with timing("API: its download", note), api.stream("GET", f"{url}/download") as download:
            for _ in download.raise_for_status().iter_raw():
                pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="small")
    parser.add_argument("--capture", type=Path, help="A capture to use in place of a simulated one.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if not arguments.capture:
            write_room(replace(SIZES[arguments.size], seed=21, faults=True), scratch / "room")
        capture = arguments.capture or scratch / "room/capture"
        floor_s = decoding_s(capture)

        def note(title: str, seconds: float, peak_gb: float | None) -> None:
            memory = f", {peak_gb:.1f} GB" if peak_gb else ""
            print(f"| {title} | {seconds:.1f} s, {seconds / floor_s:.1f}x{memory} |", flush=True)

        note("Decoding alone", floor_s, None)
        commands(capture, scratch, note)
        service(capture, scratch, note)


if __name__ == "__main__":
    main()
