"""What every format is written from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from calibration.geometry.lens import Lens
from capture_server.dataset.export.files import Part
from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.export.scan import Scan
from capture_server.dataset.privacy.masks import Masks
from capture_server.result.tables import FrameRow
from ingest.arrays import Bytes, Floats, Ints
from ingest.findings import InputError
from ingest.phone.recording import Footage, Recording
from ingest.photo.photo import Photo
from ingest.scan.station import Station

Read = Callable[[int], Bytes]
"""Gives a view's picture as BGR, with a longer side of at least so many pixels if it has them."""


@dataclass(frozen=True)
class View:
    """One image that is fit to train on."""

    stem: str
    """Of its files: safe in any path and text format, and unique in its series."""
    source: str | int
    """The photo's name, or the frame's number, in the result."""
    lens: Lens
    world_from_cam: Floats
    sigma_mm: float | None
    mask: Path | None
    turn_rad: Floats | None = None
    """Over a rolling shutter's readout."""
    test: bool = False


@dataclass(frozen=True)
class PhotoSeries:
    """The photos that share one lens."""

    name: str
    lens: Lens
    views: Sequence[View]
    photos: Mapping[str | int, Photo]
    suffix = ".JPG"

    def pictures(self) -> Iterator[tuple[View, Read]]:
        return ((view, self.photos[view.source].read) for view in self.views)


@dataclass(frozen=True)
class PhoneSeries:
    """One recording, and the frames chosen from it."""

    name: str
    lens: Lens
    """The median of its frames' own, which change with the focus."""
    views: Sequence[View]
    recording: Recording
    footage: Footage
    frames: Ints
    """The result's frame that each stored picture shows. Spare pictures lie outside its range."""
    rows: Sequence[FrameRow]
    excluded: frozenset[int]
    masks: Mapping[int, Path]
    """By the picture's number in the footage."""
    suffix = ".jpg"

    def pictures(self) -> Iterator[tuple[View, Read]]:
        number_of = dict(zip(self.frames.tolist(), self.footage.store.numbers.tolist(), strict=True))
        images = self.footage.store.colours([number_of[view.source] for view in self.views])
        for view, image in zip(self.views, images, strict=True):
            if image is None:
                raise InputError(
                    f"Frame {view.source} of {self.recording.name} cannot be decoded. Exclude it in the review, or "
                    "copy the recording from the phone again and process it."
                )
            yield view, _always(image)


Series = PhotoSeries | PhoneSeries


@dataclass(frozen=True)
class Scene:
    id: str
    result: Path
    options: ExportOptions
    scan: Scan
    stations: Sequence[Station]
    """With the poses of the result."""
    series: Sequence[Series]
    """Photos before the phone, and the largest of each first."""
    masks: Masks

    @property
    def views(self) -> list[tuple[Series, View]]:
        return [(series, view) for series in self.series for view in series.views]

    @property
    def masked(self) -> bool:
        return any(view.mask for _, view in self.views)


@dataclass(frozen=True)
class Plan:
    """What a format will write."""

    parts: list[Part]
    cameras: dict[str, Lens]
    image_path: Callable[[Series, View], str]
    """Where a view's image is found."""
    conventions: dict[str, str]
    offset_m: Floats
    """Added to the export's coordinates, it gives the scan's."""
    notes: list[str] = field(default_factory=list)


def _always(image: Bytes) -> Read:
    return lambda _: image
