"""Image files: pictures, masks and depth."""

from collections.abc import Callable, Iterator
from pathlib import Path

from calibration.geometry.lens import FX, FY, Lens, size_of
from calibration.lens.undistort import WIDEST_DEG, widest_pinhole
from capture_server.dataset.export.files import Advance, Part, for_each, save
from capture_server.dataset.export.scene import PhoneSeries, PhotoSeries, Scene, Series, View
from capture_server.dataset.privacy.pictures import OutgoingPicture, Redacted
from capture_server.result.lenses import common_pinhole
from capture_server.result.undistorting import SharedUndistorter

PHONE_MARGIN = 1.02
"""Keeps the pinhole inside every frame, although focus and the rolling shutter move their edges."""


def width_for(series: Series, scene: Scene) -> int:
    """Nothing is enlarged, and the phone's frames keep their size."""
    width = size_of(series.lens)[0]
    return width if isinstance(series, PhoneSeries) else min(width, scene.options.width_px)


def pinhole_for(series: Series, width_px: int, height_px: int | None = None, most_deg: float = WIDEST_DEG) -> Lens:
    """The widest that every view of the series fills."""
    if isinstance(series, PhotoSeries):
        return common_pinhole([series.lens, *(view.lens for view in series.views)], width_px, height_px, most_deg)
    pinhole = widest_pinhole(series.lens, width_px, height_px, most_deg)
    pinhole[[FX, FY]] *= PHONE_MARGIN
    return pinhole


def undistorted(series: Series, pinhole: Lens) -> Callable[[tuple[View, OutgoingPicture]], Redacted]:
    """For each of the series' `pictures`."""
    shared = SharedUndistorter(series.lens, pinhole)

    def undistort(pair: tuple[View, OutgoingPicture]) -> Redacted:
        view, picture = pair
        return picture.undistorted(shared.through(view.lens, view.turn_rad))

    return undistort


def undistorted_part(series: Series, pinhole: Lens, image_path: str, mask_path: str | None) -> Part:
    """The paths have `{}` for the view's stem."""

    def write(out: Path, advance: Advance) -> None:
        undistort = undistorted(series, pinhole)

        def one(picture: tuple[View, OutgoingPicture]) -> None:
            image, mask = undistort(picture)
            save(out / image_path.format(picture[0].stem), image)
            if mask_path:
                save(out / mask_path.format(picture[0].stem), mask)

        for_each(one, series.pictures(), advance)

    return Part(f"Undistorting {series.name}", len(series.views), write)


def depth_parts(scene: Scene, series: Series, lenses: dict[str, Lens]) -> Iterator[Part]:
    """One for each lens, under a path with `{}` for the view's stem; none if the user wants no depth."""

    def part(path: str, lens: Lens) -> Part:
        def write(out: Path, advance: Advance) -> None:
            def one(view: View) -> None:
                save(out / path.format(view.stem), scene.scan.depth_mm(view, lens))

            for_each(one, series.views, advance)

        return Part(f"Rendering {Path(path).parent.name} for {series.name}", len(series.views), write)

    return (part(path, lens) for path, lens in lenses.items() if scene.options.depth)
