import re

import pytest
from sqlalchemy import update

from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Token
from capture_server.service.catalog.tokens import create_token


@pytest.fixture
def site(in_process):
    return in_process.visitor()


def csrf_in(response):
    return re.search(r'name="csrf" (?:content|value)="(\w+)"', response.text)[1]


def sign_in(site, secret, **query):
    return site.post("/signin", params=query, data={"token": secret, "csrf": csrf_in(site.get("/signin"))})


def test_a_visitor_is_sent_to_sign_in_and_then_back(site, in_process):
    asked = site.get("/?verdict=fail", follow_redirects=True)
    assert asked.url.path == "/signin"
    answer = sign_in(site, in_process.tokens["crew"], **asked.url.params)
    assert answer.headers["Location"] == "/?verdict=fail"
    assert "HttpOnly" in answer.headers["Set-Cookie"] and "SameSite=Lax" in answer.headers["Set-Cookie"]
    page = site.get("/")
    assert page.status_code == 200 and in_process.tokens["crew"] not in page.text


@pytest.mark.parametrize(
    "wanted", ["//other.invalid", "/\\other.invalid", "/\t/other.invalid", "https://other.invalid"]
)
def test_signing_in_never_leads_off_the_site(site, in_process, wanted):
    assert re.match(r"/\w", sign_in(site, in_process.tokens["crew"], next=wanted).headers["Location"])


def test_wrong_and_upload_only_tokens_are_told_so(site, in_process):
    for secret in "cap_wrong", "", in_process.tokens["upload"]:
        answer = sign_in(site, secret)
        assert answer.status_code == 401 and "Ask an admin" in answer.text
        assert "capture_token" not in site.cookies


def test_a_cookie_changes_nothing_without_the_pages_csrf_token(site, in_process):
    assert site.post("/signin", data={"token": in_process.tokens["qa"]}).status_code == 403
    sign_in(site, in_process.tokens["qa"])
    scene, csrf = {"name": "By cookie"}, csrf_in(site.get("/"))
    assert site.post("/api/v1/scenes", json=scene).status_code == 403
    assert site.post("/api/v1/scenes", json=scene, headers={"X-CSRF-Token": csrf[::-1]}).status_code == 403
    assert site.post("/signout").status_code == 403
    assert site.post("/api/v1/scenes", json=scene, headers={"X-CSRF-Token": csrf}).status_code == 201
    site.post("/signout", data={"csrf": csrf})
    assert site.get("/").status_code == 303


def test_revoking_a_token_signs_its_browsers_out(site, in_process):
    with in_process.service.catalog.write() as db:
        token, secret = create_token(db, "leaver", "qa")
    sign_in(site, secret)
    assert site.get("/").status_code == 200
    with in_process.service.catalog.write() as db:
        db.execute(update(Token).where(Token.id == token.id).values(revoked_at=now()))
    assert site.get("/").status_code == 303


def test_errors_are_pages_for_browsers_and_json_for_programs(site, processed):
    sign_in(site, processed.tokens["crew"])
    frame = f"/sessions/{processed.first_run.session_id}/frame"
    for path in "/sessions/none", f"{frame}?photo=none", f"{frame}?recording=iphone&frame=-1", "/nowhere":
        page = site.get(path)
        assert (page.status_code, page.headers["Content-Type"]) == (404, "text/html; charset=utf-8")
        assert site.get(path, headers={"Accept": "*/*"}).json()["status"] == 404
    assert site.get("/?page=0").status_code == 422
