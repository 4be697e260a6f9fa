"""Files by key. Every key has a local path: the file itself, or this machine's cached copy of an S3 object.

A key that ends in a slash is a folder. Nothing changes once it is published, so a copy is never out of date.
"""

import errno
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path


class StoreUnavailableError(OSError):
    """Trying again later may work."""


class StoreRefusedError(OSError):
    """Waiting will not help: an admin must mend the store or its settings."""


class MissingFromStoreError(StoreRefusedError, FileNotFoundError):
    def __init__(self) -> None:
        super().__init__("The store lacks a file that the catalog names. An admin should run `capture store verify`")


class Storage:
    """The store as a folder."""

    def __init__(self, root: Path, reserve_bytes: float) -> None:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.root, self._reserve_bytes = root, reserve_bytes

    def path(self, key: str) -> Path:
        """Where to write before publishing. What is never published is a cache that erasure still reaches."""
        path = self.root / key
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def publish(self, keys: Iterable[str]) -> None:
        """Make what lies at these keys' paths survive a power cut, and reachable from every machine."""
        tops = [self.root / key for key in keys]
        inside = [path for top in tops if top.is_dir() for path in top.rglob("*")]
        above = {folder for top in tops for folder in top.parents if folder.is_relative_to(self.root)}
        for path in (*inside, *tops, *above):
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def fetch(self, key: str) -> Path:
        """A published file or folder, to read."""
        path = self.root / key
        if not path.exists():
            raise MissingFromStoreError
        return path

    def open(self, key: str) -> BufferedIOBase:
        """A published file as the store itself holds it, with no copy kept."""
        return self.fetch(key).open("rb")

    def sizes(self, keys: Iterable[str]) -> dict[str, int]:
        """In bytes, of those files that the store itself holds. A cached copy does not count."""
        sizes = {}
        for key in keys:
            with suppress(FileNotFoundError):
                sizes[key] = (self.root / key).stat().st_size
        return sizes

    def files(self, folder: str) -> set[str]:
        """The paths of all that the store itself holds in a folder, relative to it."""
        top = self.root / folder
        return {path.relative_to(top).as_posix() for path in top.rglob("*") if path.is_file()}

    def children(self, prefix: str) -> list[str]:
        """The keys of the files and folders directly under a prefix, finished or not."""
        return [f"{prefix}{path.name}{'/' * path.is_dir()}" for path in (self.root / prefix).glob("*")]

    def folders(self, prefix: str) -> list[str]:
        """The keys of the published folders directly under a prefix."""
        return [key for key in self.children(prefix) if key.endswith("/")]

    def delete(self, key: str) -> None:
        self.delete_local(key)

    def delete_local(self, key: str) -> None:
        path = self.root / key
        if key.endswith("/"):
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)

    def half_published(self, thorough: bool = False) -> list[str]:
        """The keys of files whose parts the store holds out of sight, since their writer is at work or was killed."""
        return []

    def abandon(self, key: str) -> None:
        """Delete the parts of a file that is `half_published`. A folder store has none."""

    def trim(self) -> None:
        """Drop cached copies that have not been used for long. A folder store has none."""

    def check(self) -> None:
        """Raises `OSError` unless the store can be reached."""
        self.root.stat()

    def room_bytes(self) -> float:
        return shutil.disk_usage(self.root).free - self._reserve_bytes

    def require_room(self, size: int = 0, for_job: bool = False) -> None:
        """Jobs may use half of the reserve, so that what was accepted can still be processed."""
        if self.room_bytes() + for_job * self._reserve_bytes / 2 < size:
            raise OSError(errno.ENOSPC, "The disk is nearly full")
