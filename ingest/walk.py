"""From what was handed over (a folder, a zip or one file) to the flat list of files that the readers see."""

import hashlib
import os
import shutil
import stat
import unicodedata
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from ingest import archive, limits
from ingest.findings import InputError, UnreadableFileError
from ingest.folder import Folder, is_junk
from ingest.masks import is_mask

RESULT_MARKER = ".capture-result"
"""A folder with this file at its top is a result, and never input."""


def gather(path: Path, scratch: Path) -> tuple[Folder, list[UnreadableFileError]]:
    """Unpacks zips into `scratch`. Also returns what could not be reached."""
    walk = _Walk(scratch.resolve())
    try:
        mode = path.stat().st_mode
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}. Give the capture's folder or zip.") from error
    path = Path(os.path.abspath(path))  # noqa: PTH100  Resolving a link would lose the name that it was given.
    if stat.S_ISDIR(mode):
        if os.path.lexists(path / RESULT_MARKER):
            raise InputError(f"{path} is a result, not a capture. Give the folder or zip that it was made from.")
        # A link to a folder above the capture would take in its neighbours.
        walk.seen.update(path.resolve().parents)
        walk.folder(path, "")
    elif not stat.S_ISREG(mode):
        raise InputError(f"{path} is neither a file nor a folder. Give the capture's folder or zip.")
    elif archive.is_zip(path):
        walk.zip(path, _printable(path.name), "", archive.Budget.for_zip(path), depth=1)
    else:
        walk.names[path] = _printable(path.name)
    return Folder(dict(sorted(walk.names.items(), key=lambda item: item[1]))), walk.errors


@dataclass
class _Walk:
    scratch: Path
    names: dict[Path, str] = field(default_factory=dict)
    errors: list[UnreadableFileError] = field(default_factory=list)
    seen: set[Path] = field(default_factory=set)

    def folder(self, top: Path, prefix: str, budget: archive.Budget | None = None, depth: int = 0) -> None:
        for path, name in self._files(top, prefix):
            if not archive.is_zip(path):
                self.names[path] = name
                continue
            try:
                # Masks that were unpacked beside their zip may have lost the folder that marks them as masks.
                if is_mask(name) or not archive.lies_unpacked(path, name):
                    self.zip(path, name, f"{name}/", budget or archive.Budget.for_zip(path), depth + 1)
            except UnreadableFileError as error:
                self.errors.append(error)

    def zip(self, path: Path, name: str, prefix: str, budget: archive.Budget, depth: int) -> None:
        if depth > limits.MAX_ZIP_DEPTH:
            raise InputError(f"{name} lies inside {limits.MAX_ZIP_DEPTH} other zips. Hand over the unpacked folder.")
        into = self.scratch / hashlib.sha256(os.fsencode(path)).hexdigest()[:16] / path.name
        shutil.rmtree(into, ignore_errors=True)
        try:
            into.mkdir(parents=True)
        except OSError as error:
            message = f"{name} cannot be unpacked into {self.scratch}: {error.strerror}. Use a writable folder."
            raise InputError(message) from error
        for place, cause in archive.unpack(path, name, into, budget):
            if not any(part != ".." and is_junk(part) for part in place.parts):
                remedy = "Make the zip again, or hand over the folder."
                self.errors.append(UnreadableFileError(prefix + _printable(str(place)), cause, remedy))
        self.folder(into, prefix, budget, depth)

    def _files(self, top: Path, prefix: str) -> list[tuple[Path, str]]:
        files = []
        pending = deque([(top, prefix)])
        while pending:
            folder, prefix = pending.popleft()
            for entry in self._entries(folder, prefix):
                path, name = folder / entry.name, prefix + _printable(entry.name)
                try:
                    mode = entry.stat().st_mode
                except OSError as error:
                    self.errors.append(UnreadableFileError(name, f"it cannot be reached ({error.strerror})"))
                    continue
                if stat.S_ISREG(mode):
                    files.append((path, name))
                elif stat.S_ISDIR(mode):
                    # Links wait until last, so that a folder that is reached twice keeps its own name.
                    (pending.append if entry.is_symlink() else pending.appendleft)((path, f"{name}/"))
            if len(self.names) + len(files) > limits.MAX_FILES:
                raise InputError(f"The capture holds more than {limits.MAX_FILES:,} files. Give one room's folder.")
        return files

    def _entries(self, folder: Path, prefix: str) -> list[os.DirEntry[str]]:
        real = folder.resolve()
        if real in self.seen or (prefix and real == self.scratch) or os.path.lexists(folder / RESULT_MARKER):
            return []
        self.seen.add(real)
        try:
            with os.scandir(folder) as entries:
                return sorted((entry for entry in entries if not is_junk(entry.name)), key=lambda entry: entry.name)
        except OSError as error:
            self.errors.append(UnreadableFileError(prefix or folder.name, str(error.strerror), "Make it readable."))
            return []


def valid_text(path: Path | str) -> str:
    """With any bytes that are not UTF-8 spelled out."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _printable(name: str) -> str:
    """With accents composed: macOS stores them apart from their letters."""
    return unicodedata.normalize("NFC", valid_text(name))
