"""A chart as shapes, for the `chart` macro. Places are in per cent of the plot, from its top left corner."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from pydantic import BaseModel

from ingest.findings import Finding


class Shot(NamedTuple):
    """A photo by its name, or one frame of the recording of that name."""

    name: str
    frame: int | None = None

    def __str__(self) -> str:
        return self.name if self.frame is None else f"{self.name}, frame {self.frame}"

    def is_in(self, finding: Finding) -> bool:
        if self.frame is None:
            return self.name in (finding.photos or ())
        first, last = finding.frames or (0, -1)
        return finding.file == self.name and first <= self.frame <= last


class Band(BaseModel):
    """A column of the plot, from its floor up to `top`."""

    kind: str
    """Its class in the style sheet."""
    left: float
    right: float
    top: float = 0
    title: str = ""
    label: str = ""
    shot: Shot | None = None


class Chart(BaseModel):
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    lines: dict[str, str] = {}
    """SVG path data, by class in the style sheet."""
    bands: list[Band] = []
    rule: tuple[float, str] | None = None
    """A limit, drawn across the plot."""


class Axis(NamedTuple):
    """`start` is the value on the left, or at the top."""

    start: float
    end: float
    unit: str = ""

    def place(self, value: float) -> float:
        return round(min(max(100 * (value - self.start) / (self.end - self.start), 0), 100), 2)

    def ticks(self, most: int = 5) -> list[tuple[float, str]]:
        low, high = sorted((self.start, self.end))
        step = round_up((high - low) / most)
        values = [step * n for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]
        return [(self.place(value), f"{value:g}{self.unit}") for value in values]


def round_up(value: float) -> float:
    """To 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(value))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= value)


def polyline(points: Iterable[Iterable[float]]) -> str:
    """SVG path data. A lone point still draws, as a dot."""
    return "M" + " ".join(f"{x:g},{y:g}" for x, y in points) + "h0"
