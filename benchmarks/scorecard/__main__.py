"""Process simulated rooms and given captures, and score the poses. Exits with 1 on a wrong `ok` or a crash."""

import argparse
import json
import random
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import get_args

from benchmarks.scorecard import table
from benchmarks.scorecard.rooms import BASES, CASES, SCANS, WALLS, Room, crossed
from benchmarks.scorecard.scoring import scored
from benchmarks.scorecard.table import Row
from simulation.flaws import FLAWS
from simulation.spec import HARD, LensKind

GROUPS = {"all": CASES, "hard": tuple(HARD)}
WORST_SIMULATED, WORST_GIVEN = "worst simulated", "worst given"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks.scorecard", description=__doc__)
    add = parser.add_argument
    add("given", type=Path, nargs="*", metavar="CAPTURE", help="a capture, or a folder with capture/ and truth/")
    add("--keep", type=Path, metavar="DIR", help="keep the simulated rooms here, and use those that it holds")
    add("--results", type=Path, metavar="DIR", help="keep the results here")
    add("--json", type=Path, metavar="FILE", help="write every figure here")
    halves = "check sigma on two halves of the scan, which triples the time (default: for given captures alone)"
    add("--halves", action=argparse.BooleanOptionalAction, help=halves)
    add("--list", action="store_true", help="name the rooms, and run nothing")
    add = parser.add_argument_group("simulated rooms").add_argument
    cases = f"all (the default, unless a capture is given), hard, {', '.join(CASES)}"
    add("--cases", nargs="+", choices=(*GROUPS, *CASES), metavar="CASE", help=cases)
    add("--walls", nargs="+", choices=WALLS, default=WALLS)
    add("--scans", nargs="+", choices=SCANS, default=SCANS)
    add("--flaws", nargs="+", type=float, metavar="SCALE", help="default: 0 to 2 by halves if plain, else 0 and 1")
    add("--only-flaws", nargs="+", choices=FLAWS, default=(), metavar="NAME", help=f"of {', '.join(FLAWS)}")
    add("--size", choices=BASES, default="tiny")
    add("--lens", choices=get_args(LensKind), default="fisheye")
    add("--seed", type=int, default=random.randrange(10_000, 1_000_000), help="default: a fresh one")
    add("--sample", type=int, metavar="N", help="only N of the chosen rooms, drawn by the seed")
    return parser


def _chosen_rooms(options: argparse.Namespace) -> list[Room]:
    words = options.cases or ([] if options.given else ["all"])
    cases = list(dict.fromkeys(case for word in words for case in GROUPS.get(word, [word])))
    base = replace(BASES[options.size], seed=options.seed, lens=options.lens)
    base = replace(base, flaws=1, only_flaws=tuple(options.only_flaws))
    rooms = list(crossed(base, cases, options.walls, options.scans, options.flaws))
    if options.sample is not None and options.sample < len(rooms):
        return sorted(random.Random(options.seed).sample(rooms, options.sample), key=rooms.index)
    return rooms


def _rows(options: argparse.Namespace, rooms: list[Room]) -> Iterator[Row]:
    for room in rooms:
        with tempfile.TemporaryDirectory() as scratch:
            home = room.written(options.keep or Path(scratch))
            out = (options.results or Path(scratch, "results")) / home.name
            row = scored(room.name, home, out, with_halves=options.halves is True)
        yield replace(row, series=room.series, flaws=room.spec.flaws)
    for name, given in _named(options.given).items():
        with tempfile.TemporaryDirectory() as scratch:
            yield scored(
                name, given, (options.results or Path(scratch)) / name, with_halves=options.halves is not False
            )


def _named(paths: list[Path]) -> dict[str, Path]:
    """By their last parts, numbered if two are alike."""
    names = [path.resolve().name for path in paths]
    if len(set(names)) < len(names):
        names = [f"{n}-{name}" for n, name in enumerate(names, 1)]
    return dict(zip(names, paths, strict=True))


def _worst(rows: list[Row]) -> list[Row]:
    groups = {
        WORST_SIMULATED: [row for row in rows if row.series],
        WORST_GIVEN: [row for row in rows if not row.series],
    }
    return [table.worst(name, group) for name, group in groups.items() if group]


def _write_json(path: Path, seed: int, rows: list[Row]) -> None:
    fall = table.steepest_fall(rows)
    card = {"seed": seed, "rows": rows, "worst": _worst(rows), "steepest_fall": fall}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(card, default=asdict, indent=1) + "\n")


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    for path in options.given:
        if not path.exists():
            parser.error(f"{path} does not exist.")
        if (path / "truth").is_dir() and not (path / "truth/facts.json").is_file():
            parser.error(f"{path / 'truth'} has no facts.json. Write one: {{}} will do.")
    try:
        rooms = _chosen_rooms(options)
    except ValueError as error:
        parser.error(str(error))
    names = [*(room.name for room in rooms), *_named(options.given)]
    if rooms:
        print(f"To get these rooms again: --seed {options.seed}")
    if options.list:
        print(*names, sep="\n")
        return 0

    width, rows = max(map(len, [*names, WORST_SIMULATED])), []
    print(table.LEGEND, table.heading(width), sep="\n\n", flush=True)
    for row in _rows(options, rooms):
        rows.append(row)
        print(table.line(row, width), flush=True)
        if options.json:
            _write_json(options.json, options.seed, rows)  # After each room, since a long run may be stopped.
    print("", *(table.line(row, width) for row in _worst(rows)), sep="\n")
    if fall := table.steepest_fall(rows):
        print(
            f"\nSteepest fall of the placed share: {fall.share:.2f} ({fall.instrument}), {fall.before} to {fall.after}"
        )
    return 0 if all(row.is_trusted for row in rows) else 1


if __name__ == "__main__":
    raise SystemExit(main())
