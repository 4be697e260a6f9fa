"""The service's processes: the web server, and the parent that keeps a web server and a worker running."""

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any

import structlog
from flask import Flask
from gunicorn.app.base import BaseApplication
from tenacity import Retrying, stop_after_delay, wait_fixed

from capture_server.service.config import Config
from capture_server.service.context import Service
from capture_server.service.jobs.sweeping import keep_cache_clean
from ingest.findings import InputError

_THREADS = 64
"""For each process. A slow upload holds one for as long as it lasts."""

log = structlog.get_logger(__name__)


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, config: Config, listener: int, create_app: Callable[[Service], Flask]) -> None:
        self._config, self._listener, self._create_app = config, listener, create_app
        super().__init__()

    def load_config(self) -> None:
        config = self._config
        options: dict[str, Any] = {
            "bind": f"fd://{self._listener}",
            "workers": config.web_processes,
            "worker_class": "gthread",
            "threads": _THREADS,
            "keepalive": 30,
            "timeout": 120,
            "graceful_timeout": 3,
            "certfile": config.tls_cert and str(config.tls_cert),
            "keyfile": config.tls_key and str(config.tls_key),
            "control_socket_disable": True,
            "loglevel": "warning",
            "on_starting": lambda _server: _quieten(),
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        service = Service(self._config)
        keep_cache_clean(service)
        return self._create_app(service)


def _quieten() -> None:
    """Gunicorn's complaints about a request quote its path, which can hold a secret."""

    def without_request(record: logging.LogRecord) -> bool:
        if "request" in str(record.msg).lower():
            record.msg, record.args, record.exc_info = "A request was malformed, or broke off", (), None
        return True

    logger = logging.getLogger("gunicorn.error")
    logger.handlers, logger.filters, logger.propagate = [], [without_request], True


def address(config: Config) -> str:
    return f"[{config.host}]:{config.port}" if ":" in config.host else f"{config.host}:{config.port}"


def listen(config: Config) -> int:
    """The listening socket's descriptor. Waits a moment, since a killed server's processes take one to notice."""
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        patiently = Retrying(stop=stop_after_delay(6), wait=wait_fixed(0.2), reraise=True)
        return patiently(socket.create_server, (config.host, config.port), family=family, backlog=2048).detach()
    except OSError as error:
        raise InputError(f"Cannot listen on {address(config)}: {error.strerror}. Give another --port.") from None


def keep_running(listener: int) -> None:
    """Start a web server and a worker, and each again whenever it dies, until told to stop."""
    commands = {"web": f"--inherited-socket={listener}", "worker": "--supervised"}
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())

    def start(command: str) -> subprocess.Popen[bytes]:
        arguments = [sys.executable, "-P", "-m", "capture_server.cli", command, commands[command]]
        return subprocess.Popen(arguments, stdin=subprocess.PIPE, pass_fds=[listener] if command == "web" else [])

    children = {command: start(command) for command in commands}
    while not stop.wait(0.5):
        for command, child in children.items():
            if child.poll() is not None and not stop.wait(0.5):
                log.error("process died", command=command, exit_status=child.returncode)
                children[command] = start(command)
    for child in children.values():
        child.terminate()
    for child in children.values():
        child.wait()


def stop_self() -> None:
    os.kill(os.getpid(), signal.SIGTERM)
