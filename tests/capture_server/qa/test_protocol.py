from datetime import datetime
from pathlib import Path

import numpy as np
import pytest

from capture_server.qa.protocol import ProtocolSettings, check_photos, check_protocol, check_stations
from capture_server.qa.sharpness import PhotoQuality
from ingest.capture import Capture
from ingest.scan.station import Station
from tests.ingest.photo.writers import described

GOOD = {"exposure_s": 0.01, "f_number": 6.3, "iso": 1250, "auto_white_balance": False, "autofocus": False}
SHARP = PhotoQuality(blur_px=0.5, longest_px=1752, white_share=0.02, dark_share=0.02)


def shoot(count=200, every=None, **last):
    exifs = [GOOD | (every or {})] * (count - 1) + [GOOD | (every or {}) | last]
    return [described(str(number), **exif) for number, exif in enumerate(exifs)]


def station(points):
    return Station("s", "s.e57", Path("s.e57"), np.eye(4), True, points, lambda: iter(()))


def outline(findings):
    return [(finding.code, finding.severity, finding.photos) for finding in findings]


@pytest.mark.parametrize("last", [{}, {"f_number": 6.35}, dict.fromkeys(GOOD)])
def test_the_protocol_rounding_and_missing_exif_raise_nothing(last):
    photos = shoot(**last)
    assert check_photos(photos, {photo.name: SHARP for photo in photos}, ProtocolSettings()) == []


@pytest.mark.parametrize(
    ("last", "code", "allowed_by"),
    [
        ({"exposure_s": 1 / 80}, "exposure_changed", {"fixed_exposure": False}),
        ({"f_number": 7.1}, "exposure_changed", {"fixed_exposure": False}),
        ({"iso": 1600}, "exposure_changed", {"fixed_exposure": False}),
        ({"auto_white_balance": True}, "white_balance_auto", {"fixed_white_balance": False}),
        ({"white_balance": (None, 1, 3200)}, "white_balance_changed", {"fixed_white_balance": False}),
        ({"autofocus": True}, "autofocus_on", {"fixed_focus": False}),
        ({"stabilised": True}, "stabilisation_on", {"allow_stabilisation": True}),
        ({"distortion_corrected": True}, "lens_correction_on", {"allow_lens_correction": True}),
    ],
)
def test_each_rule_names_its_photo_and_can_be_lifted(last, code, allowed_by):
    severity = "info" if code == "stabilisation_on" else "warning"  # Registration allows for it.
    assert outline(check_photos(shoot(**last), {}, ProtocolSettings())) == [(code, severity, ("199",))]
    assert check_photos(shoot(**last), {}, ProtocolSettings(**allowed_by)) == []


def test_falling_short_of_targets_is_only_info():
    findings = check_photos(shoot(40, every={"exposure_s": 1 / 60}), {}, ProtocolSettings())
    findings += check_stations([station(2_700_000)], ProtocolSettings())
    assert outline(findings) == [
        (code, "info", None) for code in ("shutter_off_protocol", "photo_count_low", "station_points_low")
    ]
    assert check_stations([station(38_000_000)], ProtocolSettings()) == []


@pytest.mark.parametrize("fault", [{"white_share": 0.5}, {"dark_share": 0.9}])
@pytest.mark.parametrize(("count", "severity"), [(3, "info"), (30, "warning")])
def test_clipping_is_a_warning_when_it_is_common(fault, count, severity):
    qualities = {str(n): SHARP.model_copy(update=fault) if n < count else SHARP for n in range(200)}
    names = tuple(map(str, range(count)))
    assert outline(check_photos(shoot(), qualities, ProtocolSettings())) == [("clipped_photo", severity, names)]


def test_one_call_runs_every_check():
    photos = shoot(every={"taken_at": datetime(2026, 5, 4)}, iso=100, focal_mm=24, taken_at=datetime(2026, 5, 5))
    findings = check_protocol(Capture((station(10),), tuple(photos), (), ()), {}, ProtocolSettings())
    assert {f.code for f in findings} == {"exposure_changed", "lens_changed", "station_points_low", "photo_time_gap"}
    assert check_protocol(Capture((), (), (), ()), {}, ProtocolSettings()) == []
