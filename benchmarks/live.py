"""Eight phones stream 1920 x 1440 at 60 FPS at once. None may fall behind."""

import argparse
import io
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import av
import cv2
import numpy as np
import psutil

from tests.live.phone import Phone, Take, png, zipped
from tests.service.harness import Deployment, eventually

SIZE, FPS = (1920, 1440), 60
VIDEO_BITS_PER_S = 30_000_000
BEHIND_S = 1.0
"""A phone is behind once a segment is unanswered when the next one is ready."""


def media() -> dict[str, bytes]:
    """A second of noisy pictures and depth, so that they pack as badly as a phone's. Every segment has these."""
    rng = np.random.default_rng(0)
    wall = cv2.resize(rng.integers(0, 256, (400, 600), np.uint8), (2400, 1600), interpolation=cv2.INTER_CUBIC)
    files = {}
    with av.open(video := io.BytesIO(), "w", "mp4") as container:
        stream = container.add_stream("libx264", FPS, {"preset": "ultrafast"}, width=SIZE[0], height=SIZE[1])
        stream.codec_context.bit_rate = VIDEO_BITS_PER_S
        for frame in range(FPS):
            view = wall[: SIZE[1], 3 * frame :][:, : SIZE[0]] // 2 + rng.integers(0, 24, SIZE[::-1], np.uint8)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(view, "gray")))
            depth_mm = np.linspace(1000, 4000, 256) + rng.normal(0, 5, (192, 256))
            files[f"depth/{frame}.png"] = png(depth_mm.astype(np.uint16))
            files[f"confidence/{frame}.png"] = png(
                rng.choice(np.arange(3, dtype=np.uint8), (192, 256), p=(0.02, 0.08, 0.9))
            )
        container.mux(stream.encode())
    return {**files, "video.mp4": video.getvalue()}


def film(take: Take, files: dict[str, bytes], seconds: int, start_s: float) -> list[float]:
    """For each segment, the time from its last frame to its answer. One is sent at a time, so delays add up."""
    delays_s = []
    for number in range(seconds):
        time.sleep(max(start_s + number - time.monotonic(), 0))
        answer = take.put(number, zipped({**files, "segment.json": take.phone.log(number)})).raise_for_status()
        assert answer.json()["findings"] == [], answer.text
        delays_s.append(time.monotonic() - start_s - number)
    return delays_s


def cpu_s(pid: int) -> float:
    parent = psutil.Process(pid)
    return sum(sum(process.cpu_times()[:2]) for process in (parent, *parent.children(recursive=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=8)
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    files, phone = media(), Phone(options.seconds, FPS, SIZE)
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder, "service"), web_processes=2) as service:
        web = service.start("web")
        with ThreadPoolExecutor(options.phones) as pool:

            def stream_all(seconds: int) -> tuple[list[Take], np.ndarray]:
                takes = [Take(service.client("crew"), phone) for _ in range(options.phones)]
                starts_s = time.monotonic() + np.linspace(0, 1, options.phones, endpoint=False)
                filmed = pool.map(lambda take, start_s: film(take, files, seconds, start_s), takes, starts_s)
                return takes, np.array(list(filmed))

            cold_s = stream_all(1)[1].max()
            before_s = cpu_s(web.pid)
            takes, delays_s = stream_all(options.seconds)
            each_ms = 1000 * (cpu_s(web.pid) - before_s) / delays_s.size
        service.start("worker")
        takes[0].finish(options.seconds).raise_for_status()
        job = eventually(lambda: (job := takes[0].state()["job"])["finished_at"] and job)
        assert job["state"] == "done", job
    size_mb, behind = sum(map(len, files.values())) / 1e6, int((delays_s.max(axis=1) > BEHIND_S).sum())
    joined_s = (datetime.fromisoformat(job["finished_at"]) - datetime.fromisoformat(job["started_at"])).total_seconds()
    print(f"{options.phones} phones for {options.seconds} s, {size_mb:.1f} MB a segment")
    print(f"Server CPU: {each_ms:.0f} ms a segment, or {each_ms * options.phones / 1000:.2f} cores")
    print(
        "From last frame to answer: median {:.2f} s, p95 {:.2f} s, worst {:.2f} s".format(
            *np.percentile(delays_s, (50, 95, 100))
        )
    )
    print(f"The first segments after the server's start: worst {cold_s:.2f} s")
    print(f"Joining one stream: {joined_s:.1f} s")
    print(f"Phones that fell behind by over {BEHIND_S:g} s: {behind}")
    raise SystemExit(bool(behind))


if __name__ == "__main__":
    main()
