"""S3, PostgreSQL and compose, as they are misconfigured and as they misbehave."""

import gc
import json
import os
import shutil
import stat
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

from capture_server.cli import main
from capture_server.service.config import Config
from capture_server.service.jobs.sweeping import CacheCleaner
from capture_server.service.operations.store import require_own_store
from ingest.findings import InputError
from tests.service.harness import InProcess
from tests.service.owned import add, asset_id, finish_erasing, holders
from tests.service.sending import create, new_session, noise
from tests.service.servers import Minio, Postgres, program

COMPOSE = Path(__file__).parents[2] / "compose.yaml"


class KilledError(BaseException):
    """Nothing of the service's handles it, as nothing handles a kill."""


@pytest.fixture(scope="module")
def minio(tmp_path_factory):
    with Minio(tmp_path_factory.mktemp("minio") / "s3") as server:
        yield server


@pytest.fixture
def on_s3(minio, tmp_path):
    """A service with a bucket of its own."""
    with InProcess(tmp_path / "service", **minio.settings, s3_bucket=f"b{os.urandom(6).hex()}") as deployment:
        deployment.service.storage.check()
        yield deployment


def test_a_store_that_asks_to_slow_down_is_tried_again(on_s3, minio):
    turned_away = []

    class Busy(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.command != "GET" and (self.command, self.path) not in turned_away:
                turned_away.append((self.command, self.path))
                answer = httpx.Response(503, headers={"Content-Type": "application/xml"}, text=SLOW_DOWN)
            else:
                url = minio.settings["s3_url"] + self.path
                answer = httpx.request(self.command, url, headers=dict(self.headers), content=body, verify=False)
            self.send_response(answer.status_code)
            for name, value in answer.headers.items():
                if name not in ("transfer-encoding", "content-encoding"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.content)

        do_GET = do_PUT = do_POST = do_DELETE = relay

    content = noise(6 * 2**20)
    with ThreadingHTTPServer(("127.0.0.1", 0), Busy) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        settings = on_s3.settings | {"s3_url": f"http://127.0.0.1:{proxy.server_port}"}
        with InProcess(settings.pop("data"), **settings) as busy:
            session = new_session(busy.api)
            assert add(busy.api, session, "a.e57", content).status_code == 201
        proxy.shutdown()
    assert {"PUT", "POST"} <= {method for method, _ in turned_away}
    shutil.rmtree(on_s3.data / "cache/blobs")
    assert on_s3.api.get(f"assets/{asset_id(on_s3.api, session, 'a.e57')}/content").content == content


SLOW_DOWN = "<Error><Code>SlowDown</Code><Message>Please reduce your request rate.</Message></Error>"


def test_a_result_with_a_long_file_name_is_fetched(on_s3):
    storage, name = on_s3.service.storage, "p" * 250 + ".JPG"
    storage.path(f"sessions/1/result/{name}").write_bytes(b"photo")
    # MinIO keeps an object as a folder of its name, which has the same limit as a file's.
    storage.publish(["sessions/1/result/"])
    storage.delete_local("sessions/1/")
    assert (storage.fetch("sessions/1/result/") / name).read_bytes() == b"photo"


def test_a_key_that_is_refused_is_no_outage(on_s3):
    settings = on_s3.settings | {"s3_access_key": None, "s3_secret_key": None}
    with InProcess(settings.pop("data"), **settings) as refused:
        answer = add(refused.api, new_session(refused.api), "a.JPG", b"photo")
    assert (answer.status_code, "AccessDenied" in answer.text, "CAPTURE_S3_" in answer.text) == (502, True, True)
    assert "Retry-After" not in answer.headers


def test_a_path_in_the_stores_address_is_refused(tmp_path):
    env = {"CAPTURE_S3_URL": "http://127.0.0.1:9/rooms", "CAPTURE_DATA": str(tmp_path)}
    run = CliRunner().invoke(main, ["token", "create", "Ana", "--role", "qa"], env=env)
    assert (run.exit_code, "CAPTURE_S3_BUCKET" in run.stderr) == (2, True)


def test_a_mistyped_bucket_is_refused_until_it_is_adopted(on_s3):
    require_own_store(on_s3.service)
    add(on_s3.api, new_session(on_s3.api), "a.JPG", b"photo").raise_for_status()
    settings = on_s3.settings | {"s3_bucket": on_s3.settings["s3_bucket"] + "x"}
    with InProcess(settings.pop("data"), **settings) as mistyped:
        with pytest.raises(InputError, match="CAPTURE_S3_BUCKET"):
            require_own_store(mistyped.service)
        assert CliRunner().invoke(main, ["store", "adopt"], env=mistyped.env).exit_code == 0
        verified = CliRunner().invoke(main, ["store", "verify"], env=mistyped.env)
        assert (verified.exit_code, "a.JPG" in verified.stdout) == (1, True)


def test_two_machines_cannot_share_a_database_and_keep_a_store_each(tmp_path, capture_command):
    with Postgres() as database, InProcess(tmp_path / "one", **database.settings) as one:
        require_own_store(one.service)
        require_own_store(one.service)
        other = capture_command("worker", env=one.env | {"CAPTURE_DATA": str(tmp_path / "other")})
    assert (other.returncode, "set CAPTURE_S3_URL" in other.stderr) == (2, True)


def test_an_empty_catalog_does_not_take_over_a_full_store(in_process, tmp_path):
    add(in_process.api, new_session(in_process.api), "a.JPG", b"photo").raise_for_status()
    shutil.copytree(in_process.data / "store", tmp_path / "half restored/store")
    with InProcess(tmp_path / "half restored") as other, pytest.raises(InputError, match="another catalog"):
        require_own_store(other.service)


def test_erasure_reaches_unfinished_parts_and_unfinished_copies(on_s3, minio, monkeypatch):
    def killed(*_arguments, **_options):
        raise KilledError

    api, storage, session = on_s3.api, on_s3.service.storage, new_session(on_s3.api)
    small, large = noise(5000, "small"), noise(6 * 2**20, "large")
    add(api, session, "a.JPG", small).raise_for_status()
    with monkeypatch.context() as patched, pytest.raises(KilledError):
        patched.setattr(storage._client, "_complete_multipart_upload", killed)
        add(api, session, "a.e57", large)
    [cached] = [path for path in on_s3.data.glob("cache/blobs/*/*") if path.stat().st_size == len(small)]
    cached.unlink()
    with monkeypatch.context() as patched, pytest.raises(KilledError):
        patched.setattr(Path, "rename", killed)
        patched.setattr("tempfile.TemporaryDirectory.cleanup", lambda folder: folder._finalizer.detach())
        api.get(f"assets/{asset_id(api, session, 'a.JPG')}/content")
    storage.path("sessions/0123/runs/4567/from-before-a-restore.jpg").write_bytes(small)

    secrets, places = [small[:64], large[:64]], (on_s3.data, minio.folder / ".minio.sys/multipart")
    assert len(holders(secrets, *places)) == 4
    api.delete(f"sessions/{session}").raise_for_status()
    finish_erasing(on_s3)
    CacheCleaner(on_s3.service).clean()
    assert holders(secrets, *places, minio.folder / on_s3.settings["s3_bucket"]) == []


def test_a_restored_folder_is_made_private(in_process):
    paths = [in_process.data, in_process.data / "store", in_process.data / "catalog.sqlite"]
    for path in paths:
        path.chmod(0o755)
    with InProcess(in_process.data):
        assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700] * 3


