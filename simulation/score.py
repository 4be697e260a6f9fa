"""Score a result folder against the truth of a simulated room."""

import argparse
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation
from scipy.stats import spearmanr

from simulation.lens import Lens
from simulation.truth import POSE_COLUMNS, Row, Table, read_table

WRONG_MM, WRONG_DEG = 50.0, 2.0
RULE_M, RULE_MARGIN_M = 0.3, 0.05  # within the margin, either verdict on a frame is fair
DEPTH_AGREEMENT_M = 0.03
EVENT_SLACK_FRAMES = 5
LENS_WIDTH_PX = 1752  # lens errors are stated at this width, so that sizes compare
FAULT_CODES = {
    "blurred_photo",
    "dropped_frames",
    "exposure_changed",
    "frame_count_mismatch",
    "intrinsics_implausible",
    "station_misaligned",
    "stream_offset",
    "timestamp_order",
    "tracking_jump",
    "unreadable_file",
}


@dataclass(frozen=True)
class Poses:
    """Errors are those of the usable rows marked `ok`, and NaN if there are none."""

    usable: int
    """Sharp photos of this room, or frames that clearly pass the depth rule, less those that are not `expected`."""
    placed: float
    """The share of those that are `ok` and right; NaN if there are none."""
    wrong_but_ok: int
    """`ok` though more than 5 cm or 2 degrees off, or from another room."""
    rows_missing: int
    rows_extra: int
    reasons_missing: int
    median_mm: float
    p95_mm: float
    median_deg: float
    p95_deg: float
    within_3_sigma: float
    sigma_over_error: float
    """Root mean square of `sigma_mm` over that of the errors: 1 is honest, less is overconfident."""
    sigma_rank: float
    """Rank correlation of `sigma_mm` with the error."""


@dataclass(frozen=True)
class Photos(Poses):
    blurred_but_ok: int
    lens_px: float
    """95th percentile over the picture."""


@dataclass(frozen=True)
class Frames(Poses):
    over_rule: int
    over_rule_but_ok: int
    depth_diff_within_3cm: float


@dataclass(frozen=True)
class Stations:
    worst_mm: float
    worst_deg: float


@dataclass(frozen=True)
class Findings:
    verdict: str
    missed: list[str]
    false: list[str]
    """Faults that did not happen, or not at the frames named."""
    given: list[str]


@dataclass(frozen=True)
class Score:
    """A part is None if the room has no such instrument."""

    dslr: Photos | None
    iphone: Frames | None
    stations: Stations | None
    findings: Findings


def score(result: Path, truth: Path) -> Score:
    facts, report = (json.loads(path.read_bytes()) for path in (truth / "facts.json", result / "report.json"))
    photos, stations = (read_table(truth / name, "name") for name in ("dslr.csv", "stations.csv"))
    frames = read_table(truth / "iphone.csv", "frame")
    return Score(
        dslr=_photos(result / "dslr", photos, Lens(**facts["lens"])) if photos else None,
        iphone=_frames(read_table(result / "iphone/frames.csv", "frame"), frames) if frames else None,
        stations=_stations(read_table(result / "scans/stations.csv", "name"), stations) if stations else None,
        findings=_findings(report, facts),
    )


def score_poses(result: Path, truth: Path) -> tuple[Poses | None, Poses | None]:
    """Photos and frames alone, which needs no more of the truth than its poses."""
    facts = json.loads((truth / "facts.json").read_bytes())
    wrong_m, wrong_deg = facts.get("wrong_beyond", (WRONG_MM / 1000, WRONG_DEG))
    limits = 1000 * wrong_m, wrong_deg
    photos, frames = read_table(truth / "dslr.csv", "name"), read_table(truth / "iphone.csv", "frame")
    found_photos = read_table(result / "dslr/frames.csv", "name")
    found_frames = read_table(result / "iphone/frames.csv", "frame")
    return (
        _poses(found_photos, photos, _of_kind(photos, "sharp"), *limits) if photos else None,
        _poses(found_frames, frames, _clear(frames), *limits) if frames else None,
    )


def _number(row: Row, column: str) -> float:
    return float(row.get(column) or "nan")


def _error(found: Row, true: Row) -> tuple[float, float]:
    """Millimetres and degrees; infinite where there is no pose, or should be none."""
    a, b = (np.array([_number(row, column) for column in POSE_COLUMNS]) for row in (found, true))
    if true.get("kind") == "foreign" or not (np.isfinite(a).all() and abs(np.linalg.norm(a[3:]) - 1) < 0.01):
        return np.inf, np.inf
    turn = Rotation.from_quat(a[3:]) * Rotation.from_quat(b[3:]).inv()
    return 1000 * float(np.linalg.norm(a[:3] - b[:3])), float(np.degrees(turn.magnitude()))


def _ok(found: Table) -> set[str]:
    return {key for key, row in found.items() if row["status"] == "ok"}


def _expected(true: Table) -> set[str]:
    return {key for key, row in true.items() if row.get("expected") != "0"}


def _of_kind(photos: Table, kind: str) -> set[str]:
    return {key for key, row in photos.items() if row["kind"] == kind}


def _clear(frames: Table) -> set[str]:
    return {key for key, row in frames.items() if _number(row, "depth_diff_m") < RULE_M - RULE_MARGIN_M}


