"""The capture protocol as a profile, and every check of photos and stations that needs no registration."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import median

from pydantic import Field

from calibration.lens.photo_checks import check_lenses
from capture_server.qa.sharpness import MEASURED_PX, PhotoQuality
from ingest.capture import Capture
from ingest.findings import Finding, Severity
from ingest.folder import listing
from ingest.photo.exif import Exif
from ingest.photo.photo import Photo
from ingest.scan.station import Station
from ingest.settings import SettingsGroup
from sync.clocks import ClockSettings, check_clocks

_SAME_STOPS = 1 / 6
"""Half of a camera's smallest step, so that rounding in the file is no change."""
_VIDEO_PX = 800
"""A picture under this size is a video's frame, and is often soft by a pixel or two without being spoilt."""
_STANDS_OUT = 3.0
"""Times the median blur. Sharp photos of one camera stay under about twice their median."""


class ProtocolSettings(SettingsGroup):
    """ScanNet++'s protocol. Falling short of a count or a target is `info`; what harms the result is a `warning`."""

    exposure_s: float | None = Field(1 / 100, gt=0)
    """It spans a whole flicker of lamps on 50 Hz mains. None accepts any."""
    fixed_exposure: bool = True
    fixed_white_balance: bool = True
    fixed_focus: bool = True
    allow_stabilisation: bool = False
    allow_lens_correction: bool = False
    photos: int = Field(200, ge=0)
    """For a medium room."""
    station_points: int = Field(40_000_000, ge=0)
    count_tolerance: float = Field(0.25, ge=0, le=1)
    """The counts are approximate, and a station's file may leave out its lost returns."""
    max_blur_px: float = Field(1.9, gt=0)
    """As a Gaussian's sigma. Sharp photos measure about 1 or less; a shake of 1% of the width measures over 2.5."""
    max_white_share: float = Field(0.25, ge=0, le=1)
    """Lamps and windows clip in any photo, but they seldom fill a quarter of it."""
    max_dark_share: float = Field(0.8, ge=0, le=1)
    """A circular fisheye leaves half of the frame black."""
    max_clipped_photos_share: float = Field(0.1, ge=0, le=1)
    """At a fixed exposure a few photos face a window. More mean that the exposure is wrong."""
    clocks: ClockSettings = ClockSettings()


def check_protocol(
    capture: Capture, qualities: Mapping[str, PhotoQuality], settings: ProtocolSettings
) -> list[Finding]:
    """`qualities` is by photo name, and lacks the photos that could not be decoded."""
    return [
        *check_photos(capture.photos, qualities, settings),
        *check_lenses(capture.photos, capture.calibrations),
        *check_stations(capture.stations, settings),
        *check_clocks(capture, settings.clocks),
    ]


def check_photos(
    photos: Sequence[Photo], qualities: Mapping[str, PhotoQuality], settings: ProtocolSettings
) -> list[Finding]:
    measured = {photo.name: qualities[photo.name] for photo in photos if photo.name in qualities}
    findings = [
        *_blur(measured, settings),
        *_clipping(measured, settings),
        *_exposure(photos, settings),
        *_camera_modes(photos, settings),
    ]
    if 0 < len(photos) < settings.photos * (1 - settings.count_tolerance):
        message = (
            f"The protocol asks for about {settings.photos} photos of a medium room, and the capture has "
            f"{len(photos)}. Unless the room is small, take more."
        )
        findings.append(Finding(code="photo_count_low", severity="info", message=message))
    return findings


def check_stations(stations: Sequence[Station], settings: ProtocolSettings) -> list[Finding]:
    least = settings.station_points * (1 - settings.count_tolerance)
    sparse = [f"{station.name} ({station.point_count:,})" for station in stations if station.point_count < least]
    if not sparse:
        return []
    message = (
        f"The protocol asks for about {settings.station_points:,} points a station. With fewer: {listing(sparse)}. "
        "Scan at a finer resolution, and export without thinning."
    )
    return [Finding(code="station_points_low", severity="info", message=message)]


def _about(names: Sequence[str], code: str, fault: str, remedy: str, severity: Severity = "warning") -> list[Finding]:
    if not names:
        return []
    message = f"{listing(names)}: {fault}. {remedy}"
    return [Finding(code=code, severity=severity, message=message, photos=tuple(names))]


def _blur(qualities: Mapping[str, PhotoQuality], settings: ProtocolSettings) -> list[Finding]:
    """The limit is absolute, so it holds when every photo is blurred. It is scaled down for a reduced photo only
    if that stands out from the rest: a small camera's photos are all soft for their size."""
    judged = [(name, q.blur_px, q.longest_px) for name, q in qualities.items() if q.blur_px is not None]
    usual_px = median(blur_px for _, blur_px, _ in judged) if judged else 0.0
    blurred = []
    for name, blur_px, longest_px in judged:
        stands_out = longest_px >= _VIDEO_PX and blur_px > _STANDS_OUT * usual_px
        if blur_px > settings.max_blur_px * (min(longest_px / MEASURED_PX, 1) if stands_out else 1):
            blurred.append(name)
    remedy = "Check the focus, stand still and shoot again."
    return _about(blurred, "blurred_photo", "blurred by shake or wrong focus", remedy)


