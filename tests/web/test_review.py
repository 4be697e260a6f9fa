from datetime import UTC, datetime

import pytest

from capture_server.result.review import Review


def frames(first, last):
    return {"recording": "iphone", "first": first, "last": last}


@pytest.fixture
def visit(processed):
    return processed.first_run.session_id


@pytest.fixture
def decide(processed, visit):
    client = processed.client("qa")
    return lambda action, **body: client.post(f"/sessions/{visit}/review", json={"action": action, **body})


def test_decisions_are_recorded_with_who_and_when(processed, visit, decide):
    before = datetime.now(UTC)
    assert decide("send_back", note="Film the window\nagain").json()["state"] == "sent_back"
    decide("accept")
    review = processed.client("crew").get(f"/sessions/{visit}/review").json()
    assert review["state"] == "accepted"
    told = [(each["action"], each["note"], each["created_by"]) for each in review["decisions"]]
    assert told == [("send_back", "Film the window\nagain", "qa person"), ("accept", "", "qa person")]
    assert before <= datetime.fromisoformat(review["decisions"][0]["created_at"]) <= datetime.now(UTC)
    assert processed.client("crew").post(f"/sessions/{visit}/review", json={"action": "accept"}).status_code == 403


def test_later_marks_undo_earlier_ones(decide):
    decide("mark_test", photos=["DSC00001.JPG", "DSC00002.JPG", "DSC00003.JPG"])
    decide("unmark_test", photos=["DSC00003.JPG"])
    decide("exclude", photos=["DSC00002.JPG", "DSC00004.JPG"], frames=frames(10, 50))
    decide("exclude", frames=frames(40, 60))
    review = decide("include", photos=["DSC00004.JPG"], frames=frames(20, 45)).json()
    assert Review(**review["marks"]) == Review(
        excluded_photos=["DSC00002.JPG"], test_photos=["DSC00001.JPG"], excluded_frames=[frames(10, 19), frames(46, 60)]
    )
    assert review["state"] == "pending"


def test_what_cannot_be_meant_is_refused_and_not_recorded(processed, visit, decide):
    refused = [
        decide("send_back", note="  "),
        decide("exclude"),
        decide("exclude", photos=["none.jpg"]),
        decide("exclude", frames=frames(5, 4)),
        decide("exclude", frames=frames(0, 10**30)),
        decide("exclude", frames={**frames(0, 1), "recording": "other"}),
        decide("mark_test", frames=frames(0, 1)),
        decide("accept", photos=["DSC00001.JPG"]),
    ]
    assert [answer.status_code for answer in refused] == [422] * len(refused)
    assert decide("accept", run_id="older").status_code == 409
    assert processed.api.get(f"/sessions/{visit}/review").json()["decisions"] == []


def test_a_retake_reopens_the_session_and_marks_follow_their_photos_through_reprocessing(
    processed, room, visit, decide
):
    decide("exclude", photos=["DSC00001.JPG"], frames=frames(3, 9))
    decide("mark_test", photos=["DSC00002.JPG"])
    decide("accept")
    # From a second card, whose numbers start again.
    retake = (room / "capture/dslr/DSC00003.JPG").read_bytes() + b"\0"
    processed.api.post(
        f"/sessions/{visit}/assets", files={"file": ("retake%2FDSC00001.JPG", retake)}
    ).raise_for_status()
    assert processed.api.get(f"/sessions/{visit}/review").json()["state"] == "reopened"
    assert decide("accept").status_code == 409

    processed.finished(processed.api.post(f"/sessions/{visit}/runs").json()["id"])
    review = processed.api.get(f"/sessions/{visit}/review").json()
    assert review["state"] == "reopened"
    assert Review(**review["marks"]) == Review(
        excluded_photos=["dslr/DSC00001.JPG"], test_photos=["DSC00002.JPG"], excluded_frames=[frames(3, 9)]
    )
    assert decide("accept").json()["state"] == "accepted"
