"""The stations as the crew hears of them: figures, findings and a floor plan."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from pydantic import BaseModel

from calibration.scan.alignment import Placed
from calibration.scan.plan import Plan, draw_plan
from calibration.scan.settings import StationSettings
from capture_server.result.coverage import Cell, Coverage, FloorPlan, Spot
from capture_server.result.report import StationReport
from ingest.arrays import Floats
from ingest.findings import Finding, Severity, UnreadableFileError
from ingest.parallel import parallel_map
from ingest.scan.station import Station

Read = TypeVar("Read")

COARSER_THAN_OTHERS = 2.5
"""A scanner's resolutions step by up to 2, so this is more than one step from the crew's usual setting."""
FEWEST_MERGED_POINTS = 10_000
"""A merged cloud has no spacing to judge. With fewer, even a small room's points are about 10 cm apart."""
FULL_TURN_SHARE = 0.9
"""A thinned station, or one that stands at a wall, may lack a few strips."""
LOOK_ALIKE = 0.003
"""About one moved chair, or one other picture on the wall. Scans of an unchanged room differ by a tenth of it."""
_LEFT_OUT = {
    "foreign": (
        "station_left_out",
        "fits no other station and is left out. If it is of this place, add a station between it and the others.",
    ),
    "ambiguous": (
        "station_ambiguous",
        "fits the others in more than one way, as the room looks alike in several directions, and is left out. "
        "Register the stations in the scanner's software, or stand a few objects in the room and scan again.",
    ),
}


class ScanReview(BaseModel):
    figures: list[StationReport]
    coverage: Coverage | None
    """None if no station can be used."""
    findings: list[Finding]


def read_each(stations: Sequence[Station], read: Callable[[Station], Read]) -> tuple[list[Read], list[Finding]]:
    """What `read` makes of the readable stations, and a finding for each of the others."""

    def attempt(station: Station) -> Read | Finding:
        try:
            return read(station)
        except UnreadableFileError as error:
            return error.finding()

    attempts = list(parallel_map(attempt, stations))
    return [each for each in attempts if not isinstance(each, Finding)], [f for f in attempts if isinstance(f, Finding)]


def review_scan(stations: Sequence[Placed], unreadable: Sequence[Finding], settings: StationSettings) -> ScanReview:
    figures, findings = list(map(_figures, stations)), list(unreadable)
    finest_mm = min((each.spacing_mm for each in figures if each.spacing_mm), default=np.inf)
    for station, own in zip(stations, figures, strict=True):
        remarks = [*_placing(station, own, settings), *_geometry(own, finest_mm, settings), *_colour(own, settings)]
        remarks += _limited_sweep(station)
        findings += [
            Finding(code=code, severity=severity, message=f"Station {own.name} {text}", file=own.file)
            for code, severity, text in remarks
        ]
    kept = [station for station in stations if station.kept]
    plan = _floor_plan(draw_plan(kept), kept) if kept else None
    if plan and plan.next_station:
        message = (
            f"{plan.shadow_m2:.1f} m² of the floor lies in scan shadow. One more station {plan.next_station.name} "
            "would see the most of it."
        )
        findings.append(Finding(code="scan_shadow", severity="info", message=message))
    return ScanReview(figures=figures, coverage=Coverage(plan=plan) if plan else None, findings=findings)


def whereabouts(plan: FloorPlan, xyz_m: Floats) -> str:
    """A place in words. The crew knows where it stood the scanner, and not where the world's axes point."""
    place = plan.on_plan(xyz_m)[:2]
    if not plan.stations:
        return f"at {place[0]:.1f} m across and {place[1]:.1f} m up the floor plan"
    apart_m = np.linalg.norm(plan.on_plan(np.array([spot.xyz_m for spot in plan.stations]))[:, :2] - place, axis=1)
    return " and ".join(f"{apart_m[i]:.1f} m from {plan.stations[i].name}" for i in np.argsort(apart_m)[:2])


def _figures(station: Placed) -> StationReport:
    sample = station.sample
    error_m, error_rad = station.error if station.outcome == "corrected" else (None, None)

    def rounded(value: float | None, factor: float = 1) -> float | None:
        return None if value is None else round(factor * value, 3)

    return StationReport(
        name=sample.station.name,
        file=sample.station.file,
        pose="left_out" if station.outcome == "foreign" or station.outcome == "ambiguous" else station.outcome,
        scanner_known=sample.scanner_known,
        points=sample.points,
        spacing_mm=rounded(sample.spacing_rad, 10_000),
        lost_share=rounded(sample.lost_share),
        colour=sample.colour,
        uncoloured_share=rounded(sample.black_share),
        overexposed_share=rounded(sample.white_share),
        colour_offset_deg=rounded(sample.colour_offset.size_rad if sample.colour_offset else None, 180 / np.pi),
        tilt_deg=rounded(np.degrees(np.arccos(min(sample.up[2], 1))) if sample.scanner_known else None),
        overlap=rounded(station.overlap),
        residual_mm=rounded(station.residual_m, 1000),
        error_mm=rounded(error_m, 1000),
        error_deg=rounded(error_rad, 180 / np.pi),
    )


Remarks = Iterator[tuple[str, Severity, str]]


