import pytest

from capture_server.result import Result
from capture_server.result.folder import claimed, replacing
from capture_server.result.manifest import Manifest
from ingest.findings import InputError

MANIFEST = Manifest(software_version="1", capture="somewhere", sources=[], settings={})


def publish(result, *names):
    with claimed(result), replacing(result, MANIFEST) as draft:
        for name in names:
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_text("ours")


def test_a_new_run_removes_its_own_old_files_and_no_others(tmp_path):
    publish(tmp_path, "dslr/old.jpg")
    (tmp_path / "dslr/notes.txt").write_text("theirs")
    publish(tmp_path, "dslr/new.jpg")
    assert sorted(path.name for path in (tmp_path / "dslr").iterdir()) == ["new.jpg", "notes.txt"]


def test_a_run_that_fails_leaves_the_earlier_result_whole(tmp_path):
    publish(tmp_path, "dslr/old.jpg")
    with pytest.raises(ZeroDivisionError), claimed(tmp_path), replacing(tmp_path, MANIFEST):
        raise ZeroDivisionError
    assert Result(tmp_path).manifest == MANIFEST
    assert (tmp_path / "dslr/old.jpg").exists()


def test_a_folder_in_other_use_is_refused(tmp_path):
    with claimed(tmp_path / "busy"), pytest.raises(InputError, match="Another run"):
        publish(tmp_path / "busy")
    with pytest.raises(InputError, match="is no result"):
        publish(tmp_path)


def test_a_newer_format_is_not_misread(tmp_path):
    (tmp_path / "manifest.json").write_text(MANIFEST.model_copy(update={"format_version": 99}).model_dump_json())
    with pytest.raises(InputError, match="newer version"):
        Result(tmp_path)
