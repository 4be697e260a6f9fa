"""`capture process`, run as a user runs it."""

import resource
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


class ProcessError(Exception):
    """The command gave no verdict."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float


def process(capture: Path, result: Path) -> Cost:
    """From scratch, whatever an earlier run left in `result`."""
    shutil.rmtree(result / ".stages", ignore_errors=True)
    (result / "manifest.json").unlink(missing_ok=True)
    start_s, start_cpu_s = time.perf_counter(), _children_cpu_s()
    command = [sys.executable, "-m", "capture_server.cli", "process", capture, "--out", result]
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode not in (0, 1) or not (result / "manifest.json").exists():
        raise ProcessError(f"capture process {capture} ended with {run.returncode}: {run.stderr.strip()[-2000:]}")
    return Cost(time.perf_counter() - start_s, _children_cpu_s() - start_cpu_s)


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
