"""What `export` and `undistort` have in common."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from capture_server.dataset.export.files import Part
from capture_server.dataset.export.manifest import FileEntry
from capture_server.pipeline.progress import Progress
from capture_server.pipeline.store import StageStore
from capture_server.result.publisher import files_in
from ingest.parallel import parallel_map


def write_parts(work: Path, key: object, parts: Sequence[Part], progress: Progress) -> dict[str, Path]:
    """Their files, by their paths in the export. What an interrupted run with the same `key` finished is kept."""
    store = StageStore(work, progress)
    folders = [store.run("part", (key, n), part.title, part.steps, part.write) for n, part in enumerate(parts)]
    return files_in(*folders)


def checksums(files: Mapping[str, Path], progress: Progress) -> dict[str, FileEntry]:
    entries = {}
    with progress("Listing the files", len(files)) as advance:
        for name, entry in zip(files, parallel_map(FileEntry.of, files.values()), strict=True):
            entries[name] = entry
            advance(1)
    return entries
