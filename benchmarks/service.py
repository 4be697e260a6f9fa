"""The service's speed: one large upload, many small files, and API reads under load.

python -m benchmarks.service [--gb 4]
"""

import argparse
import os
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil

from simulation import SIZES, write_room
from tests.service.harness import Deployment, eventually
from tests.service.sending import address, create, hashes, new_session, patch, upload

MIB = 2**20


def seconds(action: Callable[[], object]) -> float:
    started_s = time.perf_counter()
    action()
    return time.perf_counter() - started_s


def pieces(file: Path) -> Iterator[bytes]:
    with file.open("rb") as stream:
        while piece := stream.read(MIB):
            yield piece


def large_upload(top: Path, gb: float) -> None:
    file, block = top / "large.bin", os.urandom(MIB)
    with file.open("wb") as stream:
        stream.writelines(block for _ in range(round(gb * 1e9 / MIB)))
        os.fsync(stream.fileno())
    size, copy = file.stat().st_size, top / "copy"
    commands = ["sha256sum", file], ["dd", f"if={file}", f"of={copy}", "bs=1M", "conv=fsync"]
    baseline_s = seconds(lambda: [subprocess.run(each, check=True, capture_output=True) for each in commands])
    copy.unlink()
    print(f"sha256sum and a synced copy of {size / 1e9:.1f} GB: {baseline_s:.1f} s")

    def in_one_request(deployment: Deployment) -> None:
        session = new_session(deployment.api)
        where = address(create(deployment.api, session, size, path=file.name))
        patch(deployment.api, where, 0, pieces(file), **{"Content-Length": str(size)}).raise_for_status()
        assert hashes(deployment.api, session)

    def by_command(deployment: Deployment) -> None:
        assert upload(deployment, file, "--scene", "Large").returncode == 0

    for title, send in (("tus, one request", in_one_request), ("capture upload", by_command)):
        with TemporaryDirectory(dir=top) as data, Deployment(Path(data, "service")) as deployment:
            [web] = psutil.Process(deployment.start("web").pid).children()
            deployment.start("worker")
            eventually(lambda: deployment.api.get(f"{deployment.url}/health/ready").json()["workers"])
            idle_mb = peak_mb = web.memory_info().rss / 1e6
            with ThreadPoolExecutor() as pool:
                timing = pool.submit(seconds, lambda send=send: send(deployment))
                while not timing.done():
                    peak_mb = max(peak_mb, web.memory_info().rss / 1e6)
                    time.sleep(0.05)
            print(
                f"{title}: {timing.result():.1f} s, {baseline_s / timing.result():.2f}x the baseline's speed; "
                f"web memory {idle_mb:.0f} MB idle, {peak_mb:.0f} MB at most"
            )
    file.unlink()


def small_files(top: Path, count: int = 5000) -> None:
    (card := top / "card/depth").mkdir(parents=True)
    for number in range(count):
        (card / f"{number:06}.png").write_bytes(os.urandom(20_000))
    with Deployment(top / "small", web_processes=2) as deployment:
        deployment.start("web")
        for title in ("sent", "sent again"):
            took_s = seconds(lambda: upload(deployment, card.parent, "--scene", "Small").check_returncode())
            print(f"{count} files of 20 kB {title}: {took_s:.1f} s")


def reads_under_load(top: Path) -> None:
    write_room(SIZES["tiny"], top / "room")
    with Deployment(top / "busy", web_processes=2) as deployment, ThreadPoolExecutor(20) as pool:
        deployment.start()
        api, stop = deployment.api, threading.Event()

        def keep_uploading(number: int) -> None:
            """Half trickle one long request at 2 Mbit/s, and half send TUSKit's chunks at 40 Mbit/s."""
            client, offset = deployment.client("crew"), 0
            where = address(create(client, new_session(client), 10**9, path="scan.e57"))
            while not stop.is_set():
                trickle = iter(lambda: b"" if stop.wait(0.1) else bytes(25_000), b"")
                response = patch(client, where, offset, trickle if number % 2 else bytes(512_000))
                offset = int(response.raise_for_status().headers["Upload-Offset"])
                stop.wait(0.1)

        run = deployment.load(top / "room/capture")
        uploads = [pool.submit(keep_uploading, number) for number in range(20)]
        session = f"sessions/{run.session_id}"
        paths, times_ms = ["sessions", session, f"{session}/assets", f"{session}/findings", f"runs/{run.id}"], []
        try:
            while not deployment.run(run.id).job.finished_at and len(times_ms) < 2000:
                for path in paths:
                    times_ms.append(1000 * seconds(lambda path=path: api.get(path).raise_for_status()))
                    time.sleep(0.02)
        finally:
            stop.set()
        for each in uploads:
            each.result()
    percent = quantiles(times_ms, n=100)
    print(f"{len(times_ms)} reads during 20 uploads and a run: median {percent[49]:.0f} ms, p95 {percent[94]:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gb", type=float, default=4, help="The large file's size. It needs three times the disk.")
    gb = parser.parse_args().gb
    with TemporaryDirectory() as folder:
        large_upload(Path(folder), gb)
        small_files(Path(folder))
        reads_under_load(Path(folder))
