"""Keeps a local folder equal to the service's dataset, and fetches only what has changed."""

import os
import re
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel, Field

from capture_server.client.connection import Connection
from capture_server.dataset.export.collection import DatasetFolder, working_in
from capture_server.dataset.export.manifest import ExportManifest, FileEntry
from capture_server.dataset.export.merging import SPLIT_LISTS
from capture_server.pipeline.progress import Advance, Progress
from capture_server.pipeline.store import sha256_of
from capture_server.result.layout import MANIFEST
from capture_server.result.publisher import EXPORT_MARKER, Publisher
from ingest.findings import InputError
from ingest.parallel import parallel_map

PIECE_BYTES = 32 * 2**20
POLL_S = 1.0
SCENE_ID = "[0-9a-f]{10}"


class _Scene(BaseModel):
    id: str = Field(pattern=f"^{SCENE_ID}$")
    type: str | None
    split: str | None
    export: dict[str, Any] | None


class Outcome(BaseModel):
    splits: dict[str, list[str]]
    """The service's scenes that the folder now lists."""
    fetched: list[str] = []
    """Scenes that are new, or have changed."""
    replaced: list[str] = []
    """Those of them that took the place of an earlier copy."""
    removed: list[str] = []
    local: list[str] = []
    """Scenes that `capture export` put into the folder."""
    failures: list[str] = []


def mirror(connection: Connection, out: Path, progress: Progress) -> Outcome:
    """Only scenes that came from a service are ever replaced or removed."""
    with working_in(out) as work:
        dataset = DatasetFolder(out, "scannetpp")
        scenes = _exported(connection, progress)
        outcome = Outcome(splits={split: [] for split in SPLIT_LISTS}, local=sorted(dataset.exported))
        (out / MANIFEST).unlink(missing_ok=True)
        wanted = {scene.id for scene in scenes}
        for folder in sorted(out.glob("data/*")):
            if folder.name not in wanted and _was_fetched(folder):
                _remove(folder)
                outcome.removed.append(folder.name)
        listed = {}
        for scene in scenes:
            folder = out / "data" / scene.id
            if problem := _problem(scene, folder):
                outcome.failures.append(problem)
                continue
            assert scene.export
            had_copy = (folder / MANIFEST).exists()
            if _fetch_scene(connection, scene.export["id"], scene.id, folder, progress):
                outcome.fetched.append(scene.id)
                outcome.replaced += [scene.id] if had_copy else []
            if scene.split:
                outcome.splits[scene.split].append(scene.id)
            listed[scene.id] = {
                "type": scene.type,
                "split": scene.split,
                "manifest_sha256": sha256_of(folder / MANIFEST),
            }
        dataset.list_fetched(listed, work)
    return outcome


def _was_fetched(folder: Path) -> bool:
    """A fetched scene is published by itself, with `scans` at its top. No local export has that."""
    if not (re.fullmatch(SCENE_ID, folder.name) and (folder / EXPORT_MARKER).exists()):
        return False
    published = Publisher(folder, EXPORT_MARKER).published()
    return not published or any(name.startswith("scans/") for name in published)


def _problem(scene: _Scene, folder: Path) -> str | None:
    """Why the scene cannot be fetched.

    An earlier copy may show what has since been hidden, but may also be the only one. So it stays, in no list.
    """
    assert scene.export
    name, is_ours = f"{scene.id} (session {scene.export['session_id']})", _was_fetched(folder)
    if not is_ours and any(folder.glob("[!.]*")):
        return f"{name}: {folder} holds other files, which stay as they are. Move them away."
    if scene.export["state"] == "done":
        return None
    kept = (
        f" Its earlier copy stays in {folder}, in no list: it may show what has since been hidden." if is_ours else ""
    )
    return f"{name}: {scene.export['error'] or scene.export['state']}{kept}"


def _exported(connection: Connection, progress: Progress) -> list[_Scene]:
    """Once the service has finished with each."""
    scenes, done = [_Scene(**scene) for scene in connection.call("POST", "dataset")["scenes"]], 0
    with progress("Waiting for the service's exports", len(scenes)) as advance:
        while busy := sum(bool(s.export and s.export["state"] in ("queued", "running")) for s in scenes):
            advance(len(scenes) - busy - done)
            done = len(scenes) - busy
            time.sleep(POLL_S)
            scenes = [_Scene(**scene) for scene in connection.call("GET", "dataset")["scenes"]]
    # A review that changed meanwhile leaves its session without an export.
    return scenes if all(scene.export for scene in scenes) else _exported(connection, progress)


def _fetch_scene(connection: Connection, export_id: str, id: str, folder: Path, progress: Progress) -> bool:
    """Whether anything had changed. The scene's folder gets a manifest of its own."""
    files = f"exports/{export_id}/files/"
    manifest = ExportManifest(**connection.call("GET", f"{files}{MANIFEST}"))
    sources = {name.removeprefix(f"data/{id}/"): name for name in manifest.files if not name.startswith("splits/")}
    manifest.files = {name: manifest.files[source] for name, source in sources.items()}
    listing = manifest.model_dump_json(indent=1).encode()
    with suppress(OSError):
        whole = all((folder / name).stat().st_size == entry.bytes for name, entry in manifest.files.items())
        if whole and (folder / MANIFEST).read_bytes() == listing:
            return False
    with (
        working_in(folder) as work,
        progress(f"Fetching {id}", sum(f.bytes for f in manifest.files.values())) as advance,
    ):

        def fetch(name: str) -> None:
            entry, path = manifest.files[name], work / name
            if not path.resolve().is_relative_to(work.resolve()):
                raise InputError(f"The service lists a file outside the scene's folder ({name}). Check CAPTURE_URL.")
            path.parent.mkdir(parents=True, exist_ok=True)
            if sha256_of(path) != entry.sha256:
                path.unlink(missing_ok=True)
                if sha256_of(folder / name) == entry.sha256:
                    with suppress(OSError):
                        os.link(folder / name, path)
            _download(connection, files + quote(sources[name]), path, entry, advance)

        list(parallel_map(fetch, manifest.files))
        Publisher(folder, EXPORT_MARKER).replace({name: work / name for name in manifest.files}, listing)
    return True


def _download(connection: Connection, url: str, path: Path, entry: FileEntry, advance: Advance) -> None:
    if path.exists():
        return advance(entry.bytes)
    with path.open("wb") as file:
        for start in range(0, entry.bytes, PIECE_BYTES):
            piece = {"Range": f"bytes={start}-{start + PIECE_BYTES - 1}"}
            advance(file.write(connection.persistently(partial(connection.once, "GET", url, headers=piece)).content))
    if sha256_of(path) != entry.sha256:
        raise InputError(f"{path.name} arrived damaged. Run the same command again.")
    return None


def _remove(folder: Path) -> None:
    """What the service gave. A user's own files stay."""
    with working_in(folder):
        Publisher(folder, EXPORT_MARKER).remove()
    for name in (".lock", EXPORT_MARKER):
        (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()
