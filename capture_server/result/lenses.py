"""Lenses, rebuilt from the report and the rows."""

from collections.abc import Iterable

import pycolmap

from calibration.geometry.lens import CX, CY, FX, FY, K1, K2, Lens, from_camera, ideal_lens
from calibration.lens.undistort import WIDEST_DEG, widest_pinhole
from capture_server.result.report import LensReport, RecordingReport
from capture_server.result.tables import FrameRow, PhotoRow


def shared_lens(report: LensReport) -> Lens:
    camera = pycolmap.Camera(model=report.model, width=report.width, height=report.height, params=report.params)
    return from_camera(camera)


def photo_lens(shared: Lens, row: PhotoRow) -> Lens:
    """A stabilised sensor moves between shots, and takes the principal point with it."""
    lens = shared.copy()
    if row.cx is not None and row.cy is not None:
        lens[[CX, CY]] = row.cx, row.cy
    return lens


def frame_lens(recording: RecordingReport, row: FrameRow) -> Lens:
    """The focus changes from frame to frame. The distortion is the recording's."""
    lens = ideal_lens((recording.width, recording.height), 0)
    lens[[FX, FY, CX, CY]] = row.fx, row.fy, row.cx, row.cy
    lens[[K1, K2]] = recording.k1 or 0, recording.k2 or 0
    return lens


def common_pinhole(
    lenses: Iterable[Lens], width_px: int, height_px: int | None = None, most_deg: float = WIDEST_DEG
) -> Lens:
    """The widest pinhole that a picture through any of the lenses fills."""
    pinholes = [widest_pinhole(lens, width_px, height_px, most_deg) for lens in lenses]
    return max(pinholes, key=lambda pinhole: pinhole[FX])
