"""A dataset's folder, in which scenes add up.

Each scene has files of its own, and a share in a few files that list all scenes. A hidden record keeps both, and is
there only while the scene is whole. The shared files and the manifest are made anew from the records at each change.
"""

import json
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from capture_server.dataset.export.files import save
from capture_server.dataset.export.manifest import ExportManifest, FileEntry
from capture_server.dataset.export.merging import SPLIT_LISTS, is_shared, merged, split_lists
from capture_server.result.layout import MANIFEST
from capture_server.result.publisher import EXPORT_MARKER, Publisher, files_in
from ingest.findings import InputError
from ingest.folder import listing

UNDISTORTED = "undistorted photos"
"""What `capture undistort` writes, in place of a format's name."""
_FETCHED, _WORK = ".fetched.json", ".unfinished"
_OF_A_SCENE = {"options", "cameras", "splits", "notes", "world_offset_m"}


class SceneRecord(BaseModel):
    """A scene that was exported into this folder."""

    manifest: ExportManifest
    """With the scene's own files only."""
    shares: dict[str, str]
    """What each shared file would hold if this scene were alone."""
    folder: str = "."
    is_first: bool = True
    """The first scene has the paths that a scene has alone, and keeps them."""
    scan: str = ""
    """A hash of its scan's files."""


@contextmanager
def working_in(out: Path, *inputs: Path) -> Iterator[Path]:
    """Yields a hidden folder for the work, which is kept until the export succeeds, and holds other runs off."""
    for source in inputs:
        if out.resolve().is_relative_to(source.resolve()):
            raise InputError(f"{out} lies inside {source}, whose files must not change. Give a folder outside it.")
    with Publisher(out, EXPORT_MARKER).locked():
        work, done = out / _WORK, out / ".finished"
        shutil.rmtree(done, ignore_errors=True)
        work.mkdir(exist_ok=True)
        yield work
        shutil.rmtree(work.rename(done))  # Half-deleted work must never be resumed.


