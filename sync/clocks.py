"""Checks on wall clocks: gaps among the photos, and sensors that were used hours apart."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import combinations, pairwise
from pathlib import PurePosixPath

from pydantic import Field

from ingest.capture import Capture
from ingest.findings import Finding
from ingest.folder import listing
from ingest.photo.photo import Photo
from ingest.settings import SettingsGroup

_NUMBERED = re.compile(r"(?P<series>.{3}.*?)(?<!\d)(?P<number>\d{4,5})")
"""A camera's file counter, as in DSC00101 and IMG_0101."""
_ZONE_SPAN = timedelta(hours=14)
"""How far a local time can be from the same instant in another clock's zone or in UTC."""


class ClockSettings(SettingsGroup):
    max_photo_pause_s: float = Field(600.0, gt=0)
    """A crew shoots every few seconds. In ten minutes the daylight moves, and so do things in the room."""
    max_sensors_apart_h: float = Field(3.0, gt=0)
    """A visit takes about an hour, and a clock that missed the change to summer time adds another."""
    unset_clock_days: float = Field(180.0, gt=0)
    """A camera that was never set counts from its year of manufacture, so it lags by months at the least."""


def check_clocks(capture: Capture, settings: ClockSettings) -> list[Finding]:
    unreadable = [name for finding in capture.findings for name in finding.photos or ()]
    return [
        *_missing_numbers([*(photo.name for photo in capture.photos), *unreadable]),
        *_pauses(capture.photos, settings),
        *_sensors_apart(capture, settings),
    ]


def _missing_numbers(names: Sequence[str]) -> list[Finding]:
    series = defaultdict(set)
    for name in names:
        if match := _NUMBERED.fullmatch(PurePosixPath(name).stem):
            series[match["series"].upper(), len(match["number"])].add(int(match["number"]))
    gaps = []
    for (prefix, digits), numbers in series.items():
        steps = list(pairwise(sorted(numbers)))
        # Mostly gaps means a selection, and a leap over half the counter's range means that it wrapped.
        if 2 * sum(after == before + 1 for before, after in steps) >= len(steps):
            gaps += [
                f"{after - before - 1} after {prefix}{before:0{digits}d}"
                for before, after in steps
                if 1 < after - before < 5000
            ]
    if not gaps:
        return []
    message = f"Photo numbers are missing: {listing(gaps)}. Unless they were deleted on purpose, copy the card again."
    return [Finding(code="photo_sequence_gap", severity="info", message=message)]


def _pauses(photos: Sequence[Photo], settings: ClockSettings) -> list[Finding]:
    by_body = defaultdict(list)  # Two bodies have two clocks.
    for photo in photos:
        if photo.exif.taken_at:
            by_body[photo.exif.body, photo.exif.serial].append((photo.exif.taken_at.replace(tzinfo=None), photo.name))
    pauses = [
        (end - start, before, after)
        for shots in by_body.values()
        for (start, before), (end, after) in pairwise(sorted(shots))
        if (end - start).total_seconds() > settings.max_photo_pause_s
    ]
    if not pauses:
        return []
    places = listing([f"{_in_words(pause)} between {before} and {after}" for pause, before, after in pauses])
    another_visit = max(pauses)[0].total_seconds() > 3600 * settings.max_sensors_apart_h
    message = (
        f"The photos pause for {places}. Remove any that are from another visit, and shoot again where the "
        "light or the furniture changed."
    )
    names = tuple(after for *_, after in pauses)
    severity = "warning" if another_visit else "info"
    return [Finding(code="photo_time_gap", severity=severity, message=message, photos=names)]


def _sensors_apart(capture: Capture, settings: ClockSettings) -> list[Finding]:
    stamps = {
        "scan": [station.started_at for station in capture.stations],
        "photos": [photo.exif.taken_at for photo in capture.photos],
        "phone recording": [recording.started_at for recording in capture.recordings],
    }
    times = {sensor: known for sensor, given in stamps.items() if (known := [time for time in given if time])}
    apart: list[str] = []
    unset: list[str] = []
    for first, second in combinations(times, 2):
        gap = min(_least_gap(a, b) for a in times[first] for b in times[second])
        if gap.total_seconds() > 3600 * settings.max_sensors_apart_h:
            never_set = gap.days > settings.unset_clock_days or any(_is_new_year(times[s]) for s in (first, second))
            (unset if never_set else apart).append(f"the {first} and the {second} are {_in_words(gap)} apart")
    findings = []
    if apart:
        message = (
            f"By their clocks, {', and '.join(apart)}. If the light or the furniture changed in between, capture "
            "them again in one visit. If they are from one visit, set the clocks and their time zones."
        )
        findings.append(Finding(code="sensors_apart", severity="warning", message=message))
    if unset:
        message = f"By their clocks, {', and '.join(unset)}. A clock was probably never set: set it for the next visit."
        findings.append(Finding(code="clock_unset", severity="info", message=message))
    return findings


def _least_gap(a: datetime, b: datetime) -> timedelta:
    """A time without a zone is local. It compares with another local time, but only loosely with UTC."""
    if a.tzinfo and b.tzinfo:
        return abs(a - b)
    gap = abs(a.replace(tzinfo=None) - b.replace(tzinfo=None))
    return gap - _ZONE_SPAN if timedelta(0) in (a.utcoffset(), b.utcoffset()) else gap


def _is_new_year(times: Sequence[datetime]) -> bool:
    """A clock that lost its power starts again on the first of January."""
    return any((time.month, time.day) == (1, 1) for time in times)


def _in_words(span: timedelta) -> str:
    minutes = span.total_seconds() / 60
    if minutes < 120:
        return f"{minutes:.0f} minutes"
    return f"{minutes / 60:.0f} hours" if span.days < 2 else f"{span.days} days"
