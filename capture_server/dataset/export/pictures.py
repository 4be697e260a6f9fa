"""Image files: pictures, masks and depth."""

from collections.abc import Callable, Iterator
from pathlib import Path

from calibration.geometry.lens import FX, FY, Lens, size_of
from calibration.lens.undistort import WIDEST_DEG, Undistorter, widest_pinhole
from capture_server.dataset.export.files import Advance, Part, for_each, save
from capture_server.dataset.export.scene import PhoneSeries, Read, Scene, Series, View
from capture_server.dataset.privacy.masks import undistorted
from ingest.arrays import Bytes

PHONE_MARGIN = 1.02
"""Keeps the pinhole inside every frame, although focus and the rolling shutter move their edges."""


def width_for(series: Series, scene: Scene) -> int:
    """Nothing is enlarged, and the phone's frames keep their size."""
    width = size_of(series.lens)[0]
    return width if isinstance(series, PhoneSeries) else min(width, scene.options.width_px)


def pinhole_for(series: Series, width_px: int, height_px: int | None = None, most_deg: float = WIDEST_DEG) -> Lens:
    pinhole = widest_pinhole(series.lens, width_px, height_px, most_deg)
    pinhole[[FX, FY]] *= PHONE_MARGIN if isinstance(series, PhoneSeries) else 1
    return pinhole


def undistorting(series: Series, pinhole: Lens) -> Callable[[View, Read], tuple[Bytes, Bytes]]:
    """Photos share one map. Each frame of the phone has a lens and a motion of its own."""
    shared = None if isinstance(series, PhoneSeries) else Undistorter(series.lens, pinhole)
    return lambda view, read: undistorted(
        shared or Undistorter(view.lens, pinhole, view.turn_rad), view.lens, read, view.mask
    )


def undistorted_part(series: Series, pinhole: Lens, image_path: str, mask_path: str | None) -> Part:
    """The paths have `{}` for the view's stem."""

    def write(out: Path, advance: Advance) -> None:
        undistort = undistorting(series, pinhole)

        def one(picture: tuple[View, Read]) -> None:
            image, mask = undistort(*picture)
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
                save(out / path.format(view.stem), scene.scan.depth_mm(lens, view.world_from_cam))

            for_each(one, series.views, advance)

        return Part(f"Rendering {Path(path).parent.name} for {series.name}", len(series.views), write)

    return (part(path, lens) for path, lens in lenses.items() if scene.options.depth)
