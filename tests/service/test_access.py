import json
import re
import socket

import httpx
import pytest

from capture_server.service.api.access import ADMITTED
from capture_server.service.app import create_app
from tests.service.harness import NO_REUSE, eventually


def routes(web):
    app = create_app(web.service)
    for rule in app.url_map.iter_rules():
        for method in rule.methods:
            yield method, rule.rule, getattr(app.view_functions[rule.endpoint], "access", None)


def test_every_route_turns_away_no_token_and_too_low_a_role(web):
    walked = 0
    with httpx.Client(base_url=web.url, limits=NO_REUSE) as client:
        for method, rule, access in routes(web):
            assert access, f"{rule} names no role."
            for role in (None, "upload", "crew", "qa") if access != "anyone" else ():
                if role not in ADMITTED[access]:
                    secret = web.tokens.get(role, "none")
                    path = re.sub("<.*?>", "1", rule.replace("<secret>", secret))
                    response = client.request(
                        method, path, headers={"Authorization": f"Bearer {secret}"} if role else {}
                    )
                    to_sign_in = not role and not rule.startswith("/api/") and response.is_redirect
                    assert to_sign_in or response.status_code == (403 if role else 401), (method, rule, role)
                    walked += 1
    assert walked > 100


def test_only_health_and_signing_in_are_open_and_only_admins_erase(web):
    opened = re.compile(r"\w+ /(health|signin|static/)|OPTIONS /api/v1/(sessions/<id>/uploads|uploads/<id>)$")
    assert all(opened.match(f"{method} {rule}") for method, rule, access in routes(web) if access == "anyone")
    guarded = re.compile("DELETE /api/v1/(scenes|sessions|assets)/<id>$|.* /api/v1/(tokens|erasures)")
    assert {access for method, rule, access in routes(web) if guarded.match(f"{method} {rule}")} == {"admin"}


@pytest.mark.parametrize("ending", ["revoked", "expired"])
def test_a_token_ends(web, ending):
    token = web.api.post(
        "tokens", json={"name": "Ana", "role": "qa", "days": 1 if ending == "revoked" else 1e-9}
    ).json()
    headers = {"Authorization": f"Bearer {token['secret']}"}
    if ending == "revoked":
        assert web.api.get("me", headers=headers).json()["name"] == "Ana"
        web.api.delete(f"tokens/{token['id']}").raise_for_status()
    response = web.api.get("me", headers=headers)
    assert (response.status_code, response.headers["Content-Type"]) == (401, "application/problem+json")


def test_no_secret_is_stored_or_logged(web):
    secret = web.tokens["upload"]
    web.api.get(f"{web.url}/{secret}/upload?token={secret}")
    for request in (f"GET /{secret} x HTTP/9\r\n\r\n", f"GET /{secret} HTTP/1.1\r\n{secret}\r\n\r\n"):
        with socket.create_connection(("127.0.0.1", web.settings["port"])) as connection:
            connection.sendall(request.encode())
            assert connection.recv(100).startswith(b"HTTP/1.1 400")
    eventually(lambda: web.log.read_text().count("malformed") == 2)
    written = b"".join(path.read_bytes() for path in (web.log, *web.data.glob("catalog.*")))
    assert not [secret for secret in web.tokens.values() if secret.encode() in written]
    assert all(json.loads(line)["event"] for line in web.log.read_text().splitlines() if not line.startswith("Serving"))
