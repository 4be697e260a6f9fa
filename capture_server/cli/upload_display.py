"""What the crew sees while it uploads."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rich import progress
from rich.console import Console

from capture_server.cli.display import INTERRUPTED, printable
from ingest.findings import Finding


class Screen:
    def __init__(self, bars: progress.Progress, size: int, as_json: bool) -> None:
        self._bars, self._as_json = bars, as_json
        self._bytes, self._run = bars.add_task("Uploading", total=size), bars.add_task("", visible=False, total=None)
        self._told: set[object] = set()
        self._cause = ""

    def say(self, *lines: str) -> None:
        for line in lines:
            print(printable(line).encode(errors="replace").decode(), file=sys.stderr if self._as_json else sys.stdout)
        sys.stdout.flush()

    def waiting(self, cause: str) -> None:
        if bool(cause) != bool(self._cause):
            print(printable(cause) or "The service answers again.", file=sys.stderr)
        self._cause = cause

    def sent(self, size: int) -> None:
        self._bars.advance(self._bytes, size)

    def found(self, finding: Finding) -> None:
        self._once(f"{finding.severity}: {finding.message}")

    def run_changed(self, run: dict[str, Any]) -> None:
        job = run["job"]
        share = next((f" {task['share']:.0%}" for task in job["tasks"] if task["title"] == job["stage"]), "")
        stage = printable(job["stage"] or "Waiting for a worker") + share
        self._bars.update(self._run, description=stage, visible=job["state"] in ("queued", "running"))
        if job["error"] and job["state"] == "running":
            self._once(job["error"])
        if run["verdict"] and not self._bars.tasks[self._bytes].finished:
            self._once(f"The verdict is {run['verdict'].upper()}. The RAW files are still on their way.")

    def held_up(self, cause: str) -> None:
        self._once(cause)

    def _once(self, line: str) -> None:
        if line not in self._told:
            self._told.add(line)
            self.say(line)


class _OfBytes(progress.ProgressColumn):
    def __init__(self, column: progress.ProgressColumn) -> None:
        super().__init__()
        self._column = column

    def render(self, task: progress.Task) -> Any:
        return self._column.render(task) if task.total else ""


@contextmanager
def watching(size: int, as_json: bool) -> Iterator[Screen]:
    figures = progress.DownloadColumn(), progress.TransferSpeedColumn(), progress.TimeRemainingColumn()
    columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn(), *map(_OfBytes, figures)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell starts background commands with it ignored.
    try:
        with progress.Progress(*columns, console=Console(stderr=True), redirect_stdout=sys.stdout.isatty()) as bars:
            yield Screen(bars, size, as_json)
    except KeyboardInterrupt:
        print("Stopped. Run the same command again to carry on.", file=sys.stderr, flush=True)
        os._exit(INTERRUPTED)  # Requests under way would hold it up, and the server keeps what they sent.
