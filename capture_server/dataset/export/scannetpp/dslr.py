"""dslr/, and what iphone/ has in common with it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from calibration.geometry.lens import Lens, resized, size_of
from capture_server.dataset.export.files import Advance, Part, encoded, for_each, save, save_json
from capture_server.dataset.export.models import TRACKED_POINTS, colmap_model, frame_entry, intrinsics
from capture_server.dataset.export.pictures import depth_parts, pinhole_for, undistorted_part, width_for
from capture_server.dataset.export.scannetpp.toolkit import ToolkitUndistorter, toolkit_pinhole
from capture_server.dataset.export.scene import PhotoSeries, Scene, Series, View
from capture_server.dataset.privacy.cover import Cover, shift_between
from capture_server.dataset.privacy.pictures import OutgoingPhoto

NERFSTUDIO_FROM_WORLD = np.array([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1.0]])


def lenses(scene: Scene, series: Series) -> tuple[Lens, Lens]:
    """Of the resized images, and of the undistorted ones."""
    pinhole = pinhole_for(series, width_for(series, scene))
    lens = resized(series.lens, size_of(pinhole))
    toolkits = toolkit_pinhole(lens)
    return lens, pinhole if toolkits is None else toolkits


def undistorted_folder(series: Series) -> str:
    return f"{series.name}/{'resized_' * isinstance(series, PhotoSeries)}undistorted"


def image_parts(scene: Scene, series: PhotoSeries) -> list[Part]:
    copies = Part(f"Copying and resizing {series.name}", len(series.views), partial(_write_copies, scene, series))
    follows_toolkit = toolkit_pinhole(lenses(scene, series)[0]) is not None
    return [copies] if follows_toolkit else [copies, undistorted_images(scene, series)]


def undistorted_images(scene: Scene, series: Series) -> Part:
    """For a lens that the toolkit does not undistort."""
    pinhole, folder = lenses(scene, series)[1], undistorted_folder(series)
    return undistorted_part(series, pinhole, f"{folder}_images/{{}}{series.suffix}", f"{folder}_masks/{{}}.png")


def posed_parts(scene: Scene, series: Series) -> list[Part]:
    lens, pinhole = lenses(scene, series)
    depths = {f"{series.name}/render_depth/{{}}.png": lens, f"{series.name}/render_depth_undistorted/{{}}.png": pinhole}
    return [
        *depth_parts(scene, series, depths),
        Part(f"Writing the cameras of {series.name}", 1, partial(_write_models, scene, series)),
    ]


def _write_copies(scene: Scene, series: PhotoSeries, out: Path, advance: Advance) -> None:
    """The originals, the resized images, and the toolkit's undistortion of those."""
    folder, (lens, pinhole) = out / series.name, lenses(scene, series)
    undistort = None if toolkit_pinhole(lens) is None else ToolkitUndistorter(lens, pinhole)
    clear = encoded(Cover().mask(size_of(series.lens)), ".png")

    def one(picture: tuple[View, OutgoingPhoto]) -> None:
        view, photo = picture
        save(folder / f"original_images/{view.stem}.JPG", photo.original(scene.options.keep_metadata))
        save(folder / f"original_anon_masks/{view.stem}.png", view.cover.mask(photo.size) if view.cover else clear)
        small = photo.resized(size_of(lens), shift_between(view.lens, lens))
        save(folder / f"resized_images/{view.stem}.JPG", small.image)
        save(folder / f"resized_anon_masks/{view.stem}.png", small.mask)
        if undistort:
            straight = undistort(small)
            save(folder / f"resized_undistorted_images/{view.stem}.JPG", straight.image)
            save(folder / f"resized_undistorted_masks/{view.stem}.png", straight.mask)

    for_each(one, series.pictures(), advance)
    save_json(folder / "original_intrinsics.json", {f"{view.stem}.JPG": intrinsics(view.lens) for view in series.views})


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
