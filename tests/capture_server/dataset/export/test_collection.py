"""Scenes add up in one folder."""

import json
import os
import shutil
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from capture_server.client.dataset import mirror
from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.run import ExportInputs, export
from capture_server.dataset.export.undistort import Target, undistort
from capture_server.pipeline.progress import silent
from capture_server.result.publisher import Publisher
from capture_server.result.review import Review
from ingest.findings import InputError
from tests.capture_server.dataset.export.readers import assert_complete, load, table

needs_torch = pytest.mark.skipif(not find_spec("torch") and os.environ.get("CI") != "true", reason="needs mvsplat")
REMOTE = "0123456789"


@pytest.fixture
def add(own_result, scannetpp, ok, tmp_path):
    """Exports the room's first few photos as a scene of `tmp_path / "out"`, and returns its notes."""

    def add(scene_id, format="scannetpp", photos=3, out=tmp_path / "out"):
        inputs = ExportInputs(own_result, Review(excluded_photos=ok[photos:]), scene_id=scene_id)
        return " ".join(
            export(inputs, out, ExportOptions(format=format, width_px=64, depth=False, only="photos")).notes
        )

    return add


def lists_in(out):
    return [(out / f"splits/{name}.txt").read_text().split() for name in ("nvs_sem_train", "nvs_sem_val", "nvs_test")]


def as_first_released(out):
    """Without records, and with the manifest and the marker as they were then."""
    manifest = load(out / "manifest.json")
    del manifest["scenes"], manifest["format"]
    (out / "manifest.json").write_text(json.dumps(manifest))
    (out / ".capture-export").write_text("\0".join(manifest["files"]))
    (out / "frames.csv").write_text(
        "".join(f"{row.rpartition(',')[0]}\n" for row in (out / "frames.csv").read_text().splitlines())
    )
    next(out.glob(".scene-*")).unlink()


@pytest.mark.parametrize("format", ["scannetpp", "nerfstudio", pytest.param("mvsplat", marks=needs_torch)])
def test_a_second_scene_joins_the_first(add, tmp_path, format):
    out = tmp_path / "out"
    add("a", format)
    as_first_released(out)
    lists = {"frames.csv", "train/index.json", "test/index.json", "evaluation_index.json", "splits/nvs_sem_train.txt"}
    first = {name: entry for name, entry in load(out / "manifest.json")["files"].items() if name not in lists}
    notes = add("b", format, photos=4)
    assert "holds 2 scenes: a, b" in notes and "Removed" not in notes
    assert "scene b was replaced" in add("b", format, photos=2)

    assert_complete(out)
    manifest, rows = load(out / "manifest.json"), table(out / "frames.csv")
    assert first.items() < manifest["files"].items() and list(manifest["scenes"]) == ["a", "b"]
    assert [row["scene"] for row in rows] == list("aaabb") and len({row["image"] for row in rows}) >= 4
    if format == "mvsplat":
        import torch

        for split in ("train", "test"):
            index = load(out / split / "index.json")
            assert [key[0] for key in index] == ["a", "b"]
            assert all(torch.load(out / split / chunk)[0]["key"] == key for key, chunk in index.items())
        assert load(out / "evaluation_index.json").keys() == index.keys()
    else:
        assert all((out / row["image"]).exists() for row in rows)
    if format == "scannetpp":
        assert lists_in(out) == [["a", "b"], [], []]
    if format == "nerfstudio":
        frames = load(out / "scenes/b/transforms.json")["frames"]
        assert [(out / "scenes/b" / frame["file_path"]).exists() for frame in frames] == [True, True]


def test_a_users_splits_and_deletions_hold(add, tmp_path):
    out = tmp_path / "out"
    add("a")
    assert "Scene a has the same scan" in add("b")
    (out / "splits/nvs_sem_train.txt").write_text("a\n")
    (out / "splits/nvs_sem_val.txt").write_text("b\n")
    shutil.rmtree(out / "data/a")
    add("b")
    assert lists_in(out) == [[], ["b"], []] and list(load(out / "manifest.json")["scenes"]) == ["b"]
    assert_complete(out)


def test_another_kind_of_export_is_refused(add, result, tmp_path):
    add("a", "nerfstudio")
    for attempt in (lambda: add("b", "colmap"), lambda: undistort(result, tmp_path / "out", Target(64))):
        with pytest.raises(InputError, match=r"another kind \(nerfstudio\)"):
            attempt()
    with pytest.raises(InputError, match="another scene called A"):
        add("A", "nerfstudio")
    assert_complete(tmp_path / "out")


def test_a_crash_while_one_scene_is_put_in_place_costs_no_other(add, tmp_path, monkeypatch):
    add("a")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        place = Publisher.add
        patch.setattr(Publisher, "add", lambda self, files: (place(self, dict(list(files.items())[:9])), 1 / 0))
        add("b")
    assert not (tmp_path / "out/manifest.json").exists()
    assert "Removed what an interrupted export had left: data/b/" in add("c")
    assert lists_in(tmp_path / "out")[0] == ["a", "c"]
    assert_complete(tmp_path / "out")


class Service:
    """Answers as the API does, from an export on disk."""

    def __init__(self, folder):
        self.folder, self.state = folder, "done"

    def call(self, method, url):
        if url != "dataset":
            return load(self.folder / "manifest.json")
        export = {"id": "e", "session_id": "s", "state": self.state, "error": None}
        return {"scenes": [{"id": REMOTE, "type": None, "split": "val", "export": export}] if self.state else []}

    def once(self, method, url, headers):
        first, last = map(int, headers["Range"].removeprefix("bytes=").split("-"))
        return SimpleNamespace(content=(self.folder / url.partition("files/")[2]).read_bytes()[first : last + 1])

    def persistently(self, request):
        return request()


def test_a_dataset_fetched_by_the_first_release_takes_a_local_scene(add, tmp_path):
    out, service = tmp_path / "out", Service(tmp_path / "service")
    add(REMOTE, out=service.folder)
    mirror(service, out, silent)
    (out / ".fetched.json").unlink()
    (out / "manifest.json").write_text(
        json.dumps({"format": "scannetpp", "scenes": load(out / "manifest.json")["scenes"]})
    )
    add("mine")
    assert lists_in(out) == [["mine"], [REMOTE], []] and set(load(out / "manifest.json")["scenes"]) == {"mine", REMOTE}
    assert not mirror(service, out, silent).fetched


def test_fetching_a_dataset_leaves_local_exports_alone(add, tmp_path):
    out, service = tmp_path / "out", Service(tmp_path / "service")
    add(REMOTE, out=service.folder)
    add("mine")
    add("x", "nerfstudio", out=out / "data/abcdef0123")
    local = {path: path.stat().st_ino for path in out.glob("data/**/*.*")}

    outcome = mirror(service, out, silent)
    assert (outcome.fetched, outcome.local) == ([REMOTE], ["mine"]) and lists_in(out) == [["mine"], [REMOTE], []]
    assert set(load(out / "manifest.json")["scenes"]) == {"mine", REMOTE}
    with pytest.raises(InputError, match="another scene called"):
        add(REMOTE)

    service.state = "failed"
    (failure,) = mirror(service, out, silent).failures
    assert "earlier copy stays" in failure and lists_in(out) == [["mine"], [], []]
    assert_complete(out / "data" / REMOTE)

    service.state = None
    assert mirror(service, out, silent).removed == [REMOTE] and not (out / "data" / REMOTE).exists()
    assert {path: path.stat().st_ino for path in out.glob("data/**/*.*")} == local
