"""A capture's files, as the readers see them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from ingest.findings import Finding

Part = TypeVar("Part")

_JUNK = {"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "system volume information", "@eadir"}


@dataclass(frozen=True)
class Folder:
    names: Mapping[Path, str]
    """Each file's local path, and what to call it: its path inside the capture. Sorted by name; junk is left out."""

    def without(self, claimed: Iterable[Path]) -> "Folder":
        taken = set(claimed)
        return Folder({path: name for path, name in self.names.items() if path not in taken})


@dataclass
class Found(Generic[Part]):
    """What one kind of reader made of a folder."""

    parts: list[Part] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    claimed: set[Path] = field(default_factory=set)
    """Every file that belongs to these parts, readable or not, so that no other reader takes it."""


def listing(names: Sequence[str], shown: int = 5) -> str:
    """The first few names, for a message."""
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if len(names) > shown else "")


def is_junk(name: str) -> bool:
    """Whether a file or folder of this name was left by an operating system. Hidden ones include its wastebaskets."""
    return name.startswith(".") or name.casefold() in _JUNK
