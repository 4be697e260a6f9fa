import shutil
from unittest import mock

import pytest
from click.testing import CliRunner

from capture_server.cli import main
from tests.capture_server.dataset.export.readers import Truth, table


@pytest.fixture(scope="session")
def truth(room):
    return Truth(room)


@pytest.fixture(scope="session")
def own_result(result, built_once):
    """A copy that exports may add the mesh to."""
    ignored = shutil.ignore_patterns(".stages")
    return built_once("own_result", lambda folder: shutil.copytree(result, folder, ignore=ignored, dirs_exist_ok=True))


@pytest.fixture(scope="session")
def scannetpp(own_result, built_once):
    """With a coarser mesh than the default, which takes half a minute and has tests of its own."""

    def write(out):
        arguments = ["export", str(own_result), "--format", "scannetpp", "--out", str(out), "--width", "584"]
        with mock.patch("calibration.mesh.presets.FINEST_CELL_M", 0.03):
            run = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert run.exit_code == 0, run.output

    return built_once("scannetpp", write)


@pytest.fixture(scope="session")
def ok(result):
    """The names of the photos that are ok."""
    return [row["name"] for row in table(result / "dslr/frames.csv") if row["status"] == "ok"]
