"""From a result, and what review decided about it, to a dataset."""

import hashlib
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter
from pydantic_core import to_json

from capture_server.dataset.export import mvsplat, splatting
from capture_server.dataset.export.choose import arranged, phone_series, photo_series
from capture_server.dataset.export.contents import manifest_of, write_frames
from capture_server.dataset.export.files import Part
from capture_server.dataset.export.folder import publish, unfinished
from capture_server.dataset.export.manifest import ExportManifest
from capture_server.dataset.export.options import ExportOptions, Format
from capture_server.dataset.export.scan import Scan
from capture_server.dataset.export.scannetpp import scannetpp, scans
from capture_server.dataset.export.scene import PhoneSeries, Plan, Scene, Series
from capture_server.dataset.export.writing import checksums, mask_files, run_parts
from capture_server.dataset.privacy.masks import Masks, match_masks
from capture_server.pipeline.mesh import mesh
from capture_server.pipeline.progress import Progress, silent
from capture_server.pipeline.sources import Sources, reopened
from capture_server.pipeline.store import StageStore, sha256_of
from capture_server.result import Result, layout
from capture_server.result.checks import RecordingCheck
from capture_server.result.report import Report
from capture_server.result.review import Review
from capture_server.result.surface import load_surface
from capture_server.result.tables import FrameRow, PhotoRow, StationRow, poses_of, read_rows
from ingest.capture import Capture
from ingest.findings import InputError
from ingest.folder import listing

FORMATS: dict[Format, Callable[[Scene], Plan]] = {
    "scannetpp": scannetpp,
    "colmap": splatting.colmap,
    "nerfstudio": splatting.nerfstudio,
    "mvsplat": mvsplat.mvsplat,
}


@dataclass(frozen=True)
class ExportInputs:
    result: Path
    review: Review = field(default_factory=Review)
    test: Sequence[str] = ()
    """Names or shell patterns of test photos, in place of the review's."""
    masks: Path | None = None
    """A folder or zip, in addition to the masks inside the capture."""
    capture: Path | None = None
    """Where the capture lies, if it has moved."""
    scene_id: str | None = None
    mesh_stages: Path | None = None
    """A store that is shared with other runs of `mesh`."""
    later_files: Path | None = None
    """A folder of files that came after the result was made, at their paths in the capture. Its masks apply."""
    lender_files: Path | None = None
    """A folder with the masks and zips of the capture whose scan was borrowed. Its stations' masks apply."""
    withdrawn: Collection[str] = ()
    """Paths in the capture whose photos, recordings and masks are left out. A zip's covers what it holds."""


def export(inputs: ExportInputs, out: Path, options: ExportOptions, progress: Progress = silent) -> ExportManifest:
    if options.format == "mvsplat":
        mvsplat.require_torch()
    with reopened(Result(inputs.result), inputs.capture) as sources, mask_files(sources.capture, inputs.masks) as drawn:
        scene, notes = _scene(inputs, sources, drawn, options)
        with unfinished(out, inputs.capture or sources.result.manifest.capture, *filter(None, [inputs.masks])) as work:
            sources.verify(_files_used(scene))
            if options.format == "scannetpp" and not all((inputs.result / file).exists() for file in scans.MODELS):
                mesh(inputs.result, progress=progress, capture=inputs.capture, stages=inputs.mesh_stages)
            plan, store = FORMATS[options.format](scene), StageStore(work, progress)
            key = _fingerprint(scene, inputs), list(drawn.values()), store.hashes(drawn)
            folders = run_parts(store, key, [*plan.parts, Part("", 0, partial(write_frames, scene, plan))])
            manifest = manifest_of(scene, plan, notes, checksums(folders, progress))
            publish(out, folders, manifest.model_dump_json(indent=1).encode())
    return manifest


