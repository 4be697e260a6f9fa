"""One session, as a report holds it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from capture_server.result.report import Camera, Device, Placement, Report, Verdict
from capture_server.service.catalog.models import JobState
from capture_server.service.catalog.reviews import ReviewState


class Figures(BaseModel):
    """Of one run. Placed is `ok`, and flagged is `unreliable`. What the capture lacks is None."""

    verdict: Verdict
    photos: int
    photos_placed_share: float | None
    photos_flagged_share: float | None
    frames: int
    frames_placed_share: float | None
    frames_flagged_share: float | None
    depth_diff_m: float | None
    """The median over the placed frames."""
    photo_residual_px: float | None
    station_residual_mm: float | None
    """Of the station that fits its neighbours worst."""

    @classmethod
    def of(cls, report: Report) -> "Figures":
        photos, frames = report.photos, report.frames
        stations = (each.residual_mm for each in report.stations if each.residual_mm is not None)
        return cls(
            verdict=report.verdict,
            photos=photos.given if photos else 0,
            photos_placed_share=_share(photos, "ok"),
            photos_flagged_share=_share(photos, "unreliable"),
            frames=frames.given if frames else 0,
            frames_placed_share=_share(frames, "ok"),
            frames_flagged_share=_share(frames, "unreliable"),
            depth_diff_m=frames.median_depth_diff_m if frames else None,
            photo_residual_px=photos.median_residual_px if photos else None,
            station_residual_mm=max(stations, default=None),
        )


def _share(placement: Placement | None, status: str) -> float | None:
    return round(getattr(placement, status) / placement.given, 4) if placement and placement.given else None


class Drift(BaseModel):
    """In pixels of a photo 1752 wide, as residuals are."""

    moved_px: float
    """How far this session's calibration puts things from where the lens's reference does: the root mean square."""
    limit_px: float
    """The most that recovery noise explains."""

    @property
    def is_real(self) -> bool:
        return self.moved_px > self.limit_px


class LensUse(BaseModel):
    """The lens that took most of a session's photos."""

    camera: Camera
    model: str
    width: int
    height: int
    params: list[float]
    drift: Drift | None = None
    """None where there is nothing to compare with yet, or too few photos were placed to tell."""


class PhoneUse(BaseModel):
    """The phone of a session's longest recording."""

    phone: Device
    app: str


class Uploads(BaseModel):
    """A session's unfinished ones."""

    stalled: bool
    files: int
    first_path: str
    size: int
    received: int
    last_at: datetime
    error: str | None


class Entry(BaseModel):
    session_id: str
    scene_id: str
    scene: str
    crew: str
    created_at: datetime
    changed_at: datetime
    news_at: datetime
    """The end of the first report that saw it with these files, this run and this state."""
    state: JobState | Literal["open"]
    review: ReviewState
    note: str = ""
    """The reviewer's, if it was sent back."""
    run_id: str | None
    error: str | None = None
    """Why the newest run failed."""
    uploads: Uploads | None = None
    figures: Figures | None = None
    """Of the newest run that has a result."""
    earlier: Figures | None = None
    """Of the run that it is compared with."""
    faults: int = 0
    """Errors and warnings."""
    worst_fault: str = ""
    lens: LensUse | None = None
    phone: PhoneUse | None = None

    def describe(self, report: Report) -> None:
        faults = [finding.message for finding in report.findings if finding.severity != "info"]
        self.figures, self.faults, self.worst_fault = Figures.of(report), len(faults), "".join(faults[:1])
        if report.lenses:
            self.lens = LensUse.model_validate(report.lenses[0], from_attributes=True)
        if longest := max(report.recordings, key=lambda each: each.frames, default=None):
            self.phone = PhoneUse(phone=longest.phone, app=longest.format)

    def news(self) -> object:
        """What makes it one of a night's sessions, when it changes."""
        return self.changed_at, self.run_id, self.state, bool(self.uploads and self.uploads.stalled)
