"""What an app writes: a stream's description, and the files in each segment's zip."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from ingest.limits import MAX_FRAMES

LOG, VIDEO, MAP_KINDS = "segment.json", "video.mp4", ("depth", "confidence")
CODECS = ("h264", "hevc")
MAX_SEGMENTS = 100_000
MAX_SEGMENT_FRAMES = 1200
MAX_SEGMENT_BYTES = 2**27
"""Packed or unpacked. A second at 1920 x 1440 and 60 FPS takes under 10 MB."""

Number = Annotated[float, Field(ge=-1e30, le=1e30)]
Vector = tuple[Number, Number, Number]


def map_name(kind: str, index: int) -> str:
    return f"{kind}/{index}.png"


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Description(_Strict):
    width: int = Field(ge=16, le=8192, description="Of the video, as the sensor gives it.")
    height: int = Field(ge=16, le=8192)
    fps: float | None = Field(None, ge=0.01, le=1000, description="The rate that the app asked for.")
    first_timestamp_s: Number = Field(description="Of the first frame. Findings count their seconds from it.")


class Frame(_Strict):
    """ARKit's own values, with matrices column by column."""

    timestamp_s: Number
    transform: Annotated[list[Number], Field(min_length=16, max_length=16)] | None
    intrinsics: Annotated[list[Number], Field(min_length=9, max_length=9)] | None


class ImuSample(_Strict):
    timestamp_s: Number
    acceleration_g: Vector
    """With gravity."""
    rotation_rate_rad_s: Vector


class SegmentLog(_Strict):
    first_frame: int = Field(ge=0, le=MAX_FRAMES - MAX_SEGMENT_FRAMES)
    """How many frames the earlier segments have."""
    frames: list[Frame] = Field(min_length=1, max_length=MAX_SEGMENT_FRAMES)
    imu: list[ImuSample] = Field([], max_length=50_000)
