import csv
import json
from dataclasses import replace

import pytest

from benchmarks.scorecard import table
from benchmarks.scorecard.__main__ import main
from benchmarks.scorecard.rooms import Room
from benchmarks.scorecard.table import Row
from simulation import SIZES, RoomSpec, write_room
from simulation.spec import HARD


def listed(capsys, *options):
    assert main(["--list", *options]) == 0
    return capsys.readouterr().out.splitlines()


def test_every_case_is_crossed_with_walls_scans_and_flaws(capsys):
    _, *names = listed(capsys, "--seed", "100")
    assert len(set(names)) == len(names) == 2 * 2 * (5 + 2 * len(HARD)) - 4  # A corridor is never bare.
    assert {"plain-100-bare-merged-x1.5", "relit-101-furnished-stations-x0"} < set(names)


def test_the_seed_is_fresh_and_brings_back_the_same_sample(capsys):
    first, *others = (listed(capsys, "--sample", "3") for _ in range(3))
    assert len(first) == 1 + 3
    assert any(other != first for other in others)
    assert listed(capsys, "--sample", "3", *first[0].split()[-2:]) == first


def test_a_kept_room_is_used_again_by_the_same_spec_alone(tmp_path):
    room = Room("empty", RoomSpec(bare=True, stations=0, photos=0, seconds=0))
    (room.written(tmp_path) / "mark").touch()
    assert (room.written(tmp_path) / "mark").exists()
    assert not (Room("empty", replace(room.spec, lens="wide")).written(tmp_path) / "mark").exists()


def test_the_worst_of_each_column_and_the_steepest_fall():
    rows = [
        Row("a0", "pass", photos={"placed": 1, "median_mm": 3, "sigma_over_error": 2.5}, series="a", flaws=0),
        Row("a1", "fail", photos={"placed": 0.9, "median_mm": 1, "sigma_over_error": 0.3}, series="a", flaws=1),
        Row("a2", "review", photos={"placed": 0.6}, frames={"wrong_but_ok": 2}, series="a", flaws=2),
        Row("b3", "pass", photos={"placed": 0}, series="b", flaws=3),
    ]
    worst = table.worst("worst", rows)
    assert (worst.verdict, worst.frames) == ("fail", {"wrong_but_ok": 2})
    assert worst.photos == {"placed": 0, "median_mm": 3, "sigma_over_error": 0.3}
    assert table.steepest_fall(rows) == table.Fall(pytest.approx(0.3), "photos", "a1", "a2")


def test_a_pose_that_is_ok_and_beyond_a_coarse_reference_fails_the_card(tmp_path):
    write_room(replace(SIZES["tiny"], photos=6, seconds=0), tmp_path / "room")
    (tmp_path / "room/truth/facts.json").write_text('{"wrong_beyond": [0.15, 5]}')
    truth = tmp_path / "room/truth/dslr.csv"
    header, *rows = csv.reader(truth.read_text().splitlines())
    for row, off_m in zip(rows, (0.1, 0.2), strict=False):
        row[header.index("tx")] = str(float(row[header.index("tx")]) + off_m)
    truth.write_text("\n".join(map(",".join, [header, *rows])))

    assert main([str(tmp_path / "room"), "--no-halves", "--json", str(tmp_path / "card.json")]) == 1
    (row,) = json.loads((tmp_path / "card.json").read_text())["rows"]
    assert (row["photos"]["placed"], row["photos"]["wrong_but_ok"], row["frames"]) == (5 / 6, 1, {})
    assert "sigma_over_error" not in row["photos"]


def test_a_capture_that_gets_no_verdict_fails_the_card(tmp_path, capsys):
    assert main([str(tmp_path)]) == 1
    printed = capsys.readouterr()
    assert "crash" in printed.out
    assert "holds no scan" in printed.err
