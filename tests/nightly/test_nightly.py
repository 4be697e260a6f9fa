import csv
import email
import email.policy
import json
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from benchmarks.nightly import report, visit
from capture_server.service.app import create_app
from capture_server.service.catalog.base import now
from capture_server.service.catalog.models import Job, Session, Upload
from capture_server.service.catalog.nightly import Nightly, NightlyEntry
from capture_server.service.config import Config
from capture_server.service.jobs.assets import add_assets
from capture_server.service.jobs.blobs import receive, store
from capture_server.service.nightly.delivery import send
from capture_server.service.nightly.making import make_due_reports, make_report
from capture_server.service.nightly.schedule import due_at, nights_due, schedule
from capture_server.service.operations.sessions import open_session
from tests.service.harness import InProcess, free_port
from tests.service.servers import on_each_database  # noqa: F401
from tests.web.conftest import browser, tab  # noqa: F401

NASTY = "=cmd()<script>alert(1)</script>\r\nBcc: x@example.org"


def add(deployment, *arguments):
    with deployment.service.catalog.write() as db:
        return visit(db, *arguments)


def test_summer_time_moves_the_hour_and_loses_no_night():
    config = Config(time_zone="Europe/Berlin", nightly_at="02:30")
    for night, hour in [((3, 27), 1), ((3, 28), 1), ((3, 29), 0), ((10, 31), 0), ((11, 1), 1)]:
        assert due_at(config, date(2027, *night)) == datetime(2027, *night, hour, 30, tzinfo=UTC)


def test_missed_nights_are_caught_up_once_each_by_racing_workers(on_each_database):  # noqa: F811
    deployment = on_each_database
    service = deployment.service
    add(deployment, "Old", report(), now() - timedelta(days=3))
    with service.catalog.read() as db:
        nights = nights_due(db, service.config, now())
    assert len(nights) >= 2
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(schedule, [service] * 3))
        list(pool.map(make_due_reports, [SimpleNamespace(service=service)] * 3))
    with service.catalog.read() as db:
        assert db.query(Job).filter_by(kind="nightly").one().due_at <= now()
        made = db.query(Nightly).order_by(Nightly.id).all()
        assert [each.night for each in made][: len(nights)] == nights
        assert ["quiet" in each.headline for each in made[:2]] == [False, True]
        assert db.query(NightlyEntry).count() == 1
        assert not db.query(Job).filter_by(kind="deliver").count()


def test_what_got_worse_is_news_once_and_actions_stay(on_each_database):  # noqa: F811
    deployment = on_each_database
    add(deployment, "Hall", report())
    assert make_report(deployment.service).headline == "1 session came in. Nothing needs action."
    add(deployment, "Hall", report("fail", placed=100))
    crashed = add(deployment, "Crashed", None)
    with deployment.service.catalog.write() as db:
        idle = {"updated_at": now() - timedelta(hours=2), "tus_metadata": "", "created_by": "crew"}
        db.add(Upload(session_id=crashed, path="a.e57", size=9, **idle))
    bad, quiet = make_report(deployment.service), make_report(deployment.service)
    assert bad.worse[0].changes[:2] == ["Verdict pass → fail", "Photos placed 100% → 50%"]
    for each in bad, quiet:
        assert [action.kind for action in each.actions] == ["retake", "failed_run", "stalled_upload"]
    assert quiet.headline.startswith("A quiet night")
    assert not quiet.worse


def test_drift_is_called_out_but_not_noise_nor_another_camera(deployment):
    random = Random(1)
    for n in range(20):
        add(deployment, f"Room {n}", report(zoom=random.gauss(1, 3e-4)))
    add(deployment, "Other camera", report(zoom=1.05, tag="beef"))
    assert not make_report(deployment.service).actions
    moved = add(deployment, "Dropped", report(zoom=1.005))
    [action] = make_report(deployment.service).actions
    assert (action.kind, action.session_id) == ("drifted_lens", moved)


def test_past_reports_need_a_token_and_forget_what_is_erased(on_each_database):  # noqa: F811
    deployment = on_each_database
    gone = add(deployment, "Secret flat", report("fail"))
    add(deployment, "Kept", report())
    make_report(deployment.service)
    client = create_app(deployment.service).test_client()
    admin = {"Authorization": f"Bearer {deployment.tokens['admin']}"}
    paths = ["/nightly/1/", "/nightly/1/report.json", "/nightly/1/sessions.csv", "/api/v1/nightly/1"]
    assert {client.get(path).status_code for path in ["/nightly/", *paths]} == {401}
    assert "2 sessions came in" in client.get("/nightly/", headers=admin).text
    assert all("Secret flat" in client.get(path, headers=admin).text for path in paths)
    assert client.delete(f"/api/v1/sessions/{gone}", headers=admin).status_code == 200
    for text in (client.get(path, headers=admin).text for path in paths):
        assert ("Kept" in text, "Secret flat" in text, gone in text) == (True, False, False)


def test_the_command_processes_with_no_service_running(deployment, capture_command, tmp_path):
    service = deployment.service
    [blob] = store(service, [receive(service.storage.path("scratch/a"), [b"not a photo"])])
    with service.catalog.write() as db:
        add_assets(db, open_session(db, "Forgotten", "crew"), {"dslr/a.jpg": blob}, "crew")
    run = capture_command("nightly", "--out", tmp_path / "out", env=deployment.env)
    assert run.returncode == 0, run.stderr
    with service.catalog.read() as db:
        assert db.query(Session).one().state in ("done", "failed")
    [action] = json.loads((tmp_path / "out/report.json").read_text())["actions"]
    assert action["subject"] == "Forgotten"


