import pytest

from tests.ingest.phone.writers import synthetic


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    return synthetic(tmp_path_factory.mktemp("source"))