def _clipping(qualities: Mapping[str, PhotoQuality], settings: ProtocolSettings) -> Iterator[Finding]:
    white = [name for name, quality in qualities.items() if quality.white_share > settings.max_white_share]
    dark = [name for name, quality in qualities.items() if quality.dark_share > settings.max_dark_share]
    for names, fault, remedy in (
        (white, f"over {settings.max_white_share:.0%} of the picture is burnt out", "Lower the ISO or draw the blinds"),
        (dark, f"over {settings.max_dark_share:.0%} of the picture is black", "Raise the ISO or turn on the lights"),
    ):
        many = len(names) > settings.max_clipped_photos_share * len(qualities)
        yield from _about(names, "clipped_photo", fault, f"{remedy}, and shoot again.", "warning" if many else "info")


def _exposure(photos: Sequence[Photo], settings: ProtocolSettings) -> Iterator[Finding]:
    times = {photo.name: photo.exif.exposure_s for photo in photos}
    controls: list[tuple[dict[str, float | None], int, Callable[[float], str]]] = [
        (times, 1, _shutter),
        ({photo.name: photo.exif.f_number for photo in photos}, 2, "f/{:g}".format),
        ({photo.name: photo.exif.iso for photo in photos}, 1, "ISO {:g}".format),
    ]
    changed: set[str] = set()
    changes = []
    for values, stops_a_doubling, in_words in controls:
        usual = _most_common(values)
        if usual and (odd := {n: v for n, v in values.items() if v and _differ(v, usual, stops_a_doubling)}):
            changed.update(odd)
            others = listing([in_words(value) for value in sorted(set(odd.values()))], shown=3)
            changes.append(f"{others} against the usual {in_words(usual)}")
    if settings.fixed_exposure:
        fault = f"the exposure differs from the other photos' ({'; '.join(changes)})"
        remedy = "Set mode M with a fixed ISO, and shoot these again."
        yield from _about([name for name in times if name in changed], "exposure_changed", fault, remedy)
    if settings.exposure_s and (usual := _most_common(times)) and _differ(usual, settings.exposure_s):
        message = (
            f"The photos were taken at {_shutter(usual)}, and the protocol asks for {_shutter(settings.exposure_s)}. "
            "Look for bands from flickering lamps, and set the shutter for the next room."
        )
        yield Finding(code="shutter_off_protocol", severity="info", message=message)


def _most_common(values: Mapping[str, float | None]) -> float | None:
    counts = Counter(value for value in values.values() if value)
    return max(counts, key=counts.__getitem__, default=None)


def _differ(value: float, other: float, stops_a_doubling: int = 1) -> bool:
    return stops_a_doubling * abs(math.log2(value) - math.log2(other)) > _SAME_STOPS


def _shutter(exposure_s: float) -> str:
    return f"1/{1 / exposure_s:.0f} s" if exposure_s < 0.3 else f"{exposure_s:g} s"


def _camera_modes(photos: Sequence[Photo], settings: ProtocolSettings) -> Iterator[Finding]:
    def where(test: Callable[[Exif], bool | None]) -> list[str]:
        return [photo.name for photo in photos if test(photo.exif)]

    if settings.fixed_white_balance:
        fault, remedy = "the white balance was automatic, so colours vary", "Set one preset, and shoot again."
        yield from _about(where(lambda exif: exif.auto_white_balance), "white_balance_auto", fault, remedy)
        presets = {p.name: p.exif.white_balance for p in photos if p.exif.auto_white_balance is False}
        usual = Counter(presets.values()).most_common(1)
        odd = [name for name, preset in presets.items() if preset != usual[0][0]]
        yield from _about(odd, "white_balance_changed", "the white balance differs from the other photos'", remedy)
    if settings.fixed_focus:
        fault = "autofocus was on, which changes the focal length from shot to shot"
        yield from _about(where(lambda exif: exif.autofocus), "autofocus_on", fault, "Focus once, then switch to MF.")
    if not settings.allow_stabilisation:
        fault = "stabilisation was on, which moves the picture's centre from shot to shot"
        remedy = "Each photo gets its own, so they are usable. Turn SteadyShot off for the next room."
        yield from _about(where(lambda exif: exif.stabilised), "stabilisation_on", fault, remedy, "info")
    if not settings.allow_lens_correction:
        fault, remedy = "the camera was set to correct the lens's distortion", "Turn Distortion Comp. off."
        yield from _about(where(lambda exif: exif.distortion_corrected), "lens_correction_on", fault, remedy)
