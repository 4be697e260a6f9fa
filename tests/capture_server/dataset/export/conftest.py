import shutil

import pytest

from tests.capture_server.dataset.export.readers import Truth


@pytest.fixture(scope="session")
def truth(room):
    return Truth(room)


@pytest.fixture(scope="session")
def own_result(result, tmp_path_factory):
    """A copy that exports may add the mesh to."""
    folder = tmp_path_factory.mktemp("export") / "result"
    shutil.copytree(result, folder, ignore=shutil.ignore_patterns(".stages"))
    return folder


@pytest.fixture(scope="session")
def scannetpp(own_result, capture_command, tmp_path_factory):
    out = tmp_path_factory.mktemp("scannetpp")
    run = capture_command("export", own_result, "--format", "scannetpp", "--out", out, "--width", 584)
    assert run.returncode == 0, run.stderr
    return out
