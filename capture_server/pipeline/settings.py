"""Every setting that a team may change, and the TOML file that changes them."""

import tomllib
from pathlib import Path

from pydantic import Field, ValidationError

from calibration.scan.settings import StationSettings
from calibration.settings import ReliabilitySettings
from capture_server.pipeline.recording_checks import RecordingCheckSettings
from capture_server.qa.protocol import ProtocolSettings
from capture_server.qa.settings import VerdictSettings
from ingest.findings import InputError
from ingest.settings import SettingsGroup
from ingest.text import decode_text


class Settings(SettingsGroup):
    undistorted_width_px: int = Field(1752, ge=16, le=16384)
    """The width of ScanNet++'s released photos."""
    stations: StationSettings = StationSettings()
    protocol: ProtocolSettings = ProtocolSettings()
    recording: RecordingCheckSettings = RecordingCheckSettings()
    reliability: ReliabilitySettings = ReliabilitySettings()
    verdict: VerdictSettings = VerdictSettings()


def read_settings(path: Path) -> Settings:
    """What the file leaves out keeps its default."""
    try:
        return Settings.model_validate(tomllib.loads(decode_text(path.read_bytes())))
    except ValidationError as error:
        cause = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
    except ValueError as error:
        cause = f"it is not TOML in UTF-8 ({error})"
    raise InputError(f"The settings in {path} cannot be used: {cause}. `capture settings` prints a file to start from.")
