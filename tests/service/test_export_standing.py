"""An export is served only while nothing that shapes it has changed."""

from types import SimpleNamespace

import pytest

from capture_server.service.jobs import exporting
from tests.service.owned import add, asset_id, decide, reprocess
from tests.service.sending import new_session

MASKS = ["masks/DSC00001.png", "retake/Masks/DSC00001.png", "masks.zip"]


@pytest.fixture
def session(processed):
    return processed.first_run.session_id


@pytest.fixture
def export(processed, monkeypatch):
    """`export(session)` makes one with no pictures in it, and returns its address."""

    def write(_inputs, out, _options, _progress):
        out.mkdir()
        (out / "manifest.json").write_text("{}")
        return SimpleNamespace(files={}, model_dump=lambda **_: {"splits": [], "notes": []})

    def make(session):
        made = processed.api.post(f"sessions/{session}/exports", json={"format": "colmap"}).raise_for_status()
        processed.run_jobs("export")
        address = f"exports/{made.json()['id']}"
        assert is_served(processed, address)
        return address

    monkeypatch.setattr(exporting, "export", write)
    return make


def is_served(deployment, address):
    answers = [deployment.api.get(f"{address}/{tail}").is_success for tail in ("download", "files/manifest.json")]
    assert answers == [deployment.api.get(address).json().get("current", False)] * 2
    return answers[0]


@pytest.mark.parametrize("path", MASKS)
def test_a_mask_outdates_an_export(processed, session, export, path):
    before = export(session)
    add(processed.api, session, path, b"a mask").raise_for_status()
    assert not is_served(processed, before)
    assert export(session) != before


def test_a_withdrawal_outdates_an_export_and_a_retake_that_waits_does_not(processed, session, export):
    before = export(session)
    add(processed.api, session, "retake/DSC00001.JPG", b"sharper").raise_for_status()
    assert is_served(processed, before)
    processed.api.post(f"assets/{asset_id(processed.api, session, 'dslr/DSC00002.JPG')}/withdraw").raise_for_status()
    assert not is_served(processed, before)


def test_erasing_an_unrelated_photo_brings_no_stale_export_back(processed, session, export, result):
    before = export(session)
    add(processed.api, session, MASKS[0], b"a mask").raise_for_status()
    add(processed.api, session, "unrelated.JPG", b"a photo").raise_for_status()
    reprocess(processed, session, result)
    assert not is_served(processed, before)
    processed.api.delete(f"assets/{asset_id(processed.api, session, 'unrelated.JPG')}").raise_for_status()
    assert not is_served(processed, before)


def test_a_mask_for_a_lent_scan_outdates_the_borrowers_export(processed, session, export, result):
    borrower = new_session(processed.api, "Room")
    add(processed.api, borrower, "DSC00009.JPG", b"a later visit").raise_for_status()
    reprocess(processed, borrower, result)
    before = export(borrower)
    add(processed.api, session, "masks/Station 1.png", b"a mask").raise_for_status()
    assert not is_served(processed, before)


def test_a_mask_reaches_the_dataset_at_once_and_a_crew_cannot_take_it_off_again(processed, session, result):
    def dataset_export():
        return processed.api.post("dataset").json()["scenes"][0]["export"]["id"]

    decide(processed.api, session, "accept").raise_for_status()
    unmasked = dataset_export()
    add(processed.api, session, MASKS[0], b"a mask").raise_for_status()
    assert dataset_export() != unmasked
    reprocess(processed, session, result)
    decide(processed.api, session, "accept").raise_for_status()
    masked = dataset_export()
    processed.client("crew").post(f"assets/{asset_id(processed.api, session, MASKS[0])}/withdraw").raise_for_status()
    assert dataset_export() == masked
