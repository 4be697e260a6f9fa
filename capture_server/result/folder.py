"""Writing a result folder."""

import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from capture_server.result.layout import MANIFEST
from capture_server.result.manifest import Manifest
from capture_server.result.publisher import Publisher, files_in, link_file
from ingest.walk import RESULT_MARKER


def claimed(result: Path) -> AbstractContextManager[None]:
    """Make the folder a result, and keep other runs out of it meanwhile."""
    return Publisher(result, RESULT_MARKER).locked()


@contextmanager
def replacing(result: Path, manifest: Manifest) -> Iterator[Path]:
    """Yields a folder with only the manifest, whose files then take the place of the earlier run's."""
    draft = result / ".draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    (draft / MANIFEST).write_text(manifest.model_dump_json(indent=1), encoding="utf-8")
    yield draft
    files = files_in(draft)
    written = files.pop(str(MANIFEST)).read_bytes()
    Publisher(result, RESULT_MARKER).replace(files, written)
    shutil.rmtree(draft)


def add_files(result: Path, source: Path) -> None:
    """Put a folder's files into a claimed result. The next run removes them with the rest."""
    Publisher(result, RESULT_MARKER).add(files_in(source))


def link_tree(source: Path, target: Path) -> None:
    """Copy a folder whose files never change."""
    shutil.copytree(source, target, copy_function=link_file, dirs_exist_ok=True)
