import io
import zipfile
from collections import Counter

import numpy as np
import pytest

from capture_server.service.operations.dataset import balanced
from tests.capture_server.dataset.export.readers import (
    assert_complete,
    assert_left_half_hidden,
    half_mask,
    load,
    picture,
    table,
)
from tests.service.owned import add, asset_id, finish_erasing

QUICK = {"format": "nerfstudio", "width_px": 292, "depth": False, "only": "photos"}


@pytest.fixture
def session(deployment, room, own_result, scannetpp):
    """The address of a processed session in a running service. The `scannetpp` export has given its result a mesh."""
    run = deployment.load_processed(room / "capture", own_result)
    deployment.start()
    return f"sessions/{run.session_id}"


def done(deployment, export):
    deployment.run_jobs("export")
    export = deployment.api.get(f"exports/{export['id']}").json()
    assert export["state"] == "done", export
    return export


def test_an_export_obeys_the_review_and_goes_with_the_session(processed, ok, tmp_path):
    deployment, session = processed, f"sessions/{processed.first_run.session_id}"
    api = deployment.client("qa")
    assert deployment.client("crew").post(f"{session}/exports", json=QUICK).status_code == 403
    api.post(f"{session}/review", json={"action": "mark_test", "photos": ok[:2]}).raise_for_status()
    first = done(deployment, api.post(f"{session}/exports", json=QUICK).json())
    assert api.post(f"{session}/exports", json=QUICK).json() == first
    with zipfile.ZipFile(io.BytesIO(api.get(deployment.url + first["download"]).content)) as archive:
        archive.extractall(tmp_path / "zip")
    assert_complete(tmp_path / "zip")
    assert [row["source"] for row in table(tmp_path / "zip/frames.csv") if row["split"] == "test"] == ok[:2]
    assert api.get(f"exports/{first['id']}/files/%2e%2e/%2e%2e/result/report.json").status_code == 404

    api.post(f"{session}/review", json={"action": "exclude", "photos": ok[-1:]}).raise_for_status()
    assert api.get(f"exports/{first['id']}/download").status_code == 409
    second = done(deployment, api.post(f"{session}/exports", json=QUICK).json())
    assert api.get(f"{session}/exports").json()["items"] == [second]
    assert ok[-1] not in api.get(f"exports/{second['id']}/files/frames.csv").text

    deployment.api.delete(session).raise_for_status()
    assert api.get(f"exports/{second['id']}").status_code == 404
    finish_erasing(deployment)
    assert not any(deployment.data.rglob("transforms.json"))


def test_a_mask_and_a_withdrawal_reach_the_next_export_with_no_new_run(processed, ok, tmp_path):
    api, session_id = processed.api, processed.first_run.session_id
    half_mask(tmp_path / "mask.png", (876, 584))
    add(api, session_id, f"Masks/{ok[0]}.png", (tmp_path / "mask.png").read_bytes()).raise_for_status()
    api.post(f"assets/{asset_id(api, session_id, f'dslr/{ok[1]}')}/withdraw").raise_for_status()
    export = api.post(f"sessions/{session_id}/exports", json=QUICK).json()
    processed.run_jobs("export")
    with zipfile.ZipFile(io.BytesIO(api.get(f"exports/{export['id']}/download").content)) as archive:
        archive.extractall(tmp_path / "zip")
    assert [row["source"] for row in table(tmp_path / "zip/frames.csv")] == [ok[0], *ok[2:]]
    frame = load(tmp_path / "zip/transforms.json")["frames"][0]
    assert_left_half_hidden(*(picture(tmp_path / "zip" / frame[key]) for key in ("file_path", "mask_path")))


def test_the_dataset_follows_what_is_accepted(deployment, session, capture_command, tmp_path):
    out, api = tmp_path / "dataset", deployment.client("qa")

    def update():
        run = capture_command(
            "dataset", "--out", out, env=deployment.crew_env | {"CAPTURE_TOKEN": deployment.tokens["qa"]}
        )
        assert run.returncode == 0, run.stderr
        return run.stdout

    assert api.post("dataset").json() == {"scenes": []}
    api.post(f"{session}/review", json={"action": "accept"}).raise_for_status()
    assert "1 train, 0 val, 0 test. 1 fetched" in update()
    (scene,) = api.get("dataset").json()["scenes"]
    assert (out / "splits/nvs_sem_train.txt").read_text().split() == [scene["id"]]
    assert_complete(out / "data" / scene["id"])
    assert (out / "data" / scene["id"] / "dslr/nerfstudio/transforms.json").exists()
    assert "0 fetched" in update() and api.get("dataset").json()["scenes"] == [scene]

    deployment.api.delete(session).raise_for_status()
    assert "1 removed" in update()
    assert not list(out.glob("data/*")) and not (out / "splits/nvs_sem_train.txt").read_text()


def test_splits_are_balanced_overall_and_by_type_however_scenes_arrive():
    rng = np.random.default_rng(0)
    types = rng.choice(["office", "flat", "lab", None], 400, p=[0.5, 0.3, 0.1, 0.1]).tolist()
    types = rng.permutation(np.array(types + [f"rare {n}" for n in range(60)], object)).tolist()
    assigned = []
    for start in range(0, 460, 7):
        assigned += zip(types[start : start + 7], balanced(assigned, types[start : start + 7]), strict=True)
    counts = Counter(split for _, split in assigned)
    assert counts == pytest.approx({"train": 360, "val": 50, "test": 50}, abs=3)
    for kind in ("office", "flat", "lab", None):
        for split in ("val", "test"):
            assert assigned.count((kind, split)) == pytest.approx(types.count(kind) * 50 / 460, abs=3)
