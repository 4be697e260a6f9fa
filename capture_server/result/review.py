"""What a reviewer decided about a session, as the file that governs an export."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError, model_validator

from ingest.findings import InputError
from ingest.text import decode_text


class FrameRange(BaseModel):
    """Frames of one recording, counted from 0, both ends included."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    recording: str
    first: NonNegativeInt
    last: NonNegativeInt

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.last < self.first:
            raise ValueError("the last frame comes before the first")
        return self


class Review(BaseModel):
    """Photos go by their `name` in dslr/frames.csv, and recordings by theirs in iphone/frames.csv."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    excluded_photos: list[str] = []
    excluded_frames: list[FrameRange] = []
    test_photos: list[str] = []
    """Shot apart from the training path. If there are none, an export chooses the views furthest from it."""

    def excludes_frame(self, recording: str, frame: int) -> bool:
        return any(cut.recording == recording and cut.first <= frame <= cut.last for cut in self.excluded_frames)


def read_review(path: Path) -> Review:
    try:
        return Review.model_validate_json(decode_text(path.read_bytes()))
    except UnicodeDecodeError:
        cause = "it is not saved as UTF-8"
    except ValidationError as error:
        cause = "; ".join(f"{'.'.join(map(str, fault['loc'])) or 'JSON'}: {fault['msg']}" for fault in error.errors())
    raise InputError(
        f"The review in {path} cannot be used: {cause}. It is a JSON object with excluded_photos and test_photos "
        "(lists of names) and excluded_frames (a list of objects with recording, first and last)."
    )
