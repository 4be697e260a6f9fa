"""The verdict's thresholds."""

from pydantic import Field

from ingest.settings import SettingsGroup


class VerdictSettings(SettingsGroup):
    photos_to_pass: int = Field(20, ge=1)
    """Placed ones. Fewer do not go around even a small room with overlap."""
    photos_to_review: int = Field(10, ge=1)
    share_to_pass: float = Field(0.9, gt=0, le=1)
    """Of the photos, and of each recording's frames, that are `ok`. A good capture loses a few percent."""
    share_to_review: float = Field(0.6, gt=0, le=1)
    """Below this, sorting out what is left costs more than shooting again."""
    lost_seconds_to_warn: float = Field(0.5, ge=0)
    """A shorter stretch of unusable frames shows nothing that the frames beside it do not."""
