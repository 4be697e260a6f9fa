"""A hand-held Sony camera on manual exposure, carried around the room."""

from datetime import datetime, timedelta
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from PIL.ExifTags import IFD, Base
from PIL.TiffImagePlugin import IFDRational

from simulation.common import Array, Rng, in_parallel, looking
from simulation.developing import developed, jpeg_quality
from simulation.layout import Layout
from simulation.lens import Lens
from simulation.room import Room
from simulation.scene import Scene
from simulation.sensor import Sensor
from simulation.solids import Rays
from simulation.spec import LensKind, RoomSpec
from simulation.truth import Shot

# COLMAP model, focal length in picture widths, distortion, then the name and millimetres in the EXIF.
LENSES = {
    "fisheye": ("OPENCV_FISHEYE", 0.451, (-0.029, -0.006, -0.0015, 0.0001), "16mm F2.8 Fisheye", 16),
    "wide": ("OPENCV_FISHEYE", 0.35, (-0.008, -0.001, 0.0001, 0.0), "----", 0),
    "ordinary": ("OPENCV", 0.667, (-0.07, 0.025, 0.0, 0.0), "FE 24mm F2.8 G", 24),
}
OVERSAMPLING = 1.5  # smooths the edges of solids
WIDEST_RENDER = 3504  # the paints hold no finer detail
SHAKE_WIDTHS = 0.011  # length of a shaken photo's smear, in picture widths
IN_ANY_ROOM_M = np.array([1.7, 1.2])  # this close to a room's middle, a camera is clear of the walls
WHITE_BALANCE = (1.03, 1.02, 0.99)
FIRST_SHOT = datetime(2026, 5, 12, 14, 20)


def choose_lens(rng: Rng, kind: LensKind, width: int) -> Lens:
    model, focal, distortion, *_ = LENSES[kind]
    height, fx = round(width * 2 / 3), focal * width * rng.uniform(0.985, 1.015)
    cx, cy = np.array([width, height]) / 2 + width * rng.uniform(-0.003, 0.003, 2)
    return Lens(model, width, height, (fx, fx * rng.uniform(0.999, 1.001), float(cx), float(cy), *distortion))


def take_photos(
    folder: Path, rng: Rng, spec: RoomSpec, lens: Lens, layout: Layout, scene: Scene, other_room: Scene | None
) -> list[Shot]:
    """Write the JPEGs. Given another room, two are taken there and two more are shaken."""
    folder.mkdir(parents=True)
    columns = min(round(lens.width * OVERSAMPLING), WIDEST_RENDER)
    rows = round(columns * 2 / 3)
    bearings = lens.bearings(columns, rows)
    vignette = cv2.merge([cv2.convertScaleAbs(0.76 + 0.24 * bearings[..., 2], alpha=255)] * 3)
    sensor = Sensor(rng, (lens.width, lens.height), softness_px=0.7, noise_levels=1.8)
    on_end = np.arange(spec.photos) % 9 == 4
    shares = zip(layout.visited, np.array_split(on_end, len(layout.visited)), strict=True)
    poses = np.concatenate([_walk(rng, room, share) for room, share in shares if len(share)])
    rngs = rng.spawn(spec.photos)
    kinds = np.full(spec.photos, "sharp", object)
    if other_room:
        kinds[1 + rng.choice(spec.photos - 1, 4, replace=False)] = ["foreign", "foreign", "blurred", "blurred"]
        poses[kinds == "foreign", :2, 3] = np.clip(poses[kinds == "foreign", :2, 3], -IN_ANY_ROOM_M, IN_ANY_ROOM_M)
    stabiliser, processing = spec.flaw("stabiliser"), spec.flaw("jpeg").strength
    shifts_px = stabiliser.strength * lens.width * stabiliser.rng.standard_normal((spec.photos, 2))

    def take(n: int) -> Shot:
        seen = other_room if other_room and kinds[n] == "foreign" else scene
        own_lens = lens.shifted(shifts_px[n])
        rays = Rays(own_lens.bearings(columns, rows) if stabiliser.strength else bearings, poses[n])
        rgb, _ = seen.render(rays, lens.pixel_rad(columns), WHITE_BALANCE)
        if kinds[n] == "blurred":
            rgb = _shaken(rgb, rngs[n].uniform(0, np.pi))
        exposed = sensor.expose(cv2.multiply(rgb, vignette, scale=1 / 255), rngs[n])
        picture = Image.fromarray(developed(exposed, processing))
        name, exif = f"DSC{n + 1:05d}.JPG", _exif(spec.lens, n, on_end[n])
        picture.save(folder / name, quality=jpeg_quality(processing), subsampling="4:2:2", exif=exif)
        centre = {"cx": own_lens.params[2], "cy": own_lens.params[3]} if stabiliser.strength else {}
        return Shot(poses[n], {"name": name, "kind": kinds[n], **centre})

    return list(in_parallel(take, range(spec.photos), batch=64))


def _walk(rng: Rng, room: Room, on_end: Array) -> Array:
    """(n, 4, 4) room_from_cam: one lap of the path, turning three times round on the way."""
    count = len(on_end)
    along_rad = rng.uniform(0, 2 * np.pi) + 2 * np.pi * np.arange(count) / count
    positions_m = room.path_m(along_rad, 1.45) + rng.uniform(-1, 1, (count, 3)) * (0.12, 0.12, 0.25)
    headings_rad = 3 * along_rad + rng.normal(0, 0.12, count)
    return looking(positions_m, headings_rad, rng.uniform(-0.45, 0, count), rng.normal(on_end * np.pi / 2, 0.03))


def _shaken(rgb: Array, direction_rad: float) -> Array:
    half_px = round(SHAKE_WIDTHS * rgb.shape[1] / 2)
    y, x = np.mgrid[-half_px : half_px + 1, -half_px : half_px + 1]
    off_line_px = np.abs(x * np.sin(direction_rad) - y * np.cos(direction_rad))
    streak = np.maximum(1 - off_line_px, 0) * (np.hypot(x, y) <= half_px + 0.5)
    return cv2.filter2D(rgb, -1, streak / streak.sum())


def _exif(kind: LensKind, n: int, on_end: bool) -> Image.Exif:
    *_, lens_name, focal_mm = LENSES[kind]
    exif = Image.Exif()
    exif[Base.Make], exif[Base.Model], exif[Base.Orientation] = "SONY", "ILCE-7M4", 6 if on_end else 1
    exif.get_ifd(IFD.Exif).update(
        {
            Base.DateTimeOriginal: (FIRST_SHOT + timedelta(seconds=3 * n)).strftime("%Y:%m:%d %H:%M:%S"),
            Base.OffsetTimeOriginal: "+02:00",
            Base.ExposureTime: IFDRational(1, 100),
            Base.FNumber: IFDRational(63 if focal_mm else 0, 10),
            Base.ISOSpeedRatings: 2000,
            Base.ExposureProgram: 1,  # this and the next two: manual
            Base.ExposureMode: 1,
            Base.WhiteBalance: 1,
            Base.FocalLength: IFDRational(focal_mm, 1),
            Base.FocalLengthIn35mmFilm: focal_mm,
            Base.LensModel: lens_name,
        }
    )
    return exif
