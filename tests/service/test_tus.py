import base64
import hashlib
import io
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from tusclient.client import TusClient

from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Upload
from capture_server.service.jobs.sweeping import sweep
from capture_server.service.jobs.uploads import expire_uploads
from tests.service.harness import eventually
from tests.service.sending import TUS, address, create, hashes, new_session, noise, offset_of, patch, send, sha256

CONTENT = noise(300_000)


@pytest.fixture
def api(web):
    return web.client("crew")


@pytest.fixture
def session(api):
    return new_session(api)


@pytest.fixture
def upload(api, session):
    return address(create(api, session, len(CONTENT), filename="room.e57"))


def half_a_patch(web, upload, content, extra=""):
    connection = socket.create_connection(("127.0.0.1", web.settings["port"]))
    connection.sendall(
        f"PATCH /api/v1/{upload} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {web.tokens['crew']}\r\n{extra}"
        "Tus-Resumable: 1.0.0\r\nContent-Type: application/offset+octet-stream\r\nUpload-Offset: 0\r\n"
        f"Content-Length: {len(CONTENT)}\r\n\r\n".encode()
        + content
    )
    return connection


def test_tuspy_uploads_and_resumes(web, api, session):
    headers = {"Authorization": f"Bearer {web.tokens['crew']}"}
    client = TusClient(f"{web.url}/api/v1/sessions/{session}/uploads", headers=headers)
    options = {"chunk_size": 70_000, "upload_checksum": True, "metadata": {"filename": "k\u00fcche.e57"}}
    first = client.uploader(file_stream=io.BytesIO(CONTENT), **options)
    first.upload(stop_at=140_000)
    second = client.uploader(file_stream=io.BytesIO(CONTENT), url=first.url, **options)
    assert second.offset == 140_000
    second.upload()
    assert hashes(api, session) == {"k\u00fcche.e57": sha256(CONTENT)}


def test_head_and_options_say_what_clients_need(api, session, upload):
    head, options = api.head(upload, headers=TUS).headers, api.options(f"sessions/{session}/uploads").headers
    assert (head["Upload-Length"], head["Upload-Offset"], head["Cache-Control"]) == ("300000", "0", "no-store")
    assert (head["Upload-Metadata"], head["Tus-Resumable"]) == ("filename cm9vbS5lNTc=", "1.0.0")
    assert head["Upload-Expires"].endswith("GMT")
    assert {"creation", "checksum", "termination", "expiration"} <= set(options["Tus-Extension"].split(","))
    assert "sha1" in options["Tus-Checksum-Algorithm"]


@pytest.mark.parametrize(
    ("headers", "content", "status"),
    [
        ({"Upload-Offset": "5"}, b"x", 409),
        ({"Upload-Offset": "-1"}, b"x", 400),
        ({"Content-Type": "text/plain"}, b"x", 415),
        ({"Tus-Resumable": "0.2.2"}, b"x", 412),
        ({"Upload-Checksum": "sha1 AAAA"}, b"x", 460),
        ({"Upload-Checksum": "crc32 AAAA"}, b"x", 400),
        ({}, CONTENT + b"x", 413),
    ],
    ids=range(7),
)
def test_a_refused_patch_changes_nothing_and_states_no_offset(api, upload, headers, content, status):
    response = patch(api, upload, 0, content, **headers)
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert "Upload-Offset" not in response.headers
    assert offset_of(api, upload) == 0


@pytest.mark.parametrize("path", ["../x", "a//b", "a/./b", "x\n", "a/" * 400 + "b", "n" * 256])
def test_a_path_stays_inside_the_session(api, session, path):
    assert create(api, session, 1, path=path).status_code == 422


def test_a_name_cannot_be_both_file_and_folder(api, session):
    send(api, session, "a/b", b"1")
    assert [create(api, session, 1, path=path).status_code for path in ("a", "a/b/c", "a/c")] == [422, 422, 201]


