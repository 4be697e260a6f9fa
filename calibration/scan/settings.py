"""What a station is held to. Apart from the code, so that reading settings loads nothing heavy."""

from pydantic import Field

from ingest.settings import SettingsGroup


class StationSettings(SettingsGroup):
    max_misfit_mm: float = Field(3, gt=0)
    """A pose whose correction would move the shared surfaces by less is kept. Survey software leaves 1 to 2 mm."""
    max_spacing_mm: float = Field(100, gt=0)
    """At 10 m. Past this, a wall 3 m away has points 3 cm apart, too coarse to match photos to."""
    max_lost_share: float = Field(0.2, gt=0, le=1)
    """Windows and black surfaces cost an ordinary room under a tenth of its returns."""
    max_bad_colour_share: float = Field(0.2, gt=0, le=1)
    """Pure black, or pure white. Lamps and windows stay well below it."""
    max_tilt_deg: float = Field(2, gt=0)
    """The range of a scanner's levelling compensator."""
    min_overlap: float = Field(0.1, gt=0, le=1)
    """About what two stations share through an open door."""
