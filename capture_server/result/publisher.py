"""Writing a folder that users also keep files in: a result, an export or a dataset.

A hidden marker says what kind of folder it is, and lists the files that we wrote. Only those are ever removed. The
manifest is taken away before the first change and written after the last, so a folder that has one is whole.
"""

import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from capture_server.result.layout import MANIFEST
from ingest.findings import InputError
from ingest.folder import is_junk
from ingest.walk import RESULT_MARKER

EXPORT_MARKER = ".capture-export"
_KINDS = {RESULT_MARKER: "result", EXPORT_MARKER: "export"}


@dataclass(frozen=True)
class Publisher:
    folder: Path
    marker: str

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Mark the folder as ours, and keep other runs out meanwhile. A folder in any other use is refused."""
        folder = self.folder
        if folder.exists() and not (folder / self.marker).exists() and not self._is_empty():
            raise InputError(
                f"{folder} exists and is no {_KINDS[self.marker]}. Give a new or empty folder, so that nothing is "
                "overwritten."
            )
        folder.mkdir(parents=True, exist_ok=True)
        (folder / self.marker).touch()
        try:
            lock = FileLock(folder / ".lock").acquire(blocking=False)
        except Timeout:
            raise InputError(f"Another run is writing to {folder}. Wait for it, or give another folder.") from None
        with lock:
            yield

    def published(self) -> set[str]:
        """The files that we wrote, as paths in the folder."""
        return set(os.fsdecode((self.folder / self.marker).read_bytes()).split("\0")) - {""}

    def add(self, files: Mapping[str, Path]) -> None:
        """Put each file in place whole. Hidden ones come last, so that one of them can vouch for the rest."""
        self._list(self.published() | set(files))
        incoming = self.folder / ".incoming"
        for name in sorted(files, key=is_junk):
            incoming.unlink(missing_ok=True)
            link_file(files[name], incoming)
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            incoming.replace(self.folder / name)
        incoming.unlink(missing_ok=True)  # Renaming a link onto another link to the same file leaves both.

    def remove(self, keep: Collection[str] = ()) -> None:
        """Remove the manifest, and then our files but for `keep`, hidden ones first."""
        (self.folder / MANIFEST).unlink(missing_ok=True)
        published, top = self.published(), self.folder.resolve()
        for name in sorted(published.difference(keep), key=is_junk, reverse=True):
            path = self.folder / name
            if path.is_file() and path.parent.resolve().is_relative_to(top):
                path.unlink()
                with suppress(OSError):
                    os.removedirs(path.parent)
        self._list(published.intersection(keep))

    def replace(self, files: Mapping[str, Path], manifest: bytes, keep: Collection[str] = ()) -> None:
        """`files` take the place of those that we wrote before, but for `keep`."""
        self.remove(keep)
        self.add(files)
        self._write(str(MANIFEST), manifest)

    def _list(self, names: Collection[str]) -> None:
        self._write(self.marker, b"".join(os.fsencode(name) + b"\0" for name in sorted(names)))

    def _write(self, name: str, content: bytes) -> None:
        draft = self.folder / ".writing"
        draft.write_bytes(content)
        draft.replace(self.folder / name)

    def _is_empty(self) -> bool:
        return self.folder.is_dir() and all(is_junk(name) and name not in _KINDS for name in os.listdir(self.folder))  # noqa: PTH208


def files_in(*folders: Path) -> dict[str, Path]:
    """The files of all the folders, each by its path inside its own."""
    found = {path.relative_to(top).as_posix(): path for top in folders for path in top.rglob("*") if path.is_file()}
    return dict(sorted(found.items()))


def link_file(original: Path | str, copy: Path | str) -> None:
    """Share the file's bytes where the file system can. For files that never change."""
    try:
        os.link(original, copy)
    except OSError:
        shutil.copyfile(original, copy)
