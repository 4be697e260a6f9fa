"""The pictures of a result, ready to draw: figures.json, which report.html and the session page both show."""

from typing import NamedTuple

from pydantic import BaseModel

from capture_server.qa.chart import Chart, Shot


class Picture(BaseModel):
    uri: str
    """A data URI."""
    width: int
    height: int


class Mark(BaseModel):
    """Something on the floor plan."""

    kind: str
    """Its class in the style sheet."""
    title: str
    path: str = ""
    """SVG path data in centimetres, for a line or an area. Without it the mark is a symbol."""
    x_cm: float = 0
    y_cm: float = 0
    heading_deg: float = 0
    label: str = ""
    shot: Shot | None = None


class Plan(BaseModel):
    width_cm: float
    height_cm: float
    from_above: Picture
    marks: list[Mark]
    """From the bottom layer up."""


class LensFigure(BaseModel):
    rings: list[tuple[float, float]]
    """Degrees off axis, and how far from the principal point that is, in the photo's pixels."""
    by_angle: Chart | None
    by_photo: Chart | None


class DepthTrio(NamedTuple):
    phone: Picture
    scan: Picture
    difference: Picture
    far_m: float
    """The end of the first two's colour scale."""
    full_diff_m: float
    """The end of the difference's, either way."""


class Comparison(BaseModel):
    """An image against the scan rendered at its pose. One with no pose has the image alone."""

    image: Picture | None
    """None where it was lost or cannot be read."""
    scan: Picture | None = None
    edges: Picture | None = None
    depths: DepthTrio | None = None


class Sample(BaseModel):
    title: str
    note: str
    shot: Shot
    comparison: Comparison


class Pointer(BaseModel):
    """From a finding to one of the images that it is about."""

    shot: Shot
    thumbnail: Picture | None


class Figures(BaseModel):
    plan: Plan | None = None
    timelines: dict[str, Chart] = {}
    """By recording."""
    lenses: list[LensFigure] = []
    """In the order of the report's."""
    samples: list[Sample] = []
    pointers: dict[str, list[Pointer]] = {}
    """By the finding's message."""