def _placing(station: Placed, own: StationReport, settings: StationSettings) -> Remarks:
    if not station.kept and not own.scanner_known:
        text = (
            "is a merged cloud that cuts through another or lies far from the site, and is left out. Export all parts "
            "in one coordinate system, or as E57 with one entry for each station."
        )
        yield "station_left_out", "warning", text
    elif not station.kept:
        code, text = _LEFT_OUT[station.outcome]
        yield code, "warning", text
    elif own.pose == "corrected":
        text = (
            f"is {own.error_mm:,.1f} mm and {own.error_deg:.2f} degrees off the other stations. Processing corrects "
            "it; check the registration in the scanner's software before the export is used elsewhere."
        )
        yield "station_misaligned", "warning", text
    elif station.contradiction > LOOK_ALIKE:
        text = (
            f"came with no pose and was registered, but {station.contradiction:.1%} of what it shares with another "
            "station differs. Unless something moved between the scans, it may be of a room that only looks the same: "
            "check the floor plan."
        )
        yield "station_unconfirmed", "warning", text
    elif own.pose == "registered":
        yield "station_registered", "info", f"came with no pose, and fits the others to {own.residual_mm or 0:.1f} mm."
    if own.scanner_known and own.overlap is not None and own.overlap < settings.min_overlap:
        text = (
            f"shares only {own.overlap:.0%} of its view with the others, too little to confirm its pose. Add a station "
            "between them, such as in the doorway."
        )
        yield "station_low_overlap", "warning", text
    elif station.apart_m:
        text = (
            f"lies {station.apart_m:.1f} m from the rest of the scan and shares nothing with it. Export all parts in "
            "one coordinate system, and remove any that repeats another or is of another place."
        )
        yield "station_low_overlap", "warning", text


def _geometry(own: StationReport, finest_mm: float, settings: StationSettings) -> Remarks:
    wanted_mm = min(settings.max_spacing_mm, COARSER_THAN_OTHERS * finest_mm)
    if own.spacing_mm and own.spacing_mm > wanted_mm:
        text = (
            f"has points {own.spacing_mm:.0f} mm apart at 10 m, and should have at most {wanted_mm:.0f} mm. Scan or "
            "export it again at a higher resolution."
        )
        yield "station_sparse", "warning", text
    elif not own.scanner_known and own.points < FEWEST_MERGED_POINTS:
        text = f"has too few points to match photos to ({own.points:,}). Export the whole scan, without thinning."
        yield "station_sparse", "warning", text
    if own.lost_share and own.lost_share > settings.max_lost_share:
        text = (
            f"lost {own.lost_share:.0%} of its returns. Clean the scanner's mirror, cover glass and black or shiny "
            "surfaces, and scan it again."
        )
        yield "station_lost_returns", "warning", text
    if own.tilt_deg and own.tilt_deg > settings.max_tilt_deg:
        yield (
            "station_tilted",
            "warning",
            f"stood {own.tilt_deg:.1f} degrees off level. Level the tripod and scan again.",
        )


def _limited_sweep(station: Placed) -> Remarks:
    share = station.sample.turn_share
    if share and share < FULL_TURN_SHARE:
        text = (
            f"covers only about {360 * share:.0f} degrees of a full turn. Unless that was meant, set the scan area to "
            "the full sphere and scan it again."
        )
        yield "station_partial_sweep", "info", text


def _colour(own: StationReport, settings: StationSettings) -> Remarks:
    remedy = "which photos are matched by. Scan with colour on, and apply the pictures before the export."
    if own.colour != "colour":
        yield "station_colour_missing", "warning", f"has no colour, {remedy}"
    elif own.uncoloured_share and own.uncoloured_share > settings.max_bad_colour_share:
        yield (
            "station_colour_missing",
            "warning",
            f"is black in {own.uncoloured_share:.0%} of its points, with no colour, {remedy}",
        )
    if own.overexposed_share and own.overexposed_share > settings.max_bad_colour_share:
        text = (
            f"is overexposed in {own.overexposed_share:.0%} of its points. Close the blinds or turn on the scanner's "
            "HDR, and scan it again."
        )
        yield "station_overexposed", "warning", text
    if own.colour_offset_deg:
        text = (
            f"has its colours {own.colour_offset_deg:.2f} degrees off its geometry, which is "
            f"{2000 * np.radians(own.colour_offset_deg):.0f} mm at 2 m. Processing corrects it. Have the scanner's "
            "camera calibrated at its next service."
        )
        yield "scan_colour_offset", "info", text


def _floor_plan(plan: Plan, stations: Sequence[Placed]) -> FloorPlan:
    shadow = np.zeros_like(plan.seen) if plan.shadow is None else plan.shadow
    kinds = {Cell.WALL: plan.wall, Cell.FURNITURE: plan.furniture, Cell.SEEN: plan.seen, Cell.SHADOW: shadow}
    cells = np.select(list(kinds.values()), [kind.value for kind in kinds], Cell.OUTSIDE.value)
    drawn = FloorPlan(
        world_from_plan=plan.world_from_plan.round(8).tolist(),
        up_known=plan.up_known,
        cell_m=plan.cell_m,
        rows=list(map("".join, cells.tolist())),
        stations=[
            Spot(name=each.sample.station.name, xyz_m=each.world_from_view[:3, 3].round(3).tolist())
            for each in stations
            if each.sample.scanner_known
        ],
        seen_m2=round(plan.seen.sum() * plan.cell_m**2, 2),
        shadow_m2=None if plan.shadow is None else round(shadow.sum() * plan.cell_m**2, 2),
        next_station=None,
    )
    if plan.next_station_m is not None:
        xyz_m = (plan.world_from_plan @ np.r_[plan.next_station_m, 1])[:3]
        drawn.next_station = Spot(name=whereabouts(drawn, xyz_m), xyz_m=xyz_m.round(3).tolist())
    return drawn
