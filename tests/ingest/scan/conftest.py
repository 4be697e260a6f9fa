import pytest

from ingest.scan import records, text


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    """So that files of a few hundred points cross the borders of chunks."""
    monkeypatch.setattr(records, "CHUNK_POINTS", 128)
    monkeypatch.setattr(text, "BLOCK_BYTES", 4096)
