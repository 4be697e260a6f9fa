"""The result folder as a whole: claiming it, its manifest, and replacing its files safely."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from capture_server.result import FORMAT_VERSION, MANIFEST
from ingest.findings import InputError
from ingest.walk import RESULT_MARKER


class Source(BaseModel):
    file: str
    """As a path inside the capture."""
    sha256: str


class Manifest(BaseModel):
    """Written last: a result without one is unfinished."""

    format_version: int = FORMAT_VERSION
    software_version: str
    capture: Path
    sources: list[Source]
    settings: dict[str, Any]


@contextmanager
def claimed(result: Path) -> Iterator[None]:
    """Make the folder a result, and keep other runs out of it meanwhile."""
    marker = result / RESULT_MARKER
    if result.exists() and not marker.exists() and not (result.is_dir() and all(map(_hidden, result.iterdir()))):
        raise InputError(
            f"{result} exists and is no result. Give a new or empty folder, so that nothing is overwritten."
        )
    result.mkdir(parents=True, exist_ok=True)
    marker.touch()
    try:
        lock = FileLock(result / ".lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another run is writing to {result}. Wait for it, or give another folder.") from None
    with lock:
        yield


def read_manifest(result: Path) -> Manifest:
    try:
        manifest = Manifest.model_validate_json((result / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValidationError):
        raise InputError(f"{result} is no finished result. Make one with `capture process`.") from None
    if manifest.format_version > FORMAT_VERSION:
        raise InputError(f"{result} was written by a newer version ({manifest.software_version}). Upgrade to open it.")
    return manifest


@contextmanager
def replacing(result: Path, manifest: Manifest) -> Iterator[Path]:
    """Yields an empty folder, whose files then take the place of the earlier run's. Other files are left alone."""
    with adding(result) as draft:
        yield draft
        (draft / MANIFEST).write_text(manifest.model_dump_json(indent=1), encoding="utf-8")
        (result / MANIFEST).unlink(missing_ok=True)
        ours = set((result / RESULT_MARKER).read_bytes().split(b"\0"))
        for path in result.glob("[!.]*/**/*"):
            if os.fsencode(path.relative_to(result)) in ours:
                path.unlink()
        (result / RESULT_MARKER).write_bytes(b"")


@contextmanager
def adding(result: Path) -> Iterator[Path]:
    """Yields an empty folder, whose files then move into a claimed result, each whole.

    The marker lists them, so that the next run removes them and nothing that a user put there.
    """
    draft = result / ".draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    yield draft
    files = [path.relative_to(draft) for path in draft.rglob("*") if path.is_file()]
    with (result / RESULT_MARKER).open("ab") as marker:
        marker.writelines(os.fsencode(file) + b"\0" for file in files)
    for file in sorted(files, key=lambda file: (file == MANIFEST, file)):
        (result / file).parent.mkdir(parents=True, exist_ok=True)
        (draft / file).replace(result / file)
    shutil.rmtree(draft)


def link_tree(source: Path, target: Path) -> None:
    """Share the files' bytes where the file system can, as a stage's files never change."""

    def link(original: str, copy: str) -> None:
        try:
            os.link(original, copy)
        except OSError:
            shutil.copyfile(original, copy)

    shutil.copytree(source, target, copy_function=link, dirs_exist_ok=True)


def _hidden(path: Path) -> bool:
    return path.name.startswith(".")
