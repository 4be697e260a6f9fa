"""dslr/, and what iphone/ has in common with it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from calibration.geometry.lens import Lens, resized, size_of
from calibration.lens.undistort import resized_mask
from capture_server.dataset.export.files import Advance, Part, encoded, for_each, save, save_json
from capture_server.dataset.export.models import TRACKED_POINTS, colmap_model, frame_entry, intrinsics
from capture_server.dataset.export.pictures import depth_parts, pinhole_for, undistorted_part, width_for
from capture_server.dataset.export.scene import PhotoSeries, Scene, Series, View
from capture_server.dataset.privacy.masks import painted, read_mask
from ingest.photo.exif import write_exif
from ingest.photo.jpeg import with_exif

NERFSTUDIO_FROM_WORLD = np.array([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1.0]])


def lenses(scene: Scene, series: Series) -> tuple[Lens, Lens]:
    """Of the resized images, and of the undistorted ones."""
    pinhole = pinhole_for(series, width_for(series, scene))
    return resized(series.lens, size_of(pinhole)), pinhole


def undistorted_folder(series: Series) -> str:
    return f"{series.name}/{'resized_' * isinstance(series, PhotoSeries)}undistorted"


def copy_parts(scene: Scene, series: PhotoSeries) -> list[Part]:
    return [Part(f"Copying and resizing {series.name}", len(series.views), partial(_write_copies, scene, series))]


def posed_parts(scene: Scene, series: Series) -> list[Part]:
    (lens, pinhole), folder = lenses(scene, series), undistorted_folder(series)
    depths = {f"{series.name}/render_depth/{{}}.png": lens, f"{series.name}/render_depth_undistorted/{{}}.png": pinhole}
    return [
        undistorted_part(series, pinhole, f"{folder}_images/{{}}{series.suffix}", f"{folder}_masks/{{}}.png"),
        *depth_parts(scene, series, depths),
        Part(f"Writing the cameras of {series.name}", 1, partial(_write_models, scene, series)),
    ]


def _write_copies(scene: Scene, series: PhotoSeries, out: Path, advance: Advance) -> None:
    folder, size, small = out / series.name, size_of(series.lens), size_of(lenses(scene, series)[0])
    clear = {each: encoded(read_mask(None, each), ".png") for each in (size, small)}

    def one(view: View) -> None:
        photo, mask = series.photos[view.source], read_mask(view.mask, size) if view.mask else None
        if mask is None:
            original = photo.path.read_bytes() if photo.plain_jpeg else encoded(photo.read(max(size)), ".jpg")
        else:
            original = encoded(painted(photo.read(max(size)), mask), ".jpg")
        exif = write_exif(photo.exif, scene.options.keep_metadata)
        save(folder / "original_images" / f"{view.stem}.JPG", with_exif(original, exif))
        save(folder / "original_anon_masks" / f"{view.stem}.png", clear[size] if mask is None else mask)
        image, mask = photo.read(max(small)), None if mask is None else resized_mask(mask, small)
        save(folder / "resized_images" / f"{view.stem}.JPG", image if mask is None else painted(image, mask))
        save(folder / "resized_anon_masks" / f"{view.stem}.png", clear[small] if mask is None else mask)

    for_each(one, series.views, advance)


def _write_models(scene: Scene, series: Series, out: Path, _: Advance) -> None:
    folder, (lens, pinhole) = out / series.name, lenses(scene, series)
    named = {view.stem + series.suffix: view for view in series.views}
    (folder / "colmap").mkdir(parents=True)
    colmap_model(scene.scan, [(lens, named)], TRACKED_POINTS, np.zeros(3)).write_text(folder / "colmap")
    train, test = ([name for name, view in named.items() if view.test == wanted] for wanted in (False, True))
    save_json(folder / "train_test_lists.json", {"train": train, "test": test, "has_masks": scene.masked})
    # As in the release's benchmark, a model trained on the phone's frames is tested on the photos' test views.
    tested = series if test else scene.series[0]
    frames = {
        "frames": _frames(series, [view for view in series.views if not view.test]),
        "test_frames": _frames(tested, [view for view in tested.views if view.test]),
        "has_mask": scene.masked,
    }
    save_json(folder / "nerfstudio/transforms.json", intrinsics(lens) | frames)
    save_json(folder / "nerfstudio/transforms_undistorted.json", intrinsics(pinhole) | frames)


def _frames(series: Series, views: Sequence[View]) -> list[dict[str, Any]]:
    return [
        frame_entry(view.stem + series.suffix, view, NERFSTUDIO_FROM_WORLD @ view.world_from_cam)
        | {"mask_path": f"{view.stem}.png", "is_bad": False}
        for view in views
    ]
