"""The service for tests and benchmarks: as real processes, or inside the caller's own."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import httpx

from capture_server.service.app import create_app
from capture_server.service.catalog.models import Run, Scene, Session
from capture_server.service.catalog.tokens import create_token
from capture_server.service.config import Config
from capture_server.service.context import Service
from capture_server.service.jobs.assets import add_assets
from capture_server.service.jobs.blobs import receive, store
from capture_server.service.operations.runs import submit
from tests.service import inline_jobs

CAPTURE = str(Path(sys.executable).with_name("capture"))
PATIENCE_S = 150
# The server may close an idle connection just as it is reused. Real clients try again; these do not.
NO_REUSE = httpx.Limits(max_keepalive_connections=0)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, patience_s=PATIENCE_S):
    """The condition's first true value."""
    start_s = time.monotonic()
    while not (value := condition()):
        waited_s = time.monotonic() - start_s
        assert waited_s < patience_s, "It never happened."
        time.sleep(min(0.02 + waited_s / 20, 0.2))  # Asking costs processor time too.
    return value


class Deployment:
    """One machine. `settings` are the service's, by their lower-case names."""

    def __init__(self, data, **settings):
        self.settings = {"data": data, "port": free_port(), "mesh": False, "web_processes": 1, "min_free_gb": 0.1}
        self.settings |= settings
        self.data, self.log = data, data.with_suffix(".log")
        self.url = f"http{'s' if 'tls_cert' in settings else ''}://127.0.0.1:{self.settings['port']}"
        self.env = {f"CAPTURE_{name.upper()}": str(value) for name, value in self.settings.items()}
        self.service = Service(Config(**self.settings))
        self.service.catalog.migrate()
        self.tokens = {role: self.token(role) for role in ("upload", "crew", "qa", "admin")}
        self.processes, self._clients = [], []
        self.api = self.client("admin")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        for process in self.processes:
            self.kill(process)
        self.service.catalog.engine.dispose()

    def token(self, role, **options):
        with self.service.catalog.write() as db:
            return create_token(db, f"{role} person", role, **options)[1]

    def client(self, role):
        headers = {"Authorization": f"Bearer {self.tokens[role]}"} if role else {}
        return self._client(f"{self.url}/api/v1", headers)

    def visitor(self):
        """A client of the pages that has only what a browser has: cookies."""
        return self._client(self.url, {"Accept": "text/html"})

    def _client(self, base_url, headers):
        client = httpx.Client(base_url=base_url, headers=headers, timeout=PATIENCE_S, transport=self._transport())
        self._clients.append(client)
        return client

    def _transport(self):
        return httpx.HTTPTransport(limits=NO_REUSE)

    @property
    def crew_env(self):
        """For `capture upload`."""
        state = str(self.data.with_suffix(".state"))
        return {"CAPTURE_URL": self.url, "CAPTURE_TOKEN": self.tokens["crew"], "XDG_STATE_HOME": state}

    def start(self, command="serve", **env):
        """`serve`, `web` or `worker`."""
        with self.log.open("ab") as log:
            process = subprocess.Popen(
                [CAPTURE, command], env=os.environ | self.env | env, stdout=log, stderr=log, process_group=0
            )
        self.processes.append(process)
        if command != "worker":
            eventually(lambda: self._listens(process))
        return process

    def _listens(self, process):
        assert process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/health", verify=False).is_success
        return False

    def kill(self, process):
        """As `kill -9` does, with the processes that it started for itself."""
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def load(self, capture, scene="Room"):
        """Put a capture's files in a new session and submit it, with no HTTP. Returns the run."""
        paths = [path for path in sorted(capture.rglob("*")) if path.is_file()]
        aside = [self.service.storage.path(f"scratch/{number}") for number in range(len(paths))]
        blobs = store(self.service, [receive(to, [path.read_bytes()]) for path, to in zip(paths, aside, strict=True)])
        with self.service.catalog.write() as db:
            place = db.query(Scene).filter_by(name=scene).one_or_none() or Scene(name=scene)
            db.add(session := Session(scene=place, created_by="crew person"))
            db.flush()
            add_assets(
                db, session, {str(p.relative_to(capture)): b for p, b in zip(paths, blobs, strict=True)}, "crew person"
            )
            return submit(db, self.service.config, session, "crew person")

    def load_processed(self, capture, result, scene="Room"):
        """Like `load`, and the run ends at once with a copy of `result`. No worker may be running."""
        run = self.load(capture, scene)
        self.run_jobs("run", result=result)
        self.run_jobs("check")
        return self.run(run.id)

    def lend_stages(self, session_id, result):
        """The session's next run finds the stages of `result` done, and works only on the files that differ."""
        with self.service.catalog.read() as db:
            stages = self.service.storage.path(db.get(Session, session_id).stages_key)
        inline_jobs.link_stages(result, stages)

    def run_jobs(self, *kinds, result=None):
        """Do the queued jobs of these kinds, or of all, in this process, and those that they queue. Returns them.

        With a `result` folder, a run takes a copy of it in place of processing, whatever the session holds.
        """
        return inline_jobs.run_queued(self.service, kinds, result)

    def run(self, run_id):
        with self.service.catalog.read() as db:
            return db.get(Run, run_id)

    def finished(self, run_id):
        eventually(lambda: self.run(run_id).job.state not in ("queued", "running"))
        return self.run(run_id)


class InProcess(Deployment):
    """Its clients call the Flask application directly, and jobs wait for `run_jobs`."""

    @cached_property
    def app(self):
        return create_app(self.service)

    def _transport(self):
        return httpx.WSGITransport(self.app)

    def finished(self, run_id):
        self.run_jobs("run")
        return self.run(run_id)
