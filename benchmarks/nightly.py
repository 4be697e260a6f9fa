"""`capture nightly` over many sessions, processing apart: `python -m benchmarks.nightly [SESSIONS]`."""

import os
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from capture_server.service.catalog import Db
from capture_server.service.catalog.base import new_id, now
from capture_server.service.catalog.models import Job, Run, Session
from capture_server.service.config import Config
from capture_server.service.context import Service
from capture_server.service.operations.sessions import open_session

FISHEYE = [787.5, 788.3, 880.8, 585.6, -0.03, -0.005, -0.002, 0.0002]


def report(verdict: str = "pass", zoom: float = 1, tag: str = "3fa2", placed: int = 200) -> dict[str, Any]:
    """A made-up one, with a floor plan of the usual size."""
    severity = {"pass": "info", "review": "warning", "fail": "error"}[verdict]
    finding = {"code": "depth_mismatch", "severity": severity, "message": "Someone was in the way. Film it again."}
    counts = {"given": 200, "ok": placed, "unreliable": 200 - placed, "unregistered": 0, "median_sigma_mm": 1}
    lens = {"camera_id": 1, "undistorted_camera_id": 2, "model": "OPENCV_FISHEYE", "width": 1752, "height": 1168}
    lens |= {"params": [zoom * FISHEYE[0], zoom * FISHEYE[1], *FISHEYE[2:]], "supplied": False, "diagonal_deg": 170}
    lens["camera"] = {"body": {"model": "ILCE-7M4", "tag": tag}, "lens": {"model": "Fisheye 16 mm"}}
    take = {"name": "iphone", "format": "Stray Scanner", "frames": 200, "width": 1920, "height": 1440}
    plan = {"world_from_plan": [], "up_known": True, "cell_m": 0.05, "rows": ["." * 140] * 120, "stations": []}
    return {
        "verdict": verdict,
        "findings": [finding] * 6,
        "contents": {"stations": 4, "photos": 200, "recordings": 1, "frames": 200},
        "photos": counts | {"median_residual_px": 0.2},
        "frames": counts | {"median_depth_diff_m": 0.012},
        "lenses": [lens],
        "recordings": [take | {"image_lag": 0, "depth_lag": 0}],
        "coverage": {"plan": plan | {"seen_m2": 30, "shadow_m2": 1, "next_station": None}},
    }


def visit(db: Db, scene: str, result: dict[str, Any] | None, at: datetime | None = None, crew: str = "Crew 1") -> str:
    """Adds a run to the scene's one session, whose id it returns. Without a result, the run failed."""
    session: Session = open_session(db, scene, crew, "only")
    run = Run(id=new_id(), session_id=session.id, inputs_sha256="", created_by=crew, created_at=at or now())
    run.report, run.verdict = result, result and result["verdict"]
    db.add(run)
    db.flush()
    ending = {"state": "done"} if result else {"state": "failed", "error": "The work stopped: memory ran out."}
    db.add(Job(id=run.id, kind="run", session_id=session.id, run_id=run.id, finished_at=run.created_at, **ending))
    session.created_at, session.changed_at = min(session.created_at, run.created_at), run.created_at
    session.run_id, session.submitted = run.id, True
    return session.id


def fill(service: Service, sessions: int) -> None:
    """A year of six crews. One session in ten has a retake, and one lens drifts at the end."""
    random = Random(0)
    with service.catalog.write() as db:
        for n in range(sessions):
            at, crew = now() - timedelta(days=365) * (1 - n / sessions), n % 6
            zoom = random.gauss(1, 1e-4) + 0.01 * (crew == 0 and n > sessions - 20)
            for retake in range(1 + (n % 10 == 0)):
                [verdict] = random.choices(["pass", "review", "fail"], [85, 10, 5])
                result = report(verdict, zoom, f"c0d{crew}", random.randint(192, 200) - 90 * (verdict == "fail"))
                visit(db, f"Room {n}", result if n % 199 else None, at + timedelta(minutes=retake), f"Crew {crew}")


def main(sessions: int) -> None:
    with TemporaryDirectory() as folder:
        service = Service(Config(data=Path(folder), database_url=None, s3_url=None))
        service.catalog.migrate()
        fill(service, sessions)
        command = [sys.executable, "-m", "capture_server.cli", "nightly", "--data", folder, "--out", f"{folder}/out"]
        own = {name: value for name, value in os.environ.items() if not name.startswith("CAPTURE_")}
        for night in ("first", "next"):
            started_s, used_s = time.monotonic(), sum(os.times()[2:4])
            subprocess.run(command, check=True, env=own)
            wall_s, cpu_s = time.monotonic() - started_s, sum(os.times()[2:4]) - used_s
            print(f"{sessions:,} sessions, {night} report: {wall_s:.1f} s, {cpu_s:.1f} s of CPU (target: 10 s)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5000)
