"""report.json: what a report says. It is worked out from the stored entries each time that it is read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import func, select

from capture_server.service.catalog import Db
from capture_server.service.catalog.nightly import Nightly, NightlyEntry
from capture_server.service.config import Config
from capture_server.service.nightly.actions import TITLES, Action, lens_actions, session_actions
from capture_server.service.nightly.entry import Entry, Figures
from capture_server.service.nightly.measures import VERDICTS, medians, worsened
from capture_server.service.nightly.trends import Trend, trends


class Worse(BaseModel):
    session_id: str
    scene: str
    crew: str
    than: Literal["its earlier run", "the scene's last visit"]
    changes: list[str]


class Digest(BaseModel):
    kind: Literal["nightly"] = "nightly"
    id: int
    day: date
    on_demand: bool
    late: bool
    since: datetime | None
    """None in the first report, which covers all that came before it."""
    until: datetime
    quiet: bool
    headline: str
    verdicts: dict[str, int]
    """Of the night's sessions, as are the medians."""
    medians: dict[str, float | None]
    actions: list[Action]
    """The most urgent kind first, and within it the newest. Stalled uploads and failed runs are among them."""
    worse: list[Worse]
    trends: list[Trend]
    new_sessions: int
    sessions: list[Entry]
    """All of them: first the night's, worst first, and then the earlier ones, newest first."""


def read_digest(db: Db, config: Config, nightly: Nightly) -> Digest:
    stands = (NightlyEntry.first_in <= nightly.id) & (
        func.coalesce(NightlyEntry.replaced_in, nightly.id + 1) > nightly.id
    )
    entries = list(map(Entry.model_validate_json, db.scalars(select(NightlyEntry.json).where(stands))))
    return digest(nightly, entries, config)


def digest(nightly: Nightly, stored: Sequence[Entry], config: Config) -> Digest:
    since, until = nightly.since, nightly.until
    entries = sorted((each for each in stored if each.created_at <= until), key=lambda e: (e.created_at, e.session_id))
    fresh = {each.session_id for each in entries if (since is None or since < each.news_at) and each.news_at <= until}
    night = sorted((each for each in reversed(entries) if each.session_id in fresh), key=_worst_first)
    devices = trends(entries, until)
    actions = [*_actions(entries, fresh), *(each for trend in devices for each in lens_actions(trend, since, until))]
    actions.sort(key=lambda each: (list(TITLES).index(each.kind), not each.new, -each.since.timestamp()))
    results = [each.figures for each in night if each.figures and each.state == "done"]
    verdicts = Counter[str](each.verdict for each in results)
    return Digest(
        id=nightly.id,
        day=nightly.night or until.astimezone(config.time_zone).date(),
        on_demand=nightly.night is None,
        late=nightly.late,
        since=since,
        until=until,
        quiet=not night,
        headline=_headline(len(night), actions),
        verdicts={verdict: verdicts[verdict] for verdict in VERDICTS},
        medians=medians(results),
        actions=actions,
        worse=sorted(_worse(entries, fresh), key=lambda each: -len(each.changes)),
        trends=devices,
        new_sessions=len(night),
        sessions=night + [each for each in reversed(entries) if each.session_id not in fresh],
    )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _headline(sessions: int, actions: Sequence[Action]) -> str:
    def need(number: int, when: str) -> str:
        return f"{count(number, 'thing')} {when}need{'s' * (number == 1)} action"

    new = sum(action.new for action in actions)
    old = len(actions) - new
    start = f"{count(sessions, 'session')} came in." if sessions else "A quiet night: no session came in."
    if new:
        return f"{start} {need(new, '')}" + (f", and {old:,} more from earlier." if old else ".")
    return f"{start} {need(old, 'from earlier still ')}." if old else f"{start} Nothing needs action."


def _worst_first(entry: Entry) -> int:
    if entry.state == "done" and entry.figures:
        return {"fail": 0, "review": 3, "pass": 4}[entry.figures.verdict]
    return 1 if entry.state == "failed" else 2


def _actions(entries: Sequence[Entry], fresh: set[str]) -> Iterator[Action]:
    settled: set[str] = set()
    for entry in reversed(entries):
        yield from session_actions(entry, entry.session_id in fresh, entry.scene_id in settled)
        usable = entry.figures and entry.figures.verdict != "fail" and entry.review != "sent_back"
        if usable or entry.review == "accepted":
            settled.add(entry.scene_id)


def _worse(entries: Sequence[Entry], fresh: set[str]) -> Iterator[Worse]:
    last_visit: dict[str, Figures] = {}
    for entry in entries:
        if not entry.figures:
            continue
        was = entry.earlier or last_visit.get(entry.scene_id)
        last_visit[entry.scene_id] = entry.figures
        if was and entry.session_id in fresh and entry.state == "done" and (changes := worsened(was, entry.figures)):
            yield Worse(
                session_id=entry.session_id,
                scene=entry.scene,
                crew=entry.crew,
                than="its earlier run" if entry.earlier else "the scene's last visit",
                changes=changes,
            )
