"""After an erasure, no byte that the service holds gives away what was erased."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from capture_server.service.jobs.blobs import receive, store
from capture_server.service.nightly.making import make_report
from tests.service.harness import InProcess
from tests.service.owned import add, asset_id, decide, finish_erasing, holders, reprocess
from tests.service.sending import address, create, new_session, noise, patch

SCENE, NAME, CONTENT = "12 Elm Street", "passport-of-the-tenant", noise(5000, "passport")
SECRETS = [SCENE.encode(), NAME.encode(), CONTENT[:64]]


def erase_scene(deployment):
    [scene] = deployment.api.get("scenes", params={"name": SCENE}).json()["items"]
    deployment.api.delete(f"scenes/{scene['id']}").raise_for_status()
    finish_erasing(deployment)


def killed_before_it_was_entered(deployment, content):
    """The store has the bytes, and the catalog never heard that they arrived."""
    store(deployment.service, [receive(deployment.service.storage.path("arriving"), [content])])


def test_a_scene(in_process, room, result):
    api, session = in_process.api, in_process.load_processed(room / "capture", result, SCENE).session_id
    add(api, session, f"{NAME}.txt", CONTENT).raise_for_status()
    patch(api, address(create(api, session, 10**6, path=f"{NAME}.JPG")), 0, CONTENT).raise_for_status()
    killed_before_it_was_entered(in_process, CONTENT + b"and more")
    decide(api, session, "send_back", note=f"Hide the {NAME}").raise_for_status()
    make_report(in_process.service)
    add(api, kept := new_session(api, "Another room"), "kept.JPG", b"kept").raise_for_status()
    secrets = [*SECRETS, (room / "capture/dslr/DSC00001.JPG").read_bytes()[-64:], b"DSC00001"]
    assert {secret for _, secret in holders(secrets, in_process.data)} == {secret[:30] for secret in secrets}
    erase_scene(in_process)
    assert holders(secrets, in_process.data) == []
    assert api.get(f"assets/{asset_id(api, kept, 'kept.JPG')}/content").content == b"kept"


def test_one_photo(processed, result, tmp_path):
    api, session = processed.api, processed.first_run.session_id
    shutil.copytree(result, tmp_path / "with", ignore=shutil.ignore_patterns(".stages"))
    for path in [*tmp_path.glob("with/**/*.csv"), *tmp_path.glob("with/*.json")]:
        path.write_text(path.read_text().replace("DSC00003", NAME))
    add(api, session, f"dslr/{NAME}.JPG", CONTENT).raise_for_status()
    reprocess(processed, session, tmp_path / "with")
    decide(api, session, "exclude", photos=[f"{NAME}.JPG"]).raise_for_status()
    patch(api, address(create(api, session, 10**6, path=f"dslr/{NAME}.JPG")), 0, CONTENT).raise_for_status()
    killed_before_it_was_entered(processed, CONTENT)
    make_report(processed.service)
    api.delete(f"assets/{asset_id(api, session, f'dslr/{NAME}.JPG')}").raise_for_status()
    finish_erasing(processed)
    assert holders(SECRETS, processed.data) == []
    assert api.get(f"runs/{processed.first_run.id}/files/report.html").is_success


def test_what_a_restored_store_holds_and_its_catalog_does_not_know(in_process, tmp_path):
    session = new_session(in_process.api, SCENE)
    (tmp_path / "restored").mkdir()
    with closing(sqlite3.connect(in_process.data / "catalog.sqlite")) as db:
        db.execute("VACUUM INTO ?", [str(tmp_path / "restored/catalog.sqlite")])
    add(in_process.api, session, f"{NAME}.JPG", CONTENT).raise_for_status()
    later = new_session(in_process.api, SCENE)
    patch(in_process.api, address(create(in_process.api, later, 10**6, path="a.JPG")), 0, CONTENT).raise_for_status()
    shutil.copytree(in_process.data / "store", tmp_path / "restored/store")
    with InProcess(tmp_path / "restored") as restored:
        erase_scene(restored)
        assert holders(SECRETS, restored.data) == []


def test_an_upload_that_an_erasure_overtakes_is_sent_again_and_not_lost(in_process, monkeypatch):
    api, session = in_process.api, new_session(in_process.api)
    add(api, session, "erased.JPG", CONTENT).raise_for_status()
    publish, erased = in_process.service.storage.publish, asset_id(api, session, "erased.JPG")

    def publish_and_erase(keys):
        publish(keys)
        monkeypatch.undo()
        api.delete(f"assets/{erased}").raise_for_status()
        finish_erasing(in_process)

    monkeypatch.setattr(in_process.service.storage, "publish", publish_and_erase)
    assert [add(api, session, "kept.JPG", b"kept").status_code for _ in range(2)] == [503, 201]
    finish_erasing(in_process)
    assert api.get(f"assets/{asset_id(api, session, 'kept.JPG')}/content").content == b"kept"


@pytest.mark.parametrize("fault", ["open(name)", "raise ValueError(name)"])
def test_the_log_holds_no_name(fault):
    code = f"""
import logging, os, sys, structlog
from capture_server.service.logs import log_as_json, take_standard_error
name = sys.argv[1]
log_as_json(take_standard_error())
os.write(2, name.encode())
logging.getLogger("urllib3").warning("Retrying %s", name)
try:
    {fault}
except Exception as error:
    structlog.get_logger("capture_server").error("job raised", exc_info=error)
"""
    log = subprocess.run([sys.executable, "-c", code, NAME], capture_output=True, text=True, check=True).stderr
    assert (NAME in log, "Retrying" in log, "line 9" in log, "Error" in log) == (False, True, True, True)
