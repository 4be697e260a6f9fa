"""A report in a few sentences."""

from capture_server.result.report import Placement, Report

ADVICE = {
    "pass": "The capture is good.",
    "review": "Usable, but look at the warnings before you leave.",
    "fail": "Do not leave yet: the errors need a retake.",
}


def headline(report: Report) -> str:
    if report.verdict == "pass" and report.photos is None:
        return "No fault shows without registration."
    return ADVICE[report.verdict]


def sentences(report: Report) -> list[str]:
    contents = report.contents
    lines = [
        f"{_count(contents.stations, 'scan station')}, {_count(contents.photos, 'photo')} and "
        f"{_count(contents.frames, 'phone frame')} in {_count(contents.recordings, 'recording')}."
    ]
    if report.photos and report.photos.given:
        lines.append(f"Photos: {_placed(report.photos)}.")
    for lens in report.lenses:
        kind, origin = (
            "fisheye" if "FISHEYE" in lens.model else "ordinary",
            "as supplied" if lens.supplied else "recovered",
        )
        lines.append(f"Lens: {kind}, {lens.diagonal_deg:.0f} degrees across the diagonal, {origin}.")
    if report.frames and report.frames.given:
        lines.append(f"Phone frames: {_placed(report.frames)}; {report.frames.over_depth_rule:,} break the depth rule.")
    return lines


def _placed(placement: Placement) -> str:
    accuracy = "" if placement.median_sigma_mm is None else f", typically to {placement.median_sigma_mm:.1f} mm"
    return f"{placement.ok:,} of {placement.given:,} placed{accuracy}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
