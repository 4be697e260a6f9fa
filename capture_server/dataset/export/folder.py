"""An export's folder: it has a manifest only while it is complete, and only files that an export wrote are replaced."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from capture_server.result.folder import link_tree
from ingest.findings import InputError
from ingest.folder import is_junk
from ingest.walk import RESULT_MARKER

MANIFEST = "manifest.json"
MARKER = ".capture-export"
"""Lists the files that are ours to replace. Trainers write their own beside them."""


@contextmanager
def unfinished(out: Path, *inputs: Path) -> Iterator[Path]:
    """Yields a hidden folder for the work, which is kept until the export succeeds, and holds other runs off."""
    for source in inputs:
        if out.resolve().is_relative_to(source.resolve()):
            raise InputError(f"{out} lies inside {source}, whose files must not change. Give a folder outside it.")
    ours = (out / MARKER).exists()
    if out.exists() and not ours and not (out.is_dir() and all(_ignorable(path.name) for path in out.iterdir())):
        raise InputError(f"{out} exists and is no export. Give a new or empty folder, so that nothing is overwritten.")
    out.mkdir(parents=True, exist_ok=True)
    (out / MARKER).touch()
    try:
        lock = FileLock(out / ".lock").acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another export is writing to {out}. Wait for it, or give another folder.") from None
    with lock:
        work, done = out / ".unfinished", out / ".finished"
        shutil.rmtree(done, ignore_errors=True)
        yield work
        shutil.rmtree(work.rename(done))  # Half-deleted work must never be resumed.


def files_in(parts: Sequence[Path]) -> dict[str, Path]:
    """By their paths in the export."""
    found = {path.relative_to(part).as_posix(): path for part in parts for path in part.rglob("*") if path.is_file()}
    return dict(sorted(found.items()))


def publish(out: Path, parts: Sequence[Path], manifest: bytes) -> None:
    """The files of the folders `parts` take the place of the earlier export's."""
    (out / MANIFEST).unlink(missing_ok=True)
    names = files_in(parts)
    replaced = {*names, *os.fsdecode((out / MARKER).read_bytes()).split("\0")}
    for path in (out / name for name in replaced):
        if path.is_file() and path.parent.resolve().is_relative_to(out.resolve()):
            path.unlink()
            with suppress(OSError):
                os.removedirs(path.parent)
    (out / MARKER).write_bytes(os.fsencode("\0".join(names)))
    for part in parts:
        link_tree(part, out)
    draft = out / f".{MANIFEST}"
    draft.write_bytes(manifest)
    draft.replace(out / MANIFEST)


def _ignorable(name: str) -> bool:
    return is_junk(name) and name != RESULT_MARKER
