"""Every figure of a result, from its tables and from the working copies that registration left."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from capture_server.qa.chart import Shot
from capture_server.qa.figures import Figures, Pointer, Sample
from capture_server.qa.overlay import Scene, thumbnail
from capture_server.qa.plan import floor_plan
from capture_server.qa.plots import lens_figure, timeline
from capture_server.qa.takes import Take
from capture_server.result import Result
from capture_server.result.tables import FrameRow, PhotoRow
from ingest.arrays import Bytes
from ingest.findings import Finding
from ingest.parallel import parallel_map
from ingest.phone.recording import DepthMap, Stream

SAMPLE_PX, THUMBNAIL_PX = 420, 128
POINTERS = 6
"""For one finding. Its message names the rest."""
THUMBNAILS = 40
"""In all, which keeps the report small enough to e-mail."""


@dataclass(frozen=True)
class WorkingCopies:
    photos: Mapping[str, Path]
    """JPEGs, by the photo's name."""
    keyframes: Mapping[str, Mapping[int, Path]]
    """Arrays, by recording and frame."""
    depths: Mapping[str, Stream[DepthMap]]

    def image(self, shot: Shot, shrink: int) -> Bytes | None:
        """`shrink` is one of OpenCV's IMREAD_REDUCED flags. For a frame, the nearest keyframe stands in."""
        if shot.frame is None:
            path = self.photos.get(shot.name)
            return cv2.imdecode(np.fromfile(path, np.uint8), shrink) if path else None
        frames, wanted = self.keyframes[shot.name], shot.frame
        return np.load(frames[min(frames, key=lambda frame: abs(frame - wanted))]) if frames else None


def draw_figures(result: Result, copies: WorkingCopies) -> Figures:
    report, photos, scene = result.report, result.photos, Scene.of(result)
    takes = {take.name: take for take in Take.each_of(result.frames)}
    figures = Figures(pointers=_pointers(report.findings, {row.name for row in photos}, takes, copies))
    if scene is None:
        return figures
    if report.coverage:
        figures.plan = floor_plan(report.coverage, scene.scan, photos, list(takes.values()))
    figures.timelines = {name: timeline(take, report.findings, scene.rule_m) for name, take in takes.items()}
    figures.lenses = [lens_figure(lens, result.lens(lens.camera_id), photos) for lens in report.lenses]
    samples = [*_photo_samples(result, scene, copies), *_frame_samples(result, scene, copies)]
    figures.samples = list(parallel_map(lambda draw: draw(), samples))
    return figures


def _pointers(
    findings: Sequence[Finding], photos: set[str], takes: Mapping[str, Take], copies: WorkingCopies
) -> dict[str, list[Pointer]]:
    pointers: dict[str, list[Pointer]] = {}
    count = 0
    for finding in findings:
        shots = [Shot(name) for name in finding.photos or () if name in photos][:POINTERS]
        if finding.frames and (take := takes.get(finding.file or "")):
            first, last = (min(frame, len(take.rows) - 1) for frame in finding.frames)
            worst = take.worst(range(first, last + 1))
            shots.append(Shot(take.name, first if worst.status == "ok" else worst.frame))
        for shot in shots:
            count += 1
            image = copies.image(shot, cv2.IMREAD_REDUCED_COLOR_8) if count <= THUMBNAILS else None
            small = None if image is None else thumbnail(image, THUMBNAIL_PX)
            pointers.setdefault(finding.message, []).append(Pointer(shot=shot, thumbnail=small))
    return pointers


def _typical_and_worst(scores: Sequence[float]) -> dict[int, str]:
    """Titles by index."""
    order = np.argsort(scores).tolist()
    return {order[len(order) // 2]: "A typical", order[-1]: "The worst"} if order else {}


def _photo_samples(result: Result, scene: Scene, copies: WorkingCopies) -> Iterator[Callable[[], Sample]]:
    def sample(row: PhotoRow, title: str) -> Sample:
        shot = Shot(row.name)
        read = partial(copies.image, shot, cv2.IMREAD_REDUCED_COLOR_2)
        comparison = scene.compare(read, result.lens_of(row), row, SAMPLE_PX)
        note = f"{row.residual_px:.2f} px from the scan"
        return Sample(title=f"{title} placed photo", note=note, shot=shot, comparison=comparison)

    rows = [row for row in result.photos if row.status == "ok" and row.residual_px is not None]
    for index, title in _typical_and_worst([row.residual_px or 0 for row in rows]).items():
        yield partial(sample, rows[index], title)


def _frame_samples(result: Result, scene: Scene, copies: WorkingCopies) -> Iterator[Callable[[], Sample]]:
    def sample(row: FrameRow, title: str) -> Sample:
        shot, lens = Shot(row.recording, row.frame), result.lens_of(row)
        z_m = next((depth.z_m for _, depth in copies.depths[row.recording].read([row.frame])), None)
        fellows = [each for each in rows if each.recording == row.recording]
        comparison = scene.compare(partial(copies.image, shot, 0), lens, row, SAMPLE_PX, z_m, fellows)
        note = row.reason or f"its depth differs from the scan's by {row.depth_diff_m:.3f} m"
        return Sample(title=f"{title} phone frame", note=note, shot=shot, comparison=comparison)

    rows = [row for row in result.frames if row.frame in copies.keyframes[row.recording]]
    rows = [row for row in rows if row.depth_diff_m is not None]
    for index, title in _typical_and_worst([row.depth_diff_m or 0 for row in rows]).items():
        yield partial(sample, rows[index], title)