class DatasetFolder:
    """For use inside `working_in`."""

    def __init__(self, out: Path, format: str) -> None:
        """Raises `InputError` if the folder holds another format."""
        self._out, self._format, self._publisher = out, format, Publisher(out, EXPORT_MARKER)
        manifest = json.loads((out / MANIFEST).read_bytes()) if (out / MANIFEST).exists() else {}
        if manifest and not manifest.keys() & {"scenes", "scene_id"}:
            self._require(UNDISTORTED)
        elif manifest and not manifest.keys() >= {"scenes", "files"}:
            self._record_older(manifest)
        self.exported = {record.manifest.scene_id: record for record in self._read_records()}
        self.fetched: dict[str, dict[str, Any]] = {}
        """The manifest's entry for each scene that `capture dataset` fetched."""
        if (out / _FETCHED).exists():
            self.fetched = json.loads((out / _FETCHED).read_bytes())
        for record in self.exported.values():
            self._require(record.manifest.options.format)
        if self.fetched:
            self._require("scannetpp")

    def is_first(self, scene_id: str) -> bool:
        """Whether the scene takes the paths of a scene that is alone. Raises `InputError` if its id is taken."""
        taken = [*self.fetched, *(other for other in self.exported if other != scene_id)]
        if scene_id.casefold() in map(str.casefold, taken):
            raise InputError(f"{self._out} holds another scene called {scene_id}. Give another --scene-id or folder.")
        if scene_id in self.exported:
            return self.exported[scene_id].is_first
        return not any(record.is_first for record in self.exported.values())

    def add(self, record: SceneRecord, files: Mapping[str, Path], work: Path) -> tuple[dict[str, FileEntry], list[str]]:
        """Put a scene's own files in place. Returns the shared files, and notes on all that else changed."""
        scene_id = record.manifest.scene_id
        notes = self._announcements(record, files)
        self.exported[scene_id] = record
        record_file = _fresh(work / _record_name(scene_id), record.model_dump_json().encode())
        shared = self._publish({**files, record_file.name: record_file}, work, new=scene_id)
        if len(scenes := sorted([*self.exported, *self.fetched])) > 1:
            notes.append(f"The dataset now holds {len(scenes)} scenes: {listing(scenes)}.")
        return shared, notes

    def list_fetched(self, scenes: Mapping[str, dict[str, Any]], work: Path) -> None:
        """These take the place of the scenes that were fetched before, in the split lists and the manifest."""
        dropped, self.fetched = set(self.fetched) - set(scenes), dict(scenes)
        self._publish({_FETCHED: _fresh(work / _FETCHED, to_json(self.fetched))}, work, dropped=dropped)

    def _publish(
        self, files: Mapping[str, Path], work: Path, new: str | None = None, dropped: Collection[str] = ()
    ) -> dict[str, FileEntry]:
        records = sorted(self.exported.values(), key=lambda record: (not record.is_first, record.manifest.scene_id))
        contents = merged({record.manifest.scene_id: record.shares for record in records})
        if self._format == "scannetpp":
            assigned = {scene_id: entry["split"] for scene_id, entry in self.fetched.items()}
            written = {name.split("/")[1] for name in self._publisher.published() if name.startswith("data/")}
            interrupted = written - set(self.exported)
            contents |= split_lists(self._out, list(self.exported), assigned, {*dropped, *interrupted})
        shutil.rmtree(work / "shared", ignore_errors=True)
        for name, text in contents.items():
            save(work / "shared" / name, text.encode())
        shared = files_in(work / "shared")
        entries = {name: FileEntry.of(path) for name, path in shared.items()}
        keep = {_FETCHED, *SPLIT_LISTS.values(), *self._files_of_others(new)}
        self._publisher.replace({**shared, **files}, self._manifest(records, entries), keep)
        return entries

    def _manifest(self, records: list[SceneRecord], shared: Mapping[str, FileEntry]) -> bytes:
        files, scenes = dict(shared), dict(self.fetched)
        for record in records:
            files |= record.manifest.files
            described = record.manifest.model_dump(include=_OF_A_SCENE)
            scenes[record.manifest.scene_id] = {"folder": record.folder, **described}
        first = records[0].manifest.model_dump(exclude={"files"}) if records else {}
        whole = {"format": self._format, "scenes": scenes, "files": dict(sorted(files.items()))}
        return to_json(first | whole, indent=1)

    def _files_of_others(self, scene_id: str | None) -> set[str]:
        others = {other: record for other, record in self.exported.items() if other != scene_id}
        return {name for other, record in others.items() for name in (_record_name(other), *record.manifest.files)}

    def _announcements(self, record: SceneRecord, files: Collection[str]) -> list[str]:
        scene_id, ours, notes = record.manifest.scene_id, self._publisher.published(), []
        if scene_id in self.exported:
            notes.append(f"The earlier export of scene {scene_id} was replaced.")
        elif record.folder.startswith("scenes/"):
            notes.append(f"Scene {scene_id} lies in {record.folder}.")
        for other, earlier in self.exported.items():
            if other != scene_id and earlier.scan == record.scan:
                notes.append(f"Scene {other} has the same scan, and stays. To replace it, give --scene-id {other}.")
        strays = [name for name in ours - self._files_of_others(None) if not is_shared(name) and name[0] != "."]
        if strays := sorted(name for name in strays if name not in files and (self._out / name).exists()):
            notes.append(f"Removed what an interrupted export had left: {listing(strays)}.")
        if theirs := [name for name in files if name not in ours and (self._out / name).exists()]:
            notes.append(f"Overwrote files that no export had written: {listing(theirs)}.")
        return notes

    def _read_records(self) -> Iterator[SceneRecord]:
        """Files that a user has deleted are no longer part of their scene, and a scene with none is gone."""
        for path in sorted(self._out.glob(_record_name("*"))):
            record = SceneRecord.model_validate_json(path.read_bytes())
            manifest = record.manifest
            manifest.files = {name: entry for name, entry in manifest.files.items() if (self._out / name).exists()}
            if manifest.files:
                yield record
            else:
                path.unlink()

    def _record_older(self, described: dict[str, Any]) -> None:
        """Version 0.1.0 kept no records. Its manifest describes one exported scene, or all that were fetched."""
        if "scenes" in described:
            self._put(_FETCHED, to_json(described["scenes"]))
            return
        manifest = ExportManifest.model_validate(described)
        shared = [name for name in manifest.files if is_shared(name) and (self._out / name).exists()]
        shares = {name: (self._out / name).read_bytes().decode() for name in shared if not name.startswith("splits/")}
        manifest.files = {name: entry for name, entry in manifest.files.items() if not is_shared(name)}
        folder = f"data/{manifest.scene_id}" if manifest.options.format == "scannetpp" else "."
        record = SceneRecord(manifest=manifest, shares=shares, folder=folder)
        self._put(_record_name(manifest.scene_id), record.model_dump_json().encode())

    def _put(self, name: str, content: bytes) -> None:
        self._publisher.add({name: _fresh(self._out / _WORK / name, content)})

    def _require(self, held: str) -> None:
        if held != self._format:
            raise InputError(
                f"{self._out} holds an export of another kind ({held}), and one folder takes one format. Give another "
                "folder, or delete this one first."
            )


def _fresh(path: Path, content: bytes) -> Path:
    """A new file, since an earlier one at this path may share its bytes with one that is published."""
    path.unlink(missing_ok=True)
    save(path, content)
    return path


def _record_name(scene_id: str) -> str:
    return f".scene-{scene_id}.json"
