import os
import re
import signal
import sqlite3
import ssl
import subprocess
from contextlib import closing

import httpx
import psutil
import pytest

from capture_server.pipeline.process import process
from capture_server.pipeline.settings import Settings
from tests.service.harness import CAPTURE, Deployment, eventually, free_port
from tests.service.processes import assert_same_result, child_of, events, has_ended
from tests.service.sending import (
    address,
    create,
    hashes,
    hashes_of,
    new_session,
    newest_session,
    noise,
    offset_of,
    patch,
    sha256,
    upload,
)
from tests.service.servers import program


def test_the_first_start_prints_a_token_and_the_service_heals_and_stops(tmp_path, capture_command):
    port = free_port()
    arguments = ["serve", "--data", tmp_path / "data", "--port", str(port)]
    with subprocess.Popen([CAPTURE, *arguments], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as serve:
        try:
            secret = re.search(r"cap_\w+", serve.stdout.readline())[0]
            assert f"http://127.0.0.1:{port}" in serve.stdout.readline()
            crew = capture_command("token", "create", "Ana", "--role", "crew", "--data", tmp_path / "data").stdout
            for token, role in ((secret, "admin"), (crew.removesuffix("\n"), "crew")):
                headers = {"Authorization": f"Bearer {token}"}
                assert (
                    httpx.get(f"http://127.0.0.1:{port}/api/v1/me", headers=headers, timeout=600).json()["role"] == role
                )
            for child in psutil.Process(serve.pid).children():
                child.kill()
            eventually(lambda: sum(not has_ended(each) for each in psutil.Process(serve.pid).children()) == 2)
            eventually(lambda: httpx.get(f"http://127.0.0.1:{port}/health/ready", timeout=600).json()["workers"])
            children = psutil.Process(serve.pid).children(recursive=True)
        finally:
            serve.send_signal(signal.SIGKILL)
    eventually(lambda: all(map(has_ended, children)))


def test_bad_settings_are_named(tmp_path, capture_command):
    for env, named in (
        ({"CAPTURE_MIN_FREE_GB": "lots"}, "CAPTURE_MIN_FREE_GB"),
        ({"CAPTURE_DATABASE_URL": f"postgresql://me:hunter2@127.0.0.1:{free_port()}/db"}, "database cannot be reached"),
    ):
        run = capture_command("serve", "--data", tmp_path, env=env)
        assert (run.returncode, named in run.stderr, "hunter2" in run.stderr) == (2, True, False)


def test_https_directly_and_behind_a_proxy(tmp_path, card):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=capture -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([program("openssl"), *making.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    with Deployment(tmp_path / "service", tls_cert=cert, tls_key=key, proxies=1) as deployment:
        deployment.start("web")
        assert "SSL_CERT_FILE" in upload(deployment, card, "--scene", "TLS").stderr
        assert "safe to erase" in upload(deployment, card, "--scene", "TLS", SSL_CERT_FILE=str(cert)).stdout
        trust = ssl.create_default_context(cafile=cert)
        httpx.get(f"{deployment.url}/health", verify=trust, headers={"X-Forwarded-For": "192.0.2.7"})
        assert events(deployment, "request")[-1]["client"] == "192.0.2.7"


def test_a_backup_taken_while_serving_restores(web, card, tmp_path):
    upload(web, card, "--scene", "Backup")
    (restored := tmp_path / "restored").mkdir()
    with closing(sqlite3.connect(web.data / "catalog.sqlite")) as db:
        db.execute("VACUUM INTO ?", [str(restored / "catalog.sqlite")])
    subprocess.run(["cp", "-R", web.data / "store", restored], check=True)
    with Deployment(restored) as deployment:
        deployment.start()
        session = deployment.api.get(f"sessions/{newest_session(deployment.api)}").json()
        assert hashes(deployment.api, session["id"]) == hashes_of(card)
        assert deployment.finished(session["run"]["id"]).verdict == "fail"


def test_uploads_are_refused_before_the_disk_fills(tmp_path, card):
    with Deployment(tmp_path / "service", min_free_gb=1e9) as deployment:
        deployment.start("web")
        assert deployment.api.get(f"{deployment.url}/health/ready").status_code == 507
        run = upload(deployment, card, "--scene", "Full")
    assert (run.returncode, "disk is nearly full" in run.stderr, "safe" in run.stdout) == (2, True, False)


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=100m", "tmpfs", disk]
    if os.geteuid() or subprocess.run(mount, check=False).returncode:
        pytest.skip("Mounting a small disk needs root on Linux.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_loses_nothing_and_the_run_waits(small_disk, coarse, tmp_path):
    content = noise(3_000_000)
    with Deployment(small_disk / "service", min_free_gb=0) as deployment:
        deployment.log = tmp_path / "log"
        parent = deployment.start()
        api, session = deployment.api, new_session(deployment.api, "Other")
        where = address(create(api, session, len(content), path="a.bin"))
        patch(api, where, 0, content[:1000]).raise_for_status()
        run = deployment.load(coarse)
        child = eventually(lambda: child_of(parent, run.id))
        child.suspend()  # Or it may finish before the disk is full.
        with pytest.raises(OSError, match="No space"), (small_disk / "filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(bytes(2**20))
        assert patch(api, where, 1000, content[1000:]).status_code == 507
        child.resume()
        eventually(lambda: [e for e in events(deployment, "job ended") if "disk" in (e["cause"] or "")])
        (small_disk / "filler").unlink()
        assert offset_of(api, where) == 1000
        patch(api, where, 1000, content[1000:]).raise_for_status()
        assert hashes(api, session) == {"a.bin": sha256(content)}
        assert deployment.finished(run.id).job.crashes == 0
        process(coarse, tmp_path / "undisturbed", Settings())
        assert_same_result(api, run.id, tmp_path / "undisturbed")
