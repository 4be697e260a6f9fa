"""Keeps a local folder equal to the service's dataset, and fetches only what has changed."""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pydantic import BaseModel, Field

from capture_server.client.connection import Connection
from capture_server.dataset.export.files import save_json, save_lines
from capture_server.dataset.export.folder import MANIFEST, MARKER, publish, unfinished
from capture_server.dataset.export.manifest import ExportManifest, FileEntry
from capture_server.pipeline.progress import Advance, Progress
from capture_server.pipeline.store import sha256_of
from ingest.findings import InputError
from ingest.parallel import parallel_map

SPLIT_FILES = {"train": "nvs_sem_train", "val": "nvs_sem_val", "test": "nvs_test"}
PIECE_BYTES = 32 * 2**20
POLL_S = 1.0


class _Scene(BaseModel):
    id: str = Field(pattern="^[0-9a-f]{10}$")
    type: str | None
    split: str | None
    export: dict[str, Any] | None


class Outcome(BaseModel):
    splits: dict[str, list[str]]
    fetched: int = 0
    removed: list[str] = []
    failures: list[str] = []


def mirror(connection: Connection, out: Path, progress: Progress) -> Outcome:
    with unfinished(out) as work:
        scenes = _exported(connection, progress)
        ready = {s.id: (s, s.export["id"]) for s in scenes if s.export and s.export["state"] == "done"}
        outcome = Outcome(splits={to: [id for id in ready if ready[id][0].split == to] for to in SPLIT_FILES})
        outcome.failures = [
            f"{scene.id} (session {scene.export['session_id']}): {scene.export['error'] or scene.export['state']}"
            for scene in scenes
            if scene.export and scene.id not in ready
        ]
        (out / MANIFEST).unlink(missing_ok=True)
        for folder in sorted(marker.parent for marker in out.glob(f"data/*/{MARKER}")):
            if folder.name not in ready:
                _remove(folder)
                outcome.removed.append(folder.name)
        listed = {}
        for id, (scene, export_id) in ready.items():
            folder = out / "data" / id
            outcome.fetched += _fetch_scene(connection, export_id, id, folder, progress)
            listed[id] = {"type": scene.type, "split": scene.split, "manifest_sha256": sha256_of(folder / MANIFEST)}
        for split, ids in outcome.splits.items():
            save_lines(work / "lists/splits" / f"{SPLIT_FILES[split]}.txt", ids)
        save_json(work / MANIFEST, {"format": "scannetpp", "scenes": listed})
        publish(out, [work / "lists"], (work / MANIFEST).read_bytes())
    return outcome


def _exported(connection: Connection, progress: Progress) -> list[_Scene]:
    """Once the service has finished with each."""
    scenes, done = [_Scene(**each) for each in connection.call("POST", "dataset")["scenes"]], 0
    with progress("Waiting for the service's exports", len(scenes)) as advance:
        while busy := sum(bool(s.export and s.export["state"] in ("queued", "running")) for s in scenes):
            advance(len(scenes) - busy - done)
            done = len(scenes) - busy
            time.sleep(POLL_S)
            scenes = [_Scene(**each) for each in connection.call("GET", "dataset")["scenes"]]
    # A review that changed meanwhile leaves its session without an export.
    return scenes if all(scene.export for scene in scenes) else _exported(connection, progress)


def _fetch_scene(connection: Connection, export_id: str, id: str, folder: Path, progress: Progress) -> bool:
    """Whether anything had changed. The scene's folder gets a manifest of its own."""
    files = f"exports/{export_id}/files/"
    manifest = ExportManifest(**connection.call("GET", files + MANIFEST))
    sources = {name.removeprefix(f"data/{id}/"): name for name in manifest.files if not name.startswith("splits/")}
    manifest.files = {name: manifest.files[source] for name, source in sources.items()}
    listing = manifest.model_dump_json(indent=1).encode()
    with suppress(OSError):
        whole = all((folder / name).stat().st_size == entry.bytes for name, entry in manifest.files.items())
        if whole and (folder / MANIFEST).read_bytes() == listing:
            return False
    with (
        unfinished(folder) as work,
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
        for path in [path for path in work.rglob("*") if path.is_file()]:
            if path.relative_to(work).as_posix() not in manifest.files:  # From an interrupted, older version.
                path.unlink()
        publish(folder, [work], listing)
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
    with unfinished(folder) as work:
        work.mkdir(exist_ok=True)
        publish(folder, [], b"")
    for name in (MANIFEST, ".lock", MARKER):
        (folder / name).unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()
