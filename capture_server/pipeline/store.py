"""Stages are functions from files to files. Each one's output is kept under a hash of all that went into it, so a
run that was cut off resumes, and a retake costs only what it changes."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from pydantic_core import to_json

from capture_server.pipeline.progress import Advance, Progress
from ingest.parallel import parallel_map


class StageStore:
    def __init__(self, folder: Path, progress: Progress) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._progress = folder, progress
        self._used: set[Path] = set()
        self._hashes: dict[Path, str] = {}

    def run(self, stage: str, inputs: object, title: str, steps: int, work: Callable[[Path, Advance], None]) -> Path:
        """The stage's folder, which `work` fills unless it exists. It appears whole or not at all.

        `inputs` is whatever decides the output: hashes, settings, and the names of earlier stages' folders.
        """
        done = self._folder / f"{stage}-{hashlib.sha256(to_json([_code_hash(), inputs])).hexdigest()[:24]}"
        self._used.add(done)
        with self._progress(title, steps) as advance:
            if not done.exists():
                with tempfile.TemporaryDirectory(dir=self._folder, prefix="unfinished-") as aside:
                    (draft := Path(aside, stage)).mkdir()
                    work(draft, advance)
                    try:
                        draft.rename(done)
                    except OSError:
                        if not done.exists():  # Otherwise another run finished the same work first.
                            raise
        return done

    def hashes(self, paths: Iterable[Path]) -> list[str]:
        """SHA-256, read once for each file."""
        wanted = list(paths)
        new = [path for path in dict.fromkeys(wanted) if path not in self._hashes]
        self._hashes.update(zip(new, parallel_map(sha256_of, new), strict=True))
        return [self._hashes[path] for path in wanted]

    def drop_unused(self) -> None:
        """For a store that no other run shares."""
        for folder in set(self._folder.iterdir()) - self._used:
            shutil.rmtree(folder, ignore_errors=True)


def sha256_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""  # Its reader reports it.


@cache
def _code_hash() -> str:
    """So that an upgrade never serves what older code computed."""
    roots = [Path(str(files(package))) for package in ("ingest", "sync", "calibration", "capture_server")]
    return hashlib.sha256(
        b"".join(path.read_bytes() for root in roots for path in sorted(root.rglob("*.py")))
    ).hexdigest()
