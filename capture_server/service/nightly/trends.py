"""How each lens, camera and phone has been doing."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Literal

from pydantic import BaseModel

from capture_server.service.nightly.devices import Identity, body_of, grouped, lens_of, phone_of
from capture_server.service.nightly.entry import Drift, Entry
from capture_server.service.nightly.measures import medians, worse_measures

Kind = Literal["lens", "camera", "phone"]

KINDS: dict[Kind, tuple[Callable[[Entry], Identity | None], tuple[str, ...]]] = {
    "lens": (lens_of, ("photo_residual_px",)),
    "camera": (body_of, ("photo_residual_px", "photos_placed_share")),
    "phone": (phone_of, ("depth_diff_m", "frames_flagged_share")),
}
"""How to tell one from another, and the measures that speak of it. The first is the one that is drawn."""
RECENT, SHOWN = 5, 30
"""The median of the last few sessions, which one bad room does not move, is set against the rest of those shown."""
LEAST_EARLIER = 3
RETIRED_AFTER = timedelta(days=90)


class Drifted(Drift):
    """The figures are the newest session's."""

    sessions: int
    """How many in a row, up to the newest."""
    first_session_id: str
    since: datetime
    news_at: datetime
    """When a report first saw it."""


class Trend(BaseModel):
    kind: Kind
    name: str
    detail: str
    sessions: int
    last_at: datetime
    recent: dict[str, float | None]
    earlier: dict[str, float | None] | None
    worse: list[str]
    series: list[float]
    """Oldest first. For a lens, how far its calibration had moved; for the others, their first measure."""
    drift: Drift | None
    """Of a lens's newest session that could be judged."""
    drifted: Drifted | None


def trends(entries: Sequence[Entry], until: datetime) -> list[Trend]:
    """`entries` are oldest first. Those that need a look come first."""
    found = [
        _trend(kind, identity, group)
        for kind, (identify, _) in KINDS.items()
        for identity, group in grouped(entries, identify).items()
        if until - max(entry.changed_at for entry in group) < RETIRED_AFTER
    ]
    return sorted(found, key=lambda trend: (not trend.drifted, not trend.worse, -trend.sessions, trend.name))


def _trend(kind: Kind, identity: Identity, group: Sequence[Entry]) -> Trend:
    names, figures = KINDS[kind][1], [entry.figures for entry in group[-SHOWN:]]
    recent = medians(figures[-RECENT:], names)
    earlier = medians(figures[:-RECENT], names) if len(figures) >= RECENT + LEAST_EARLIER else None
    judged = [(entry, entry.lens.drift) for entry in group if kind == "lens" and entry.lens and entry.lens.drift]
    values = (
        [drift.moved_px for _, drift in judged] if kind == "lens" else [getattr(each, names[0]) for each in figures]
    )
    return Trend(
        kind=kind,
        name=identity.name,
        detail=identity.detail,
        sessions=len(group),
        last_at=group[-1].created_at,
        recent=recent,
        earlier=earlier,
        worse=worse_measures(earlier, recent) if earlier else [],
        series=[value for value in values[-SHOWN:] if value is not None],
        drift=judged[-1][1] if judged else None,
        drifted=_drifted(judged),
    )


def _drifted(judged: Sequence[tuple[Entry, Drift]]) -> Drifted | None:
    away = list(takewhile(lambda each: each[1].is_real, reversed(judged)))
    if not away:
        return None
    first = away[-1][0]
    return Drifted(
        **vars(away[0][1]),
        sessions=len(away),
        first_session_id=first.session_id,
        since=first.created_at,
        news_at=first.news_at,
    )