def test_an_empty_file_is_complete_at_once(api, session):
    assert create(api, session, 0, path="empty").headers["Upload-Offset"] == "0"
    assert hashes(api, session) == {"empty": sha256(b"")}


def test_a_wrong_hash_makes_no_asset(api, session):
    upload = address(create(api, session, 3, path="a", sha256=sha256(b"abc")))
    assert patch(api, upload, 0, b"abd").status_code == 460
    assert api.head(upload, headers=TUS).status_code == 410
    assert hashes(api, session) == {}


def test_the_method_can_be_overridden_and_the_length_left_open(api, session, upload):
    headers = {"Content-Type": "application/offset+octet-stream", "Upload-Offset": "0"}
    response = api.post(upload, headers=TUS | headers | {"X-HTTP-Method-Override": "PATCH"}, content=iter([CONTENT]))
    assert (response.status_code, offset_of(api, upload)) == (204, len(CONTENT))
    assert hashes(api, session) == {"room.e57": sha256(CONTENT)}


def test_a_broken_request_keeps_its_bytes(web, api, session, upload):
    half_a_patch(web, upload, CONTENT[:123_457]).close()
    assert eventually(lambda: offset_of(api, upload)) == 123_457
    patch(api, upload, 123_457, CONTENT[123_457:]).raise_for_status()
    assert hashes(api, session) == {"room.e57": sha256(CONTENT)}


def test_a_stalled_request_gives_its_thread_back(web, api, upload):
    with half_a_patch(web, upload, CONTENT[:100_000]) as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 400")
    assert 80_000 < offset_of(api, upload) <= 100_000


def test_a_broken_request_with_a_checksum_keeps_nothing(web, api, upload):
    checksum = base64.b64encode(hashlib.sha1(CONTENT).digest()).decode()
    with half_a_patch(web, upload, CONTENT[:100_000], f"Upload-Checksum: sha1 {checksum}\r\n") as connection:
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(100).startswith(b"HTTP/1.1 460")
    assert offset_of(api, upload) == 0


def test_of_rival_requests_one_wins(api, session, upload):
    with ThreadPoolExecutor(6) as pool:
        statuses = list(pool.map(lambda seed: patch(api, upload, 0, noise(1000, seed)).status_code, range(6)))
    assert sorted(statuses) == [204] + [409] * 5
    patch(api, upload, 1000, CONTENT[1000:]).raise_for_status()
    assert hashes(api, session) == {"room.e57": sha256(noise(1000, statuses.index(204)) + CONTENT[1000:])}


@pytest.mark.parametrize("ending", ["termination", "expiration"])
def test_an_ended_upload_leaves_no_bytes(web, api, session, upload, ending):
    patch(api, upload, 0, CONTENT[:10]).raise_for_status()
    assert "room.e57" in api.post(f"sessions/{session}/runs").json()["detail"]
    if ending == "termination":
        assert api.delete(upload, headers=TUS).status_code == 204
    else:
        with web.service.catalog.write() as db:
            db.get(Upload, upload.rpartition("/")[2]).updated_at = now() - timedelta(days=15)
        assert api.head(upload, headers=TUS).status_code == 410
        expire_uploads(web.service)
    assert api.head(upload, headers=TUS).status_code == 404
    sweep(web.service)
    assert not list(web.data.glob(f"store/sessions/{session}/uploads/*"))


def test_an_upload_whose_part_is_missing_after_a_restore_must_start_again(web, api, session, upload):
    patch(api, upload, 0, CONTENT[:10]).raise_for_status()
    next(web.data.glob(f"store/sessions/{session}/uploads/*/*")).unlink()
    assert patch(api, upload, 10, CONTENT[10:]).status_code == 410
    assert api.head(upload, headers=TUS).status_code == 410


def test_a_file_past_the_limit_is_refused_at_once(api, session):
    assert create(api, session, 10**15, path="a").status_code == 413
