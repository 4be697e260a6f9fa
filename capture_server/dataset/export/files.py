"""Naming and writing files. Light to import, so that `capture undistort` starts quickly."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

import cv2
from numpy.typing import NDArray
from pydantic_core import to_json

from capture_server.dataset.privacy.pictures import JPEG
from ingest.parallel import parallel_map

Advance = Callable[[int], None]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Part:
    """Files that are finished together, and kept if the export is interrupted."""

    title: str
    steps: int
    write: Callable[[Path, Advance], None]

    def inside(self, folder: str) -> "Part":
        """The same files in a folder of the export."""
        return replace(self, write=lambda out, advance: self.write(out / folder, advance))


def safe_stems(names: Iterable[str]) -> dict[str, str]:
    """Letter case does not tell them apart, as some disks ignore it."""
    stems: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(names):
        plain = re.sub(r"\W(?<!-)|^-", "_", str(PurePosixPath(name).with_suffix("")))[-60:]
        stem = next(s for n in range(1, len(taken) + 2) if (s := numbered(plain, n)).casefold() not in taken)
        stems[name] = stem
        taken.add(stem.casefold())
    return stems


def numbered(name: str, number: int) -> str:
    return name if number == 1 else f"{name}_{number}"


def encoded(image: NDArray[Any], suffix: str) -> bytes:
    return bytes(cv2.imencode(suffix, image, [] if suffix == ".png" else JPEG)[1])


def save(path: Path, content: NDArray[Any] | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else encoded(content, path.suffix.lower()))


def for_each(work: Callable[[Item], None], items: Iterable[Item], advance: Advance) -> None:
    for _ in parallel_map(work, items):
        advance(1)


def save_json(path: Path, content: object, indent: int | None = 1) -> None:
    save(path, to_json(content, indent=indent, inf_nan_mode="null", ensure_ascii=True))


def save_lines(path: Path, lines: Sequence[str]) -> None:
    save(path, "".join(f"{line}\n" for line in lines).encode())
