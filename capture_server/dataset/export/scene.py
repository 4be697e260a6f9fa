"""What every format is written from. Its pixels have all come through `privacy`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from calibration.geometry.lens import Lens
from capture_server.dataset.export.files import Part
from capture_server.dataset.export.options import ExportOptions
from capture_server.dataset.privacy.cover import Viewpoint
from capture_server.dataset.privacy.pictures import OutgoingPhoto, OutgoingPicture
from capture_server.dataset.privacy.recording import OutgoingRecording
from capture_server.dataset.privacy.scan import OutgoingScan
from capture_server.result.tables import FrameRow
from ingest.arrays import Floats


@dataclass(frozen=True, kw_only=True)
class View(Viewpoint):
    """One image that is fit to train on."""

    stem: str
    """Of its files: safe in any path and text format, and unique in its series."""
    source: str | int
    """The photo's name, or the frame's number, in the result."""
    sigma_mm: float | None
    test: bool = False


@dataclass(frozen=True)
class PhotoSeries:
    """The photos that share one lens."""

    name: str
    lens: Lens
    """A view's own lens differs from it at most in the principal point."""
    views: Sequence[View]
    photos: Mapping[str, OutgoingPhoto]
    suffix = ".JPG"

    def pictures(self) -> Iterator[tuple[View, OutgoingPhoto]]:
        return ((view, self.photos[str(view.source)]) for view in self.views)


@dataclass(frozen=True)
class PhoneSeries:
    """One recording, and the frames chosen from it."""

    name: str
    lens: Lens
    """The median of its frames' own, which change with the focus."""
    views: Sequence[View]
    recording: OutgoingRecording
    rows: Sequence[FrameRow]
    places: Mapping[int, int]
    """Each frame's place in the video."""
    suffix = ".jpg"

    def pictures(self) -> Iterator[tuple[View, OutgoingPicture]]:
        places = [self.places[int(view.source)] for view in self.views]
        return zip(self.views, self.recording.pictures(places), strict=True)


Series = PhotoSeries | PhoneSeries


@dataclass(frozen=True)
class Scene:
    id: str
    options: ExportOptions
    scan: OutgoingScan
    series: Sequence[Series]
    """Photos before the phone, and the largest of each first."""
    is_first: bool = True
    """In its dataset. A later scene must not take the first one's paths."""

    @property
    def views(self) -> list[tuple[Series, View]]:
        return [(series, view) for series in self.series for view in series.views]

    @cached_property
    def masked(self) -> bool:
        return any(view.cover for _, view in self.views)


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
    folder: str = "."
    """Of the dataset, that holds the scene's files."""