def _scene(
    inputs: ExportInputs, sources: Sources, drawn: dict[Path, str], options: ExportOptions
) -> tuple[Scene, list[str]]:
    result, capture = inputs.result, sources.capture
    photos, placed = read_rows(result / layout.PHOTOS, PhotoRow), read_rows(result / layout.STATIONS, StationRow)
    report = Report.model_validate_json((result / layout.REPORT).read_bytes())
    review = _review(inputs, photos, report)
    pictures = {each.name: set(each.footage.store.numbers.tolist()) for each in capture.recordings if each.footage}
    masks = match_masks(drawn, [row.name for row in photos], [row.name for row in placed], pictures)
    series = arranged(
        [] if options.only == "phone" else photo_series(report.lenses, photos, capture.photos, review, masks),
        [] if options.only == "photos" else list(_phone(result, capture, report, review, masks)),
    )
    by_name = {station.name: station for station in capture.stations}
    stations = [replace(by_name[r.name], world_from_station=p) for r, p in zip(placed, poses_of(placed), strict=True)]
    scene_id = inputs.scene_id or hashlib.sha256(to_json(sources.result.manifest.sources)).hexdigest()[:10]
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,63}", scene_id, re.ASCII):
        raise InputError("A scene id is a folder's name: give up to 64 letters, digits, hyphens and underscores.")
    scene = Scene(scene_id, result, options, Scan(*load_surface(result / layout.SURFACE)), stations, series, masks)
    notes = _notes(review, series) if options.only != "phone" else []
    notes += ["The capture's verdict is fail: see the result's report."] * (report.verdict == "fail")
    return mvsplat.with_phone_targets(scene) if options.format == "mvsplat" else scene, notes


def _review(inputs: ExportInputs, photos: Sequence[PhotoRow], report: Report) -> Review:
    """A name that fits nothing is an error: what it was meant to leave out would be exported."""
    names, review = {row.name for row in photos}, inputs.review
    fitting = {each: {each} & names or {n for n in names if fnmatchcase(n, each)} for each in inputs.test}
    if fitting:
        review = review.model_copy(update={"test_photos": sorted(set().union(*fitting.values()))})
    unknown = {*review.excluded_photos, *review.test_photos} - names | {key for key in fitting if not fitting[key]}
    unknown |= {each.recording for each in review.excluded_frames} - {each.name for each in report.recordings}
    if unknown:
        raise InputError(
            f"The result has no photo or recording called {listing(sorted(unknown))}. Use the names in its "
            f"{layout.PHOTOS} and {layout.FRAMES}."
        )
    return review


def _phone(result: Path, capture: Capture, report: Report, review: Review, masks: Masks) -> Iterator[PhoneSeries]:
    rows = read_rows(result / layout.FRAMES, FrameRow)
    checks = TypeAdapter(dict[str, RecordingCheck]).validate_json((result / layout.RECORDING_CHECKS).read_bytes())
    recordings = {recording.name: recording for recording in capture.recordings}
    for each in report.recordings:
        damage = [f.frames for f in checks[each.name].findings if f.code == "unreadable_file" and f.frames]
        undecodable = {frame for first, last in damage for frame in range(first, last + 1)}
        ours = [row for row in rows if row.recording == each.name]
        yield from phone_series(each, ours, recordings[each.name], undecodable, review, masks)


def _notes(review: Review, series: Sequence[Series]) -> list[str]:
    marked = set(review.test_photos)
    lost = marked - {view.source for each in series for view in each.views}
    notes = [f"Marked as test photos, but excluded or not ok: {listing(sorted(lost))}."] if lost else []
    if any(view.test and view.source not in marked for view in series[0].views):
        notes.append("No usable test photos were marked, so the views furthest from the training path are held out.")
    return notes


def _files_used(scene: Scene) -> Iterator[Path]:
    for series in scene.series:
        if isinstance(series, PhoneSeries):
            yield from series.recording.files
        else:
            yield from (series.photos[view.source].path for view in series.views)
    if scene.options.format == "scannetpp":
        yield from (station.path for station in scene.stations)


def _fingerprint(scene: Scene, inputs: ExportInputs) -> object:
    """All but the masks that decides what is written, so that a resumed export never mixes two."""
    tables = [sha256_of(scene.result / file) for file in (layout.REPORT, layout.PHOTOS, layout.FRAMES, layout.STATIONS)]
    models = [path.stat().st_size for file in scans.MODELS if (path := scene.result / file).exists()]
    return Result(scene.result).manifest.sources, tables, models, scene.id, scene.options, inputs.review, inputs.test
