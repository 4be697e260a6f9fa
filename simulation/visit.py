"""A crew's visit to a room: scan it, photograph it, film it."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from simulation import changes
from simulation.camera import choose_lens, take_photos
from simulation.common import Array, upright
from simulation.fairness import Judge
from simulation.flaws import FLAWS
from simulation.furniture import Piece
from simulation.layout import Layout, lay_out
from simulation.phone import READOUT_S, Phone, passer_by
from simulation.room import Room, furnish
from simulation.scan_files import write_e57, write_ply
from simulation.scanner import Station, registered_poses, set_up_stations
from simulation.scene import Scene
from simulation.spec import RoomSpec
from simulation.truth import Shot, write_shots

ONE_OFF = upright(0.005, (0.02, -0.02, 0.01))  # how a misaligned station lies from where it stood


def write_room(spec: RoomSpec, out: Path) -> None:
    """Write `out/capture`, which is what a crew brings, and `out/truth`, whose `facts.json` comes last."""
    capture, truth = out / "capture", out / "truth"
    for folder in (capture, truth):
        if folder.exists():
            raise FileExistsError(f"{folder} exists already. Remove it, or choose another folder.")
    truth.mkdir(parents=True)
    capture.mkdir()
    # Each part draws from its own stream, so that changing one leaves the others as they were.
    building, surveying, scanning, shooting, filming, mishap, changing = np.random.default_rng(spec.seed).spawn(7)
    layout = lay_out(building, spec)
    world_from_room = upright(surveying.uniform(0, 2 * np.pi), surveying.uniform((-20, -20, -3), (20, 20, 40)))
    scanned = later = _scene(spec, layout.spaces)
    passing = [passer_by(mishap)] if spec.faults else []
    if spec.faults or spec.has("relit", "moved-furniture", "nudged-furniture"):
        later = _scene(spec, [changes.after_the_scan(changing, spec, room) for room in layout.spaces], *passing)
    right = wrong = layout, later
    if spec.has("wrong-photos", "wrong-recording"):
        alike = [furnish(changing, spec.bare, spec.hard, like=layout.spaces[0].style)]
        wrong = Layout(alike, None, alike), _scene(spec, alike, *passing)

    stations = set_up_stations(scanning, spec, layout, scanned) if spec.stations else []
    if stations:
        _write_scan(out, spec, stations, world_from_room)
    judge = Judge(spec, layout, stations, scanned, later)
    findings = ["station_misaligned"] if spec.station_poses == "one-off" else []
    facts: dict[str, object] = {"spec": asdict(spec), "events_at_frame": {}, "other_findings": findings}
    facts["flaws"] = {name: spec.flaw(name).strength for name in FLAWS}
    frames: list[Shot] = []
    if spec.seconds:
        phone = Phone(filming, spec, *(wrong if spec.has("wrong-recording") else right), scanned.geometry)
        frames = judge.frames(phone.record(capture / "iphone"), phone.lens)
        write_shots(truth / "iphone.csv", frames, world_from_room)
        facts |= {"phone_lens": asdict(phone.lens), "readout_s": READOUT_S}
        facts |= {"events_at_frame": phone.events, "subtle_events_at_frame": phone.subtle_events}
    if spec.photos:
        lens = choose_lens(shooting, spec.lens, spec.photo_width)
        other_room = _scene(spec, [furnish(mishap, bare=False)]) if spec.faults else None
        place = wrong if spec.has("wrong-photos") else right
        photos = take_photos(capture / "dslr", shooting, spec, lens, *place, other_room)
        write_shots(truth / "dslr.csv", judge.photos(photos, lens, frames), world_from_room)
        facts["lens"] = asdict(lens)
        findings += ["blurred_photo"] if spec.faults else []
    (truth / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")


def _scene(spec: RoomSpec, rooms: list[Room], *people: Piece) -> Scene:
    zones = [(room.solids, room.lights) for room in rooms] + [(person, []) for person in people]
    return Scene(*zones, gloss=spec.flaw("gloss").strength)


def _write_scan(out: Path, spec: RoomSpec, stations: list[Station], world_from_room: Array) -> None:
    (folder := out / "capture/scans").mkdir()
    stated = [world_from_room @ pose for pose in registered_poses(spec, stations)]
    if spec.merged_ply:
        write_ply(folder / "room.ply", stations, stated)
        return
    if spec.station_poses == "first-only":
        stated[1:] = [np.eye(4)] * len(stated[1:])
    elif spec.station_poses == "one-off":
        stated[-1] = stated[-1] @ ONE_OFF
    write_e57(folder / "room.e57", stations, stated)
    shots = [Shot(station.room_from_station, {"name": station.name}) for station in stations]
    write_shots(out / "truth/stations.csv", shots, world_from_room)
