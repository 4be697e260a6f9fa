"""What a user chooses about an export, and is told of its splits. Light to import, for the API."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Format = Literal["scannetpp", "colmap", "nerfstudio", "mvsplat"]
Sensor = Literal["photos", "phone"]


class ExportOptions(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    format: Format = "scannetpp"
    only: Sensor | None = Field(None, description="Leave out the other sensor's images.")
    width_px: int = Field(1752, ge=64, le=16384, description="The most that resized and undistorted photos are wide.")
    depth: bool = Field(True, description="Render the scan's depth for every image.")
    keep_metadata: bool = Field(False, description="Keep GPS position, owner, serial numbers and dates in originals.")


class SplitEntry(BaseModel):
    camera: str
    split: str
    images: int
    distance_m: float | None = None
    """The mean to the nearest other training image of the same camera."""
    angle_deg: float | None = None
    """The mean to that same image."""
