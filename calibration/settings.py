"""The thresholds for calling a pose `ok`. They stand apart so that reading settings loads no compiler."""

from pydantic import Field

from ingest.settings import SettingsGroup


class ReliabilitySettings(SettingsGroup):
    max_depth_diff_m: float = Field(0.3, gt=0)
    """ScanNet++'s rule, on the mean absolute difference between a frame's depth and the scan's."""
    min_depth_overlap: float = Field(0.05, gt=0, le=1)
    """Of a frame's pixels. Over fewer, the mean says nothing about the frame."""
    max_sigma_mm: float = Field(16, gt=0)
    """A third of 5 cm, past which a pose is of no use for view synthesis."""
    max_sigma_deg: float = Field(0.66, gt=0)
    min_patches: int = Field(20, ge=1)
    """That must lie where the pose puts them."""
    convincing_agreement: float = Field(0.75, gt=0, le=1)
    """Enough where the other images bear out the room. Right poses reach about 0.9."""
    unaided_agreement: float = Field(0.88, gt=0, le=1)
    """Needed where they do not. Images of another bare room, built and fitted alike, reach about 0.8."""
    least_agreement: float = Field(0.45, gt=0, le=1)
    """Never enough below this, however poor the scan."""
    below_usual_agreement: float = Field(0.18, ge=0, le=1)
    """In between, an image may fall this far short of what its fellows reach."""
    lead_over_rival: float = Field(0.08, ge=0, le=1)
    """Of agreement, over any other place that looks alike. How well each was scanned accounts for about half of it."""
