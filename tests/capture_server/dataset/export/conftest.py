import shutil

import pytest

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
def scannetpp(own_result, capture_command, built_once):
    def write(out):
        run = capture_command("export", own_result, "--format", "scannetpp", "--out", out, "--width", 584)
        assert run.returncode == 0, run.stderr

    return built_once("scannetpp", write)


@pytest.fixture(scope="session")
def ok(result):
    """The names of the photos that are ok."""
    return [row["name"] for row in table(result / "dslr/frames.csv") if row["status"] == "ok"]