@pytest.mark.filterwarnings("ignore:Unclosed file")  # Werkzeug drops the parts that it had read before the limit.
def test_a_413_names_its_limit(in_process, monkeypatch):
    api, session = in_process.api, new_session(in_process.api)
    monkeypatch.setattr(in_process.service.storage, "room_bytes", lambda: 10**9)
    answers = {
        "16 MiB": add(api, session, "a.e57", bytes(17 * 2**20)),
        "500 parts": api.post(f"sessions/{session}/assets", files=[("a", (f"{n}.png", b"")) for n in range(501)]),
        "16 MiB.": api.post("sessions", json={"scene": "x" * 17 * 2**20}),
        "200,000,000,000 bytes": create(api, session, 10**12, path="a.e57"),
        "500,000,000 bytes": create(api, session, 10**9, path="a.e57"),
    }
    gc.collect()
    assert {limit: (answer.status_code, limit in answer.text) for limit, answer in answers.items()} == dict.fromkeys(
        answers, (413, True)
    )


def test_compose_passes_every_setting_on_and_has_no_anonymous_volume(tmp_path):
    (tmp_path / "settings.toml").touch()
    env = {f"CAPTURE_S3_{name}": "given" for name in ("URL", "ACCESS_KEY", "SECRET_KEY")}
    env |= {"DATABASE_PASSWORD": "p@ss/w:rd#%", "CAPTURE_SETTINGS": str(tmp_path / "settings.toml")}
    command = [program("docker-compose"), "--file", COMPOSE, "config", "--format", "json"]
    services = json.loads(subprocess.check_output(command, env=os.environ | env))["services"]
    set_by_the_image = {"data", "host", "port", "tls_cert", "tls_key"}
    for name in ("web", "worker"):
        given, volumes = services[name]["environment"], services[name]["volumes"]
        assert {f"CAPTURE_{field.upper()}" for field in set(Config.model_fields) - set_by_the_image} <= set(given)
        assert (given["PGPASSWORD"], "p@ss" in given["CAPTURE_DATABASE_URL"]) == (env["DATABASE_PASSWORD"], False)
        sources = {volume["target"]: volume.get("source") for volume in volumes}
        assert sources == {"/data": "cache", given["CAPTURE_SETTINGS"]: env["CAPTURE_SETTINGS"]}
        assert services[name]["platform"] == "linux/amd64"
