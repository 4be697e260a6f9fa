"""The scorecard's rows, the worst of them, and how they are printed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

VERDICTS = ("pass", "review", "fail", "crash")
INSTRUMENTS = ("photos", "frames")

Figures = dict[str, float]
"""By the names of `simulation.score.Poses`, and of `Disagreement` after `halves_`. What is not known is left out."""


@dataclass(frozen=True)
class Row:
    name: str
    verdict: str
    seconds: float = 0
    cpu_seconds: float = 0
    photos: Figures = field(default_factory=dict)
    frames: Figures = field(default_factory=dict)
    findings: list[str] = field(default_factory=list)
    """The codes of the warnings and errors."""
    series: str | None = None
    """Of a simulated room, like `flaws`."""
    flaws: float | None = None

    @property
    def is_trusted(self) -> bool:
        return self.verdict != "crash" and not any(
            figures.get("wrong_but_ok") for figures in (self.photos, self.frames)
        )


def _furthest_from_1(ratios: Sequence[float]) -> float:
    return max(ratios, key=lambda ratio: abs(math.log(ratio)) if ratio else math.inf)


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    decimals: int
    worst: Callable[[Sequence[float]], float]


COLUMNS = (
    Column("placed", "placed", 2, min),
    Column("median_mm", "median", 2, max),
    Column("p95_mm", "p95", 1, max),
    Column("within_3_sigma", "in 3s", 2, min),
    Column("sigma_over_error", "s/err", 2, _furthest_from_1),
    Column("wrong_but_ok", "wrong", 0, max),
    Column("halves_compared", "halved", 0, min),
    Column("halves_sigma_over_error", "s/gap", 2, _furthest_from_1),
)
LEGEND = (
    "Photos, then frames: the share placed; the median and 95th percentile of the error in mm; the share within 3 "
    "sigma;\nsigma over the error; the number that are wrong but ok; the number that are ok in both halves of the "
    "scan,\nand their sigma over the gap between their two poses."
)
CELL_WIDTH = 6


def worst(name: str, rows: Sequence[Row]) -> Row:
    def worst_figures(instrument: str) -> Figures:
        all_figures = [getattr(row, instrument) for row in rows]
        return {
            column.key: column.worst(values)
            for column in COLUMNS
            if (values := [figures[column.key] for figures in all_figures if column.key in figures])
        }

    return Row(
        name=name,
        verdict=max((row.verdict for row in rows), key=VERDICTS.index),
        seconds=max(row.seconds for row in rows),
        cpu_seconds=max(row.cpu_seconds for row in rows),
        photos=worst_figures("photos"),
        frames=worst_figures("frames"),
    )


@dataclass(frozen=True)
class Fall:
    """Of the placed share, from one scale of the flaws to the next."""

    share: float
    instrument: str
    before: str
    after: str


def steepest_fall(rows: Sequence[Row]) -> Fall | None:
    """The rows of a series follow each other."""
    falls = []
    for _, series in groupby((row for row in rows if row.series), lambda row: row.series):
        for before, after in pairwise(sorted(series, key=lambda row: row.flaws)):
            for instrument in INSTRUMENTS:
                shares = [getattr(row, instrument).get("placed") for row in (before, after)]
                if None not in shares:
                    falls.append(Fall(shares[0] - shares[1], instrument, before.name, after.name))
    return max(falls, key=lambda fall: fall.share, default=None)


def heading(name_width: int) -> str:
    titles = [column.title for column in COLUMNS]
    return _line("room".ljust(name_width), ["verdict", "s", "CPU s"], titles, titles)


def line(row: Row, name_width: int) -> str:
    def cells(figures: Figures) -> list[str]:
        return [f"{figures[column.key]:.{column.decimals}f}" if column.key in figures else "-" for column in COLUMNS]

    run = [row.verdict.ljust(len("verdict")), f"{row.seconds:.0f}", f"{row.cpu_seconds:.0f}"]
    return _line(row.name.ljust(name_width), run, cells(row.photos), cells(row.frames))


def _line(name: str, *groups: Sequence[str]) -> str:
    return " | ".join([name, *(" ".join(cell.rjust(CELL_WIDTH) for cell in group) for group in groups)])
