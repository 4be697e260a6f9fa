"""PostgreSQL and an S3 server of the tests' own, which they may stop and start."""

import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

from tests.service.harness import Deployment, eventually, free_port


def program(name):
    debians = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *debians]))
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed.")
    return found


class Postgres:
    def __init__(self):
        self._control, self._port = program("pg_ctl"), free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        self._folder = Path(tempfile.mkdtemp(prefix="postgres-"))
        if self._user:
            shutil.chown(self._folder, self._user)
        self.settings = {"database_url": f"postgresql://capture@127.0.0.1:{self._port}/postgres"}

    def __enter__(self):
        self._run("initdb", "-o", "--username=capture --auth=trust --no-sync --encoding=UTF8")
        self.start()
        return self

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("start", "--log=log", "-o", f"-p {self._port} -h 127.0.0.1 -k {self._folder}")

    def stop(self):
        self._run("stop", "--mode=immediate")

    def _run(self, *arguments):
        command = [self._control, *arguments, "--silent", "--pgdata=data"]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True)


@pytest.fixture(params=["sqlite", "postgresql"])
def on_each_database(request, tmp_path):
    """Like `deployment`."""
    with ExitStack() as stack:
        settings = stack.enter_context(Postgres()).settings if request.param == "postgresql" else {}
        yield stack.enter_context(Deployment(tmp_path / "service", **settings))


class Minio:
    def __init__(self, folder):
        self._program, self.folder, self._address = program("minio"), folder, f"127.0.0.1:{free_port()}"
        self.settings = {"s3_url": f"http://{self._address}", "s3_access_key": "capture", "s3_secret_key": "in-tests"}

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        env = {"MINIO_ROOT_USER": "capture", "MINIO_ROOT_PASSWORD": "in-tests", "MINIO_BROWSER": "off"}
        env |= {"MINIO_UPDATE": "off", "HOME": str(self.folder.parent)}
        command = [self._program, "server", "--quiet", "--address", self._address, self.folder]
        self._process = subprocess.Popen(command, env=os.environ | env)
        eventually(self._ready)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def _ready(self):
        assert self._process.poll() is None
        with suppress(httpx.TransportError):
            return httpx.get(f"http://{self._address}/minio/health/cluster").is_success
        return False
