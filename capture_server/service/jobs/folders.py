"""A run's result and capture as local folders, on any machine."""

import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from sqlalchemy import select

from capture_server.result.folder import link_tree
from capture_server.service.catalog.base import new_id
from capture_server.service.catalog.batches import batches
from capture_server.service.catalog.models import Asset, Blob, Run, RunFile, Scene, Session
from capture_server.service.context import Service
from capture_server.service.jobs.attempt import Attempt
from ingest.findings import InputError

_FETCHES = 8


def stored_result(service: Service, run: Run) -> Path:
    """To read only. It may lack the cloud and the meshes."""
    if run.result_key is None:
        raise InputError("The run has no result. Wait for it to finish, or retry it.")
    return service.storage.fetch(run.result_key)


def result_folder(service: Service, run: Run) -> Path:
    """To read only. It has the cloud and the meshes of the run's scan, once they are made."""
    if not (run.mesh and run.mesh.key):
        return stored_result(service, run)
    layout = service.storage.path(f"{run.prefix}with-mesh")
    folder = layout / PurePosixPath(run.mesh.key).name
    if not folder.exists():
        with _laying_out(folder) as draft:
            link_tree(stored_result(service, run), draft)
            link_tree(service.storage.fetch(run.mesh.key), draft)
    os.utime(layout)
    return folder


@contextmanager
def _laying_out(folder: Path) -> Iterator[Path]:
    """Yields where to make the folder, which then appears whole."""
    folder.parent.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix="unfinished-") as aside:
        yield (draft := Path(aside, folder.name))
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # Otherwise another process made it meanwhile.
                raise


def copy_result(service: Service, run: Run, folder: Path) -> None:
    """A copy to add files to, since a stored result never changes."""
    link_tree(stored_result(service, run), folder)
    # These change in place, and a link would carry that to the original.
    for bookkeeping in filter(Path.is_file, list(folder.glob(".*"))):
        content = bookkeeping.read_bytes()
        bookkeeping.unlink()
        bookkeeping.write_bytes(content)


def capture_folder(service: Service, run: Run) -> Path:
    """To read only. It is the `moved_to` of `pipeline.sources.reopened`."""
    with service.catalog.read() as db:
        scene = db.scalars(select(Scene.name).join(Session).where(Session.id == run.session_id)).one()
        # Reports take their title from the folder's name.
        name = scene.replace("/", "-").lstrip(".")[:60] or "capture"
        folder = service.storage.path(f"{run.prefix}capture")
        if not folder.exists():
            files = db.execute(select(RunFile.path, Blob.key).join(Blob).where(RunFile.run_id == run.id)).all()
            db.close()
            with _laying_out(folder) as draft:
                link_files(service, [(path, key) for path, key in files], draft / name)
    os.utime(folder)
    return next(folder.iterdir())


def link_files(service: Service, files: Iterable[tuple[str, str]], folder: Path) -> None:
    """Lay stored files out in a folder, given each one's path and key."""
    wanted = list(files)
    keys = list({key for _, key in wanted})
    with ThreadPoolExecutor(_FETCHES) as pool:
        stored = dict(zip(keys, pool.map(service.storage.fetch, keys), strict=True))
    folder.mkdir(parents=True, exist_ok=True)
    for path, key in wanted:
        try:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).hardlink_to(stored[key])
        except (FileExistsError, NotADirectoryError):
            raise InputError(f"{path} clashes with another file's name on the server's disk. Withdraw one.") from None
        except OSError:  # A file can have only so many links, and thousands of confidence maps can be the same.
            shutil.copyfile(stored[key], folder / path)


def link_assets(service: Service, assets: Sequence[Asset], folder: Path) -> None:
    keys: dict[str, str] = {}
    with service.catalog.read() as db:
        for batch in batches({asset.sha256 for asset in assets}):
            keys |= {blob.sha256: blob.key for blob in db.scalars(select(Blob).where(Blob.sha256.in_(batch)))}
    link_files(service, [(asset.path, keys[asset.sha256]) for asset in assets], folder)


def publish_result(attempt: Attempt, run: Run, result: Path) -> str:
    """Move a finished result into the store. Returns its key."""
    key = f"{run.prefix}result-{new_id()}/"
    with attempt.progress("Storing the result", 1):
        result.rename(attempt.service.storage.path(key))
        attempt.service.storage.publish([key])
    return key
