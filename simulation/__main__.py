"""Simulate a visit to a room: OUT/capture is what the crew brings, and OUT/truth is what really happened."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import get_args

from simulation import SIZES, write_room
from simulation.flaws import FLAWS
from simulation.spec import HARD, SMALLEST, StationPoses


def main() -> None:
    parser = argparse.ArgumentParser("python -m simulation", description=__doc__, argument_default=argparse.SUPPRESS)
    parser.add_argument("out", type=Path, metavar="OUT")
    parser.add_argument("--size", choices=SIZES, default="demo", help="default: demo")
    parser.add_argument("--bare", action="store_true", help="blank walls and little furniture")
    parser.add_argument("--faults", action="store_true", help="add what goes wrong in the field")
    parser.add_argument("--merged-ply", action="store_true", help="write the scan as one coloured cloud")
    cases = "; ".join(f"{name}: {meaning}" for name, meaning in HARD.items())
    parser.add_argument("--hard", action="append", metavar="NAME", help=f"may be repeated. {cases}")
    parser.add_argument("--flaws", type=float, metavar="SCALE", help="of real instruments: 1 is ordinary, 2 double")
    parser.add_argument("--only-flaws", nargs="+", choices=FLAWS, metavar="NAME", help=f"of {', '.join(FLAWS)}")
    parser.add_argument("--station-poses", choices=get_args(StationPoses), help="what the scan's file says of them")
    lens = parser.add_mutually_exclusive_group()
    lens.add_argument("--wide", dest="lens", action="store_const", const="wide", help="a fisheye past 180 degrees")
    lens.add_argument("--ordinary-lens", dest="lens", action="store_const", const="ordinary", help="a 24 mm lens")
    for name in SMALLEST:
        in_demo = getattr(SIZES["demo"], name)
        parser.add_argument("--" + name.replace("_", "-"), type=int, metavar="N", help=f"{in_demo} in the demo")
    options = vars(parser.parse_args())
    out, size = options.pop("out"), options.pop("size")
    options |= {name: tuple(options.get(name, ())) for name in ("hard", "only_flaws")}
    try:
        spec = replace(SIZES[size], **options)
        print(f"Simulating {spec.stations} stations, {spec.photos} photos and {spec.seconds} s of video...", flush=True)
        write_room(spec, out)
    except (OSError, ValueError) as error:
        parser.exit(2, f"{error}\n")
    print(f"Wrote {out / 'capture'} and {out / 'truth'}.")


if __name__ == "__main__":
    main()
