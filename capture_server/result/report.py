"""report.json."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from capture_server.result.coverage import Coverage
from ingest.findings import Finding

Verdict = Literal["pass", "review", "fail"]
_WORST_FIRST = ("error", "warning", "info")


class Placement(BaseModel):
    """Of the photos, or of the phone's frames. The medians are over the `ok` ones."""

    given: int
    ok: int
    unreliable: int
    unregistered: int
    median_sigma_mm: float | None
    median_residual_px: float | None = None
    median_depth_diff_m: float | None = None
    over_depth_rule: int | None = None


class Ring(BaseModel):
    """The patches that lie about this far off the lens's axis. Pixels are those of a photo at most 1752 wide."""

    angle_deg: float
    median_px: float
    radial_bias_px: float
    """Positive where the photos show things further out than the lens puts them."""
    count: int


class Device(BaseModel):
    """Each is None where the files do not say."""

    model: str | None = None
    tag: str | None = None
    """Tells two of one model apart: a hash of the serial number, too short to give it away."""


class Camera(BaseModel):
    body: Device = Device()
    lens: Device = Device()
    focal_mm: float | None = None
    setup: str = ""
    """Equal for photos that can share a calibration: the same body, lens, zoom, size and in-camera correction."""


class LensReport(BaseModel):
    camera_id: int
    model: str
    width: int
    height: int
    params: list[float]
    """In COLMAP's order."""
    supplied: bool
    diagonal_deg: float
    undistorted_camera_id: int
    residuals: list[Ring] = []
    """From the centre outwards."""
    camera: Camera = Camera()


class RecordingReport(BaseModel):
    name: str
    format: str
    frames: int
    width: int
    height: int
    image_lag: int
    """The image stored as frame f shows the moment of pose f - image_lag."""
    depth_lag: int
    k1: float | None = None
    k2: float | None = None
    readout_ms: float | None = None
    odometry_scale: float | None = None
    """What the phone's distances had to be multiplied by."""
    phone: Device = Device()


class StationReport(BaseModel):
    """Figures that cannot be measured are None: most need the scanner's position, and the last four a neighbour."""

    name: str
    file: str
    pose: Literal["given", "corrected", "registered", "left_out"]
    scanner_known: bool
    """Whether the points were seen to radiate from the station's origin. False for a merged cloud."""
    points: int
    spacing_mm: float | None = None
    """Between neighbouring points, 10 m from the scanner."""
    lost_share: float | None = None
    """Of the directions that the scanner swept."""
    colour: Literal["colour", "grey", "none"]
    uncoloured_share: float | None = None
    overexposed_share: float | None = None
    colour_offset_deg: float | None = None
    """How far its colours lie off its geometry in the file. None unless they clearly do."""
    tilt_deg: float | None = None
    overlap: float | None = None
    """The share of its surface that other stations saw too."""
    residual_mm: float | None = None
    """The median distance to their surfaces there, at the final poses."""
    error_mm: float | None = None
    """How far its given position lies from the one that fits."""
    error_deg: float | None = None


class Contents(BaseModel):
    stations: int
    photos: int
    recordings: int
    frames: int


class Report(BaseModel):
    verdict: Verdict
    findings: list[Finding]
    """Worst first."""
    contents: Contents
    photos: Placement | None = None
    """None, like `frames`, where nothing was registered: in the report of `capture check`."""
    frames: Placement | None = None
    lenses: list[LensReport] = []
    recordings: list[RecordingReport] = []
    stations: list[StationReport] = []
    coverage: Coverage | None = None

    @classmethod
    def of(cls, findings: Iterable[Finding], contents: Contents) -> "Report":
        ranked = sorted(dict.fromkeys(findings), key=lambda finding: _WORST_FIRST.index(finding.severity))
        worst = ranked[0].severity if ranked else "info"
        verdict: Verdict = "fail" if worst == "error" else "review" if worst == "warning" else "pass"
        return cls(verdict=verdict, findings=ranked, contents=contents)
