import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import ingest  # noqa: F401  (loads zlib, which must come before pycolmap)
from simulation import SIZES, write_room


@pytest.fixture(scope="session")
def capture_command():
    """Runs the installed `capture` command, as a user does."""

    def run(*arguments, env=None):
        command = [Path(sys.executable).with_name("capture"), *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, env={**os.environ, **(env or {})}, check=False)

    return run


@pytest.fixture(scope="session")
def room(tmp_path_factory):
    """A tiny room with every field fault, as `capture` and `truth`. Shared: copy it before changing it."""
    folder = tmp_path_factory.mktemp("room")
    write_room(replace(SIZES["tiny"], faults=True), folder)
    return folder


@pytest.fixture(scope="session")
def result(room, capture_command, tmp_path_factory):
    """What `capture process` makes of `room`. Shared: copy it before changing it."""
    folder = tmp_path_factory.mktemp("result")
    run = capture_command("process", room / "capture", "--out", folder)
    assert (folder / "manifest.json").exists(), run.stderr
    return folder


@pytest.fixture
def deployment(tmp_path):
    """A service's folder and tokens. `deployment.start()` runs `capture serve` on it."""
    from tests.service.harness import Deployment

    with Deployment(tmp_path / "service") as deployment:
        yield deployment


@pytest.fixture(scope="session")
def served(room, tmp_path_factory):
    """A running `capture serve` that has processed `room`, as `served.first_run`. Shared: leave that session alone."""
    from tests.service.harness import Deployment

    with Deployment(tmp_path_factory.mktemp("served") / "service") as deployment:
        deployment.start()
        deployment.first_run = deployment.finished(deployment.load(room / "capture").id)
        assert deployment.first_run.result_key, deployment.log.read_text()
        yield deployment
