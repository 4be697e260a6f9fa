"""MVSplat's and pixelSplat's chunks, and an evaluation index chosen by what the views really share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

from calibration.geometry.lens import HEIGHT, K1, WIDTH, Lens
from calibration.geometry.poses import inverse
from capture_server.dataset.export.choose import TEST_STEP, apart, held_out
from capture_server.dataset.export.files import Advance, Part, encoded, save_json
from capture_server.dataset.export.models import shifted
from capture_server.dataset.export.pictures import pinhole_for, undistorted
from capture_server.dataset.export.scene import PhoneSeries, Plan, Scene, Series, View
from capture_server.dataset.privacy.scan import Glimpse
from ingest.findings import InputError
from ingest.parallel import parallel_map

SIZE = 640, 360
"""The loader skips every other size."""
MOST_DEG = 95
"""The loader skips an example with any view over 100 degrees wide."""
LEAST_OVERLAPS = 0.6, 0.3
"""MVSplat's rule for a pair of context views, asked of the target too; and one for captures too sparse to meet it."""
LEAST_BASELINE_M = 0.05
NEARLY_BEST = 0.05
"""Of the pairs that cover a target to within this share of the best, the one furthest apart is taken."""
NEIGHBOURS, CANDIDATES = 48, 12
TARGET_EVERY = 8
"""Of the phone's frames, as is usual for a video in novel view synthesis."""
CHUNK_BYTES = 100_000_000

Examples = dict[str, list[int]]
"""Each key's views, as places in `Scene.views`."""


def require_torch() -> None:
    if not find_spec("torch"):
        raise InputError(
            "The mvsplat format needs PyTorch, which is not installed. In the project's folder, run "
            '`pip install ".[mvsplat]"`, or choose another format.'
        )


def with_phone_targets(scene: Scene) -> Scene:
    """A video's frames are the only views that lie between others, which is what these models are tested on."""
    marked = [
        held_out(series, range(TARGET_EVERY // 2, len(series.views) - 1, TARGET_EVERY))
        if isinstance(series, PhoneSeries)
        else series
        for series in scene.series
    ]
    return replace(scene, series=marked)


def mvsplat(scene: Scene) -> Plan:
    pinholes = {series.name: pinhole_for(series, *SIZE, MOST_DEG) for series in scene.series}
    views, keys = scene.views, [_key(scene, series, view) for series, view in scene.views]
    cameras = [(pinholes[series.name], view.world_from_cam) for series, view in views]
    glimpses = list(parallel_map(lambda camera: scene.scan.glimpse(*camera), cameras))
    targets = [n for n, (_, view) in enumerate(views) if view.test]
    for least in LEAST_OVERLAPS:
        pairs = {n: context_for(n, views, glimpses, least) for n in targets}
        if any(pairs.values()):
            break
    examples: dict[str, Examples] = {"train": {}, "test": {}}
    for n, key in enumerate(keys):
        rows = [pair[0], n, pair[1]] if (pair := pairs.get(n)) else [n]
        examples["test" if n in pairs else "train"].setdefault(key, []).extend(rows)
    index = {keys[n]: pair and {"context": [0, 2], "target": [1]} for n, pair in pairs.items()}
    conventions = {
        "poses": "cameras holds fx/w, fy/h, cx/w, cy/h, 0, 0 and the top of cam_from_world, with OpenCV's camera axes.",
        "examples": "train/ has one for each lens and recording, and test/ one for each test view, between two context "
        "views. timestamps are the scene's rows of frames.csv, counted from 0.",
    }
    paired = sum(map(bool, pairs.values()))
    notes = [f"{paired} of {len(pairs)} test views have context views that overlap by {least:.0%} or more."]
    write = partial(_write, scene, pinholes, examples, index)
    parts = [Part("Writing the chunks", len(views), write)]
    return Plan(parts, pinholes, partial(_key, scene), conventions, scene.scan.trainer_offset_m, notes)


def _key(scene: Scene, series: Series, view: View) -> str:
    return f"{scene.id}_{series.name}" + f"_{view.stem}" * view.test


def context_for(
    target: int, views: Sequence[tuple[Series, View]], glimpses: Sequence[Glimpse], least_overlap: float
) -> tuple[int, int] | None:
    """Two training views that overlap each other and between them see the target. Its own camera's are preferred."""
    poses = np.array([view.world_from_cam for _, view in views])
    ranked = np.linalg.norm(apart(poses[target], poses) / TEST_STEP, axis=1).argsort().tolist()
    training = [n for n in ranked if not views[n][1].test]
    seen = cache(lambda viewer, viewed: glimpses[viewer].sees(glimpses[viewed].xyz_m))
    for pool in ([n for n in training if views[n][0] is views[target][0]], training):
        candidates = sorted(pool[:NEIGHBOURS], key=lambda n: -seen(n, target).mean())[:CANDIDATES]
        pairs = [
            (cover, baseline_m, (a, b))
            for a, b in combinations(sorted(candidates), 2)
            if (cover := (seen(a, target) | seen(b, target)).mean()) >= least_overlap
            and (baseline_m := apart(poses[a], poses[b])[0]) >= LEAST_BASELINE_M
            and min(seen(a, b).mean(), seen(b, a).mean()) >= least_overlap
        ]
        if pairs:
            enough = max(pairs)[0] - NEARLY_BEST
            return max((baseline_m, pair) for cover, baseline_m, pair in pairs if cover >= enough)[1]
    return None


def _write(
    scene: Scene,
    pinholes: dict[str, Lens],
    examples: dict[str, Examples],
    index: dict[str, Any],
    out: Path,
    advance: Advance,
) -> None:
    import torch

    images, cameras = [], []
    for series in scene.series:
        pinhole = pinholes[series.name]
        for jpeg in _jpegs(series, pinhole):
            images.append(torch.frombuffer(bytearray(jpeg), dtype=torch.uint8))
            advance(1)
        for view in series.views:
            cam_from_world = inverse(shifted(view.world_from_cam, scene.scan.trainer_offset_m))
            cameras.append([*pinhole[:K1] / pinhole[[WIDTH, HEIGHT] * 2], 0, 0, *cam_from_world[:3].ravel()])
    prefix = "" if scene.is_first else f"{scene.id}."
    for split, listed in examples.items():
        chunks: dict[str, list[dict[str, Any]]] = {}
        size = 0
        for key, rows in listed.items():
            example = {"key": key, "url": "", "timestamps": torch.tensor(rows), "images": [images[n] for n in rows]}
            example["cameras"] = torch.tensor([cameras[n] for n in rows], dtype=torch.float32)
            chunks.setdefault(f"{prefix}{size // CHUNK_BYTES:06d}.torch", []).append(example)
            size += sum(len(images[n]) for n in rows)
        chunk_of = {example["key"]: name for name, chunk in chunks.items() for example in chunk}
        save_json(out / split / "index.json", chunk_of)
        for name, chunk in chunks.items():
            with (out / split / name).open("wb") as file:
                torch.save(chunk, file)
    save_json(out / "evaluation_index.json", index)


def _jpegs(series: Series, pinhole: Lens) -> Iterator[bytes]:
    undistort = undistorted(series, pinhole)
    return parallel_map(lambda picture: encoded(undistort(picture).image, ".jpg"), series.pictures())
