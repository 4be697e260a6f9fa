"""The pages over HTTP: the list at 5,000 sessions, one session, and opening frames."""

import argparse
import statistics
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import httpx
import numpy as np

from capture_server.result import PAGE, PHOTOS, REPORT
from capture_server.result.report import Report
from capture_server.result.tables import PhotoRow, read_rows
from capture_server.service.catalog.models import Run
from capture_server.service.jobs.folders import result_folder
from simulation import SIZES, write_room
from tests.service.harness import Deployment
from tests.web.visits import crowd

SESSIONS, REPEATS = 5000, 15


def measure(client: httpx.Client, title: str, paths: Iterable[str]) -> None:
    answers = [client.get(path).raise_for_status() for path in paths]
    ms = [1000 * answer.elapsed.total_seconds() for answer in answers]
    kb = max(len(answer.content) for answer in answers) / 1000
    print(f"{title:44}{statistics.median(ms):10.0f}{max(ms):10.0f}{kb:8.0f}")


def time_pages(deployment: Deployment, run: Run) -> None:
    result, session = result_folder(deployment.service, run), f"/sessions/{run.session_id}"
    recording = Report.model_validate_json((result / REPORT).read_bytes()).recordings[0]
    rng = np.random.default_rng(0)
    frames = [f"recording={recording.name}&frame={frame}" for frame in rng.integers(recording.frames, size=REPEATS)]
    photos = [f"photo={row.name}" for row in read_rows(result / PHOTOS, PhotoRow)[:REPEATS]]
    with httpx.Client(base_url=deployment.url, headers=deployment.client("qa").headers, timeout=600) as client:
        print(f"{'':44}{'median ms':>10}{'worst ms':>10}{'kB':>8}")
        measure(client, f"{SESSIONS:,} sessions: first page", ["/"] * REPEATS)
        measure(client, f"{SESSIONS:,} sessions: last page", ["/?page=100"] * REPEATS)
        measure(
            client, f"{SESSIONS:,} sessions: search and filters", ["/?q=room+4&verdict=pass&review=pending"] * REPEATS
        )
        measure(client, "Session", [session] * REPEATS)
        measure(client, "Getting ready, once in each web process", [f"{session}/ready"])
        measure(client, f"Any of {recording.frames:,} frames", [f"{session}/frame?{each}" for each in frames])
        measure(client, "Any photo", [f"{session}/frame?{each}" for each in photos])
        measure(client, "3D model", [f"{session}/3d/model"] * 3)
    print(f"report.html: {(result / PAGE).stat().st_size / 1000:.0f} kB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="demo")
    parser.add_argument("--capture", type=Path, help="a capture to use in place of a simulated one")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder, "service")) as deployment:
        if not options.capture:
            write_room(replace(SIZES[options.size], faults=True), Path(folder, "room"))
        worker = deployment.start("worker")
        run = deployment.finished(deployment.load(options.capture or Path(folder, "room/capture")).id)
        deployment.kill(worker)
        crowd(deployment.service, SESSIONS)
        deployment.start("web")
        time_pages(deployment, run)


if __name__ == "__main__":
    main()
