"""The local files, and which session they were going to."""

import hashlib
import os
import secrets
import stat
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from capture_server.parts import checked_path, part_of
from ingest.findings import InputError
from ingest.folder import is_junk
from ingest.limits import MAX_FILES
from ingest.walk import RESULT_MARKER


@dataclass(frozen=True)
class LocalFile:
    """Two are equal as long as the file has not been written to."""

    path: str
    """Inside the session."""
    local: Path
    size: int
    modified_ns: int
    changed_ns: int

    def hashed(self) -> str:
        with self.local.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()


@dataclass
class Card:
    files: list[LocalFile] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    """Hidden and system files, and results."""
    lost: list[str] = field(default_factory=list)
    """What cannot be sent, each with the cause."""
    refused: list[str] = field(default_factory=list)
    """What the service keeps out on purpose, each with who decided so."""


def read_card(top: Path, into: str = "") -> Card:
    card, seen = Card(), set(top.resolve().parents)
    names: set[str] = set()
    pending = [(top, into if top.is_dir() else f"{into}/{top.name}".lstrip("/"))]
    while pending:
        local, path = pending.pop()
        try:
            status = local.stat()
            if (local != top and is_junk(local.name)) or os.path.lexists(local / RESULT_MARKER):
                card.ignored.append(path)
            elif stat.S_ISDIR(status.st_mode) and local.resolve() not in seen:
                seen.add(local.resolve())
                inside = sorted(local.iterdir(), key=lambda each: (each.is_symlink(), each), reverse=True)
                pending += [(each, f"{path}/{each.name}".lstrip("/")) for each in inside]
            elif not stat.S_ISREG(status.st_mode):
                card.ignored.append(path)
            elif (name := checked_path(os.fsencode(path).decode(errors="backslashreplace"))) in names:
                card.lost.append(f"{path}: another file has the same name. Rename it.")
            else:
                names.add(name)
                card.files.append(LocalFile(name, local, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        except OSError as error:
            card.lost.append(f"{path or top}: {error.strerror}.")
        except InputError as error:
            card.lost.append(str(error))
        if len(card.files) > MAX_FILES:
            raise InputError(f"{top} holds more than {MAX_FILES:,} files. Give one room's folder.")
    return card


def session_key(url: str, scene: str, top: Path, files: Sequence[LocalFile]) -> str:
    """The same as last time, if the folder still holds the same visit. It is noted on disk before it is used."""
    folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state") / "capture"
    note = folder / _short(f"{url}\0{scene}\0{top.resolve()}")
    # A card is mounted at the same place for the next visit, and a scan may be copied in again.
    telling = [file for file in files if part_of(file.path) in ("photo", "raw", "archive") or _is_video(file)]
    marks, scans = ({_mark(file) for file in some} for some in (telling, files))
    key, *earlier = note.read_text().split() if note.exists() else [""]
    same_visit = marks.intersection(earlier) if "telling" in earlier else scans.intersection(earlier)
    key = key if same_visit else secrets.token_hex(10)
    folder.mkdir(parents=True, exist_ok=True)
    with note.with_suffix(f".{os.getpid()}").open("w") as draft:
        draft.write(" ".join([key, *(["telling", *marks] if marks else scans)]))
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(note)
    return key


def _is_video(file: LocalFile) -> bool:
    return file.local.suffix.lower() in (".mp4", ".mov", ".mkv")


def _mark(file: LocalFile) -> str:
    return _short(f"{file.path}\0{file.size}\0{file.modified_ns}")


def _short(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:20]
