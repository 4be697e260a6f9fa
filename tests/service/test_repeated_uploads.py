"""What was erased or withdrawn does not come back when an upload is repeated."""

import json

import pytest

from tests.live.phone import Phone, Take
from tests.service.owned import add, asset_id
from tests.service.sending import address, create, hashes, new_session, noise, patch, sha256, upload

PHOTO = noise(5000, "photo")


def take_out(api, session, path, how):
    asset = asset_id(api, session, path)
    answer = api.delete(f"assets/{asset}") if how == "erased" else api.post(f"assets/{asset}/withdraw")
    return answer.raise_for_status().json()


@pytest.mark.parametrize("how", ["erased", "withdrawn"])
@pytest.mark.parametrize("path", ["a.JPG", "second try/a.JPG"])
def test_no_way_of_uploading_brings_it_back(in_process, how, path):
    api, session = in_process.api, new_session(in_process.api)
    add(api, session, "a.JPG", PHOTO).raise_for_status()
    take_out(api, session, "a.JPG", how)
    offer = api.post(f"sessions/{session}/offers", json={"files": [{"path": path, "sha256": sha256(PHOTO)}]}).json()
    answers = [
        add(api, session, path, PHOTO),
        create(api, session, len(PHOTO), path=path, sha256=sha256(PHOTO)),
        patch(api, address(create(api, session, len(PHOTO), path=path)), 0, PHOTO),
    ]
    batch = api.post(f"sessions/{session}/assets", files=[("a", (path, PHOTO)), ("b", ("b.JPG", b"new"))]).json()
    assert list(hashes(api, session)) == ["b.JPG"]
    assert [(answer.status_code, f"{how} on" in answer.text) for answer in answers] == [(409, True)] * 3
    assert (offer["paths"], offer["refused"]) == ([], batch["refused"])
    assert (offer["refused"][0]["cause"], "admin person" in offer["refused"][0]["detail"]) == (how, True)
    assert api.post(f"sessions/{session}/runs").is_success


def test_each_can_be_undone(in_process):
    api, crew, session = in_process.api, in_process.client("crew"), new_session(in_process.api)
    add(api, session, "a.JPG", PHOTO).raise_for_status()
    asset = take_out(api, session, "a.JPG", "withdrawn")["id"]
    add(api, session, "a.JPG", b"a retake").raise_for_status()
    assert crew.post(f"assets/{asset}/restore").status_code == 409
    take_out(api, session, "a.JPG", "withdrawn")
    assert [crew.post(f"assets/{asset}/restore").status_code for _ in range(2)] == [200, 200]
    assert hashes(api, session) == {"a.JPG": sha256(PHOTO)}

    erasure = take_out(api, session, "a.JPG", "erased")["id"]
    assert crew.post(f"erasures/{erasure}/lift").status_code == 403
    assert api.post(f"erasures/{erasure}/lift").json()["lifted_by"] == "admin person"
    add(crew, session, "a.JPG", PHOTO).raise_for_status()


def test_an_erased_room_is_kept_out_and_another_capture_is_not(in_process):
    api, visit = in_process.api, {"scene": "12 Elm Street", "key": "laptop"}
    session = api.post("sessions", json=visit).json()
    add(api, session["id"], "a.JPG", PHOTO).raise_for_status()
    add(api, session["id"], "confidence/000001.png", b"all high").raise_for_status()
    api.delete(f"scenes/{session['scene']['id']}").raise_for_status()
    assert api.post("sessions", json=visit).status_code == 410
    assert api.get("scenes").json()["total"] == 0
    other = new_session(api, "Another room")
    assert add(api, other, "b.JPG", PHOTO).status_code == 409
    assert add(api, other, "confidence/000001.png", b"all high").status_code == 201


@pytest.mark.parametrize("how", ["erased", "withdrawn"])
def test_a_repeated_stream_is_told(in_process, how):
    api, take = in_process.api, Take(in_process.api, Phone(segments=1))
    session = take.session.removeprefix("sessions/")

    def stream():
        created = api.post(f"{take.session}/streams", json=take.description)
        if created.is_error:
            return created.json()["detail"]
        take.url = f"streams/{created.json()['id']}"
        take.put(0), take.finish(1)
        in_process.run_jobs("join_stream")
        return take.state().get("error")

    assert stream() is None
    take_out(api, session, take.state()["path"], how)
    assert f"{how} on" in (stream() or "")
    assert hashes(api, session) == {}


def test_the_command_says_what_it_left_out(web, card):
    session = json.loads(upload(web, card, "--scene", "Repeated", "--json").stdout)["session"]
    take_out(web.api, session, "DCIM/DSC00001.JPG", "withdrawn")
    take_out(web.api, session, "scans/room.e57", "erased")
    again = upload(web, card, "--scene", "Repeated")
    assert not {"DCIM/DSC00001.JPG", "scans/room.e57"} & set(hashes(web.api, session))
    assert again.returncode == 0, again.stderr
    assert "LEFT OUT: DCIM/DSC00001.JPG was withdrawn" in again.stdout
    assert "LEFT OUT: scans/room.e57 was erased" in again.stdout
    upload(web, card, "--scene", "Repeated", "--restore")
    assert {"DCIM/DSC00001.JPG", "scans/room.e57"} & set(hashes(web.api, session)) == {"DCIM/DSC00001.JPG"}