def test_the_command_needs_a_service_but_no_session(capture_command, tmp_path):
    data, out = ("--data", tmp_path / "data"), ("--out", tmp_path / "out")
    assert "holds no service" in capture_command("nightly", *data, *out).stderr
    assert capture_command("token", "create", "Ana", "--role", "qa", *data).returncode == 0
    run = capture_command("nightly", *data, *out)
    assert (run.returncode, run.stdout[:13]) == (0, "A quiet night"), run.stderr


@pytest.fixture
def receivers():
    """A webhook and a mail server, each of which turns the first try away."""
    posts, mails = [], []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204 if posts[1:] else 503)
            self.end_headers()

    class Mailbox:
        async def handle_DATA(self, _server, _session, envelope):
            mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK" if mails[1:] else "451 Later"

    smtp = Controller(Mailbox(), "127.0.0.1", free_port(), ready_timeout=120, server_hostname="test")
    smtp.start()
    with HTTPServer(("127.0.0.1", 0), Hook) as web:
        threading.Thread(target=web.serve_forever).start()
        env = {"CAPTURE_WEBHOOK_URL": f"http://127.0.0.1:{web.server_port}/", "CAPTURE_MAIL_TO": "lead@example.org"}
        yield env | {"CAPTURE_SMTP_URL": f"smtp://127.0.0.1:{smtp.port}"}, posts, mails
        web.shutdown()
    smtp.stop()


DETAILS = {"CAPTURE_WEBHOOK_DETAILS": "true"}


def test_the_webhook_gets_counts_and_a_link_and_no_names(in_process, receivers):
    env, posts, _ = receivers
    add(in_process, "12 Elm Street", report("fail"))
    [session] = in_process.api.get("sessions").json()["items"]
    decision = {"action": "send_back", "note": "A passport lies on the desk"}
    in_process.api.post(f"sessions/{session['id']}/review", json=decision).raise_for_status()
    settings = {"webhook_url": env["CAPTURE_WEBHOOK_URL"], "public_url": "https://capture.example.org"}
    with InProcess(in_process.data, **settings) as deployment:
        made = make_report(deployment.service)
        assert send(deployment.service, made.id, "webhook") is None
    assert posts[-1]["url"] == f"https://capture.example.org/nightly/{made.id}/"
    assert (posts[-1]["report"]["new_sessions"], posts[-1]["report"]["verdicts"]["fail"]) == (1, 1)
    assert not [text for text in ("Elm", "passport", "person") if text in json.dumps(posts)]


def test_delivery_is_retried_and_names_stay_text(deployment, capture_command, receivers, tmp_path):
    env, posts, mails = receivers
    add(deployment, NASTY, report("fail"))
    run = capture_command("nightly", "--out", tmp_path / "out", env=deployment.env | env | DETAILS)
    assert run.returncode == 0, run.stderr
    assert (len(posts), len(mails)) == (2, 2)
    assert posts[1]["report"]["actions"][0]["subject"] == NASTY
    assert "cmd" not in str(mails[1].items())
    assert "&lt;script&gt;" in mails[1].get_body(["html"]).get_content()
    with (tmp_path / "out/sessions.csv").open(newline="", encoding="utf-8") as file:
        assert [row["scene"] for row in csv.DictReader(file)] == [f"'{NASTY}"]


def test_the_mail_password_goes_only_over_tls_that_is_trusted(deployment, tmp_path, monkeypatch):
    authority, tls, seen = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")

    class Mailbox:
        async def handle_DATA(self, _server, session, _envelope):
            seen.append(bool(session.ssl))
            return "250 OK"

    def sign_in(*arguments):
        seen.append(arguments[-1].password)
        return AuthResult(success=True)

    options = {"ready_timeout": 120, "server_hostname": "test", "tls_context": tls, "authenticator": sign_in}
    smtp = Controller(Mailbox(), "127.0.0.1", free_port(), **options)
    config = Config(**deployment.settings, smtp_url=f"smtp://me:p%40ss@127.0.0.1:{smtp.port}", mail_to="a@example.org")
    service, made = SimpleNamespace(config=config, catalog=deployment.service.catalog), make_report(deployment.service)
    smtp.start()
    try:
        assert "SSLCertVerificationError" in str(send(service, made.id, "e-mail"))
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
        assert send(service, made.id, "e-mail") is None
    finally:
        smtp.stop()
    assert seen == [b"p@ss", True]


def test_the_page_in_a_browser_at_phone_width(deployment, tab):  # noqa: F811
    add(deployment, NASTY, report("fail"))
    make_report(deployment.service)
    deployment.start("web")
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.set_extra_http_headers({"Authorization": f"Bearer {deployment.tokens['crew']}"})
    tab.goto(f"{deployment.url}/nightly/")
    tab.locator("td.name a").click()
    assert "<script>alert(1)</script>" in tab.locator("#actions").inner_text()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_result_names_its_camera(result):
    camera = json.loads((result / "report.json").read_text())["lenses"][0]["camera"]
    assert (camera["body"], len(camera["setup"])) == ({"model": "ILCE-7M4", "tag": None}, 4)