def _poses(
    found: Table, true: Table, good: set[str], wrong_mm: float = WRONG_MM, wrong_deg: float = WRONG_DEG
) -> Poses:
    usable = good & _expected(true)
    errors = {key: _error(found[key], true[key]) for key in _ok(found) & true.keys()}
    right = {key for key, (mm, deg) in errors.items() if mm <= wrong_mm and deg <= wrong_deg}
    measured = [(*errors[key], _number(found[key], "sigma_mm")) for key in sorted(usable & errors.keys())]
    mm, deg, sigma_mm = np.array(measured or [(np.nan, np.nan, np.nan)]).T
    median, p95 = np.percentile([mm, deg], (50, 95), axis=1, method="higher").tolist()
    varied = np.ptp(sigma_mm) > 0 and len(set(mm)) > 1
    return Poses(
        usable=len(usable),
        placed=len(right & usable) / len(usable) if usable else np.nan,
        wrong_but_ok=len(errors) - len(right),
        rows_missing=len(true.keys() - found.keys()),
        rows_extra=len(found.keys() - true.keys()),
        reasons_missing=sum(not found[key].get("reason") for key in found.keys() - _ok(found)),
        median_mm=median[0],
        p95_mm=p95[0],
        median_deg=median[1],
        p95_deg=p95[1],
        within_3_sigma=float(np.mean(mm <= 3 * sigma_mm)),
        sigma_over_error=float(np.linalg.norm(sigma_mm) / np.maximum(np.linalg.norm(mm), 1e-9)),
        sigma_rank=float(spearmanr(sigma_mm, mm).statistic) if varied else np.nan,
    )


def _photos(folder: Path, true: Table, lens: Lens) -> Photos:
    found = read_table(folder / "frames.csv", "name")
    return Photos(
        **asdict(_poses(found, true, _of_kind(true, "sharp"))),
        blurred_but_ok=len(_of_kind(true, "blurred") & _ok(found)),
        lens_px=_lens_error_px(folder / "colmap/cameras.txt", lens),
    )


def _lens_error_px(cameras: Path, true: Lens) -> float:
    lines = cameras.read_text(encoding="utf-8").splitlines() if cameras.exists() else []
    if not (rows := [line.split() for line in lines if line.strip() and not line.startswith("#")]):
        return np.nan
    _, model, width, height, *params = rows[0]
    found = Lens(model, int(width), int(height), tuple(map(float, params)))
    directions = true.bearings(60, 40).reshape(-1, 3).astype(float)
    offsets = found.project(directions) / found.width - true.project(directions) / true.width
    return LENS_WIDTH_PX * float(np.percentile(np.linalg.norm(offsets, axis=1), 95))


def _frames(found: Table, true: Table) -> Frames:
    true_m = {key: _number(row, "depth_diff_m") for key, row in true.items()}
    blocked = {key for key in true if true_m[key] > RULE_M + RULE_MARGIN_M}
    gaps_m = [abs(_number(found.get(key, {}), "depth_diff_m") - true_m[key]) for key in _expected(true)]
    return Frames(
        **asdict(_poses(found, true, _clear(true))),
        over_rule=len(blocked),
        over_rule_but_ok=len(blocked & _ok(found)),
        depth_diff_within_3cm=float(np.mean(np.less(gaps_m, DEPTH_AGREEMENT_M))) if gaps_m else np.nan,
    )


def _stations(found: Table, true: Table) -> Stations:
    return Stations(*np.max([_error(found.get(name, {}), row) for name, row in true.items()], axis=0).tolist())


def _findings(report: dict[str, Any], facts: dict[str, Any]) -> Findings:
    def events(key: str) -> list[tuple[str, int | None]]:
        return [(code, frame) for code, frames in facts.get(key, {}).items() for frame in np.ravel(frames)]

    def tells(finding: dict[str, Any], code: str, frame: int | None) -> bool:
        ends = finding.get("frames") or [np.inf]
        return finding["code"] == code and (
            frame is None or all(abs(end - frame) <= EVENT_SLACK_FRAMES for end in ends)
        )

    given = report["findings"]
    required = events("events_at_frame") + [(code, None) for code in facts["other_findings"]]
    happened = required + events("subtle_events_at_frame")
    return Findings(
        verdict=report["verdict"],
        missed=sorted(code for code, frame in required if not any(tells(finding, code, frame) for finding in given)),
        false=sorted(FAULT_CODES & {f["code"] for f in given if not any(tells(f, *event) for event in happened)}),
        given=sorted({finding["code"] for finding in given}),
    )


def _for_json(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON has no NaN or infinity."""
    return {k: (round(v, 4) if np.isfinite(v) else None) if isinstance(v, float) else v for k, v in fields}


def main() -> None:
    parser = argparse.ArgumentParser("python -m simulation.score", description=__doc__)
    parser.add_argument("result", type=Path, help="written by `capture process`")
    parser.add_argument("truth", type=Path, help="written by `python -m simulation`")
    arguments = parser.parse_args()
    try:
        figures = score(arguments.result, arguments.truth)
    except FileNotFoundError as error:
        parser.exit(2, f"{error.filename} is missing. Give a finished result folder, then the room's truth folder.\n")
    except (OSError, ValueError) as error:
        parser.exit(2, f"{error}\n")
    print(json.dumps(asdict(figures, dict_factory=_for_json), indent=1))


if __name__ == "__main__":
    main()
