"""From 33 MP originals to 1752-pixel undistorted images: `capture undistort` against the ScanNet++ toolkit's way.

Quality is the PSNR against the original resampled with 16 samples a pixel, and the share of their contrast that stripes
keep which are too fine for the result. Both ways aim at the same pinhole.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np

SIZE, SMALL = (7008, 4672), (1752, 1168)
PARAMS = np.array([3124.0, 3122.4, 3518.8, 2338.1, -0.029, -0.006, -0.0015, 0.0001])
TOO_FINE = 0.85
"""Cycles a pixel, at the result's centre."""


def photograph() -> np.ndarray:
    """Overlapping discs of every size, which have the statistics of a natural scene, through a lens and a sensor."""
    rng, image = np.random.default_rng(0), np.full((*SIZE[::-1], 3), 128, np.uint8)
    for radius in np.sort(6 / np.sqrt(rng.uniform(1e-4, 1, 60_000)))[::-1]:
        colour = (rng.uniform(30, 200) + rng.uniform(0, 40, 3)).tolist()
        cv2.circle(image, rng.integers(0, SIZE).tolist(), round(radius), colour, -1, cv2.LINE_AA)
    return cv2.add(cv2.GaussianBlur(image, (0, 0), 1), rng.integers(0, 8, image.shape, np.uint8))


def maps(source_scale: float, pinhole: list[float], scale: int, shift: float) -> tuple[np.ndarray, np.ndarray]:
    """`shift` turns COLMAP's pixel centres into OpenCV's."""

    def matrix(fx: float, fy: float, cx: float, cy: float) -> np.ndarray:
        return np.array([[fx, 0, cx - shift], [0, fy, cy - shift], [0, 0, 1]])

    old, new = matrix(*PARAMS[:4] * source_scale), matrix(*np.multiply(pinhole, scale))
    size = SMALL[0] * scale, SMALL[1] * scale
    return cv2.fisheye.initUndistortRectifyMap(old, PARAMS[4:], np.eye(3), new, size, cv2.CV_32FC1)


def toolkit(photos: Path, out: Path, pinhole: list[float]) -> None:
    """Given the right half pixel, which the toolkit itself leaves out."""
    out.mkdir()
    x, y = maps(SMALL[0] / SIZE[0], pinhole, 1, 0.5)
    for path in sorted(photos.iterdir()):
        small = cv2.resize(cv2.imread(str(path)), SMALL, interpolation=cv2.INTER_CUBIC)
        cv2.imwrite(str(out / path.name), cv2.remap(small, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT_101))


def timed(work: Callable[[], object]) -> np.ndarray:
    """Seconds of wall time and of processor time."""
    start = time.perf_counter(), sum(os.times()[:4])
    work()
    return np.subtract((time.perf_counter(), sum(os.times()[:4])), start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=200)
    count = parser.parse_args().photos
    with TemporaryDirectory() as scratch:
        root, jpeg = Path(scratch), cv2.imencode(".jpg", photograph())[1]
        (photos := root / "photos").mkdir()
        (root / "cameras.txt").write_text(" ".join(map(str, (1, "OPENCV_FISHEYE", *SIZE, *PARAMS))))
        capture = [Path(sys.executable).with_name("capture"), "undistort", photos, "--lens", root / "cameras.txt"]

        def ours(out: str) -> None:
            subprocess.run([*capture, "--width", str(SMALL[0]), "--out", root / out], check=True, capture_output=True)

        (photos / "0.jpg").write_bytes(jpeg)
        ours("warm")
        pinhole = json.loads((root / "warm/manifest.json").read_bytes())["cameras"]["1"]["params"]
        for number in range(count - 1):  # Trailing bytes tell them apart, as copies of one photo count once.
            (photos / f"{number}.jpg").write_bytes(jpeg.tobytes() + bytes(number))
        stripes = 128 + 100 * np.sin(2 * np.pi * TOO_FINE * pinhole[0] / PARAMS[0] * np.arange(SIZE[0]))
        cv2.imwrite(str(photos / "stripes.jpg"), np.tile(stripes.astype(np.uint8)[:, None], (SIZE[1], 1, 3)))

        seconds = timed(lambda: toolkit(photos, root / "toolkit", pinhole)), timed(lambda: ours("ours"))
        fine = cv2.remap(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), *maps(1, pinhole, 4, 0.5), cv2.INTER_CUBIC)
        reference = cv2.resize(fine, SMALL, interpolation=cv2.INTER_AREA)
        print(f"{count} photos of {len(jpeg) / 1e6:.1f} MB")
        for name, folder, (wall_s, cpu_s) in zip(("toolkit", "ours"), ("toolkit", "ours/images"), seconds, strict=True):
            psnr = cv2.PSNR(cv2.imread(str(root / folder / "0.jpg")), reference)
            moire = cv2.imread(str(root / folder / "stripes.jpg"))[500:660, 800:950].std() / stripes.std()
            print(f"{name:8}{wall_s:7.1f} s{cpu_s:7.1f} s of CPU{psnr:7.2f} dB   moiré {moire:.0%}")
        print("{:.2f} times as fast, {:.2f} times in CPU time".format(*seconds[0] / seconds[1]))


if __name__ == "__main__":
    main()
