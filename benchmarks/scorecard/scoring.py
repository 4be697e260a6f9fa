"""One capture, processed and scored."""

import json
import math
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from benchmarks.scorecard.halves import Disagreement, check_halves
from benchmarks.scorecard.running import ProcessError, process
from benchmarks.scorecard.table import Figures, Row
from capture_server.result import Result
from capture_server.result.tables import FrameRow, PhotoRow
from simulation.score import Poses, score_poses

NEED_EXACT_TRUTH = ("within_3_sigma", "sigma_over_error", "sigma_rank")


def capture_in(room: Path) -> Path:
    """A room is a capture, or a folder that holds `capture/` and perhaps `truth/`."""
    return room / "capture" if (room / "capture").is_dir() else room


def scored(name: str, room: Path, out: Path, with_halves: bool) -> Row:
    row = Row(name, "crash")
    try:
        row = _whole(name, room, out)
        if with_halves:
            found = check_halves(capture_in(room), Result(out), out.with_name(f"{out.name}-halves"))
            photos, frames = map(_of_halves, found)
            row = replace(row, photos=row.photos | photos, frames=row.frames | frames)
    except ProcessError as error:
        print(error, file=sys.stderr)
        row = replace(row, verdict="crash")
    return row


def _whole(name: str, room: Path, out: Path) -> Row:
    cost = process(capture_in(room), out)
    result, truth = Result(out), room / "truth"
    if truth.is_dir():
        is_coarse = "wrong_beyond" in json.loads((truth / "facts.json").read_bytes())
        photos, frames = (_against_truth(poses, is_coarse) for poses in score_poses(out, truth))
    else:
        photos, frames = _ok_share(result.photos), _ok_share(result.frames)
    findings = sorted({finding.code for finding in result.report.findings if finding.severity != "info"})
    return Row(name, result.report.verdict, cost.seconds, cost.cpu_seconds, photos, frames, findings)


def _against_truth(poses: Poses | None, is_coarse: bool) -> Figures:
    figures = asdict(poses) if poses else {}
    left_out = NEED_EXACT_TRUTH if is_coarse or not math.isfinite(figures.get("median_mm", 0)) else ()
    return {key: value for key, value in figures.items() if math.isfinite(value) and key not in left_out}


def _of_halves(found: Disagreement | None) -> Figures:
    return {f"halves_{key}": value for key, value in asdict(found).items()} if found else {}


def _ok_share(rows: Sequence[PhotoRow | FrameRow]) -> Figures:
    return {"placed": sum(row.status == "ok" for row in rows) / len(rows)} if rows else {}
