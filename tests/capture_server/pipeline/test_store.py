import pytest

from capture_server.pipeline.progress import silent
from capture_server.pipeline.store import StageStore


def test_a_stage_runs_once_for_each_input_and_never_appears_half_done(tmp_path):
    store, runs = StageStore(tmp_path / "stages", silent), []

    def work(out, _):
        runs.append(out)
        (out / "answer").write_text(str(len(runs)))
        if len(runs) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.run("stage", 1, "", 0, work)
    assert not list((tmp_path / "stages").iterdir())
    answers = [(store.run("stage", inputs, "", 0, work) / "answer").read_text() for inputs in (1, 2, 1)]
    assert answers == ["2", "3", "2"]
