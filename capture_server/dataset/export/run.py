"""From a result, and what review decided about it, to a dataset."""

import hashlib
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from pydantic_core import to_json

from capture_server.dataset.export import mvsplat, splatting
from capture_server.dataset.export.choose import arranged, phone_series, photo_series
from capture_server.dataset.export.collection import DatasetFolder, SceneRecord, working_in
from capture_server.dataset.export.contents import manifest_of, write_frames
from capture_server.dataset.export.files import Part
from capture_server.dataset.export.manifest import ExportManifest
from capture_server.dataset.export.merging import is_shared
from capture_server.dataset.export.options import ExportOptions, Format
from capture_server.dataset.export.scannetpp import scannetpp
from capture_server.dataset.export.scene import PhoneSeries, Plan, Scene, Series
from capture_server.dataset.export.writing import checksums, write_parts
from capture_server.dataset.privacy.door import Door, open_door
from capture_server.dataset.privacy.gathering import MaskSources
from capture_server.pipeline.mesh import mesh
from capture_server.pipeline.progress import Progress, silent
from capture_server.result import Result, layout
from capture_server.result.review import Review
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
    """Add a scene to the dataset in `out`. Returns the scene's description, with its files and the shared ones."""
    if options.format == "mvsplat":
        mvsplat.require_torch()
    result = Result(inputs.result)
    review = _checked_review(inputs, result)
    masks = MaskSources(inputs.masks, inputs.later_files, inputs.lender_files, frozenset(inputs.withdrawn))
    read_only = [inputs.capture or result.manifest.capture, *filter(None, [inputs.masks])]
    with open_door(result, review, masks, inputs.capture) as door:
        scene = _scene(_scene_id(inputs, result), result, door, review, options)
        notes = door.notes + _notes(result, review, scene.series, options)
        if options.format == "mvsplat":
            scene = mvsplat.with_phone_targets(scene)
        with working_in(out, *read_only) as work:
            dataset = DatasetFolder(out, options.format)
            scene = replace(scene, is_first=dataset.is_first(scene.id))
            _verify(scene, door)
            if options.format == "scannetpp" and not (result.cloud and result.mesh()):
                mesh(result.folder, progress=progress, capture=inputs.capture, stages=inputs.mesh_stages)
            plan = FORMATS[options.format](scene)
            parts = [*plan.parts, Part("", 0, partial(write_frames, scene, plan))]
            files = write_parts(work, _fingerprint(scene, result, door), parts, progress)
            own = {name: path for name, path in files.items() if not is_shared(name)}
            record = SceneRecord(
                manifest=manifest_of(scene, plan, notes, checksums(own, progress)),
                shares={name: path.read_bytes().decode() for name, path in files.items() if name not in own},
                folder=plan.folder,
                is_first=scene.is_first,
                scan=_scan_hash(result),
            )
            shared, changes = dataset.add(record, own, work)
    manifest = record.manifest
    return manifest.model_copy(update={"files": manifest.files | shared, "notes": manifest.notes + changes})


def _scene_id(inputs: ExportInputs, result: Result) -> str:
    scene_id = inputs.scene_id or _hash(result.manifest.sources)[:10]
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{0,63}", scene_id, re.ASCII):
        raise InputError("A scene id is a folder's name: give up to 64 letters, digits, hyphens and underscores.")
    return scene_id


def _scene(scene_id: str, result: Result, door: Door, review: Review, options: ExportOptions) -> Scene:
    photos = [] if options.only == "phone" else photo_series(result, door.photos, set(review.test_photos))
    phone = [] if options.only == "photos" else phone_series(result, door.recordings)
    series = arranged(photos, phone)
    return Scene(scene_id, options, door.scan(), series)


def _checked_review(inputs: ExportInputs, result: Result) -> Review:
    """A name that fits nothing is an error: what it was meant to leave out would be exported."""
    names, review = {row.name for row in result.photos}, inputs.review
    fitting = {
        pattern: {pattern} & names or {name for name in names if fnmatchcase(name, pattern)} for pattern in inputs.test
    }
    if fitting:
        review = review.model_copy(update={"test_photos": sorted(set().union(*fitting.values()))})
    unknown = {*review.excluded_photos, *review.test_photos} - names
    unknown |= {pattern for pattern, found in fitting.items() if not found}
    unknown |= {cut.recording for cut in review.excluded_frames} - {take.name for take in result.report.recordings}
    if unknown:
        raise InputError(
            f"The result has no photo or recording called {listing(sorted(unknown))}. Use the names in its "
            f"{layout.PHOTOS} and {layout.FRAMES}."
        )
    return review


def _notes(result: Result, review: Review, all_series: Sequence[Series], options: ExportOptions) -> list[str]:
    marked, notes = set(review.test_photos), []
    if options.only != "phone":
        if lost := marked - {view.source for series in all_series for view in series.views}:
            notes.append(f"Marked as test photos, but excluded or not ok: {listing(sorted(lost))}.")
        if any(view.test and view.source not in marked for view in all_series[0].views):
            notes.append(
                "No usable test photos were marked, so the views furthest from the training path are held out."
            )
    if result.report.verdict == "fail":
        notes.append("The capture's verdict is fail: see the result's report.")
    return notes


def _verify(scene: Scene, door: Door) -> None:
    recordings = [series.recording for series in scene.series if isinstance(series, PhoneSeries)]
    photos = [door.photos[view.source] for _, view in scene.views if isinstance(view.source, str)]
    stations = door.stations if scene.options.format == "scannetpp" else []
    door.verify([*recordings, *photos, *stations])


def _fingerprint(scene: Scene, result: Result, door: Door) -> object:
    """All that decides what is written, so that a resumed export never mixes two."""
    tables = _hash([result.manifest.sources, result.report, result.photos, result.frames, result.stations])
    models = [path.stat().st_size for path in (result.cloud, result.mesh()) if path]
    return tables, models, scene.id, scene.is_first, scene.options, door.fingerprint()


def _scan_hash(result: Result) -> str:
    files = {row.file for row in result.stations}
    return _hash(sorted(source.sha256 for source in result.manifest.sources if source.file in files))


def _hash(content: object) -> str:
    return hashlib.sha256(to_json(content)).hexdigest()
