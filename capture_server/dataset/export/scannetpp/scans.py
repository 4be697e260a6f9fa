"""scans/ and panocam/."""

from functools import partial
from pathlib import Path

from capture_server.dataset.export.files import Advance, Part, save, save_json
from capture_server.dataset.export.scene import Scene
from capture_server.dataset.privacy.station import OutgoingStation, Panorama
from capture_server.result import CLOUD, MESHES

SHRINK = 4
"""From a panorama to its resized copy."""


def parts(scene: Scene) -> list[Part]:
    return [Part("Copying the cloud and the mesh", 1, partial(_write_scans, scene))] + [
        Part(f"Unrolling {station.name}", station.point_count, partial(_write_panoramas, number, station))
        for number, station in enumerate(scene.scan.stations)
        if station.has_panorama
    ]


def _write_scans(scene: Scene, out: Path, _: Advance) -> None:
    poses = [station.world_from_station.tolist() for station in scene.scan.stations]
    save_json(out / "scans/scanner_poses.json", poses)
    for model in (CLOUD, MESHES[0.05]):
        with (out / model.with_name(f"{model.stem}_mask.txt")).open("w", encoding="ascii", newline="") as listed:
            for hidden in scene.scan.copy_model(model, out / model):
                listed.writelines(f"{vertex}\n" for vertex in hidden.tolist())


def _write_panoramas(number: int, station: OutgoingStation, out: Path, advance: Advance) -> None:
    def write(prefix: str, panorama: Panorama) -> None:
        save(out / f"panocam/{prefix}images/{number}.jpg", panorama.bgr)
        save(out / f"panocam/{prefix}anon_mask/{number}.png", panorama.mask)
        for channel, name in enumerate(("depth", "azim", "elev")):
            save(out / f"panocam/{prefix}{name}/{number}.png", panorama.polar[..., channel])

    whole = station.panorama(advance)
    height, width = whole.mask.shape
    write("", whole)
    write("resized_", whole.resized((max(1, width // SHRINK), max(1, height // SHRINK))))
