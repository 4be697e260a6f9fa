"""Fixtures for all tests.

Take the cheapest service that can show what the test is about:

| Fixture      | Requests go to      | Jobs run            | Holds                         | Shared |
|--------------|---------------------|---------------------|-------------------------------|--------|
| `in_process` | Flask, with no port | at `run_jobs()`     | nothing                       | no     |
| `processed`  | Flask, with no port | at `run_jobs()`     | `room` with its stored result | no     |
| `served`     | `capture serve`     | in a real worker    | `room` with its stored result | yes    |
| `deployment` | what it `start`s    | in what it `start`s | nothing                       | no     |
"""

import gc
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock

# As the `capture` command does, and before the libraries load: idle BLAS threads spin, and searching their million
# lasting objects for garbage is slow.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)

import ingest  # noqa: E402, F401  (loads zlib, which must come before pycolmap)
from simulation import SIZES, write_room  # noqa: E402
from tests.service.harness import Deployment, InProcess  # noqa: E402

SLOW_FIRST = (
    "tests/capture_server/dataset/",
    "tests/capture_server/test_hard_rooms.py",
    "tests/capture_server/pipeline/test_mesh.py",
    "tests/service/test_jobs.py",
    "tests/service/test_machines.py",
    "tests/web/test_browser",
    "tests/capture_server/test_process.py",
    "tests/service/",
    "tests/live/",
    "tests/nightly/",
    "tests/capture_server/",
    "tests/calibration/",
)
"""So that no worker is left alone with a long file at the end."""
TOGETHER = ("tests/capture_server/dataset/", "tests/web/test_browser", "tests/live/")
"""Files that share a costly fixture, and so go to one worker. Otherwise each file does."""
APART = ("tests/capture_server/test_hard_rooms.py",)
"""Files of long tests that share nothing."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Deals the tests out for `--dist loadgroup`."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        return

    def rank(item):
        return next((place for place, start in enumerate(SLOW_FIRST) if item.nodeid.startswith(start)), len(SLOW_FIRST))

    items.sort(key=rank)
    for item in items:
        file = item.nodeid.partition("::")[0]
        if file not in APART:
            item.add_marker(pytest.mark.xdist_group(next(filter(file.startswith, TOGETHER), file)))


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def capture_command():
    """Runs the installed `capture` command, as a user does."""

    def run(*arguments, env=None):
        command = [Path(sys.executable).with_name("capture"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, env={**os.environ, **(env or {})}, check=False)

    return run


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """`built_once(name, fill)` gives a folder that `fill(folder)` has filled, in whichever worker asked first.

    If `CAPTURE_TEST_CACHE` names a folder, they are kept there from run to run. Nothing notices when the code that
    made one changes: delete it to have it built again.
    """
    own = tmp_path_factory.getbasetemp()
    for_all_workers = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    top = Path(os.environ.get("CAPTURE_TEST_CACHE") or for_all_workers / "built").resolve()
    top.mkdir(parents=True, exist_ok=True)

    def build(name, fill):
        folder, finished = top / name, top / f"{name}.finished"
        with FileLock(top / f"{name}.lock"):
            if not (finished.exists() and folder.exists()):
                finished.unlink(missing_ok=True)
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                fill(folder)
                finished.touch()
        return folder

    return build


@pytest.fixture(scope="session")
def room(built_once):
    """A tiny room with every field fault, as `capture` and `truth`. Shared: copy it before changing it."""
    return built_once("room", lambda folder: write_room(replace(SIZES["tiny"], faults=True), folder))


@pytest.fixture(scope="session")
def result(room, capture_command, built_once):
    """What `capture process` makes of `room`. Shared: copy it before changing it."""

    def process(folder):
        run = capture_command("process", room / "capture", "--out", folder)
        assert (folder / "manifest.json").exists(), run.stderr

    return built_once("result", process)


@pytest.fixture(scope="session")
def coarse(built_once):
    """A capture of one coarse station and nothing else: the cheapest real run, for tests about jobs and not poses."""
    spec = replace(SIZES["tiny"], bare=True, stations=1, scan_columns=384, photos=0, seconds=0)
    return built_once("coarse", lambda folder: write_room(spec, folder)) / "capture"


@pytest.fixture
def deployment(tmp_path):
    """A service's folder and tokens. `deployment.start()` runs `capture serve` on it."""
    with Deployment(tmp_path / "service") as deployment:
        yield deployment


@pytest.fixture
def in_process(tmp_path):
    """An empty service inside the test's process. For other settings, use `InProcess(folder, **settings)`.

    `api` and `client(role)` are httpx clients, as a real server's are. Nothing happens in the background:
    `run_jobs()` does the queued jobs, and `run_jobs("run", result=result)` finishes a run without processing.
    """
    with InProcess(tmp_path / "service") as deployment:
        yield deployment


@pytest.fixture
def processed(in_process, room, result):
    """`in_process`, with one session that holds `room` and its result. `processed.first_run` is that run."""
    in_process.first_run = in_process.load_processed(room / "capture", result)
    return in_process


@pytest.fixture(scope="session")
def served(room, result, tmp_path_factory):
    """A running `capture serve` with `room` and its result, as `served.first_run`. Shared: leave that session alone."""
    with Deployment(tmp_path_factory.mktemp("served") / "service") as deployment:
        deployment.first_run = deployment.load_processed(room / "capture", result)
        deployment.start()
        yield deployment
