"""Uploading from a page of another origin."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.service.harness import eventually
from tests.service.sending import hashes, new_session, sha256

TOP = Path(__file__).parents[2]


@pytest.fixture
def elsewhere(tmp_path):
    """An empty page with tus-js-client beside it. It differs by its port alone, so the browser would send cookies."""
    shutil.copy(TOP / "capture_server/service/web/static/vendor/tus.js", tmp_path)
    (tmp_path / "index.html").write_text('<link rel="icon" href="data:,">')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_documented_snippet_works_with_a_token_and_a_cookie_is_never_enough(signed_in, served, elsewhere):
    session = new_session(served.api, "From elsewhere")
    tab = signed_in("crew", "/upload")
    csrf = tab.locator("meta[name=csrf]").get_attribute("content")
    tab.goto(elsewhere)
    given = {"url": served.url, "session": session, "token": served.tokens["crew"], "csrf": csrf}
    [snippet] = re.findall(r"```js\n(new tus\.Upload.*?)```", (TOP / "docs/api.md").read_text(), re.DOTALL)
    prelude = 'const tus = await import("/tus.js"), file = new File(["A scan"], "room.e57");'
    tab.evaluate(f"async ({{url, session, token}}) => {{ {prelude} {snippet} }}", given)
    assert eventually(lambda: hashes(served.api, session)) == {"scans/room.e57": sha256(b"A scan")}
    assert not tab.errors

    create = """async ([{url, session}, options]) => {
        const tus = {"Tus-Resumable": "1.0.0", "Upload-Length": 0, "Upload-Metadata": "path YQ=="};
        const headers = {...tus, ...options.headers};
        const sent = fetch(`${url}/api/v1/sessions/${session}/uploads`, {...options, method: "POST", headers});
        return sent.then((answer) => answer.status, () => "blocked");
    }"""
    assert tab.evaluate(create, [given, {"headers": {"Authorization": "Bearer wrong"}}]) == 401
    for headers in {}, {"X-CSRF-Token": csrf}:
        assert tab.evaluate(create, [given, {"credentials": "include", "headers": headers}]) == "blocked"
    assert list(hashes(served.api, session)) == ["scans/room.e57"]
    tab.errors.clear()
