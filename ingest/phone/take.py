"""A recording's files, found in any letter case, and what goes wrong while they are opened."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from ingest.findings import Finding, UnreadableFileError
from ingest.folder import Folder

Part = TypeVar("Part")

NUMBER = r"(\d{1,18})"
"""A frame number or time in a file's name. It fits a 64-bit integer."""


class File(NamedTuple):
    path: Path
    name: str
    """Its path inside the capture."""


@contextmanager
def reading(file: File) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnreadableFileError(file.name, str(error.strerror)) from error


@dataclass
class Directory:
    name: str
    files: dict[str, File] = field(default_factory=dict)
    """By lower-case name."""
    children: dict[str, "Directory"] = field(default_factory=dict)

    def below(self, subfolder: str) -> "Directory":
        """The directory at a lower-case relative path; an empty one if there is none."""
        here = self
        for step in filter(None, subfolder.split("/")):
            matches = (child for name, child in here.children.items() if name.lower() == step)
            here = next(matches, Directory(here.name_of(step)))
        return here

    def name_of(self, name: str) -> str:
        """The path inside the capture of a file here, or the one that it would have."""
        if file := self.files.get(name):
            return file.name
        return f"{self.name}/{name}" if self.name else name

    def numbered(self, pattern: str) -> dict[int, File]:
        """The files whose names match, by the number in the pattern's first group."""
        matches = re.compile(pattern).fullmatch
        return {int(match[1]): file for name, file in self.files.items() if (match := matches(name))}


def directories(folder: Folder) -> Iterator[Directory]:
    root = Directory("")
    for path, name in folder.names.items():
        *steps, last = name.split("/")
        here = root
        for step in steps:
            if step not in here.children:
                here.children[step] = Directory(here.name_of(step))
            here = here.children[step]
        here.files[last.lower()] = File(path, name)
    waiting = [root]
    while waiting:
        yield (here := waiting.pop())
        waiting += reversed(here.children.values())


class Take:
    """One recording while it is being opened."""

    def __init__(self, directory: Directory, log: str, alone: bool) -> None:
        self.directory, self.log, self.alone = directory, log, alone
        self.name = directory.name if alone and directory.name else directory.name_of(log)
        self.claimed: set[Path] = set()
        self.findings: list[Finding] = []

    def claim(self, patterns: Mapping[str, str]) -> None:
        for subfolder, pattern in patterns.items():
            matches = re.compile(pattern).fullmatch
            self.claimed |= {file.path for name, file in self.directory.below(subfolder).files.items() if matches(name)}

    def has(self, name: str) -> bool:
        return name in self.directory.files

    def file(self, name: str) -> File:
        if not self.has(name):
            remedy = "Copy the whole recording again. If the app was closed while it recorded, film again."
            raise UnreadableFileError(self.directory.name_of(name), "it is missing", remedy)
        self.claimed.add(self.directory.files[name].path)
        return self.directory.files[name]

    def attempt(self, name: str, read: Callable[[File], Part]) -> Part | None:
        """Read a part that the recording can do without. If that fails, say so and go on."""
        try:
            return read(self.file(name))
        except UnreadableFileError as error:
            self.report_error(error)
            return None

    def optional(self, name: str, read: Callable[[File], Part]) -> Part | None:
        """Like `attempt`, for a file that an intact recording may lack."""
        return self.attempt(name, read) if self.has(name) else None

    def report(self, file: str, cause: str, remedy: str = "Copy it from the device again.") -> None:
        """Only the first fault of a file is told: the later ones follow from it."""
        if all(finding.file != file for finding in self.findings):
            self.findings.append(UnreadableFileError(file, cause, remedy).finding())

    def report_error(self, error: UnreadableFileError) -> None:
        self.report(error.file, error.cause, error.remedy)

    def report_all(self, files: Sequence[str], cause: str) -> None:
        """One finding for many files with the same fault, so that a bad copy does not flood the report."""
        if len(files) == 1:
            self.report(files[0], cause)
        elif files:
            others = f"The same goes for {len(files) - 1} more, up to {files[-1]}."
            self.report(files[0], cause, f"{others} Copy the recording from the device again.")
