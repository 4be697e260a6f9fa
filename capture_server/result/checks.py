"""iphone/checks.json: what was wrong with each recording, and how it was repaired."""

from pydantic import BaseModel

from calibration.lens.phone_checks import PhoneLensSettings
from ingest.findings import Finding
from sync.timeline import Doubt, Stretch


class RecordingCheck(BaseModel):
    findings: list[Finding] = []
    jumps: list[int] = []
    """Frames whose pose does not continue from the last pose before it."""
    image_lag: int = 0
    """The image stored as frame f shows the moment of pose f - image_lag."""
    depth_lag: int = 0
    doubtful: list[Doubt] = []
    """First and last frame whose pose must not be called ok, and why."""
    depth_unit_m: float = 1.0
    strays: list[Stretch] = []
    """Frames whose poses are off the track, and are left out."""
    lens: PhoneLensSettings = PhoneLensSettings()
    """What the intrinsics were judged by, so that the repair comes to the same result."""
