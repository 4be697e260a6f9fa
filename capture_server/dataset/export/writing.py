"""What `export` and `undistort` have in common."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from capture_server.dataset.export.files import Part
from capture_server.dataset.export.folder import files_in
from capture_server.dataset.export.manifest import FileEntry
from capture_server.pipeline.progress import Progress
from capture_server.pipeline.store import StageStore, sha256_of
from ingest.capture import Capture
from ingest.findings import InputError
from ingest.parallel import parallel_map
from ingest.walk import gather

MASKS_FOLDER = "masks"


def run_parts(store: StageStore, key: object, parts: Sequence[Part]) -> list[Path]:
    return [store.run("part", (key, n), part.title, part.steps, part.write) for n, part in enumerate(parts)]


def checksums(folders: Sequence[Path], progress: Progress) -> dict[str, FileEntry]:
    files, entries = files_in(folders), {}
    with progress("Listing the files", len(files)) as advance:
        for (name, path), sha256 in zip(files.items(), parallel_map(sha256_of, files.values()), strict=True):
            entries[name] = FileEntry(bytes=path.stat().st_size, sha256=sha256)
            advance(1)
    return entries


@contextmanager
def mask_files(capture: Capture, supplied: Path | None) -> Iterator[dict[Path, str]]:
    """Those supplied, and those in any folder called masks beside or above the capture's files, with their names."""
    folders = {
        above / MASKS_FOLDER: f"{name / MASKS_FOLDER}/"
        for path, file in capture.files.items()
        for above, name in zip(path.parents, PurePosixPath(file).parents, strict=False)
    }
    found = {folder: prefix for folder, prefix in folders.items() if folder.is_dir() and len(capture.files) > 1}
    with TemporaryDirectory(prefix="masks-") as scratch:
        files: dict[Path, str] = {}
        for folder, prefix in (found | ({supplied: ""} if supplied else {})).items():
            walked, unreached = gather(folder, Path(scratch))
            if unreached:
                raise unreached[0]
            if folder == supplied and not walked.names:
                raise InputError(f"{folder} holds no masks. Give the folder or zip with their PNG files.")
            files |= {path: prefix + name for path, name in walked.names.items()}
        yield files
