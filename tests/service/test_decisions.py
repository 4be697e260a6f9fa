"""A decision holds for what its maker saw, and what was accepted stays in the dataset."""

import html
import json
import re
import shutil

import pytest

from tests.service.owned import add, asset_id, decide, reprocess
from tests.service.sending import assets


@pytest.fixture
def session(processed):
    return processed.first_run.session_id


@pytest.fixture
def edited(result, tmp_path_factory):
    """`edited(old, new)` is the room's result, with that text replaced in its tables and reports."""

    def edit(old, new):
        folder = tmp_path_factory.mktemp("edited") / "result"
        shutil.copytree(result, folder, ignore=shutil.ignore_patterns(".stages", "surface"))
        for path in [*folder.rglob("*.csv"), *folder.rglob("*.json")]:
            path.write_text(re.sub(old, new, path.read_text(), flags=re.MULTILINE))
        return folder

    return edit


def review(deployment, session):
    return deployment.api.get(f"sessions/{session}/review").json()


def dataset_runs(deployment):
    return [scene["export"]["run_id"] for scene in deployment.api.post("dataset").json()["scenes"]]


def accept_as_the_page_does(deployment, session):
    """Loads the page now, and returns what presses its button later."""
    page = deployment.client("qa").get(f"{deployment.url}/sessions/{session}").text
    body = json.loads(html.unescape(re.search(r"/review\" data-body='([^']*)'", page)[1]))
    return lambda action="accept": decide(deployment.client("qa"), session, action, note="Seen", **body)


def test_a_new_result_needs_its_own_acceptance_and_a_fail_needs_a_reason(processed, session, edited):
    decide(processed.api, session, "accept").raise_for_status()
    failed = reprocess(processed, session, edited('"verdict": "review"', '"verdict": "fail"'))
    assert review(processed, session)["state"] == "reopened"
    assert dataset_runs(processed) == [processed.first_run.id]
    refusal = decide(processed.api, session, "accept")
    assert (refusal.status_code, "note why" in refusal.text) == (422, True)
    decide(processed.api, session, "accept", note="The phone is not needed here").raise_for_status()
    assert dataset_runs(processed) == [failed]


def test_a_page_from_before_a_retake_decides_nothing(processed, session):
    press = accept_as_the_page_does(processed, session)
    add(processed.api, session, "retake.JPG", b"sharper").raise_for_status()
    assert press("send_back").status_code == 409
    assert review(processed, session)["decisions"] == []


def test_a_page_from_before_anothers_decision_decides_nothing(processed, session):
    press = accept_as_the_page_does(processed, session)
    decide(processed.api, session, "send_back", note="A face is in the mirror").raise_for_status()
    refusal = press()
    assert (refusal.status_code, "admin person" in refusal.text) == (409, True)
    assert review(processed, session)["state"] == "sent_back"


def test_a_reviewers_own_other_tab_is_no_conflict(processed, session):
    press = accept_as_the_page_does(processed, session)
    decide(processed.client("qa"), session, "exclude", photos=["DSC00001.JPG"]).raise_for_status()
    assert press().json()["state"] == "accepted"


def test_a_withdrawal_is_recorded_and_leaves_the_accepted_result_in_the_dataset(processed, session, result):
    decide(processed.api, session, "accept").raise_for_status()
    photo = asset_id(processed.api, session, "dslr/DSC00001.JPG")
    withdrawn = processed.client("crew").post(f"assets/{photo}/withdraw").json()
    assert dataset_runs(processed) == [processed.first_run.id]
    assert (withdrawn["retired_by"], review(processed, session)["state"]) == ("crew person", "reopened")
    assert (
        "crew person" in processed.api.get(f"{processed.url}/sessions/{session}").text.partition("Withdrawn files")[2]
    )

    successor = reprocess(processed, session, result)
    decide(processed.api, session, "send_back", note="That photo was needed").raise_for_status()
    assert dataset_runs(processed) == [processed.first_run.id]
    decide(processed.api, session, "accept").raise_for_status()
    assert dataset_runs(processed) == [successor]


@pytest.mark.parametrize("way", ["send_back", "retract", "erase"])
def test_a_room_leaves_the_dataset_by_a_decision_or_an_erasure(processed, session, result, way):
    decide(processed.api, session, "accept").raise_for_status()
    if way != "send_back":
        reprocess(processed, session, result)
    assert dataset_runs(processed) == [processed.first_run.id]
    if way == "erase":
        processed.api.delete(f"assets/{asset_id(processed.api, session, 'dslr/DSC00001.JPG')}").raise_for_status()
    else:
        decide(processed.api, session, way, note="No consent").raise_for_status()
    assert dataset_runs(processed) == []
    assert decide(processed.api, session, "retract", note="Again").status_code == 409


def test_excluded_frames_follow_their_recording_when_it_is_renamed(processed, session, edited):
    frames = {"recording": "iphone", "first": 3, "last": 9}
    decide(processed.api, session, "exclude", frames=frames).raise_for_status()
    reprocess(processed, session, edited(r'^iphone(?=,)|(?<=")iphone(?=")', "takes/first.json"))
    assert review(processed, session)["marks"]["excluded_frames"] == [frames | {"recording": "takes/first.json"}]


@pytest.mark.parametrize("twin", ["dslr/DSC00002.ARW", "second card/DSC00002.ARW"])
def test_an_exclusion_follows_a_photo_to_its_raw_twin(processed, session, edited, twin):
    decide(processed.api, session, "exclude", photos=["DSC00002.JPG"]).raise_for_status()
    add(processed.api, session, twin, b"the same shot").raise_for_status()
    processed.api.delete(f"assets/{assets(processed.api, session)['dslr/DSC00002.JPG']['id']}").raise_for_status()
    with_twin = edited(r"(dslr/)?DSC00002\.JPG", lambda match: twin if match[1] else "DSC00002.ARW")
    reprocess(processed, session, with_twin)
    assert review(processed, session)["marks"]["excluded_photos"] == ["DSC00002.ARW"]
