import re

import numpy as np
import pytest

from tests.ingest.phone import writers
from tests.ingest.phone.reading import find, only, shown, unreadable

SAVED = {
    "pandas": lambda text: re.sub(r",0+(\d)", r",\1", text.replace(", ", ",")).encode(),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "german": lambda text: text.replace(", ", ";").replace(".", ",").encode("cp1252"),
    "unicode text": lambda text: text.replace(", ", "\t").encode("utf-16"),
    "quoted": lambda text: re.sub(r"[^, \n]+", lambda cell: f'"{cell[0].replace(".", ",")}"', text).encode(),
    "title and empty rows": lambda text: f"Küche,,\n,,\n{text.upper()}\n,,,\n".encode("cp1252"),
    "thousands": lambda text: re.sub(r"(?m)^(\d+)(\d{3}\.\d+)", r'"\1,\2"', text).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_table_saved_again_reads_the_same(source, tmp_path, how):
    writers.stray(source, tmp_path, lens_columns=False)
    before = only(tmp_path)
    for path in tmp_path.glob("*.csv"):
        path.write_bytes(SAVED[how](path.read_text()))
    after = only(tmp_path)
    for values in ("timestamps_s", "odometry_from_cam", "intrinsics_px", "imu_timestamps_s"):
        np.testing.assert_array_equal(getattr(after, values), getattr(before, values))
    assert shown(after) == shown(before)


def with_times(source, folder, cells):
    writers.stray(source, folder)
    header, *rows = (folder / "odometry.csv").read_text().splitlines()
    rows = [f"{cell},{row.partition(',')[2]}" for cell, row in zip(cells, rows, strict=True)]
    writers.save(folder / "odometry.csv", "\n".join([header, *rows]))
    return find(folder)


@pytest.mark.parametrize(
    ("spell", "fault"),
    [
        ("{:.2f}".format, "were rounded"),
        ("{:.0f}".format, "were rounded"),
        ("{:.2E}".format, "were rounded"),
        (lambda time_s: f"{time_s * 1e6:.0f}", "lost their decimal point"),
        (lambda time_s: f"{time_s * 1e6:,.0f}".replace(",", "."), "line 2 has '9.999.900.000' for timestamp"),
    ],
)
def test_spoilt_timestamps_get_a_message(source, tmp_path, spell, fault):
    found = with_times(source, tmp_path, map(spell, source.times_s))
    assert unreadable(found) == ["odometry.csv"]
    assert fault in found.findings[0].message


@pytest.mark.parametrize("step_s", [1, 0.2, 0.04, 1 / 60])
def test_a_round_rate_is_not_taken_for_rounding(source, tmp_path, step_s):
    ticks = np.cumsum(np.random.default_rng(0).choice([1, 1, 2], 24))
    assert with_times(source, tmp_path, (900 + ticks * step_s).round(3)).findings == []
