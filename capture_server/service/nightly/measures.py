"""The figures that a report shows: their names, how they are written, and what counts as worse."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import median

from capture_server.service.nightly.entry import Figures

VERDICTS = ("pass", "review", "fail")
Values = Mapping[str, float | None]


@dataclass(frozen=True)
class Measure:
    label: str
    form: str
    scale: float
    """From the stored unit to the one that `form` shows."""
    step: float
    """The least change that is worse, in the stored unit. Negative where less is worse."""
    factor: float = 0
    """And the least ratio."""

    def text(self, value: float | None) -> str:
        if value is None:
            return "\N{EN DASH}"
        if self.form == _PER_CENT and 0 < value < 1:  # One lost photo in 300 must not read as none.
            value = min(max(value, 0.01), 0.99)
        return self.form.format(value * self.scale)

    def is_worse(self, was: float | None, now: float | None) -> bool:
        if was is None or now is None:
            return False
        return round((now - was) / self.step, 6) >= 1 and now >= self.factor * was


_PER_CENT = "{:.0f}%"

# A passer-by or a blurred photo costs a few per cent. Residuals vary by a third from room to room.
MEASURES = {
    "photos_placed_share": Measure("Photos placed", _PER_CENT, 100, -0.05),
    "frames_placed_share": Measure("Frames placed", _PER_CENT, 100, -0.05),
    "frames_flagged_share": Measure("Frames flagged", _PER_CENT, 100, 0.05),
    "depth_diff_m": Measure("Depth difference", "{:.0f} mm", 1000, 0.01, 1.5),
    "photo_residual_px": Measure("Photo residual", "{:.2f} px", 1, 0.1, 1.5),
    "station_residual_mm": Measure("Station residual", "{:.1f} mm", 1, 1, 1.5),
}


def worse_measures(was: Values, now: Values) -> list[str]:
    return [
        f"{measure.label} {measure.text(was[name])} → {measure.text(now[name])}"
        for name, measure in MEASURES.items()
        if name in now and measure.is_worse(was[name], now[name])
    ]


def worsened(was: Figures, now: Figures) -> list[str]:
    verdict = VERDICTS.index(now.verdict) > VERDICTS.index(was.verdict)
    return [f"Verdict {was.verdict} → {now.verdict}"] * verdict + worse_measures(vars(was), vars(now))


def medians(figures: Iterable[Figures | None], names: Iterable[str] = MEASURES) -> dict[str, float | None]:
    rows = [vars(each) for each in figures if each]
    columns = {name: [row[name] for row in rows if row[name] is not None] for name in names}
    return {name: round(median(values), 4) if values else None for name, values in columns.items()}
