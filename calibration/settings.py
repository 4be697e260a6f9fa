"""The thresholds for calling a pose `ok`. They stand apart so that reading settings loads no compiler."""

from typing import Any

from pydantic import Field, model_validator

from ingest.settings import SettingsGroup

RETIRED = {
    "convincing_agreement": 0.75,
    "unaided_agreement": 0.88,
    "least_agreement": 0.45,
    "below_usual_agreement": 0.18,
}
"""With their defaults, which a file that an earlier `capture settings` printed still holds."""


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
    min_score: float = 0.05
    """What each image must earn: the natural log of the odds that it shows this place and not another built alike. A
    little above zero, so that trust does not run on over blank views for ever. A right pose scores about 1 to 4."""
    lead_over_rival: float = Field(0.08, ge=0, le=1)
    """Of agreement. A place that looks alike and trails by under three times this must be told apart by details."""

    @model_validator(mode="before")
    @classmethod
    def _without_retired(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        for name, default in RETIRED.items():
            if given.get(name, default) != default:
                raise ValueError(
                    f"{name} no longer has an effect. Remove it, and use min_score to be more or less strict"
                )
        return {name: value for name, value in given.items() if name not in RETIRED}
