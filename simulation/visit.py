"""A crew's visit to a room: scan it, photograph it, film it."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from simulation.camera import choose_lens, take_photos
from simulation.common import upright
from simulation.phone import READOUT_S, Phone, passer_by
from simulation.room import furnish
from simulation.scan_files import write_e57, write_ply
from simulation.scanner import set_up_stations
from simulation.scene import Scene
from simulation.spec import RoomSpec
from simulation.truth import Shot, write_shots


def write_room(spec: RoomSpec, out: Path) -> None:
    """Write `out/capture`, which is what a crew brings, and `out/truth`, whose `facts.json` comes last."""
    capture, truth = out / "capture", out / "truth"
    for folder in (capture, truth):
        if folder.exists():
            raise FileExistsError(f"{folder} exists already. Remove it, or choose another folder.")
    truth.mkdir(parents=True)
    capture.mkdir()
    # Each part draws from its own stream, so that changing one leaves the others as they were.
    building, surveying, scanning, shooting, filming, mishap = np.random.default_rng(spec.seed).spawn(6)
    room = furnish(building, spec.bare)
    world_from_room = upright(surveying.uniform(0, 2 * np.pi), surveying.uniform((-20, -20, -3), (20, 20, 40)))
    scanned = later = Scene(room.fixed + room.chair, room.lights)
    other_room = None
    if spec.faults:
        later = Scene(room.fixed + room.chair_pulled_out() + passer_by(mishap), room.lights)
        other = furnish(mishap, bare=False)
        other_room = Scene(other.fixed + other.chair, other.lights)
    facts: dict[str, object] = {"spec": asdict(spec), "events_at_frame": {}, "other_findings": []}

    if spec.stations:
        (capture / "scans").mkdir()
        stations = set_up_stations(scanning, room, scanned, spec.stations, spec.scan_columns)
        if spec.merged_ply:
            write_ply(capture / "scans/room.ply", stations, world_from_room)
        else:
            write_e57(capture / "scans/room.e57", stations, world_from_room)
            shots = [Shot(station.room_from_station, {"name": station.name}) for station in stations]
            write_shots(truth / "stations.csv", shots, world_from_room)
    if spec.photos:
        lens = choose_lens(shooting, spec.lens, spec.photo_width)
        shots = take_photos(capture / "dslr", shooting, spec, lens, room, later, other_room)
        write_shots(truth / "dslr.csv", shots, world_from_room)
        facts |= {"lens": asdict(lens), "other_findings": ["blurred_photo"] if spec.faults else []}
    if spec.seconds:
        phone = Phone(filming, spec, room, later, scanned.geometry)
        write_shots(truth / "iphone.csv", phone.record(capture / "iphone"), world_from_room)
        facts |= {"phone_lens": asdict(phone.lens), "readout_s": READOUT_S, "events_at_frame": phone.events}
    (truth / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
