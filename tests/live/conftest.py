import pytest

from tests.service.harness import Deployment


@pytest.fixture(scope="session")
def live(tmp_path_factory):
    """A running `capture serve`."""
    with Deployment(tmp_path_factory.mktemp("live") / "service") as deployment:
        deployment.start()
        yield deployment
